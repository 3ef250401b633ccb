<?php

/**
 * The recent builds, and what each changed.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{and_more, tag};

/** @param list<array<string, mixed>> $builds */
function history(array $builds): ?Html
{
    $row = fn (array $build): array => [
        moment((int) $build['time']),
        cause($build['cause']),
        /* translators: %s: a number of seconds */
        sprintf(__('%s s', 'affinitas'), number_format_i18n($build['seconds'], 1)),
        tag('div', build_outcome($build), tally($build, 'div.description')),
    ];
    $headings = [
        __('Time', 'affinitas'),
        __('Cause', 'affinitas'),
        __('Duration', 'affinitas'),
        __('What changed', 'affinitas'),
    ];
    return $builds ? tag(
        'section.affinitas-history',
        tag('h2', __('Recent builds', 'affinitas')),
        table($headings, array_map($row, $builds)),
    ) : null;
}

/** @param array<string, mixed> $build */
function build_outcome(array $build): mixed
{
    return match ($build['outcome']) {
        'published' => build_changes($build) ?: __('New files, with the same manuscripts', 'affinitas'),
        'unchanged' => __('Nothing that the graphs show', 'affinitas'),
        'superseded' => __('Overtaken by a newer change', 'affinitas'),
        default => [
            tag('strong.affinitas-error', __('Failed', 'affinitas')),
            ' ',
            tag('span', ['lang' => 'en'], $build['reason'] ?? ''),
        ],
    };
}

/**
 * @param array<string, mixed> $build
 * @return list<Html>
 */
function build_changes(array $build): array
{
    $changes = [];
    $gone = trashed_or_deleted(array_column($build['removed'], 'page'));
    foreach (array_filter($build['counts'] ?? []) as $kind => $count) {
        $title = match ($kind) {
            'added' => _n('%s manuscript added', '%s manuscripts added', $count, 'affinitas'),
            'removed' => _n('%s manuscript removed', '%s manuscripts removed', $count, 'affinitas'),
            default => _n('%s has a new closest relative', '%s have a new closest relative', $count, 'affinitas'),
        };
        $link = fn (array $each): Html => page_link(isset($gone[$each['page']]) ? null : $each['page'], $each['label']);
        $lines = array_filter([...array_map($link, $build[$kind]), and_more($count - count($build[$kind]))]);
        $changes[] = tag(
            'details',
            ['id' => "affinitas-$kind-{$build['publication']}"],
            tag('summary', sprintf($title, number_format_i18n($count))),
            tag('ul', array_map(fn (mixed $line): Html => tag('li', $line), $lines)),
        );
    }
    return $changes;
}

/**
 * @param list<int> $pages
 * @return array<int, int> Those that can no longer be opened, as keys.
 */
function trashed_or_deleted(array $pages): array
{
    global $wpdb;
    $list = implode(',', array_map('intval', $pages));
    $query = "SELECT ID FROM $wpdb->posts WHERE ID IN ($list) AND post_status != 'trash'";
    return $pages ? array_flip(array_diff($pages, $wpdb->get_col($query))) : [];
}
