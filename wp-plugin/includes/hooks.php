<?php

/**
 * The core's hooks. Those of the public pages are in site/hooks.php, those of the screens in admin/hooks.php.
 */

declare(strict_types=1);

namespace Affinitas;

defined('ABSPATH') || exit;

require_once __DIR__ . '/Html.php';
require_once __DIR__ . '/markup.php';
require_once __DIR__ . '/transaction.php';
require_once __DIR__ . '/pieces.php';
require_once __DIR__ . '/settings.php';
require_once __DIR__ . '/meta.php';
require_once __DIR__ . '/manuscripts.php';
require_once __DIR__ . '/files.php';
require_once __DIR__ . '/redis.php';
require_once __DIR__ . '/nudge.php';
require_once __DIR__ . '/changes.php';
require_once __DIR__ . '/withdrawal.php';
require_once __DIR__ . '/succession.php';
require_once __DIR__ . '/tables.php';
require_once __DIR__ . '/caches.php';
require_once __DIR__ . '/lifecycle.php';
require_once __DIR__ . '/status.php';
require_once __DIR__ . '/rest.php';
require_once __DIR__ . '/rest-meta.php';
require_once __DIR__ . '/rest-box.php';
require_once __DIR__ . '/decisions.php';
require_once __DIR__ . '/rest-decisions.php';
require_once __DIR__ . '/box-save.php';
require_once __DIR__ . '/box-warnings.php';
require_once __DIR__ . '/left-out.php';
require_once __DIR__ . '/identity.php';

register_activation_hook(FILE, activate(...));
register_deactivation_hook(FILE, deactivate(...));
add_action('wp_initialize_site', activate_new_site(...), 100);
add_action('init', load_translations(...), 0);

// Changes. A withdrawal comes first, so that another plugin's crash cannot prevent it.
add_action('post_updated', notice_update(...), 0, 3);
add_action('transition_post_status', notice_status(...), 0, 3);
add_action('before_delete_post', notice_coming_deletion(...), 0, 2);
add_action('deleted_post', notice_deletion(...), 0, 2);
add_action('clean_post_cache', notice_direct_write(...), 0);
add_action('wp_update_site', notice_site(...), 0, 2);
add_action('added_post_meta', notice_meta(...), 10, 3);
add_action('updated_post_meta', notice_meta(...), 10, 3);
add_action('deleted_post_meta', notice_meta(...), 10, 3);
add_action('added_option', notice_option(...));
add_action('updated_option', notice_option(...));
add_action('deleted_option', notice_option(...));
add_action('shutdown', settle_withdrawals(...), PHP_INT_MIN);
add_action('shutdown', purge_waiting_sites(...), 0);
add_action('shutdown', send_nudges(...), PHP_INT_MAX);

// Pages that withhold a table's rows.
add_action('wp_after_insert_post', notice_hidden_page(...), 0, 2);
add_action('before_delete_post', remember_deleted_page(...), 0, 2);

// A manuscript's id.
add_action('post_updated', keep_id(...), 1, 3);
add_action('wp_insert_post', remember_new_post(...), 0, 3);
add_filter('add_post_metadata', remember_id(...), 10, 3);
add_filter('update_post_metadata', remember_id(...), 10, 3);
add_filter('delete_post_metadata', remember_id(...), 10, 3);
add_action('shutdown', follow_ids(...), 0);
add_action('template_redirect', redirect_to_heir(...), 5);

// REST. Late, when other plugins have registered their post types.
add_action('init', register_manuscript_meta(...), 100);
add_action('rest_api_init', register_routes(...));
add_action('rest_api_init', register_box_routes(...));
add_action('rest_api_init', register_decision_routes(...));
