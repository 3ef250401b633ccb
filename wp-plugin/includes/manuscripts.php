<?php

/**
 * Which posts are manuscripts, and which of those are public.
 */

declare(strict_types=1);

namespace Affinitas;

use WP_Post;

function is_manuscript(WP_Post $post): bool
{
    ['post_type' => $type, 'parent' => $path] = settings();
    if ($post->post_type !== $type || $path === '') {
        return $post->post_type === $type;
    }
    $parent = $post->post_parent ? get_post($post->post_parent) : null;
    return $parent?->post_type === $type && get_page_uri($parent) === $path;
}

function is_public(WP_Post $post): bool
{
    return $post->post_status === 'publish' && $post->post_password === '';
}

function is_public_manuscript(?WP_Post $post): bool
{
    return $post !== null && is_public($post) && is_manuscript($post);
}

function manuscript_id(WP_Post $post): string
{
    $id = trim(meta_value($post->ID, ID_KEY));
    return $id !== '' ? $id : urldecode($post->post_name);
}

/** @return list<WP_Post> The other manuscripts' pages with this id, oldest first, but for those in the trash. */
function twins(int $post, string $id): array
{
    global $wpdb;
    $found = $id === '' ? [] : $wpdb->get_col($wpdb->prepare(
        "SELECT ID FROM $wpdb->posts WHERE post_name = %s
         UNION SELECT post_id FROM $wpdb->postmeta WHERE meta_key = %s AND TRIM(meta_value) = %s ORDER BY 1",
        sanitize_title_for_query($id),
        ID_KEY,
        $id,
    ));
    $is_twin = fn (?WP_Post $other): bool => $other && $other->ID !== $post && is_manuscript($other)
        && !in_array($other->post_status, ['trash', 'auto-draft'], true) && manuscript_id($other) === $id;
    return array_values(array_filter(array_map('get_post', $found), $is_twin));
}

/** Whether the manuscripts' parent is this post or lies below it. */
function leads_to_manuscripts(WP_Post $post): bool
{
    ['post_type' => $type, 'parent' => $path] = settings();
    return $post->post_type === $type && $path !== '' && $post->post_name !== ''
        && str_starts_with("$path/", get_page_uri($post) . '/');
}

/** Null if there is no such page, or if every post of the type is a manuscript. */
function parent_page(): ?WP_Post
{
    ['post_type' => $type, 'parent' => $path] = settings();
    return $path === '' ? null : get_page_by_path($path, OBJECT, [$type]);
}

/** @param ?array{post_type: string, parent: string} $settings Others than the stored ones. */
function count_public_manuscripts(?array $settings = null): int
{
    global $wpdb;
    ['post_type' => $type, 'parent' => $path] = $settings ?? settings();
    $query = $wpdb->prepare(
        "SELECT COUNT(*) FROM $wpdb->posts WHERE post_type = %s AND post_status = 'publish' AND post_password = ''",
        $type,
    );
    if ($path === '') {
        return (int) $wpdb->get_var($query);
    }
    $namesakes = $wpdb->get_col($wpdb->prepare(
        "SELECT ID FROM $wpdb->posts WHERE post_type = %s AND post_name = %s",
        $type,
        basename($path),
    ));
    $parents = implode(',', array_filter($namesakes, fn (string $id): bool => get_page_uri((int) $id) === $path));
    return $parents === '' ? 0 : (int) $wpdb->get_var("$query AND post_parent IN ($parents)");
}
