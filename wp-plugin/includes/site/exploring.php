<?php

/**
 * Links from the lists into the viewer, on whichever public page has one.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\tag;

/** Marks the posts that show the viewer, since searching all content would be too slow for a page view. */
const VIEWER_KEY = '_affinitas_viewer';

function mark_viewer_page(int $id, \WP_Post $post): void
{
    if (wp_is_post_revision($post)) {
        return;
    }
    if (has_view($post, 'viewer')) {
        update_post_meta($id, VIEWER_KEY, '1');
    } elseif (get_post_meta($id, VIEWER_KEY, true)) {
        delete_post_meta($id, VIEWER_KEY);
    }
}

/** The address of the oldest public page with a viewer, or ''. */
function viewer_address(): string
{
    global $wpdb;
    static $addresses = [];
    $site = get_current_blog_id();
    if (!isset($addresses[$site])) {
        $ids = $wpdb->get_col($wpdb->prepare(
            "SELECT ID FROM $wpdb->postmeta JOIN $wpdb->posts ON ID = post_id
             WHERE meta_key = %s AND post_status = 'publish' AND post_password = '' ORDER BY ID",
            VIEWER_KEY
        ));
        $addresses[$site] = '';
        foreach ($ids as $id) {
            // Patterns and templates are posts too.
            if (is_post_publicly_viewable((int) $id)) {
                $addresses[$site] = address_of(get_post((int) $id));
                break;
            }
        }
    }
    return $addresses[$site];
}

/** @param array<string, string> $view */
function explore_link(array $view): ?Html
{
    return viewer_link(__('Explore in the graph', 'affinitas'), $view);
}

/** @param array<string, string> $view the viewer's parameters, without their prefix */
function viewer_link(string $label, array $view): ?Html
{
    $address = viewer_address();
    if ($address === '') {
        return null;
    }
    $address .= (str_contains($address, '?') ? '&' : '?') . http_build_query(
        array_combine(array_map(fn (string $name): string => "af-$name", array_keys($view)), $view),
        arg_separator: '&'
    );
    // A crawler would follow thousands of these to the same page.
    $link = tag('a', ['href' => "$address#affinitas-viewer", 'rel' => 'nofollow'], $label);
    return tag('p.affinitas-site-note.affinitas-site-explore', $link);
}
