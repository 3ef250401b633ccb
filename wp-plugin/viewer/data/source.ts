import type { Manifest } from "./formats";
import { Result } from "./result";

// Each question costs the site a request, so a page that nobody touches asks less often.
const [SHORTEST_PAUSE, LONGEST_PAUSE] = [3000, 30_000];
const PATIENCE_MILLISECONDS = 60_000;

/** Where the present result comes from. Viewers on one page share theirs. */
export class Source {
  result: Result | undefined;
  offline = false;
  failing = false;
  readonly listeners = new Set<() => void>();

  protected readonly notify = (): void => {
    for (const listener of this.listeners) listener();
  };
}

/** The files that the command line wrote into index.html. */
export class InlineSource extends Source {
  constructor() {
    super();
    const parse = (file: string): unknown =>
      JSON.parse(document.querySelector(`script[data-file="${file}"]`)?.textContent ?? "");
    this.result = new Result(parse("manifest.json") as Manifest, {
      read: (file) => Promise.resolve(file).then(parse),
      address: (file) => file,
      settled: this.notify,
    });
  }
}

async function download(address: string, cache: RequestCache, method = "GET"): Promise<Response> {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const response = await fetch(address, { cache, method, signal });
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** A site's published folder, followed from one publication to the next. */
export class LiveSource extends Source {
  private timer = 0;
  private busy = false;
  private failures = 0;
  /** The files that the viewers use, remembered while the result is offline. */
  private inUse = new Set<string>();
  private touched = Date.now();

  constructor(
    private readonly base: string,
    private readonly current: string,
  ) {
    super();
    document.addEventListener("visibilitychange", () => void this.poll());
    for (const type of ["pointerdown", "keydown"]) {
      document.addEventListener(type, () => (this.touched = Date.now()));
    }
    void this.follow();
  }

  private async poll(): Promise<void> {
    if (!document.hidden) await this.follow();
  }

  private async follow(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    clearTimeout(this.timer);
    const before = [this.result, this.offline, this.failing];
    try {
      await this.catchUp();
      this.failures = 0;
    } catch {
      this.failures += 1;
    }
    // One failure is usual while a publication is being renamed into place.
    this.failing = this.failures > 1;
    this.busy = false;
    const pause = Math.min(
      Math.max((Date.now() - this.touched) / 20, SHORTEST_PAUSE),
      LONGEST_PAUSE,
    );
    this.timer = window.setTimeout(() => void this.poll(), pause);
    if ([this.result, this.offline, this.failing].some((now, i) => now !== before[i]))
      this.notify();
  }

  private async catchUp(): Promise<void> {
    const publication = await this.publication();
    if (publication === null) {
      this.result = undefined;
      this.offline = true;
      return;
    }
    const shown = this.result;
    const same = shown?.manifest.publication === publication;
    const result = same ? shown : await this.open(publication);
    // What is on show arrives first, so that the new result takes the old one's place at once.
    const wanted = [...(same ? shown.failed : this.inUse)];
    await Promise.all(wanted.filter((file) => result.has(file)).map((file) => result.load(file)));
    if (result.failed.size) throw new Error("A file is missing");
    this.result = result;
    this.inUse = result.asked;
    this.offline = false;
  }

  private async publication(): Promise<string | null> {
    // Some caches keep every GET, whatever its headers say.
    const response = await download(this.current, "no-store", "POST");
    return ((await response.json()) as { publication: string | null }).publication;
  }

  private async open(publication: string): Promise<Result> {
    // A kept result's base ends in a query, and its files never change.
    const version = this.base.includes("?") ? "" : `?v=${encodeURIComponent(publication)}`;
    const address = (file: string) => this.base + file + version;
    const manifest = (await (
      await download(address("manifest.json"), "no-cache")
    ).json()) as Manifest;
    if (manifest.publication !== publication) throw new Error("Superseded");
    const result: Result = new Result(manifest, {
      address,
      settled: this.notify,
      read: async (file) => {
        const response = await download(
          address(file),
          result.failed.has(file) ? "reload" : "default",
        );
        const bytes = await response.arrayBuffer();
        // Names are stable, so an old address may give a newer file.
        if (bytes.byteLength !== manifest.files[file]) throw new Error("Superseded");
        return JSON.parse(new TextDecoder().decode(bytes)) as unknown;
      },
    });
    return result;
  }
}
