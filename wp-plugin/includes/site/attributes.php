<?php

/**
 * Attributes as people type them. A wrong one throws a DomainException, worded for editors.
 */

declare(strict_types=1);

namespace Affinitas\Site;

/**
 * Mends what WordPress makes of curly or missing quotes: it keeps them, and splits the value at its spaces.
 *
 * @param array<int|string, string> $typed
 * @return array<int|string, string>
 */
function as_meant(array $typed): array
{
    $meant = [];
    foreach (array_filter($typed, 'strlen') as $name => $value) {
        if (is_int($name) && $meant) {
            $meant[array_key_last($meant)] .= " $value";
        } else {
            $meant[$name] = $value;
        }
    }
    $edge = '[\s"\'“”„‟‘’‚«»″′]+';
    $bare = fn (string $value): string => (string) preg_replace("/^$edge|$edge$/u", '', html_entity_decode($value));
    return array_filter(array_map($bare, $meant), 'strlen');
}

/**
 * @param array<int|string, int|float|string> $attributes
 * @param array<string, int|string> $defaults
 * @return array<string, string>
 */
function with_defaults(array $attributes, array $defaults): array
{
    foreach (array_diff_key($attributes, $defaults) as $name => $value) {
        throw new \DomainException(sprintf(
            /* translators: 1: what was typed, 2: a list of attribute names */
            __('“%1$s” is not an attribute of this shortcode. It takes: %2$s.', 'affinitas'),
            is_int($name) ? $value : $name,
            implode(', ', array_keys($defaults))
        ));
    }
    return array_map('strval', $attributes + $defaults);
}

/** Letters that remove_accents() keeps or spells otherwise. Unicode's own decomposition needs php-intl. */
const PLAIN = [
    '' => "ʾʿʼ'’", 'a' => 'æ', 'd' => 'ðḍḏ', 'e' => 'ǝə', 'g' => 'ǧ', 'h' => 'ḥḫẖ', 'k' => 'ḳ', 'l' => 'ḷ', 'm' => 'ṃṁ',
    'n' => 'ṇṅ', 'r' => 'ṛ', 's' => 'ṣ', 'ss' => 'ß', 't' => 'ṭṯ', 'z' => 'ẓ', 'α' => 'ά', 'ε' => 'έ', 'η' => 'ή',
    'ι' => 'ί', 'ο' => 'ό', 'σ' => 'ς', 'υ' => 'ύ', 'ω' => 'ώ',
];

/** @return list<string> without case, accents, punctuation or leading zeros, as in tests/cases/folding.json */
function words(string $typed): array
{
    static $letters = [];
    foreach ($letters ? [] : PLAIN as $plain => $others) {
        $letters += array_fill_keys(mb_str_split($others), $plain);
    }
    $plain = preg_replace('/\pM/u', '', remove_accents(strtr(mb_strtolower($typed), $letters), 'en_US'));
    preg_match_all('/\pL+|(?!0)\d+|0(?!\d)/u', preg_replace('/(?<=[aou])e/', '', (string) $plain), $words);
    return $words[0];
}

/** One spelling for "BK.39", "bk 039" and "BK_39". */
function fold(string $typed): string
{
    // Only numbers need their separator: 1.23 is not 12.3.
    return (string) preg_replace('/(?<!\d) | (?!\d)/', '', implode(' ', words($typed)));
}

/**
 * The one choice that the typed value is, or begins.
 *
 * @param list<string> $choices
 */
function choice(string $name, string $typed, array $choices): string
{
    $matches = array_filter($choices, fn (string $choice): bool => str_starts_with(fold($choice), fold($typed)));
    if (count($matches) !== 1) {
        throw new \DomainException(sprintf(
            /* translators: 1: an attribute's name, 2: what was typed, 3: a list of values */
            __('%1$s cannot be “%2$s”. Choose from: %3$s.', 'affinitas'),
            $name,
            $typed,
            implode(', ', $choices)
        ));
    }
    return reset($matches);
}

function whole_number(string $name, string $typed, int $least, int $most): int
{
    if (!preg_match('/^\d+\s*(px)?$/iu', $typed) || (int) $typed < $least || (int) $typed > $most) {
        throw new \DomainException(sprintf(
            /* translators: 1: an attribute's name, 2: what was typed, 3 and 4: numbers */
            __('%1$s cannot be “%2$s”. Give a whole number from %3$d to %4$d.', 'affinitas'),
            $name,
            $typed,
            $least,
            $most
        ));
    }
    return (int) $typed;
}
