<?php

/**
 * The way of every form: capability, nonce, act, redirect.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{tag};
use function Affinitas\can_manage;
use function Affinitas\decoded;

/**
 * What an action returns, to be shown on the page that follows.
 *
 * @param array<string, mixed> $more `url` goes elsewhere than back; the rest is for the form.
 * @return array<string, mixed>
 */
function outcome(string $type, string $message, array $more = []): array
{
    return ['type' => $type, 'message' => $message] + $more;
}

/** @return array<string, mixed> */
function saved(): array
{
    return outcome('success', __('Saved.', 'affinitas') . ' ' . when_published());
}

/**
 * An outcome that offers to send the same form again. Null if that is what has happened.
 *
 * @return ?array<string, mixed>
 */
function ask_first(string $consequence): ?array
{
    $again = [
        'action' => substr(typed('action'), strlen('affinitas_')),
        'fields' => http_build_query(array_diff_key(wp_unslash($_POST), ['_wpnonce' => 0, 'confirmed' => 0]), '', '&'),
        'confirmed' => md5($consequence),
    ];
    $message = __('Nothing is saved yet.', 'affinitas') . " $consequence";
    return typed('confirmed') === $again['confirmed'] ? null : outcome('warning', $message, ['again' => $again]);
}

/** @param array<string, mixed> $outcome */
function outcome_notice(array $outcome): Html
{
    $answers = null;
    if ($again = $outcome['again'] ?? null) {
        $field = fn (string $pair): Html => hidden(...array_map('urldecode', explode('=', $pair)));
        $answers = form(
            $again['action'],
            ['data-action' => 'confirm'],
            array_map($field, explode('&', $again['fields'])),
            hidden('confirmed', $again['confirmed']),
            buttons(
                tag('button.button', __('Save anyway', 'affinitas')),
                tag('a', ['href' => tab_url(typed('page'))], __('Discard my changes', 'affinitas')),
            ),
        );
    }
    return tag('div', ['role' => 'alert'], notice($outcome['type'], $outcome['message'], $answers));
}

/** @param callable(): array<string, mixed> $act Takes what form($action) sends, and returns an outcome(). */
function add_form(string $action, callable $act): void
{
    add_action("admin_post_affinitas_$action", fn () => handle($action, $act));
}

/** @param callable(): array<string, mixed> $act */
function handle(string $action, callable $act): never
{
    if (!can_manage()) {
        wp_die(esc_html__('Only editors and administrators may do this.', 'affinitas'), 403);
    }
    check_admin_referer("affinitas_$action");
    $outcome = $act();
    if (isset($outcome['message'])) {
        // Encoded, as an old database would refuse an emoji.
        set_transient(outcome_key(), wp_json_encode($outcome), 5 * MINUTE_IN_SECONDS);
    }
    wp_safe_redirect($outcome['url'] ?? (wp_get_referer() ?: tab_url()), 303);
    exit;
}

function outcome_key(): string
{
    return 'affinitas_outcome_' . get_current_user_id();
}

/** @return ?array<string, mixed> */
function last_outcome(): ?array
{
    static $outcome = null;
    if ($outcome === null && $outcome = decoded(get_transient(outcome_key()))) {
        delete_transient(outcome_key());
    }
    return $outcome;
}

/** As with tag(), attributes may come first, such as the `enctype` of an upload. */
function form(string $action, mixed ...$contents): Html
{
    $attributes = is_array($contents[0] ?? null) && is_string(key($contents[0])) ? array_shift($contents) : [];
    $url = admin_url("admin-post.php?action=affinitas_$action");
    return tag(
        'form',
        $attributes + ['method' => 'post', 'action' => $url, 'data-action' => $action],
        hidden('_wpnonce', wp_create_nonce("affinitas_$action")),
        $contents,
    );
}

/** @param array<string, string> $values */
function action_button(string $action, mixed $label, array $values = [], string $class = 'button'): Html
{
    return form($action, array_map(hidden(...), array_keys($values), $values), tag("button.$class", $label));
}

/** A field of the request as it was typed. Markup in it stays text, so nothing is stripped. */
function typed(string ...$path): string
{
    $value = $_REQUEST;
    foreach ($path as $key) {
        $value = is_array($value) ? $value[$key] ?? null : null;
    }
    return is_string($value) ? trim(mb_scrub(wp_unslash($value), 'UTF-8')) : '';
}
