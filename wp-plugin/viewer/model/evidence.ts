import { entryOf, type Correspondence, type OnDemand, type Statement } from "../data/exploration";

type Pair = [string, string];

export interface Agreement {
  sides: [Statement, Statement];
  /** How many manuscripts agree so. */
  holders: number;
}

/** What two descriptions both say, the rarest first. No statement is used twice. */
export function agreements(file: OnDemand["evidence.json"], ids: Pair): Agreement[] {
  const [first, second] = ids.map((id) => {
    const byTrait = new Map<number, Statement[]>();
    for (const statement of entryOf(file.manuscripts, id) ?? []) {
      for (const trait of statement[3]) {
        if (!byTrait.get(trait)?.push(statement)) byTrait.set(trait, [statement]);
      }
    }
    return byTrait;
  });
  const used = new Set<Statement>();
  const unused = (statement: Statement) => !used.has(statement);
  return [...first.keys()]
    .sort((a, b) => a - b)
    .flatMap((trait) => {
      const [one, other] = [first.get(trait)?.find(unused), second.get(trait)?.find(unused)];
      if (!one || !other) return [];
      used.add(one).add(other);
      return { sides: [one, other], holders: file.holders[trait] };
    });
}

/** The file has each pair once, so it may have to be turned round. */
export function correspondences(file: OnDemand["correspondences.json"], [one, other]: Pair) {
  const turned = (entryOf(entryOf(file, other), one) ?? [])
    .map(([a, b, c, d, answering]): Correspondence => [c, d, a, b, answering])
    .sort((a, b) => a[0] - b[0]);
  return entryOf(entryOf(file, one), other) ?? turned;
}

/** A pair's affinity. Where it was not kept, the weakest that each of the two keeps. */
export function kinshipOf(file: OnDemand["manuscripts-csvs-pairs.json"], pair: [number, number]) {
  const { others, weights, unit, closest } = file;
  const between = (one: number, other: number) => {
    const [low, high] = [Math.min(one, other), Math.max(one, other)];
    const place = others[low].indexOf(high);
    return place < 0 ? 0 : weights[low][place] / unit;
  };
  const weight = between(...pair);
  if (weight || !closest) return { weight };
  const weakest = pair.map((node) => {
    const kept = others.map((_, other) => between(node, other)).filter(Boolean);
    return kept.sort((a, b) => b - a)[Math.min(closest, kept.length) - 1] ?? 0;
  });
  return { closest, weakest };
}
