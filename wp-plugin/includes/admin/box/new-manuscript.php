<?php

/**
 * A link that opens a new page as a manuscript: below the parent, and with its id if that is known.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use WP_Post;

use function Affinitas\{can_manage, parent_page, settings};

use const Affinitas\ID_KEY;

function new_manuscript_url(string $id = ''): string
{
    $query = ['post_type' => settings()['post_type'], 'affinitas_id' => $id];
    return admin_url('post-new.php?' . http_build_query($query));
}

/** In Affinitas's menu, and beside WordPress's own link for a new page. */
function add_new_manuscript_links(): void
{
    $type = get_post_type_object(settings()['post_type']);
    if (!$type) {
        return;
    }
    $link = str_replace(admin_url(), '', new_manuscript_url());
    $menu = $type->name === 'post' ? 'edit.php' : "edit.php?post_type=$type->name";
    foreach (can_manage() ? [$menu, 'affinitas'] : [$menu] as $parent) {
        add_submenu_page($parent, '', __('Add a manuscript', 'affinitas'), $type->cap->create_posts, $link);
    }
}

/** Runs when WordPress has made the empty draft that its editor starts from. */
function prepare_new_manuscript(string $title, WP_Post $draft): string
{
    if (!isset($_GET['affinitas_id']) || $draft->post_type !== settings()['post_type']) {
        return $title;
    }
    $draft->post_parent = parent_page()?->ID ?? 0;
    wp_update_post(['ID' => $draft->ID, 'post_parent' => $draft->post_parent]);
    if (($id = typed('affinitas_id')) !== '') {
        add_post_meta($draft->ID, ID_KEY, wp_slash($id));
    }
    return $id;
}

function when_manuscript(): string
{
    return settings()['parent'] === ''
        ? __('A manuscript enters the graphs once it is published, without a password.', 'affinitas')
        : sprintf(
            /* translators: %s: the title of the parent page */
            __('A manuscript enters the graphs once it is published below “%s”, without a password.', 'affinitas'),
            parent_title(),
        );
}

function parent_title(): string
{
    $parent = parent_page();
    return $parent ? wp_specialchars_decode(get_post_field('post_title', $parent)) : settings()['parent'];
}
