<?php

/**
 * A result's address, and its files'. They are queries, which outlast any change of the permalinks.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Kept;

use RuntimeException;

use function Affinitas\{html, in_language, manifest, read_pieces, tag};
use function Affinitas\Site\{forbid_caching, viewer_address};

const TYPES = [
    'bib' => 'application/x-bibtex; charset=utf-8',
    'csv' => 'text/csv; charset=utf-8',
    'gexf' => 'application/gexf+xml',
    'json' => 'application/json',
    'ris' => 'application/x-research-info-systems; charset=utf-8',
    'svg' => 'image/svg+xml',
    'zip' => 'application/zip',
];

/** The worker's survey.py puts the same address into the line to cite. */
function address(string $id, ?string $file = null): string
{
    return home_url("/?affinitas-result=$id" . ($file === null ? '' : "&affinitas-file=$file"));
}

function asked(string $name): string
{
    return is_string($_GET[$name] ?? null) ? wp_unslash($_GET[$name]) : '';
}

function answer(): void
{
    if (!isset($_GET['affinitas-result'])) {
        return;
    }
    forbid_caching();
    header('Cache-Control: private, no-store');
    // A cited address is often copied with the sentence's full stop.
    [$id, $file] = [strtolower(trim(asked('affinitas-result'), " .,;)")), asked('affinitas-file')];
    $present = manifest() && name_of(manifest()) === $id ? manifest() : null;
    try {
        $record = record($id);
        $online = $record && is_online($record) ? $record : null;
        match (true) {
            $file === 'current' => wp_send_json(['publication' => $online ? part($online, 'manifest')['publication'] : null]),
            // The present result may have other names than it had when it was kept.
            $present && asked('affinitas-present') => send_present($present, $file),
            (bool) $online => $file === '' ? print_page($online) : send_kept($online, $file),
            (bool) $record => refuse(503, __('This result is offline, because one of its manuscripts is not public at present. It will return with it.', 'affinitas')),
            // The viewer says so if it is not the present one.
            $file === '' && is_id($id) && viewer_address() => wp_safe_redirect(with_view(viewer_address(), $id)),
            $file !== '' && $present => send_present($present, $file),
            (bool) $present => refuse(200, __('This is the present result, but no page shows it.', 'affinitas'), address($id, ARCHIVE)),
            default => refuse_unkept(),
        };
    } catch (RuntimeException | \JsonException $damage) {
        error_log("Affinitas: kept result $id: {$damage->getMessage()}");
        headers_sent() || refuse(500, __('This result is damaged, and must be restored from a backup.', 'affinitas'));
    }
    exit;
}

/** Carries over the view that the address cites. */
function with_view(string $address, ?string $result = null): string
{
    $view = array_filter($_GET, fn (mixed $key): bool => str_starts_with((string) $key, 'af-'), ARRAY_FILTER_USE_KEY);
    $view = array_filter(['af-result' => $result] + $view);
    return add_query_arg(urlencode_deep(wp_unslash($view)), $address) . '#affinitas-viewer';
}

function refuse_unkept(): never
{
    manifest()
        ? refuse(404, __('This result is not the present one, and the editors have not kept it. If you came from a page of this site, please reload that page.', 'affinitas'))
        : refuse(503, __('The results are not available at present.', 'affinitas'));
}

function refuse(int $status, string $why, string $archive = ''): never
{
    array_map('header_remove', ['Content-Disposition', 'Content-Length', 'Content-Security-Policy']);
    $link = match (true) {
        $archive !== '' => tag('a', ['href' => $archive], __('The whole result, with its settings', 'affinitas')),
        viewer_address() !== '' => tag('a', ['href' => with_view(viewer_address())], __('See the present result', 'affinitas')),
        default => tag('a', ['href' => home_url('/')], site_name()),
    };
    wp_die((string) html(tag('p', $why), tag('p', $link)), esc_html(site_name()), ['response' => $status]);
}

/** @param array<string, mixed> $manifest */
function send_present(array $manifest, string $file): void
{
    send_citation($manifest, name_of($manifest), $file);
    isset($manifest['files'][$file]) || refuse(404, __('The result has no such file.', 'affinitas'));
    $stream = open_published($manifest, $file)
        ?? refuse(503, __('The result is being replaced just now. Please reload the page from which you came.', 'affinitas'));
    $read = function () use ($stream): iterable {
        while (!feof($stream)) {
            yield fread($stream, MB_IN_BYTES);
        }
    };
    send(name_of($manifest), $file, $read(), $manifest['files'][$file]);
}

/** @param array<string, mixed> $record */
function send_kept(array $record, string $file): void
{
    [$id, $zip, $bytes] = [$record['id'], pieces_of($record['id'], 'zip'), $record['bytes']['zip']];
    if ($file === ARCHIVE) {
        send($id, $file, read_pieces($zip, 0, $bytes), $bytes);
    }
    if ($file === 'manifest.json') {
        send($id, $file, read_pieces(pieces_of($id, 'manifest'), 0, $record['bytes']['manifest']), $record['bytes']['manifest']);
    }
    send_citation(part($record, 'manifest'), $id, $file);
    [$start, $packed, $size] = part($record, 'members')[$file] ?? refuse(404, __('The result has no such file.', 'affinitas'));
    send($id, $file, unpacked($zip, $start, $packed), $size);
}

/** @param array<string, mixed> $manifest */
function send_citation(array $manifest, string $id, string $file): void
{
    if ($form = ['citation.bib' => 'bibtex', 'citation.ris' => 'ris'][$file] ?? null) {
        $text = in_language($manifest['cite'] ?? ['en' => []])[$form] ?? null;
        $text && send($id, $file, [$text], strlen($text));
    }
}

/** @param iterable<string> $pieces */
function send(string $id, string $file, iterable $pieces, int $bytes): never
{
    // Another plugin's buffer would hold all of it in memory, and might rewrite it.
    while (ob_get_level() && @ob_end_clean()) {
        continue;
    }
    $name = "affinitas-$id" . ($file === ARCHIVE ? '.zip' : '-' . basename($file));
    $manner = str_starts_with($file, 'pictures/') ? 'inline' : 'attachment';
    header('Content-Type: ' . (TYPES[pathinfo($file, PATHINFO_EXTENSION)] ?? 'application/octet-stream'));
    header("Content-Disposition: $manner; filename=\"$name\"");
    header("Content-Length: $bytes");
    header("Content-Security-Policy: default-src 'none'; style-src 'unsafe-inline'");
    header('X-Content-Type-Options: nosniff');
    header('X-Robots-Tag: noindex');
    header('Access-Control-Allow-Origin: *');
    foreach ($pieces as $piece) {
        echo $piece;
    }
    exit;
}
