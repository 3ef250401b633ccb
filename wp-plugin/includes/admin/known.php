<?php

/**
 * The ids that the published result knows, for completion.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use function Affinitas\can_manage;
use function Affinitas\manifest;
use function Affinitas\settings;
use function Affinitas\Site\lines;

function known_url(string $kind): string
{
    return ajax_url('known', ['kind' => $kind, 'v' => manifest()['publication'] ?? '']);
}

function can_edit_manuscripts(): bool
{
    $type = get_post_type_object(settings()['post_type']);
    return can_manage() || ($type !== null && current_user_can($type->cap->edit_posts));
}

/** @return list<array{string, string, string, bool}> Id, title or label, author, and whether the id is inferred. */
function known(): array
{
    // The address names the publication, so a browser need fetch the list only once for all its pages.
    if (typed('v') === (manifest()['publication'] ?? null)) {
        header('Cache-Control: private, max-age=' . HOUR_IN_SECONDS);
    }
    $known = [];
    foreach (lines(typed('kind') === 'manuscripts' ? 'm:' : 't:') as $id => $json) {
        $node = json_decode($json, true);
        $known[] = [$id, $node['title'] ?? $node['label'], $node['author'] ?? '', $node['inferred'] ?? false];
    }
    return $known;
}
