<?php

/**
 * Run by WordPress when the plugin is deleted.
 */

declare(strict_types=1);

namespace Affinitas;

if (defined('WP_UNINSTALL_PLUGIN')) {
    require_once __DIR__ . '/includes/settings.php';
    require_once __DIR__ . '/includes/files.php';
    require_once __DIR__ . '/includes/redis.php';
    require_once __DIR__ . '/includes/lifecycle.php';
    require_once __DIR__ . '/includes/site/exploring.php';
    require_once __DIR__ . '/includes/pieces.php';
    on_sites(site_ids(true), fn () => delete_options_like('affinitas_table'));
    uninstall();
}
