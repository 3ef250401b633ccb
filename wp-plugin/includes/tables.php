<?php

/**
 * Uploaded tables. They lie in options that are never autoloaded, cached or served; only the worker reads them.
 */

declare(strict_types=1);

namespace Affinitas;

use WP_Post;

const TABLES_OPTION = 'affinitas_tables';

/** @return array<string, array<string, mixed>> By id, both the confirmed ones and those that wait. */
function tables(): array
{
    return array_column(decoded(private_option(TABLES_OPTION))['tables'] ?? [], null, 'id');
}

function has_confirmed_table(): bool
{
    return in_array(true, array_column(tables(), 'confirmed'), true);
}

/**
 * Editors take turns. A file goes with the last table that uses it.
 *
 * @param callable(array<string, array<string, mixed>>): ?array<array<string, mixed>> $change Null changes nothing.
 */
function change_tables(callable $change): bool
{
    global $wpdb;
    $where = $wpdb->prepare('WHERE option_name = %s', TABLES_OPTION);
    $wpdb->get_var("SELECT 1 FROM $wpdb->options $where") || add_private_option(TABLES_OPTION, '{}');
    return in_turn("SELECT option_id FROM $wpdb->options $where", function () use ($wpdb, $change): bool {
        if (($after = $change($before = tables())) === null) {
            return false;
        }
        $json = wp_json_encode(['version' => 1, 'tables' => array_values($after)]);
        if ($wpdb->update($wpdb->options, ['option_value' => $json], ['option_name' => TABLES_OPTION]) === false) {
            return false;
        }
        foreach (array_diff(array_column($before, 'file'), array_column($after, 'file')) as $file) {
            delete_options_like("affinitas_table_{$file}_");
        }
        nudge('save');
        return true;
    });
}

/** @return ?array{file: string, pieces: int, sha256: string} Null if the database refuses it. */
function store_file(string $path): ?array
{
    $file = bin2hex(random_bytes(8));
    $pieces = store_pieces("affinitas_table_$file", fopen($path, 'rb'));
    return $pieces === null ? null : ['file' => $file, 'pieces' => $pieces, 'sha256' => hash_file('sha256', $path)];
}

/** @return list<string> What a table may call the manuscript of this page. */
function names_of_page(WP_Post $post): array
{
    $id = preg_replace('/__trashed$/', '', manuscript_id($post));
    $titles = [wp_specialchars_decode($post->post_title, ENT_QUOTES), meta_value($post->ID, 'head-title-main')];
    return array_values(array_filter(array_map('trim', [$id, ...$titles]), 'strlen'));
}

function is_hidden_page(WP_Post $post): bool
{
    return $post->post_type === settings()['post_type'] && $post->post_status !== 'auto-draft' && !is_public($post);
}

/** A page that is not public withholds its manuscript's rows, even one that never was. */
function notice_hidden_page(int $id, WP_Post $post): void
{
    if (is_hidden_page($post) && has_confirmed_table()) {
        publishes_rows_of(names_of_page($post)) ? withdraw() : nudge('save');
    }
}

/** @param list<string> $names Whether the files name a manuscript that is called so, and has no page. */
function publishes_rows_of(array $names): bool
{
    $names = array_flip(array_diff(array_map(plain(...), $names), ['']));
    $is_named = fn (string $id): bool => isset($names[plain($id)]);
    foreach (Site\lines('m:') as $id => $json) {
        if ($is_named($id) && empty(decoded($json)['page'])) {
            return true;
        }
    }
    $textless = decoded(@file_get_contents(output_dir() . '/search.json'))['textless'] ?? [];
    $without_page = array_filter($textless, fn (array $manuscript): bool => !$manuscript['pages']);
    return (bool) array_filter([...array_column($without_page, 'id'), ...rows_left_out(manifest())], $is_named);
}

/**
 * @param ?array<string, mixed> $manifest
 * @return list<string> The ids that it names as left out, and that only a table gives.
 */
function rows_left_out(?array $manifest): array
{
    if (empty($manifest['recipe']['columns'])) {
        return [];
    }
    $pages = array_filter(array_map('get_post', $manifest['left_out']['pages']));
    $names = array_flip(array_map(plain(...), array_merge(...array_map(names_of_page(...), $pages))));
    $has_no_page = fn (string $id): bool => !isset($names[plain($id)]);
    return array_values(array_filter($manifest['left_out']['manuscripts'], $has_no_page));
}

/** "Köln, Ms. 05" is "koln-ms-5". */
function plain(string $name): string
{
    preg_match_all('/\p{L}+|[1-9]\d*|0(?!\d)|[*†+′]/u', mb_strtolower(remove_accents($name, 'en_US')), $words);
    return implode('-', $words[0]);
}

/** Otherwise the rows would be published when WordPress empties the trash. */
function remember_deleted_page(int $id, WP_Post $post): void
{
    if ((is_hidden_page($post) || is_public_manuscript($post)) && has_confirmed_table()) {
        $remember = fn (array $table): array => $table['confirmed']
            ? ['deleted' => array_values(array_unique([...$table['deleted'] ?? [], ...names_of_page($post)]))] + $table
            : $table;
        change_tables(fn (array $tables): array => array_map($remember, $tables));
    }
}
