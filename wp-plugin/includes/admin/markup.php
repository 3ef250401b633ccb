<?php

/**
 * The building blocks of the screens.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

/** Text is escaped, lists are joined, and null and false are nothing. */
function html(mixed ...$contents): Html
{
    return new Html(implode(array_map(fn (mixed $part): string => match (true) {
        $part instanceof Html => (string) $part,
        is_array($part) => (string) html(...array_values($part)),
        // Not esc_html(), which would show a typed "&amp;" as "&".
        default => htmlspecialchars((string) $part, ENT_QUOTES | ENT_SUBSTITUTE),
    }, $contents)));
}

/**
 * As in tag('p.one.two', ['id' => 'x', 'hidden' => true], 'Text'). The attributes may be left out.
 */
function tag(string $selector, mixed ...$contents): Html
{
    [$name, $classes] = explode('.', $selector, 2) + [1 => ''];
    $attributes = is_array($contents[0] ?? null) && is_string(key($contents[0])) ? array_shift($contents) : [];
    $start = $name;
    foreach (['class' => strtr($classes, '.', ' ') ?: null] + $attributes as $key => $value) {
        if ($value !== null && $value !== false) {
            $start .= $value === true ? " $key" : " $key=\"" . html($value) . '"';
        }
    }
    return new Html("<$start>" . ($name === 'input' ? '' : html($contents) . "</$name>"));
}

/** sprintf() for a translated sentence whose gaps take markup. */
function fill(string $sentence, mixed ...$values): Html
{
    return new Html(vsprintf((string) html($sentence), array_map(html(...), $values)));
}

/** @param array<mixed> $parts */
function joined(array $parts, string $glue = ', '): Html
{
    return new Html(implode((string) html($glue), array_map(html(...), array_filter($parts))));
}

/** An id or a path. */
function code(string $text): Html
{
    return tag('code', ['dir' => 'auto'], $text);
}

function icon(string $name): Html
{
    return tag("span.dashicons.dashicons-$name", ['aria-hidden' => 'true']);
}

function unseen(mixed $text): Html
{
    return tag('span.screen-reader-text', $text);
}

function notice(string $type, mixed ...$paragraphs): Html
{
    $paragraph = fn (mixed $each): Html => tag('div.affinitas-paragraph', $each);
    return tag("div.notice.inline.notice-$type", array_map($paragraph, array_filter($paragraphs)));
}

function buttons(mixed ...$buttons): Html
{
    return tag('div.affinitas-buttons', $buttons);
}

function hidden(string $name, string $value): Html
{
    return tag('input', ['type' => 'hidden', 'name' => $name, 'value' => $value]);
}

/**
 * On a phone each row becomes a card, whose cells repeat their headings.
 *
 * @param list<string> $headings
 * @param array<list<mixed>> $rows
 */
function table(array $headings, array $rows): Html
{
    $cell = fn (string $heading, mixed $contents): Html => tag('td', ['data-heading' => $heading], $contents);
    return tag(
        'table.widefat.striped.affinitas-table',
        tag('thead', tag('tr', array_map(fn (string $each): Html => tag('th', ['scope' => 'col'], $each), $headings))),
        tag('tbody', array_map(fn (array $row): Html => tag('tr', array_map($cell, $headings, $row)), $rows)),
    );
}

/** Asks the database nothing, as a report may hold thousands of these. */
function page_link(?int $page, string $label): Html
{
    $name = tag('bdi', $label);
    return $page ? tag('a', ['href' => admin_url("post.php?post=$page&action=edit")], $name) : $name;
}

function and_more(int $count): ?string
{
    /* translators: %s: a number */
    return $count > 0 ? sprintf(__('and %s more', 'affinitas'), number_format_i18n($count)) : null;
}

function moment(int $time): Html
{
    /* translators: a date and time, as PHP's date() writes them */
    return tag('time', ['datetime' => gmdate('c', $time)], wp_date(__('M j, Y, H:i:s', 'affinitas'), $time));
}
