<?php

/**
 * The small graph of a node and its relatives: they stand in rows on either side, labelled outwards.
 */

declare(strict_types=1);

namespace Affinitas\Site;

use Affinitas\Html;

use function Affinitas\bdi;
use function Affinitas\fill;
use function Affinitas\tag;

const HALF_WIDTH = 230;
const ROW = 60;
const RADIUS = 11;
const MOST_LETTERS = 20;

/**
 * @param array<string, mixed> $node
 * @param array<int, array<string, mixed>> $relatives
 */
function neighbourhood(array $node, array $relatives, float $strongest): Html
{
    $places = array_combine(array_keys($relatives), places(count($relatives)));
    $svg = [];
    foreach ($node['ties'] as [$one, $other, $weight]) {
        if (isset($places[$one], $places[$other])) {
            $svg[] = edge($places[$one], $places[$other], min(1, $weight / $strongest), 'tie');
        }
    }
    $number = 0;
    foreach ($relatives as $position => $relative) {
        $svg[] = edge([0, 0], $places[$position], $relative['weight'] / $strongest, 'spoke');
        $svg[] = labelled_node($relative, ++$number, ...$places[$position]);
    }
    $svg[] = tag('circle.centre', ['r' => RADIUS, 'fill' => $node['colour']]);

    $top = min(array_column($places, 1)) - 22;
    $height = max(array_column($places, 1)) + 22 - $top;
    $description = __('Graph of the relatives in this list', 'affinitas');
    $box = implode(' ', array_map('intval', [-HALF_WIDTH, $top, 2 * HALF_WIDTH, $height]));
    /* translators: %s: a manuscript's shelfmark, or a text's title */
    $caption = __('In the centre: %s. Thicker lines are closer, and dashed ones join the relatives.', 'affinitas');
    return tag(
        'figure.affinitas-site-neighbourhood',
        tag('svg', ['viewBox' => $box, 'role' => 'img', 'aria-label' => $description], $svg),
        tag('figcaption', fill($caption, bdi($node['label']))),
    );
}

/** @return list<array{float, float}> clockwise from the top right */
function places(int $count): array
{
    $places = [];
    foreach ([1 => intdiv($count + 1, 2), -1 => intdiv($count, 2)] as $side => $rows) {
        for ($row = 0; $row < $rows; $row++) {
            $offset = $row - ($rows - 1) / 2;
            $places[] = [$side * 78 * sqrt(1 - (2 * $offset / $rows) ** 2), $side * $offset * ROW];
        }
    }
    return $places;
}

/**
 * A line between two circles' rims. A tie bends, so that it misses the centre and the nodes between its ends.
 *
 * @param array{float, float} $from
 * @param array{float, float} $to
 */
function edge(array $from, array $to, float $weight, string $class): Html
{
    $via = [($from[0] + $to[0]) / 2, ($from[1] + $to[1]) / 2];
    if ($class === 'tie') {
        $length = hypot($to[0] - $from[0], $to[1] - $from[1]);
        $normal = [($from[1] - $to[1]) / $length, ($to[0] - $from[0]) / $length];
        $clearance = $via[0] * $normal[0] + $via[1] * $normal[1];
        $bend = abs($clearance) < 2 * RADIUS ? ($clearance < 0 ? -4 : 4) * RADIUS : -0.3 * $clearance;
        $via = [$via[0] + $bend * $normal[0], $via[1] + $bend * $normal[1]];
    }
    $rim = function (array $centre) use ($via): array {
        $share = RADIUS / hypot($via[0] - $centre[0], $via[1] - $centre[1]);
        return [$centre[0] + $share * ($via[0] - $centre[0]), $centre[1] + $share * ($via[1] - $centre[1])];
    };
    return tag("path.$class", [
        'stroke-width' => sprintf('%.1F', 0.6 + ($class === 'tie' ? 1 : 4) * $weight),
        'd' => sprintf('M%.1F %.1FQ%.1F %.1F %.1F %.1F', ...$rim($from), ...$via, ...$rim($to)),
    ]);
}

/** @param array<string, mixed> $node */
function labelled_node(array $node, int $number, float $x, float $y): Html
{
    $lines = $node['lines'] ?? [];
    $line = fn (string $words, int $row): Html => tag('text', [
        'x' => ($x <=> 0) * (RADIUS + 6),
        'y' => 12 - 8 * count($lines) + 16 * $row,
        'text-anchor' => $x > 0 ? 'start' : 'end',
        // The longest are squeezed into the room beside their circles.
        'textLength' => mb_strlen($words) > MOST_LETTERS ? HALF_WIDTH - (int) abs($x) - RADIUS - 6 : null,
        'lengthAdjust' => 'spacingAndGlyphs',
    ], $words);
    return tag(
        'g',
        ['transform' => sprintf('translate(%.1F %.1F)', $x, $y)],
        tag('title', $node['label']),
        tag('circle', ['r' => RADIUS, 'fill' => $node['colour'], 'stroke' => $node['colour']]),
        tag('text.number', ['y' => 4], $number),
        array_map($line, $lines, array_keys($lines)),
    );
}
