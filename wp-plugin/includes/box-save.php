<?php

/**
 * Saves the fields that an editor changed in the meta box, whichever editor sent them.
 */

declare(strict_types=1);

namespace Affinitas;

use WP_Error;
use WP_Post;

const LEAVE_OUT = 'leave-out';
/** The checkbox that moves a page below the manuscripts' parent. */
const ADOPT = 'adopt';
const BOX_FIELDS = [...META_KEYS, LEAVE_OUT, ADOPT];

/** @return list<string> */
function lines_of(string $list): array
{
    return preg_split('/[ \t]*[\r\n][ \t\r\n]*/', trim($list), flags: PREG_SPLIT_NO_EMPTY);
}

function check_box_field(string $key, string $value): ?WP_Error
{
    return match ($key) {
        TEXTS_KEY => check_texts(lines_of($value)),
        ID_KEY => check_id($value),
        default => null,
    };
}

/**
 * @param array<string, string> $fields
 * @return array<string, WP_Error> For each field that was refused.
 */
function save_box_fields(WP_Post $post, array $fields): array
{
    $refused = [];
    foreach (array_intersect_key($fields, array_flip(META_KEYS)) as $key => $value) {
        $refused[$key] = check_box_field($key, $value) ?? write_box_field($post->ID, $key, trim($value));
    }
    follow_ids();
    if (isset($fields[LEAVE_OUT]) && can_manage()) {
        save_leaving_out($post, $fields[LEAVE_OUT] !== '');
    }
    return array_filter($refused);
}

function write_box_field(int $post, string $key, string $value): ?WP_Error
{
    if ($key === TEXTS_KEY) {
        return write_texts($post, lines_of($value));
    }
    if ($value === meta_value($post, $key)) {
        return null;
    }
    $written = $value === '' ? delete_post_meta($post, $key) : update_post_meta($post, $key, wp_slash($value));
    return $written ? null : not_stored();
}

function save_leaving_out(WP_Post $post, bool $is_out): void
{
    $id = manuscript_id($post);
    // A draft has no slug yet.
    if ($id === '' && $is_out) {
        $id = urldecode(sanitize_title($post->post_title, (string) $post->ID));
        update_post_meta($post->ID, ID_KEY, wp_slash($id));
    }
    change_left_out('manuscripts', $is_out ? [$id] : [], [$id]);
}
