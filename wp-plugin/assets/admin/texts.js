// The meta box. The textarea is what gets saved; the list is a view of it.
(() => {
  const { __, _n, sprintf } = wp.i18n;
  const { fold, load, complete } = window.affinitasCompletion;
  const box = /** @type {HTMLElement} */ (document.querySelector(".affinitas-box"));
  const find = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (box.querySelector(selector));
  const [editor, list] = [find(".affinitas-editor"), find(".affinitas-texts")];
  const known = load(box.dataset.known ?? "");
  const titles = known.then((all) => new Map(all.flatMap(({ id, key, title }) => [[key, title], [id, title]])));

  /** @param {Element[]} rows */
  async function entitle(rows) {
    const byId = await titles;
    for (const row of rows) {
      const id = row.getAttribute("data-id") ?? "";
      const found = split(id).map((each) => byId.get(each) ?? byId.get(fold(each)));
      const isNew = byId.size > 0 && found.includes(undefined);
      const title = /** @type {HTMLElement} */ (row.querySelector(".affinitas-title"));
      title.classList.toggle("is-new", isNew);
      title.textContent = title.title = isNew ? __("Not in the graphs", "affinitas") : found.filter(Boolean).join("; ");
    }
  }

  /**
   * A space parts two ids, except in one such as "BK 44".
   * @param {string} typed
   */
  function split(typed) {
    return typed.match(/\p{L}+\.? \d[^\s,;]*|[^\s,;]+/gu) ?? [];
  }

  // See stamp_field() in box-save.php.
  box.addEventListener("input", ({ target }) => {
    const name = /** @type {HTMLInputElement} */ (target).name;
    if (name) find(`[name="${name.replace("[", "_was[")}"]`).value = "";
  });
  // The newer block editors fold meta boxes away. An editor's own choice still wins.
  if (!box.querySelector("details")) {
    const open = { metaBoxesMainIsOpen: true, metaBoxesMainOpenHeight: innerHeight / 2 };
    addEventListener("DOMContentLoaded", () => wp.data?.dispatch("core/preferences")?.setDefaults("core/edit-post", open));
  }
  if (list) void entitle([...list.children]);
  if (!editor) return;

  const [plain, adder, toggle] = [find("#affinitas-plain"), find("#affinitas-add"), find(".affinitas-switch")];
  const [most, longest] = [Number(editor.dataset.most), Number(editor.dataset.longest)];
  const lines = () => plain.value.split("\n").map((line) => line.trim()).filter(Boolean);

  /** @param {string} id */
  function rowOf(id) {
    const row = document.createElement("li");
    row.dataset.id = id;
    row.innerHTML = `<button type="button" class="affinitas-handle" aria-describedby="affinitas-move-help"></button>
      <code dir="auto"></code><span class="affinitas-title"></span><button type="button" class="affinitas-remove"></button>`;
    const [handle, code, , remove] = row.children;
    code.textContent = id;
    handle.setAttribute("aria-label", sprintf(__("Move %s", "affinitas"), id));
    remove.setAttribute("aria-label", sprintf(__("Remove %s", "affinitas"), id));
    return row;
  }

  /** @param {string[]} ids */
  function append(ids) {
    const rows = ids.map(rowOf);
    list.append(...rows);
    void entitle(rows);
  }

  /** @param {string} news What a screen reader is told. */
  function store(news) {
    plain.value = [...list.children].map((row) => row.getAttribute("data-id")).join("\n");
    plain.dispatchEvent(new Event("input", { bubbles: true }));
    wp.a11y.speak(news);
  }

  /**
   * The block editor would not show the server's refusal.
   * @param {string[]} rows
   */
  function isWithinLimits(rows) {
    const problem =
      (rows.length > most && sprintf(__("A manuscript can list at most %s texts.", "affinitas"), most)) ||
      (rows.flatMap(split).some((id) => [...id].length > longest) &&
        sprintf(__("An id can have at most %d characters.", "affinitas"), longest));
    find(".affinitas-editor > .affinitas-error").textContent = problem || "";
    return !problem;
  }

  /** @param {string} typed */
  function add(typed) {
    const ids = split(typed);
    if (!ids.length || !isWithinLimits([...lines(), ...ids])) return;
    append(ids);
    list.scrollTop = list.scrollHeight;
    adder.value = "";
    adder.dispatchEvent(new Event("input"));
    store(sprintf(_n("%d text added", "%d texts added", ids.length, "affinitas"), ids.length));
  }

  /** @param {boolean} asList */
  function show(asList) {
    list.replaceChildren();
    if (asList) append(lines());
    find(".affinitas-listed").hidden = !asList;
    find(".affinitas-plain").hidden = asList;
    toggle.hidden = false;
    toggle.textContent = asList ? __("Edit as plain text", "affinitas") : __("Edit as a list", "affinitas");
  }

  complete(adder, () => known, add);
  adder.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    add(adder.value);
  });
  // A field of one line would run the lines of a pasted list together.
  adder.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (split(pasted).length < 2) return;
    event.preventDefault();
    add(`${adder.value}\n${pasted}`);
  });
  const button = find(".affinitas-adder > button");
  // The suggestions would close, and move the button away before the click.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => add(adder.value));
  toggle.addEventListener("click", () => show(Boolean(find(".affinitas-listed").hidden)));
  plain.addEventListener("input", () => isWithinLimits(lines()));

  list.addEventListener("click", ({ target }) => {
    const row = /** @type {Element} */ (target).closest(".affinitas-remove")?.closest("li");
    if (!row) return;
    const neighbour = row.nextElementSibling ?? row.previousElementSibling;
    /** @type {HTMLElement} */ (neighbour?.lastElementChild ?? adder).focus();
    row.remove();
    store(sprintf(__("%s removed", "affinitas"), row.dataset.id ?? ""));
  });
  window.affinitasOrdering(list, (row) => {
    const place = [...list.children].indexOf(row) + 1;
    store(sprintf(__("%1$s is now number %2$d of %3$d", "affinitas"), row.dataset.id ?? "", place, list.children.length));
  });
  show(isWithinLimits(lines()));
})();
