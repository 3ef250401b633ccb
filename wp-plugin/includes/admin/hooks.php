<?php

/**
 * Every hook of the screens that editors see.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use function Affinitas\can_manage;

use const Affinitas\FILE;

defined('ABSPATH') || exit;

require_once __DIR__ . '/actions.php';
require_once __DIR__ . '/assets.php';
require_once __DIR__ . '/checklist.php';
require_once __DIR__ . '/fields.php';
require_once __DIR__ . '/health.php';
require_once __DIR__ . '/history.php';
require_once __DIR__ . '/known.php';
require_once __DIR__ . '/left-out.php';
require_once __DIR__ . '/markup.php';
require_once __DIR__ . '/names.php';
require_once __DIR__ . '/naming.php';
require_once __DIR__ . '/page.php';
require_once __DIR__ . '/report.php';
require_once __DIR__ . '/settings-check.php';
require_once __DIR__ . '/settings-form.php';
require_once __DIR__ . '/settings-save.php';
require_once __DIR__ . '/states.php';
require_once __DIR__ . '/status.php';
require_once __DIR__ . '/warnings.php';

add_action('admin_menu', add_pages(...));
add_action('admin_enqueue_scripts', register_assets(...));
add_action('admin_notices', invite_to_checklist(...));
add_filter('plugin_action_links_' . plugin_basename(FILE), add_plugin_links(...));
add_action('wp_dashboard_setup', add_dashboard_widget(...));
add_filter('site_status_tests', add_health_test(...));

add_action('wp_ajax_affinitas_panel', fn () => answer_ajax('panel', can_manage(), panel(...)));
add_action('wp_ajax_affinitas_known', fn () => answer_ajax('known', can_edit_manuscripts(), known(...)));

add_tab(10, 'affinitas', fn () => __('Status', 'affinitas'), status_tab(...));
add_tab(20, 'affinitas-report', fn () => __('Data report', 'affinitas'), report_tab(...));
add_tab(50, 'affinitas-names', fn () => __('Names', 'affinitas'), names_tab(...));
add_tab(60, 'affinitas-left-out', fn () => __('Left out', 'affinitas'), left_out_tab(...));
add_tab(70, 'affinitas-settings', fn () => __('Settings', 'affinitas'), settings_tab(...));

add_form('recompute', ask_to_recompute(...));
add_form('save_settings', save_settings(...));
add_form('save_names', save_names(...));
add_form('leave_out', leave_out(...));
add_form('put_back', put_back(...));
add_form('add_parent', add_parent(...));
add_form('add_graph_page', add_graph_page(...));
add_form('close_checklist', close_checklist(...));

// A screen with a folder of its own has its own hooks.php there.
foreach (glob(__DIR__ . '/*/hooks.php') as $affinitas_screen) {
    require_once $affinitas_screen;
}
