<?php

/**
 * Scripts and styles, loaded only where they are used.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use function Affinitas\manifest;
use function Affinitas\output_url;

use const Affinitas\FILE;
use const Affinitas\VERSION;

const EDITOR_NEEDS = [
    'wp-block-editor',
    'wp-blocks',
    'wp-components',
    'wp-element',
    'wp-i18n',
    'wp-server-side-render',
];

function register_assets(): void
{
    $url = fn (string $path): string => plugins_url($path, FILE);
    wp_register_style('affinitas-site', $url('assets/site/site.css'), [], VERSION);
    wp_register_script('affinitas-viewer', $url('dist/viewer.js'), ['wp-i18n'], VERSION, true);
    wp_script_add_data('affinitas-viewer', 'strategy', 'defer');
    wp_register_script('affinitas-parts', $url('assets/site/parts.js'), [], VERSION, true);
    wp_register_script('affinitas-blocks', $url('assets/site/blocks.js'), EDITOR_NEEDS, VERSION, true);
    foreach (['affinitas-viewer', 'affinitas-blocks'] as $handle) {
        wp_set_script_translations($handle, 'affinitas', dirname(FILE) . '/languages');
    }
}

/** Classic themes print the head before they render a block, which would then show unstyled for a moment. */
function enqueue_style_early(): void
{
    $post = get_queried_object();
    $is_shown = fn (string $view): bool => has_view($post, $view);
    if ($post instanceof \WP_Post && (array_filter(array_keys(VIEWS), $is_shown) || appends_to($post))) {
        wp_enqueue_style('affinitas-site');
    }
}

/** Tells the editor where its lists of manuscripts and texts are. */
function configure_editor(): void
{
    $config = [
        'graphs' => graph_titles(),
        'lists' => list_titles(),
        'nodes' => manifest() === null ? null : [
            'manuscript' => output_url('manuscripts-tfidf.json'),
            'text' => output_url('texts-tfidf.json'),
        ],
    ];
    wp_add_inline_script('affinitas-blocks', 'var affinitasBlocks = ' . wp_json_encode($config) . ';', 'before');
}
