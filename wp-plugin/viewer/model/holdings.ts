import type { ContentsFile, Item, Kind } from "../data/formats";
import { linesOf } from "./alignment";

export interface SharedOne {
  id: string;
  /** A text's witnesses, or a manuscript's texts. */
  count: number;
  /** What it adds to the numerator of the pair's tf-idf cosine: the square of its idf. */
  square: number;
  /** Its share of the pair's tf-idf affinity. */
  share: number;
}

/** Which manuscript holds which texts, and in what order. */
export class Holdings {
  private readonly labels: Map<string, string>;
  private readonly citations: Map<string, string>;
  private readonly joined: Map<string, string[]>;
  private readonly transcriptions: Map<string, string[]>;
  private readonly contents: Map<string, Item[]>;
  private readonly holders = new Map<string, string[]>();

  constructor(file: ContentsFile) {
    this.labels = new Map(Object.entries({ ...file.texts, ...file.labels }));
    this.citations = new Map(Object.entries(file.cited_as ?? {}));
    this.joined = new Map(Object.entries(file.wordings ?? {}));
    this.transcriptions = new Map(Object.entries(file.transcribed ?? {}));
    this.contents = new Map(Object.entries(file.manuscripts));
    for (const manuscript of this.contents.keys()) {
      for (const text of this.texts(manuscript)) {
        const holders = this.holders.get(text);
        if (holders) holders.push(manuscript);
        else this.holders.set(text, [manuscript]);
      }
    }
  }

  label(text: string): string {
    return this.labels.get(text) || text;
  }

  /** The few words that name a text among others. */
  citedAs(text: string): string {
    return this.citations.get(text) ?? this.label(text);
  }

  wordings(text: string): string[] {
    return this.joined.get(text) ?? [];
  }

  /** What is transcribed, but in no list of contents: a manuscript's texts, or a text's witnesses. */
  unlisted(kind: Kind, id: string): string[] {
    if (kind === "manuscripts") return this.transcriptions.get(id) ?? [];
    return [...this.transcriptions].filter(([, texts]) => texts.includes(id)).map(([each]) => each);
  }

  texts(manuscript: string): string[] {
    return [...new Set(this.sequence(manuscript))];
  }

  items(manuscript: string): Item[] {
    return this.contents.get(manuscript) ?? [];
  }

  witnesses(text: string): string[] {
    return this.holders.get(text) ?? [];
  }

  /** The recognised texts in order. Repeats in a row count once, as they do in a run. */
  sequence(manuscript: string): string[] {
    const texts = this.items(manuscript).flatMap(([ids]) => ids);
    return texts.filter((text, place) => text !== texts[place - 1]);
  }

  /** What two nodes of a kind have in common: the rarest first, since they say the most. */
  shared(kind: Kind, first: string, second: string): SharedOne[] {
    const [texts, witnesses] = [this.texts.bind(this), this.witnesses.bind(this)];
    const [held, holders] = kind === "texts" ? [witnesses, texts] : [texts, witnesses];
    const nodes = (kind === "texts" ? this.holders : this.contents).size;
    const others = new Set(held(second));
    const common = held(first)
      .filter((id) => others.has(id))
      .map((id) => ({ id, count: holders(id).length }))
      .sort((a, b) => a.count - b.count);
    const squares = common.map(({ count }) => Math.log(nodes / count) ** 2);
    const sum = squares.reduce((total, square) => total + square, 0) || 1;
    return common.map((one, place) => ({
      ...one,
      square: squares[place],
      share: squares[place] / sum,
    }));
  }

  /** The cosine of any two nodes' idf weights, as in the tf-idf graphs. */
  tfidf(kind: Kind, first: string, second: string): number {
    const product = (one: string, other: string) =>
      this.shared(kind, one, other).reduce((sum, { square }) => sum + square, 0);
    return product(first, second) / Math.sqrt(product(first, first) * product(second, second)) || 0;
  }

  /** The folios of each of a manuscript's texts. */
  loci(manuscript: string): Map<string, string[]> {
    const found = new Map<string, string[]>();
    for (const { text, loci } of linesOf(this.items(manuscript))) {
      if (text) found.set(text, [...new Set([...(found.get(text) ?? []), ...loci])]);
    }
    return found;
  }

  /** Whether one of the two texts directly follows the other in this manuscript. */
  adjoin(manuscript: string, first: string, second: string): boolean {
    return this.sequence(manuscript).some(
      (text, place, texts) =>
        text === first && [texts[place - 1], texts[place + 1]].includes(second),
    );
  }
}
