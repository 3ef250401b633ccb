/** The published files, as docs/formats.md describes them. */

export const GRAPHS = ["manuscripts-csvs", "manuscripts-tfidf", "texts-tfidf"] as const;
export type GraphName = (typeof GRAPHS)[number];
export type Kind = "manuscripts" | "texts";

export function kindOf(graph: GraphName): Kind {
  return graph === "texts-tfidf" ? "texts" : "manuscripts";
}

export interface Manifest {
  publication?: string;
  time?: string;
  fingerprint: string;
  citation: string;
  counts: Partial<Record<Kind | "families" | "collections", number>>;
  graphs: Partial<Record<GraphName, unknown>>;
  left_out?: { manuscripts?: string[] };
  files: Partial<Record<string, number>>;
}

export interface Node {
  id: string;
  label: string;
  count: number;
  not_before?: number;
  not_after?: number;
  place?: string;
  period?: string;
  group?: number;
  family?: string;
  collections?: string[];
  page?: number;
  other_places?: string[];
  inferred?: boolean;
  date?: string;
  /** Shorter labels, the fullest first. */
  short?: string[];
}

export type Edge = [
  source: number,
  target: number,
  weight: number,
  shared: number,
  rank: number,
  ...parts: number[],
];

export interface Colouring {
  title: string;
  legend: { label: string; colour: string }[];
  of: number[];
}

export interface Region {
  lines: string[];
  detail?: string;
  origin?: boolean;
  x: number;
  y: number;
  radius: number;
  size: number;
  nodes: number[];
  outline: number[];
  translations?: Partial<Record<string, string[]>>;
}

export interface GraphFile {
  graph: GraphName;
  kind: Kind;
  nodes: Node[];
  positions: [x: number, y: number][];
  radii: number[];
  regions?: Region[];
  colourings: Record<string, Colouring>;
  /** For each other language, what it says for the legends' words and the periods. */
  translations?: Partial<Record<string, Record<string, string>>>;
  drawn: number;
  decimals?: [least: number, decimals: number][];
  parts: string[];
  edges: Edge[];
}

export type Item = [
  texts: string[],
  number: string,
  locus: string,
  part: number,
  heading: string,
  more?: {
    loci?: Partial<Record<string, string>>;
    identified_by?: "title" | "editor";
    wording?: string;
  },
];

/** Results of release 0.1.0 have only the texts and the manuscripts. */
export interface ContentsFile {
  texts: Record<string, string>;
  manuscripts: Record<string, Item[]>;
  labels?: Record<string, string>;
  cited_as?: Record<string, string>;
  wordings?: Record<string, string[]>;
  transcribed?: Record<string, string[]>;
}

/** What the worker says of a finding, in one language. */
export interface Shown {
  kind: string;
  size: string;
  facts: Record<string, string>;
  lists: [term: string, kind: Kind, key: "manuscripts" | "texts" | "core" | "occasional"][];
}

/** A family or a collection. Results of release 0.1.0 have no label, hint or words. */
export interface Finding {
  id: string;
  name: string;
  earlier_ids?: string[];
  label?: string;
  hint?: string;
  shown?: Partial<Record<string, Shown>>;
  manuscripts: string[];
  texts: string[];
  core?: string[];
  occasional?: string[];
  medoid?: string;
  picture: string;
}

export interface GroupsFile {
  families: Finding[];
}

export interface CollectionsFile {
  collections: Finding[];
}
