<?php

/**
 * The manuscript or text that an editor means by an id or a label, however it is spelled.
 */

declare(strict_types=1);

namespace Affinitas\Site;

const MOST_SUGGESTIONS = 5;

/**
 * @param callable(list<string>): array<string, array<string, mixed>> $showable
 * @return array<string, mixed>
 */
function find_node(string $prefix, string $typed, callable $showable): array
{
    $id = $prefix === 't:' ? text_spelled($typed) : (entry($prefix . $typed) ? $typed : null);
    $search = fn (): array => respelled($prefix, $typed);
    $ids = $id === null ? remembered('affinitas_named_' . md5($prefix . $typed), DAY_IN_SECONDS, $search) : [$id];
    $nodes = $showable($ids);
    if (count($ids) === 1 && $nodes) {
        return current($nodes);
    }
    $message = $nodes
        /* translators: %s: what was typed */
        ? __('“%s” could mean several ids.', 'affinitas')
        /* translators: %s: what was typed */
        : __('“%s” names no public manuscript or text in the graphs.', 'affinitas');
    // A part of a label is only suggested: once its manuscript is withdrawn, it might fit another.
    $nodes = $nodes ?: (current_user_can('edit_posts') ? $showable(resembling($prefix, $typed)) : []);
    $suggestions = array_map(fn (int|string $id): string => "$id ({$nodes[$id]['label']})", array_keys($nodes));
    throw new \DomainException(sprintf($message, $typed) . ($nodes ? ' ' . sprintf(
        /* translators: %s: a list of ids */
        __('Did you mean: %s?', 'affinitas'),
        implode('; ', array_slice($suggestions, 0, MOST_SUGGESTIONS))
    ) : ''));
}

/** @return list<string> the ids that differ from what was typed only in spelling, else those whose labels do */
function respelled(string $prefix, string $typed): array
{
    [$wanted, $by_id, $by_label] = [fold($typed), [], []];
    foreach (lines($prefix) as $id => $json) {
        if (fold($id) === $wanted) {
            $by_id[] = $id;
        } elseif (!$by_id && fold(json_decode($json)->label) === $wanted) {
            $by_label[] = $id;
        }
    }
    return $by_id ?: $by_label;
}

/** @return list<string> the first ids that, with their labels, have every word that was typed */
function resembling(string $prefix, string $typed): array
{
    [$wanted, $ids] = [words($typed), []];
    foreach (lines($prefix) as $id => $json) {
        if (!array_diff($wanted, words("$id " . json_decode($json)->label))) {
            $ids[] = $id;
        }
    }
    return array_slice($ids, 0, MOST_SUGGESTIONS);
}
