import type { Result } from "../data/result";
import type { Change, View } from "./view";

/** Ids change between results, so a chosen family or collection is followed by its members. */
export function successorsIn(result: Result, earlier: Result, view: View): Change {
  const follow = <T extends { id: string }>(
    id: string,
    list: (from: Result) => T[] | undefined,
    membersOf: (grouping: T) => string[],
  ) => {
    const chosen = id ? list(earlier)?.find((each) => each.id === id) : undefined;
    if (!chosen) return id;
    const members = new Set(membersOf(chosen));
    let [best, most] = ["", 0.49];
    for (const each of list(result) ?? []) {
      const common = membersOf(each).filter((member) => members.has(member)).length;
      const overlap = common / (members.size + membersOf(each).length - common);
      if (overlap > most) [best, most] = [each.id, overlap];
    }
    return best;
  };
  return {
    family: follow(
      view.family,
      (from) => from.families(),
      (each) => each.manuscripts,
    ),
    collection: follow(
      view.collection,
      (from) => from.collections(),
      (each) => each.texts,
    ),
  };
}
