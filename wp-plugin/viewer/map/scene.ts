/** The map's appearance, as a pure function of the graph, the filters and the theme. */

import Graph from "graphology";

import type { Colouring, Edge } from "../data/formats";
import type { Remainder } from "../model/filter";
import type { Network } from "../model/network";
import { areasOf, type Area } from "./regions";
import { mix, nodeColour, type Theme } from "./theme";

const EDGE_SHADES = 12;

export interface Scene {
  network: Network;
  theme: Theme;
  colours: string[];
  /** The nodes that pass the filters, the largest first. */
  visible: number[];
  areas: Area[];
  /** The drawn edges' lengths, each times its darkness. */
  edgeInk: number;
  /** What sigma draws. Its y runs upwards. */
  graph: SceneGraph;
}

export type SceneGraph = Graph<
  { x: number; y: number; size: number; color: string },
  { shade: number }
>;

/** The share of ink in an edge of this shade. */
const darkness = (shade: number) => 0.04 + (0.56 * shade) / EDGE_SHADES;

/** The colour of each shade. They are opaque, so that crossing lines do not add up to black. */
export function edgeColours({ ink, paper }: Theme, contrast: number): string[] {
  return Array.from({ length: EDGE_SHADES + 1 }, (_, shade) =>
    mix(ink, paper, contrast * darkness(shade)),
  );
}

export function sceneOf(
  network: Network,
  { kept, drawn }: Remainder,
  colouring: Colouring,
  theme: Theme,
): Scene {
  const { positions, radii } = network.file;
  const palette = colouring.legend.map(({ colour }) => nodeColour(colour, theme));
  const ghost = mix(theme.ink, theme.paper, 0.1);
  const colours = colouring.of.map((swatch) => palette[swatch]);
  const bySize = [...radii.keys()].sort((a, b) => radii[b] - radii[a]);
  const visible = bySize.filter((index) => kept[index]);

  const graph: SceneGraph = new Graph({ type: "undirected" });
  const add = (index: number, color: string, size: number) =>
    graph.addNode(index, { x: positions[index][0], y: -positions[index][1], size, color });
  // What is filtered out stays as a trace, so that the map keeps its shape.
  for (const index of bySize) if (!kept[index]) add(index, ghost, radii[index] * 0.6);
  for (const index of visible) add(index, colours[index], radii[index]);
  const edgeInk = addEdges(graph, drawn, network);
  const areas = areasOf(network.file.regions ?? [], kept, colours, theme);
  return { network, theme, colours, visible, areas, edgeInk, graph };
}

/** Close pairs are dark, and lines that cross the map are faint. Returns the ink that they take. */
function addEdges(graph: SceneGraph, edges: Edge[], network: Network): number {
  const { positions } = network.file;
  const lengths = edges.map(([source, target]) => {
    const [[x, y], [toX, toY]] = [positions[source], positions[target]];
    return Math.hypot(toX - x, toY - y);
  });
  const usual = Float64Array.from(lengths).sort()[lengths.length >> 1];
  const shades = edges.map((edge, key) =>
    Math.round(
      EDGE_SHADES *
        Math.sqrt(network.strength(edge) * Math.min(1, (2 * usual) / (lengths[key] || 1))),
    ),
  );
  let ink = 0;
  // The darkest last, so that they lie on top.
  for (let shade = 0; shade <= EDGE_SHADES; shade++) {
    edges.forEach(([source, target], key) => {
      if (shades[key] !== shade) return;
      graph.addEdgeWithKey(key, source, target, { shade });
      ink += darkness(shade) * lengths[key];
    });
  }
  return ink;
}
