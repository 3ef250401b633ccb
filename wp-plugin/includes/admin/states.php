<?php

/**
 * What each state of the worker, and each failure, means to an editor.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{fill, html, joined, tag};
use function Affinitas\local_uploads;
use function Affinitas\status;

/**
 * @param array<string, mixed> $status
 * @return array{tone: string, title: string, text: mixed, remedy: mixed} The tone is good, busy, warning or error.
 */
function explain(array $status): array
{
    $sweep = __('Changes still arrive, a little later, as long as a worker is running.', 'affinitas');
    return array_combine(['tone', 'title', 'text', 'remedy'], match ($status['state']) {
        'current' => empty($status['counts']['manuscripts'])
            ? ['warning', __('The graphs are current, but empty', 'affinitas'), __('No public manuscript names a text yet.', 'affinitas'), null]
            : ['good', __('The graphs are current', 'affinitas'), __('They follow every change by themselves.', 'affinitas'), null],
        'queued' => ['busy', __('A build is queued', 'affinitas'), cause($status['pending']['cause'] ?? ''), null],
        'running' => ['busy', __('The graphs are being computed', 'affinitas'), phase($status['running']['phase'] ?? ''), null],
        'offline' => [
            'busy',
            __('No graphs are published yet', 'affinitas'),
            __('The worker makes them when it next looks at this site.', 'affinitas'),
            ($status['history'][0]['outcome'] ?? '') === 'published'
                ? ask_operator(__('If this lasts, the worker writes to another folder: %1$s must lead to %2$s.', 'affinitas'), 'AFFINITAS_UPLOADS', local_uploads()['basedir'])
                : null,
        ],
        'failed' => ['error', __('The last build failed', 'affinitas'), ...failure($status['failure'])],
        'stuck' => [
            'error',
            __('The queue is stuck', 'affinitas'),
            __('A worker is running, but a change has been waiting for more than five minutes.', 'affinitas'),
            ask_operator(__('Run %s to see whether the worker reads this site’s database, then restart it.', 'affinitas'), 'affinitas doctor'),
        ],
        'no-worker' => [
            'error',
            __('No worker is running', 'affinitas'),
            __('Your changes are saved, and will reach the graphs once it runs.', 'affinitas'),
            ask_operator(__('Start %1$s. If it is running, %2$s shows what is wrong.', 'affinitas'), 'affinitas worker', 'affinitas doctor'),
        ],
        'no-redis' => [
            'warning',
            __('Redis cannot be reached', 'affinitas'),
            [__('This page cannot see the worker.', 'affinitas'), ' ', $sweep],
            ask_operator(__('Start Redis, or correct %1$s in %2$s.', 'affinitas'), 'AFFINITAS_REDIS_URL', 'wp-config.php'),
        ],
        'no-phpredis' => [
            'warning',
            __('PHP lacks the extension for Redis', 'affinitas'),
            [__('This page cannot see the worker.', 'affinitas'), ' ', $sweep],
            ask_operator(__('Install phpredis (on Debian and Ubuntu, the package %s) and restart PHP.', 'affinitas'), 'php-redis'),
        ],
    });
}

/** What an editor may expect after saving. */
function when_published(): string
{
    return match (status()['state']) {
        'no-worker' => __('No worker is running, so the graphs stay as they are until one is started.', 'affinitas'),
        'no-redis', 'no-phpredis' => __('Without Redis this page cannot tell whether a worker is running. If one is, the change reaches the graphs a little later.', 'affinitas'),
        'stuck' => __('The queue is stuck, so the graphs stay as they are until the worker is restarted.', 'affinitas'),
        'failed' => __('The last build failed. The Status tab shows whether the next one succeeds.', 'affinitas'),
        default => __('The graphs follow by themselves.', 'affinitas'),
    };
}

function ask_operator(string $sentence, string ...$commands): Html
{
    return html(tag('strong', __('For whoever runs the server:', 'affinitas')), ' ', fill($sentence, ...array_map(code(...), $commands)));
}

/**
 * The worker speaks English, so its own words follow a translated summary.
 *
 * @param array<string, mixed> $failure
 * @return array{Html, Html}
 */
function failure(array $failure): array
{
    $in_settings = fill(__('Correct it under %s.', 'affinitas'), tab_link('affinitas-settings'));
    $doctor = ask_operator(__('%s shows how to mend this. The worker then tries again by itself.', 'affinitas'), 'affinitas doctor');
    [$summary, $remedy] = match ($failure['code'] ?? '') {
        'settings' => [__('A setting is wrong.', 'affinitas'), $in_settings],
        'profile' => [__('The profile cannot be used.', 'affinitas'), $in_settings],
        'no-parent' => [__('The manuscripts’ parent page does not exist.', 'affinitas'), $in_settings],
        'database', 'database-login', 'database-access', 'database-tables' => [__('The worker cannot read the database.', 'affinitas'), $doctor],
        'output-folder', 'uploads-folder' => [__('The worker cannot write the files.', 'affinitas'), $doctor],
        'store' => [__('The worker cannot use its own folder.', 'affinitas'), $doctor],
        'tei-folder' => [__('The worker cannot read the TEI folder. The contents that it last read stand in.', 'affinitas'), $doctor],
        default => [__('The build stopped unexpectedly.', 'affinitas'), ask_operator(__('The worker’s log has the details. It tries again by itself.', 'affinitas'))],
    };
    $words = joined([rtrim($failure['reason'] ?? '', '.'), $failure['remedy'] ?? ''], ': ');
    return [html($summary, tag('samp.affinitas-quote', ['lang' => 'en'], $words)), $remedy];
}

function cause(string $cause): string
{
    return match ($cause) {
        'save' => __('A manuscript was saved', 'affinitas'),
        'withdrawal' => __('A manuscript was withdrawn', 'affinitas'),
        'settings' => __('Settings were changed', 'affinitas'),
        'recompute' => __('An editor asked for it', 'affinitas'),
        'activation' => __('The plugin was activated', 'affinitas'),
        default => __('The worker found a change', 'affinitas'),
    };
}

function phase(string $phase): string
{
    return match ($phase) {
        'identifying' => __('Identifying the texts…', 'affinitas'),
        'affinities' => __('Computing affinities…', 'affinitas'),
        'grouping' => __('Finding families and collections…', 'affinitas'),
        'layout' => __('Laying out the maps…', 'affinitas'),
        'files', 'publishing' => __('Writing the files…', 'affinitas'),
        default => __('Reading the manuscripts…', 'affinitas'),
    };
}

/** @param array<string, mixed> $status */
function last_published(array $status): Html
{
    if (!$status['publication']) {
        return html(__('Visitors see no graphs at present.', 'affinitas'));
    }
    return fill(
        /* translators: 1: the name of a result, 2: a span of time, such as "5 mins" */
        __('Visitors see result %1$s, published %2$s ago.', 'affinitas'),
        code(substr($status['fingerprint'], 0, 12)),
        human_time_diff(0, max(1, $status['age'])),
    );
}
