<?php

/**
 * Checks the settings form, and stores what differs from the defaults.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use WP_Error;

use function Affinitas\change_settings;
use function Affinitas\settings;

/** @return array<string, mixed> */
function save_settings(): array
{
    $fields = fields();
    $typed = $values = [];
    foreach ($fields as $key => $field) {
        $typed[$key] = typed('reset') && $field['advanced'] ? form_value($field['default']) : typed_setting($key, $field);
        $values[$key] = $key === 'parent' ? read_parent($typed[$key], $typed['post_type']) : read_setting($typed[$key], $field);
    }
    $errors = array_map(fn (WP_Error $error): string => $error->get_error_message(), array_filter($values, 'is_wp_error'));
    if ($errors = $errors ?: check_weights($values)) {
        $labels = array_column(array_intersect_key($fields, $errors), 'label');
        /* translators: %s: the names of settings */
        $message = sprintf(__('Nothing was saved. Please correct: %s.', 'affinitas'), implode(', ', $labels));
        return outcome('error', $message, ['typed' => $typed, 'errors' => $errors]);
    }
    foreach ($values as $key => $value) {
        $values[$key] = $value === $fields[$key]['default'] ? null : $value;
    }
    // The lists are written again as they were read, so that saving mends an option spoilt by hand.
    change_settings(fn (): array => $values + [
        'names' => stored_names(),
        'leave_out_manuscripts' => left_out('manuscripts'),
        'leave_out_texts' => left_out('texts'),
    ]);
    return saved();
}

/** @return array<string, mixed> */
function use_profile(): array
{
    $profile = read_setting(typed('profile'), fields()['profile']);
    if (is_wp_error($profile)) {
        return outcome('error', $profile->get_error_message());
    }
    change_settings(fn (): array => ['profile' => $profile]);
    return saved() + ['url' => tab_url()];
}

/** @param array<string, mixed> $field */
function typed_setting(string $key, array $field): string
{
    return $field['range'] && typed($key) === FIXED ? typed("{$key}_number") : typed($key);
}

/**
 * @param array<string, mixed> $field
 * @return mixed The value to store, or a WP_Error.
 */
function read_setting(string $typed, array $field): mixed
{
    return match (true) {
        isset($field['choices'][$typed]) => $typed,
        is_bool($field['default']) => $typed !== '',
        $typed === '' && !$field['choices'] => $field['default'],
        (bool) $field['range'] => read_number($typed, ...$field['range']),
        (bool) $field['choices'] => new WP_Error('choice', __('Choose one from the list.', 'affinitas')),
        default => $typed,
    };
}

function read_number(string $typed, int|float $least, int|float $most, bool $whole): int|float|WP_Error
{
    $number = $whole ? preg_replace('/[., ](?=\d{3}$)/', '', $typed) : strtr($typed, ',', '.');
    if (($whole ? ctype_digit($number) : is_numeric($number)) && $number >= $least && $number <= $most) {
        return $whole ? (int) $number : abs((float) $number);
    }
    return new WP_Error('number', sprintf(
        $whole ? __('Enter a whole number from %1$d to %2$d.', 'affinitas') : __('Enter a number from %1$d to %2$d.', 'affinitas'),
        $least,
        $most,
    ));
}

/** A path, or an address copied from the browser. */
function read_parent(string $typed, string $type): string|WP_Error
{
    ['post_type' => $old_type, 'parent' => $old] = settings();
    if ($typed === '' || !is_post_type_hierarchical($type)) {
        return '';
    }
    // A page that is still to be made must not hold up the other settings.
    if ($typed === urldecode($old) && $type === $old_type) {
        return $old;
    }
    $page = get_page_by_path(trim($typed, '/'), OBJECT, [$type]) ?? (($id = url_to_postid($typed)) ? get_post($id) : null);
    return $page?->post_type === $type
        ? get_page_uri($page)
        : new WP_Error('parent', sprintf(__('There is no “%s” among the posts of this type.', 'affinitas'), $typed));
}

/**
 * @param array<string, mixed> $values
 * @return array<string, string> An error at the weight that should rise.
 */
function check_weights(array $values): array
{
    $parts = $values['weight_titles'] + $values['weight_clusters'] + $values['weight_cocitation'] + $values['weight_keywords'];
    [$terms, $semantics] = [$values['weight_terms'] > 0, $values['weight_semantics'] * $parts > 0];
    if ($values['combination'] === 'harmonic' ? $terms && $semantics : $terms || $semantics) {
        return [];
    }
    $key = !$terms ? 'weight_terms' : ($parts ? 'weight_semantics' : 'weight_cocitation');
    return [$key => __('These weights would make every affinity 0. Raise this one.', 'affinitas')];
}
