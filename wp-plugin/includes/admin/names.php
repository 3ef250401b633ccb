<?php

/**
 * The Names tab, where collections and families get their scholarly names.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{and_more, bdi, joined, tag};
use function Affinitas\manifest;
use function Affinitas\output_url;
use function Affinitas\Site\entry;
use function Affinitas\Site\lines;
use function Affinitas\Site\shown;

const NAMES_A_PAGE = 25;
const FIRST_MEMBERS = 12;

function names_tab(): Html
{
    enqueue('admin/unsaved.js');
    $kind = typed_name_kind();
    $findings = nameable($kind);
    $names = present_names($kind, $findings);
    $found = array_filter($findings, fn (array $each): bool => mb_stripos($each['words'] . ($names[$each['id']] ?? ''), typed('s')) !== false);
    $pages = (int) ceil(count($found) / NAMES_A_PAGE);
    $page = max(1, min($pages, (int) typed('paged')));
    $row = fn (array $each): array => name_row($each, $names[$each['id']] ?? '', $kind);
    $rows = array_map($row, array_slice($found, ($page - 1) * NAMES_A_PAGE, NAMES_A_PAGE));
    $headings = [__('Name', 'affinitas'), $kind === 'family' ? __('Manuscripts', 'affinitas') : __('Texts', 'affinitas'), __('Evidence', 'affinitas')];
    $links = paginate_links(['base' => tab_url('affinitas-names', ['kind' => $kind, 's' => typed('s')]) . '%_%', 'format' => '&paged=%#%', 'total' => $pages, 'current' => $page]);
    return tag(
        'div.affinitas-names',
        tag('p', __('A name is stored with the members that you see here. When the data changes, it passes to the family or collection that overlaps them most.', 'affinitas')),
        names_filter($kind),
        $rows ? form('save_names', hidden('kind', $kind), seen_names_field($kind), table($headings, $rows), buttons(
            tag('button.button.button-primary', __('Save the names', 'affinitas')),
            $links ? tag('nav.affinitas-pages', ['aria-label' => __('Pages of this list', 'affinitas')], new Html($links)) : null,
        )) : notice('info', manifest() ? __('None was found.', 'affinitas') : __('No graphs are published yet', 'affinitas')),
        manifest() ? waiting_names($kind, $names) : null,
    );
}

/** @return list<array<string, mixed>> The published findings, with no more than this tab needs. */
function nameable(string $kind): array
{
    $findings = [];
    foreach (lines("$kind[0]:") as $json) {
        $entry = json_decode($json, true);
        $findings[] = array_intersect_key($entry, array_flip(['id', 'name', 'subject', 'picture'])) + [
            'subject' => $entry['id'],
            'members' => $entry[$kind === 'family' ? 'manuscripts' : 'texts'],
            'shown' => shown($entry),
            'words' => implode("\n", [$entry['id'], $entry['subject'] ?? '', ...$entry['texts'], ...$entry['manuscripts'], '']),
        ];
    }
    return $findings;
}

function names_filter(string $current): Html
{
    $link = fn (string $kind, string $title): Html
        => tag('a', ['href' => tab_url('affinitas-names', ['kind' => $kind]), 'aria-current' => $kind === $current ? 'page' : null], $title);
    return tag(
        'div.affinitas-filter',
        buttons($link('collection', __('Collections', 'affinitas')), $link('family', __('Families', 'affinitas'))),
        tag(
            'form',
            ['role' => 'search'],
            hidden('page', 'affinitas-names'),
            hidden('kind', $current),
            tag('input', ['type' => 'search', 'name' => 's', 'value' => typed('s'), 'aria-label' => __('Name or id', 'affinitas'), 'placeholder' => __('Name or id', 'affinitas')]),
            tag('button.button', __('Search', 'affinitas')),
        ),
    );
}

/**
 * The members travel with the form, so that a name goes to what the editor saw even if a build came between.
 *
 * @param array<string, mixed> $finding
 * @return list<mixed>
 */
function name_row(array $finding, string $name, string $kind): array
{
    ['id' => $id, 'subject' => $title, 'members' => $members, 'shown' => $shown] = $finding;
    $member = function (string $member) use ($kind): Html {
        $node = entry(($kind === 'family' ? 'm:' : 't:') . $member);
        return tag('li', page_link($node['page'] ?? null, $node['label'] ?? $member));
    };
    $more = and_more(count($members) - FIRST_MEMBERS);
    return [
        [
            tag('label', bdi($title), tag('input', ['type' => 'text', 'name' => "names[$id][name]", 'value' => last_outcome()['names'][$id] ?? $name, 'maxlength' => LONGEST_NAME, 'dir' => 'auto'])),
            hidden("names[$id][was]", $name),
            hidden("names[$id][members]", wp_json_encode($members)),
        ],
        tag('ul', array_map($member, array_slice($members, 0, FIRST_MEMBERS)), $more ? tag('li', $more) : null),
        tag(
            'ul',
            $shown['facts'] ? [tag('li', $shown['size']), tag('li', end($shown['facts']))] : null,
            tag('li', tag('a', ['href' => output_url($finding['picture'])], __('Aligned contents', 'affinitas'), unseen(": $title"))),
        ),
    ];
}

/** @param array<string, string> $borne */
function waiting_names(string $kind, array $borne): ?Html
{
    $rows = [];
    foreach (names_of($kind) as ['name' => $name, 'members' => $members]) {
        if (!in_array($name, $borne, true) && !in_array($name, last_outcome()['given'] ?? [], true)) {
            $rows[] = [
                tag('bdi', $name),
                joined(array_map(code(...), $members), ' '),
                action_button('save_names', [__('Remove', 'affinitas'), unseen(" $name")], ['kind' => $kind, 'names[0][was]' => $name, 'seen' => name_stamp(compact('name', 'members'))], 'button-link'),
            ];
        }
    }
    return $rows ? tag(
        'section',
        tag('h2', __('Names without a bearer', 'affinitas')),
        tag('p', __('Nothing in the present result overlaps them enough. Each returns when something does; to move it, type it above.', 'affinitas')),
        table([__('Name', 'affinitas'), __('Members when it was given', 'affinitas'), __('Action', 'affinitas')], $rows),
    ) : null;
}
