<?php

/**
 * The routes under affinitas/v1. WordPress checks the nonce of every request made with cookies.
 */

declare(strict_types=1);

namespace Affinitas;

use WP_Error;
use WP_REST_Response;

function register_routes(): void
{
    $routes = [
        'current' => ['GET, POST', rest_current(...), '__return_true'],
        'status' => ['GET', rest_status(...), can_manage(...)],
        'recompute' => ['POST', rest_recompute(...), can_manage(...)],
    ];
    foreach ($routes as $name => [$method, $callback, $permission]) {
        register_rest_route('affinitas/v1', "/$name", [
            'methods' => $method,
            'callback' => $callback,
            'permission_callback' => $permission,
        ]);
    }
}

function rest_current(): WP_REST_Response
{
    return uncached(current_result());
}

function rest_status(): WP_REST_Response
{
    return uncached(status());
}

function rest_recompute(): WP_REST_Response|WP_Error
{
    return recompute() ?? rest_status();
}

/** @param array<string, mixed> $data */
function uncached(array $data): WP_REST_Response
{
    // The constant is how page cache plugins are told.
    defined('DONOTCACHEPAGE') || define('DONOTCACHEPAGE', true);
    return new WP_REST_Response($data, 200, ['Cache-Control' => 'no-store, max-age=0']);
}
