<?php

/**
 * The stored names: each a kind, a name, and the members that its bearer had.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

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
 * What the findings are called, counting changes that the worker has yet to publish.
 *
 * @param list<array{id: string, name: string, members: list<string>}> $findings As published.
 * @return array<string, string> By id. No name stands twice, so emptying its old field cannot delete a moved one.
 */
function present_names(string $kind, array $findings): array
{
    $given = $inherited = [];
    foreach (names_of($kind) as ['name' => $name, 'members' => $members]) {
        $heir = null;
        foreach ($findings as $finding) {
            if (count($finding['members']) === count($members) && !array_diff($finding['members'], $members)) {
                $given[$finding['id']] = $name;
                continue 2;
            }
            $heir = $finding['name'] === $name && array_intersect($finding['members'], $members) ? $finding : $heir;
        }
        $inherited += $heir ? [$heir['id'] => $name] : [];
    }
    return $given + $inherited;
}

/** A form says which names it was drawn with, so that it cannot undo one that was given since. */
function seen_names_field(string $kind): Html
{
    return hidden('seen', last_outcome()['seen'] ?? implode(' ', array_map(name_stamp(...), names_of($kind))));
}

/** @param array{name: string, members: list<string>} $name */
function name_stamp(array $name): string
{
    return hash('crc32b', wp_json_encode([$name['name'], $name['members']]));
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
        return outcome('error', $problem, ['names' => $typed, 'seen' => typed('seen')]);
    }
    $clash = replace_names($kind, $dropped, $given);
    return $clash
        ? outcome('error', $clash, ['names' => $typed])
        : saved() + ['given' => array_column($given, 'name')];
}

/**
 * @param list<string> $dropped
 * @param list<array{kind: string, name: string, members: list<string>}> $given
 * @return ?string Why nothing was changed.
 */
function replace_names(string $kind, array $dropped, array $given): ?string
{
    $unseen = [];
    change_settings(function () use ($kind, $dropped, $given, &$unseen): array {
        $goes = fn (array $old): bool => $old['kind'] === $kind
            && (in_array($old['name'], $dropped, true) || in_array($old['members'], array_column($given, 'members'), true));
        $is_unseen = fn (array $old): bool => $goes($old) && !in_array($old, $given, true)
            && !in_array(name_stamp($old), explode(' ', typed('seen')), true);
        $unseen = array_column(array_filter(stored_names(), $is_unseen), 'name');
        return $unseen ? [] : ['names' => [...array_filter(stored_names(), fn (array $old): bool => !$goes($old)), ...$given]];
    });
    return $unseen ? sprintf(
        __('Nothing was saved, as it would undo a name that was given or moved since you opened the page: %s. Save again if your names should hold.', 'affinitas'),
        implode(', ', $unseen),
    ) : null;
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
