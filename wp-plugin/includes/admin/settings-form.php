<?php

/**
 * The Settings tab.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{html, joined, tag};
use function Affinitas\declared_settings;
use function Affinitas\settings;

function settings_tab(): Html
{
    enqueue('admin/unsaved.js');
    // A refused form comes back as it was typed.
    $stored = form_values();
    $values = (last_outcome()['typed'] ?? []) + $stored;
    $errors = last_outcome()['errors'] ?? [];
    $sections = $advanced = [];
    $is_usual = true;
    foreach (fields() as $key => $field) {
        $row = setting_row($key, $field, $values[$key], $errors[$key] ?? null);
        if ($field['advanced']) {
            $advanced[$field['section']][] = $row;
            $is_usual = $is_usual && $values[$key] === form_value($field['default']) && !isset($errors[$key]);
        } else {
            $sections[$field['section']][] = $row;
        }
    }
    $table = fn (array $rows): Html => tag('table.form-table', ['role' => 'presentation'], $rows);
    $card = fn (string $title, array $rows): Html => tag('section.affinitas-card', tag('h2', $title), $table($rows));
    $save = tag('button.button.button-primary', __('Save and recompute', 'affinitas'));
    return form(
        'save_settings',
        array_map(fn (string $key): Html => hidden("was[$key]", $stored[$key]), array_keys($stored)),
        array_map($card, array_keys($sections), $sections),
        tag(
            'details.affinitas-card',
            ['open' => !$is_usual],
            tag('summary', tag('h2', key($advanced))),
            tag('p', __('These set how kinship (CS-VS) is computed. They were measured on the Capitularia edition, against the relatives that its cataloguers name, and no other values did clearly better than the defaults.', 'affinitas')),
            $table(current($advanced)),
        ),
        buttons($save, $is_usual ? null : tag('button.button', ['name' => 'reset', 'value' => '1'], __('Restore the advanced defaults', 'affinitas'))),
    );
}

/** @return array<string, string> The present settings, as the form shows them. */
function form_values(): array
{
    $values = array_map(form_value(...), array_intersect_key(settings(), declared_settings()));
    return ['parent' => urldecode($values['parent'])] + $values;
}

function form_value(mixed $value): string
{
    return is_bool($value) ? ($value ? 'on' : '') : (is_string($value) ? $value : json_encode($value));
}

/** @param array<string, mixed> $field */
function setting_row(string $key, array $field, string $value, ?string $error): Html
{
    $id = "affinitas-$key";
    $attributes = ['id' => $id, 'name' => $key, 'aria-describedby' => "$id-help", 'aria-invalid' => $error ? 'true' : null];
    $range = $field['range'] && !$field['choices']
        /* translators: three numbers */
        ? sprintf(__('From %1$d to %2$d; the default is %3$s.', 'affinitas'), $field['range']['least'], $field['range']['most'], $field['default'])
        : null;
    return tag(
        'tr',
        tag('th', ['scope' => 'row'], tag('label', ['for' => $id], $field['label'])),
        tag('td', control($field, $attributes, $value), tag(
            'p.description',
            ['id' => "$id-help"],
            $error ? tag('strong.affinitas-error', $error) : null,
            joined([$field['help'], $range], ' '),
        )),
    );
}

/**
 * @param array<string, mixed> $field
 * @param array<string, ?string> $attributes
 */
function control(array $field, array $attributes, string $value): Html
{
    // Not type="number", which in most browsers refuses a decimal comma without saying why.
    $number = fn (array $own): Html => tag('input.affinitas-number', ['type' => 'text', 'inputmode' => 'decimal'] + $own);
    if (!$field['choices']) {
        return match (true) {
            is_bool($field['default']) => tag('input', $attributes + ['type' => 'checkbox', 'checked' => (bool) $value]),
            (bool) $field['range'] => $number($attributes + ['value' => $value]),
            default => tag('input.regular-text', $attributes + ['type' => 'text', 'value' => $value]),
        };
    }
    $chosen = $field['range'] && !isset($field['choices'][$value]) ? FIXED : $value;
    // A value that is not on offer is shown all the same, or the browser would send the first.
    $choices = $field['choices'] + ($field['range'] ? [FIXED => __('Fixed number', 'affinitas')] : [$value => $value]);
    $option = fn (string $choice, string $label): Html => tag('option', ['value' => $choice, 'selected' => $choice === $chosen], $label);
    return html(
        tag('select', $attributes, array_map($option, array_keys($choices), $choices)),
        $field['range'] ? $number(['name' => "{$attributes['name']}_number", 'value' => $chosen === FIXED ? $value : '', 'aria-label' => $choices[FIXED]]) : null,
    );
}
