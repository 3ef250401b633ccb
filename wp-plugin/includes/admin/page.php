<?php

/**
 * The admin page: its place in the menu, and its tabs.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{tag};

use const Affinitas\CAPABILITY;

/**
 * @param int $position Tabs stand in this order.
 * @param callable(): string $title Called once the translations are loaded.
 * @param callable(): Html $contents
 */
function add_tab(int $position, string $slug, callable $title, callable $contents): void
{
    add_filter('affinitas_tabs', fn (array $tabs): array => $tabs + [$slug => [$title(), $contents]], $position);
}

/** @return array<string, array{string, callable(): Html}> Each tab's title and contents, by its slug. */
function tabs(): array
{
    return apply_filters('affinitas_tabs', []);
}

/** @param array<string, int|string> $query */
function tab_url(string $slug = 'affinitas', array $query = []): string
{
    return admin_url('admin.php?' . http_build_query(['page' => $slug] + $query));
}

function tab_link(string $slug): Html
{
    return tag('a', ['href' => tab_url($slug)], tabs()[$slug][0]);
}

function add_pages(): void
{
    add_menu_page('Affinitas', 'Affinitas', CAPABILITY, 'affinitas', '', 'dashicons-share', 26);
    foreach (tabs() as $slug => [$title]) {
        $print = fn () => print_page($slug);
        $hook = add_submenu_page('affinitas', "$title ‹ Affinitas", $title, CAPABILITY, $slug, $print);
        add_action("admin_print_styles-$hook", fn () => wp_enqueue_style('affinitas-admin'));
    }
}

function print_page(string $current): void
{
    $links = [];
    foreach (tabs() as $slug => [$title]) {
        $links[] = $slug === $current
            ? tag('a.nav-tab.nav-tab-active', ['href' => tab_url($slug), 'aria-current' => 'page'], $title)
            : tag('a.nav-tab', ['href' => tab_url($slug)], $title);
    }
    $outcome = last_outcome();
    echo tag(
        'div.wrap.affinitas-admin',
        tag('h1', 'Affinitas'),
        tag('div.wp-header-end'),
        tag('nav.nav-tab-wrapper', ['aria-label' => 'Affinitas'], $links),
        $outcome ? outcome_notice($outcome) : null,
        tabs()[$current][1](),
    );
}

/**
 * @param array<string, string> $links
 * @return array<string, string>
 */
function add_plugin_links(array $links): array
{
    return ['status' => (string) tab_link('affinitas'), 'settings' => (string) tab_link('affinitas-settings')] + $links;
}
