// The cards of the Texts tab: a case in doubt, a text, and a step that was taken.
(() => {
  const { __, _n, sprintf } = wp.i18n;
  const { home = "", viewer = "" } = /** @type {HTMLElement} */ (document.querySelector(".affinitas-review")).dataset;
  const [VARIANTS, MANUSCRIPTS] = [3, 4]; // that show before "more" is pressed
  const INFERRED = "≈ ";
  const { format } = new Intl.NumberFormat(document.documentElement.lang.slice(0, 2));

  /** @typedef {Node | string | false | null | undefined} Child */

  /**
   * @param {string} selector As in "p.one.two".
   * @param {Record<string, string>} attributes
   * @param {(Child | Child[])[]} children
   */
  function tag(selector, attributes, ...children) {
    const [name, ...classes] = selector.split(".");
    const element = document.createElement(name);
    if (classes.length) element.className = classes.join(" ");
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    for (const child of children.flat()) if (child) element.append(child);
    return element;
  }

  /** @param {string} act @param {string} label */
  const button = (act, label, text = "", kind = "button") => tag(`button.${kind}`, { type: "button", "data-act": act, "data-text": text }, label);

  /** @param {string} label @param {Record<string, string>} attributes */
  const checkbox = (label, attributes = {}) => tag("input", { type: "checkbox", "aria-label": sprintf(__("Tick %s", "affinitas"), label), ...attributes });

  /** @param {Review.Member} name */
  const inWords = ({ author, title }) => [author, title].filter(Boolean).join(": ");

  /** @param {Review.Member} name */
  const words = ({ author, title }) => [author && tag("bdi.affinitas-author", {}, author), author && title && ": ", title && tag("bdi", {}, title)];

  /** @param {number} count */
  const witnesses = (count) => sprintf(_n("%s manuscript", "%s manuscripts", count, "affinitas"), format(count));

  /**
   * The first few, and a button that makes the others.
   * @template T
   * @param {T[]} entries
   * @param {number} most
   * @param {(entry: T, place: number) => HTMLElement} make
   */
  function few(entries, most, make) {
    if (entries.length <= most + 1) return entries.map(make);
    const label = sprintf(__("and %s more", "affinitas"), format(entries.length - most));
    const more = tag("li", {}, button("unfold", label, "", "button-link"));
    more.addEventListener("click", () => {
      const card = /** @type {HTMLElement} */ (more.closest("[data-key]"));
      const rest = entries.slice(most).map((entry, place) => make(entry, most + place));
      more.replaceWith(...rest);
      /** @type {HTMLElement} */ (rest[0].querySelector("input, a") ?? card).focus();
    });
    return [...entries.slice(0, most).map(make), more];
  }

  /** @param {string} id @param {Review.Scene} scene */
  function manuscript(id, { list }) {
    const [title, label, page] = list?.manuscripts[id] ?? [id, id, null];
    const href = page ? `${home}?p=${page}` : viewer && `${viewer}&af-node=${encodeURIComponent(id)}#affinitas-viewer`;
    return tag("li", {}, href ? tag("a", { href, title, target: "_blank", dir: "auto" }, label) : tag("bdi", { title }, label));
  }

  /** @param {Review.Variant[]} variants @param {Review.Scene} scene */
  function wordings(variants, scene, canTick = false) {
    /** @type {(variant: Review.Variant, place: number) => HTMLElement} */
    const wording = (variant, place) => {
      const unlisted = variant.witnesses - variant.manuscripts.length;
      const listed = few(variant.manuscripts, unlisted ? Infinity : MANUSCRIPTS, (id) => manuscript(id, scene));
      return tag(
        "li",
        {},
        canTick && checkbox(inWords(variant) || variant.incipit, { "data-place": String(place) }),
        tag(
          "div",
          {},
          tag("div.affinitas-wording", {}, words(variant), " ", variant.member.id && tag("code", { dir: "auto" }, variant.member.id)),
          variant.incipit && tag("div", {}, tag("bdi.affinitas-incipit", {}, variant.incipit)),
          tag("ul.affinitas-holders", {}, listed, unlisted > 0 && tag("li", {}, sprintf(__("and %s more", "affinitas"), format(unlisted)))),
        ),
      );
    };
    return tag("ul.affinitas-wordings", {}, few(variants, VARIANTS, wording));
  }

  /** @param {string} id @param {Review.Scene} scene */
  const labelOf = (id, scene) => (scene.list?.texts.get(id)?.inferred ? INFERRED : "") + (inWords(scene.nameOf(id)) || id);

  /** @param {string} label @param {Child[]} facts @param {Child[]} buttons */
  const head = (label, facts, buttons) =>
    tag("div.affinitas-head", {}, checkbox(label), tag("div.affinitas-facts", {}, facts), tag("div.affinitas-acts", {}, buttons));

  /** @param {Review.Case} doubt @param {Review.Scene} scene */
  function caseCard({ kind, likelihood, pairs, groups }, scene) {
    const isApart = kind === "near-miss";
    const kinds = { join: __("Doubtful join", "affinitas"), "near-miss": __("Near miss", "affinitas"), "unlike-titles": __("Unlike titles", "affinitas") };
    const facts = [
      kind !== "unlike-titles" && sprintf(__("%d%% likely one text", "affinitas"), Math.round(100 * likelihood)),
      sprintf(_n("%s pair of manuscripts", "%s pairs of manuscripts", pairs, "affinitas"), format(pairs)),
    ];
    /** @type {(group: Review.Group, place: number) => HTMLElement} */
    const side = (group, place) => {
      const isText = isApart || place === 0;
      const added = kind === "join" ? __("Joined to it", "affinitas") : __("Under the same id", "affinitas");
      const title = isText ? tag("strong", { dir: "auto" }, labelOf(group.text, scene)) : tag("strong", {}, added);
      const links = [button("rename", __("Rename", "affinitas"), group.text, "button-link"), button("open", __("All wordings", "affinitas"), group.text, "button-link")];
      return tag("div", {}, tag("div.affinitas-side", {}, title, tag("span.description", {}, witnesses(group.witnesses)), isText && links), wordings(group.variants, scene));
    };
    return [
      head(
        labelOf(groups[0].text, scene),
        [tag(`span.affinitas-badge.is-${kind}`, {}, kinds[kind]), tag("span.description", {}, facts.filter(Boolean).join(" · "))],
        [
          button("one", isApart ? __("Merge", "affinitas") : __("Accept", "affinitas")),
          button("two", isApart ? __("Keep apart", "affinitas") : __("Split", "affinitas")),
        ],
      ),
      tag("div.affinitas-sides", {}, groups.map(side)),
    ];
  }

  /** @param {Review.Text} text @param {Review.Scene} scene */
  function textCard({ id, variants, witnesses: count }, scene) {
    const [label, isJoined] = [labelOf(id, scene), variants.length > 1];
    return [
      head(
        label,
        [tag("strong", { dir: "auto" }, label), tag("span.description", {}, witnesses(count))],
        [isJoined && button("accept", __("Accept", "affinitas")), button("rename", __("Rename", "affinitas"), id)],
      ),
      wordings(variants, scene, isJoined),
    ];
  }

  /** @param {Review.Step} step @param {Review.Scene} scene */
  function stepCard(step, scene) {
    const last = step.decisions.at(-1);
    /** @param {Review.Member} member */
    const named = (member) => {
      const name = member.id && !member.title ? scene.nameOf(member.id) : member;
      return tag("li", {}, tag("div", {}, words(name), " ", member.id && tag("code", { dir: "auto" }, member.id), " ", member.incipit && tag("bdi.affinitas-incipit", {}, member.incipit)));
    };
    const sides = last ? (last.groups?.length ? last.groups : [last.members ?? []]) : [];
    return [
      head(
        `${outcome(step)} ${step.when ?? ""}`,
        [
          tag("span.affinitas-badge", {}, outcome(step)),
          last?.action === "rename" && tag("strong", {}, words(last)),
          tag("span.description", {}, [step.by, step.when, last?.note].filter(Boolean).join(" · ")),
        ],
        [button("undo", __("Undo", "affinitas"))],
      ),
      tag("div.affinitas-sides", {}, sides.map((members) => tag("ul.affinitas-wordings", {}, few(members, VARIANTS, named)))),
    ];
  }

  /** @param {Review.Step} step */
  function outcome({ row, decisions }) {
    const split = row.startsWith("near-miss") ? __("Kept apart", "affinitas") : __("Parted", "affinitas");
    const said = { accept: __("Accepted", "affinitas"), merge: __("Merged", "affinitas"), rename: __("Renamed", "affinitas"), split };
    return said[decisions[decisions.length - 1]?.action] ?? __("Cannot be read", "affinitas");
  }

  /** @param {Review.Row} row @param {Review.Scene} scene */
  function summary(row, scene) {
    if ("case" in row) return row.case.groups.map(({ variants: [first] }) => `\u2068${inWords(first) || first.incipit || first.member.id}\u2069`).join(" | ");
    return "text" in row ? labelOf(row.text.id, scene) : outcome(row.step);
  }

  window.affinitasCards = {
    outcome,

    notice: (type, message) => tag(`div.notice.inline.notice-${type}`, {}, tag("p", {}, message)),

    card(row, scene) {
      const [step, label] = [scene.settled, summary(row, scene)];
      const attributes = { "data-key": row.key, tabindex: "-1", "aria-label": step ? `${outcome(step)}: ${label}` : label };
      if (step) {
        const facts = tag("div.affinitas-facts", {}, tag("span.affinitas-badge", {}, outcome(step)), tag("span.affinitas-brief", {}, label), tag("span.description", {}, step.by));
        return tag("li.is-settled", attributes, tag("div.affinitas-head", {}, facts, button("undo", __("Undo", "affinitas"), "", "button-link")));
      }
      return tag("li", attributes, "case" in row ? caseCard(row.case, scene) : "text" in row ? textCard(row.text, scene) : stepCard(row.step, scene));
    },

    renaming(text, { author, title }, titles) {
      const form = tag(
        "form.affinitas-renaming",
        { "data-text": text },
        tag("label", {}, __("Author", "affinitas"), tag("input", { type: "text", name: "author", value: author, dir: "auto" })),
        tag("label", {}, __("Title", "affinitas"), tag("input", { type: "text", name: "title", value: title, dir: "auto", required: "", pattern: ".*\\S.*", list: "affinitas-titles" })),
        tag("datalist", { id: "affinitas-titles" }, titles.map((value) => tag("option", { value }))),
        tag("button.button.button-primary", {}, __("Rename", "affinitas")),
        button("cancel", __("Cancel", "affinitas")),
      );
      return /** @type {HTMLFormElement} */ (form);
    },
  };
})();
