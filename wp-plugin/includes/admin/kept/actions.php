<?php

/**
 * Keeping a result, changing its title and note, and deleting it.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use function Affinitas\{manifest, purge_page_caches_later};
use function Affinitas\Kept\{amend, discard, keep, parts_of, record};

const LONGEST_KEPT_TITLE = 200;
const LONGEST_KEPT_NOTE = 5000;

/** @return array{title: string, note: string} */
function typed_words(): array
{
    return ['title' => preg_replace('/\s+/u', ' ', typed('title')), 'note' => str_replace("\r\n", "\n", typed('note'))];
}

/**
 * The form comes back as it was typed.
 *
 * @return array<string, mixed>
 */
function not_kept(string $why): array
{
    return outcome('error', $why, ['typed' => ['id' => typed('id')] + typed_words(), 'url' => tab_url('affinitas-kept')]);
}

/** @return ?array<string, mixed> */
function refuse_words(): ?array
{
    ['title' => $title, 'note' => $note] = typed_words();
    return $title === '' || mb_strlen($title) > LONGEST_KEPT_TITLE || mb_strlen($note) > LONGEST_KEPT_NOTE
        /* translators: two numbers */
        ? not_kept(sprintf(__('Nothing was saved. Give a title of up to %1$d characters, and a note of up to %2$d.', 'affinitas'), LONGEST_KEPT_TITLE, LONGEST_KEPT_NOTE))
        : null;
}

/** @return array<string, mixed> */
function keep_result(): array
{
    if ($refusal = refuse_words()) {
        return $refusal;
    }
    $manifest = manifest();
    if (!$parts = ($manifest['inputs'] ?? null) === typed('inputs') ? parts_of($manifest) : null) {
        return not_kept(__('Nothing was kept, because the result has changed since you opened this page. Please look at the present one first.', 'affinitas'));
    }
    if (!$id = keep($parts, typed_words())) {
        return not_kept(__('Nothing was kept, because the database refused it. Please check its free space.', 'affinitas'));
    }
    purge_page_caches_later();
    /* translators: %s: a title */
    return outcome('success', sprintf(__('The result is kept as “%s”.', 'affinitas'), record($id)['title']));
}

/** @return array<string, mixed> */
function amend_result(): array
{
    purge_page_caches_later();
    return refuse_words() ?? (record(typed('id')) && amend(typed('id'), typed_words())
        ? outcome('success', __('Saved.', 'affinitas'))
        : not_kept(__('Nothing was changed, because somebody has just changed or deleted this result.', 'affinitas')));
}

/** @return array<string, mixed> */
function discard_result(): array
{
    purge_page_caches_later();
    return discard(typed('id'))
        ? outcome('success', __('The kept result is deleted.', 'affinitas'))
        : outcome('error', __('Nothing was changed, because somebody has just changed or deleted this result.', 'affinitas'));
}
