<?php

/**
 * The hooks of the tab of kept results.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

defined('ABSPATH') || exit;

require_once __DIR__ . '/actions.php';
require_once __DIR__ . '/tab.php';

add_tab(65, 'affinitas-kept', fn () => __('Kept results', 'affinitas'), kept_tab(...));

add_form('keep_result', keep_result(...));
add_form('amend_result', amend_result(...));
add_form('discard_result', discard_result(...));
