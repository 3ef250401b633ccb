<?php

/**
 * The building blocks of the screens.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{bdi, tag};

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
    $name = bdi($label);
    return $page ? tag('a', ['href' => admin_url("post.php?post=$page&action=edit")], $name) : $name;
}

function moment(int $time): Html
{
    /* translators: a date and time, as PHP's date() writes them */
    return tag('time', ['datetime' => gmdate('c', $time)], wp_date(__('M j, Y, H:i:s', 'affinitas'), $time));
}
