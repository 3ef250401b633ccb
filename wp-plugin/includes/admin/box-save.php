<?php

/**
 * Saves what the editor changed in the meta box, and only that.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;
use WP_Error;
use WP_Post;

use function Affinitas\can_manage;
use function Affinitas\check_id;
use function Affinitas\check_texts;
use function Affinitas\manuscript_id;
use function Affinitas\meta_value;
use function Affinitas\not_stored;
use function Affinitas\write_texts;

use const Affinitas\ID_KEY;
use const Affinitas\META_KEYS;
use const Affinitas\TEXTS_KEY;

function field_name(string $key): string
{
    return "affinitas[$key]";
}

/**
 * What a field held when the box was drawn, so that an untouched one cannot undo a change made
 * elsewhere since. The script empties it at the first edit, as the block editor saves without redrawing.
 */
function stamp_field(string $key, string $value): Html
{
    return hidden("affinitas_was[$key]", stamp($value));
}

/** Browsers change the line breaks in a field. */
function stamp(string $value): string
{
    return md5(preg_replace('/[\r\n]+/', "\n", trim($value)));
}

function is_edited(string $key): bool
{
    return isset($_POST['affinitas_was'][$key]) && typed('affinitas_was', $key) !== stamp(typed('affinitas', $key));
}

function refusal_key(int $post): string
{
    return "affinitas_refused_{$post}_" . get_current_user_id();
}

function save_box(int $id, WP_Post $post): void
{
    if (!wp_verify_nonce(typed('affinitas_nonce'), "affinitas_box_$id") || !current_user_can('edit_post', $id)) {
        return;
    }
    $old_id = manuscript_id($post);
    $edited = array_filter(META_KEYS, is_edited(...));
    $refused = [];
    foreach ($edited as $key) {
        if ($error = save_field($id, $key, typed('affinitas', $key))) {
            $refused['message'] = $error->get_error_message();
            $refused['typed'][$key] = typed('affinitas', $key);
        }
    }
    save_leaving_out($post, $old_id);
    if ($refused) {
        // Encoded, as the database may have refused one of its characters.
        set_transient(refusal_key($id), wp_json_encode($refused), DAY_IN_SECONDS);
    } elseif (typed('affinitas_refused') || $edited) {
        delete_transient(refusal_key($id));
    }
}

function save_field(int $post, string $key, string $value): ?WP_Error
{
    if ($key === TEXTS_KEY) {
        $rows = preg_split('/[ \t]*[\r\n][ \t\r\n]*/', $value, flags: PREG_SPLIT_NO_EMPTY);
        return check_texts($rows) ?? write_texts($post, $rows);
    }
    if ($key === ID_KEY && $error = check_id($value)) {
        return $error;
    }
    if ($value === meta_value($post, $key)) {
        return null;
    }
    $written = $value === '' ? delete_post_meta($post, $key) : update_post_meta($post, $key, wp_slash($value));
    return $written ? null : not_stored();
}

/** The list holds ids, so it follows a manuscript whose id changes. */
function save_leaving_out(WP_Post $post, string $old_id): void
{
    $was_out = is_among($old_id, left_out('manuscripts'));
    $is_out = is_edited('leave-out') ? typed('affinitas', 'leave-out') !== '' : $was_out;
    $id = manuscript_id($post) ?: sanitize_title($post->post_title, (string) $post->ID);
    if (!can_manage() || ($is_out === $was_out && (!$is_out || $id === $old_id))) {
        return;
    }
    if ($is_out) {
        // Otherwise a new slug would bring it back unnoticed.
        update_post_meta($post->ID, ID_KEY, wp_slash($id));
    }
    change_left_out('manuscripts', $is_out ? [$id] : [], [$old_id, $id]);
}
