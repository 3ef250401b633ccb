<?php

/**
 * Uploading, confirming and removing tables. Every change makes a new id, so that a form drawn
 * before a colleague's change finds nothing to act on.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use function Affinitas\{change_tables, store_file, withdraw};

const MOST_TABLES = 100;
const MOST_TABLE_BYTES = 32 * MB_IN_BYTES;

function most_table_bytes(): int
{
    return min(wp_max_upload_size(), MOST_TABLE_BYTES);
}

/** @return array<string, mixed> */
function upload_table(): array
{
    // Past post_max_size, PHP drops the whole form.
    ['name' => $name, 'tmp_name' => $path, 'error' => $error] = ($_FILES['table'] ?? []) + ['name' => '', 'tmp_name' => '', 'error' => $_POST ? UPLOAD_ERR_NO_FILE : UPLOAD_ERR_INI_SIZE];
    $arrived = $error === UPLOAD_ERR_OK && is_uploaded_file($path);
    if ($error === UPLOAD_ERR_INI_SIZE || ($arrived && filesize($path) > most_table_bytes())) {
        /* translators: %s: a size, such as 2 MB */
        return outcome('error', sprintf(__('The file is larger than %s. Save it as XLSX, which is smaller, or split it.', 'affinitas'), size_format(most_table_bytes())));
    }
    if (!$arrived) {
        return outcome('error', __('No file arrived. Please choose one, and try again.', 'affinitas'));
    }
    $name = mb_substr(mb_scrub($name, 'UTF-8'), 0, 200);
    $stored = change_tables(function (array $tables) use ($name, $path): ?array {
        $confirmed = array_filter($tables, fn (array $table): bool => $table['confirmed']);
        $old = $confirmed[typed('table')] ?? array_column($confirmed, null, 'name')[$name] ?? null;
        $file = count($tables) < MOST_TABLES ? store_file($path) : null;
        return $file ? [...$tables, new_upload(['name' => $name] + $file, $old['columns'] ?? null, $old['id'] ?? '')] : null;
    });
    /* translators: %d: a number */
    return $stored ? [] : outcome('error', sprintf(__('The table was not stored: the database refused it, or there are %d tables already.', 'affinitas'), MOST_TABLES));
}

/**
 * @param array<string, mixed> $file
 * @param ?array<string, string> $columns Null lets the worker propose them.
 * @return array<string, mixed>
 */
function new_upload(array $file, ?array $columns, string $replaces): array
{
    return [
        'id' => 't' . bin2hex(random_bytes(8)),
        'confirmed' => false,
        'columns' => $columns,
        'replaces' => $replaces,
        'user' => get_current_user_id(),
        'time' => time(),
    ] + array_intersect_key($file, array_flip(['name', 'file', 'pieces', 'sha256']));
}

/**
 * Only what the preview showed is published. Other columns get a new preview first.
 *
 * @return array<string, mixed>
 */
function confirm_table(): array
{
    [$id, $replaced, $roles] = [typed('table'), typed('replace'), array_keys(table_roles())];
    $columns = array_combine($roles, array_map(fn (string $role): string => mb_substr(typed('columns', $role), 0, 500), $roles));
    $preview = table_previews()[$id] ?? null;
    $publish = typed('publish') && $preview && $preview['usable'] && !array_diff_assoc($columns, $preview['columns']);
    $done = change_tables(function (array $tables) use ($id, $replaced, $columns, $preview, $publish): ?array {
        $table = $tables[$id] ?? null;
        if (!$table || $table['confirmed'] || ($replaced && !isset($tables[$replaced]))) {
            return null;
        }
        $tables[$id] = $new = new_upload($table, $columns, $table['replaces']);
        if (!$publish) {
            return $tables;
        }
        $tables[$id] = ['confirmed' => true, 'summary' => array_map(fn (array $said): string => $said['summary'], $preview['said'])] + $new;
        unset($tables[$replaced]);
        return array_map(fn (array $each): array => $replaced && $each['replaces'] === $replaced ? ['replaces' => $new['id']] + $each : $each, $tables);
    });
    return match (true) {
        !$done => overtaken(),
        $publish => saved(),
        (bool) typed('publish') => outcome('info', __('Nothing is published yet. Please check the preview of these columns first.', 'affinitas')),
        default => [],
    };
}

/** @return array<string, mixed> */
function revise_table(): array
{
    $revise = fn (array $tables): ?array => ($table = $tables[typed('table')] ?? null)
        ? [...$tables, new_upload($table, $table['columns'], $table['id'])]
        : null;
    return change_tables($revise) ? [] : overtaken();
}

/** @return array<string, mixed> */
function remove_table(): array
{
    $removed = null;
    $done = change_tables(function (array $tables) use (&$removed): ?array {
        $removed = $tables[typed('table')] ?? null;
        $stays = fn (array $each): bool => $each['id'] !== $removed['id'] && !($removed['confirmed'] && !$each['confirmed'] && $each['file'] === $removed['file']);
        return $removed ? array_filter($tables, $stays) : null;
    });
    if ($done && $removed['confirmed']) {
        withdraw();
    }
    /* translators: %s: a file's name */
    return $done ? outcome('success', sprintf(__('%s is removed.', 'affinitas'), $removed['name'])) : overtaken();
}

/** @return array<string, mixed> */
function overtaken(): array
{
    return outcome('error', __('Nothing was changed, because somebody has changed this table meanwhile. Here is how it stands now.', 'affinitas'));
}
