<?php

/**
 * Notices the changes that matter to the graphs. What no hook reports, the worker's sweep finds.
 */

declare(strict_types=1);

namespace Affinitas;

use WP_Post;
use WP_Site;

/** The columns that the worker reads. A page's content is not among them. */
const POST_FIELDS = ['post_title', 'post_name', 'post_status', 'post_password', 'post_parent', 'post_type'];

function notice_update(int $id, WP_Post $after, WP_Post $before): void
{
    if (array_filter(POST_FIELDS, fn (string $field): bool => $before->$field !== $after->$field) === []) {
        return;
    }
    [$was, $is] = [is_public_manuscript($before), is_public_manuscript($after)];
    [$led, $leads] = [leads_to_manuscripts($before), leads_to_manuscripts($after)];
    if ($led && !$leads && has_lost_parent($before)) {
        withdraw();
    } elseif ($was !== $is) {
        $is ? note_arrival($id) : note_leaving($id, manuscript_id($before));
    } elseif ($is || $led !== $leads) {
        nudge('save');
    }
}

/** A draft may share the parent's path, and its going changes nothing. */
function has_lost_parent(WP_Post $gone): bool
{
    return is_public($gone) || count_public_manuscripts() === 0;
}

/** New posts, and scheduled ones, which wp_publish_post() publishes without an update. */
function notice_status(string $new, string $old, WP_Post $post): void
{
    if ($new !== $old && is_public_manuscript($post)) {
        note_arrival($post->ID);
    }
}

function notice_coming_deletion(int $id, WP_Post $post): void
{
    if (is_public_manuscript($post)) {
        note_leaving($id, manuscript_id($post));
    }
}

function notice_deletion(int $id, WP_Post $post): void
{
    if (leads_to_manuscripts($post) && has_lost_parent($post)) {
        withdraw();
    }
}

/** set_post_type(), and plugins that write with SQL, fire no hook but that of the cache. */
function notice_direct_write(int $id): void
{
    $line = is_leaving($id) ? null : page_entry($id);
    if ($line && !public_pages([$id])) {
        note_leaving($id, $line['id']);
    }
}

/** A network's site that is archived, marked as spam or deactivated has no public page. */
function notice_site(WP_Site $after, WP_Site $before): void
{
    $is_closed = fn (WP_Site $site): bool => $site->archived || $site->spam || $site->deleted;
    if ($is_closed($after) !== $is_closed($before)) {
        on_sites([$after->id], $is_closed($after) ? withdraw(...) : fn () => nudge('activation'));
    }
}

/** @param int|list<int> $rows */
function notice_meta(mixed $rows, mixed $id, mixed $key): void
{
    // delete_post_meta_by_key() reports post 0.
    if (in_array($key, META_KEYS, true) && (!$id || is_public_manuscript(get_post((int) $id)))) {
        nudge('save');
    }
}

function notice_option(string $option): void
{
    // The language and the site's name and address are written into the files.
    if (in_array($option, [OPTION, 'WPLANG', 'blogname', 'home'], true)) {
        nudge('settings');
    }
}
