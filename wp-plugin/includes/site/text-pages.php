<?php

/**
 * The pages of texts: public posts of any type, other than manuscripts', whose `tei-xml-id` names a text.
 * They are no part of a result, so one that comes or goes needs no build.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use WP_Post;
use WP_REST_Response;

use function Affinitas\meta_value;
use function Affinitas\parent_page;
use function Affinitas\uncached;

use const Affinitas\ID_KEY;

const TEXT_PAGES = 'affinitas_text_pages';
/** How long an id that no hook reports, as one written by SQL, may go unseen. */
const TEXT_PAGES_SECONDS = 60;
const TEXT_ARGUMENT = 'affinitas-text';

function text_spelled(string $id): ?string
{
    return entry("t:$id") ? $id : entry('s:' . implode(' ', words($id)))['id'] ?? null;
}

function text_of_page(WP_Post $post): ?string
{
    return text_spelled(trim(meta_value($post->ID, ID_KEY)));
}

/** @return array<string, list<int>> by text, the posts that claim it, public or not, the oldest first */
function claims_to_texts(): array
{
    global $wpdb;
    $rows = $wpdb->get_results($wpdb->prepare(
        "SELECT ID, meta_value FROM $wpdb->postmeta JOIN $wpdb->posts ON ID = post_id
         WHERE meta_key = %s AND post_parent <> %d ORDER BY ID",
        ID_KEY,
        parent_page()?->ID ?? -1,
    ), ARRAY_N);
    $claims = [];
    foreach ($rows as [$post, $id]) {
        $text = text_spelled(trim((string) $id));
        if ($text !== null && !entry("p:$post")) {
            $claims[$text][] = (int) $post;
        }
    }
    return $claims;
}

function forget_claims(mixed $rows, mixed $post, mixed $key): void
{
    $key === ID_KEY && delete_transient(TEXT_PAGES);
}

/**
 * Asks the database itself what is public, as for manuscripts.
 *
 * @param ?list<string> $texts null for all
 * @return array<string, WP_Post>
 */
function text_pages(?array $texts = null): array
{
    global $wpdb;
    $claims = $texts === [] ? [] : remembered(TEXT_PAGES, TEXT_PAGES_SECONDS, claims_to_texts(...));
    $claims = $texts === null ? $claims : array_intersect_key($claims, array_flip($texts));
    $list = implode(',', array_merge(...array_values($claims)));
    $rows = $list === '' ? [] : $wpdb->get_results(
        "SELECT ID, post_author, post_date, post_name, post_parent, post_password, post_status, post_type
         FROM $wpdb->posts WHERE ID IN ($list) AND post_status = 'publish' AND LENGTH(post_password) = 0 ORDER BY ID",
        OBJECT_K,
    );
    $public = array_filter($rows, fn (object $row): bool => is_post_type_viewable($row->post_type));
    $first = fn (array $posts): mixed => current(array_intersect_key($public, array_flip($posts)));
    return array_map('get_post', array_filter(array_map($first, $claims)));
}

function register_text_route(): void
{
    register_rest_route('affinitas/v1', '/text-pages', [
        'methods' => 'GET, POST',
        'callback' => fn (): WP_REST_Response => uncached(['texts' => array_map('strval', array_keys(text_pages()))]),
        'permission_callback' => '__return_true',
    ]);
}

/** The viewer links to a text's page as ?affinitas-text=BK.139, which outlasts a refresh of that page. */
function redirect_to_text(): void
{
    $text = wp_unslash($_GET[TEXT_ARGUMENT] ?? null);
    if (!is_string($text)) {
        return;
    }
    nocache_headers();
    if ($page = text_pages([$text])[$text] ?? null) {
        wp_safe_redirect(address_of($page));
        exit;
    }
    $GLOBALS['wp_query']->set_404();
    status_header(404);
}
