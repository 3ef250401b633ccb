/** The files that are loaded once a reader searches, compares or follows a text. */

export interface Author {
  name: string;
  other_names: string[];
  texts: string[];
  manuscripts: number;
}

/** A manuscript that is in no graph. */
export interface Textless {
  id: string;
  label: string;
  reason: "no-items" | "no-texts" | "too-many-texts" | "left-out";
  pages: number[];
}

export interface SearchFile {
  abbreviations: Record<string, string[]>;
  authors: Author[];
  other_titles: Record<string, string[]>;
  textless: Textless[];
}

export type Statement = [
  kind: "author" | "title" | "quotation" | "citation",
  item: number | null,
  words: string,
  traits: number[],
];

export interface EvidenceFile {
  /** How many manuscripts have each trait. The rarest come first. */
  holders: number[];
  manuscripts: Record<string, Statement[]>;
}

/** The text is empty at the start or the end of a manuscript. */
export type Neighbour = [text: string, witnesses: number, apart: number];

export interface TransmissionFile {
  neighbours: Record<string, [before: Neighbour[], after: Neighbour[]]>;
  places: Record<string, number>;
}

export interface PairsFile {
  /** How many each node keeps, if not all pairs are here. */
  closest: number | null;
  unit: number;
  others: number[][];
  weights: number[][];
}

export type Correspondence = [
  first: number,
  last: number,
  otherFirst: number,
  otherLast: number,
  answering: number,
];

export interface OnDemand {
  "search.json": SearchFile;
  "evidence.json": EvidenceFile;
  "transmission.json": TransmissionFile;
  "manuscripts-csvs-pairs.json": PairsFile;
  "correspondences.json": Record<string, Record<string, Correspondence[]>>;
}

/** An id may be any word, such as "constructor". */
export function entryOf<T>(table: Record<string, T> | undefined, id: string): T | undefined {
  return table && Object.hasOwn(table, id) ? table[id] : undefined;
}
