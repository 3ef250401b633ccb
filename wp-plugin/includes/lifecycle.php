<?php

/**
 * Activation, deactivation and uninstalling, on one site or on a network.
 */

declare(strict_types=1);

namespace Affinitas;

use Redis;
use WP_Site;

const CHECKLIST_OPTION = 'affinitas_checklist';

/** @return list<int> */
function site_ids(bool $whole_network): array
{
    return $whole_network && is_multisite() ? get_sites(['fields' => 'ids', 'number' => 0]) : [get_current_blog_id()];
}

/** @param array<int> $sites */
function on_sites(array $sites, callable $work): void
{
    foreach ($sites as $site) {
        is_multisite() && switch_to_blog($site);
        $work();
        is_multisite() && restore_current_blog();
    }
}

function activate(mixed $whole_network = false): void
{
    on_sites(site_ids((bool) $whole_network), start_site(...));
}

function activate_new_site(WP_Site $site): void
{
    if (is_network_active()) {
        on_sites([$site->id], start_site(...));
    }
}

function start_site(): void
{
    if (add_option(OPTION, wp_json_encode(['version' => SETTINGS_FORMAT]))) {
        add_option(CHECKLIST_OPTION, 'open');
    }
    nudge('activation');
}

/**
 * Nothing would withdraw a manuscript from now on, so the files go. That waits for shutdown, as
 * WordPress records the deactivation only after this hook, and until then a worker may publish.
 */
function deactivate(mixed $whole_network = false): void
{
    $sites = site_ids((bool) $whole_network);
    add_action('shutdown', fn () => on_sites($sites, stop_site(...)), -1);
}

function stop_site(): void
{
    if (!is_network_active() && !in_array(plugin_basename(FILE), (array) get_option('active_plugins'), true)) {
        unset(waiting_nudges()[get_current_blog_id()]);
        take_offline();
        purge_page_caches_later();
    }
}

function is_network_active(): bool
{
    return is_multisite() && isset(get_site_option('active_sitewide_plugins')[plugin_basename(FILE)]);
}

/** The manuscripts' meta is the edition's own work, and stays. */
function uninstall(): void
{
    $sites = site_ids(true);
    on_sites($sites, function (): void {
        global $wpdb;
        delete_option(OPTION);
        delete_option(CHECKLIST_OPTION);
        array_map('delete_option', $wpdb->get_col(
            "SELECT option_name FROM $wpdb->options WHERE option_name REGEXP '^_transient_(timeout_)?affinitas_'",
        ));
        delete_post_meta_by_key(Site\VIEWER_KEY);
        take_offline();
        remove(output_dir());
    });
    with_redis(function (Redis $redis): void {
        // Redis may be shared, so only keys that are certainly ours go.
        $pattern = addcslashes(redis_key('site:'), '\\*?[]') . '[0-9]*:*';
        $redis->setOption(Redis::OPT_SCAN, (string) Redis::SCAN_RETRY);
        $cursor = null;
        while ($keys = $redis->scan($cursor, $pattern, 1000)) {
            $redis->del($keys);
        }
        $redis->del(redis_key('jobs'), redis_key('worker'));
    });
}
