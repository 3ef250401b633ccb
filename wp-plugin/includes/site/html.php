<?php

/**
 * The pieces of markup that the views share.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\and_more;
use function Affinitas\bdi;
use function Affinitas\declared_settings;
use function Affinitas\html;
use function Affinitas\in_language;
use function Affinitas\output_dir;
use function Affinitas\output_url;
use function Affinitas\tag;

function notice(string $message): Html
{
    return tag('p.affinitas-site-notice', $message);
}

function offline_notice(): Html
{
    return notice(__('The results are not available at present.', 'affinitas'));
}

function note(string $note): Html
{
    return tag('p.affinitas-site-note', $note);
}

/** The heading that an editor asked for: the usual one, their own, or "none". */
function heading(string $asked, string $usual): ?Html
{
    $title = $asked === '' ? $usual : $asked;
    // Under a page title that says the same, only screen readers need it.
    $class = fold($title) === fold((string) single_post_title(display: false)) ? 'unseen' : 'heading';
    return fold($asked) === 'none' ? null : tag("h2.affinitas-site-$class", bdi($title));
}

function disclosure(Html|string $summary, ?Html ...$contents): Html
{
    return tag('details', tag('summary', $summary), $contents);
}

/**
 * @param list<Html> $items
 * @param int $total how many there are, if the items are only the first of them
 */
function bullets(array $items, int $total = 0): ?Html
{
    $items = array_filter([...$items, and_more($total - count($items))]);
    return $items ? tag('ul.affinitas-site-names', each_in('li', $items)) : null;
}

/**
 * @param array<Html|string> $contents
 * @param array<string, string> $attributes
 */
function each_in(string $element, array $contents, array $attributes = []): Html
{
    return html(array_map(fn (Html|string $each): Html => tag($element, $attributes, $each), $contents));
}

/** @param array<string, Html|string|null> $items by their terms; empty ones are passed over */
function facts(array $items): Html
{
    $items = array_filter($items);
    $fact = fn (string $term, Html|string $item): Html => tag('div', tag('dt', $term), tag('dd', $item));
    return tag('dl.affinitas-site-facts', array_map($fact, array_keys($items), $items));
}

/**
 * @param list<string> $columns
 * @param list<array{Html, Html|string}> $rows
 */
function table(array $columns, array $rows): Html
{
    $row = fn (array $cells): Html => tag('tr', tag('th', ['scope' => 'row'], $cells[0]), tag('td', $cells[1]));
    return tag(
        'table.affinitas-site-table',
        tag('thead', tag('tr', each_in('th', $columns, ['scope' => 'col']))),
        tag('tbody', array_map($row, $rows)),
    );
}

/** The visitor's, of those that the worker speaks. */
function language(): string
{
    $spoken = array_keys(declared_settings()['language']['words']);
    return in_language(array_combine($spoken, $spoken));
}

/**
 * A published SVG, fetched when it nears the screen. Its size is stated so that the page does not jump.
 *
 * @param bool $legible let it scroll, rather than shrink until its words cannot be read
 */
function picture(string $file, string $description, bool $legible = false): ?Html
{
    $path = output_dir() . "/$file";
    $start = is_file($path) ? (string) @file_get_contents($path, length: 1024) : '';
    if (!preg_match('/viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"/', $start, $size)) {
        return null;
    }
    [$url, $width, $height] = [output_url($file) . '#' . language(), (int) $size[1], (int) $size[2]];
    $image = tag('img', ['loading' => 'lazy', 'src' => $url, 'alt' => $description] + compact('width', 'height'));
    $frame = ['tabindex' => 0, 'role' => 'group', 'aria-label' => $description, 'style' => "--width:{$width}px"];
    return tag(
        'figure.affinitas-site-picture',
        $legible ? tag('div.affinitas-site-frame', $frame, $image) : $image,
        tag('figcaption', tag('a', ['href' => $url], __('Open the picture at full size', 'affinitas'))),
    );
}
