<?php

/**
 * Reads what was typed into the settings form.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use WP_Error;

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
        $field['pattern'] && !preg_match("~{$field['pattern']}~u", $typed)
            /* translators: %s: an example */
            => new WP_Error('pattern', sprintf(__('Enter it in the form %s.', 'affinitas'), $field['example'])),
        default => $typed,
    };
}

function read_number(string $typed, int|float $least, int|float $most, bool $whole): int|float|WP_Error
{
    $number = $whole ? preg_replace('/^([1-9]\d{0,2})[.,\'\h](\d{3})$/u', '$1$2', $typed) : strtr($typed, ',', '.');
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
    if ($typed === '') {
        return '';
    }
    if (!is_post_type_hierarchical($type)) {
        return new WP_Error('parent', __('Posts of this type have no parent. Leave the field empty.', 'affinitas'));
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
