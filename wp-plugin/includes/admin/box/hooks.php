<?php

/**
 * Every hook of the meta box, and of the links that lead to a new one.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

defined('ABSPATH') || exit;

require_once __DIR__ . '/box.php';
require_once __DIR__ . '/form.php';
require_once __DIR__ . '/new-manuscript.php';
require_once __DIR__ . '/texts.php';

add_action('add_meta_boxes', add_box(...), 10, 2);
add_action('admin_enqueue_scripts', enqueue_box(...), 20);
// Before WordPress's check for a loop among parents.
add_filter('wp_insert_post_parent', parent_from_box(...), 5, 2);
add_action('save_post', save_box(...), 10, 2);

add_filter('default_title', prepare_new_manuscript(...), 10, 2);
add_action('admin_menu', add_new_manuscript_links(...), 20);
