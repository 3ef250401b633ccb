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
    $keys = [...array_keys(FORM_DEFAULTS), 'term_count'];
    $typed = array_combine($keys, array_map(typed(...), $keys));
    if (typed('reset')) {
        $typed = array_replace($typed, array_map('strval', array_diff_key(ANALYSIS_DEFAULTS, ['groups' => 0])));
    }
    $values = [];
    foreach (array_keys(FORM_DEFAULTS) as $key) {
        $values[$key] = read_setting($key, $typed);
    }
    $errors = array_map(fn (WP_Error $error): string => $error->get_error_message(), array_filter($values, 'is_wp_error'));
    if ($errors = $errors ?: check_weights($values)) {
        $labels = array_column(array_intersect_key(array_merge(...array_values(fields())), $errors), 0);
        /* translators: %s: the names of settings */
        $message = sprintf(__('Nothing was saved. Please correct: %s.', 'affinitas'), implode(', ', $labels));
        return outcome('error', $message, ['typed' => $typed, 'errors' => $errors]);
    }
    foreach ($values as $key => $value) {
        $values[$key] = $value === FORM_DEFAULTS[$key] ? null : $value;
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
    $profile = read_setting('profile', ['profile' => typed('profile')]);
    if (is_wp_error($profile)) {
        return outcome('error', $profile->get_error_message());
    }
    change_settings(fn (): array => ['profile' => $profile]);
    return saved() + ['url' => tab_url()];
}

/**
 * @param array<string, string> $typed
 * @return mixed The value to store, or a WP_Error.
 */
function read_setting(string $key, array $typed): mixed
{
    $value = $typed[$key];
    $choices = choices($key);
    return match (true) {
        $choices && !isset($choices[$value]) => new WP_Error($key, __('Choose one from the list.', 'affinitas')),
        $key === 'term_selection' && $value === 'fixed' => read_whole($typed['term_count'], 1, MOST_TERMS),
        $choices !== null => $value,
        $key === 'parent' => read_parent($value, $typed['post_type']),
        $key === 'append_relatives' => $value !== '',
        $value === '' => FORM_DEFAULTS[$key],
        $key === 'groups' => read_whole($value, 0, MOST_GROUPS),
        default => read_weight($value),
    };
}

function read_whole(string $typed, int $least, int $most): int|WP_Error
{
    $digits = preg_replace('/[., ](?=\d{3}$)/', '', $typed);
    return ctype_digit($digits) && $digits >= $least && $digits <= $most
        ? (int) $digits
        : new WP_Error('number', sprintf(__('Enter a whole number from %1$d to %2$d.', 'affinitas'), $least, $most));
}

function read_weight(string $typed): float|WP_Error
{
    $number = strtr($typed, ',', '.');
    return is_numeric($number) && $number >= 0 && $number <= HEAVIEST
        ? abs((float) $number)
        : new WP_Error('number', __('Enter a number from 0 to 100.', 'affinitas'));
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
