/** One search over manuscripts, texts, authors and what is in no graph. */

import { entryOf, type SearchFile, type Textless } from "../data/exploration";
import type { Kind, Node } from "../data/formats";
import { Concordance, type Entry, type Hit } from "./concordance";
import { placesOf } from "./folding";

export type Found = Entry &
  (
    | { kind: Kind; node: Node }
    | { kind: "author"; texts: number; manuscripts: number }
    | { kind: "textless"; reason: Textless["reason"] }
  );

/** An author comes before the texts that bear the name. */
const AUTHOR_BONUS = 0.3;
const costOf = ({ entry, cost }: Hit<Found>) => cost - (entry.kind === "author" ? AUTHOR_BONUS : 0);
const concordances = new WeakMap<object, Concordance<Found>>();

function cached(key: object, shelfmarks: boolean, entries: () => Found[]) {
  const found = concordances.get(key) ?? new Concordance(entries(), shelfmarks);
  concordances.set(key, found);
  return found;
}

export function amongNodes(kind: Kind, nodes: Node[], file?: SearchFile) {
  return cached(nodes, kind === "manuscripts", () =>
    nodes.map((node) => ({
      ...{ kind, node, id: node.id, label: node.label },
      also: kind === "texts" ? (entryOf(file?.other_titles, node.id) ?? []) : placesOf(node),
      rank: kind === "texts" ? node.count : -node.label.length,
    })),
  );
}

export function amongAuthors({ authors }: SearchFile) {
  return cached(authors, false, () =>
    authors.map(({ name, other_names, texts, manuscripts }) => ({
      ...{ kind: "author", id: name, label: name, also: other_names },
      ...{ rank: manuscripts, texts: texts.length, manuscripts },
    })),
  );
}

export function amongTextless(textless: Textless[]) {
  return cached(textless, true, () =>
    textless.map(({ id, label, reason }) => ({
      ...{ kind: "textless", id, label, reason },
      ...{ also: [], rank: -label.length },
    })),
  );
}

/** The best first. Only if nothing has every word are those given that lack the fewest. */
export function search(among: Concordance<Found>[], query: string, file?: SearchFile) {
  const hits = among.flatMap((each, list) =>
    each.find(query, file?.abbreviations).map((hit) => ({ ...hit, list })),
  );
  const fewest = hits.reduce((least, { missed }) => Math.min(least, missed), Infinity);
  const matches = hits
    .filter(({ missed }) => missed === fewest)
    .sort((a, b) => costOf(a) - costOf(b) || a.list - b.list || b.entry.rank - a.entry.rank)
    .map(({ entry }) => entry);
  return { matches, near: fewest > 0 };
}
