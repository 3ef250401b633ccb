<?php

/**
 * Whose relatives a page shows: those of its own manuscript or text, or of the one that it names.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\html;
use function Affinitas\is_manuscript;
use function Affinitas\is_public;
use function Affinitas\meta_value;
use function Affinitas\page_entry;
use function Affinitas\settings;
use function Affinitas\tag;

use const Affinitas\ID_KEY;

const MOST_RELATIVES = 10;
const OWN_RELATIVES = 'affinitas-site-own';

function render_relatives(string $manuscript, string $text, string $count, string $heading): Html
{
    $most = whole_number('count', $count, 1, MOST_RELATIVES);
    if ($manuscript !== '' && $text !== '') {
        throw new \DomainException(__('Give a manuscript or a text, not both.', 'affinitas'));
    }
    $own = $manuscript === '' && $text === '';
    $post = get_post();
    if ($own && !($post && (is_manuscript($post) || meta_value($post->ID, ID_KEY) !== ''))) {
        throw new \DomainException(__(
            'This is not a manuscript’s page or a text’s, so name the one whose relatives to show.',
            'affinitas'
        ));
    }
    $list = part('relatives', [$manuscript, $text, $most, $heading], __('Show the closest relatives', 'affinitas'));
    return tag('div.affinitas-site-relatives', ['class' => $own ? OWN_RELATIVES : ''], $list);
}

function relatives(string $manuscript, string $text, int $most, string $heading): Html
{
    return match (true) {
        shown_manifest() === null => offline_notice(),
        $text !== '' => text_relatives($text, $most, $heading),
        $manuscript !== '' => manuscript_relatives($manuscript, $most, $heading),
        default => own_relatives($most, $heading),
    };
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
    if (!$is_the_page || would_be_kept() || !appends_to($post)) {
        return $content;
    }
    if (str_contains((string) $content, OWN_RELATIVES)) {
        return $content;
    }
    wp_enqueue_style('affinitas-site');
    // A page that has no relatives now may have some while a cache still keeps this copy.
    $label = may_have_relatives($post) ? __('Show the closest relatives', 'affinitas') : null;
    return $content . tag('div.affinitas-block', part('appended_relatives', [], $label));
}

/** Pages that are only lists may stand among the manuscripts. */
function may_have_relatives(\WP_Post $post): bool
{
    return shown_manifest() === null || page_entry($post->ID);
}

function appended_relatives(): ?Html
{
    $post = get_post();
    $has_list = $post && appends_to($post) && may_have_relatives($post);
    return $has_list ? relatives('', '', defaults('relatives')['count'], '') : null;
}

function own_relatives(int $most, string $heading): Html
{
    $post = get_post();
    $line = $post ? page_entry($post->ID) : null;
    if ($line && $node = current(public_manuscripts([$line['id']]))) {
        return html(heading($heading, __('Closest relatives', 'affinitas')), kin_of_manuscript($node, $most));
    }
    $text = $post && !$line ? text_of_page($post) : null;
    if ($text !== null) {
        $title = heading($heading, __('Texts that travel with this one', 'affinitas'));
        return html($title, kin_of_text(texts([$text])[$text], $most));
    }
    throw new \DomainException(
        __('Relatives are listed once this page’s manuscript or text is public and in the graphs.', 'affinitas')
    );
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
