/** The whole view, and its place in the address. Empty means "not set". */

import type { Kind } from "../data/formats";

export const NO_CHOICE = {
  node: "",
  with: "",
  collection: "",
  family: "",
  author: "",
  selection: "",
};
export const NO_FILTER = {
  from: "",
  to: "",
  place: "",
  group: "",
  only: "",
  affinity: "",
  shared: "",
};
/** The reader's own selection. Each is a list: lines here, a repeated parameter in the address. */
const LISTS = { manuscript: "", text: "", siglum: "" };
export const SELECTED = { manuscripts: "manuscript", texts: "text" } as const;
/** Web servers refuse an address of more than about 8,000 characters. */
export const MOST_SELECTED = 100;

const BLANK = {
  graph: "",
  ...NO_CHOICE,
  ...LISTS,
  colour: "",
  ...NO_FILTER,
  /** The camera, as "x,y,zoom". Without it the camera frames what is chosen. */
  at: "",
  /** The result that was on show when the address was made. */
  result: "",
};

export type View = typeof BLANK;
export type Change = Partial<View>;

const KEYS = Object.keys(BLANK) as (keyof View)[];

export function viewIn(address: string, prefix: string): View {
  const query = new URL(address).searchParams;
  const values = (key: string) =>
    query.getAll(prefix + key).slice(0, key in LISTS ? MOST_SELECTED : 1);
  return Object.fromEntries(KEYS.map((key) => [key, values(key).join("\n")])) as View;
}

export const listIn = (value: string) => [...new Set(value.split("\n"))].filter(Boolean);

export const selectedIn = (view: View, kind: Kind) => listIn(view[SELECTED[kind]]);

/** `address` with this view in it. What belongs to the page or to other viewers stays. */
export function addressOf(view: View, address: string, prefix: string): string {
  const url = new URL(address);
  for (const key of KEYS) {
    url.searchParams.delete(prefix + key);
    for (const value of listIn(view[key])) url.searchParams.append(prefix + key, value);
  }
  url.search = url.search.replaceAll("%2C", ",");
  return url.href;
}

export function numberIn(text: string): number | undefined {
  return text.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

export interface Camera {
  x: number;
  y: number;
  ratio: number;
}

export function cameraIn(at: string): Camera | undefined {
  const [x, y, zoom] = at.split(",").map(numberIn);
  if (x === undefined || y === undefined || zoom === undefined || zoom <= 0) return undefined;
  return { x, y, ratio: 1 / zoom };
}

export function cameraText({ x, y, ratio }: Camera): string {
  return [x.toFixed(5), y.toFixed(5), (1 / ratio).toFixed(3)].map(Number).join(",");
}
