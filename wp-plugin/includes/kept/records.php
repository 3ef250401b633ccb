<?php

/**
 * Where kept results lie: a small option for each, and its files in pieces. See docs/citing.md.
 */

declare(strict_types=1);

namespace Affinitas\Kept;

use function Affinitas\{decoded, private_option, read_pieces};

const RECORD = 'affinitas_kept_result_';
const ARCHIVE = 'affinitas.zip';
const CITED_DIGITS = 12;

/** @param array<string, mixed> $result A manifest or a record. */
function name_of(array $result): string
{
    return substr($result['fingerprint'], 0, CITED_DIGITS);
}

/** @return array<string, array<string, mixed>> By id, the newest first. */
function records(): array
{
    global $wpdb;
    $query = "SELECT option_value FROM $wpdb->options WHERE option_name LIKE %s";
    $stored = $wpdb->get_col($wpdb->prepare($query, $wpdb->esc_like(RECORD) . '%'));
    $records = array_filter(array_map(decoded(...), $stored));
    usort($records, fn (array $one, array $other): int => $other['time'] <=> $one['time']);
    return array_column($records, null, 'id');
}

/** @return ?array<string, mixed> */
function record(string $id): ?array
{
    return is_id($id) ? decoded(private_option(RECORD . $id)) : null;
}

/** A result's name. One that is kept again, as with new names for its families, also has a number. */
function is_id(string $id): bool
{
    return (bool) preg_match('/^[0-9a-f]{12}(-\d{1,6})?$/D', $id);
}

/** @param array<string, mixed> $changes */
function amend(string $id, array $changes): bool
{
    global $wpdb;
    $row = ['option_name' => RECORD . $id, 'option_value' => private_option(RECORD . $id)];
    $json = $row['option_value'] ? wp_json_encode($changes + decoded($row['option_value'])) : null;
    return $json && ($json === $row['option_value'] || $wpdb->update($wpdb->options, ['option_value' => $json], $row));
}

/** The options that hold the "zip", or one of the JSON parts: "manifest", "members", "manuscripts", "viewer". */
function pieces_of(string $id, string $part): string
{
    return "affinitas_kept_{$id}_$part";
}

/**
 * @param array<string, mixed> $record
 * @return array<mixed>
 */
function part(array $record, string $part): array
{
    $pieces = read_pieces(pieces_of($record['id'], $part), 0, $record['bytes'][$part]);
    return json_decode(implode(iterator_to_array($pieces)), true, flags: JSON_THROW_ON_ERROR);
}
