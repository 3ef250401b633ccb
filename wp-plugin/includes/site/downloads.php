<?php

/**
 * The published files, and the line to cite.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\bdi;
use function Affinitas\html;
use function Affinitas\output_url;
use function Affinitas\tag;

function render_downloads(string $heading): Html
{
    $manifest = shown_manifest();
    if ($manifest === null) {
        return offline_notice();
    }
    $offers = [__('The whole result, with its settings', 'affinitas') => ['affinitas.zip']];
    foreach (graph_titles() as $graph => $title) {
        $offers[$title] = ["$graph.gexf", "$graph.svg", "$graph.csv"];
    }
    $offers += [
        __('Contents, item by item', 'affinitas') => ['contents.csv'],
        __('Manuscripts', 'affinitas') => ['manuscripts.csv'],
        __('Texts', 'affinitas') => ['texts.csv'],
        __('Collections', 'affinitas') => ['collections.csv', 'collections.json'],
        __('Runs', 'affinitas') => ['runs.csv'],
        __('Groups and families', 'affinitas') => ['families.csv', 'groups.json'],
        __('Matrix of manuscripts and texts', 'affinitas') => ['matrix.svg'],
    ];
    $items = [];
    foreach ($offers as $title => $files) {
        $link = fn (string $file): Html => download($file, $title, $manifest['files'][$file]);
        $links = array_map($link, array_intersect($files, array_keys($manifest['files'])));
        $items[] = $links ? tag('li', tag('span', $title), tag('span', $links)) : null;
    }
    return html(
        heading($heading, __('Downloads', 'affinitas')),
        tag('ul.affinitas-site-downloads', $items),
        list_note('runs'),
        note(__('GEXF opens in Gephi, CSV in a spreadsheet, SVG in a browser or a drawing program.', 'affinitas')),
        tag('div.affinitas-site-cite', facts([
            __('Cite as', 'affinitas') => tag('span.affinitas-site-citation', bdi($manifest['citation'])),
            __('Computed', 'affinitas') => gmdate('Y-m-d H:i', strtotime($manifest['time'])) . ' UTC',
            __('Fingerprint', 'affinitas') => tag('code', $manifest['fingerprint']),
        ])),
    );
}

function download(string $file, string $title, int $bytes): Html
{
    return tag(
        'a',
        ['href' => output_url($file), 'download' => true],
        tag('span.affinitas-site-unseen', "$title "),
        strtoupper(pathinfo($file, PATHINFO_EXTENSION)) . ' ',
        tag('small', size_format($bytes, $bytes < MB_IN_BYTES ? 0 : 1)),
    );
}
