import type { Edge, Kind } from "../data/formats";
import type { Result } from "../data/result";
import type { Remainder } from "./filter";
import type { Network } from "./network";
import { selectedIn, type View } from "./view";

/** What a choice lights up on the map. */
export interface Spotlight {
  chosen: number[];
  /** The chosen nodes, then the others by importance. */
  nodes: number[];
  edges: Edge[];
  /** Those that the camera takes in. A faint relative at the far end must not push it away. */
  framed: number[];
}

export const DARK: Spotlight = { chosen: [], nodes: [], edges: [], framed: [] };
const FAINT = 0.4;

export function chosenFinding(result: Result, view: View) {
  const asked = view.collection || view.family;
  const findings = asked ? (view.collection ? result.collections() : result.families()) : undefined;
  return (
    findings?.find(({ id }) => id === asked) ??
    findings?.find(({ earlier_ids }) => earlier_ids?.includes(asked))
  );
}

export function chosenAuthor(result: Result, { author }: View) {
  return author
    ? result.file("search.json")?.authors.find(({ name }) => name === author)
    : undefined;
}

type Members = Record<Kind, string[]>;
/** The map frames its members anew whenever their list is another object. */
const remembered = new WeakMap<object, Map<string, Members>>();

/** The members of the chosen family, collection, author or selection. */
export function chosenGrouping(result: Result, view: View): Members | undefined {
  const author = chosenAuthor(result, view);
  const holdings = author || view.selection ? result.holdings() : undefined;
  if (!holdings) return chosenFinding(result, view);
  const key = JSON.stringify(author?.name ?? [view.manuscript, view.text]);
  const known = remembered.get(holdings)?.get(key);
  if (known) return known;
  const texts = author?.texts ?? selectedIn(view, "texts");
  const manuscripts = author ? [] : selectedIn(view, "manuscripts");
  const members = {
    manuscripts: manuscripts.length
      ? manuscripts
      : [...new Set(texts.flatMap((text) => holdings.witnesses(text)))],
    texts: texts.length ? texts : [...new Set(manuscripts.flatMap((id) => holdings.texts(id)))],
  };
  remembered.set(
    holdings,
    (remembered.get(holdings) ?? new Map<string, Members>()).set(key, members),
  );
  return members;
}

export function spotlightOf(
  network: Network,
  remainder: Remainder,
  view: View,
  members: string[] | undefined,
): Spotlight {
  const indices = (ids: string[]) => [...new Set(ids)].flatMap((id) => network.indexOf(id) ?? []);
  if (members) {
    const nodes = indices(members).filter((index) => remainder.kept[index]);
    const inside = new Set(nodes);
    const edges = remainder.drawn.filter(([a, b]) => inside.has(a) && inside.has(b));
    return { chosen: [], nodes, edges, framed: nodes };
  }
  const chosen = indices([view.node, view.with]);
  if (chosen.length === 2) {
    const edge = network.between(chosen[0], chosen[1]);
    return { chosen, nodes: chosen, edges: edge ? [edge] : [], framed: chosen };
  }
  if (!chosen.length) return DARK;
  const relatives = network.relatives(chosen[0]).filter(({ edge }) => remainder.passes(edge));
  const near = relatives.filter(({ edge }) => edge[2] >= FAINT * relatives[0].edge[2]);
  return {
    chosen,
    nodes: [...chosen, ...relatives.map(({ index }) => index)],
    edges: relatives.map(({ edge }) => edge),
    framed: [...chosen, ...near.map(({ index }) => index)],
  };
}
