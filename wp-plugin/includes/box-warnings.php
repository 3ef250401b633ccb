<?php

/**
 * What the meta box warns of. It asks again when the id is changed, and after each save.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas;

use Redis;
use WP_Post;

function box_warnings(WP_Post $post, string $id): Html
{
    $is_connected = with_redis(fn (Redis $redis): mixed => $redis->ping(), NUDGE_TIMEOUT);
    $warnings = [
        twin_warning($post, $id),
        $is_connected ? null : __('Redis cannot be reached. Your changes are saved with the page all the same, and will arrive in the graphs a little later. If a TEI file has this id, it remains the source.', 'affinitas'),
    ];
    $notice = fn (mixed $warning): Html => tag('div.notice.inline.notice-warning', tag('p', $warning));
    return html(array_map($notice, array_filter($warnings)));
}

function twin_warning(WP_Post $post, string $id): ?Html
{
    $twin = current(array_filter(twins($post->ID, $id), fn (WP_Post $each): bool => is_public($each) || current_user_can('edit_post', $each->ID)));
    if (!$twin) {
        return null;
    }
    $address = get_edit_post_link($twin, 'raw') ?? get_permalink($twin);
    return fill(
        /* translators: 1: an id, 2: the title of a page */
        __('The id %1$s is also that of “%2$s”. Of published pages with one id, only the one that was made first enters the graphs.', 'affinitas'),
        tag('code', ['dir' => 'auto'], $id),
        tag('a', ['href' => $address], bdi(wp_specialchars_decode($twin->post_title, ENT_QUOTES) ?: $id)),
    );
}
