<?php

/**
 * The meta box in the block editor: its changed fields travel in the request that saves the page.
 */

declare(strict_types=1);

namespace Affinitas;

use WP_Error;
use WP_Post;
use WP_REST_Request;
use WP_REST_Response;

/** Not `meta`, all of which the editor sends when any of it changed, stale values included. */
const BOX_FIELD = 'affinitas_box';

function register_box_routes(): void
{
    $type = settings()['post_type'];
    register_rest_field($type, BOX_FIELD, [
        'update_callback' => fn (array $fields, WP_Post $post) => current(save_box_fields($post, $fields)),
        'schema' => [
            'type' => 'object',
            'context' => ['edit'],
            'properties' => array_fill_keys(BOX_FIELDS, ['type' => 'string']),
            'additionalProperties' => false,
        ],
    ]);
    add_filter("rest_pre_insert_$type", __NAMESPACE__ . '\prepare_box_fields', 10, 2);
    register_rest_route('affinitas/v1', '/warnings/(?P<post>[1-9]\d*)', [
        'methods' => 'GET',
        'callback' => rest_box_warnings(...),
        'permission_callback' => fn (WP_REST_Request $request) => current_user_can('edit_post', (int) $request['post']),
        'args' => ['id' => ['type' => 'string', 'maxLength' => LONGEST_ID]],
    ]);
}

/** Refuses before anything is written, so that the editor keeps all as unsaved. */
function prepare_box_fields(object $post, WP_REST_Request $request): object
{
    $fields = $request[BOX_FIELD] ?? [];
    if ($post instanceof WP_Error || !$fields) {
        return $post;
    }
    if (!empty($fields[ADOPT]) && $parent = parent_page()) {
        $post->post_parent = $parent->ID;
    }
    return current(array_filter(array_map(check_box_field(...), array_keys($fields), $fields))) ?: $post;
}

/** With the id as it is stored, which a new slug may have filled in. */
function rest_box_warnings(WP_REST_Request $request): WP_REST_Response
{
    $post = get_post((int) $request['post']);
    $stored = meta_value($post->ID, ID_KEY);
    $id = trim($request['id'] ?? $stored);
    $slug = urldecode($post->post_name);
    $warnings = (string) box_warnings($post, $id === '' ? $slug : $id);
    return uncached(['html' => $warnings, 'id' => $stored, 'slug' => $slug, 'is_manuscript' => is_manuscript($post)]);
}
