<?php

/**
 * What the worker is doing for this site, from Redis and the manifest.
 */

declare(strict_types=1);

namespace Affinitas;

use Redis;

/** Seconds that a change may wait for a live worker before that counts as trouble. */
const STUCK_AFTER = 300;

/** @return array{publication: ?string, fingerprint: ?string} */
function current_result(): array
{
    $manifest = manifest();
    return ['publication' => $manifest['publication'] ?? null, 'fingerprint' => $manifest['fingerprint'] ?? null];
}

/** @return array<string, mixed> */
function status(): array
{
    $replies = with_redis(fn (Redis $redis): mixed => $redis->multi()
        ->get(redis_key('worker'))
        ->hGetAll(site_key('pending'))
        ->exists(site_key('waiting'))
        ->get(site_key('running'))
        ->get(site_key('failure'))
        ->lRange(site_key('history'), 0, -1)
        ->exec());
    [$worker, $pending, $waiting, $running, $failure, $history] = $replies ?: array_fill(0, 6, null);
    $manifest = manifest();
    $status = current_result() + [
        'time' => $manifest['time'] ?? null,
        'age' => $manifest ? max(0, time() - (int) strtotime($manifest['time'])) : null,
        'counts' => $manifest['counts'] ?? null,
        'redis' => (bool) $replies,
        'worker' => decoded($worker),
        'pending' => $pending ?: null,
        'waiting' => (bool) $waiting,
        'running' => decoded($running),
        'failure' => decoded($failure),
        'history' => array_values(array_filter(array_map(decoded(...), $history ?: []))),
    ];
    return ['state' => state_of($status)] + $status;
}

/** @return ?array<string, mixed> The data report of the last build. */
function report(): ?array
{
    return decoded(with_redis(fn (Redis $redis): mixed => $redis->get(site_key('report'))));
}

/** @return ?array{file: string, texts: list<string>} What the worker read, if a TEI file has this id. */
function tei_contents(string $id): ?array
{
    return decoded(with_redis(fn (Redis $redis): mixed => $redis->hGet(site_key('contents'), $id), NUDGE_TIMEOUT));
}

/** @param array<string, mixed> $status */
function state_of(array $status): string
{
    return match (true) {
        !extension_loaded('redis') => 'no-phpredis',
        !$status['redis'] => 'no-redis',
        !$status['worker'] => 'no-worker',
        (bool) $status['running'] => 'running',
        (bool) $status['failure'] => 'failed',
        time() - (float) ($status['pending']['since'] ?? time()) > STUCK_AFTER => 'stuck',
        $status['pending'] || $status['waiting'] => 'queued',
        !$status['publication'] => 'offline',
        default => 'current',
    };
}
