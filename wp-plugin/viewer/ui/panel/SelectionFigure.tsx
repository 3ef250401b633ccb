/** A selection's alignment as an SVG that stands alone, and can be read in black and white. */

import type { ComponentChildren, RefObject } from "preact";

import type { Node } from "../../data/formats";
import { __ } from "../../i18n";
import type { Holdings } from "../../model/holdings";
import type { Copy } from "../../model/selection";
import { useViewer } from "../context";
import { isolated } from "../Label";

export interface Witness {
  node: Node;
  siglum: string;
  copies: Map<string, Copy>;
}

interface Props {
  figure: RefObject<SVGSVGElement | null>;
  holdings: Holdings;
  texts: string[];
  witnesses: Witness[];
}

const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const [SIZE, LINE, ROW, MARGIN, TITLE, NARROWEST] = [11, 14, 22, 10, 250, 325];
const BAND = 400; // the width of the columns that stand side by side; further ones continue below
const [MOST_WITNESSES, MOST_CELLS, MOST_TEXTS] = [100, 3000, 300];
const [INK, MUTED, BLUE, ORANGE] = ["#1a1a1a", "#555", "#0067a3", "#f5b041"];

const pen = document.createElement("canvas").getContext("2d");
if (pen) pen.font = `${SIZE}px ${FONT}`;
const widthOf = (text: string) => pen?.measureText(text).width ?? 0;

function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.replace(/\p{Cc}/gu, " ").split(" ")) {
    const longer = `${lines.at(-1) ?? ""} ${word}`;
    if (lines.length && widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function Cell({ x, y, copy }: { x: number; y: number; copy: Omit<Copy, "loci"> }) {
  const { place, moved, byTitle } = copy;
  const look = moved ? { rx: 8, fill: ORANGE, stroke: INK } : { rx: 2, fill: BLUE };
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect x={-13} y={-8} width={26} height={16} {...look} />
      <text y={3.5} font-size={10} text-anchor="middle" fill={moved ? INK : "#fff"}>
        {place}
      </text>
      {byTitle && <path d="M13 -8h-7l7 7z" fill={INK} stroke="#fff" />}
    </g>
  );
}

const absent = (x: number, y: number) => <circle cx={x} cy={y} r={2.5} fill="#fff" stroke="#888" />;
const unlisted = (x: number, y: number) => (
  <rect
    x={x - 13}
    y={y - 8}
    width={26}
    height={16}
    fill="#fff"
    stroke={BLUE}
    stroke-dasharray="3 2"
  />
);
const join = (x: number, from: number, to: number) => (
  <path d={`M${x} ${from}V${to}`} stroke={BLUE} stroke-width={2} />
);

export function SelectionFigure({ figure, holdings, ...whole }: Props) {
  const { citation } = useViewer().result.manifest;
  const witnesses = whole.witnesses.slice(0, MOST_WITNESSES);
  const texts = whole.texts.slice(0, Math.min(MOST_TEXTS, MOST_CELLS / witnesses.length));
  const titles = texts.map((text) => {
    const lines = wrapped(holdings.label(text), TITLE);
    return lines.length > 2 ? [lines[0], `${lines[1]}…`] : lines;
  });
  const left = MARGIN + Math.max(...titles.flat().map(widthOf), 0) + 12;
  const column = Math.max(32, ...witnesses.map(({ siglum }) => 1.1 * widthOf(siglum) + 8));
  const bands = Math.ceil(witnesses.length / Math.floor(BAND / column));
  const across = Math.ceil(witnesses.length / bands);
  const width = Math.ceil(Math.max(left + across * column + MARGIN, NARROWEST));

  const parts: ComponentChildren[] = [];
  let y = MARGIN;
  const write = (lines: string[], x: number, fill = INK) => {
    for (const line of lines) {
      y += LINE;
      parts.push(
        <text x={x} y={y - 3} fill={fill}>
          {isolated(line)}
        </text>,
      );
    }
  };
  const siglumAt = (siglum: string, x: number, anchor: "start" | "middle") => (
    <text x={x} y={y + LINE - 3} font-weight="bold" text-anchor={anchor}>
      {siglum}
    </text>
  );
  const rule = () => (
    <path d={`M${MARGIN} ${y}H${width - MARGIN}`} stroke={INK} stroke-width={0.6} />
  );
  let transcribed = false as boolean;

  for (let start = 0; start < witnesses.length; start += across) {
    const band = witnesses.slice(start, start + across);
    const xs = band.map((_, n) => left + (n + 0.5) * column);
    parts.push(...band.map(({ siglum }, n) => siglumAt(siglum, xs[n], "middle")));
    y += LINE + 4;
    parts.push(rule());
    const middles = titles.map((lines, n) => {
      const [top, height] = [y, ROW + (lines.length - 1) * LINE];
      if (n % 2) {
        parts.push(
          <rect x={MARGIN} y={y} width={width - 2 * MARGIN} height={height} fill="#f2f2f2" />,
        );
      }
      y += (ROW - LINE) / 2;
      write(lines, MARGIN + 2);
      y = top + height;
      return top + height / 2;
    });
    band.forEach(({ node, copies }, n) => {
      const [lines, cells]: ComponentChildren[][] = [[], []];
      let above: { place: number; y: number } | undefined;
      texts.forEach((text, row) => {
        const [copy, x, y] = [copies.get(text), xs[n], middles[row]];
        const isUnlisted = holdings.unlisted("manuscripts", node.id).includes(text);
        transcribed ||= isUnlisted;
        if (!copy) return void cells.push(isUnlisted ? unlisted(x, y) : absent(x, y));
        if (above?.place === copy.place - 1) lines.push(join(x, above.y, y));
        above = { place: copy.place, y };
        const byTitle = copy.byTitle && !holdings.label(text).startsWith("≈");
        cells.push(<Cell x={x} y={y} copy={{ ...copy, byTitle }} />);
      });
      parts.push(...lines, ...cells);
    });
    parts.push(rule());
    y += LINE;
  }

  const explain = (symbol: ComponentChildren, text: string, fill = INK) => {
    parts.push(symbol);
    write(wrapped(text, width - 2 * MARGIN - column), MARGIN + column, fill);
    y += 4;
  };
  for (const { node, siglum } of witnesses) {
    const facts = [node.label, node.date, node.place].filter(Boolean).join(" · ");
    explain(siglumAt(siglum, MARGIN, "start"), facts);
  }
  y += 8;
  const shown = witnesses.flatMap(({ copies }) =>
    texts.map((text) => ({ copy: copies.get(text), inferred: holdings.label(text)[0] === "≈" })),
  );
  const x = MARGIN + 13;
  const sample = (look: Partial<Copy>) => (
    <Cell x={x} y={y + 7} copy={{ place: 3, moved: false, byTitle: false, ...look }} />
  );
  explain(sample({}), __("The text’s place among the manuscript’s texts"), MUTED);
  if (texts.length > 1) explain(join(x, y, y + LINE), __("One text follows the other"), MUTED);
  if (shown.some(({ copy }) => copy?.moved)) {
    explain(sample({ moved: true }), __("Out of the usual order"), MUTED);
  }
  if (shown.some(({ copy, inferred }) => copy?.byTitle && !inferred)) {
    explain(sample({ byTitle: true }), __("Identified without an id"), MUTED);
  }
  if (transcribed) {
    explain(unlisted(x, y + 7), __("Transcribed, but not in the list of contents"), MUTED);
  }
  if (shown.some(({ copy }) => !copy)) explain(absent(x, y + 7), __("Not listed"), MUTED);
  const notes = [
    shown.some(({ inferred }) => inferred) &&
      __("≈ marks a text that was inferred from authors and titles."),
    (texts.length < whole.texts.length || witnesses.length < whole.witnesses.length) &&
      __(
        "This shows %1$s of %2$s texts in %3$s of %4$s manuscripts. The CSV has all.",
        ...[texts.length, whole.texts.length, witnesses.length, whole.witnesses.length],
      ),
    citation,
  ];
  for (const note of notes) if (note) write(wrapped(note, width - 2 * MARGIN), MARGIN, MUTED);

  const height = y + MARGIN;
  return (
    <svg
      ref={figure}
      role="img"
      viewBox={`0 0 ${width} ${height}`}
      {...{ width, height, direction: "ltr", fill: INK }}
      font-family={FONT}
      font-size={SIZE}
    >
      <title>{__("The selection, aligned")}</title>
      <rect width={width} height={height} fill="#fff" />
      {parts}
    </svg>
  );
}
