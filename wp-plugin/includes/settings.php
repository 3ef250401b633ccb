<?php

/**
 * The one JSON option that the plugin writes and the worker reads.
 */

declare(strict_types=1);

namespace Affinitas;

const OPTION = 'affinitas_settings';
const SETTINGS_FORMAT = 2;

/** Editors and administrators have it; authors do not. */
const CAPABILITY = 'edit_others_pages';

/** @return array<string, array<string, mixed>> By key, each setting as the worker's settings.py declares it. */
function declared_settings(): array
{
    static $declared;
    return $declared ??= json_decode(file_get_contents(__DIR__ . '/settings.json'), true);
}

/** @param array<string, mixed> $versions What the worker wrote, by language. */
function in_language(array $versions): mixed
{
    return $versions[strtok(determine_locale(), '_')] ?? $versions['en'];
}

/** @return array<string, mixed> Only what editors have set. */
function stored_settings(): array
{
    $json = get_option(OPTION);
    $stored = is_string($json) ? json_decode($json, true) : null;
    return is_array($stored) ? $stored : [];
}

/** Release 0.1.0 knew texts by their ids alone. Its format stays until the settings are saved. */
function has_first_format(): bool
{
    return (stored_settings()['version'] ?? 1) === 1;
}

/** @return array<string, mixed> */
function settings(): array
{
    $settings = stored_settings() + (has_first_format() ? ['identify' => 'ids'] : []);
    // An option spoilt by hand must not stop editors from saving; the worker reports it.
    foreach (declared_settings() as $key => ['default' => $default, 'range' => $range]) {
        $value = $settings[$key] ?? null;
        if (gettype($value) !== gettype($default) && !($range && (is_int($value) || is_float($value)))) {
            $settings[$key] = $default;
        }
    }
    return $settings;
}

/**
 * Editors who change settings at the same moment take turns, so that neither change is lost.
 *
 * @param callable(): array<string, mixed> $changes Called with the settings fresh. Null restores a default.
 */
function change_settings(callable $changes): void
{
    global $wpdb;
    $row = $wpdb->prepare("SELECT option_id FROM $wpdb->options WHERE option_name = %s", OPTION);
    in_turn($row, function () use ($changes): bool {
        wp_cache_delete_multiple(['alloptions', OPTION], 'options');
        if (!$changed = $changes()) {
            return false;
        }
        $settings = array_filter(
            array_replace(['version' => 1], stored_settings(), $changed),
            fn (mixed $value): bool => $value !== null && $value !== [],
        );
        return update_option(OPTION, wp_json_encode($settings), true);
    });
}

/** @return list<mixed> Of a setting that is a list, the entries that are well-formed. */
function listed(string $key, callable $is_entry): array
{
    $list = stored_settings()[$key] ?? [];
    return is_array($list) ? array_values(array_filter($list, $is_entry)) : [];
}

function can_manage(): bool
{
    return current_user_can(CAPABILITY);
}

function load_translations(): void
{
    load_plugin_textdomain('affinitas', false, dirname(plugin_basename(FILE)) . '/languages');
}
