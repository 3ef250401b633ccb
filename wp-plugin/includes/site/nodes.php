<?php

/**
 * Manuscripts and texts by id. A manuscript is only ever given out while all its pages are public.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\bdi;
use function Affinitas\html;
use function Affinitas\is_public;
use function Affinitas\public_pages;
use function Affinitas\tag;

/**
 * @param list<string> $ids
 * @return array<string, array<string, mixed>> id => its line, with its `post`, in the order given
 */
function public_manuscripts(array $ids): array
{
    $nodes = nodes('m:', $ids);
    $pages_of = fn (array $node): array => array_filter([$node['page'], ...$node['other_pages'] ?? []]);
    $posts = public_pages(array_merge(...array_map($pages_of, array_values($nodes))));
    $public = [];
    foreach ($nodes as $id => $node) {
        if (!array_diff_key(array_flip($pages_of($node)), $posts)) {
            $public[$id] = $node + ['post' => $posts[$node['page'] ?? 0] ?? null];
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
    $pages = text_pages($ids);
    return array_map(fn (array $node): array => $node + ['post' => $pages[$node['id']] ?? null], nodes('t:', $ids));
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
 * A manuscript's or a text's label, as a link if it has a page.
 *
 * @param array<string, mixed> $node
 */
function node_name(array $node): Html
{
    ['id' => $id, 'label' => $label] = $node;
    $name = match (true) {
        isset($node['cited_as']) && str_starts_with("$label ", "$id ")
            => html(tag('bdi.affinitas-site-id', $id), ' ', bdi(substr($label, strlen($id) + 1))),
        !empty($node['inferred']) => tag(
            'bdi.affinitas-site-inferred',
            ['title' => implode(' = ', $node['wordings']) ?: null],
            $label,
        ),
        default => bdi($label),
    };
    return isset($node['post']) ? tag('a', ['href' => address_of($node['post'])], $name) : $name;
}

/** WPML and Polylang keep a page for each language, and both answer this filter. */
function address_of(\WP_Post $post): string
{
    $id = (int) apply_filters('wpml_object_id', $post->ID, $post->post_type, true);
    $translation = $id && $id !== $post->ID ? get_post($id) : null;
    return get_permalink($translation && is_public($translation) ? $translation : $post);
}

/**
 * @param array<array<string, mixed>> $nodes
 * @param int $total how many there are, if these are only the first of them
 */
function node_list(array $nodes, int $total = 0): ?Html
{
    return bullets(array_map(node_name(...), array_values($nodes)), $total);
}
