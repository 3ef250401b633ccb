<?php

/**
 * The hooks of the Texts tab.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

defined('ABSPATH') || exit;

require_once __DIR__ . '/tab.php';

add_tab(30, 'affinitas-texts', fn () => __('Texts', 'affinitas'), review_tab(...));

add_form('download_decisions', download_decisions(...));
