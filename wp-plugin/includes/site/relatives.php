<?php

/**
 * Whose relatives a page shows: its own manuscript's, or those of the manuscript or text that it names.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\html;
use function Affinitas\is_manuscript;
use function Affinitas\is_public;
use function Affinitas\page_entry;
use function Affinitas\settings;
use function Affinitas\tag;

const MOST_RELATIVES = 10;
const OWN_RELATIVES = 'affinitas-site-own';

function render_relatives(string $manuscript, string $text, string $count, string $heading): Html
{
    $most = whole_number('count', $count, 1, MOST_RELATIVES);
    if ($manuscript !== '' && $text !== '') {
        throw new \DomainException(__('Give a manuscript or a text, not both.', 'affinitas'));
    }
    $own = $manuscript === '' && $text === '';
    if ($own && !(get_post() && is_manuscript(get_post()))) {
        throw new \DomainException(
            __('This is not a manuscript’s page, so name the manuscript or text whose relatives to show.', 'affinitas')
        );
    }
    $html = match (true) {
        shown_manifest() === null => offline_notice(),
        $own => own_relatives($most, $heading),
        $text !== '' => text_relatives($text, $most, $heading),
        default => manuscript_relatives($manuscript, $most, $heading),
    };
    return tag('div.affinitas-site-relatives', ['class' => $own ? OWN_RELATIVES : ''], $html);
}

function appends_to(\WP_Post $post): bool
{
    return !empty(settings()['append_relatives']) && is_public($post) && is_manuscript($post);
}

function append_relatives(mixed $content): mixed
{
    $post = get_post();
    // Plugins run this filter on other text too, and in the head to describe the page to search engines.
    $is_the_page = is_singular() && in_the_loop() && $post?->ID === get_queried_object_id() && !doing_action('wp_head');
    if (!$is_the_page || !appends_to($post) || str_contains((string) $content, OWN_RELATIVES)) {
        return $content;
    }
    forbid_caching();
    return shown_manifest() === null || page_entry($post->ID) ? $content . render('relatives', []) : $content;
}

function own_relatives(int $most, string $heading): Html
{
    $line = page_entry((int) get_the_ID());
    $node = $line ? current(public_manuscripts([$line['id']])) : false;
    if (!$node) {
        return notice(__('Relatives are listed once this manuscript is public and its texts are known.', 'affinitas'));
    }
    return html(heading($heading, __('Closest relatives', 'affinitas')), kin_of_manuscript($node, $most));
}

function manuscript_relatives(string $typed, int $most, string $heading): Html
{
    $node = find_node('m:', $typed, public_manuscripts(...));
    /* translators: %s: a manuscript's shelfmark */
    $usual = sprintf(__('Closest relatives of %s', 'affinitas'), $node['label']);
    return html(heading($heading, $usual), kin_of_manuscript($node, $most));
}

function text_relatives(string $typed, int $most, string $heading): Html
{
    $node = find_node('t:', $typed, texts(...));
    /* translators: %s: a text's id and title */
    $usual = sprintf(__('Texts that travel with %s', 'affinitas'), $node['label']);
    return html(heading($heading, $usual), kin_of_text($node, $most));
}
