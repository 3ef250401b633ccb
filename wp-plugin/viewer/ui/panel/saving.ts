/** A selection as files. */

import { __ } from "../../i18n";
import type { Holdings } from "../../model/holdings";
import type { Witness } from "./SelectionFigure";

/** As in the worker's tables, a cell neither runs as a formula nor turns into a date. */
function cell(text: string, place: number): string {
  const inert = /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
  const converted = place > 0 && /^[\d\s./,:%()-]+$/.test(text) && !/^[1-9]\d*$/.test(text);
  return `"${inert.replaceAll('"', '""')}${converted ? "\xa0" : ""}"`;
}

/** A row for each text and a column for each siglum, below rows that say what the sigla mean. */
export function selectionCsv(holdings: Holdings, texts: string[], witnesses: Witness[]): string {
  const row = (id: string, label: string, of: (witness: Witness) => string | undefined) => [
    id,
    label,
    ...witnesses.map((witness) => of(witness) ?? ""),
  ];
  const rows = [
    row("text", "label", ({ siglum }) => siglum),
    row("", __("Manuscript"), ({ node }) => node.label),
    row("", __("Date"), ({ node }) => node.date),
    row("", __("Place"), ({ node }) => node.place),
    ...texts.map((text) =>
      row(text, holdings.label(text), ({ copies }) => {
        const copy = copies.get(text);
        const loci = copy?.loci.join(", ");
        return copy && `${copy.place}${copy.moved ? "*" : ""}${loci ? ` (${loci})` : ""}`;
      }),
    ),
  ];
  return `\ufeff${rows.map((cells) => cells.map(cell).join(",")).join("\n")}\n`;
}

export function save(name: string, contents: string): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
