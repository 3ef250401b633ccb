import type { Colouring, Edge, GraphFile, Node } from "../data/formats";
import { spoken } from "../i18n";

const RELATIVES = 10;

export interface Relative {
  index: number;
  edge: Edge;
}

/** Puts the page's language in the place of the one in which the file was written. */
function translate({ translations, nodes, colourings, regions }: GraphFile): void {
  const said = new Map(Object.entries(translations?.[spoken] ?? {}));
  const say = (words: string) => said.get(words) ?? words;
  for (const node of nodes) node.period &&= say(node.period);
  for (const colouring of Object.values(colourings)) {
    colouring.title = say(colouring.title);
    for (const swatch of colouring.legend) swatch.label = say(swatch.label);
  }
  for (const region of regions ?? []) region.lines = region.translations?.[spoken] ?? region.lines;
}

/** A graph's file, indexed. Nodes go by their position in it. */
export class Network {
  readonly nodes: Node[];
  /** A weight that few pairs pass. The measures differ in scale, so pictures go by this. */
  private readonly strong: number;
  private readonly indices = new Map<string, number>();
  private readonly incident: Edge[][];

  constructor(readonly file: GraphFile) {
    translate(file);
    this.nodes = file.nodes;
    const weights = Float64Array.from(file.edges, (edge) => edge[2]).sort();
    this.strong = weights[Math.floor(0.97 * weights.length)];
    this.incident = file.nodes.map(() => []);
    file.nodes.forEach((node, index) => this.indices.set(node.id, index));
    for (const edge of file.edges) {
      this.incident[edge[0]].push(edge);
      this.incident[edge[1]].push(edge);
    }
  }

  indexOf(id: string): number | undefined {
    return this.indices.get(id);
  }

  node(id: string): Node | undefined {
    return this.nodes[this.indices.get(id) ?? -1];
  }

  /** The ten closest, the closest first. */
  relatives(index: number): Relative[] {
    return this.incident[index]
      .map((edge) => ({ index: edge[0] === index ? edge[1] : edge[0], edge }))
      .sort((a, b) => b.edge[2] - a.edge[2] || a.index - b.index)
      .slice(0, RELATIVES);
  }

  /** From 0 to 1, among the pairs of this graph. */
  strength(edge: Edge): number {
    return Math.min(edge[2] / this.strong || 0, 1);
  }

  between(first: number, second: number): Edge | undefined {
    return this.incident[first].find((edge) => edge[0] === second || edge[1] === second);
  }

  /** The name of the colouring asked for, or of the default where the data does not allow it. */
  colouringName(wanted: string): string {
    const names = Object.keys(this.file.colourings);
    return names.includes(wanted) ? wanted : names[0];
  }

  colouring(wanted: string): Colouring {
    return this.file.colourings[this.colouringName(wanted)];
  }
}
