<?php

/**
 * The state on the dashboard and in Site Health.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{html, joined, tag};
use function Affinitas\can_manage;
use function Affinitas\report;
use function Affinitas\status;

function add_dashboard_widget(): void
{
    if (can_manage()) {
        wp_enqueue_style('affinitas-admin');
        wp_add_dashboard_widget('affinitas', 'Affinitas', fn () => print(dashboard()), null, null, 'normal', 'high');
    }
}

function dashboard(): Html
{
    $status = status();
    $warnings = warnings($status, $status['redis'] ? report() : null);
    return tag(
        'div.affinitas-admin',
        summary($status, 'h3'),
        array_map(fn (Html $warning): Html => notice('warning', $warning), $warnings),
        buttons(tab_link('affinitas'), tab_link('affinitas-report')),
    );
}

/**
 * @param array<string, array<string, mixed>> $tests
 * @return array<string, array<string, mixed>>
 */
function add_health_test(array $tests): array
{
    $tests['direct']['affinitas'] = ['label' => 'Affinitas', 'test' => __NAMESPACE__ . '\test_health'];
    return $tests;
}

/** @return array<string, mixed> */
function test_health(): array
{
    $status = status();
    ['tone' => $tone, 'title' => $title, 'text' => $text, 'remedy' => $remedy] = explain($status);
    $warnings = warnings($status, $status['redis'] ? report() : null);
    $is_well = in_array($tone, ['good', 'busy'], true);
    $paragraphs = array_filter([joined([$text, $remedy], ' '), last_published($status), ...$warnings]);
    return [
        'test' => 'affinitas',
        'label' => 'Affinitas: ' . ($is_well && $warnings ? __('Something needs attention', 'affinitas') : $title),
        'status' => $tone === 'error' ? 'critical' : ($is_well && !$warnings ? 'good' : 'recommended'),
        'badge' => ['label' => 'Affinitas', 'color' => 'blue'],
        'description' => (string) html(array_map(fn (Html $each): Html => tag('p', $each), $paragraphs)),
        'actions' => (string) tag('p', tag('a', ['href' => tab_url()], __('Open the status page', 'affinitas'))),
    ];
}
