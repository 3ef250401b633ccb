import { Holdings } from "../model/holdings";
import { Network } from "../model/network";
import type { OnDemand, Textless } from "./exploration";
import { GRAPHS, kindOf } from "./formats";
import type * as Formats from "./formats";

/** The digits of a fingerprint that name a result in citations. */
const CITED_DIGITS = 12;

export interface Reader {
  /** A file's JSON. It fails rather than give that of another publication. */
  read(file: string): Promise<unknown>;
  address(file: string): string;
  /** Called when a file has arrived, or has failed to. */
  settled(): void;
}

function prepare(file: string, json: unknown): unknown {
  if (file === "contents.json") return new Holdings(json as Formats.ContentsFile);
  if (file === "groups.json") return (json as Formats.GroupsFile).families;
  if (file === "collections.json") return (json as Formats.CollectionsFile).collections;
  const isGraph = GRAPHS.some((graph) => file === `${graph}.json`);
  return isGraph ? new Network(json as Formats.GraphFile) : json;
}

/** One publication. Asking for a file starts to load it, and gives undefined until it is there. */
export class Result {
  readonly name: string;
  readonly graphs: Formats.GraphName[];
  readonly failed = new Set<string>();
  readonly asked = new Set<string>();
  /** Of those that editors left out, only the ids are published. */
  readonly leftOut: Textless[];
  private readonly loaded = new Map<string, unknown>();

  constructor(
    readonly manifest: Formats.Manifest,
    readonly reader: Reader,
  ) {
    this.name = manifest.fingerprint.slice(0, CITED_DIGITS);
    this.graphs = GRAPHS.filter((graph) => graph in manifest.graphs);
    const ids = manifest.left_out?.manuscripts ?? [];
    this.leftOut = ids.map((id) => ({ id, label: id, reason: "left-out", pages: [] }));
  }

  has(file: string): boolean {
    return file in this.manifest.files;
  }

  awaits(file: string): boolean {
    return this.has(file) && !this.loaded.has(file);
  }

  /** The graph in which nodes of a kind are best shown. */
  graphOf(kind: Formats.Kind): Formats.GraphName | undefined {
    return this.graphs.find((graph) => kindOf(graph) === kind);
  }

  network(graph: Formats.GraphName | undefined) {
    return graph && (this.get(`${graph}.json`) as Network | undefined);
  }

  holdings() {
    return this.get("contents.json") as Holdings | undefined;
  }

  families() {
    return this.get("groups.json") as Formats.Finding[] | undefined;
  }

  collections() {
    return this.get("collections.json") as Formats.Finding[] | undefined;
  }

  file<Name extends keyof OnDemand>(name: Name) {
    return this.get(name) as OnDemand[Name] | undefined;
  }

  async load(file: string): Promise<void> {
    this.asked.add(file);
    try {
      this.loaded.set(file, prepare(file, await this.reader.read(file)));
      this.failed.delete(file);
    } catch {
      this.failed.add(file);
    }
    this.reader.settled();
  }

  private get(file: string): unknown {
    if (this.has(file) && !this.asked.has(file)) void this.load(file);
    return this.loaded.get(file);
  }
}
