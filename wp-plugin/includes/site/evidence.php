<?php

/**
 * Dates, places and the measures of affinity and certainty, in a historian's words.
 */

declare(strict_types=1);

namespace Affinitas\Site;

const MOST_PLACES = 5;

function years(?int $first, ?int $last): string
{
    return match (true) {
        $first === $last => (string) $first,
        /* translators: %d: a year */
        $last === null => sprintf(__('not before %d', 'affinitas'), $first),
        /* translators: %d: a year */
        $first === null => sprintf(__('not after %d', 'affinitas'), $last),
        default => "{$first}–{$last}",
    };
}

/** @param list<array{string, int}> $places */
function origins(array $places): string
{
    $names = array_map(
        fn (array $place): string => name($place[0]) . ($place[1] > 1 ? "&nbsp;($place[1])" : ''),
        array_slice($places, 0, MOST_PLACES)
    );
    return implode('; ', $names) . (count($places) > MOST_PLACES ? '; …' : '');
}

/** A faint one must not read as none. */
function affinity(float $weight): string
{
    return number_format_i18n($weight, $weight < 0.005 ? 4 : 2);
}

/** @param float $significance −log₁₀ of the q-value */
function significance(float $significance): string
{
    $words = match (true) {
        $significance >= 6 => __('Far beyond chance', 'affinitas'),
        $significance >= 3 => __('Well beyond chance', 'affinitas'),
        default => __('Beyond chance', 'affinitas'),
    };
    $bound = $significance >= 3
        ? '10<sup>−' . (int) $significance . '</sup>'
        : number_format_i18n(ceil(10 ** (3 - $significance)) / 1000, 3);
    return text($words) . " (<i>q</i>&nbsp;≤&nbsp;$bound)";
}

function confidence(float $confidence): string
{
    $percent = (int) round(100 * $confidence);
    return text(sprintf(match (true) {
        /* translators: %d: a percentage */
        $percent >= 90 => __('Firm: found again in %d%% of trials with resampled data', 'affinitas'),
        /* translators: %d: a percentage */
        $percent >= 60 => __('Likely: found again in %d%% of trials with resampled data', 'affinitas'),
        /* translators: %d: a percentage */
        default => __('Tentative: found again in %d%% of trials with resampled data', 'affinitas'),
    }, $percent));
}
