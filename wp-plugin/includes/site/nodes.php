<?php

/**
 * Manuscripts and texts by id. A manuscript is only ever given out while its page is public.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use function Affinitas\is_manuscript;
use function Affinitas\is_public;

/**
 * @param list<string> $ids
 * @return array<string, array<string, mixed>> id => its line, with its `post`, in the order given
 */
function public_manuscripts(array $ids): array
{
    $nodes = nodes('m:', $ids);
    $posts = public_posts(array_column($nodes, 'page'));
    $public = [];
    foreach ($nodes as $id => $node) {
        if (isset($posts[$node['page'] ?? 0])) {
            $public[$id] = $node + ['post' => $posts[$node['page']]];
        }
    }
    return $public;
}

/**
 * @param list<string> $ids
 * @return array<string, array<string, mixed>>
 */
function texts(array $ids): array
{
    return nodes('t:', $ids);
}

/**
 * @param list<string> $ids
 * @return array<string, array<string, mixed>>
 */
function nodes(string $prefix, array $ids): array
{
    $nodes = [];
    foreach (array_unique($ids) as $id) {
        $line = entry($prefix . $id);
        if ($line) {
            $nodes[$id] = ['id' => $id] + $line;
        }
    }
    return $nodes;
}

/**
 * @param array<string, array<string, mixed>> $nodes
 * @param list<string> $ids
 * @return list<array<string, mixed>>
 */
function pick(array $nodes, array $ids): array
{
    return array_values(array_filter(array_map(fn (string $id): ?array => $nodes[$id] ?? null, $ids)));
}

/**
 * Asks the database itself: an object cache does not see a withdrawal made by SQL.
 *
 * @param list<int|null> $pages
 * @return array<int, \WP_Post>
 */
function public_posts(array $pages): array
{
    global $wpdb;
    $list = implode(',', array_map('intval', $pages));
    $rows = $list === '' ? [] : $wpdb->get_results(
        "SELECT ID, post_author, post_date, post_name, post_parent, post_password, post_status, post_type
         FROM $wpdb->posts WHERE ID IN ($list)"
    );
    $posts = [];
    foreach ($rows as $row) {
        $post = get_post($row);
        if (is_public($post) && is_manuscript($post)) {
            $posts[$post->ID] = $post;
        }
    }
    return $posts;
}

/**
 * A manuscript's label as a link to its page, or a text's id and title.
 *
 * @param array<string, mixed> $node
 */
function node_name(array $node): string
{
    if (isset($node['post'])) {
        return link(get_permalink($node['post']), name($node['label']));
    }
    $title = substr($node['label'], strlen($node['id']) + 1);
    return '<bdi class="affinitas-site-id">' . text($node['id']) . '</bdi> ' . name($title);
}

/**
 * @param array<array<string, mixed>> $nodes
 * @param int $total how many there are, if these are only the first of them
 */
function node_list(array $nodes, int $total = 0): string
{
    return bullets(array_map(node_name(...), $nodes), $total);
}
