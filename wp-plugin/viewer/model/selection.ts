/** A reader's own manuscripts and texts, aligned as the worker aligns a collection's. */

import { inOrder, linesOf } from "./alignment";
import type { Holdings } from "./holdings";

export interface Copy {
  /** Among the manuscript's texts, from 1. */
  place: number;
  loci: string[];
  /** Whether it is one of the fewest without which the rest is in the usual order. */
  moved: boolean;
  byTitle: boolean;
}

export interface Table {
  texts: string[];
  witnesses: { id: string; copies: Map<string, Copy> }[];
}

function counts(values: string[]): Map<string, number> {
  const found = new Map<string, number>();
  for (const value of values) found.set(value, (found.get(value) ?? 0) + 1);
  return found;
}

const ranksIn = (order: string[]) => new Map(order.map((text, rank) => [text, rank]));

/** That of the most typical sequence. What it lacks stands beside its neighbour in the next. */
export function usualOrder(sequences: string[][]): string[] {
  const joins = sequences.map((texts) => texts.slice(1).map((text, n) => `${texts[n]}\n${text}`));
  const uses = counts(joins.flat());
  const typical = sequences
    .map((texts, n) => ({
      texts,
      shared: joins[n].reduce((sum, join) => sum + (uses.get(join) ?? 1) - 1, 0),
    }))
    .sort((a, b) => b.shared - a.shared || b.texts.length - a.texts.length);
  let order: string[] = [];
  for (const { texts } of typical) {
    const rank = ranksIn(order);
    const known = texts.filter((text) => rank.has(text));
    const anchors = inOrder(known.map((text) => rank.get(text) ?? 0)).map((n) => known[n]);
    const after = new Map(anchors.map((text) => [text, [] as string[]]));
    const opening: string[] = [];
    let stretch = opening;
    for (const text of texts) {
      stretch = after.get(text) ?? stretch;
      if (!rank.has(text)) stretch.push(text);
    }
    order.splice(rank.get(anchors[0]) ?? order.length, 0, ...opening);
    order = order.flatMap((text) => [text, ...(after.get(text) ?? [])]);
  }
  return order;
}

/** What at least two of the lists have or, with `all` or if there is no such thing, any of them. */
function common(lists: string[][], all: boolean): string[] {
  const uses = [...counts(lists.flat())].sort((a, b) => b[1] - a[1]);
  const several = uses.filter(([, count]) => count > 1);
  return (all || !several.length ? uses : several).map(([id]) => id);
}

/** A kind of which nothing is selected is filled in from the other. */
export function tableOf(holdings: Holdings, manuscripts: string[], texts: string[], all: boolean) {
  const ids = manuscripts.length
    ? manuscripts
    : common(
        texts.map((text) => holdings.witnesses(text)),
        all,
      );
  const held = ids.map((id) => holdings.texts(id));
  const wanted = new Set(texts.length ? texts : common(held, all));
  const usual = usualOrder(held.map((own) => own.filter((text) => wanted.has(text))));
  const rank = ranksIn([...new Set([...usual, ...wanted])]);
  const witnesses = ids.map((id) => {
    const lines = linesOf(holdings.items(id)).filter(({ text }) => wanted.has(text));
    const straight = new Set(inOrder(lines.map(({ text }) => rank.get(text) ?? 0)));
    const copies = new Map<string, Copy>();
    lines.forEach(({ text, step, loci, wording }, n) => {
      const copy = { place: step + 1, loci, moved: !straight.has(n), byTitle: Boolean(wording) };
      if (!copy.moved || !copies.has(text)) copies.set(text, copy);
    });
    return { id, copies };
  });
  return { texts: [...rank.keys()], witnesses } satisfies Table;
}

/** The reader's own, else each name's initial, numbered where several have it. */
export function siglaOf(names: string[], own: (string | undefined)[]): string[] {
  const initials = names.map(
    (name) =>
      /\p{Lu}/u.exec(
        name
          .replace(/^MSS?\b/i, "")
          .normalize("NFD")
          .toUpperCase(),
      )?.[0] ?? "M",
  );
  const [uses, taken] = [counts(initials), new Set(own)];
  return initials.map((initial, place) => {
    if (own[place]) return own[place];
    let number = uses.get(initial) === 1 && !taken.has(initial) ? 0 : 1;
    while (number && taken.has(`${initial}${number}`)) number += 1;
    const siglum = `${initial}${number || ""}`;
    taken.add(siglum);
    return siglum;
  });
}
