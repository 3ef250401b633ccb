<?php

/**
 * Manuscripts and texts by id. A manuscript is only ever given out while all its pages are public.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\bdi;
use function Affinitas\html;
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
 * A manuscript's label as a link to its page, or a text's.
 *
 * @param array<string, mixed> $node
 */
function node_name(array $node): Html
{
    ['id' => $id, 'label' => $label] = $node;
    return match (true) {
        isset($node['post']) => tag('a', ['href' => get_permalink($node['post'])], bdi($label)),
        str_starts_with("$label ", "$id ")
            => html(tag('bdi.affinitas-site-id', $id), ' ', bdi(substr($label, strlen($id) + 1))),
        !empty($node['inferred']) => tag(
            'bdi.affinitas-site-inferred',
            ['title' => implode(' = ', $node['wordings']) ?: null],
            $label,
        ),
        default => bdi($label),
    };
}

/**
 * @param array<array<string, mixed>> $nodes
 * @param int $total how many there are, if these are only the first of them
 */
function node_list(array $nodes, int $total = 0): ?Html
{
    return bullets(array_map(node_name(...), array_values($nodes)), $total);
}
