<?php

/**
 * What editors decide about texts. A step is what one of them did at once. Each lies in an option of its
 * own, so that none is ever written over, and has that option's id as its number.
 */

declare(strict_types=1);

namespace Affinitas;

const STEP_OPTION = 'affinitas_decision_';
const STEPS_LOCK = 'affinitas_decisions';
const MOST_DECISION_BYTES = 10 * MB_IN_BYTES;

function from_steps(string $columns, string $rest = ''): string
{
    global $wpdb;
    $like = $wpdb->prepare('%s', $wpdb->esc_like(STEP_OPTION) . '%');
    return "SELECT $columns FROM $wpdb->options WHERE option_name LIKE $like $rest";
}

/** @return list<array<string, mixed>> Oldest first. One that was spoilt has no decisions, and can be undone. */
function steps(int $after = 0): array
{
    global $wpdb;
    $query = from_steps('option_id, option_name, option_value', "AND option_id > $after ORDER BY option_id");
    return array_map(
        fn (array $row): array => ['number' => (int) $row[0], 'id' => substr($row[1], strlen(STEP_OPTION))]
            + (decoded($row[2]) ?? [])
            + ['decisions' => [], 'texts' => [], 'row' => '', 'sitting' => '', 'user' => 0, 'time' => 0],
        $wpdb->get_results($query, ARRAY_N),
    );
}

/** It changes whenever a step is taken or undone. */
function steps_revision(): string
{
    global $wpdb;
    return $wpdb->get_var(from_steps("CONCAT_WS('-', COUNT(*), SUM(option_id))")) ?? '';
}

/** @return list<array<string, mixed>> */
function decisions(): array
{
    return array_merge(...array_column(steps(), 'decisions'));
}

/** As `affinitas build --texts` takes it, with a decision on each line. */
function decisions_file(): string
{
    $line = fn (array $each): string => "\n  " . wp_json_encode($each, JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES);
    return '{"format": 1, "decisions": [' . implode(',', array_map($line, decisions())) . "\n]}\n";
}

/**
 * Editors take turns. False if nothing was changed, because the database refused it or the limit is passed.
 *
 * @param callable(): list<array<string, mixed>> $new Steps. One whose id is stored already is passed over.
 * @param list<string> $undone The ids of steps.
 */
function change_steps(callable $new, array $undone = []): bool
{
    global $wpdb;
    $lock = $wpdb->prepare("SELECT option_id FROM $wpdb->options WHERE option_name = %s", STEPS_LOCK);
    $wpdb->get_var($lock) || add_private_option(STEPS_LOCK, '');
    return in_turn($lock, function () use ($wpdb, $new, $undone): bool {
        foreach ($undone as $id) {
            if ($wpdb->delete($wpdb->options, ['option_name' => STEP_OPTION . $id]) === false) {
                return false;
            }
        }
        $common = ['format' => 1, 'user' => get_current_user_id(), 'time' => time()];
        foreach ($steps = $new() as $step) {
            $json = wp_json_encode($common + array_diff_key($step, ['id' => 0]));
            if (!add_private_option(STEP_OPTION . $step['id'], $json) && $wpdb->last_error) {
                return false;
            }
        }
        nudge('save');
        return !$steps || $wpdb->get_var(from_steps('SUM(LENGTH(option_value))')) <= MOST_DECISION_BYTES;
    });
}

/** @return list<string> The texts and the members that a step is about. */
function subjects_of(array $step): array
{
    $members = fn (array $decision): array => array_merge($decision['members'] ?? [], ...$decision['groups'] ?? []);
    $named = array_merge(...array_map($members, $step['decisions']));
    return [...$step['texts'], ...array_map(canonical(...), $named)];
}

/** The same for a decision or a member, whatever the order of its keys. */
function canonical(mixed $value): string
{
    if (is_array($value)) {
        ksort($value);
        return serialize(array_map(canonical(...), $value));
    }
    return serialize($value);
}

/** Nothing is stored that the worker's texts/decisions.py would refuse. */
function is_decision(mixed $decision): bool
{
    $lists = ['members' => 'list', 'groups' => 'list'];
    if (!has_fields($decision, ['action' => 'text', 'note' => 'text', 'title' => '?', 'author' => '?'] + $lists)) {
        return false;
    }
    [$action, $members, $groups] = [$decision['action'] ?? '', $decision['members'] ?? [], $decision['groups'] ?? []];
    $names = ($decision['title'] ?? '') !== '' || isset($decision['author']);
    return $names === ($action === 'rename') && match ($action) {
        'split' => !$members && count($groups) > 1 && array_filter($groups, are_members(...)) === $groups,
        'accept', 'merge', 'rename' => !$groups && are_members($members),
        default => false,
    };
}

function are_members(mixed $members): bool
{
    $fields = ['id' => 'text', 'author' => '?', 'title' => '?', 'incipit' => '?'];
    $is_member = fn (mixed $each): bool => has_fields($each, $fields)
        && ($each['id'] ?? '') . ($each['title'] ?? '') . ($each['incipit'] ?? '') !== '';
    return is_list($members) && $members && array_filter($members, $is_member) === $members;
}

/** @param array<string, string> $kinds Of all the fields that it may have. "?" is text or null. */
function has_fields(mixed $object, array $kinds): bool
{
    $is_wrong = fn (mixed $value, int|string $name): bool => !match ($kinds[$name] ?? null) {
        'text' => is_string($value),
        '?' => is_string($value ?? ''),
        'list' => is_list($value),
        null => false,
    };
    return is_array($object) && !array_filter($object, $is_wrong, ARRAY_FILTER_USE_BOTH);
}

function is_list(mixed $value): bool
{
    return is_array($value) && array_is_list($value);
}
