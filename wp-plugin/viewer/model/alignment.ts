/** Two manuscripts' contents set against each other. */

import type { Item } from "../data/formats";

/** Texts that follow each other in both manuscripts, from these places of their sequences. */
export interface Run {
  starts: [number, number];
  length: number;
}

/** Every run that cannot be extended at either end, in the first manuscript's order. */
export function sharedRuns(first: string[], second: string[]): Run[] {
  const places = new Map<string, number[]>();
  second.forEach((text, j) => places.get(text)?.push(j) ?? places.set(text, [j]));
  const runs: Run[] = [];
  first.forEach((text, i) => {
    for (const j of places.get(text) ?? []) {
      if (i > 0 && first[i - 1] === second[j - 1]) continue;
      let length = 1;
      while (i + length < first.length && first[i + length] === second[j + length]) length += 1;
      if (length > 1) runs.push({ starts: [i, j], length });
    }
  });
  return runs;
}

/** A line of contents: a text, or an item that the profile does not recognise. */
export interface Line {
  text: string;
  heading: string;
  loci: string[];
  /** The item's own author and title, if it has no id. */
  wording?: string;
  /** A text's place in the manuscript's sequence. */
  step: number;
}

export function linesOf(items: Item[]): Line[] {
  const lines: Line[] = [];
  let step = -1;
  let previous = "";
  for (const [texts, , locus, , heading, more] of items) {
    if (!texts.length) lines.push({ text: "", heading, loci: [locus].filter(Boolean), step: -1 });
    for (const text of texts) {
      const own = more?.loci && Object.hasOwn(more.loci, text) ? more.loci[text] : locus;
      const loci = own ? [own] : [];
      if (text !== previous) step += 1;
      previous = text;
      const last = lines.at(-1);
      if (last?.text === text) last.loci = [...new Set([...last.loci, ...loci])];
      else lines.push({ text, heading: "", loci, step, wording: more?.wording });
    }
  }
  return lines;
}

/** For each side, the number (from 1) of the run that each step belongs to; the longest wins. */
export function runNumbers(runs: Run[]): [Map<number, number>, Map<number, number>] {
  const marks: [Map<number, number>, Map<number, number>] = [
    new Map<number, number>(),
    new Map<number, number>(),
  ];
  const steps = (run: Run, side: number) =>
    Array.from({ length: run.length }, (_, offset) => run.starts[side] + offset);
  const taken = [new Set<number>(), new Set<number>()];
  const kept = new Set<Run>();
  for (const run of [...runs].sort((a, b) => b.length - a.length)) {
    if (taken.some((side, s) => steps(run, s).some((step) => side.has(step)))) continue;
    taken.forEach((side, s) => steps(run, s).forEach((step) => side.add(step)));
    kept.add(run);
  }
  runs
    .filter((run) => kept.has(run))
    .forEach((run, number) => {
      marks.forEach((side, s) => steps(run, s).forEach((step) => side.set(step, number + 1)));
    });
  return marks;
}

/** One text on both sides, or what each side has between two such rows. */
export interface Row {
  sides: [Line[], Line[]];
  matched: boolean;
}

/** The positions of a longest strictly ascending subsequence; the first to be complete. */
export function inOrder(ranks: number[]): number[] {
  const [ends, before]: number[][] = [[], []];
  let last = -1;
  ranks.forEach((rank, position) => {
    let [length, most] = [0, ends.length];
    while (length < most) {
      const middle = (length + most) >> 1;
      if (ranks[ends[middle]] < rank) length = middle + 1;
      else most = middle;
    }
    before.push(length ? ends[length - 1] : -1);
    if (length === ends.length) last = position;
    ends[length] = position;
  });
  const kept = [];
  for (; last >= 0; last = before[last]) kept.push(last);
  return kept.reverse();
}

/** A longer gap takes several rows, so that a table can be shown piece by piece. */
const LINES_IN_ROW = 20;

/** Rows that keep both orders and face as many shared texts as can be (Hunt and Szymanski). */
export function align(first: Line[], second: Line[]): Row[] {
  const places = new Map<string, number[]>();
  second.forEach(({ text }, j) => text && (places.get(text)?.unshift(j) ?? places.set(text, [j])));
  const matches = first.flatMap(({ text }, i) => (places.get(text) ?? []).map((j) => [i, j]));
  const rows: Row[] = [];
  let [fromI, fromJ] = [0, 0];
  const addGap = (toI: number, toJ: number) => {
    const gaps = [first.slice(fromI, toI), second.slice(fromJ, toJ)];
    while (gaps.some((gap) => gap.length)) {
      const [left, right] = gaps.map((gap) => gap.splice(0, LINES_IN_ROW));
      rows.push({ sides: [left, right], matched: false });
    }
  };
  for (const match of inOrder(matches.map(([, j]) => j))) {
    const [i, j] = matches[match];
    addGap(i, j);
    rows.push({ sides: [[first[i]], [second[j]]], matched: true });
    [fromI, fromJ] = [i + 1, j + 1];
  }
  addGap(first.length, second.length);
  return rows;
}
