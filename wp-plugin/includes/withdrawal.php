<?php

/**
 * A manuscript is withdrawn if it is not public at the end of the request. Some sites refresh one by
 * deleting its page and making another.
 */

declare(strict_types=1);

namespace Affinitas;

use ArrayObject;
use WP_Post;

/** An option for each page that is leaving tells the worker to await the request's end. See register.py. */
const LEAVING = 'affinitas_leaving_';
const SETTLE_SECONDS = 5;

/** @return ArrayObject<int, array<int, array{id: string, pages: list<int>}>> By site and post. */
function leaving(): ArrayObject
{
    static $pages = new ArrayObject();
    return $pages;
}

/** @return ArrayObject<int, array<int, int>> By site, the pages that this request made public manuscripts. */
function arrivals(): ArrayObject
{
    static $pages = new ArrayObject();
    return $pages;
}

function note_arrival(int $post): void
{
    arrivals()[get_current_blog_id()][$post] = $post;
    nudge('save');
}

/** Call it while the page still has its meta. */
function note_leaving(int $post, string $id): void
{
    global $wpdb;
    static $settled = 0;
    // A long request must not keep the worker waiting for the pages that are back already.
    if (time() - $settled >= SETTLE_SECONDS) {
        $settled = time();
        settle_successions();
    }
    $pages = [...earlier_pages($post), $post];
    leaving()[get_current_blog_id()][$post] = ['id' => $id, 'pages' => $pages];
    $wpdb->query($wpdb->prepare(
        "REPLACE INTO $wpdb->options (option_name, option_value, autoload)
         VALUES (%s, CONCAT(UNIX_TIMESTAMP(), %s), 'no')",
        LEAVING . $post,
        ' ' . implode(' ', $pages),
    ));
}

function is_leaving(int $post): bool
{
    return isset(leaving()[get_current_blog_id()][$post]);
}

/** Of the pages that were deleted or trashed, those whose id a new page has taken are not leaving. */
function settle_successions(): void
{
    $site = get_current_blog_id();
    $arrived = empty(leaving()[$site]) ? [] : array_map('get_post', arrivals()[$site] ?? []);
    $arrived = array_filter($arrived, is_public_manuscript(...));
    $heirs = array_flip(array_map(manuscript_id(...), $arrived));
    foreach (leaving()[$site] ?? [] as $post => ['id' => $id, 'pages' => $pages]) {
        if (isset($heirs[$id]) && in_array(get_post_status($post), [false, 'trash'], true)) {
            inherit($heirs[$id], $pages);
            forget_leaving([$post]);
        }
    }
}

/** @param list<int> $posts */
function forget_leaving(array $posts): void
{
    global $wpdb;
    foreach ($posts as $post) {
        unset(leaving()[get_current_blog_id()][$post]);
        $wpdb->delete($wpdb->options, ['option_name' => LEAVING . $post]);
    }
}

/** First thing at shutdown, which PHP also runs after exit and after a fatal error. */
function settle_withdrawals(): void
{
    on_sites(array_keys(array_filter(leaving()->getArrayCopy())), function (): void {
        settle_successions();
        $posts = array_keys(leaving()[get_current_blog_id()]);
        if (array_diff($posts, array_keys(public_pages($posts)))) {
            withdraw();
        }
        forget_leaving($posts);
        nudge('save');
    });
}

/** Needs neither the worker nor Redis: the files stay offline until the next build. */
function withdraw(): void
{
    take_offline();
    nudge('withdrawal');
    purge_page_caches_later();
}
