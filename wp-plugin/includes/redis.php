<?php

/**
 * The connection to Redis, and the names of its keys.
 */

declare(strict_types=1);

namespace Affinitas;

use Redis;
use RedisException;

function redis_key(string $name): string
{
    return (defined('AFFINITAS_REDIS_PREFIX') ? AFFINITAS_REDIS_PREFIX : 'affinitas:') . $name;
}

function site_key(string $name, ?int $site = null): string
{
    return redis_key('site:' . ($site ?? get_current_blog_id()) . ":$name");
}

/**
 * What $work returns, or null if Redis cannot be used. The exception is dropped, since its trace
 * holds the password.
 *
 * @template T
 * @param callable(Redis): T $work
 * @param float $timeout Seconds to connect, and again for each reply.
 * @return ?T
 */
function with_redis(callable $work, float $timeout = 0.5): mixed
{
    if (!extension_loaded('redis')) {
        return null;
    }
    // phpredis reports TLS and DNS trouble as warnings too, which would spoil the reply to a save.
    set_error_handler(fn (): bool => true, E_WARNING | E_NOTICE);
    try {
        return $work(connect($timeout));
    } catch (RedisException) {
        return null;
    } finally {
        restore_error_handler();
    }
}

/** AFFINITAS_REDIS_URL is read as the worker's redis-py reads it. */
function connect(float $timeout): Redis
{
    $url = defined('AFFINITAS_REDIS_URL') ? AFFINITAS_REDIS_URL : 'redis://127.0.0.1:6379/0';
    // parse_url() wants a host, which a socket lacks.
    $parts = parse_url(preg_replace('~^unix://([^/]*@)?/~i', 'unix://$1socket/', trim((string) $url))) ?: [];
    $parts += ['scheme' => '', 'host' => '', 'port' => 6379, 'path' => '', 'query' => '', 'user' => '', 'pass' => ''];
    parse_str($parts['query'], $query);
    $host = trim($parts['host'], '[]');
    [$address, $port, $database] = match (strtolower($parts['scheme'])) {
        'redis' => [$host, $parts['port'], trim($parts['path'], '/')],
        'rediss' => ["tls://$host", $parts['port'], trim($parts['path'], '/')],
        'unix' => [rawurldecode($parts['path']), 0, 0],
        default => throw new RedisException('AFFINITAS_REDIS_URL is not a Redis URL'),
    };
    $user = $parts['user'] === '' ? $query['username'] ?? '' : rawurldecode($parts['user']);
    $password = $parts['pass'] === '' ? $query['password'] ?? '' : rawurldecode($parts['pass']);
    $context = str_starts_with($address, 'tls://') ? ['stream' => tls_options(array_diff($query, ['']))] : [];
    $database = (int) ($query['db'] ?? $database);

    $redis = new Redis();
    $ready = $redis->connect($address, $port, $timeout, null, 0, $timeout, $context)
        && ("$user$password" === '' || $redis->auth($user === '' ? $password : [$user, $password]))
        && (!$database || $redis->select($database));
    return $ready ? $redis : throw new RedisException('Redis refused the connection');
}

/**
 * @param array<string, string> $query Under redis-py's names. The worker refuses all its other ssl_ options.
 * @return array<string, string|bool> Under PHP's.
 */
function tls_options(array $query): array
{
    $verify = ($query['ssl_cert_reqs'] ?? '') !== 'none';
    $any_name = in_array(strtolower($query['ssl_check_hostname'] ?? ''), ['0', 'f', 'false', 'n', 'no'], true);
    return ['verify_peer' => $verify, 'verify_peer_name' => $verify && !$any_name] + array_filter([
        'cafile' => $query['ssl_ca_certs'] ?? null,
        'capath' => $query['ssl_ca_path'] ?? null,
        'local_cert' => $query['ssl_certfile'] ?? null,
        'local_pk' => $query['ssl_keyfile'] ?? null,
        'passphrase' => $query['ssl_password'] ?? null,
    ]);
}

/** @return ?array<string, mixed> A stored JSON object, or null for anything else. */
function decoded(mixed $reply): ?array
{
    $value = is_string($reply) ? json_decode($reply, true) : null;
    return is_array($value) ? $value : null;
}
