<?php

/**
 * What visitors see, and every hook that it needs.
 */

declare(strict_types=1);

namespace Affinitas\Site;

defined('ABSPATH') || exit;

require_once __DIR__ . '/assets.php';
require_once __DIR__ . '/attributes.php';
require_once __DIR__ . '/caching.php';
require_once __DIR__ . '/downloads.php';
require_once __DIR__ . '/entries.php';
require_once __DIR__ . '/exploring.php';
require_once __DIR__ . '/finding.php';
require_once __DIR__ . '/html.php';
require_once __DIR__ . '/kin.php';
require_once __DIR__ . '/lists.php';
require_once __DIR__ . '/lookup.php';
require_once __DIR__ . '/neighbourhood.php';
require_once __DIR__ . '/nodes.php';
require_once __DIR__ . '/parts.php';
require_once __DIR__ . '/relatives.php';
require_once __DIR__ . '/text-pages.php';
require_once __DIR__ . '/viewer.php';
require_once __DIR__ . '/views.php';

add_action('init', register_assets(...));
add_action('init', register_views(...));
add_action('wp_enqueue_scripts', enqueue_style_early(...));
add_action('enqueue_block_editor_assets', configure_editor(...));
add_action('save_post', mark_viewer_page(...), 10, 2);
add_action('added_post_meta', forget_claims(...), 10, 3);
add_action('updated_post_meta', forget_claims(...), 10, 3);
add_action('deleted_post_meta', forget_claims(...), 10, 3);
add_action('rest_api_init', register_text_route(...));
add_action('template_redirect', send_part(...), 4);
add_action('template_redirect', redirect_to_text(...), 5);
add_filter('template_include', hold_headers(...), PHP_INT_MAX);
// After shortcodes (11), so that a list placed by hand is seen and not doubled.
add_filter('the_content', append_relatives(...), 20);
