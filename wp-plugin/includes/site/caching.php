<?php

/**
 * Keeps the names of manuscripts out of caches and copies, where a withdrawn one would live on.
 */

declare(strict_types=1);

namespace Affinitas\Site;

/** Posted by the button that asks for a page with its views in it. */
const WHOLE_PAGE = 'affinitas-whole-page';

/** Feed readers keep what they are given, and so do the indexes and mails that plugins make on saving. */
function would_be_kept(): bool
{
    $hooks = ['get_the_excerpt', 'transition_post_status', 'save_post', 'wp_insert_post', 'wp_after_insert_post'];
    return is_feed() || wp_doing_cron() || array_filter($hooks, 'doing_filter');
}

/** Whether this request makes a page that any cache may keep, and that therefore holds nothing of the result. */
function is_cacheable(): bool
{
    $in_page = defined('AFFINITAS_VIEWS_IN_PAGE') && AFFINITAS_VIEWS_IN_PAGE;
    return wp_using_themes() && !defined('REST_REQUEST') && !$in_page && !isset($_POST[WHOLE_PAGE]);
}

function forbid_caching(): void
{
    if (!defined('DONOTCACHEPAGE')) {
        define('DONOTCACHEPAGE', true);
    }
    if (!headers_sent()) {
        nocache_headers();
    }
}

/**
 * A list may stand in a widget, a pattern or a template, which a classic theme renders long after its
 * first byte. Buffering lets it still send its headers. WordPress flushes the buffer at shutdown.
 */
function hold_headers(mixed $template): mixed
{
    is_cacheable() || ob_start();
    return $template;
}
