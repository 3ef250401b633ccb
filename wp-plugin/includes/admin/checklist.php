<?php

/**
 * The steps from activation to the first graph. Each ticks itself.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{fill, html, tag};
use function Affinitas\can_manage;
use function Affinitas\count_public_manuscripts;
use function Affinitas\has_confirmed_table;
use function Affinitas\local_uploads;
use function Affinitas\parent_page;
use function Affinitas\settings;
use function Affinitas\Site\viewer_address;

use const Affinitas\CHECKLIST_OPTION;
use const Affinitas\Site\VIEWER_KEY;

function is_checklist_open(): bool
{
    return (bool) get_option(CHECKLIST_OPTION);
}

/**
 * @param array<string, mixed> $status
 * @param ?array<string, mixed> $report
 */
function checklist(array $status, ?array $report): ?Html
{
    if (!is_checklist_open()) {
        return null;
    }
    $has_graph = !empty($status['counts']['manuscripts']);
    $steps = [
        [__('Publish manuscripts', 'affinitas'), count_public_manuscripts() > 0 || has_confirmed_table(), manuscripts_step(...)],
        [__('Connect Redis', 'affinitas'), $status['redis'], redis_step(...)],
        [__('Start the worker', 'affinitas'), $status['worker'] || (!$status['redis'] && $status['publication']), worker_step(...)],
        [__('Find their texts', 'affinitas'), $has_graph, fn (): Html => texts_step($report)],
        [__('Put the graphs on a page', 'affinitas'), viewer_address() !== '', page_step(...)],
    ];
    $next = array_search(false, array_map('boolval', array_column($steps, 1)), true);
    $items = [];
    foreach ($steps as $number => [$title, $done, $help]) {
        $items[] = $done
            ? tag('li.is-done', icon('yes-alt'), tag('div', $title, unseen(' (' . __('done', 'affinitas') . ')')))
            : tag('li', icon('marker'), tag('details', ['open' => $number === $next], tag('summary', $title), $help()));
    }
    $finished = $next === false;
    return tag(
        'section.affinitas-card.affinitas-checklist',
        tag('h2', $finished ? __('Your first graph is online', 'affinitas') : __('Five steps to your first graph', 'affinitas')),
        tag('ol', $items),
        buttons(
            $finished ? tag('a.button.button-primary', ['href' => viewer_address()], __('View the graphs', 'affinitas')) : null,
            action_button('close_checklist', __('Hide this list', 'affinitas'), class: 'button-link'),
        ),
    );
}

function lacks_parent(): bool
{
    return settings()['parent'] !== '' && parent_page() === null;
}

function manuscripts_step(): Html
{
    $path = settings()['parent'];
    $elsewhere = tag('a', ['href' => tab_url('affinitas-settings')], __('My manuscripts are elsewhere', 'affinitas'));
    $table = tag('p', __('Are your contents in a spreadsheet? Then you need no pages.', 'affinitas'), ' ', tag('a', ['href' => tab_url('affinitas-tables')], __('Upload a table', 'affinitas')));
    if (lacks_parent()) {
        return html(
            tag('p', fill(__('Each manuscript is a page below the page %s, which does not exist yet.', 'affinitas'), code($path))),
            buttons(action_button('add_parent', __('Create that page', 'affinitas')), $elsewhere),
            $table,
        );
    }
    return html(
        tag('p', when_manuscript()),
        buttons(tag('a.button', ['href' => new_manuscript_url()], __('Add a manuscript', 'affinitas')), $elsewhere),
        $table,
    );
}

function redis_step(): Html
{
    return html(
        tag('p', ask_operator(__('Install Redis and PHP’s extension %1$s. Unless Redis is on this machine, without a password, give its address in %2$s:', 'affinitas'), 'phpredis', 'wp-config.php')),
        tag('pre', "define( 'AFFINITAS_REDIS_URL', 'redis://:PASSWORD@HOST:6379/0' );"),
    );
}

function worker_step(): Html
{
    global $wpdb;
    $uploads = preg_replace('~/sites/\d+$~', '', local_uploads()['basedir']);
    $lines = [
        'AFFINITAS_DB_HOST=…',
        'AFFINITAS_DB_NAME=…',
        'AFFINITAS_DB_USER=…',
        'AFFINITAS_DB_PASSWORD=…',
        'AFFINITAS_REDIS_URL=…',
        'AFFINITAS_STORE=…',
        "AFFINITAS_TABLE_PREFIX=$wpdb->base_prefix",
        "AFFINITAS_UPLOADS=$uploads",
        '# ' . __('The folder of TEI files, if you have any:', 'affinitas'),
        'AFFINITAS_TEI' . (get_current_blog_id() > 1 ? '_' . get_current_blog_id() : '') . '=…',
    ];
    return html(
        tag('p', ask_operator(__('Give the worker this environment, as %1$s explains. Check it with %2$s, then start %3$s.', 'affinitas'), 'docs/install.md', 'affinitas doctor', 'affinitas worker')),
        tag('pre', implode("\n", $lines)),
    );
}

/** @param ?array<string, mixed> $report */
function texts_step(?array $report): Html
{
    return tag('div.affinitas-paragraph', profile_advice($report)
        ?? __('List a manuscript’s texts in the box below its page’s editor, or give the worker a folder of TEI files.', 'affinitas'));
}

function page_step(): Html
{
    return html(
        tag('p', fill(__('Publish a page that holds the Affinitas block or the shortcode %s.', 'affinitas'), code('[affinitas]'))),
        buttons(action_button('add_graph_page', draft_with_graphs() ? __('Open the draft', 'affinitas') : __('Create a draft', 'affinitas'))),
    );
}

function draft_with_graphs(): ?int
{
    return get_posts(['post_type' => 'page', 'post_status' => 'draft', 'meta_key' => VIEWER_KEY, 'fields' => 'ids'])[0] ?? null;
}

/** @return array<string, mixed> */
function add_graph_page(): array
{
    $page = draft_with_graphs() ?? wp_insert_post([
        'post_type' => 'page',
        'post_title' => __('Affinities', 'affinitas'),
        'post_content' => '<!-- wp:affinitas/viewer {"align":"wide"} /-->',
    ]);
    return ['url' => get_edit_post_link($page, 'raw')];
}

/** @return array<string, mixed> */
function add_parent(): array
{
    ['post_type' => $type, 'parent' => $path] = settings();
    if (lacks_parent() && current_user_can(get_post_type_object($type)?->cap->publish_posts ?? 'do_not_allow')) {
        wp_insert_post([
            'post_type' => $type,
            'post_status' => 'publish',
            'post_title' => __('Manuscripts', 'affinitas'),
            'post_name' => basename($path),
            'post_parent' => get_page_by_path(dirname($path), OBJECT, [$type])?->ID ?? 0,
        ]);
    }
    return parent_page() ? [] : outcome('error', __('The page could not be created at that address. Please choose another in the settings.', 'affinitas'));
}

/** @return array<string, mixed> */
function close_checklist(): array
{
    update_option(CHECKLIST_OPTION, '');
    return [];
}

function invite_to_checklist(): void
{
    if (get_current_screen()?->id === 'plugins' && is_checklist_open() && can_manage()) {
        $link = tag('a', ['href' => tab_url()], __('Five steps to your first graph', 'affinitas'));
        echo tag('div.notice.notice-info', tag('p', __('Affinitas is active.', 'affinitas'), ' ', $link));
    }
}
