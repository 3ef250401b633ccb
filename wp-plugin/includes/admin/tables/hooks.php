<?php

/**
 * The hooks of the Tables tab.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use function Affinitas\can_manage;

defined('ABSPATH') || exit;

require_once __DIR__ . '/actions.php';
require_once __DIR__ . '/preview.php';
require_once __DIR__ . '/tab.php';

add_tab(40, 'affinitas-tables', fn () => __('Tables', 'affinitas'), tables_tab(...));

add_form('upload_table', upload_table(...));
add_form('confirm_table', confirm_table(...));
add_form('revise_table', revise_table(...));
add_form('remove_table', remove_table(...));

add_action('wp_ajax_affinitas_previews', fn () => answer_ajax('previews', can_manage(), count_unread_tables(...)));
