<?php

/**
 * The element on which the viewer mounts, holding the map and lists for visitors who cannot run it.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\html;
use function Affinitas\output_url;
use function Affinitas\tag;

const INDEX_ROWS = 20;
const FALLBACK_ENTRIES = 3;

/** @return array<string, string> */
function graph_titles(): array
{
    return [
        'manuscripts-csvs' => __('Manuscripts by kinship (CS-VS)', 'affinitas'),
        'manuscripts-tfidf' => __('Manuscripts by shared texts (tf-idf)', 'affinitas'),
        'texts-tfidf' => __('Texts by shared witnesses (tf-idf)', 'affinitas'),
    ];
}

function render_viewer(string $graph, string $height): Html
{
    $config = [
        'base' => trailingslashit(remove_query_arg('v', output_url(''))),
        'current' => rest_url('affinitas/v1/current'),
        'textPages' => rest_url('affinitas/v1/text-pages'),
        'home' => home_url('/'),
        'graph' => choice('graph', $graph, array_keys(graph_titles())),
        'height' => whole_number('height', $height, 240, 2000),
    ];
    // The editor's screen renders the post too, to preload it.
    if (!is_admin()) {
        wp_enqueue_script('affinitas-viewer');
    }
    $lists = $config['graph'] === 'texts-tfidf' ? ['texts', 'collections'] : ['manuscripts', 'families'];
    $fallback = [$config['graph'], ...array_map(anchor(...), $lists)];
    return tag(
        'div.affinitas-viewer',
        ['id' => anchor('viewer'), 'data-config' => wp_json_encode($config, JSON_UNESCAPED_SLASHES)],
        tag(
            'div.affinitas-fallback',
            ['style' => "--height:{$config['height']}px"],
            part('fallback', $fallback, __('Show the map and its lists', 'affinitas')),
        ),
    );
}

function fallback(string $graph, string $index_anchor, string $list_anchor): Html
{
    if (shown_manifest() === null) {
        return offline_notice();
    }
    $title = graph_titles()[$graph];
    $of_texts = $graph === 'texts-tfidf';
    $list = listing($of_texts ? 'collections' : 'families', $list_anchor, '', FALLBACK_ENTRIES);
    return html(
        tag('div.affinitas-site-map', heading('', $title), picture("$graph.svg", $title)),
        tag('div.affinitas-site-index', node_index($of_texts, $index_anchor), $list),
    );
}

function node_index(bool $of_texts, string $anchor): ?Html
{
    [$list, $prefix, $find, $columns] = $of_texts
        ? ['texts', 't:', texts(...), [__('Text', 'affinitas'), __('Travels most with', 'affinitas')]]
        : ['manuscripts', 'm:', public_manuscripts(...), [
            __('Manuscript', 'affinitas'),
            __('Closest relative (CS-VS)', 'affinitas'),
        ]];
    [$nodes, $pager] = page_of($anchor, $prefix, INDEX_ROWS, shown_manifest()['graphs']["$list-tfidf"]['nodes']);
    $closest = array_map(fn (array $node): string => $node['relatives'][0][0] ?? '', $nodes);
    $showable = $find([...array_column($nodes, 'key'), ...$closest]);
    $rows = [];
    foreach (pick($showable, array_column($nodes, 'key')) as $node) {
        $kin = closest($node, $showable, 1)[0] ?? null;
        $rows[] = [node_name($node), $kin ? html(node_name($kin), " ({$kin['affinity']})") : '–'];
    }
    return $rows ? tag('div', ['id' => $anchor], table($columns, $rows), $pager) : null;
}
