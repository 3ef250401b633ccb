<?php

/**
 * A kept result's page. It has no theme, and the viewer that was kept with it, so that neither can change it.
 */

declare(strict_types=1);

namespace Affinitas\Kept;

use Affinitas\Html;

use function Affinitas\{bdi, fill, html, joined, manifest, tag};
use function Affinitas\Site\{citing, download_list, graph_titles, viewer_address};

use const Affinitas\{FILE, VERSION};

function site_name(): string
{
    return wp_specialchars_decode(get_bloginfo('name', 'display'), ENT_QUOTES) ?: home_url();
}

/** @param array<string, mixed> $record */
function day_of(array $record): string
{
    /* translators: a date, as PHP's date() writes it */
    return wp_date(__('j F Y', 'affinitas'), (int) $record['time']);
}

/** @param array<string, mixed> $record */
function print_page(array $record): void
{
    [$id, $manifest, $viewer] = [$record['id'], part($record, 'manifest'), part($record, 'viewer')];
    $address = fn (string $file): string => address($id, $file);
    // Every viewer that was ever kept is started with these keys.
    $config = ['base' => $address(''), 'current' => $address('current'), 'home' => home_url('/'), 'kept' => $id];
    $language = strtok(determine_locale(), '_');
    $translations = strtr($viewer["viewer-$language.json"] ?? '{}', ['<' => '\u003c']);
    [$graph, $title] = [key(graph_titles()), current(graph_titles())];
    $picture = tag('img', ['loading' => 'lazy', 'src' => $address("$graph.svg"), 'alt' => $title]);
    $fallback = tag('div.affinitas-fallback', $picture);
    header('Content-Type: text/html; charset=utf-8');
    echo '<!doctype html>', tag(
        'html',
        ['lang' => strtr(determine_locale(), ['_formal' => '', '_informal' => '', '_' => '-'])],
        tag(
            'head',
            tag('meta', ['charset' => 'utf-8']),
            tag('meta', ['name' => 'viewport', 'content' => 'width=device-width, initial-scale=1']),
            tag('title', "{$record['title']} – " . site_name()),
            tag('link', ['rel' => 'canonical', 'href' => address($id)]),
            array_map(stylesheet(...), ['site/site.css', 'kept/result.css']),
        ),
        tag(
            'body.affinitas-kept',
            page_header($record),
            tag(
                'main',
                tag('div.affinitas-viewer', ['data-config' => wp_json_encode($config)], $fallback),
                tag(
                    'div.affinitas-block',
                    tag('h2', __('Downloads', 'affinitas')),
                    download_list($manifest, $address),
                    citing($manifest, $address),
                ),
            ),
            tag('script', ['type' => 'application/json', 'data-file' => 'translations'], new Html($translations)),
            tag('script', new Html($viewer['viewer.js'] ?? '')),
        ),
    );
}

function stylesheet(string $file): Html
{
    return tag('link', ['rel' => 'stylesheet', 'href' => plugins_url("assets/$file?ver=" . VERSION, FILE)]);
}

/** @param array<string, mixed> $record */
function page_header(array $record): Html
{
    /* translators: 1: twelve letters and digits, 2: a date */
    $kept = fill(__('Result %1$s, kept on %2$s', 'affinitas'), name_of($record), day_of($record));
    return tag(
        'header',
        tag('p.affinitas-kept-origin', joined([tag('a', ['href' => home_url('/')], bdi(site_name())), $kept], ' · ')),
        tag('h1', bdi($record['title'])),
        $record['note'] === '' ? null : tag('p.affinitas-kept-note', ['dir' => 'auto'], $record['note']),
        newer_notice($record),
    );
}

/** @param array<string, mixed> $record */
function newer_notice(array $record): ?Html
{
    $newest = manifest() ?? current(records());
    if ($newest['fingerprint'] === $record['fingerprint']) {
        return null;
    }
    $live = manifest() ? viewer_address() : '';
    $address = with_view($live ?: address($newest['id'] ?? name_of($newest)));
    return tag(
        'p.affinitas-kept-newer',
        __('There is a newer result. This one stays as it was.', 'affinitas'),
        ' ',
        tag('a', ['href' => $address], __('See the newer result', 'affinitas')),
    );
}

/** For the site's list of downloads. */
function kept_list(): ?Html
{
    $item = fn (array $record): Html => tag(
        'li',
        tag('a', ['href' => address($record['id'])], bdi($record['title'])),
        ' (' . day_of($record) . ')',
    );
    $items = [];
    foreach (records() as $record) {
        try {
            $items = is_online($record) ? [...$items, $item($record)] : $items;
        } catch (\RuntimeException | \JsonException) {
            continue; // The editors' tab says that it is damaged.
        }
    }
    return $items ? html(tag('h3', __('Kept results', 'affinitas')), tag('ul', $items)) : null;
}
