<?php

/**
 * Files in the database, in options that are never autoloaded, cached or served.
 */

declare(strict_types=1);

namespace Affinitas;

use Generator;
use RuntimeException;

/** As base64, which any character set can hold, a piece fits the smallest usual max_allowed_packet, 1 MB. */
const PIECE_BYTES = 3 * 2 ** 17;

/**
 * @param string $name The options are called so, and numbered from 0.
 * @param resource $stream
 * @return ?int How many there are. Null if the database refuses one.
 */
function store_pieces(string $name, $stream): ?int
{
    for ($pieces = 0; ($piece = stream_get_contents($stream, PIECE_BYTES)) !== ''; $pieces++) {
        if (!add_private_option("{$name}_$pieces", base64_encode($piece))) {
            return null;
        }
    }
    return $pieces;
}

/** @return Generator<string> A stretch of what store_pieces() stored. */
function read_pieces(string $name, int $start, int $length): Generator
{
    for ($end = $start + $length; $start < $end; $start += strlen($bytes)) {
        $piece = base64_decode((string) private_option("{$name}_" . intdiv($start, PIECE_BYTES)));
        $bytes = substr($piece, $start % PIECE_BYTES, $end - $start);
        yield $bytes !== '' ? $bytes : throw new RuntimeException("The database lacks a piece of $name.");
    }
}

function private_option(string $name): ?string
{
    global $wpdb;
    return $wpdb->get_var($wpdb->prepare("SELECT option_value FROM $wpdb->options WHERE option_name = %s", $name));
}

/** Not add_option(), which hands the value to the object cache and to every plugin that logs. */
function add_private_option(string $name, string $value): bool
{
    global $wpdb;
    $insert = "INSERT IGNORE INTO $wpdb->options (option_name, option_value, autoload) VALUES (%s, %s, 'no')";
    return (bool) $wpdb->query($wpdb->prepare($insert, $name, $value));
}

function delete_options_like(string $start): void
{
    global $wpdb;
    $like = $wpdb->esc_like($start) . '%';
    $wpdb->query($wpdb->prepare("DELETE FROM $wpdb->options WHERE option_name LIKE %s", $like));
}
