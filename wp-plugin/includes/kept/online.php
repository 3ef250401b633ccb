<?php

/**
 * A kept result is online while each of its manuscripts is public. Every request asks the database anew.
 */

declare(strict_types=1);

namespace Affinitas\Kept;

use function Affinitas\{manifest, manuscript_id, plain, public_pages, settings, tables};

use const Affinitas\ID_KEY;

/** @param array<string, mixed> $record */
function is_online(array $record): bool
{
    return !withdrawn_from($record);
}

/**
 * @param array<string, mixed> $record
 * @return list<string> The ids of the manuscripts that hold it offline.
 */
function withdrawn_from(array $record): array
{
    ['pages' => $pages, 'rows' => $rows, 'hidden' => $hidden] = part($record, 'manuscripts');
    $rows = $rows ? withdrawn_rows($record, $rows, $hidden) : [];
    return array_values(array_unique([...withdrawn_pages($pages), ...array_map('strval', $rows)]));
}

/**
 * A page that was deleted and made anew, however much later, is known by its manuscript's id.
 *
 * @param array<int, string> $pages
 * @return array<int, string>
 */
function withdrawn_pages(array $pages): array
{
    global $wpdb;
    if (!$gone = array_diff_key($pages, public_pages(array_keys($pages)))) {
        return [];
    }
    $gaps = implode(',', array_fill(0, count($gone), '%s'));
    $namesakes = $wpdb->get_col($wpdb->prepare(
        "SELECT ID FROM $wpdb->posts WHERE post_name IN ($gaps)
         UNION SELECT post_id FROM $wpdb->postmeta WHERE meta_key = %s AND TRIM(meta_value) IN ($gaps)",
        [...array_map('sanitize_title_for_query', $gone), ID_KEY, ...$gone],
    ));
    update_postmeta_cache($namesakes);
    return array_diff($gone, array_map(manuscript_id(...), public_pages($namesakes)));
}

/**
 * Only the worker reads tables. So where one was replaced or removed, or a page was hidden whose name is
 * merely like a row's, the present result tells which rows are still public.
 *
 * @param array<string, mixed> $record
 * @param array<string, string> $rows
 * @param list<string> $hidden
 * @return list<int|string>
 */
function withdrawn_rows(array $record, array $rows, array $hidden): array
{
    $names = array_flip(array_map(plain(...), array_diff(withholding_names(), $hidden)));
    $is_withheld = fn (string $label, int|string $id): bool
        => isset($names[plain($label)]) || isset($names[plain((string) $id)]);
    $withheld = $names ? array_keys(array_filter($rows, $is_withheld, ARRAY_FILTER_USE_BOTH)) : [];

    $confirmed = array_column(wp_list_filter(tables(), ['confirmed' => true]), 'sha256');
    $present = manifest();
    $is_told = $present && tables_of($present) && !array_diff(tables_of($present), $confirmed);
    if (!array_diff($record['tables'], $confirmed)) {
        return $names && $is_told ? [...$withheld, ...missing_from($present, $rows)] : $withheld;
    }
    $missing = $is_told ? missing_from($present, $rows) : array_keys($rows);
    if (!$missing) {
        // From now on it needs no present result again.
        amend($record['id'], ['tables' => tables_of($present)]);
    }
    return [...$withheld, ...$missing];
}

/**
 * One that is left out is still public, and so is one that has taken the id of its new page.
 *
 * @param array<string, mixed> $manifest
 * @param array<string, string> $rows
 * @return list<int|string>
 */
function missing_from(array $manifest, array $rows): array
{
    $present = published_manuscripts($manifest) ?? [];
    $ids = array_flip([...array_column($present, 'id'), ...$manifest['left_out']['manuscripts']]);
    $with_page = array_filter($present, fn (array $manuscript): bool => (bool) $manuscript['pages']);
    return array_keys(array_diff(array_diff_key($rows, $ids), array_column($with_page, 'label')));
}

/**
 * @param array<string, mixed> $manifest
 * @return list<string> The SHA-256 of each table that it was built from.
 */
function tables_of(array $manifest): array
{
    return array_keys($manifest['recipe']['columns'] ?? []);
}

/** @return list<string> The ids and titles of the pages that are hidden or deleted, and have no public copy. */
function withholding_names(): array
{
    global $wpdb;
    $rows = $wpdb->get_results($wpdb->prepare(
        "SELECT post_name, post_title, meta_value, post_status = 'publish' AND LENGTH(post_password) = 0 AS public
         FROM $wpdb->posts LEFT JOIN $wpdb->postmeta ON post_id = ID AND meta_key IN (%s, 'head-title-main')
         WHERE post_type = %s AND post_status != 'auto-draft'",
        ID_KEY,
        settings()['post_type'],
    ));
    $names = [[], []];
    foreach ($rows as $row) {
        $slug = preg_replace('/__trashed$/', '', urldecode($row->post_name));
        $title = wp_specialchars_decode($row->post_title, ENT_QUOTES);
        array_push($names[$row->public], $slug, $title, trim((string) $row->meta_value));
    }
    $deleted = array_merge(...array_column(tables(), 'deleted'));
    return array_values(array_unique(array_diff([...$names[0], ...$deleted], $names[1], [''])));
}
