<?php

/**
 * The meta box as part of the classic editor's form.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;
use WP_Post;

use function Affinitas\{lines_of, meta_rows, parent_page, row_of_id, save_box_fields};

use const Affinitas\{ADOPT, BOX_FIELDS, TEXTS_KEY};

function field_name(string $key): string
{
    return "affinitas[$key]";
}

/** What a field held when the box was drawn, so that an untouched one cannot undo a change made elsewhere since. */
function stamp_field(string $key, string $value): Html
{
    return hidden("affinitas_was[$key]", stamp($value));
}

/** Browsers change the line breaks in a field. */
function stamp(string $value): string
{
    return md5(implode("\n", lines_of($value)));
}

/**
 * The nonce is the form's own, which WordPress renews after an expired login.
 *
 * @return array<string, string>
 */
function edited_fields(int $post): array
{
    $is_sent = isset($_POST['affinitas_was']) && wp_verify_nonce(typed('_wpnonce'), "update-post_$post");
    $fields = [];
    foreach ($is_sent && current_user_can('edit_post', $post) ? BOX_FIELDS : [] as $key) {
        $value = typed('affinitas', $key);
        if (isset($_POST['affinitas_was'][$key]) && typed('affinitas_was', $key) !== stamp($value)) {
            $fields[$key] = $value;
        }
    }
    return $fields;
}

function refusal_key(int $post): string
{
    return "affinitas_refused_{$post}_" . get_current_user_id();
}

function parent_from_box(mixed $parent, mixed $post): mixed
{
    return empty(edited_fields((int) $post)[ADOPT]) ? $parent : parent_page()?->ID ?? $parent;
}

function save_box(int $id, WP_Post $post): void
{
    $typed = $fields = edited_fields($id);
    if (isset($fields[TEXTS_KEY]) && typed('affinitas_scripted') === '') {
        $fields[TEXTS_KEY] = with_one_id_a_line($id, $fields[TEXTS_KEY]);
    }
    if ($fields && $errors = save_box_fields($post, $fields)) {
        $refused = ['message' => end($errors)->get_error_message(), 'typed' => array_intersect_key($typed, $errors)];
        // Encoded, as the database may have refused one of its characters.
        set_transient(refusal_key($id), wp_json_encode($refused), DAY_IN_SECONDS);
    } elseif ($fields || typed('affinitas_refused')) {
        delete_transient(refusal_key($id));
    }
}

/** What the field promises where no script runs. Lines that were stored before keep their meaning. */
function with_one_id_a_line(int $post, string $list): string
{
    $stored = array_flip(lines_of(implode("\n", meta_rows($post, TEXTS_KEY))));
    $row = fn (string $line): string => isset($stored[$line]) ? $line : row_of_id($line);
    return implode("\n", array_map($row, lines_of($list)));
}
