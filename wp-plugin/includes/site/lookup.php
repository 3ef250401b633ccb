<?php

/**
 * Reads single lines of relatives.tsv, whose keys are sorted by their bytes.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use function Affinitas\manifest;
use function Affinitas\output_dir;

/** Below this many bytes, reading on is cheaper than another seek. */
const NEAR = 4096;

/**
 * Kept for the request, so that a page shows one result even if that is replaced or withdrawn meanwhile.
 *
 * @return array{array<string, mixed>, resource}|null the manifest and the open file, or null while offline
 */
function snapshot(): ?array
{
    static $snapshots = [];
    $site = get_current_blog_id();
    if (!isset($snapshots[$site]) && $manifest = manifest()) {
        $file = @fopen(output_dir() . '/relatives.tsv', 'rb');
        $snapshots[$site] = $file ? [$manifest, $file] : null;
    }
    return $snapshots[$site] ?? null;
}

/** @return array<string, mixed>|null */
function shown_manifest(): ?array
{
    return snapshot()[0] ?? null;
}

/** What takes a walk through the file is kept for other requests, until there is a new result. */
function remembered(string $transient, int $seconds, callable $find): array
{
    $publication = shown_manifest()['publication'] ?? null;
    $stored = $publication === null ? [null, []] : get_transient($transient);
    if (!is_array($stored) || $stored[0] !== $publication) {
        set_transient($transient, $stored = [$publication, $find()], $seconds);
    }
    return $stored[1];
}

/**
 * All searches of a request begin with the same steps, so those are read once.
 *
 * @param resource $file
 * @return array{int, string|false} where the next line after this byte starts, and its key
 */
function line_after(mixed $file, int $byte): array
{
    static $read = [];
    if (!isset($read[(int) $file][$byte])) {
        fseek($file, $byte);
        $read[(int) $file][$byte] = [$byte + strlen((string) fgets($file)), stream_get_line($file, 0, "\t")];
    }
    return $read[(int) $file][$byte];
}

/**
 * The lines whose keys start with the prefix. Finish with one such walk before starting the next.
 *
 * @return \Generator<string, string> the rest of the key => JSON
 */
function lines(string $prefix): \Generator
{
    $file = snapshot()[1] ?? null;
    if (!$file) {
        return;
    }
    [$low, $high] = [0, fstat($file)['size']];
    while ($high - $low > NEAR) {
        $middle = intdiv($low + $high, 2);
        [$start, $key] = line_after($file, $middle);
        if ($key !== false && strcmp($key, $prefix) < 0) {
            $low = $start;
        } else {
            $high = $middle;
        }
    }
    fseek($file, $low);
    while (($line = fgets($file)) !== false) {
        [$key, $json] = explode("\t", $line, 2);
        if (str_starts_with($key, $prefix)) {
            yield substr($key, strlen($prefix)) => $json;
        } elseif (strcmp($key, $prefix) > 0) {
            return;
        }
    }
}

/** @return array<string, mixed>|null */
function entry(string $key): ?array
{
    $first = lines($key);
    return $first->key() === '' ? json_decode($first->current(), true) : null;
}

/** @return list<array<string, mixed>> each with the rest of its key as `key` */
function entries(string $prefix, int $skip, int $count): array
{
    $entries = [];
    foreach (new \LimitIterator(lines($prefix), $skip, $count) as $key => $json) {
        $entries[] = ['key' => $key] + json_decode($json, true);
    }
    return $entries;
}
