<?php

/**
 * Trouble that does not stop a build, and so does not show in the state.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{fill, html};
use function Affinitas\can_take_offline;
use function Affinitas\has_first_format;
use function Affinitas\settings;

use const Affinitas\VERSION;

/**
 * @param array<string, mixed> $status
 * @param ?array<string, mixed> $report
 * @return list<Html>
 */
function warnings(array $status, ?array $report, bool $beside_checklist = false): array
{
    $counts = $report['counts'] ?? [];
    $broken = ($counts['broken-file'] ?? 0) + ($counts['stale-file'] ?? 0);
    $version = $status['worker']['version'] ?? VERSION;
    $see_report = fill(__('See the %s.', 'affinitas'), tab_link('affinitas-report'));
    return array_values(array_filter([
        can_take_offline() ? null : html(
            __('WordPress may not delete the published files, so a withdrawn manuscript stays in them until the next build.', 'affinitas'),
            ' ',
            ask_operator(__('Let the web server’s user write to %s.', 'affinitas'), 'uploads/affinitas'),
        ),
        $beside_checklist ? null : profile_advice($report),
        $broken ? html(sprintf(_n('%s TEI file cannot be read.', '%s TEI files cannot be read.', $broken, 'affinitas'), number_format_i18n($broken)), ' ', $see_report) : null,
        $version === VERSION ? null : fill(__('The plugin is version %1$s and the worker is version %2$s. Please upgrade the older one.', 'affinitas'), VERSION, $version),
    ]));
}

/** @param ?array<string, mixed> $report */
function profile_advice(?array $report): ?Html
{
    [$chosen, $better] = [settings()['profile'], $report['suggested_profile'] ?? ''];
    return !$better || $better === $chosen ? null : html(
        fill(__('The profile %1$s finds no text in your manuscripts, but %2$s does.', 'affinitas'), code($chosen), code($better)),
        setting_button(sprintf(__('Use the profile “%s”', 'affinitas'), $better), 'profile', $better),
    );
}

function identify_offer(): ?Html
{
    return has_first_format() && settings()['identify'] === 'ids' ? notice(
        'info',
        __('Affinitas can now also identify items that have no id, by their author, title and incipit. That may add texts and change families and collections, so this site keeps to its ids until you choose.', 'affinitas'),
        buttons(
            setting_button(__('Identify by titles too', 'affinitas'), 'identify', 'titles'),
            setting_button(__('Keep to ids', 'affinitas'), 'identify', 'ids'),
        ),
    ) : null;
}
