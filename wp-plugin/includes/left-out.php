<?php

/**
 * The lists of manuscripts and of texts that stay public but enter no computation.
 */

declare(strict_types=1);

namespace Affinitas;

/** @return list<string> */
function left_out(string $kind): array
{
    return listed("leave_out_$kind", 'is_string');
}

/** @param list<string> $ids */
function is_among(string $id, array $ids): bool
{
    return in_array(mb_strtolower($id), array_map('mb_strtolower', $ids), true);
}

/**
 * @param list<string> $leave
 * @param list<string> $put_back
 */
function change_left_out(string $kind, array $leave, array $put_back): void
{
    change_settings(function () use ($kind, $leave, $put_back): array {
        $kept = array_filter(left_out($kind), fn (string $id): bool => !is_among($id, [...$leave, ...$put_back]));
        $ids = array_unique([...$kept, ...$leave]);
        sort($ids, SORT_NATURAL | SORT_FLAG_CASE);
        return ["leave_out_$kind" => $ids];
    });
}
