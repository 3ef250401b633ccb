<?php

/**
 * Plugin Name:       Affinitas
 * Description:       Live graphs of which texts travel together and which manuscripts are kin.
 * Version:           0.2.0
 * Requires at least: 6.1
 * Requires PHP:      8.1
 * License:           GPL-2.0-or-later
 * Text Domain:       affinitas
 * Domain Path:       /languages
 */

declare(strict_types=1);

namespace Affinitas;

const FILE = __FILE__;
const VERSION = '0.2.0';

if (defined('ABSPATH')) {
    require __DIR__ . '/includes/hooks.php';
    require __DIR__ . '/includes/site/hooks.php';
    require __DIR__ . '/includes/kept/hooks.php';
    // Site Health also runs its tests from cron.
    if (is_admin() || wp_doing_cron()) {
        require __DIR__ . '/includes/admin/hooks.php';
    }
}
