<?php

/**
 * The tab of kept results: the form for the present one, and those that are kept.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{and_more, bdi, fill, html, in_language, joined, manifest, settings, tag};
use function Affinitas\Kept\{address, name_of, records, withdrawn_from};
use function Affinitas\Site\viewer_address;

const MOST_WITHDRAWN_NAMED = 10;

function kept_tab(): Html
{
    enqueue('kept/tab.css');
    $records = records();
    return html(
        tag(
            'section.affinitas-card.affinitas-kept',
            tag('h2', __('Keep the present result', 'affinitas')),
            tag('p', __('Each edit replaces the result. One that you keep stays at the address in its citation, as it is now. It is offline only while one of its manuscripts is withdrawn.', 'affinitas')),
            keeping_form(manifest(), $records),
        ),
        array_map(kept_card(...), $records),
    );
}

/**
 * @param ?array<string, mixed> $manifest
 * @param array<string, array<string, mixed>> $records
 */
function keeping_form(?array $manifest, array $records): Html
{
    if (empty($manifest['counts']['manuscripts']) || !isset($manifest['cite'])) {
        $typed = last_outcome()['typed'] ?? [];
        return notice('info', __('There is no result to keep at present.', 'affinitas'), $typed['title'] ?? null, $typed['note'] ?? null);
    }
    if ($kept = array_column($records, null, 'inputs')[$manifest['inputs']] ?? null) {
        return tag('p', icon('yes'), fill(__('The result is kept as “%s”.', 'affinitas'), kept_link($kept)));
    }
    $is_described = settings()['editors'] !== '' && settings()['licence'] !== '';
    return form(
        'keep_result',
        hidden('inputs', $manifest['inputs']),
        tag('p', joined([
            result_facts($manifest),
            moment(strtotime($manifest['time'])),
            viewer_address() ? tag('a', ['href' => viewer_address()], __('View the graphs', 'affinitas')) : null,
        ], ' · ')),
        tag('blockquote', bdi(in_language($manifest['cite'])['line'])),
        /* translators: %s: a link to the settings */
        $is_described ? null : tag('p.description', fill(__('The citation is kept too, so first enter the editors and the licence under %s.', 'affinitas'), tab_link('affinitas-settings'))),
        word_fields(['id' => '', 'title' => '', 'note' => '']),
        buttons(tag('button.button.button-primary', __('Keep this result', 'affinitas'))),
    );
}

/** @param array<string, mixed> $record */
function word_fields(array $record): Html
{
    ['title' => $title, 'note' => $note] = was_refused($record) ? last_outcome()['typed'] : $record;
    return html(
        hidden('id', $record['id']),
        tag('label', __('Title', 'affinitas'), tag('input', ['type' => 'text', 'name' => 'title', 'value' => $title, 'required' => true, 'maxlength' => LONGEST_KEPT_TITLE, 'dir' => 'auto'])),
        tag('label', __('Note for readers (optional)', 'affinitas'), tag('textarea', ['name' => 'note', 'rows' => 3, 'maxlength' => LONGEST_KEPT_NOTE, 'dir' => 'auto'], $note)),
    );
}

/** @param array<string, mixed> $record */
function was_refused(array $record): bool
{
    return (last_outcome()['typed']['id'] ?? null) === $record['id'];
}

/** @param array<string, mixed> $result A manifest or a record. */
function result_facts(array $result): Html
{
    $count = $result['counts']['manuscripts'];
    /* translators: 1: twelve letters and digits, 2: a number */
    return fill(_n('Result %1$s, of %2$s manuscript', 'Result %1$s, of %2$s manuscripts', $count, 'affinitas'), code(name_of($result)), number_format_i18n($count));
}

/** @param array<string, mixed> $record */
function kept_link(array $record): Html
{
    return tag('a', ['href' => address($record['id'])], bdi($record['title']));
}

/** @param array<string, mixed> $record */
function kept_card(array $record): Html
{
    $facts = [result_facts($record), get_userdata($record['user'])->display_name ?? null, moment((int) $record['time']), size_format(array_sum($record['bytes']), 1)];
    return tag(
        'section.affinitas-card.affinitas-kept',
        tag('h2', bdi($record['title'])),
        tag('p.description', joined($facts, ' · ')),
        $record['note'] === '' ? null : tag('p.affinitas-kept-note', ['dir' => 'auto'], $record['note']),
        tag('p', tag('a', ['href' => address($record['id'])], address($record['id']))),
        offline_reason($record),
        tag(
            'details',
            ['open' => was_refused($record)],
            tag('summary', __('Change the title or note', 'affinitas')),
            form('amend_result', word_fields($record), buttons(tag('button.button', __('Save the title and note', 'affinitas')))),
        ),
        tag(
            'details',
            tag('summary', __('Delete this result', 'affinitas')),
            tag('p', __('It cannot be brought back, and citations of it will lead nowhere.', 'affinitas')),
            /* translators: %s: a title */
            action_button('discard_result', fill(__('Delete “%s”', 'affinitas'), bdi($record['title'])), ['id' => $record['id']], 'button.button-link-delete'),
        ),
    );
}

/** @param array<string, mixed> $record */
function offline_reason(array $record): ?Html
{
    try {
        $ids = withdrawn_from($record);
    } catch (\RuntimeException | \JsonException) {
        return notice('error', __('This result is damaged, and must be restored from a backup.', 'affinitas'));
    }
    $named = [...array_map(code(...), array_slice($ids, 0, MOST_WITHDRAWN_NAMED)), and_more(count($ids) - MOST_WITHDRAWN_NAMED)];
    /* translators: %s: ids of manuscripts */
    return $ids ? notice('warning', fill(__('Offline until these manuscripts are public again: %s', 'affinitas'), joined($named))) : null;
}
