<?php

/**
 * The meta box: a manuscript's texts in order, its other facts, and whether it is left out.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;
use WP_Post;

use function Affinitas\{box_warnings, can_manage, decoded, html, is_among, is_manuscript, is_public_manuscript};
use function Affinitas\{leads_to_manuscripts, left_out, manuscript_id, meta_value, parent_page, settings, tag, tei_contents};

use const Affinitas\{ADOPT, ID_KEY, LEAVE_OUT, LONGEST_ID, META_KEYS};

/** Any page may become a manuscript, but for the parent and those above it. */
function has_box(?WP_Post $post): bool
{
    return $post?->post_type === settings()['post_type'] && !leads_to_manuscripts($post);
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

function enqueue_box(): void
{
    if (get_current_screen()?->base === 'post' && has_box(get_post())) {
        enqueue('box/box.css');
        enqueue('box/rows.js');
        enqueue('box/ordering.js');
        enqueue('box/texts.js', 'affinitas-completion', 'affinitas-ordering', 'affinitas-rows');
        enqueue('box/saving.js', 'affinitas-texts', 'wp-api-fetch');
    }
}

function box(WP_Post $post): Html
{
    $id = manuscript_id($post);
    $tei = $id === '' ? null : tei_contents($id);
    $refused = decoded(get_transient(refusal_key($post->ID)));
    $contents = html(
        is_manuscript($post) ? null : adopt_field(),
        is_public_manuscript($post) ? null : tag('p.description', when_manuscript()),
        tag('div.affinitas-warnings', ['role' => 'status'], box_warnings($post, $id)),
        $refused ? [notice('error', __('Your last change here was not saved.', 'affinitas') . ' ' . $refused['message']), hidden('affinitas_refused', '1')] : null,
        tag('div.affinitas-unsaved', ['hidden' => true], notice('warning', __('This tab still holds changes to this box that were never saved.', 'affinitas'), buttons(
            tag('button.button', ['type' => 'button', 'value' => 'restore'], __('Restore them', 'affinitas')),
            tag('button.button-link', ['type' => 'button'], __('Discard them', 'affinitas')),
        ))),
        tag(
            'div.affinitas-columns',
            $tei ? tei_texts($tei) : texts_editor($post, $refused['typed'] ?? []),
            tag('div.affinitas-facts', facts($post, $tei !== null, $refused['typed'] ?? []), can_manage() ? leave_out_field($id) : null),
        ),
    );
    return tag(
        'div.affinitas-admin.affinitas-box',
        ['data-known' => known_url('texts'), 'data-post' => $post->ID, 'data-meta' => implode(' ', META_KEYS)],
        is_manuscript($post) ? $contents : tag('details', tag('summary', __('Describe this page as a manuscript', 'affinitas')), $contents),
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
        'origDate-notBefore' => [__('Not before', 'affinitas'), __('A year, or a century such as “s. IX”.', 'affinitas')],
        'origDate-notAfter' => [__('Not after', 'affinitas'), null],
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
                'autocomplete' => 'off',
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
    $help = __('For a modern copy, say. The page stays published.', 'affinitas');
    return box_checkbox(LEAVE_OUT, is_among($id, left_out('manuscripts')), __('Leave out of the analysis', 'affinitas'), $help);
}

function adopt_field(): ?Html
{
    /* translators: %s: the title of the parent page */
    $help = sprintf(__('Saving moves it below “%s”, which changes its address.', 'affinitas'), parent_title());
    return parent_page() ? box_checkbox(ADOPT, false, __('Make this page a manuscript', 'affinitas'), $help) : null;
}

function box_checkbox(string $key, bool $is_checked, string $label, string $help): Html
{
    $field = ['type' => 'checkbox', 'name' => field_name($key), 'value' => '1', 'checked' => $is_checked, 'autocomplete' => 'off', 'aria-describedby' => "affinitas-$key-help"];
    return tag(
        "div.affinitas-$key",
        tag('label.affinitas-check', tag('input', $field), $label),
        stamp_field($key, (string) $is_checked),
        tag('p.description', ['id' => "affinitas-$key-help"], $help),
    );
}
