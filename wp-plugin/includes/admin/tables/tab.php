<?php

/**
 * The Tables tab: what waits, what is published, and the form for another.
 */

// phpcs:disable Generic.Files.LineLength -- A sentence to translate is one literal.

declare(strict_types=1);

namespace Affinitas\Admin;

use Affinitas\Html;

use function Affinitas\{bdi, fill, html, joined, tables, tag};
use function Affinitas\Site\viewer_address;

function tables_tab(): Html
{
    enqueue('tables/tables.css');
    [$tables, $previews, $waiting, $published] = [tables(), table_previews(), [], []];
    foreach (array_reverse($tables) as $id => $table) {
        if ($table['confirmed']) {
            $published[] = published_table($table);
        } else {
            $waiting[] = waiting_table($table, $previews[$id] ?? null, $tables[$table['replaces']] ?? null);
        }
    }
    return html($waiting, $published, tag(
        'section.affinitas-card.affinitas-upload',
        tag('h2', $tables ? __('Add another table', 'affinitas') : __('Upload a table', 'affinitas')),
        tag('p', __('It has a row for each item, in the order of the codex, with the shelfmark and the text’s title or id. Author, incipit, folios, date and place help.', 'affinitas')),
        tag('p', __('You will see a preview and choose the columns before anything is published. The file itself stays private, and so does a manuscript whose page is not public.', 'affinitas')),
        upload_form(''),
    ));
}

function upload_form(string $replaces): Html
{
    // The nonce is also in the address, as PHP drops a form that is too large.
    $query = http_build_query(['action' => 'affinitas_upload_table', '_wpnonce' => wp_create_nonce('affinitas_upload_table')]);
    return form(
        'upload_table',
        ['enctype' => 'multipart/form-data', 'action' => admin_url("admin-post.php?$query")],
        hidden('table', $replaces),
        tag(
            'label.affinitas-file',
            /* translators: %s: a size, such as 2 MB */
            sprintf(__('CSV, TSV, XLSX or ODS, up to %s', 'affinitas'), size_format(most_table_bytes())),
            tag('input', ['type' => 'file', 'name' => 'table', 'accept' => '.csv,.tsv,.tab,.txt,.xlsx,.xlsm,.xls,.ods', 'required' => true]),
        ),
        buttons(tag('button.button', __('Upload and preview', 'affinitas'))),
    );
}

/** @param array<string, mixed> $table */
function published_table(array $table): Html
{
    $columns = [];
    foreach (table_roles() as $role => $label) {
        $columns[] = ($table['columns'][$role] ?? '') === '' ? null : tag('div', tag('dt', $label), tag('dd', bdi($table['columns'][$role])));
    }
    $own = ['table' => $table['id']];
    return tag(
        'section.affinitas-card.affinitas-upload.is-published',
        table_heading($table, __('Published', 'affinitas')),
        tag('dl.affinitas-roles', $columns),
        buttons(
            viewer_address() === ''
                ? action_button('add_graph_page', __('Put the graphs on a page', 'affinitas'), class: 'button.button-primary')
                : tag('a.button', ['href' => viewer_address()], __('View the graphs', 'affinitas')),
            action_button('revise_table', __('Choose other columns', 'affinitas'), $own),
        ),
        tag('details', tag('summary', __('Replace with a newer file', 'affinitas')), upload_form($table['id'])),
        tag(
            'details',
            tag('summary', __('Remove this table', 'affinitas')),
            tag('p', __('Its rows go offline at once, and the file is deleted.', 'affinitas')),
            /* translators: %s: a file's name */
            action_button('remove_table', fill(__('Remove %s', 'affinitas'), bdi($table['name'])), $own, 'button.button-link-delete'),
        ),
    );
}

/** @param array<string, mixed> $table */
function table_heading(array $table, string $state): Html
{
    $facts = [isset($table['summary']) ? in_own_language($table['summary']) : null, get_userdata($table['user'])->display_name ?? null, moment($table['time'])];
    return html(tag('h2', bdi($table['name']), ' ', tag('span.affinitas-badge', $state)), tag('p.description', joined($facts, ' · ')));
}
