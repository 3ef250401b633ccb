<?php

/**
 * Manuscripts and texts that stay public but enter no computation.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{html, tag};
use function Affinitas\change_left_out;
use function Affinitas\check_id;
use function Affinitas\left_out;
use function Affinitas\report;
use function Affinitas\Site\entry;
use function Affinitas\Site\lines;

function left_out_tab(): Html
{
    wp_enqueue_script('affinitas-completion');
    return html(
        tag('p', __('What is left out stays published, but enters no graph, family or collection. The manifest lists it, so that readers can tell.', 'affinitas')),
        left_out_list('manuscripts', __('Manuscripts', 'affinitas'), __('A modern copy, say. The box on a manuscript’s page does the same.', 'affinitas'), __('Id of a manuscript', 'affinitas')),
        left_out_list('texts', __('Texts', 'affinitas'), __('A text so common that it says nothing about kinship, say.', 'affinitas'), __('Id of a text', 'affinitas')),
    );
}

function left_out_list(string $kind, string $title, string $help, string $label): Html
{
    $unmatched = report()['unmatched']["leave_out_$kind"] ?? [];
    $line = fn (string $id): Html => tag(
        'li',
        tag('span', code($id), ' ', !in_array($id, $unmatched, true) ? null : tag('em', __('The last build found nothing public with this id.', 'affinitas'))),
        action_button('put_back', [__('Put back', 'affinitas'), unseen(" $id")], ['kind' => $kind, 'id' => $id], 'button-link'),
    );
    $ids = left_out($kind);
    $field = ['type' => 'text', 'name' => 'ids', 'id' => "affinitas-$kind", 'required' => true, 'data-complete' => known_url($kind)];
    return tag(
        'section.affinitas-card.affinitas-left-out',
        tag('h2', $title),
        tag('p.description', $help),
        $ids ? tag('ul', array_map($line, $ids)) : null,
        form('leave_out', hidden('kind', $kind), tag('label', ['for' => $field['id']], $label), tag(
            'div.affinitas-adder',
            tag('div.affinitas-completing', tag('input', $field)),
            tag('button.button', __('Leave out', 'affinitas')),
        )),
    );
}

/** Ids are compared so, since a profile may have respelled them. */
function loosely(string $id): string
{
    return preg_replace('/[^\pL\d]|(?<!\d)0+(?=\d)/u', '', mb_strtolower($id));
}

/** @param list<string> $ids */
function would_empty_graphs(string $kind, array $ids): bool
{
    $going = array_flip(array_map(loosely(...), [...$ids, ...left_out($kind)]));
    foreach (lines("$kind[0]:") as $id => $json) {
        if (!isset($going[loosely($id)])) {
            return false;
        }
    }
    return isset($json);
}

function typed_kind(): string
{
    return typed('kind') === 'manuscripts' ? 'manuscripts' : 'texts';
}

/** @return array<string, mixed> */
function leave_out(): array
{
    $typed = trim(preg_replace('/\s+/u', ' ', typed('ids')));
    // A space does not end an id such as "BK 44", nor one that is known to hold it.
    $ids = entry(typed_kind()[0] . ":$typed")
        ? [$typed]
        : preg_split('/ ?[,;] ?| (?=\D)|(?<=\d) /u', $typed, flags: PREG_SPLIT_NO_EMPTY);
    if ($error = current(array_filter(array_map(check_id(...), $ids)))) {
        return outcome('error', $error->get_error_message());
    }
    if (would_empty_graphs(typed_kind(), $ids) && $question = ask_first(__('That is all that the graphs hold, so they will be empty.', 'affinitas'))) {
        return $question;
    }
    change_left_out(typed_kind(), $ids, []);
    return saved();
}

/** @return array<string, mixed> */
function put_back(): array
{
    change_left_out(typed_kind(), [], [typed('id')]);
    return saved();
}
