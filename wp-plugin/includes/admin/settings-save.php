<?php

/**
 * Saves the settings. A form says what it showed, so that it changes only what its editor changed.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;
use WP_Error;

use function Affinitas\change_settings;
use function Affinitas\count_public_manuscripts;
use function Affinitas\left_out;
use function Affinitas\manifest;
use function Affinitas\settings;

use const Affinitas\SETTINGS_FORMAT;

/** @return array<string, mixed> */
function save_settings(): array
{
    [$fields, $refusal] = [fields(), null];
    $edits = edited_settings($fields);
    change_settings(function () use ($fields, $edits, &$refusal): array {
        $typed = $edits + form_values();
        $values = [];
        foreach ($fields as $key => $field) {
            $values[$key] = read_setting($typed[$key], $field);
        }
        $values['parent'] = is_wp_error($values['post_type']) ? '' : parent_for($values['post_type'], $edits['parent'] ?? null);
        // Clashes come first, as any refusal draws the form anew with the colleague's values as seen.
        $refusal = refuse_clashes($fields, $edits) ?? refuse_errors($fields, $values) ?? ask_before_emptying($fields, $values);
        return $refusal ? [] : settings_to_store($fields, $values);
    });
    return $refusal ? $refusal + ['typed' => $edits, 'url' => tab_url('affinitas-settings')] : saved();
}

/** A button that changes one setting. */
function setting_button(string $label, string $key, string $value): Html
{
    return action_button('save_settings', $label, [$key => $value, "was[$key]" => form_values()[$key]]);
}

/**
 * @param array<string, array<string, mixed>> $fields
 * @return array<string, string>
 */
function edited_settings(array $fields): array
{
    $edits = [];
    foreach (array_intersect_key($fields, (array) ($_POST['was'] ?? [])) as $key => $field) {
        if (typed('reset') && $field['advanced']) {
            $edits[$key] = form_value($field['default']);
        } elseif (typed_setting($key, $field) !== typed('was', $key)) {
            $edits[$key] = typed_setting($key, $field);
        }
    }
    return $edits;
}

/** Unless another is typed, a post type has the parent that it had when it was last chosen. */
function parent_for(string $type, ?string $typed): string|WP_Error
{
    $old = settings();
    if ($typed !== null) {
        return read_parent($typed, $type);
    }
    if ($type === $old['post_type']) {
        // Not checked, as a page that is still to be made must not hold up the other settings.
        return $old['parent'];
    }
    if (!is_post_type_hierarchical($type)) {
        return '';
    }
    $former = former_parents()[$type] ?? null;
    $usual = fields()['parent']['default'];
    return is_string($former) ? $former : read_parent(urldecode($old['parent']) ?: (get_page_by_path($usual, OBJECT, [$type]) ? $usual : ''), $type);
}

/** @return array<string, mixed> By post type. */
function former_parents(): array
{
    return (array) (settings()['former_parents'] ?? []);
}

/**
 * @param array<string, array<string, mixed>> $fields
 * @param array<string, mixed> $values
 * @return ?array<string, mixed>
 */
function refuse_errors(array $fields, array $values): ?array
{
    $errors = array_map(fn (WP_Error $error): string => $error->get_error_message(), array_filter($values, 'is_wp_error'));
    /* translators: %s: the names of settings */
    return refuse(__('Nothing was saved. Please correct: %s.', 'affinitas'), $fields, $errors ?: check_weights($values));
}

/**
 * @param array<string, array<string, mixed>> $fields
 * @param array<string, string> $edits
 * @return ?array<string, mixed>
 */
function refuse_clashes(array $fields, array $edits): ?array
{
    $clashes = [];
    foreach (form_values() as $key => $now) {
        // A parent is typed for one post type, and a post type is chosen with its parent in view.
        $matters = isset($edits[$key]) || (in_array($key, ['post_type', 'parent'], true) && (isset($edits['post_type']) || isset($edits['parent'])));
        if ($matters && $now !== typed('was', $key) && $now !== ($edits[$key] ?? null)) {
            $clashes[$key] = sprintf(__('Someone has changed this to “%s”.', 'affinitas'), $fields[$key]['choices'][$now] ?? $now);
        }
    }
    /* translators: %s: the names of settings */
    return refuse(__('Nothing was saved, as someone has changed these since you opened the page: %s. Save again if your values should hold.', 'affinitas'), $fields, $clashes);
}

/**
 * @param array<string, array<string, mixed>> $fields
 * @param array<string, string> $errors
 * @return ?array<string, mixed>
 */
function refuse(string $sentence, array $fields, array $errors): ?array
{
    $labels = array_column(array_intersect_key($fields, $errors), 'label');
    return $errors ? outcome('error', sprintf($sentence, implode(', ', $labels)), ['errors' => $errors]) : null;
}

/**
 * @param array<string, array<string, mixed>> $fields
 * @param array<string, mixed> $values
 * @return ?array<string, mixed>
 */
function ask_before_emptying(array $fields, array $values): ?array
{
    [$old, $has_graphs, $cautions] = [settings(), !empty(manifest()['counts']['manuscripts']), []];
    if ($values['post_type'] !== $old['post_type'] || $values['parent'] !== $old['parent']) {
        $count = count_public_manuscripts($values);
        $keeps_all = $values['post_type'] === $old['post_type'] && $values['parent'] === '';
        $cautions[] = match (true) {
            $count === 0 => __('With this post type and parent there is no public manuscript, so the graphs will be empty.', 'affinitas'),
            $has_graphs && !$keeps_all => sprintf(
                _n('In place of the present manuscripts the graphs will have %s post. If it names no text, they will be empty.', 'In place of the present manuscripts the graphs will have %s posts. If these name no texts, they will be empty.', $count, 'affinitas'),
                number_format_i18n($count),
            ),
            default => '',
        };
    }
    foreach ($fields as $key => $field) {
        if ($has_graphs && $values[$key] !== $old[$key] && !in_array($values[$key], $field['harmless'], true)) {
            $cautions[] = $field['caution'];
        }
    }
    return array_filter($cautions) ? ask_first(implode(' ', array_filter($cautions))) : null;
}

/**
 * @param array<string, array<string, mixed>> $fields
 * @param array<string, mixed> $values
 * @return array<string, mixed> What differs from the defaults; null for the rest.
 */
function settings_to_store(array $fields, array $values): array
{
    ['post_type' => $type, 'parent' => $parent] = settings();
    $parents = (is_post_type_hierarchical($type) ? [$type => $parent] : []) + former_parents();
    unset($parents[$values['post_type']]);
    foreach ($values as $key => $value) {
        $values[$key] = $value === $fields[$key]['default'] ? null : $value;
    }
    // The lists are written again as they were read, so that saving mends an option spoilt by hand.
    return $values + [
        'version' => SETTINGS_FORMAT,
        'former_parents' => $parents,
        'names' => stored_names(),
        'leave_out_manuscripts' => left_out('manuscripts'),
        'leave_out_texts' => left_out('texts'),
    ];
}
