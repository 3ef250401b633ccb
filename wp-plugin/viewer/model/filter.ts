import type { Edge, Node } from "../data/formats";
import type { Holdings } from "./holdings";
import type { Network } from "./network";
import { placesOf, words } from "./folding";
import { NO_FILTER, numberIn, type View } from "./view";

/** What the filters leave of a graph. */
export interface Remainder {
  kept: boolean[];
  count: number;
  /** The edges to draw: each node's strongest few among those that pass. */
  drawn: Edge[];
  passes: (edge: Edge) => boolean;
}

/** A node passes if it could have been written within the years; an undated one does not. */
function within(node: Node, from: number | undefined, to: number | undefined): boolean {
  if (from === undefined && to === undefined) return true;
  if (node.not_before === undefined && node.not_after === undefined) return false;
  const [early, late] =
    from !== undefined && to !== undefined && from > to ? [to, from] : [from, to];
  return (
    (node.not_after ?? Infinity) >= (early ?? -Infinity) &&
    (node.not_before ?? -Infinity) <= (late ?? Infinity)
  );
}

function strongest(edges: Edge[], nodes: number, each: number): Edge[] {
  const seen = new Uint32Array(nodes);
  return edges
    .sort((a, b) => b[2] - a[2])
    .filter(([source, target]) => Math.min(seen[source]++, seen[target]++) < each);
}

/** The filters that are set and mean something here: not every graph has groups, for one. */
export function activeFilters({ nodes, file }: Network, view: View): (keyof typeof NO_FILTER)[] {
  const applies = (key: string) =>
    key === "group"
      ? nodes.some(({ group }) => group)
      : key !== "place" || file.kind === "texts" || nodes.some(({ place }) => place);
  return (Object.keys(NO_FILTER) as (keyof typeof NO_FILTER)[]).filter(
    (key) => view[key] && applies(key),
  );
}

/** Places are free text, so "reims" finds "probably Reims" too. */
function placeTest(wanted: string): (place: string) => boolean {
  const phrase = words(wanted).join(" ");
  return (place) => words(place).join(" ").includes(phrase);
}

/** A group's entry in the legend goes by its number, as its words change with its members. */
export const sameEntry = (label: string, asked: string) =>
  label.split(" · ")[0] === asked.split(" · ")[0];

/** A text passes if one and the same of its witnesses has the date and the place. */
export function applyFilters(
  network: Network,
  view: View,
  witnesses?: Network,
  holdings?: Holdings,
): Remainder {
  const active = activeFilters(network, view);
  const inPlace = placeTest(view.place);
  const { nodes, edges, drawn } = network.file;
  const [from, to] = [numberIn(view.from), numberIn(view.to)];
  const [affinity, shared] = [numberIn(view.affinity) ?? 0, numberIn(view.shared) ?? 0];
  const colouring = network.colouring(view.colour);
  const fits = (node: Node) =>
    within(node, from, to) && (!active.includes("place") || placesOf(node).some(inPlace));
  const fitting = new Set(witnesses?.nodes.filter(fits).map(({ id }) => id));
  const hasOrigin = (node: Node) =>
    witnesses && holdings
      ? holdings.witnesses(node.id).some((id) => fitting.has(id))
      : network.file.kind === "texts"
        ? within(node, from, to)
        : fits(node);
  let kept = nodes.map(
    (node, index) =>
      hasOrigin(node) &&
      (!active.includes("group") || String(node.group) === view.group) &&
      (!view.only || sameEntry(colouring.legend[colouring.of[index]].label, view.only)),
  );
  const eligible = kept;
  const passes = (edge: Edge) =>
    edge[2] >= affinity && edge[3] >= shared && eligible[edge[0]] && eligible[edge[1]];
  const passing = edges.filter(passes);
  if (affinity > 0 || shared > 0) {
    kept = nodes.map(() => false);
    for (const [source, target] of passing) kept[source] = kept[target] = true;
  }
  return {
    kept,
    count: kept.filter(Boolean).length,
    drawn:
      passing.length === edges.length
        ? edges.filter((edge) => edge[4] <= drawn)
        : strongest(passing, nodes.length, drawn),
    passes,
  };
}
