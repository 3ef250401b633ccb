<?php

/**
 * The Data report tab: the first lines of each kind, or all of one kind.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{and_more, fill, html, tag};
use function Affinitas\report;
use function Affinitas\settings;

use const Affinitas\ID_KEY;

const FIRST_FINDINGS = 5;

function report_tab(): Html
{
    $report = report();
    if ($report === null) {
        $sentence = __('The report comes with the worker’s next run, by way of Redis. See the %s.', 'affinitas');
        return notice('info', fill($sentence, tab_link('affinitas')));
    }
    $lines = [];
    foreach ($report['findings'] as $finding) {
        $lines[$finding['kind']][] = $finding;
    }
    $kinds = array_keys(array_intersect_key(finding_kinds(), $lines));
    $only = in_array(typed('kind'), $kinds, true) ? typed('kind') : null;
    $section = fn (string $kind): Html => findings($kind, $lines[$kind], $report['counts'][$kind], $only !== null);
    $advice = profile_advice($report);
    return html(
        tag('p', $only
            ? tag('a', ['href' => tab_url('affinitas-report')], '← ', __('The whole report', 'affinitas'))
            /* translators: %s: a date and time */
            : fill(__('What the worker noticed, as of %s.', 'affinitas'), moment((int) $report['time']))),
        $advice ? notice('warning', $advice) : null,
        $kinds ? null : notice('success', __('Nothing to report.', 'affinitas')),
        array_map($section, $only ? [$only] : $kinds),
    );
}

/** @param list<array<string, mixed>> $findings */
function findings(string $kind, array $findings, int $count, bool $all): Html
{
    [$title, $meaning] = finding_kinds()[$kind];
    $shown = $all ? $findings : array_slice($findings, 0, FIRST_FINDINGS);
    if ($kind === 'file-without-page') {
        $pages = unpublished_pages();
        $with_page = fn (array $each): array => ['page' => $pages[mb_strtolower($each['manuscript'])] ?? null] + $each;
        $shown = array_map($with_page, $shown);
    }
    $more = and_more($count - count($shown));
    $line = fn (array $finding): Html
        => tag('li', finding_subject($finding), ' ', tag('span', finding_detail($finding)));
    $link = tag('a', ['href' => tab_url('affinitas-report', ['kind' => $kind])], $more, unseen(": $title"));
    return tag(
        'section.affinitas-card.affinitas-findings',
        ['id' => $kind],
        tag('h2', $title, ' ', tag('span.affinitas-badge', number_format_i18n($count))),
        tag('p.description', $meaning),
        tag('ul', array_map($line, $shown)),
        $more ? tag('p', $all ? $more : $link) : null,
    );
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
