<?php

/**
 * Small pieces of markup. Arguments are plain text unless they are named html or items.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use function Affinitas\output_dir;
use function Affinitas\output_url;

/** One character of all that WordPress's later filters would change: shortcodes, smileys and typography. */
const REWRITTEN = '/[\[\]`]|(?<!\S)(?:[:;](?=\S)|8(?=-?[)O])|-(?!\S))'
    . '|-(?=-)|\.(?=\.\.)|\((?=tm)|(?<=\d)x(?=\d)|W(?=ordpress)/u';

function text(string $text): string
{
    $escaped = htmlspecialchars($text, ENT_QUOTES | ENT_SUBSTITUTE | ENT_DISALLOWED);
    return preg_replace_callback(REWRITTEN, fn (array $match): string => '&#' . ord($match[0]) . ';', $escaped);
}

/** A name from the catalogue, which may run right to left. */
function name(string $name): string
{
    return '<bdi>' . text($name) . '</bdi>';
}

function link(string $url, string $html, string $attributes = ''): string
{
    return '<a href="' . text(esc_url_raw($url)) . '"' . rtrim(" $attributes") . ">$html</a>";
}

function notice(string $message): string
{
    return '<p class="affinitas-site-notice">' . text($message) . '</p>';
}

function offline_notice(): string
{
    return notice(__('The results are being prepared. Please look again in a little while.', 'affinitas'));
}

function note(string $note): string
{
    return '<p class="affinitas-site-note">' . text($note) . '</p>';
}

/** The heading that an editor asked for: the usual one, their own, or "none". */
function heading(string $asked, string $usual): string
{
    $title = $asked === '' ? $usual : $asked;
    // Under a page title that says the same, only screen readers need it.
    $class = fold($title) === fold((string) single_post_title(display: false)) ? 'unseen' : 'heading';
    return fold($asked) === 'none' ? '' : "<h2 class=\"affinitas-site-$class\">" . name($title) . '</h2>';
}

function disclosure(string $summary, string $html): string
{
    return '<details><summary>' . text($summary) . "</summary>$html</details>";
}

/**
 * @param array<string> $items
 * @param int $total how many there are, if the items are only the first of them
 */
function bullets(array $items, int $total = 0): string
{
    $more = $total - count($items);
    if ($more > 0) {
        /* translators: %s: a number */
        $items[] = text(sprintf(__('and %s more', 'affinitas'), number_format_i18n($more)));
    }
    return $items ? '<ul class="affinitas-site-names"><li>' . implode('</li><li>', $items) . '</li></ul>' : '';
}

/** @param array<string, string> $items term => html; empty ones are passed over */
function facts(array $items): string
{
    $html = '';
    foreach (array_filter($items) as $term => $item) {
        $html .= '<div><dt>' . text($term) . "</dt><dd>$item</dd></div>";
    }
    return "<dl class=\"affinitas-site-facts\">$html</dl>";
}

/**
 * @param list<string> $columns
 * @param list<list<string>> $items rows, each headed by its first cell
 */
function table(array $columns, array $items): string
{
    $html = '<table class="affinitas-site-table"><thead><tr>';
    foreach ($columns as $column) {
        $html .= '<th scope="col">' . text($column) . '</th>';
    }
    $html .= '</tr></thead><tbody>';
    foreach ($items as $cells) {
        $html .= '<tr><th scope="row">' . array_shift($cells) . '</th>';
        $html .= '<td>' . implode('</td><td>', $cells) . '</td></tr>';
    }
    return "$html</tbody></table>";
}

/**
 * A published SVG, fetched when it nears the screen. Its size is stated so that the page does not jump.
 *
 * @param bool $legible let it scroll, rather than shrink until its words cannot be read
 */
function picture(string $file, string $description, bool $legible = false): string
{
    $path = output_dir() . "/$file";
    $start = is_file($path) ? (string) @file_get_contents($path, length: 1024) : '';
    if (!preg_match('/viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"/', $start, $size)) {
        return '';
    }
    $url = output_url($file);
    $image = sprintf(
        '<img loading="lazy" src="%s" width="%d" height="%d" alt="%s">',
        text($url),
        $size[1],
        $size[2],
        text($description)
    );
    if ($legible) {
        $frame = '<div class="affinitas-site-frame" tabindex="0" role="group" aria-label="%s"'
            . ' style="--width:%dpx">%s</div>';
        $image = sprintf($frame, text($description), $size[1], $image);
    }
    return "<figure class=\"affinitas-site-picture\">$image<figcaption>"
        . link($url, text(__('Open the picture at full size', 'affinitas'))) . '</figcaption></figure>';
}
