<?php

/**
 * A page that replaces a manuscript's earlier one answers for its post id, which published files still name.
 */

declare(strict_types=1);

namespace Affinitas;

use WP_Post;

const EARLIER_KEY = '_affinitas_earlier_page';
const MOST_EARLIER_PAGES = 20;

/** @return list<int> The oldest first. */
function earlier_pages(int $post): array
{
    return array_map('intval', meta_rows($post, EARLIER_KEY));
}

/** @param list<int> $pages */
function inherit(int $heir, array $pages): void
{
    foreach (array_diff(array_slice($pages, -MOST_EARLIER_PAGES), earlier_pages($heir)) as $page) {
        add_post_meta($heir, EARLIER_KEY, $page);
    }
}

/**
 * Asks the database itself: an object cache does not see a withdrawal made by SQL. A post that still
 * exists answers for itself, as an import may have brought the meta of an heir from another site.
 *
 * @param list<int|null> $pages
 * @return array<int, WP_Post> For each that is a public manuscript or has one as its heir, that page.
 */
function public_pages(array $pages): array
{
    global $wpdb;
    $list = implode(',', array_map('intval', $pages));
    $columns = 'ID, post_author, post_date, post_name, post_parent, post_password, post_status, post_type';
    $rows = $pages ? $wpdb->get_results("SELECT ID AS asked, $columns FROM $wpdb->posts WHERE ID IN ($list)") : [];
    $existing = array_filter($rows, fn (object $row): bool => $row->post_status !== 'trash');
    if ($gone = array_diff(array_filter($pages), array_column($existing, 'asked'))) {
        $list = "'" . implode("','", array_map('intval', $gone)) . "'";
        array_push($rows, ...$wpdb->get_results($wpdb->prepare(
            "SELECT meta_value AS asked, $columns FROM $wpdb->postmeta JOIN $wpdb->posts ON ID = post_id
             WHERE meta_key = %s AND meta_value IN ($list)",
            EARLIER_KEY,
        )));
    }
    $public = array_filter($rows, fn (object $row): bool => is_public_manuscript(get_post($row)));
    return array_map('get_post', array_column($public, null, 'asked'));
}

/** @return ?array<string, mixed> The published line for a page, or for one that it replaced. */
function page_entry(int $post): ?array
{
    foreach ([$post, ...earlier_pages($post)] as $page) {
        if ($line = Site\entry("p:$page")) {
            return $line;
        }
    }
    return null;
}

/** The viewer links to a page by its post id. */
function redirect_to_heir(): void
{
    $asked = is_404() ? (int) (get_query_var('p') ?: get_query_var('page_id')) : 0;
    $heir = $asked ? public_pages([$asked])[$asked] ?? null : null;
    if ($heir && $heir->ID !== $asked) {
        wp_safe_redirect(get_permalink($heir));
        exit;
    }
}
