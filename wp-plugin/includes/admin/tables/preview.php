<?php

/**
 * A table that waits to be confirmed: its columns, and what the worker read in them.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;
use Redis;

use function Affinitas\{bdi, decoded, fill, html, joined, site_key, status, tables, tag, with_redis};

/** @return array<string, string> */
function table_roles(): array
{
    return [
        'manuscript' => _x('Manuscript', 'column', 'affinitas'),
        'library' => _x('Library, to go before the shelfmark', 'column', 'affinitas'),
        'text' => _x('Id of the text', 'column', 'affinitas'),
        'author' => _x('Author', 'column', 'affinitas'),
        'title' => _x('Title', 'column', 'affinitas'),
        'incipit' => _x('Incipit', 'column', 'affinitas'),
        'locus' => _x('Folios', 'column', 'affinitas'),
        'part' => _x('Part of the codex', 'column', 'affinitas'),
        'date' => _x('Date', 'column', 'affinitas'),
        'place' => _x('Place', 'column', 'affinitas'),
    ];
}

/** @return array<string, ?array<string, mixed>> By the table's id. */
function table_previews(): array
{
    return array_map(decoded(...), with_redis(fn (Redis $redis): mixed => $redis->hGetAll(site_key('previews'))) ?: []);
}

function count_unread_tables(): int
{
    return count(array_diff_key(array_filter(tables(), fn (array $table): bool => !$table['confirmed']), table_previews()));
}

/** @param array<string, mixed> $by_language */
function in_own_language(array $by_language): mixed
{
    return $by_language[substr(determine_locale(), 0, 2)] ?? $by_language['en'];
}

/**
 * @param array<string, mixed> $table
 * @param ?array<string, mixed> $preview
 * @param ?array<string, mixed> $old The table that it is to replace.
 */
function waiting_table(array $table, ?array $preview, ?array $old): Html
{
    $said = $preview ? in_own_language($preview['said']) : null;
    $discard = tag('button.button-link', ['form' => "discard-{$table['id']}"], __('Discard', 'affinitas'));
    return tag(
        'section.affinitas-card.affinitas-upload.is-waiting',
        table_heading($table, __('Not published', 'affinitas')),
        $preview ? null : no_preview_yet(),
        /* translators: %s: a file's name */
        empty($said['error']) ? null : notice('error', $said['error'], $old ? fill(__('%s stays as it is.', 'affinitas'), bdi($old['name'])) : null),
        empty($preview['samples']) ? buttons($discard) : form(
            'confirm_table',
            hidden('table', $table['id']),
            tag('h3', __('Columns', 'affinitas')),
            tag('div.affinitas-roles', array_map(fn (string $role): Html => role_field($role, $preview), array_keys(table_roles()))),
            unchosen_columns($preview),
            $preview['usable'] ? rows_as_read($preview, $said) : null,
            $old && $preview['usable'] ? tag('p', tag(
                'label',
                tag('input', ['type' => 'checkbox', 'name' => 'replace', 'value' => $old['id'], 'checked' => true]),
                /* translators: %s: a file's name */
                fill(__('It replaces the published table %s', 'affinitas'), bdi($old['name'])),
            )) : null,
            buttons(
                tag('button.button', __('Update the preview', 'affinitas')),
                $preview['usable'] ? tag('button.button.button-primary', ['name' => 'publish', 'value' => '1'], __('Confirm and publish', 'affinitas')) : null,
                $discard,
            ),
        ),
        form('remove_table', ['id' => "discard-{$table['id']}", 'hidden' => true], hidden('table', $table['id'])),
    );
}

function no_preview_yet(): Html
{
    enqueue('tables/previews.js');
    $attributes = ['role' => 'status', 'data-previews' => ajax_url('previews'), 'data-unread' => (string) count_unread_tables()];
    return tag('div', $attributes, in_array(status()['state'], ['no-phpredis', 'no-redis', 'no-worker', 'stuck'], true)
        /* translators: %s: the link "Status" */
        ? notice('warning', fill(__('The table is stored. Its preview needs the worker and Redis: see the %s.', 'affinitas'), tab_link('affinitas')))
        : tag('p', tag('span.spinner.is-active'), __('The worker is reading it…', 'affinitas')));
}

/** @param array<string, mixed> $preview */
function role_field(string $role, array $preview): Html
{
    $option = fn (array $column): Html => tag(
        'option',
        ['value' => $column[0], 'selected' => $column[0] === $preview['columns'][$role]],
        joined([$column[0], joined($column[1], ' · ')], ': '),
    );
    return tag('label', table_roles()[$role], tag(
        'select',
        ['name' => "columns[$role]"],
        tag('option', ['value' => ''], _x('— none —', 'column', 'affinitas')),
        array_map($option, $preview['samples']),
    ));
}

/** @param array<string, mixed> $preview */
function unchosen_columns(array $preview): ?Html
{
    $others = array_diff(array_column($preview['samples'], 0), $preview['columns']);
    /* translators: %s: the headers of columns */
    return $others ? tag('p.description', icon('lock'), fill(__('Never published: %s', 'affinitas'), joined(array_map(bdi(...), $others)))) : null;
}

/**
 * @param array<string, mixed> $preview
 * @param array<string, mixed> $said
 */
function rows_as_read(array $preview, array $said): Html
{
    $roles = array_intersect_key(table_roles(), array_filter($preview['columns'], 'strlen'), $preview['rows'][0] ?? []);
    $cells = fn (array $row): array => array_map(fn (string $role): Html => bdi($row[$role]), array_keys($roles));
    return html(
        /* translators: %s: as in "120 items in 14 manuscripts" */
        tag('h3', fill(__('Preview: %s', 'affinitas'), $said['summary'])),
        tag('p.description', __('The first items of the first manuscripts, as they were read.', 'affinitas')),
        table(array_values($roles), array_map($cells, $preview['rows'])),
        $said['notes'] ? notice('warning', ...$said['notes']) : null,
    );
}
