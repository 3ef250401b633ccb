<?php

/**
 * The published files: where they are, and how they are taken offline.
 */

declare(strict_types=1);

namespace Affinitas;

/**
 * The uploads on this server's disk, where the worker writes. A plugin may move them to another
 * folder; one that offloads them to a bucket or another address never sees the worker's files.
 *
 * @return array{basedir: string, baseurl: string}
 */
function local_uploads(): array
{
    $plain = null;
    $note = function (array $uploads) use (&$plain): array {
        return $plain = $uploads;
    };
    add_filter('upload_dir', $note, PHP_INT_MIN);
    $filtered = wp_get_upload_dir();
    remove_filter('upload_dir', $note, PHP_INT_MIN);
    $is_moved = $filtered['basedir'] !== $plain['basedir'] && !str_contains($filtered['basedir'], '://');
    return $is_moved ? $filtered : $plain;
}

function output_dir(): string
{
    return local_uploads()['basedir'] . '/affinitas';
}

function output_url(string $file): string
{
    $url = local_uploads()['baseurl'] . "/affinitas/$file";
    // Behind a proxy the stored address is often http, which an https page may not load.
    $url = is_ssl() ? set_url_scheme($url, 'https') : $url;
    $publication = manifest()['publication'] ?? null;
    return $publication === null ? $url : $url . '?v=' . rawurlencode($publication);
}

/** @return ?array<string, mixed> Null while nothing is published. */
function manifest(): ?array
{
    static $json = false, $manifest = null;
    // The file may go at any moment, so asking first whether it exists would not help.
    $now = @file_get_contents(output_dir() . '/manifest.json');
    if ($now !== $json) {
        $json = $now;
        $manifest = json_decode((string) $json, true);
    }
    return isset($manifest['publication']) ? $manifest : null;
}

/**
 * Call it after the database write. A build stages its files before it checks the sources for the
 * last time, so it either sees that write or loses its staged files here.
 */
function take_offline(): void
{
    $folder = output_dir();
    foreach (entries($folder) as $name) {
        if (str_starts_with($name, '.staging-')) {
            remove("$folder/$name");
        }
    }
    remove("$folder/manifest.json");
    foreach (entries($folder) as $name) {
        if (!str_starts_with($name, '.')) {
            remove("$folder/$name");
        }
    }
}

/** False if the permissions would keep a withdrawn manuscript online. */
function can_take_offline(): bool
{
    $folders = array_filter([output_dir(), output_dir() . '/pictures'], 'is_dir');
    return $folders === array_filter($folders, 'wp_is_writable');
}

/** @return list<string> */
function entries(string $folder): array
{
    return array_values(array_diff(@scandir($folder) ?: [], ['.', '..']));
}

/** Never follows a link. Silent, since a worker may be removing the same files. */
function remove(string $path): void
{
    if (@unlink($path) || is_link($path)) {
        return;
    }
    foreach (entries($path) as $name) {
        remove("$path/$name");
    }
    @rmdir($path);
}
