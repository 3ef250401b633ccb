<?php

/**
 * The settings that the form shows, with the choices that only this site knows.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use WP_Post_Type;

use function Affinitas\declared_settings;
use function Affinitas\in_language;
use function Affinitas\settings;
use function Affinitas\status;

/** Stands in a list of words for "the number beside it". */
const FIXED = 'fixed';

/** @return array<string, array<string, mixed>> The declared settings in the editor's language. */
function fields(): array
{
    $fields = array_map(fn (array $field): array => in_language($field['words']) + $field, declared_settings());
    $fields['post_type']['choices'] = post_types() + [settings()['post_type'] => settings()['post_type']];
    $fields['profile']['choices'] = profiles();
    $fields['language']['choices'] = ['' => __('That of the site', 'affinitas')] + $fields['language']['choices'];
    return $fields;
}

/** @return array<string, string> Only types that visitors can see, as all others would be made public. */
function post_types(): array
{
    $types = array_filter(get_post_types([], 'objects'), 'is_post_type_viewable');
    unset($types['attachment']);
    return array_map(fn (WP_Post_Type $type): string => $type->label, $types);
}

/** @return array<string, string> */
function profiles(): array
{
    $names = [settings()['profile'], ...(status()['worker']['profiles'] ?? ['capitularia', 'tei'])];
    sort($names);
    return array_combine($names, $names);
}
