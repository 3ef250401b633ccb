<?php

/**
 * The lists of collections, families and runs, a page at a time, and the matrix.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\html;
use function Affinitas\in_language;
use function Affinitas\tag;

/** @return array<string, string> */
function list_titles(): array
{
    return [
        'collections' => __('Collections', 'affinitas'),
        'families' => __('Families', 'affinitas'),
        'runs' => __('The most telling runs', 'affinitas'),
        'matrix' => __('Manuscripts and their texts', 'affinitas'),
    ];
}

function render_collections(string $show, string $count, string $heading): Html
{
    $titles = list_titles();
    $size = whole_number('count', $count, 1, 50);
    $asked = fold($show) === 'all' ? array_keys($titles) : (words($show) ?: [$show]);
    $lists = array_unique(array_map(
        fn (string $typed): string => choice('show', $typed, array_keys($titles)),
        $asked
    ));
    $label = count($lists) > 1 ? __('Show the lists', 'affinitas') : __('Show the list', 'affinitas');
    return part('listings', [array_combine($lists, array_map(anchor(...), $lists)), $heading, $size], $label);
}

/** @param array<string, string> $anchors by list */
function listings(array $anchors, string $heading, int $size): Html
{
    // An editor's heading is for the first list; the others must still be told apart.
    $listing = fn (string $list, string $anchor, ?string $own): Html => listing($list, $anchor, $own ?? '', $size);
    return shown_manifest() ? html(array_map($listing, array_keys($anchors), $anchors, [$heading])) : offline_notice();
}

function listing(string $list, string $anchor, string $heading, int $size): Html
{
    $explanation = note(match ($list) {
        'collections' => __(
            'Texts that travel together more often than chance allows. That does not prove a common exemplar.',
            'affinitas'
        ),
        'families' => __('Closely related manuscripts. Below each name is the most typical of them.', 'affinitas'),
        'runs' => __('Texts that follow one another in the same order in several manuscripts.', 'affinitas'),
        'matrix' => __('Which manuscript holds which text, ordered so that shared contents form blocks.', 'affinitas'),
    });
    $html = $list === 'matrix'
        ? picture('matrix.svg', __('Matrix of manuscripts and texts', 'affinitas'))
        : listed_entries($list, $anchor, $size);
    $title = heading($heading, list_titles()[$list]);
    return tag('div', ['id' => $anchor], $title, $explanation, list_note($list), $html);
}

/** What the worker says of a whole list, such as how much it left out. */
function list_note(string $list): ?Html
{
    $note = in_language(entry("n:$list") ?? ['en' => '']);
    return $note === '' ? null : note($note);
}

function listed_entries(string $list, string $anchor, int $size): Html
{
    $finding = fn (array $entry): Html => finding_entry($entry, list_address($anchor, $entry['id']));
    [$prefix, $render] = match ($list) {
        'collections' => ['c:', $finding],
        'families' => ['f:', $finding],
        'runs' => ['r:', run_entry(...)],
    };
    [$entries, $pager] = page_of($anchor, $prefix, $size, shown_manifest()['counts'][$list]);
    $none = notice(__('None has been found in these manuscripts.', 'affinitas'));
    return html($entries ? each_in('div.affinitas-site-entry', array_map($render, $entries)) : $none, $pager);
}

function list_address(string $anchor, int|string $first): string
{
    return '?' . http_build_query([$anchor => $first] + wp_unslash($_GET)) . "#$anchor";
}

/** Names a list in the page and in its address. The second of a kind on one page is affinitas-families-2. */
function anchor(string $list): string
{
    static $counts = [];
    $counts[$list] = ($counts[$list] ?? 0) + 1;
    return "affinitas-$list" . ($counts[$list] > 1 ? "-$counts[$list]" : '');
}

/**
 * The page of a list that the URL asks for, and the links to those around it. ?affinitas-families= takes the
 * first entry's number or its id, which may be that of an earlier result.
 *
 * @return array{list<array<string, mixed>>, ?Html}
 */
function page_of(string $argument, string $prefix, int $size, int $total): array
{
    $asked = $_GET[$argument] ?? 1;
    $key = is_string($asked) ? entry("i:$asked")['key'] ?? '' : '';
    $first = (int) (str_starts_with($key, $prefix) ? substr($key, strlen($prefix)) : $asked);
    $first = min(max(1, $first), max(1, $total));
    $entries = entries($prefix, $first - 1, $size + 1);
    if (!$entries && $first > 1) {
        [$first, $entries] = [1, entries($prefix, 0, $size + 1)];
    }
    $shown = array_slice($entries, 0, $size);
    if (count($shown) >= $total) {
        return [$shown, null];
    }
    $to = function (int $start, string $label) use ($argument): Html {
        $address = list_address($argument, $start);
        return isset($_POST[WHOLE_PAGE]) ? whole_page_button($address, $label) : tag('a', ['href' => $address], $label);
    };
    $position = sprintf(
        /* translators: 1 to 3: numbers, as in "11–20 of 45" */
        __('%1$s–%2$s of %3$s', 'affinitas'),
        ...array_map('number_format_i18n', [$first, $first + count($shown) - 1, $total])
    );
    return [$shown, tag(
        'div.affinitas-site-pager',
        $first > 1 ? $to(max(1, $first - $size), __('← Previous', 'affinitas')) : null,
        tag('span', $position),
        count($entries) > $size ? $to($first + $size, __('Next →', 'affinitas')) : null,
    )];
}
