<?php

/**
 * Kept results and downloads, at their own addresses. The editors' tab is in admin/kept/.
 */

declare(strict_types=1);

namespace Affinitas\Kept;

defined('ABSPATH') || exit;

require_once __DIR__ . '/address.php';
require_once __DIR__ . '/keeping.php';
require_once __DIR__ . '/online.php';
require_once __DIR__ . '/page.php';
require_once __DIR__ . '/records.php';
require_once __DIR__ . '/zip.php';

add_action('parse_request', answer(...));
