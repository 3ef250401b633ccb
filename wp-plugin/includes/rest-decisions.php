<?php

/**
 * The routes of the tab Texts: the worker's list, and the editors' decisions.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas;

use Redis;
use WP_Error;
use WP_REST_Request;
use WP_REST_Response;

function register_decision_routes(): void
{
    $text = ['type' => 'string', 'default' => ''];
    $number = ['type' => 'integer', 'default' => 0];
    $id = ['type' => 'string', 'pattern' => '^[0-9a-f]{16}$'];
    $list = fn (array $items): array => ['type' => 'array', 'items' => $items, 'default' => []];
    $step = ['type' => 'object', 'additionalProperties' => false, 'required' => ['id', 'row', 'texts', 'decisions'], 'properties' => [
        'id' => $id,
        'row' => $text,
        'texts' => $list($text),
        'decisions' => ['type' => 'array', 'minItems' => 1],
    ]];
    $routes = [
        ['review', 'GET', rest_review(...), []],
        ['decisions', 'GET', rest_steps(...), ['after' => $number, 'revision' => $text]],
        ['decisions', 'POST', rest_change_steps(...), ['take' => $list($step), 'undo' => $list($id), 'sitting' => $text, 'through' => $number]],
        ['decisions/file', 'POST', rest_upload_decisions(...), ['contents' => $text]],
    ];
    foreach ($routes as [$name, $method, $callback, $arguments]) {
        register_rest_route('affinitas/v1', "/$name", [[
            'methods' => $method,
            'callback' => $callback,
            'permission_callback' => can_manage(...),
            'args' => $arguments,
        ]]);
    }
}

function rest_review(): WP_REST_Response
{
    return uncached((with_redis(fn (Redis $redis): mixed => $redis->hGetAll(site_key('review')), 5) ?: []) + ['stamp' => '', 'packed' => '']);
}

/** The steps are null if the caller has this revision. */
function rest_steps(WP_REST_Request $request): WP_REST_Response
{
    $revision = steps_revision();
    $described = fn (array $step): array => $step + ['by' => editor_of_step($step), 'when' => wp_date(__('M j, Y, H:i:s', 'affinitas'), (int) $step['time'])];
    return uncached([
        'revision' => $revision,
        'steps' => $revision === $request['revision'] ? null : array_map($described, steps($request['after'])),
        'state' => status()['state'],
        'stamp' => with_redis(fn (Redis $redis): mixed => $redis->hGet(site_key('review'), 'stamp')) ?: '',
    ]);
}

/** @param array<string, mixed> $step */
function editor_of_step(array $step): string
{
    return get_userdata($step['user'])->display_name ?? '';
}

/**
 * A step is refused if another sitting has decided on the same thing since the editor's list was made,
 * which heeds the steps up to the number `through`.
 */
function rest_change_steps(WP_REST_Request $request): WP_REST_Response|WP_Error
{
    if ($fault = wrong_decision(array_merge(...array_column($request['take'], 'decisions')))) {
        return $fault;
    }
    $refused = [];
    $stored = change_steps(function () use ($request, &$refused): array {
        [$rivals, $taken] = [[], []];
        foreach (steps($request['through']) as $step) {
            if ($step['sitting'] !== $request['sitting'] || $step['user'] !== get_current_user_id()) {
                $rivals += array_fill_keys(subjects_of($step), editor_of_step($step));
            }
        }
        foreach ($request['take'] as $step) {
            if ($clashes = array_intersect_key(array_flip(subjects_of($step)), $rivals)) {
                $refused[] = ['id' => $step['id'], 'by' => $rivals[key($clashes)]];
            } else {
                $taken[] = $step + ['sitting' => $request['sitting']];
            }
        }
        return $taken;
    }, $request['undo']);
    return $stored ? uncached(['refused' => $refused]) : decisions_not_stored();
}

/** It adds the decisions that the site lacks, and removes none. */
function rest_upload_decisions(WP_REST_Request $request): WP_REST_Response|WP_Error
{
    if (strlen($request['contents']) > MOST_DECISION_BYTES) {
        return decisions_not_stored();
    }
    $file = decoded($request['contents']);
    if (($file['format'] ?? null) !== 1 || !has_fields(array_diff_key($file, ['format' => 0]), ['decisions' => 'list'])) {
        return decisions_refused(__('This is not a file of decisions: it must be JSON with "format": 1 and a list of "decisions".', 'affinitas'));
    }
    if ($fault = wrong_decision($file['decisions'] ??= [])) {
        return $fault;
    }
    $steps = [];
    $stored = change_steps(function () use ($file, &$steps): array {
        $known = array_count_values(array_map(canonical(...), decisions()));
        foreach ($file['decisions'] as $decision) {
            $key = canonical($decision);
            if (($known[$key] = ($known[$key] ?? 0) - 1) < 0) {
                $steps[] = ['id' => bin2hex(random_bytes(8)), 'decisions' => [$decision]];
            }
        }
        return $steps;
    });
    return $stored ? uncached(['added' => array_column($steps, 'id'), 'read' => count($file['decisions'])]) : decisions_not_stored();
}

/** @param list<mixed> $decisions */
function wrong_decision(array $decisions): ?WP_Error
{
    $place = array_search(false, array_map(is_decision(...), $decisions), true);
    return $place === false ? null : decisions_refused(sprintf(
        /* translators: 1: a number, 2: the start of a decision, in JSON */
        __('Nothing was saved, because decision %1$d has a wrong, missing or unknown field: %2$s', 'affinitas'),
        $place + 1,
        mb_substr((string) wp_json_encode($decisions[$place], JSON_UNESCAPED_UNICODE), 0, 200),
    ));
}

function decisions_not_stored(): WP_Error
{
    /* translators: %s: a size, such as 2 MB */
    return decisions_refused(sprintf(__('Nothing was saved: the database refused it, or the decisions would take more than %s.', 'affinitas'), size_format(MOST_DECISION_BYTES)));
}

function decisions_refused(string $message): WP_Error
{
    return new WP_Error('affinitas_decisions', $message, ['status' => 400]);
}
