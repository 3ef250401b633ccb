<?php

/**
 * A manuscript's post meta: its keys, its limits, and the ordered list of texts.
 */

declare(strict_types=1);

namespace Affinitas;

use WP_Error;

const ID_KEY = 'tei-xml-id';
const TEXTS_KEY = 'msitem-corresp';
const SINGLE_KEYS = [ID_KEY, 'head-title-main', 'origDate-notBefore', 'origDate-notAfter', 'origPlace'];
const META_KEYS = [TEXTS_KEY, ...SINGLE_KEYS];

const MOST_TEXTS = 20000;
const LONGEST_ID = 200;
const LONGEST_TITLE = 1000;
const MOST_MEGABYTES = 4;
/** A row that is no item of its own may list several ids. */
const SEPARATORS = '/[\s,;]+/u';

/** @return list<string> A key's rows in order, with the lists that field plugins serialise laid flat. */
function meta_rows(int $post, string $key): array
{
    $rows = [];
    $stored = (array) get_post_meta($post, $key);
    array_walk_recursive($stored, function (mixed $value) use (&$rows): void {
        if (is_scalar($value)) {
            $rows[] = (string) $value;
        }
    });
    return $rows;
}

function meta_value(int $post, string $key): string
{
    return (string) current(array_filter(meta_rows($post, $key), fn (string $row): bool => trim($row) !== ''));
}

/**
 * A row that is one item, whatever it holds, is a JSON object of strings: `id`, `author`, `title`.
 *
 * @return ?array{id?: string, author?: string, title?: string}
 */
function item_in(string $row): ?array
{
    $item = str_starts_with(ltrim($row), '{') ? json_decode($row, true) : null;
    return $item && $item === array_filter($item, 'is_string') ? $item : null;
}

function row_of_id(string $id): string
{
    $is_plain = item_in($id) || !preg_match(SEPARATORS, $id);
    return $is_plain ? $id : json_encode(['id' => $id], JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES);
}

/** @param list<string> $rows */
function check_texts(array $rows): ?WP_Error
{
    $ids = $words = [];
    if (strlen(implode($rows)) > MOST_MEGABYTES * MB_IN_BYTES) {
        /* translators: %s: a number */
        return past_limit('too_many_texts', __('A list of texts can take at most %s MB.', 'affinitas'), MOST_MEGABYTES);
    }
    foreach ($rows as $row) {
        $item = item_in($row);
        array_push($ids, ...($item ? [$item['id'] ?? ''] : (preg_split(SEPARATORS, trim($row)) ?: [])));
        array_push($words, $item['author'] ?? '', $item['title'] ?? '');
    }
    if (count($ids) > MOST_TEXTS) {
        /* translators: %s: a number */
        return past_limit('too_many_texts', __('A manuscript can list at most %s texts.', 'affinitas'), MOST_TEXTS);
    }
    if (max([0, ...array_map('mb_strlen', $words)]) > LONGEST_TITLE) {
        /* translators: %s: a number */
        $sentence = __('An author or a title can have at most %s characters.', 'affinitas');
        return past_limit('title_too_long', $sentence, LONGEST_TITLE);
    }
    return current(array_filter(array_map(check_id(...), $ids))) ?: null;
}

function past_limit(string $code, string $sentence, int $limit): WP_Error
{
    return new WP_Error("affinitas_$code", sprintf($sentence, number_format_i18n($limit)), ['status' => 400]);
}

function check_id(string $id): ?WP_Error
{
    return mb_strlen($id) <= LONGEST_ID ? null : new WP_Error('affinitas_id_too_long', sprintf(
        /* translators: 1: a number, 2: the beginning of an id */
        __('An id can have at most %1$d characters, and “%2$s…” has more.', 'affinitas'),
        LONGEST_ID,
        mb_substr($id, 0, 30),
    ), ['status' => 400]);
}

/**
 * Rows have no order but that of their ids, so all are written anew: by one statement, as
 * add_post_meta() would take seconds for a long list, and in one transaction, so that no build reads
 * half a list.
 *
 * @param list<string> $rows
 */
function write_texts(int $post, array $rows): ?WP_Error
{
    global $wpdb;
    if ($rows === meta_rows($post, TEXTS_KEY)) {
        return null;
    }
    $row = fn (string $row): string => $wpdb->prepare('(%d, %s, %s)', $post, TEXTS_KEY, maybe_serialize($row));
    $values = implode(',', array_map($row, $rows));
    $written = in_turn($wpdb->prepare("SELECT ID FROM $wpdb->posts WHERE ID = %d", $post), function () use (
        $wpdb,
        $post,
        $values,
    ): bool {
        $old = implode(',', $wpdb->get_col($wpdb->prepare(
            "SELECT meta_id FROM $wpdb->postmeta WHERE post_id = %d AND meta_key = %s",
            $post,
            TEXTS_KEY,
        )));
        // The old rows go last, since a MyISAM table cannot roll back.
        return (!$values || $wpdb->query("INSERT INTO $wpdb->postmeta (post_id, meta_key, meta_value) VALUES $values"))
            && (!$old || $wpdb->query("DELETE FROM $wpdb->postmeta WHERE meta_id IN ($old)") !== false);
    });
    wp_cache_delete($post, 'post_meta');
    wp_cache_set_posts_last_changed();
    notice_meta([], $post, TEXTS_KEY);
    return $written ? null : not_stored();
}

function not_stored(): WP_Error
{
    return new WP_Error(
        'affinitas_not_stored',
        __('The database refused the change. It may hold a character that the database cannot store.', 'affinitas'),
        ['status' => 500],
    );
}
