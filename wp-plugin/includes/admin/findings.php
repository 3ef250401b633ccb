<?php

/**
 * The kinds of line in the data report, the gravest first.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{fill, joined, tag};

/** @return array<string, array{string, string}> A title, and what it means or what to do. */
function finding_kinds(): array
{
    return [
        'missing-folder' => [__('The TEI folder cannot be read', 'affinitas'), __('The contents that were last read stand in until it is back.', 'affinitas')],
        'broken-file' => [__('Broken TEI files', 'affinitas'), __('They are left out until they are mended.', 'affinitas')],
        'stale-file' => [__('TEI files that broke', 'affinitas'), __('Their last good contents stand in until they are mended.', 'affinitas')],
        'too-many-texts' => [__('Lists past a limit', 'affinitas'), __('These manuscripts are left out until their lists are shorter.', 'affinitas')],
        'duplicate-page' => [__('Pages that repeat an id', 'affinitas'), __('An earlier page has the same id, so these are left out.', 'affinitas')],
        'duplicate-file' => [__('TEI files that repeat an id', 'affinitas'), __('Another file has the same id, so these are left out.', 'affinitas')],
        'page-without-file' => [__('Pages without a TEI file', 'affinitas'), __('No file has their id, so the texts listed on the page are used.', 'affinitas')],
        'file-without-page' => [__('TEI files without a public page', 'affinitas'), __('A manuscript enters the graphs only once its page is published, without a password.', 'affinitas')],
        'no-texts' => [__('Manuscripts without texts', 'affinitas'), __('They name no text that the profile knows, so they are in no graph.', 'affinitas')],
        'unrecognised' => [__('Ids that the profile does not know', 'affinitas'), __('They are passed over. Correct them, or choose another profile.', 'affinitas')],
        'lookalike' => [__('Ids that look like typos', 'affinitas'), __('Each occurs in one manuscript only and resembles a commoner id. It counts as a text of its own.', 'affinitas')],
        'transcribed-only' => [__('Texts transcribed but missing from the contents', 'affinitas'), __('They count once the list of contents names them.', 'affinitas')],
        'unreadable-date' => [__('Dates that cannot be read', 'affinitas'), __('They count as unknown. Write a year, such as 850.', 'affinitas')],
        'respelled' => [__('Ids that were respelled', 'affinitas'), __('They are read as shown, and need no change if that is right.', 'affinitas')],
    ];
}

/** @param array<string, mixed> $finding */
function finding_subject(array $finding): ?Html
{
    return isset($finding['manuscript']) ? page_link($finding['page'] ?? null, $finding['manuscript']) : null;
}

/** @param array<string, mixed> $finding */
function finding_detail(array $finding): Html
{
    $finding += ['manuscript' => '', 'file' => '', 'text' => '', 'other' => '', 'detail' => ''];
    [$text, $other] = [code($finding['text']), code($finding['other'])];
    $file = $finding['file'] === '' ? null : code($finding['file']);
    $what = match ($finding['kind']) {
        'respelled' => fill(__('%1$s is read as %2$s', 'affinitas'), $text, $other),
        'lookalike' => fill(__('%1$s may be a slip for %2$s', 'affinitas'), $text, $other),
        'duplicate-file' => fill(__('%s is used instead', 'affinitas'), $other),
        'unrecognised', 'transcribed-only' => $text,
        'unreadable-date' => code($finding['detail']),
        'file-without-page' => empty($finding['page'])
            ? tag('a', ['href' => new_manuscript_url($finding['manuscript'])], __('Add its page', 'affinitas'), unseen(" {$finding['manuscript']}"))
            : null,
        default => $finding['detail'] === '' ? null : tag('span', ['lang' => 'en'], $finding['detail']),
    };
    return joined([empty($finding['line']) ? $file : fill(__('%1$s, line %2$s', 'affinitas'), $file, $finding['line']), $what], ' · ');
}
