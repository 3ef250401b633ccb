// The meta box's list. A hidden field holds its rows, with whatever is typed but not yet entered.
(() => {
  const { __, _n, sprintf } = wp.i18n;
  const { fold, load, complete } = window.affinitasCompletion;
  const { read, write, fromLine, toLine } = window.affinitasRows;
  const box = /** @type {HTMLElement} */ (document.querySelector(".affinitas-box"));
  const find = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (box.querySelector(selector));
  const [editor, list] = [find(".affinitas-editor"), find(".affinitas-texts")];
  const entries = () => /** @type {HTMLElement[]} */ ([...list.children]);

  /** @type {Map<string, Known>} */
  const byId = new Map();
  const lookUp = (/** @type {string} */ id) => byId.get(id) ?? byId.get(fold(id));
  const isKnown = (/** @type {string} */ id) => Boolean(lookUp(id));
  /** @type {Promise<Known[]> | undefined} */
  let loading;
  // Not before it is needed, as most pages are no manuscripts.
  const known = () =>
    (loading ??= load(box.dataset.known ?? "").then((all) => {
      for (const each of all) if (!each.inferred) byId.set(each.key || each.id, each).set(each.id, each);
      entries().forEach(draw);
      return all;
    }));

  /** @param {HTMLElement} entry */
  function draw(entry) {
    const { ids, author, title } = read(entry.dataset.row ?? "", isKnown);
    const found = ids.map(lookUp);
    const own = [author, title].filter(Boolean).join(": ");
    const isNew = !own && byId.size > 0 && found.includes(undefined);
    const words = isNew ? __("Not in the graphs", "affinitas") : own || found.flatMap((each) => each?.name || []).join("; ");
    const name = Object.assign(document.createElement("bdi"), { className: "affinitas-title", textContent: words, title: words });
    name.classList.toggle("is-new", isNew);
    name.classList.toggle("is-own", !ids.length);
    const codes = ids.map((id) => Object.assign(document.createElement("code"), { textContent: id, dir: "auto" }));
    entry.querySelectorAll("code, bdi").forEach((old) => old.remove());
    entry.prepend(...codes, name);
    entry.dataset.name = ids.join(" ") || own;
    entry.querySelector(".affinitas-handle")?.setAttribute("aria-label", sprintf(__("Move %s", "affinitas"), entry.dataset.name));
    entry.querySelector(".affinitas-remove")?.setAttribute("aria-label", sprintf(__("Remove %s", "affinitas"), entry.dataset.name));
  }

  // The newer block editors fold meta boxes away. An editor's own choice still wins.
  if (!box.querySelector("details")) {
    const open = { metaBoxesMainIsOpen: true, metaBoxesMainOpenHeight: innerHeight / 2 };
    addEventListener("DOMContentLoaded", () => wp.data?.dispatch("core/preferences")?.setDefaults("core/edit-post", open));
  }
  if (!editor) {
    if (!list) return;
    entries().forEach(draw);
    void known();
    return;
  }

  const [plain, toggle, listed] = [find("#affinitas-plain"), find(".affinitas-switch"), find(".affinitas-listed")];
  const [adder, author, title] = [find("#affinitas-add"), find("#affinitas-new-author"), find("#affinitas-new-title")];
  const [hint, most] = [find("#affinitas-add-help"), Number(editor.dataset.most)];
  const usualHint = hint.textContent;
  const hidden = (/** @type {string} */ name, /** @type {string} */ value) =>
    editor.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  const field = hidden(plain.name, plain.value);
  hidden("affinitas_scripted", "1");
  plain.removeAttribute("name");
  /** A line of the plain text that is left as it was shown keeps its row, and so its meaning. */
  let shownLines = new Map();

  const linesOf = (/** @type {string} */ text) => text.split(/[\r\n]+/).filter((line) => line.trim());
  const rowsIn = (/** @type {string} */ typed) => linesOf(typed).flatMap((line) => fromLine(line, isKnown));
  const titled = () => write({ author: author.value, title: title.value });
  const rows = () =>
    listed.hidden
      ? linesOf(plain.value).flatMap((line) => shownLines.get(line.trim()) ?? fromLine(line, isKnown))
      : [...entries().map((entry) => entry.dataset.row ?? ""), ...rowsIn(adder.value), ...titled()];

  /** @param {string} [news] What a screen reader is told. */
  function store(news) {
    field.value = rows().join("\n");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    if (news) wp.a11y.speak(news);
  }

  /** @param {string[]} added */
  function append(added) {
    for (const row of added) {
      const entry = list.appendChild(document.createElement("li"));
      entry.dataset.row = row;
      entry.innerHTML = `<button type="button" class="affinitas-handle" aria-describedby="affinitas-move-help"></button>
        <button type="button" class="affinitas-remove"></button>`;
      draw(entry);
    }
    if (added.length) void known();
  }

  /** @param {number} count */
  function isWithinLimit(count) {
    const problem = count > most ? sprintf(__("A manuscript can list at most %s texts.", "affinitas"), most) : "";
    find(".affinitas-editor > .affinitas-error").textContent = problem;
    return !problem;
  }

  /**
   * @param {string[]} added
   * @param {HTMLInputElement[]} sources The fields that they were typed in.
   */
  function add(added, ...sources) {
    if (!added.length || !isWithinLimit(list.children.length + added.length)) return;
    append(added);
    list.scrollTop = list.scrollHeight;
    for (const source of sources) {
      source.value = "";
      source.dispatchEvent(new Event("input"));
    }
    store(sprintf(_n("%d text added", "%d texts added", added.length, "affinitas"), added.length));
  }
  const addTyped = () => add(rowsIn(adder.value), adder);
  const addTitled = () => add(titled(), author, title);

  /**
   * @param {string[]} all
   * @param {boolean} wantsList
   */
  function show(all, wantsList) {
    const asList = isWithinLimit(all.length) && wantsList;
    adder.value = author.value = title.value = "";
    list.replaceChildren();
    if (asList) append(all);
    else shownLines = new Map(all.map((row) => [toLine(row), row]));
    plain.value = asList ? "" : all.map(toLine).join("\n");
    listed.hidden = !asList;
    find(".affinitas-plain").hidden = asList;
    toggle.textContent = asList ? __("Edit as plain text", "affinitas") : __("Edit as a list", "affinitas");
  }

  /** Says how the typing will be read, before it is. */
  function explain() {
    const items = rowsIn(adder.value).map((row) => read(row, isKnown));
    const asIds = sprintf(_n("Will be added as %d id.", "Will be added as %d ids.", items.length, "affinitas"), items.length);
    const asTitle = __("Will be added as the title of one text.", "affinitas");
    hint.textContent = items.length ? (items[0].ids.length ? asIds : asTitle) : usualHint;
  }

  complete(adder, known, (match) => add(write(match.inferred ? { ...match, id: "" } : { id: match.id }), adder));
  adder.addEventListener("input", explain);
  plain.addEventListener("focus", known);
  for (const input of [adder, author, title, plain]) input.addEventListener("input", () => store());
  listed.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (event.target === adder) return addTyped();
    if (event.target === author) return title.focus();
    addTitled();
    author.focus();
  });
  // A field of one line would run the lines of a pasted list together.
  adder.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (rowsIn(pasted).length < 2) return;
    event.preventDefault();
    add(rowsIn(`${adder.value}\n${pasted}`), adder);
  });
  // The suggestions would close, and move a button away before the click.
  listed.addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest(".button")) event.preventDefault();
  });
  find(".affinitas-adder > button").addEventListener("click", addTyped);
  find(".affinitas-titled button").addEventListener("click", addTitled);
  toggle.addEventListener("click", () => show(rows(), Boolean(listed.hidden)));

  list.addEventListener("click", ({ target }) => {
    const entry = /** @type {Element} */ (target).closest(".affinitas-remove")?.closest("li");
    if (!entry) return;
    const neighbour = entry.nextElementSibling ?? entry.previousElementSibling;
    /** @type {HTMLElement} */ (neighbour?.lastElementChild ?? adder).focus();
    entry.remove();
    store(sprintf(__("%s removed", "affinitas"), entry.dataset.name ?? ""));
  });
  window.affinitasOrdering(list, (entry) => {
    const place = entries().indexOf(entry) + 1;
    store(sprintf(__("%1$s is now number %2$d of %3$d", "affinitas"), entry.dataset.name ?? "", place, list.children.length));
  });

  window.affinitasTexts = {
    enter() {
      addTyped();
      addTitled();
    },
    replace(text) {
      show(linesOf(text).map((line) => line.trim()), true);
      store();
    },
  };
  find(".affinitas-plain label").textContent = __("One text a line", "affinitas");
  toggle.hidden = find(".affinitas-plain .description").hidden = false;
  window.affinitasTexts.replace(field.value);
})();
