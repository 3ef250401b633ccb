<?php

/**
 * The one way to build HTML, for the screens and for the public pages.
 */

declare(strict_types=1);

namespace Affinitas;

/** One character of all that WordPress's later filters would change: shortcodes, smileys and typography. */
const REWRITTEN = '/[\[\]`]|(?<!\S)(?:[:;](?=\S)|8(?=-?[)O])|-(?!\S))'
    . '|-(?=-)|\.(?=\.\.)|\((?=tm)|(?<=\d)x(?=\d)|W(?=ordpress)/u';
const VOID_ELEMENTS = ['br', 'col', 'hr', 'img', 'input', 'link', 'meta', 'source', 'wbr'];

/** Text is escaped, lists are joined, and null and false are nothing. */
function html(mixed ...$contents): Html
{
    return new Html(implode(array_map(fn (mixed $part): string => match (true) {
        $part instanceof Html => (string) $part,
        is_array($part) => (string) html(...array_values($part)),
        // Not esc_html(), which would show a typed "&amp;" as "&".
        default => preg_replace_callback(
            REWRITTEN,
            fn (array $match): string => '&#' . ord($match[0]) . ';',
            htmlspecialchars((string) $part, ENT_QUOTES | ENT_SUBSTITUTE | ENT_DISALLOWED),
        ),
    }, $contents)));
}

/**
 * As in tag('p.one.two', ['id' => 'x', 'hidden' => true], 'Text'). The attributes may be left out.
 * An address with a scheme that WordPress does not allow, such as javascript:, is emptied.
 */
function tag(string $selector, mixed ...$contents): Html
{
    [$name, $classes] = explode('.', $selector, 2) + [1 => ''];
    $attributes = is_array($contents[0] ?? null) && is_string(key($contents[0])) ? array_shift($contents) : [];
    $classes = trim(strtr($classes, '.', ' ') . ' ' . ($attributes['class'] ?? ''));
    $start = $name;
    foreach (['class' => $classes ?: null] + $attributes as $key => $value) {
        if ($value === true) {
            $start .= " $key";
        } elseif ($value !== null && $value !== false) {
            $start .= " $key=\"" . html(in_array($key, ['href', 'src'], true) ? esc_url_raw($value) : $value) . '"';
        }
    }
    return new Html("<$start>" . (in_array($name, VOID_ELEMENTS, true) ? '' : html($contents) . "</$name>"));
}

/** sprintf() for a translated sentence whose gaps take markup. */
function fill(string $sentence, mixed ...$values): Html
{
    return new Html(vsprintf((string) html($sentence), array_map(html(...), $values)));
}

/** @param array<mixed> $parts Those that are empty are passed over. */
function joined(array $parts, string $glue = ', '): Html
{
    $parts = array_filter(array_map(fn (mixed $part): string => (string) html($part), $parts), 'strlen');
    return new Html(implode((string) html($glue), $parts));
}

/** A name from the catalogue, which may run right to left. */
function bdi(string $name): Html
{
    return tag('bdi', $name);
}

function and_more(int $count): ?string
{
    /* translators: %s: a number */
    return $count > 0 ? sprintf(__('and %s more', 'affinitas'), number_format_i18n($count)) : null;
}
