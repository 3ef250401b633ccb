<?php

/**
 * The four views, each a shortcode and a block with one render function.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\tag;

use const Affinitas\FILE;

/** Block name => shortcode. The block's block.json has the attributes and defaults of both. */
const VIEWS = [
    'viewer' => 'affinitas',
    'relatives' => 'affinitas_relatives',
    'collections' => 'affinitas_collections',
    'downloads' => 'affinitas_downloads',
];

/** These read the result only inside part(). Any other view is a part as a whole. */
const VIEWS_WITH_PARTS = ['viewer', 'relatives', 'collections'];

function register_views(): void
{
    foreach (VIEWS as $view => $shortcode) {
        register_block_type(dirname(FILE) . "/blocks/$view", [
            'render_callback' => fn (array $attributes): string => render(
                $view,
                array_intersect_key($attributes, defaults($view)),
                is_block: true
            ),
        ]);
        add_shortcode($shortcode, fn (array|string $typed): string => render($view, as_meant((array) $typed)));
    }
}

/** Unlike has_shortcode(), this passes over one that is only quoted, as [[affinitas]]. */
function has_view(\WP_Post $post, string $view): bool
{
    return has_block("affinitas/$view", $post)
        || preg_match('/(?<!\[)\[' . VIEWS[$view] . '[\s\/\]]/', $post->post_content);
}

/**
 * From the file, since other plugins add attributes of their own to registered blocks.
 *
 * @return array<string, int|string>
 */
function defaults(string $view): array
{
    $block = json_decode(file_get_contents(dirname(FILE) . "/blocks/$view/block.json"), true);
    return array_map(fn (array $attribute): int|string => $attribute['default'], $block['attributes']);
}

/** @param array<int|string, int|float|string> $attributes */
function render(string $view, array $attributes, bool $is_block = false): string
{
    if (would_be_kept()) {
        return '';
    }
    $class = 'affinitas-block';
    try {
        $arguments = with_defaults($attributes, defaults($view));
        $align = choice('align', $arguments['align'] ?: 'none', ['none', 'wide', 'full']);
        unset($arguments['align']);
        $html = in_array($view, VIEWS_WITH_PARTS, true)
            ? (__NAMESPACE__ . "\\render_$view")(...$arguments)
            : part("render_$view", $arguments, __('Show the list', 'affinitas'));
        $class .= $align === 'none' ? '' : " align$align";
    } catch (\DomainException $mistake) {
        if (!$html = mistake_notice($mistake)) {
            return '';
        }
    }
    wp_enqueue_style('affinitas-site');
    $wrapper = $is_block ? get_block_wrapper_attributes(['class' => $class]) : "class=\"$class\"";
    return "<div $wrapper>$html</div>";
}

function mistake_notice(\DomainException $mistake): ?Html
{
    $start = tag('strong', __('Affinitas, for editors only:', 'affinitas'));
    return current_user_can('edit_posts')
        ? tag('p.affinitas-site-notice.affinitas-site-mistake', $start, ' ', $mistake->getMessage())
        : null;
}
