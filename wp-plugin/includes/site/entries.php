<?php

/**
 * One collection, family or run, in the words that the worker has published.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\bdi;
use function Affinitas\html;
use function Affinitas\in_language;
use function Affinitas\joined;
use function Affinitas\tag;

/** Longer lists of names are folded away, and cut at MOST_NAMES; the CSV files have the rest. */
const OPEN_NAMES = 8;
const MOST_NAMES = 100;

/** @param array<string, mixed> $finding a collection or a family */
function finding_entry(array $finding, string $address): Html
{
    [$witnesses, $count, $whole] = witnesses($finding);
    $shown = shown($finding);
    $name = finding_name($finding, $whole);
    // Until an editor names a collection, its label says what the hint would.
    $is_hinted = $whole && ($finding['name'] || !isset($finding['core']));
    $lists = [];
    foreach ($shown['lists'] as [$term, $kind, $key]) {
        $lists[$term] = $kind === 'texts'
            ? text_names($finding[$key])
            : names($witnesses, $count, manuscript_count($count));
    }
    /* translators: %s: the name of a collection or family */
    $description = sprintf(__('%s: the manuscripts’ contents, aligned one above the other', 'affinitas'), $name);
    return html(
        entry_heading($name, $is_hinted ? $finding['hint'] ?? '' : '', $address),
        facts($lists + ($whole ? $shown['facts'] : [])),
        $whole ? picture($finding['picture'], $description, legible: true) : null,
        explore_link(isset($finding['core'])
            ? ['collection' => $finding['id']]
            : ['graph' => 'manuscripts-csvs', 'family' => $finding['id']]),
    );
}

/**
 * In the visitor's language. A result of release 0.1.0 has no words, until the worker replaces it.
 *
 * @param array<string, mixed> $finding
 * @return array{kind: string, facts: array<string, string>, lists: list<array{string, string, string}>}
 */
function shown(array $finding): array
{
    return in_language($finding['shown'] ?? ['en' => ['kind' => $finding['id'], 'facts' => [], 'lists' => []]]);
}

/** @param array<string, mixed> $finding */
function finding_name(array $finding, bool $whole): string
{
    return $finding['name'] ?: ($whole ? $finding['label'] ?? null : null) ?? shown($finding)['kind'];
}

/** @param array<string, mixed> $run */
function run_entry(array $run): Html
{
    [$witnesses, $count] = witnesses($run);
    $rows = [];
    foreach ($run['occurrences'] as $occurrence) {
        if (isset($witnesses[$occurrence['manuscript']])) {
            $rows[] = [node_name($witnesses[$occurrence['manuscript']]), whereabouts($occurrence)];
        }
    }
    $table = html(
        table([__('Witness', 'affinitas'), __('Where', 'affinitas')], $rows),
        bullets([], $count - count($witnesses)),
    );
    /* translators: %d: its number */
    return html(entry_heading(sprintf(__('Run %d', 'affinitas'), $run['key']), $run['hint'] ?? ''), facts([
        __('Texts, in order', 'affinitas') => text_names($run['texts']),
        __('Witnesses', 'affinitas') => $count > OPEN_NAMES ? disclosure(manuscript_count($count), $table) : $table,
    ]));
}

/** @param array<string, mixed> $occurrence */
function whereabouts(array $occurrence): Html
{
    $items = array_unique(array_filter($occurrence['items'], 'strlen'));
    $loci = array_unique(array_filter($occurrence['loci'], 'strlen'));
    $between = $occurrence['between'];
    return joined(array_map(bdi(...), array_filter([
        /* translators: %s: the numbers of items in a manuscript's description */
        $items ? sprintf(_n('item %s', 'items %s', count($items), 'affinitas'), ends($items)) : '',
        ends($loci),
        /* translators: %d: a number */
        $between ? sprintf(_n('%d other item between', '%d other items between', $between, 'affinitas'), $between) : '',
        $occurrence['crosses_parts'] ? __('across parts of the codex', 'affinitas') : '',
    ], 'strlen')), '; ');
}

/** @param array<string> $places runs.csv has those in between */
function ends(array $places): string
{
    return count($places) > 3 ? reset($places) . ' … ' . end($places) : implode(', ', $places);
}

/**
 * Labels, facts and pictures may speak of any witness, so they are shown only while the list is whole.
 *
 * @param array<string, mixed> $finding
 * @return array{array<string, array<string, mixed>>, int, bool} the first public ones, the count, whether it is whole
 */
function witnesses(array $finding): array
{
    $ids = $finding['manuscripts'];
    $first = array_unique([...array_slice($ids, 0, MOST_NAMES), ...(array) ($finding['medoid'] ?? [])]);
    $public = public_manuscripts($first);
    $withdrawn = count($first) - count($public);
    return [$public, count($ids) - $withdrawn, $withdrawn === 0];
}

function entry_heading(string $name, string $hint, ?string $address = null): Html
{
    $name = $address ? tag('a', ['href' => $address, 'rel' => 'nofollow'], bdi($name)) : bdi($name);
    return tag('h3', $name, ' ', tag('span.affinitas-site-hint', bdi($hint)));
}

/** @param list<string> $ids which may repeat, as in a run */
function text_names(array $ids): ?Html
{
    [$count, $first] = [count($ids), array_slice($ids, 0, MOST_NAMES)];
    /* translators: %s: a number */
    $summary = sprintf(_n('%s text', '%s texts', $count, 'affinitas'), number_format_i18n($count));
    return names(pick(texts($first), $first), $count, $summary);
}

/** @param array<array<string, mixed>> $nodes */
function names(array $nodes, int $count, string $summary): ?Html
{
    return $count > OPEN_NAMES ? disclosure($summary, node_list($nodes, $count)) : node_list($nodes, $count);
}

function manuscript_count(int $count): string
{
    /* translators: %s: a number */
    return sprintf(_n('%s manuscript', '%s manuscripts', $count, 'affinitas'), number_format_i18n($count));
}
