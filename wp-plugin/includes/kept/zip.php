<?php

/**
 * Single members of the worker's zip, read where it lies in the database. No zip library can do that.
 */

declare(strict_types=1);

namespace Affinitas\Kept;

use Generator;

use function Affinitas\read_pieces;

const MEMBER_HEADER = 'a4signature/x14/Vpacked/Vsize/vname/vextra';
const MEMBER_HEADER_BYTES = 30;

/**
 * @param resource $zip
 * @return array<string, array{int, int, int}> By name: where it starts, its packed size and its own.
 */
function members_of($zip): array
{
    $members = [];
    rewind($zip);
    while (($header = unpack(MEMBER_HEADER, fread($zip, MEMBER_HEADER_BYTES)))['signature'] === "PK\3\4") {
        $name = fread($zip, $header['name']);
        $members[$name] = [ftell($zip) + $header['extra'], $header['packed'], $header['size']];
        fseek($zip, $header['extra'] + $header['packed'], SEEK_CUR);
    }
    rewind($zip);
    return $members;
}

/** @return Generator<string> */
function unpacked(string $zip, int $start, int $packed): Generator
{
    $inflation = inflate_init(ZLIB_ENCODING_RAW);
    foreach (read_pieces($zip, $start, $packed) as $bytes) {
        yield inflate_add($inflation, $bytes);
    }
}
