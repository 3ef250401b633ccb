<?php

/**
 * The frame of the Texts tab. assets/review fills it.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{decisions_file, fill, tag};
use function Affinitas\Site\viewer_address;

use const Affinitas\MOST_DECISION_BYTES;

function review_tab(): Html
{
    enqueue('review/review.css');
    enqueue('review/steps.js', 'wp-api-fetch');
    enqueue('review/choices.js');
    enqueue('review/cards.js');
    enqueue('review/review.js', 'wp-a11y', 'affinitas-completion', 'affinitas-steps', 'affinitas-choices', 'affinitas-cards');
    $button = fn (string $act, string $label): Html => tag('button.button', ['type' => 'button', 'data-act' => $act], $label);
    $views = ['cases' => __('In doubt', 'affinitas'), 'texts' => __('All texts', 'affinitas'), 'steps' => __('Decisions', 'affinitas')];
    $view = fn (string $name, string $label): Html => tag('button', ['type' => 'button', 'data-view' => $name], $label, ' ', tag('span'));
    $viewer = viewer_address() === '' ? '' : add_query_arg('af-graph', 'manuscripts-csvs', viewer_address());
    $largest = min(wp_convert_hr_to_bytes(ini_get('post_max_size')) ?: PHP_INT_MAX, MOST_DECISION_BYTES);
    return tag(
        'div.affinitas-review',
        ['data-home' => home_url('/'), 'data-viewer' => $viewer, 'data-largest' => $largest],
        tag('noscript', notice('error', __('This tab needs JavaScript.', 'affinitas'))),
        tag('div.affinitas-views', array_map($view, array_keys($views), $views)),
        tag('p', ['data-in' => 'cases'], __('Is it one text, or two? The cases that matter most to the graphs come first. Each decision is saved at once, and can be undone.', 'affinitas')),
        tag('p', ['data-in' => 'texts'], __('Tick wordings to split them off their text. Tick texts or wordings to merge them: they stay ticked while you search.', 'affinitas')),
        tag('p', ['data-in' => 'steps'], __('The latest decision comes first, and wins over earlier ones. An uploaded file adds its decisions, and removes none.', 'affinitas')),
        tag(
            'div.affinitas-buttons',
            ['data-in' => 'steps'],
            action_button('download_decisions', __('Download the decisions', 'affinitas')),
            tag('label', __('Upload decisions', 'affinitas'), ' ', tag('input', ['type' => 'file', 'accept' => '.json'])),
        ),
        review_filters(),
        review_keys(),
        tag(
            'div.affinitas-bulk',
            tag('label', tag('input', ['type' => 'checkbox', 'name' => 'all']), ' ', __('All shown', 'affinitas')),
            tag('span', ['data-in' => 'cases'], $button('one', __('Accept or merge', 'affinitas')), $button('two', __('Split or keep apart', 'affinitas'))),
            tag('span', ['data-in' => 'texts'], $button('one', __('Merge', 'affinitas')), $button('two', __('Split off', 'affinitas'))),
            tag('span', ['data-in' => 'steps'], $button('undo', __('Undo', 'affinitas'))),
            tag('button.button-link', ['type' => 'button', 'data-act' => 'untick']),
        ),
        tag('ul.affinitas-cards'),
        tag('div.affinitas-buttons.affinitas-end', tag('span'), $button('more', __('Show more', 'affinitas'))),
        tag(
            'div.affinitas-progress',
            tag('div.affinitas-trouble', ['role' => 'alert']),
            tag('span'),
            $button('retry', __('Try again', 'affinitas')),
            $button('reload', __('Show the new list', 'affinitas')),
            $button('back', __('Undo my last', 'affinitas')),
        ),
    );
}

function review_filters(): Html
{
    $kinds = [
        '' => __('All kinds', 'affinitas'),
        'join' => __('Doubtful join', 'affinitas'),
        'near-miss' => __('Near miss', 'affinitas'),
        'unlike-titles' => __('Unlike titles', 'affinitas'),
    ];
    $texts = ['' => __('All texts', 'affinitas'), 'inferred' => __('Inferred texts', 'affinitas'), 'joined' => __('With several wordings', 'affinitas')];
    $option = fn (string $value, string $label): Html => tag('option', ['value' => $value], $label);
    $select = fn (string $view, array $options): Html => tag(
        'select',
        ['name' => $view, 'data-in' => $view, 'aria-label' => __('Show only', 'affinitas')],
        array_map($option, array_keys($options), $options),
    );
    $search = __('Search by title, author, incipit, id or shelfmark', 'affinitas');
    return tag('div.affinitas-sieve', tag('input', ['type' => 'search', 'aria-label' => $search, 'placeholder' => $search]), $select('cases', $kinds), $select('texts', $texts));
}

function review_keys(): Html
{
    $keys = array_map(fn (string $key): Html => tag('kbd', $key), ['↓', '↑', '1', '2', 'R', 'X', 'Z', '/']);
    /* translators: each gap is a key */
    return tag('p.description.affinitas-keys', fill(__('In the list: %s %s move, %s one text, %s two texts, %s rename, %s tick, %s undo, %s search', 'affinitas'), ...$keys));
}

function download_decisions(): never
{
    nocache_headers();
    header('Content-Type: application/json; charset=utf-8');
    header('Content-Disposition: attachment; filename="affinitas-decisions.json"');
    exit(decisions_file());
}
