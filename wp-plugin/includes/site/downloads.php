<?php

/**
 * The published files, and the line to cite.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\bdi;
use function Affinitas\html;
use function Affinitas\in_language;
use function Affinitas\tag;
use function Affinitas\Kept\{address, kept_list, name_of};

function render_downloads(string $heading): Html
{
    $manifest = shown_manifest();
    if ($manifest === null) {
        return offline_notice();
    }
    $address = fn (string $file): string => address(name_of($manifest), $file) . '&affinitas-present=1';
    return html(
        heading($heading, __('Downloads', 'affinitas')),
        download_list($manifest, $address),
        list_note('runs'),
        citing($manifest, $address),
        kept_list(),
    );
}

/**
 * @param array<string, mixed> $manifest
 * @param callable(string): string $address Of a file.
 */
function download_list(array $manifest, callable $address): Html
{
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
        $link = fn (string $file): Html => download($address($file), $file, $title, $manifest['files'][$file]);
        $links = array_map($link, array_intersect($files, array_keys($manifest['files'])));
        $items[] = $links ? tag('li', tag('span', $title), tag('span', $links)) : null;
    }
    return html(
        tag('ul.affinitas-site-downloads', $items),
        note(__('GEXF opens in Gephi, CSV in a spreadsheet, SVG in a browser or a drawing program.', 'affinitas')),
    );
}

/**
 * @param array<string, mixed> $manifest
 * @param callable(string): string $address Of a file.
 */
function citing(array $manifest, callable $address): Html
{
    $cite = isset($manifest['cite']) ? in_language($manifest['cite']) : null;
    $link = fn (string $file, string $form): Html => tag('a', ['href' => $address($file), 'rel' => 'nofollow'], $form);
    return tag('div.affinitas-site-cite', facts([
        __('Cite as', 'affinitas') => tag('span.affinitas-site-citation', bdi($cite['line'] ?? $manifest['citation'])),
        __('For a bibliography', 'affinitas')
            => $cite ? html($link('citation.bib', 'BibTeX'), ' · ', $link('citation.ris', 'RIS')) : null,
        __('Computed', 'affinitas') => gmdate('Y-m-d H:i', strtotime($manifest['time'])) . ' UTC',
        __('Fingerprint', 'affinitas') => tag('code', $manifest['fingerprint']),
    ]));
}

/** It has no `download` attribute, with which a browser would hide why a replaced result's file is refused. */
function download(string $address, string $file, string $title, int $bytes): Html
{
    return tag(
        'a',
        ['href' => $address, 'rel' => 'nofollow'],
        tag('span.affinitas-site-unseen', "$title "),
        strtoupper(pathinfo($file, PATHINFO_EXTENSION)) . ' ',
        tag('small', size_format($bytes, $bytes < MB_IN_BYTES ? 0 : 1)),
    );
}
