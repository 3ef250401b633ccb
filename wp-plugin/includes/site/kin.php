<?php

/**
 * The list of a node's closest relatives, each with the reason why it is close.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\bdi;
use function Affinitas\fill;
use function Affinitas\html;
use function Affinitas\joined;
use function Affinitas\tag;

const SHARED_NAMED = 3;

/** @param array<string, mixed> $node */
function kin_of_text(array $node, int $most): Html
{
    $relatives = closest($node, texts(array_column(array_slice($node['relatives'], 0, $most), 0)), $most);
    $witnesses = public_manuscripts(array_merge(...array_column($relatives, 'some')));
    $reason = fn (array $relative): Html => disclosure(
        sprintf(
            /* translators: %s: a number */
            _n('%s shared witness', '%s shared witnesses', $relative['shared'], 'affinitas'),
            number_format_i18n($relative['shared'])
        ),
        node_list(pick($witnesses, $relative['some']), $relative['shared']),
        comparison('texts-tfidf', $node, $relative),
    );
    $wordings = bullets(array_map(bdi(...), $node['wordings'] ?? []));
    return html(
        $wordings ? disclosure(__('Wordings that were joined to this text', 'affinitas'), $wordings) : null,
        kin($node, $relatives, $reason),
        note(__('Affinity runs from 0 to 1 and grows with the witnesses that texts share (tf-idf).', 'affinitas')),
        explore_link(['graph' => 'texts-tfidf', 'node' => $node['id']]),
    );
}

/** @param array<string, mixed> $node */
function kin_of_manuscript(array $node, int $most): Html
{
    $relatives = closest($node, public_manuscripts(array_column($node['relatives'], 0)), $most);
    $texts = texts(array_merge(...array_column($relatives, 'some')));
    $reason = fn (array $relative): Html => $relative['shared'] === 0
        ? note(__('No text in common: close by wording or bibliography.', 'affinitas'))
        : disclosure(
            shared_texts(pick($texts, $relative['some']), $relative['shared']),
            node_list(pick($texts, $relative['some']), $relative['shared']),
            comparison('manuscripts-csvs', $node, $relative),
        );
    $family = entry(entry("i:{$node['family']}")['key'] ?? '-');
    return html(
        kin($node, $relatives, $reason),
        $family ? family_note($family) : null,
        note(__(
            'Affinity runs from 0 to 1 and weighs shared texts, their order and wording, and bibliography (CS-VS).',
            'affinitas'
        )),
        explore_link(['graph' => 'manuscripts-csvs', 'node' => $node['id']]),
    );
}

/**
 * @param array<string, mixed> $node
 * @param array<string, mixed> $relative
 */
function comparison(string $graph, array $node, array $relative): ?Html
{
    $view = ['graph' => $graph, 'node' => $node['id'], 'with' => $relative['id']];
    return viewer_link(__('Compare side by side', 'affinitas'), $view);
}

/** @param array<string, mixed> $family */
function family_note(array $family): Html
{
    [$members, $count, $whole] = witnesses($family);
    /* translators: 1: a family's name, 2: as in "4 manuscripts" */
    $sentence = __('Its family: %1$s (%2$s)', 'affinitas');
    return tag('div.affinitas-site-family', disclosure(
        fill($sentence, bdi(finding_name($family, $whole)), manuscript_count($count)),
        facts([__('Manuscripts', 'affinitas') => node_list($members, $count)] + ($whole ? shown($family)['facts'] : []))
    ));
}

/** @param list<array<string, mixed>> $texts the first of them */
function shared_texts(array $texts, int $count): Html
{
    $names = array_map(bdi(...), array_column(array_slice($texts, 0, SHARED_NAMED), 'cited_as'));
    return fill(
        /* translators: 1: a number, 2: some texts */
        _n('%1$s shared text: %2$s', '%1$s shared texts: %2$s', $count, 'affinitas'),
        number_format_i18n($count),
        joined([...$names, $count > count($names) ? '…' : '']),
    );
}

/**
 * @param array<string, mixed> $node
 * @param array<string, array<string, mixed>> $showable
 * @return array<int, array<string, mixed>> by their positions in the node's line, to which its ties refer
 */
function closest(array $node, array $showable, int $most): array
{
    $relatives = [];
    foreach ($node['relatives'] as $position => [$id, $weight, $shared, $some]) {
        if (isset($showable[$id])) {
            $affinity = number_format_i18n($weight, $node['decimals'][$position] ?? 2);
            $relatives[$position] = compact('weight', 'affinity', 'shared', 'some') + $showable[$id];
        }
    }
    return array_slice($relatives, 0, $most, true);
}

/**
 * @param array<string, mixed> $node
 * @param array<int, array<string, mixed>> $relatives
 * @param callable(array<string, mixed>): Html $reason
 */
function kin(array $node, array $relatives, callable $reason): Html
{
    if (!$relatives) {
        return notice(__('No relative has been found.', 'affinitas'));
    }
    // The two measures, and catalogues, differ so much in scale that bars and lines go by the closest.
    $strongest = max(array_column($relatives, 'weight')) ?: 1;
    $item = fn (array $relative): Html => tag('li', tag(
        'div.affinitas-site-relative',
        tag('span', node_name($relative)),
        tag(
            'span.affinitas-site-affinity',
            ['style' => sprintf('--affinity:%.2F', $relative['weight'] / $strongest)],
            tag('span.affinitas-site-unseen', __('Affinity', 'affinitas'), ' '),
            $relative['affinity'],
        ),
    ), $reason($relative));
    $graph = neighbourhood($node, $relatives, $strongest);
    return tag('div.affinitas-site-kin', tag('ol', array_map($item, $relatives)), $graph);
}
