/** Finds entries by their words, as scholars cite them: "BnF lat. 4760", "MS Bodley 264". */

import { entryOf } from "../data/exploration";
import { words } from "./folding";

export interface Entry {
  id: string;
  label: string;
  /** Further words that lead to it, such as its places. */
  also: string[];
  /** Of equal matches, the highest comes first. */
  rank: number;
}

export interface Hit<T> {
  entry: T;
  /** The lower, the better. */
  cost: number;
  /** How many words of the query had to be passed over. A number never is. */
  missed: number;
}

const COST = {
  id: -100,
  spareWord: 0.25,
  spareNumber: 1,
  abbreviated: 0.1,
  disorder: 1.5,
  begun: 2,
  beside: 3,
  begunNumber: 4,
  within: 5,
};
/** A citation may have these or not. */
const FILLERS = new Set(["ms", "mss", "hs", "cod", "codex", "manuscript", "no", "nr"]);
const isNumber = (token: string) => /^[\p{N}*†]/u.test(token);

/** Folded words and stars. A word that is abbreviated keeps its point. */
function tokensOf(piece: string): string[] {
  if (/^[*†]/.test(piece)) return [piece];
  const found = words(piece);
  const last = found.at(-1);
  return last && !isNumber(last) && piece.endsWith(".") ? found.with(-1, `${last}.`) : found;
}

const piecesOf = (text: string) => text.match(/[^\s.*†]+\.?|[*†]+/g) ?? [];
const bare = (token: string) => (token.endsWith(".") ? token.slice(0, -1) : token);

interface Token {
  word: string;
  abbreviated: boolean;
  /** What it costs if the query lacks it. */
  spare: number;
}

function tokenOf(token: string): Token {
  const word = bare(token);
  const spare = FILLERS.has(word) ? 0 : isNumber(word) ? COST.spareNumber : COST.spareWord;
  return { word, abbreviated: word !== token && word.length > 2, spare };
}

function costFor(wanted: string, beingTyped: boolean): (token: Token) => number {
  const number = isNumber(wanted);
  const begun = !number ? COST.begun : beingTyped ? COST.begunNumber : Infinity;
  const within = !number && wanted.length > 2 ? COST.within : Infinity;
  return ({ word, abbreviated }) => {
    const at = word.indexOf(wanted);
    if (at < 0) return abbreviated && wanted.startsWith(word) ? COST.abbreviated : Infinity;
    return at > 0 ? within : word === wanted ? 0 : begun;
  };
}

/** An entry's tokens: from `own` to `beside` its shelfmark or title, before them its holder. */
interface Line {
  tokens: number[];
  own: number;
  beside: number;
}

interface Term {
  number: boolean;
  optional: boolean;
  costs: number[];
  /** What it may abbreviate. */
  meanings: string[][];
}

export class Concordance<T extends Entry> {
  private readonly vocabulary: Token[];
  private readonly lines: Line[];
  private readonly ids: Map<string, Entry[]>;

  /** Among `shelfmarks`, each word that a query with a number lacks counts against an entry. */
  constructor(
    private readonly entries: T[],
    private readonly shelfmarks: boolean,
  ) {
    const numbers = new Map<string, number>();
    const known = new Map<string, number[]>();
    const number = (token: string) =>
      numbers.get(token) ?? numbers.set(token, numbers.size).size - 1;
    const add = (text: string, tokens: number[]) => {
      for (const piece of piecesOf(text)) {
        let found = known.get(piece);
        if (!found) known.set(piece, (found = tokensOf(piece).map(number)));
        tokens.push(...found);
      }
      return tokens.length;
    };
    this.ids = new Map();
    this.lines = entries.map((entry) => {
      const { id, label, also } = entry;
      const holder = (shelfmarks ? /^\D*, / : /^[^:]*: /).exec(label)?.[0] ?? "";
      const tokens: number[] = [];
      const own = add(holder, tokens);
      const beside = add(label.slice(holder.length), tokens);
      for (const text of also) add(text, tokens);
      // The figures of a database key would pass for a shelfmark's.
      if (shelfmarks) add(id.replace(/[\d_-]+/g, " "), tokens);
      const key = idKey(id);
      if (!this.ids.get(key)?.push(entry)) this.ids.set(key, [entry]);
      return { tokens, own, beside };
    });
    this.vocabulary = [...numbers.keys()].map(tokenOf);
  }

  find(query: string, abbreviations?: Record<string, string[]>): Hit<T>[] {
    const wanted = piecesOf(query).flatMap(tokensOf).map(bare).slice(0, 30);
    if (!wanted.length) return [];
    const telling = wanted.some((word) => !FILLERS.has(word));
    const terms = wanted.map((word, place) => ({
      number: isNumber(word),
      optional: this.shelfmarks && telling && FILLERS.has(word),
      costs: this.vocabulary.map(costFor(word, place === wanted.length - 1)),
      meanings: this.shelfmarks ? (entryOf(abbreviations, word) ?? []).map(words) : [],
    }));
    const numbers = terms.filter(({ number }) => number);
    const citesNumber = this.shelfmarks && numbers.length > 0;
    const hasNumbers = ({ tokens }: Line) =>
      numbers.every(({ costs }) => tokens.some((token) => costs[token] < Infinity));
    const named = new Set(this.ids.get(idKey(query)));
    const hits: Hit<T>[] = [];
    this.entries.forEach((entry, place) => {
      const hit = named.has(entry)
        ? { cost: COST.id, missed: 0 }
        : hasNumbers(this.lines[place]) && this.match(this.lines[place], terms, citesNumber);
      if (hit) hits.push({ entry, ...hit });
    });
    return hits;
  }

  private match(line: Line, terms: Term[], citesNumber: boolean) {
    const { tokens, own, beside } = line;
    const covered: number[] = [];
    let [cost, missed, lastNumber] = [0, 0, -1];
    for (const term of terms) {
      let [least, at] = [Infinity, -1];
      for (let place = 0; place < tokens.length; place++) {
        let here = term.costs[tokens[place]];
        if (here === Infinity || (term.number && covered.includes(place))) continue;
        if (place >= beside) here += COST.beside;
        if (term.number && place < lastNumber) here += COST.disorder;
        // "Bodleian, MS. Bodl." and "Merton College, Merton College MS." repeat a word.
        if (here < least || (here === least && at < own)) [least, at] = [here, place];
      }
      const spelt = least > 0 ? this.speltOut(line, term.meanings) : undefined;
      if (spelt) covered.push(...spelt);
      else if (least < Infinity) {
        covered.push(at);
        if (term.number) lastNumber = at;
        if (!term.optional) cost += least;
      } else if (!term.optional) {
        if (term.number || !citesNumber) return undefined;
        missed += 1;
      }
    }
    let spare = 0;
    for (let place = own; place < beside; place++) {
      if (!covered.includes(place)) spare += this.vocabulary[tokens[place]].spare;
    }
    return { cost: cost + (citesNumber ? spare : Math.min(spare, COST.spareWord)), missed };
  }

  /** Where all the words of one of the meanings stand. */
  private speltOut({ tokens }: Line, meanings: string[][]): number[] | undefined {
    if (!meanings.length) return undefined;
    const own = tokens.map((token) => this.vocabulary[token].word);
    return meanings
      .find((meaning) => meaning.every((word) => own.includes(word)))
      ?.map((word) => own.indexOf(word));
  }
}

/** "bk_044" is BK.44, but "10*" is not "10". */
const idKey = (id: string) =>
  (id.toLowerCase().match(/[\p{L}\p{M}]+|\p{N}+|[*†]/gu) ?? [id]).join(" ").replace(/\b0+\B/g, "");
