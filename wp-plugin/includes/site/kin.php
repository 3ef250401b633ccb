<?php

/**
 * The list of a node's closest relatives, each with the reason why it is close.
 */

declare(strict_types=1);

namespace Affinitas\Site;

/** @param array<string, mixed> $node */
function kin_of_text(array $node, int $most): string
{
    $relatives = closest($node, texts(array_column(array_slice($node['relatives'], 0, $most), 0)), $most);
    $witnesses = public_manuscripts(array_merge(...array_column($relatives, 'some')));
    $reason = fn (array $relative): string => disclosure(
        sprintf(
            /* translators: %s: a number */
            _n('%s shared witness', '%s shared witnesses', $relative['shared'], 'affinitas'),
            number_format_i18n($relative['shared'])
        ),
        node_list(pick($witnesses, $relative['some']), $relative['shared'])
            . comparison('texts-tfidf', $node, $relative)
    );
    return kin($node, $relatives, $reason)
        . note(__('Affinity runs from 0 to 1 and grows with the witnesses that texts share (tf-idf).', 'affinitas'))
        . explore_link(['graph' => 'texts-tfidf', 'node' => $node['id']]);
}

/** @param array<string, mixed> $node */
function kin_of_manuscript(array $node, int $most): string
{
    $key = entry("p:{$node['page']}")['family'] ?? null;
    $family = $key ? entry($key) : null;
    $members = array_slice($family['manuscripts'] ?? [], 0, MOST_RELATIVES);
    $manuscripts = public_manuscripts([...array_column($node['relatives'], 0), ...$members]);
    $relatives = closest($node, $manuscripts, $most);
    $texts = texts(array_merge(...array_column($relatives, 'some')));
    $reason = fn (array $relative): string => $relative['shared'] === 0
        ? note(__('No text in common: close by wording or bibliography.', 'affinitas'))
        : disclosure(
            shared_texts($relative),
            node_list(pick($texts, $relative['some']), $relative['shared'])
                . comparison('manuscripts-csvs', $node, $relative)
        );
    return kin($node, $relatives, $reason)
        . ($family ? family_note($family, pick($manuscripts, $members)) : '')
        . note(__(
            'Affinity runs from 0 to 1 and weighs shared texts, their order and wording, and bibliography (CS-VS).',
            'affinitas'
        ))
        . explore_link(['graph' => 'manuscripts-csvs', 'node' => $node['id']]);
}

/**
 * @param array<string, mixed> $node
 * @param array<string, mixed> $relative
 */
function comparison(string $graph, array $node, array $relative): string
{
    $view = ['graph' => $graph, 'node' => $node['id'], 'with' => $relative['id']];
    return viewer_link(__('Compare side by side', 'affinitas'), $view);
}

/**
 * @param array<string, mixed> $family
 * @param list<array<string, mixed>> $members the first of them
 */
function family_note(array $family, array $members): string
{
    $count = count($members) + max(0, count($family['manuscripts']) - MOST_RELATIVES);
    /* translators: 1: a family's name, 2: as in "4 manuscripts" */
    $summary = sprintf(__('Belongs to %1$s (%2$s)', 'affinitas'), family_name($family), manuscript_count($count));
    return '<div class="affinitas-site-family">' . disclosure($summary, facts([
        __('Manuscripts', 'affinitas') => node_list($members, $count),
        __('Confidence', 'affinitas') => confidence($family['confidence']),
    ])) . '</div>';
}

/** @param array<string, mixed> $relative */
function shared_texts(array $relative): string
{
    return sprintf(
        /* translators: 1: a number, 2: the ids of some texts */
        _n('%1$s shared text: %2$s', '%1$s shared texts: %2$s', $relative['shared'], 'affinitas'),
        number_format_i18n($relative['shared']),
        first_ids($relative['some'], 3, $relative['shared'])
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
            $relatives[$position] = compact('weight', 'shared', 'some') + $showable[$id];
        }
    }
    return array_slice($relatives, 0, $most, true);
}

/**
 * @param array<string, mixed> $node
 * @param array<int, array<string, mixed>> $relatives
 * @param callable(array<string, mixed>): string $reason
 */
function kin(array $node, array $relatives, callable $reason): string
{
    if (!$relatives) {
        return notice(__('No relative has been found.', 'affinitas'));
    }
    // The two measures, and catalogues, differ so much in scale that bars and lines go by the closest.
    $strongest = max(array_column($relatives, 'weight')) ?: 1;
    $items = '';
    foreach ($relatives as $relative) {
        $items .= sprintf(
            '<li><div class="affinitas-site-relative"><span>%s</span>'
            . '<span class="affinitas-site-affinity" style="--affinity:%.2F">'
            . '<span class="affinitas-site-unseen">%s </span>%s</span></div>%s</li>',
            node_name($relative),
            $relative['weight'] / $strongest,
            text(__('Affinity', 'affinitas')),
            affinity($relative['weight']),
            $reason($relative)
        );
    }
    $graph = neighbourhood($node, $relatives, $strongest);
    return "<div class=\"affinitas-site-kin\"><ol>$items</ol>$graph</div>";
}
