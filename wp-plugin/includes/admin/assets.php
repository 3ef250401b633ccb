<?php

/**
 * Scripts and styles, registered here and loaded only by the screens that use them.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use const Affinitas\FILE;
use const Affinitas\VERSION;

/** Each script of assets/admin, and what it needs. */
const SCRIPTS = [
    'status' => ['wp-a11y', 'wp-api-fetch'],
    'completion' => ['wp-a11y'],
];

function register_assets(): void
{
    $url = fn (string $file): string => plugins_url("assets/admin/$file", FILE);
    wp_register_style('affinitas-admin', $url('admin.css'), ['dashicons'], VERSION);
    foreach (SCRIPTS as $name => $needs) {
        wp_register_script("affinitas-$name", $url("$name.js"), ['wp-i18n', ...$needs], VERSION, true);
        wp_set_script_translations("affinitas-$name", 'affinitas', dirname(FILE) . '/languages');
    }
}

/**
 * For a screen's own files: enqueue('tables/upload.js') loads assets/tables/upload.js, with the words
 * of languages/tables-LOCALE.po.
 */
function enqueue(string $file, string ...$needs): void
{
    [$handle, $url] = ['affinitas-' . pathinfo($file, PATHINFO_FILENAME), plugins_url("assets/$file", FILE)];
    if (str_ends_with($file, '.css')) {
        wp_enqueue_style($handle, $url, ['affinitas-admin', ...$needs], VERSION);
    } else {
        wp_enqueue_script($handle, $url, ['wp-i18n', ...$needs], VERSION, true);
        wp_set_script_translations($handle, 'affinitas', dirname(FILE) . '/languages');
    }
}

/** @param array<string, string> $query */
function ajax_url(string $action, array $query = []): string
{
    $query += ['action' => "affinitas_$action", '_wpnonce' => wp_create_nonce("affinitas_$action")];
    return admin_url('admin-ajax.php?' . http_build_query($query), 'relative');
}

/** @param callable(): mixed $answer */
function answer_ajax(string $action, bool $allowed, callable $answer): void
{
    $allowed || wp_send_json(null, 403);
    check_ajax_referer("affinitas_$action");
    wp_send_json($answer(), 200, JSON_UNESCAPED_UNICODE);
}
