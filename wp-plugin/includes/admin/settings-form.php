<?php

/**
 * The Settings tab.
 */

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{html, joined, tag};
use function Affinitas\settings;

function settings_tab(): Html
{
    // A refused form comes back as it was typed.
    $values = last_outcome()['typed'] ?? form_values(settings() + FORM_DEFAULTS);
    $errors = last_outcome()['errors'] ?? [];
    $sections = [];
    foreach (fields() as $title => $fields) {
        $rows = [];
        foreach ($fields as $key => [$label, $help]) {
            $rows[] = setting_row($key, $label, $help, $values, $errors[$key] ?? null);
        }
        $table = tag('table.form-table', ['role' => 'presentation'], $rows);
        $sections[] = tag('section.affinitas-card', tag('h2', $title), $table);
    }
    return form('save_settings', $sections, buttons(
        tag('button.button.button-primary', __('Save and recompute', 'affinitas')),
        tag('button.button', ['name' => 'reset', 'value' => '1'], __('Restore the defaults for kinship', 'affinitas')),
    ));
}

/**
 * @param array<string, mixed> $settings
 * @return array<string, string>
 */
function form_values(array $settings): array
{
    $terms = $settings['term_selection'];
    $settings['term_count'] = is_int($terms) ? $terms : '';
    $settings['term_selection'] = is_int($terms) ? 'fixed' : $terms;
    $settings['parent'] = urldecode($settings['parent']);
    return array_map(fn (mixed $value): string => is_scalar($value) ? (string) $value : '', $settings);
}

/** @param array<string, string> $values */
function setting_row(string $key, string $label, string $help, array $values, ?string $error): Html
{
    $id = "affinitas-$key";
    $attributes = ['id' => $id, 'name' => $key, 'aria-describedby' => "$id-help"];
    $attributes['aria-invalid'] = $error ? 'true' : null;
    $default = ANALYSIS_DEFAULTS[$key] ?? null;
    /* translators: %s: a number */
    $usual = is_float($default) ? sprintf(__('From 0 to 100; the default is %s.', 'affinitas'), $default) : null;
    $help = tag(
        'p.description',
        ['id' => "$id-help"],
        $error ? tag('strong.affinitas-error', $error) : null,
        joined([$help, $usual], ' '),
    );
    return tag(
        "tr.affinitas-$key",
        tag('th', ['scope' => 'row'], tag('label', ['for' => $id], $label)),
        tag('td', control($key, $attributes, $values), $help),
    );
}

/**
 * @param array<string, ?string> $attributes
 * @param array<string, string> $values
 */
function control(string $key, array $attributes, array $values): Html
{
    $value = $values[$key];
    // Not type="number", which in most browsers refuses a decimal comma without saying why.
    $number = fn (array $own): Html
        => tag('input.affinitas-number', ['type' => 'text', 'inputmode' => 'decimal'] + $own);
    if ($choices = choices($key)) {
        $option = fn (string $choice, string $label): Html
            => tag('option', ['value' => $choice, 'selected' => $choice === $value], $label);
        return html(
            tag('select', $attributes, array_map($option, array_keys($choices), $choices)),
            $key === 'term_selection' ? $number([
                'name' => 'term_count',
                'value' => $values['term_count'],
                'aria-label' => __('Fixed number', 'affinitas'),
            ]) : null,
        );
    }
    return match ($key) {
        'append_relatives' => tag('input', $attributes + ['type' => 'checkbox', 'checked' => (bool) $value]),
        'parent' => tag('input.regular-text', $attributes + ['type' => 'text', 'value' => $value]),
        default => $number($attributes + ['value' => $value]),
    };
}
