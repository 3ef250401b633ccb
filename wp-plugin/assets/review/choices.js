// What an editor chooses, as steps of decisions in the format of docs/texts.md.
(() => {
  /** @param {Review.Variant[]} variants */
  const membersOf = (variants) => variants.map((variant) => variant.member);

  /**
   * The other wordings follow these. To name a doubtful one would confirm it in passing.
   * @param {Review.Variant[]} variants
   */
  const coreOf = (variants) => membersOf(variants.filter((variant) => !variant.doubted || variants.every((each) => each.doubted)));

  /** @param {Review.Text} text */
  const wholeOf = (text) => (text.member ? [text.member] : coreOf(text.variants));

  /** @param {Review.Member} member */
  const heading = ({ id, author, title, incipit }) => JSON.stringify([id, author, title || incipit]);

  /** @param {Review.Case} doubt */
  const keyOf = ({ kind, groups }) => [kind, groups[0].text, groups[1].text, JSON.stringify(groups[1].variants[0].member)].join(" ");

  /** @param {Review.Part} part */
  const isWhole = ([text, ticked]) => ticked.size === text.variants.length;

  /** @param {Review.Part} part */
  const tickedOf = ([text, ticked]) => membersOf(text.variants.filter((_, place) => ticked.has(place)));

  /**
   * @param {string[]} texts
   * @param {Review.Decision[]} decisions
   * @returns {Review.Step}
   */
  function step(texts, decisions, row = "") {
    const id = [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    return { id, row, texts: [...new Set(texts)], decisions };
  }

  /** @type {(part: Review.Part) => Review.Decision} */
  function split([text, ticked]) {
    const rest = text.member ? [text.member] : coreOf(text.variants.filter((_, place) => !ticked.has(place)));
    return { action: "split", groups: [rest, tickedOf([text, ticked])] };
  }

  window.affinitasChoices = {
    keyOf,
    isWhole,

    answer(doubt, isOne, unheeded) {
      // The list still shows what has been split off since it was made. To name it would bring it back.
      const splits = unheeded.filter((each) => !each.row.startsWith("near-miss")).flatMap((each) => each.decisions);
      const parted = new Set(splits.flatMap((each) => each.groups?.slice(1).flat() ?? []).map(heading));
      const groups = doubt.groups.map((group) => {
        const named = (doubt.kind === "near-miss" ? coreOf : membersOf)(group.variants);
        const staying = named.filter((member) => !parted.has(heading(member)));
        return staying.length ? staying : named;
      });
      const action = doubt.kind === "near-miss" ? "merge" : "accept";
      const texts = doubt.groups.map((group) => group.text);
      return step(texts, [isOne ? { action, members: groups.flat() } : { action: "split", groups }], keyOf(doubt));
    },

    accept: (text) => step([text.id], [{ action: "accept", members: [text.member ?? [], membersOf(text.variants)].flat() }]),

    splitOff: (part) => step([part[0].id], [split(part)]),

    merge(parts) {
      const members = parts.flatMap((part) => (isWhole(part) ? wholeOf(part[0]) : tickedOf(part)));
      const splits = parts.filter((part) => !isWhole(part)).map(split);
      return step(parts.map(([text]) => text.id), [...splits, { action: "merge", members }]);
    },

    rename: (text, name) => step([text.id], [{ action: "rename", members: wholeOf(text), ...name }]),
  };
})();
