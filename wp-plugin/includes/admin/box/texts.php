<?php

/**
 * The meta box's list of texts: to edit, or to read where a TEI file is the source.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;
use WP_Post;

use function Affinitas\{fill, item_in, manifest, meta_rows, tag};

use const Affinitas\{LONGEST_TITLE, MOST_TEXTS, TEXTS_KEY};

/** @param array{file: string, texts: list<string>} $tei */
function tei_texts(array $tei): Html
{
    $line = fn (string $row): Html => tag('li', ['data-row' => $row], code(implode(': ', item_in($row) ?? [$row])));
    return tag(
        'div',
        tag('h3', __('Texts, in the order of the codex', 'affinitas')),
        tag('p.description', icon('lock'), fill(__('Texts, date and place come from the TEI file %s. Change them there.', 'affinitas'), code($tei['file']))),
        $tei['texts'] ? tag('ol.affinitas-texts', ['tabindex' => 0, 'aria-label' => __('Texts', 'affinitas')], array_map($line, $tei['texts'])) : tag('p', __('The file names no text that the profile knows.', 'affinitas')),
    );
}

/**
 * One field holds the whole list, since PHP drops all but the first 1,000 fields of a form.
 *
 * @param array<string, string> $refused
 */
function texts_editor(WP_Post $post, array $refused): Html
{
    $stored = implode("\n", meta_rows($post->ID, TEXTS_KEY));
    $plain = ['id' => 'affinitas-plain', 'name' => field_name(TEXTS_KEY), 'rows' => 12, 'spellcheck' => 'false', 'dir' => 'auto', 'autocomplete' => 'off'];
    return tag(
        'div.affinitas-editor',
        ['data-most' => MOST_TEXTS],
        tag(
            'div.affinitas-heading',
            tag('h3', __('Texts, in the order of the codex', 'affinitas')),
            tag('button.button-link.affinitas-switch', ['type' => 'button', 'hidden' => true], __('Edit as plain text', 'affinitas')),
        ),
        tag(
            'div.affinitas-plain',
            tag('label', ['for' => $plain['id']], __('One id a line', 'affinitas')),
            tag('textarea', $plain, $refused[TEXTS_KEY] ?? $stored),
            tag('p.description', ['hidden' => true], __('For a text without an id, write: Author | Title. Put an id that holds spaces or commas in "quotes".', 'affinitas')),
        ),
        stamp_field(TEXTS_KEY, $stored),
        tag(
            'div.affinitas-listed',
            ['hidden' => true],
            tag('ol.affinitas-texts'),
            tag('p.description', ['id' => 'affinitas-move-help'], __('Drag a text by its handle, or focus the handle and press the arrow keys.', 'affinitas')),
            id_adder(),
            title_adder(),
        ),
        tag('p.affinitas-error', ['role' => 'alert']),
    );
}

/** @return list<Html> */
function id_adder(): array
{
    $field = ['type' => 'text', 'id' => 'affinitas-add', 'dir' => 'auto', 'aria-describedby' => 'affinitas-add-help'];
    return [
        tag('label', ['for' => $field['id']], __('Add a text', 'affinitas')),
        tag('div.affinitas-adder', tag('div.affinitas-completing', tag('input', $field)), tag('button.button', ['type' => 'button'], __('Add', 'affinitas'))),
        tag('p.description', ['id' => 'affinitas-add-help'], __('Type an id or part of a title, or paste a whole list.', 'affinitas')),
    ];
}

function title_adder(): Html
{
    $field = fn (string $name, string $label): Html => tag(
        'div',
        tag('label', ['for' => "affinitas-new-$name"], $label),
        tag('input', ['type' => 'text', 'id' => "affinitas-new-$name", 'dir' => 'auto', 'autocomplete' => 'off', 'maxlength' => LONGEST_TITLE]),
    );
    return tag(
        'fieldset.affinitas-titled',
        tag('legend', __('Add a text that has no id', 'affinitas')),
        tag(
            'div',
            $field('author', __('Author', 'affinitas')),
            $field('title', __('Title', 'affinitas')),
            tag('button.button', ['type' => 'button'], __('Add by title', 'affinitas')),
        ),
        (manifest()['settings']['identify'] ?? null) === 'ids' ? tag('p.description', __('It enters the graphs once the settings identify texts by their titles too.', 'affinitas')) : null,
    );
}
