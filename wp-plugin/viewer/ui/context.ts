import { createContext, type RefObject } from "preact";
import { useContext } from "preact/hooks";

import type { Finding, Kind } from "../data/formats";
import type { Result } from "../data/result";
import type { Theme } from "../map/theme";
import type { Remainder } from "../model/filter";
import type { Network } from "../model/network";
import { NO_CHOICE, type Change, type View } from "../model/view";

/** What the plugin tells a viewer. index.html tells it nothing. */
export interface Config {
  base?: string;
  current?: string;
  home?: string;
  textPages?: string;
  /** The id of a kept result, on its own page. */
  kept?: string;
  graph?: string;
  height?: number;
}

/** How a change enters the browser's history. A series of "adjust"s makes one step. */
export type Manner = "step" | "adjust" | "replace";

export interface Viewer {
  config: Config;
  theme: Theme;
  result: Result;
  /** Whether it came while the page was open. */
  renewed: boolean;
  network: Network;
  /** While another graph loads, the one before stays. */
  outdated: boolean;
  remainder: Remainder;
  view: View;
  go: (change: Change, manner?: Manner) => void;
  /** The address that cites this view. */
  citable: () => string;
  /** Marks a node on the map, while the pointer is on its name elsewhere. */
  point: RefObject<(index?: number) => void>;
}

export const ViewerContext = createContext<Viewer>(undefined as never);

export const useViewer = () => useContext(ViewerContext);

/** The change that leads to the graph of this kind: none, if one is on show. */
export function towards({ result, network }: Viewer, kind: Kind): Change {
  if (kind === network.file.kind) return {};
  return { graph: result.graphOf(kind), only: "", at: "" };
}

export function choose(viewer: Viewer, kind: Kind, choice: Partial<typeof NO_CHOICE>): void {
  viewer.go({ ...towards(viewer, kind), ...NO_CHOICE, ...choice, at: "" });
}

export function lightUp(viewer: Viewer, finding: Finding): void {
  if (finding.core) choose(viewer, viewer.network.file.kind, { collection: finding.id });
  else choose(viewer, "manuscripts", { family: finding.id });
}

export function networkOf({ result, network }: Viewer, kind: Kind): Network | undefined {
  return kind === network.file.kind ? network : result.network(result.graphOf(kind));
}
