/** The map's appearance, as a pure function of the graph, the filters and the theme. */

import type { Colouring, Edge } from "../data/formats";
import type { Remainder } from "../model/filter";
import type { Network } from "../model/network";
import { areasOf, type Area } from "./regions";
import { nodeColour, type Theme } from "./theme";

const EDGE_SHADES = 12;

export interface Scene {
  network: Network;
  theme: Theme;
  colours: string[];
  /** The nodes that pass the filters, the largest first. */
  visible: number[];
  hidden: number[];
  areas: Area[];
  /** The drawn edges of each shade, from the faintest. */
  shades: Edge[][];
}

/** The share of ink in an edge of this shade. */
export const darkness = (shade: number) => 0.04 + (0.56 * shade) / EDGE_SHADES;

export function sceneOf(
  network: Network,
  { kept, drawn }: Remainder,
  colouring: Colouring,
  theme: Theme,
): Scene {
  const { radii, regions = [] } = network.file;
  const palette = colouring.legend.map(({ colour }) => nodeColour(colour, theme));
  const colours = colouring.of.map((swatch) => palette[swatch]);
  const all = [...radii.keys()];
  const visible = all.filter((index) => kept[index]).sort((a, b) => radii[b] - radii[a]);
  const hidden = all.filter((index) => !kept[index]);
  const areas = areasOf(regions, kept, colours, theme);
  return { network, theme, colours, visible, hidden, areas, shades: byShade(drawn, network) };
}

/** Close pairs are dark, and lines that cross the map are faint. */
function byShade(edges: Edge[], network: Network): Edge[][] {
  const { positions } = network.file;
  const lengths = edges.map((edge) => {
    const [from, to] = [positions[edge[0]], positions[edge[1]]];
    return Math.hypot(to[0] - from[0], to[1] - from[1]);
  });
  const usual = Float64Array.from(lengths).sort()[lengths.length >> 1];
  const shades = Array.from({ length: EDGE_SHADES + 1 }, (): Edge[] => []);
  edges.forEach((edge, key) => {
    const nearness = Math.min(1, (2 * usual) / (lengths[key] || 1));
    shades[Math.round(EDGE_SHADES * Math.sqrt(network.strength(edge) * nearness))].push(edge);
  });
  return shades;
}
