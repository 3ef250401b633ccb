<?php

/**
 * The Data report tab: the first remarks of each kind, or all of one kind, in the worker's words.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{and_more, fill, html, joined, tag};
use function Affinitas\in_language;
use function Affinitas\report;
use function Affinitas\settings;

use const Affinitas\ID_KEY;

const FIRST_REMARKS = 5;

function report_tab(): Html
{
    $report = report();
    if (!isset($report['remarks'])) {
        $sentence = __('The report comes with the worker’s next build, by way of Redis. See the %s.', 'affinitas');
        return notice('info', fill($sentence, tab_link('affinitas')));
    }
    $remarks = [];
    foreach ($report['remarks'] as $remark) {
        $remarks[$remark['kind']][] = $remark;
    }
    $headings = array_intersect_key(in_language($report['headings']), $remarks);
    $kinds = array_keys($headings);
    $only = isset($headings[typed('kind')]) ? typed('kind') : null;
    $section = fn (string $kind): Html
        => remarks($kind, $headings[$kind], $remarks[$kind], $report['counts'][$kind], $only !== null);
    $advice = profile_advice($report);
    return html(
        tag('p', $only
            ? tag('a', ['href' => tab_url('affinitas-report')], '← ', __('The whole report', 'affinitas'))
            /* translators: %s: a date and time */
            : fill(__('What the worker noticed, as of %s.', 'affinitas'), moment((int) $report['time']))),
        $only ? null : tag('section.affinitas-card', tag('h2', __('What was read', 'affinitas')), tally($report, 'p')),
        $advice ? notice('warning', $advice) : null,
        $kinds ? null : notice('success', __('Nothing to report.', 'affinitas')),
        array_map($section, $only ? [$only] : $kinds),
    );
}

/**
 * How many files and items a build read, and why it could not use some.
 *
 * @param array<string, mixed> $build Its report, or its entry in the history.
 * @return list<Html>
 */
function tally(array $build, string $selector): array
{
    return array_map(fn (string $line): Html => tag($selector, $line), in_language($build['tally'] ?? ['en' => []]));
}

/**
 * @param array{string, string} $heading A title, and what the remarks mean or what to do.
 * @param list<array<string, mixed>> $remarks
 */
function remarks(string $kind, array $heading, array $remarks, int $count, bool $all): Html
{
    [$title, $meaning] = $heading;
    $shown = $all ? $remarks : array_slice($remarks, 0, FIRST_REMARKS);
    // The one kind of which WordPress knows more than the worker.
    $drafts = $kind === 'file-without-page' ? unpublished_pages() : null;
    $more = and_more($count - count($shown));
    $line = fn (array $remark): Html => remark_line($remark, $drafts);
    $link = tag('a', ['href' => tab_url('affinitas-report', ['kind' => $kind])], $more, unseen(": $title"));
    return tag(
        'section.affinitas-card.affinitas-remarks',
        ['id' => $kind],
        tag('h2', $title, ' ', tag('span.affinitas-badge', number_format_i18n($count))),
        tag('p.description', $meaning),
        tag('ul', array_map($line, $shown)),
        $more ? tag('p', $all ? $more : $link) : null,
    );
}

/**
 * @param array<string, mixed> $remark
 * @param ?array<string, int> $drafts Where given, a manuscript without any page can be added.
 */
function remark_line(array $remark, ?array $drafts): Html
{
    [$place, $sentence] = in_language($remark['words']);
    $id = $remark['manuscript'] ?? '';
    $page = $remark['page'] ?? $drafts[mb_strtolower($id)] ?? null;
    $add = $drafts !== null && !$page
        ? tag('a', ['href' => new_manuscript_url($id)], __('Add its page', 'affinitas'), unseen(" $id"))
        : null;
    $said = joined([$place === '' ? null : code($place), $sentence, $add], ' · ');
    return tag('li', $id === '' ? null : page_link($page, $id), ' ', tag('span', $said));
}

/** @return array<string, int> By manuscript id in lower case. The worker reads only public pages. */
function unpublished_pages(): array
{
    global $wpdb;
    $rows = $wpdb->get_results($wpdb->prepare(
        "SELECT ID, post_name, meta_value FROM $wpdb->posts LEFT JOIN $wpdb->postmeta ON post_id = ID AND meta_key = %s
         WHERE post_type = %s AND post_status NOT IN ('trash', 'auto-draft')
         AND (post_status != 'publish' OR post_password != '')",
        ID_KEY,
        settings()['post_type'],
    ));
    $pages = [];
    foreach ($rows as $row) {
        $pages[mb_strtolower(trim((string) $row->meta_value) ?: urldecode($row->post_name))] ??= (int) $row->ID;
    }
    return $pages;
}
