<?php

/**
 * Names and the list of what is left out hold ids. A manuscript keeps its place in them when its slug or id changes.
 */

declare(strict_types=1);

namespace Affinitas;

use ArrayObject;
use WP_Post;

/** @return list<array{kind: string, name: string, members: list<string>}> */
function family_names(): array
{
    return listed('names', is_family_name(...));
}

function is_family_name(mixed $name): bool
{
    return ($name['kind'] ?? null) === 'family' && is_array($name['members'] ?? null)
        && $name['members'] === array_filter($name['members'], 'is_string');
}

function is_in_settings(string $id): bool
{
    return is_among($id, array_merge(left_out('manuscripts'), ...array_column(family_names(), 'members')));
}

/** The old slug becomes the id, so that the TEI file and readers' links stay with the page too. */
function keep_id(int $post, WP_Post $after, WP_Post $before): void
{
    if ($after->post_name === $before->post_name || $after->post_type !== settings()['post_type']) {
        return;
    }
    $id = manuscript_id($before);
    if ($id !== manuscript_id($after) && is_in_settings($id) && !has_public_twin($post, $id)) {
        former_ids()[get_current_blog_id()][$post] ??= $id;
        update_post_meta($post, ID_KEY, wp_slash($id));
    }
}

function has_public_twin(int $post, string $id): bool
{
    return (bool) array_filter(twins($post, $id), is_public(...));
}

/** @return ArrayObject<int, array<int, string>> By site and post, the id before this request; empty for a new post. */
function former_ids(): ArrayObject
{
    static $ids = new ArrayObject();
    return $ids;
}

/** A filter that runs before meta is written. Importers delete an id and add it again, so only the outcome counts. */
function remember_id(mixed $passed, mixed $id, mixed $key): mixed
{
    $post = $key === ID_KEY && $id ? get_post((int) $id) : null;
    if ($post?->post_type === settings()['post_type']) {
        former_ids()[get_current_blog_id()][$post->ID] ??= manuscript_id($post);
    }
    return $passed;
}

function remember_new_post(int $id, WP_Post $post, bool $is_update): void
{
    if (!$is_update && $post->post_type === settings()['post_type']) {
        former_ids()[get_current_blog_id()][$id] = '';
    }
}

function follow_ids(): void
{
    $sites = former_ids()->exchangeArray([]);
    on_sites(array_keys($sites), function () use ($sites): void {
        $moves = [];
        foreach (array_filter($sites[get_current_blog_id()], 'strlen') as $post => $old) {
            $new = get_post($post) ? manuscript_id(get_post($post)) : '';
            if ($new !== '' && $new !== $old) {
                $moves[$post] = [$old, $new];
            }
        }
        if (array_filter(array_column($moves, 0), is_in_settings(...))) {
            change_settings(fn (): array => settings_after($moves));
        }
    });
}

/**
 * All at once, as two pages may have swapped their ids. An id that two pages shared stays with the other one.
 *
 * @param array<int, array{string, string}> $moves By post, its old and its new id.
 * @return array<string, mixed>
 */
function settings_after(array $moves): array
{
    $renamed = $copied = [];
    foreach ($moves as $post => [$old, $new]) {
        $stays = fn (WP_Post $twin): bool => is_public($twin) && !isset($moves[$twin->ID]);
        if (!array_filter(twins($post, $old), $stays)) {
            $renamed[mb_strtolower($old)] = $new;
        } elseif (is_among($old, left_out('manuscripts'))) {
            $copied[] = $new;
        }
    }
    $follow = fn (array $ids): array => array_values(array_unique(
        array_map(fn (string $id): string => $renamed[mb_strtolower($id)] ?? $id, $ids),
    ));
    $follow_members = fn (mixed $name): mixed
        => is_family_name($name) ? array_replace($name, ['members' => $follow($name['members'])]) : $name;
    return [
        'leave_out_manuscripts' => $follow([...left_out('manuscripts'), ...$copied]),
        'names' => array_map($follow_members, listed('names', fn (): bool => true)),
    ];
}
