<?php

/**
 * Keeps the published result, with the viewer that shows it today.
 */

declare(strict_types=1);

namespace Affinitas\Kept;

use function Affinitas\{add_private_option, delete_options_like, in_turn, manuscript_id, output_dir};
use function Affinitas\{public_pages, rows_left_out, store_pieces};

use const Affinitas\{FILE, OPTION};

/**
 * The files keep their names, so a newer result may have taken this one's place at any moment.
 *
 * @param array<string, mixed> $manifest
 * @return resource|null The file, if it is the one that this manifest lists.
 */
function open_published(array $manifest, string $file)
{
    $stream = isset($manifest['files'][$file]) ? @fopen(output_dir() . "/$file", 'rb') : null;
    if (!$stream || hash_update_stream($hash = hash_init('crc32b'), $stream) !== $manifest['files'][$file]) {
        return null;
    }
    $checksum = hexdec(hash_final($hash));
    return $checksum === ($manifest['checksums'][$file] ?? $checksum) && rewind($stream) ? $stream : null;
}

/**
 * @param array<string, mixed> $manifest
 * @return ?list<array{id: string, label: string, source: string, pages: list<int>}> Also those without texts.
 */
function published_manuscripts(array $manifest): ?array
{
    [$lookup, $search] = [open_published($manifest, 'relatives.tsv'), open_published($manifest, 'search.json')];
    if (!$lookup || (!$search && isset($manifest['files']['search.json']))) {
        return null;
    }
    $manuscripts = $search ? json_decode(stream_get_contents($search), true)['textless'] : [];
    while (($line = fgets($lookup)) !== false) {
        if (str_starts_with($line, 'm:')) {
            [$id, $json] = explode("\t", substr($line, 2), 2);
            ['label' => $label, 'source' => $source] = $node = json_decode($json, true);
            $pages = array_filter([$node['page'], ...$node['other_pages']]);
            $manuscripts[] = compact('id', 'label', 'source', 'pages');
        }
    }
    return $manuscripts;
}

/**
 * @param array<string, mixed> $manifest
 * @return ?array<string, mixed> All that keep() stores. Null if the result is no longer the published one.
 */
function parts_of(array $manifest): ?array
{
    [$zip, $named] = [open_published($manifest, ARCHIVE), published_manuscripts($manifest)];
    $manuscripts = $zip && $named ? to_watch($named, $manifest) : null;
    return $manuscripts
        ? ['members' => members_of($zip), 'viewer' => viewer()] + compact('zip', 'manifest', 'manuscripts')
        : null;
}

/**
 * @param list<array<string, mixed>> $manuscripts
 * @param array<string, mixed> $manifest It also names those that are left out.
 * @return ?array{pages: array<int, string>, rows: array<string, string>, hidden: list<string>} Each page's
 *     manuscript id; the labels of the manuscripts from tables; the names that withhold other rows.
 *     Null if a page is not public.
 */
function to_watch(array $manuscripts, array $manifest): ?array
{
    $pages = array_merge($manifest['left_out']['pages'], ...array_column($manuscripts, 'pages'));
    $left_out = rows_left_out($manifest);
    $rows = array_column(wp_list_filter($manuscripts, ['source' => 'table']), 'label', 'id')
        + array_combine($left_out, $left_out);
    $posts = public_pages($pages);
    update_postmeta_cache(array_column($posts, 'ID'));
    $ids = array_map(manuscript_id(...), array_column($posts, null, 'ID'));
    $hidden = $rows ? withholding_names() : [];
    return array_diff($pages, array_keys($posts)) ? null : ['pages' => $ids] + compact('rows', 'hidden');
}

/** @return array<string, string> The script, and its translations, by their files' names. */
function viewer(): array
{
    $files = glob(addcslashes(dirname(FILE), '\\*?[]') . '/dist/viewer*');
    return array_combine(array_map('basename', $files), array_map('file_get_contents', $files));
}

/**
 * @param array<string, mixed> $parts
 * @param array{title: string, note: string} $words
 * @return ?string Its id. Null if the database refuses it.
 */
function keep(array $parts, array $words): ?string
{
    $id = null;
    $kept = one_at_a_time(function () use ($parts, $words, &$id): bool {
        [$manifest, $records] = [$parts['manifest'], records()];
        if ($id = array_column($records, 'id', 'inputs')[$manifest['inputs']] ?? null) {
            return true;
        }
        for ([$id, $number] = [name_of($manifest), 2]; isset($records[$id]); $number++) {
            $id = name_of($manifest) . "-$number";
        }
        $cited = fn (string $text): string => str_replace('=' . name_of($manifest), "=$id", $text);
        $parts['manifest']['cite'] = map_deep($manifest['cite'], $cited);
        $bytes = [];
        foreach ($parts as $part => $contents) {
            $stream = is_array($contents) ? as_stream(wp_json_encode($contents)) : $contents;
            if (store_pieces(pieces_of($id, $part), $stream) === null) {
                return false;
            }
            $bytes[$part] = ftell($stream);
        }
        $record = ['format' => 1, 'id' => $id, 'time' => microtime(true), 'user' => get_current_user_id()]
            + ['tables' => tables_of($manifest), 'bytes' => $bytes] + $words
            + wp_array_slice_assoc($manifest, ['fingerprint', 'inputs', 'counts']);
        return add_private_option(RECORD . $id, wp_json_encode($record));
    });
    return $kept ? $id : null;
}

function discard(string $id): bool
{
    return record($id) && one_at_a_time(function () use ($id): bool {
        global $wpdb;
        $wpdb->delete($wpdb->options, ['option_name' => RECORD . $id]);
        delete_options_like(pieces_of($id, ''));
        return true;
    });
}

function one_at_a_time(callable $write): bool
{
    global $wpdb;
    return in_turn($wpdb->prepare("SELECT option_id FROM $wpdb->options WHERE option_name = %s", OPTION), $write);
}

/** @return resource */
function as_stream(string $bytes)
{
    fwrite($stream = fopen('php://memory', 'r+b'), $bytes);
    rewind($stream);
    return $stream;
}
