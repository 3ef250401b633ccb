<?php

/**
 * The stored names: each a kind, a name, and the members that its bearer had.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use function Affinitas\change_settings;
use function Affinitas\listed;

const LONGEST_NAME = 200;

/** @return list<array{kind: string, name: string, members: list<string>}> */
function stored_names(): array
{
    return listed('names', fn (mixed $name): bool => isset($name['kind'], $name['name'], $name['members']));
}

/** @return list<array{kind: string, name: string, members: list<string>}> */
function names_of(string $kind): array
{
    return array_values(array_filter(stored_names(), fn (array $name): bool => $name['kind'] === $kind));
}

/**
 * What an entry is called, counting changes that the worker has yet to publish.
 *
 * @param list<string> $members
 */
function present_name(string $kind, array $members, string $published): string
{
    $stored = array_column(names_of($kind), 'members', 'name');
    $given = array_search($members, $stored, true);
    return $given === false ? (isset($stored[$published]) ? $published : '') : (string) $given;
}

function typed_name_kind(): string
{
    return typed('kind') === 'family' ? 'family' : 'collection';
}

/** @return array<string, mixed> */
function save_names(): array
{
    $kind = typed_name_kind();
    $dropped = $given = $typed = [];
    $problem = null;
    foreach (array_keys((array) ($_POST['names'] ?? [])) as $id) {
        $field = fn (string $key): string => typed('names', (string) $id, $key);
        $name = trim(preg_replace('/[\s\p{Cc}]+/u', ' ', $field('name')));
        if ($name === $field('was')) {
            continue;
        }
        $members = array_values(array_filter((array) json_decode($field('members')), 'is_string'));
        $problem ??= name_problem($name, $members, array_column($given, 'name'));
        $typed[$id] = $name;
        array_push($dropped, $name, $field('was'));
        if ($name !== '') {
            $given[] = ['kind' => $kind, 'name' => $name, 'members' => $members];
        }
    }
    if ($problem) {
        return outcome('error', $problem, ['names' => $typed]);
    }
    $renamed = array_column($given, 'members');
    $stays = fn (array $old): bool => $old['kind'] !== $kind
        || !(in_array($old['name'], $dropped, true) || in_array($old['members'], $renamed, true));
    change_settings(fn (): array => ['names' => [...array_filter(stored_names(), $stays), ...$given]]);
    return saved() + ['given' => array_column($given, 'name')];
}

/**
 * @param list<string> $members
 * @param list<string> $taken
 */
function name_problem(string $name, array $members, array $taken): ?string
{
    return match (true) {
        mb_strlen($name) > LONGEST_NAME
            => sprintf(__('Nothing was saved: a name can have at most %d characters.', 'affinitas'), LONGEST_NAME),
        in_array($name, $taken, true)
            => sprintf(__('Nothing was saved: “%s” was given twice.', 'affinitas'), $name),
        $name !== '' && !$members => __('Nothing was saved: the form arrived incomplete.', 'affinitas'),
        default => null,
    };
}
