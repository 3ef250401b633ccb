// Completes ids from those that the published result knows, as an ARIA combobox.
(() => {
  const { _n, sprintf } = wp.i18n;
  const MOST = 8;

  /** @type {Record<string, string>} */
  const PLAIN = { æ: "a", œ: "o", ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ǝ: "e", ə: "e", ς: "σ", ß: "ss", þ: "th" };

  /**
   * As the worker's present/folding.py: see tests/cases/folding.json.
   * @param {string} text
   */
  function fold(text) {
    const letters = text.normalize("NFKD").toLowerCase();
    const plain = letters.replace(/[\p{M}ʾʿʼ'’æœøłđðıǝəςßþ]/gu, (each) => PLAIN[each] ?? "").replace(/(?<=[aou])e/g, "");
    return (plain.match(/\p{L}+|\p{Nd}+/gu) ?? []).map((word) => word.replace(/^0+(?=.)/, "")).join(" ");
  }

  /**
   * Without an answer there is no completion, and all else still works.
   * @param {string} url
   * @returns {Promise<Known[]>}
   */
  async function load(url) {
    /** @type {[string, string, string, boolean][]} */
    const rows = await fetch(url)
      .then((reply) => (reply.ok ? reply.json() : []))
      .catch(() => []);
    return rows.map(([id, title, author, inferred]) => {
      const name = [author, title].filter(Boolean).join(": ");
      return { id, title, author, inferred, name, key: inferred ? "" : fold(id) };
    });
  }

  /**
   * Ids that start with what was typed, the shortest first; then authors and titles that hold its words.
   * @param {Known[]} known
   * @param {string} typed
   */
  function search(known, typed) {
    const key = fold(typed);
    if (!key) return [];
    const byId = known.filter((each) => each.key.startsWith(key)).sort((a, b) => a.key.length - b.key.length);
    const words = key.split(" ").map((word) => (/^\d/.test(word) ? ` ${word}` : word));
    const found = new Set(byId.slice(0, MOST));
    for (const each of known) {
      if (found.size === MOST) break;
      const own = (each.words ??= ` ${each.key} ${fold(each.name)}`);
      if (words.every((word) => own.includes(word))) found.add(each);
    }
    return [...found];
  }

  /** @type {Window["affinitasCompletion"]["complete"]} */
  function complete(input, known, choose) {
    const list = Object.assign(document.createElement("ul"), { id: `${input.id}-options`, hidden: true });
    list.setAttribute("role", "listbox");
    list.setAttribute("aria-label", input.labels?.[0].textContent ?? "");
    input.after(list);
    const combobox = { role: "combobox", autocomplete: "off", "aria-autocomplete": "list", "aria-controls": list.id };
    for (const [name, value] of Object.entries(combobox)) input.setAttribute(name, value);
    /** @type {Known[]} */
    let matches = [];
    let active = -1;

    /** @param {Known[]} found */
    function offer(found) {
      matches = found;
      list.replaceChildren(...found.map(option));
      list.hidden = !found.length;
      input.setAttribute("aria-expanded", String(!list.hidden));
      activate(-1);
      list.scrollIntoView({ block: "nearest" });
    }

    /**
     * @param {Known} match
     * @param {number} place
     */
    function option(match, place) {
      const item = Object.assign(document.createElement("li"), { id: `${list.id}-${place}` });
      item.setAttribute("role", "option");
      if (!match.inferred) item.append(Object.assign(document.createElement("code"), { textContent: match.id }), " ");
      item.append(Object.assign(document.createElement("bdi"), { textContent: match.name }));
      item.addEventListener("click", () => take(match));
      return item;
    }

    /** @param {number} place -1 for what was typed. */
    function activate(place) {
      active = place;
      [...list.children].forEach((item, each) => item.setAttribute("aria-selected", String(each === place)));
      input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
    }

    /** @param {Known} match */
    function take(match) {
      offer([]);
      choose(match);
    }

    async function suggest() {
      const found = search(await known(), input.value);
      if (document.activeElement !== input) return;
      offer(found);
      // Enter then gives the usual spelling of an id that was typed in another.
      const typed = input.value.trim();
      if (found[0]?.key === fold(typed) && !found.some(({ id }) => id === typed)) activate(0);
      const count = found.length;
      if (count) wp.a11y.speak(sprintf(_n("%d suggestion", "%d suggestions", count, "affinitas"), count));
    }

    offer([]);
    input.addEventListener("input", suggest);
    input.addEventListener("focus", known);
    input.addEventListener("blur", () => offer([]));
    list.addEventListener("mousedown", (event) => event.preventDefault());
    input.addEventListener("keydown", (event) => {
      if (list.hidden || event.isComposing) return;
      const places = matches.length + 1;
      if (event.key === "ArrowDown") activate(((active + 2) % places) - 1);
      else if (event.key === "ArrowUp") activate(((active + places) % places) - 1);
      else if (event.key === "Enter" && active >= 0) take(matches[active]);
      else if (event.key === "Escape") offer([]);
      else return;
      event.preventDefault();
      event.stopImmediatePropagation();
    });
  }

  window.affinitasCompletion = { fold, load, complete };

  for (const input of document.querySelectorAll("input")) {
    const url = input.dataset.complete;
    /** @type {Promise<Known[]> | undefined} */
    let known;
    if (url) complete(input, () => (known ??= load(url)), ({ id }) => (input.value = id));
  }
})();
