<?php

/**
 * The meta box: a manuscript's texts in order, its other facts, and whether it is left out.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;
use WP_Post;

use function Affinitas\{fill, html, tag};
use function Affinitas\can_manage;
use function Affinitas\decoded;
use function Affinitas\is_manuscript;
use function Affinitas\is_public_manuscript;
use function Affinitas\manuscript_id;
use function Affinitas\meta_rows;
use function Affinitas\meta_value;
use function Affinitas\settings;
use function Affinitas\tei_contents;

use const Affinitas\ID_KEY;
use const Affinitas\LONGEST_ID;
use const Affinitas\META_KEYS;
use const Affinitas\MOST_TEXTS;
use const Affinitas\TEXTS_KEY;

/** A draft has it too, as it may be moved below the parent before it is saved. */
function has_box(?WP_Post $post): bool
{
    return $post?->post_type === settings()['post_type']
        && (is_manuscript($post) || in_array($post->post_status, ['auto-draft', 'draft', 'pending'], true));
}

function add_box(string $type, mixed $post): void
{
    // After a save the block editor fetches this screen once more, and discards it.
    if ($post instanceof WP_Post && has_box($post) && !wp_is_json_request()) {
        add_meta_box('affinitas', __('Manuscript (Affinitas)', 'affinitas'), fn () => print(box($post)), $type, 'normal', 'high');
        // The Custom Fields box would send these keys too, with values that may be stale.
        add_filter('is_protected_meta', fn (mixed $is, mixed $key): bool => $is || in_array($key, META_KEYS, true), 10, 2);
    }
}

function box(WP_Post $post): Html
{
    $id = manuscript_id($post);
    $tei = $id === '' ? null : tei_contents($id);
    $refused = decoded(get_transient(refusal_key($post->ID)));
    $contents = html(
        is_public_manuscript($post) ? null : tag('p.description', when_manuscript()),
        $refused ? [notice('error', __('Your last change here was not saved.', 'affinitas') . ' ' . $refused['message']), hidden('affinitas_refused', '1')] : null,
        tag(
            'div.affinitas-columns',
            $tei ? tei_texts($tei) : texts_editor($post, $refused['typed'] ?? []),
            tag('div.affinitas-facts', facts($post, $tei !== null, $refused['typed'] ?? []), can_manage() ? leave_out_field($id) : null),
        ),
    );
    return tag(
        'div.affinitas-admin.affinitas-box',
        ['data-known' => known_url('texts')],
        hidden('affinitas_nonce', wp_create_nonce("affinitas_box_$post->ID")),
        is_manuscript($post) ? $contents : tag('details', tag('summary', __('Describe this page as a manuscript', 'affinitas')), $contents),
    );
}

/** @param array{file: string, texts: list<string>} $tei */
function tei_texts(array $tei): Html
{
    $line = fn (string $text): Html => tag('li', ['data-id' => $text], code($text), tag('span.affinitas-title'));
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
    $plain = ['id' => 'affinitas-plain', 'name' => field_name(TEXTS_KEY), 'rows' => 12, 'spellcheck' => 'false', 'dir' => 'auto'];
    $adder = ['type' => 'text', 'id' => 'affinitas-add', 'aria-describedby' => 'affinitas-add-help'];
    return tag(
        'div.affinitas-editor',
        ['data-most' => MOST_TEXTS, 'data-longest' => LONGEST_ID],
        tag(
            'div.affinitas-heading',
            tag('h3', __('Texts, in the order of the codex', 'affinitas')),
            tag('button.button-link.affinitas-switch', ['type' => 'button', 'hidden' => true], __('Edit as plain text', 'affinitas')),
        ),
        tag('div.affinitas-plain', tag('label', ['for' => $plain['id']], __('One id a line', 'affinitas')), tag('textarea', $plain, $refused[TEXTS_KEY] ?? $stored)),
        stamp_field(TEXTS_KEY, $stored),
        tag(
            'div.affinitas-listed',
            ['hidden' => true],
            tag('ol.affinitas-texts'),
            tag('p.description', ['id' => 'affinitas-move-help'], __('Drag a text by its handle, or focus the handle and press the arrow keys.', 'affinitas')),
            tag('label', ['for' => $adder['id']], __('Add a text', 'affinitas')),
            tag('div.affinitas-adder', tag('div.affinitas-completing', tag('input', $adder)), tag('button.button', ['type' => 'button'], __('Add', 'affinitas'))),
            tag('p.description', ['id' => 'affinitas-add-help'], __('Type an id or part of a title, or paste a whole list.', 'affinitas')),
        ),
        tag('p.affinitas-error', ['role' => 'alert']),
    );
}

/**
 * @param array<string, string> $refused
 * @return list<Html>
 */
function facts(WP_Post $post, bool $from_tei, array $refused): array
{
    $fields = [ID_KEY => [__('Id', 'affinitas'), __('If empty, the page’s slug. A TEI file with this id becomes the source.', 'affinitas')]] + ($from_tei ? [] : [
        'head-title-main' => [__('Shelfmark', 'affinitas'), __('If empty, the page’s title.', 'affinitas')],
        'origDate-notBefore' => [__('Not before (year)', 'affinitas'), null],
        'origDate-notAfter' => [__('Not after (year)', 'affinitas'), null],
        'origPlace' => [__('Place of origin', 'affinitas'), null],
    ]);
    $facts = [];
    foreach ($fields as $key => [$label, $help]) {
        $stored = strtr(meta_value($post->ID, $key), "\r\n", '  ');
        $facts[] = tag(
            "div.affinitas-$key",
            tag('label', ['for' => "affinitas-$key"], $label),
            tag('input', [
                'type' => 'text',
                'id' => "affinitas-$key",
                'name' => field_name($key),
                'value' => $refused[$key] ?? $stored,
                'dir' => 'auto',
                'maxlength' => $key === ID_KEY ? LONGEST_ID : null,
                'placeholder' => $key === ID_KEY ? urldecode($post->post_name) : null,
                'aria-describedby' => $help ? "affinitas-$key-help" : null,
            ]),
            stamp_field($key, $stored),
            $help ? tag('p.description', ['id' => "affinitas-$key-help"], $help) : null,
        );
    }
    return $facts;
}

function leave_out_field(string $id): Html
{
    $is_out = is_among($id, left_out('manuscripts'));
    $box = ['type' => 'checkbox', 'name' => field_name('leave-out'), 'value' => '1', 'checked' => $is_out, 'aria-describedby' => 'affinitas-leave-help'];
    return tag(
        'div',
        tag('label.affinitas-check', tag('input', $box), __('Leave out of the analysis', 'affinitas')),
        stamp_field('leave-out', (string) $is_out),
        tag('p.description', ['id' => 'affinitas-leave-help'], __('For a modern copy, say. The page stays published.', 'affinitas')),
    );
}
