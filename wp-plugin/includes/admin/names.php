<?php

/**
 * The Names tab, where collections and families get their scholarly names.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{and_more, joined, tag};
use function Affinitas\manifest;
use function Affinitas\output_url;
use function Affinitas\Site\entry;
use function Affinitas\Site\lines;
use function Affinitas\Site\number_in;

const NAMES_A_PAGE = 25;
const FIRST_MEMBERS = 12;

function names_tab(): Html
{
    $kind = typed_name_kind();
    [$found, $borne] = nameable($kind, typed('s'));
    $pages = (int) ceil(count($found) / NAMES_A_PAGE);
    $page = max(1, min($pages, (int) typed('paged')));
    $entries = array_map(fn (string $json): array => json_decode($json, true), array_slice($found, ($page - 1) * NAMES_A_PAGE, NAMES_A_PAGE));
    $rows = array_map(fn (array $entry): array => name_row($kind, $entry), $entries);
    $headings = [__('Name', 'affinitas'), $kind === 'family' ? __('Manuscripts', 'affinitas') : __('Texts', 'affinitas'), __('Evidence', 'affinitas')];
    $links = paginate_links(['base' => tab_url('affinitas-names', ['kind' => $kind, 's' => typed('s')]) . '%_%', 'format' => '&paged=%#%', 'total' => $pages, 'current' => $page]);
    return tag(
        'div.affinitas-names',
        tag('p', __('A name is stored with the members that you see here. When the data changes, it passes to the entry that overlaps them most.', 'affinitas')),
        names_filter($kind),
        $rows ? form('save_names', hidden('kind', $kind), table($headings, $rows), buttons(
            tag('button.button.button-primary', __('Save the names', 'affinitas')),
            $links ? tag('nav.affinitas-pages', ['aria-label' => __('Pages of this list', 'affinitas')], new Html($links)) : null,
        )) : notice('info', manifest() ? __('None was found.', 'affinitas') : __('No graphs are published yet', 'affinitas')),
        manifest() ? waiting_names($kind, $borne) : null,
    );
}

/** @return array{list<string>, list<string>} The published entries that match, as JSON, and all the names in use. */
function nameable(string $kind, string $search): array
{
    $found = $borne = [];
    foreach (lines("$kind[0]:") as $json) {
        $entry = json_decode($json, true);
        $borne[] = $entry['name'];
        $words = [entry_title($kind, $entry), $entry['name'], ...$entry['texts'], ...$entry['manuscripts']];
        if (mb_stripos(implode("\n", $words), $search) !== false) {
            $found[] = $json;
        }
    }
    return [$found, $borne];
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

/** @param array<string, mixed> $entry */
function entry_title(string $kind, array $entry): string
{
    return sprintf($kind === 'family' ? __('Family %d', 'affinitas') : __('Collection %d', 'affinitas'), number_in($entry['id']));
}

/**
 * The members travel with the form, so that a name goes to what the editor saw even if a run came between.
 *
 * @param array<string, mixed> $entry
 * @return list<mixed>
 */
function name_row(string $kind, array $entry): array
{
    $members = $entry[$kind === 'family' ? 'manuscripts' : 'texts'];
    $name = present_name($kind, $members, $entry['name']);
    [$id, $title, $count] = [$entry['id'], entry_title($kind, $entry), count($entry['manuscripts'])];
    $member = function (string $member) use ($kind): Html {
        $node = entry(($kind === 'family' ? 'm:' : 't:') . $member);
        return tag('li', page_link($node['page'] ?? null, $node['label'] ?? $member));
    };
    $more = and_more(count($members) - FIRST_MEMBERS);
    return [
        [
            tag('label', $title, tag('input', ['type' => 'text', 'name' => "names[$id][name]", 'value' => last_outcome()['names'][$id] ?? $name, 'maxlength' => LONGEST_NAME, 'dir' => 'auto'])),
            hidden("names[$id][was]", $name),
            hidden("names[$id][members]", wp_json_encode($members)),
        ],
        tag('ul', array_map($member, array_slice($members, 0, FIRST_MEMBERS)), $more ? tag('li', $more) : null),
        tag(
            'ul',
            tag('li', sprintf(_n('%s manuscript', '%s manuscripts', $count, 'affinitas'), number_format_i18n($count))),
            tag('li', sprintf(__('Confidence: %d%%', 'affinitas'), round(100 * $entry['confidence']))),
            $entry['picture'] ? tag('li', tag('a', ['href' => output_url($entry['picture'])], __('Aligned contents', 'affinitas'), unseen(": $title"))) : null,
        ),
    ];
}

/** @param list<string> $borne */
function waiting_names(string $kind, array $borne): ?Html
{
    $rows = [];
    foreach (names_of($kind) as ['name' => $name, 'members' => $members]) {
        if (!in_array($name, $borne, true) && !in_array($name, last_outcome()['given'] ?? [], true)) {
            $rows[] = [
                tag('bdi', $name),
                joined(array_map(code(...), $members), ' '),
                action_button('save_names', [__('Remove', 'affinitas'), unseen(" $name")], ['kind' => $kind, 'names[0][was]' => $name], 'button-link'),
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
