<?php

/**
 * The Status tab. Its script asks for the same parts again, and replaces those that changed.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{html, tag};
use function Affinitas\recompute;
use function Affinitas\report;
use function Affinitas\status;

const ICONS = ['good' => 'yes-alt', 'busy' => 'update', 'warning' => 'warning', 'error' => 'dismiss'];

function status_tab(): Html
{
    wp_enqueue_script('affinitas-status');
    $panel = panel();
    $part = fn (string $name): Html => tag('div', ['data-part' => $name], new Html($panel['parts'][$name]));
    $button = tag('button.button', ['disabled' => !$panel['redis']], __('Recompute now', 'affinitas'));
    return tag(
        'div.affinitas-status',
        ['data-url' => ajax_url('panel'), 'data-state' => $panel['state']],
        $part('checklist'),
        identify_offer(),
        tag('div.affinitas-trouble', ['role' => 'alert']),
        tag('div.affinitas-card.affinitas-overview', $part('summary'), form('recompute', $button), $part('counts')),
        $part('warnings'),
        $part('history'),
    );
}

/** @return array{state: string, title: string, redis: bool, parts: array<string, string>} */
function panel(): array
{
    $status = status();
    $report = $status['redis'] ? report() : null;
    $checklist = checklist($status, $report);
    $warnings = warnings($status, $report, beside_checklist: $checklist !== null);
    $parts = [
        'checklist' => $checklist,
        'summary' => summary($status),
        'counts' => counts($status['counts']),
        'warnings' => array_map(fn (Html $warning): Html => notice('warning', $warning), $warnings),
        'history' => history($status['history']),
    ];
    return [
        'state' => $status['state'],
        'title' => explain($status)['title'],
        'redis' => $status['redis'],
        'parts' => array_map(fn (mixed $part): string => (string) html($part), $parts),
    ];
}

/** @param array<string, mixed> $status */
function summary(array $status, string $heading = 'h2'): Html
{
    ['tone' => $tone, 'title' => $title, 'text' => $text, 'remedy' => $remedy] = explain($status);
    $progress = ['value' => round($status['running']['fraction'] ?? 0, 2), 'aria-label' => $title];
    return tag("div.affinitas-summary.is-$tone", icon(ICONS[$tone]), tag(
        'div',
        tag("$heading.affinitas-headline", $title),
        tag('p', $text),
        $status['state'] === 'running' ? tag('progress', $progress) : null,
        $remedy ? tag('p', $remedy) : null,
        tag('p.description', last_published($status)),
    ));
}

/** @param ?array<string, int> $counts */
function counts(?array $counts): ?Html
{
    $titles = [
        'manuscripts' => __('Manuscripts', 'affinitas'),
        'texts' => __('Texts', 'affinitas'),
        'families' => __('Families', 'affinitas'),
        'collections' => __('Collections', 'affinitas'),
    ];
    $figure = fn (string $key, string $title): Html
        => tag('div', tag('dt', $title), tag('dd', number_format_i18n($counts[$key] ?? 0)));
    return $counts ? tag('dl.affinitas-counts', array_map($figure, array_keys($titles), $titles)) : null;
}

/** @return array<string, mixed> */
function ask_to_recompute(): array
{
    $error = recompute();
    return $error ? outcome('error', $error->get_error_message()) : [];
}
