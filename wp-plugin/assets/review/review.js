// The Texts tab: which cards show, and what the buttons and keys do. The list never changes under the editor's hands.
(() => {
  const { __, _n, sprintf } = wp.i18n;
  const { affinitasSteps: steps, affinitasChoices: choices, affinitasCards: cards } = window;
  const { fold } = window.affinitasCompletion;
  const { format } = new Intl.NumberFormat(document.documentElement.lang.slice(0, 2));
  const PAGE = 50;
  const root = /** @type {HTMLElement} */ (document.querySelector(".affinitas-review"));
  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLInputElement} */ (root.querySelector(selector));
  /** @param {string} selector @param {Element} within */
  const findAll = (selector, within = root) => /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(selector)]);
  const [deck, search] = [find(".affinitas-cards"), find("[type=search]")];

  let view = ["texts", "steps"].find((name) => location.hash === `#${name}`) ?? "cases";
  /** @type {Record<string, Review.Row[]>} */
  let listed = { cases: [], texts: [] };
  /** @type {Map<string, {row: Review.Row, settled?: Review.Step, looks: string, card: HTMLElement}>} */
  let shown = new Map();
  /** @type {Map<string, Set<number>>} By row. Of a text, the places of its ticked variants. */
  const ticked = new Map();
  /** @type {Map<string, Review.Name>} The names given since the list was made. */
  const names = new Map();
  let [limit, current, message, isLoading] = [PAGE, "", "", false];

  /** @type {(text: string) => Review.Name} */
  const nameOf = (text) => names.get(text) ?? steps.list?.texts.get(text) ?? { author: "", title: "" };

  /** @param {Review.Row} row */
  function wordsOf(row) {
    /** @param {Review.Member} name */
    const said = ({ id, author, title, incipit }) => [id, author, title, incipit];
    /** @param {Review.Variant} variant */
    const held = (variant) => [said(variant), variant.manuscripts.map((id) => steps.list?.manuscripts[id]?.[0])];
    /** @param {Review.Member} member */
    const named = (member) => [said(member), said(nameOf(member.id ?? ""))];
    const pieces =
      "step" in row
        ? [row.step.by, cards.outcome(row.step), row.step.decisions.map((each) => [said(each), each.note, [each.members ?? [], each.groups ?? []].flat(2).map(named)])]
        : ("case" in row ? row.case.groups : [row.text]).map((each) => ["text" in each && each.text, said(each), each.variants.map(held)]);
    return fold(pieces.flat(6).filter(Boolean).join(" "));
  }

  /** @returns {Review.Row[]} */
  function matching() {
    const [typed, only] = [search.value.trim(), find(`select[name=${view}]`)?.value];
    const wanted = fold(typed).split(" ").filter(Boolean);
    /** @param {Review.Row} row */
    const passes = (row) => ("case" in row ? row.case.kind === only : "text" in row && (only === "inferred" ? row.text.inferred : row.text.variants.length > 1));
    const rows = listed[view] ?? steps.all().map((step) => ({ key: step.id, step })).reverse();
    const found = rows.filter((row) => (!only || passes(row)) && wanted.every((word) => (row.words ??= wordsOf(row)).includes(word)));
    return found.sort((a, b) => Number(b.key === typed) - Number(a.key === typed));
  }

  /** Only the cards that look different are made anew. */
  function draw() {
    /** @type {Map<string, Review.Step>} */
    const settling = new Map();
    names.clear();
    for (const step of steps.unheeded()) {
      const [first] = step.decisions;
      if (first?.action === "rename") names.set(step.texts[0], { author: first.author ?? "", title: first.title ?? "" });
      else for (const key of view === "cases" ? [step.row] : view === "texts" ? step.texts : []) settling.set(key, step);
    }
    for (const key of settling.keys()) ticked.delete(key);
    const [rows, before, hadFocus] = [matching(), shown, deck.contains(document.activeElement)];
    const place = [...before.keys()].indexOf(current);
    shown = new Map();
    for (const row of rows.slice(0, limit)) {
      const settled = settling.get(row.key);
      const about = "case" in row ? row.case.groups.map((group) => group.text) : [row.key];
      const looks = JSON.stringify([settled?.id, settled?.by, "step" in row && row.step.when, about.map((text) => names.get(text))]);
      const known = before.get(row.key);
      const card = known?.looks === looks ? known.card : cards.card(row, { list: steps.list, settled, nameOf });
      shown.set(row.key, { row, settled, looks, card });
    }
    for (const [key, { card }] of before) if (shown.get(key)?.card !== card) card.remove();
    [...shown.values()].forEach(({ card }, at) => deck.children[at] === card || deck.insertBefore(card, deck.children[at]));
    if (!shown.has(current)) current = [...shown.keys()][hadFocus ? Math.max(0, Math.min(place, shown.size - 1)) : 0] ?? "";
    if (hadFocus && !deck.contains(document.activeElement)) (shown.get(current)?.card ?? search).focus({ preventScroll: true });
    drawTicks();
    drawFrame(rows.length, listed.cases.filter((row) => settling.has(row.key)).length);
  }

  function drawTicks() {
    for (const [key, { row, card }] of shown) {
      const own = ticked.get(key);
      card.tabIndex = key === current ? 0 : -1;
      card.classList.toggle("is-ticked", Boolean(own));
      for (const box of findAll("[type=checkbox]", card)) {
        const isWhole = !("text" in row) || own?.size === row.text.variants.length;
        box.checked = box.dataset.place ? Boolean(own?.has(Number(box.dataset.place))) : Boolean(own) && isWhole;
        box.indeterminate = !box.dataset.place && Boolean(own) && !isWhole;
      }
    }
    find("[name=all]").checked = open().length > 0 && open().every((key) => ticked.has(key));
    for (const button of findAll(".affinitas-bulk .button")) {
      const isMerge = button.dataset.act === "one";
      button.disabled = view !== "texts" ? !ticked.size : isMerge ? ticked.size < 2 : parts().every(choices.isWhole);
    }
    Object.assign(find("[data-act=untick]"), { hidden: !ticked.size, textContent: sprintf(__("Untick %s", "affinitas"), format(ticked.size)) });
  }

  /** @param {number} found @param {number} settled */
  function drawFrame(found, settled) {
    const { list, state } = steps;
    for (const part of findAll("[data-in]")) part.hidden = part.dataset.in !== view;
    for (const button of findAll("[data-view]")) button.setAttribute("aria-pressed", String(button.dataset.view === view));
    if (list && view === "cases") find("[data-view=cases] span").textContent = format(list.total - settled);
    else if (list) find("[data-view=cases] span").textContent = format(list.total);
    find("[data-view=texts] span").textContent = list ? format(list.texts.size) : "";
    find("[data-act=more]").hidden = found <= limit;
    find("[data-act=retry]").hidden = !(steps.trouble && steps.unsaved());
    find("[data-act=reload]").hidden = !list || !hasNewList();
    find("[data-act=back]").disabled = !steps.canGoBack();
    find(".affinitas-end span").textContent = ending(found);
    const isWorking = ["queued", "running"].includes(state);
    const lasting = state === "current" ? __("All is saved, and the graphs are up to date.", "affinitas") : __("All is saved, but the graphs are not being updated. The tab Status says why.", "affinitas");
    const progress = steps.unsaved() ? __("Saving…", "affinitas") : isWorking ? __("All is saved. The graphs are being updated…", "affinitas") : state && lasting;
    find(".affinitas-progress > span").textContent = progress;
    const [trouble, said] = [find(".affinitas-trouble"), steps.trouble || message];
    if (trouble.textContent !== said) trouble.replaceChildren(said && cards.notice(steps.trouble ? "error" : "success", said));
  }

  /** @param {number} found */
  function ending(found) {
    const { list } = steps;
    if (!list && view !== "steps") return isLoading ? __("Loading…", "affinitas") : __("The list will show here when the worker has made it.", "affinitas");
    if (!found && (search.value || listed[view]?.length)) return __("Nothing fits this search.", "affinitas");
    if (!found) return view === "steps" ? __("Nothing is decided yet.", "affinitas") : view === "cases" ? __("Nothing is in doubt.", "affinitas") : __("There are no texts yet.", "affinitas");
    const count = sprintf(__("%1$s of %2$s shown.", "affinitas"), format(shown.size), format(found));
    const unlisted = list && view === "cases" ? list.total - list.cases.length : 0;
    return unlisted ? `${count} ${sprintf(__("Lesser cases that will follow as you decide: %s.", "affinitas"), format(unlisted))}` : count;
  }

  const hasNewList = () => Boolean(steps.stamp) && steps.stamp !== steps.list?.stamp;
  const open = () => [...shown].filter(([, { settled }]) => !settled).map(([key]) => key);
  const parts = () => [...ticked].map(([id, places]) => /** @type {Review.Part} */ ([steps.list?.texts.get(id), places]));

  async function reload() {
    if (isLoading) return;
    isLoading = true;
    await steps.loadList().catch((/** @type {Error} */ error) => (steps.trouble = error.message));
    isLoading = false;
    const { cases = [], texts = new Map() } = steps.list ?? {};
    listed = {
      cases: cases.map((doubt) => ({ key: choices.keyOf(doubt), case: doubt })),
      texts: [...texts.values()].map((text) => ({ key: text.id, text })),
    };
    for (const each of shown.values()) each.looks = "";
    ticked.clear();
    draw();
  }

  /** @param {string} name */
  function turnTo(name, typed = "") {
    [view, search.value, limit, current, message, steps.wantsAll] = [name, typed, PAGE, "", "", name === "steps"];
    find("select[name=texts]").value = "";
    history.replaceState(null, "", `#${name}`);
    ticked.clear();
    draw();
    if (hasNewList()) reload();
    steps.sync();
  }

  /** @param {string | undefined} key */
  function goTo(key) {
    const card = shown.get(key ?? "")?.card;
    card?.focus({ preventScroll: true });
    card?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} by */
  function move(by, isWanted = (/** @type {string} */ key) => shown.has(key)) {
    if (by > 0 && [...shown.keys()].slice(-3).includes(current)) acts.more();
    const keys = by > 0 ? [...shown.keys()] : [...shown.keys()].reverse();
    goTo(keys.slice(keys.indexOf(current) + 1).find(isWanted) ?? current);
  }

  /** @param {string} key @param {boolean} isOn */
  function tick(key, isOn) {
    const { row, settled } = shown.get(key) ?? {};
    if (row && isOn && !settled) ticked.set(key, new Set("text" in row ? row.text.variants.keys() : []));
    else ticked.delete(key);
  }

  /** @param {Review.Step[]} take */
  function decide(take) {
    if (!take.length) return;
    const [first] = take;
    if (first.decisions[0].action !== "rename" && (view === "texts" || take.length > 1)) ticked.clear();
    message = "";
    steps.change({ take });
    wp.a11y.speak(`${cards.outcome(first)}${take.length > 1 ? ` (${take.length})` : ""}`);
    if (view === "cases" && shown.get(current)?.settled) move(1, (key) => !shown.get(key)?.settled);
    else goTo(current);
  }

  /** @param {string[]} keys @param {boolean} isOne */
  function answer(keys, isOne) {
    if (view === "texts") {
      const split = parts().filter((part) => !choices.isWhole(part));
      return decide(isOne ? (ticked.size > 1 ? [choices.merge(parts())] : []) : split.map(choices.splitOff));
    }
    const [wanted, unheeded] = [new Set(keys.filter((key) => !shown.get(key)?.settled)), steps.unheeded()];
    decide(listed.cases.flatMap((row) => ("case" in row && wanted.has(row.key) ? [choices.answer(row.case, isOne, unheeded)] : [])));
  }

  /** @type {Record<string, (keys?: string[], text?: string) => unknown>} */
  const acts = {
    one: (keys = []) => answer(keys, true),
    two: (keys = []) => answer(keys, false),
    accept: ([id] = []) => decide([choices.accept(/** @type {Review.Text} */ (steps.list?.texts.get(id)))]),
    undo(keys = []) {
      const undo = keys.map((key) => shown.get(key)?.settled?.id ?? key);
      if (view === "steps") ticked.clear();
      steps.change({ undo });
      wp.a11y.speak(__("Undone", "affinitas"));
      goTo(current);
    },
    back() {
      if (!steps.canGoBack()) return;
      const [step] = steps.back();
      wp.a11y.speak(__("Undone", "affinitas"));
      if (step) goTo([step.row, step.id, ...step.texts].find((key) => shown.has(key)));
    },
    rename(_, id = shown.get(current)?.card.querySelector("[data-act=rename]")?.getAttribute("data-text") ?? "") {
      const text = steps.list?.texts.get(id);
      if (!text) return;
      find(".affinitas-renaming")?.remove();
      const form = cards.renaming(id, nameOf(id), [...new Set(text.variants.map((variant) => variant.title))]);
      shown.get(current)?.card.firstElementChild?.after(form);
      findAll("[name=title]", form).forEach((field) => (field.focus(), field.select()));
    },
    cancel: () => (find(".affinitas-renaming")?.remove(), goTo(current)),
    open: (_, id) => (turnTo("texts", id), goTo(current)),
    more: () => ((limit += PAGE), draw()),
    untick: () => (ticked.clear(), drawTicks(), goTo(current)),
    unfold: drawTicks,
    retry: steps.sync,
    reload: () => reload().then(() => goTo(current)),
  };

  const chosen = () => (ticked.size ? [...ticked.keys()] : [current]);
  /** @type {Record<string, () => unknown>} */
  const keys = {
    arrowdown: () => move(1),
    arrowup: () => move(-1),
    1: () => acts.one(chosen()),
    2: () => acts.two(chosen()),
    r: () => acts.rename(),
    x: () => (tick(current, !ticked.has(current)), drawTicks()),
    z: () => acts.back(),
    "/": () => (search.focus(), search.select()),
  };

  deck.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (/** @type {Element} */ (event.target).closest("form")) return key === "escape" && acts.cancel();
    if (!keys[key] || event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z")) return;
    event.preventDefault();
    // A key that is held down must not decide case after case.
    if (!event.repeat || key.startsWith("arrow")) keys[key]();
  });

  /** @param {Event} event */
  const keyAt = (event) => /** @type {Element} */ (event.target).closest("[data-key]")?.getAttribute("data-key");

  deck.addEventListener("focusin", (event) => ((current = keyAt(event) ?? current), drawTicks()));

  deck.addEventListener("change", (event) => {
    const [box, key] = [/** @type {HTMLInputElement} */ (event.target), keyAt(event) ?? ""];
    if (box.type !== "checkbox") return;
    const places = ticked.get(key) ?? new Set();
    if (box.dataset.place) places[box.checked ? "add" : "delete"](Number(box.dataset.place));
    if (!box.dataset.place || !places.size) tick(key, box.checked);
    else ticked.set(key, places);
    drawTicks();
  });

  deck.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const [author, title] = findAll("input", form).map((field) => field.value.trim());
    const text = steps.list?.texts.get(form.dataset.text ?? "");
    acts.cancel();
    if (text) decide([choices.rename(text, { author, title })]);
  });

  root.addEventListener("click", (event) => {
    const { act, text, view: next } = /** @type {Element} */ (event.target).closest("button")?.dataset ?? {};
    const key = keyAt(event);
    if (next) turnTo(next);
    // The second half of a double click lands on whatever has moved under the pointer.
    if (!act || (key && event.detail > 1)) return;
    current = key ?? current;
    acts[act](key ? [key] : [...ticked.keys()], text);
  });

  find(".affinitas-sieve").addEventListener("input", () => {
    [limit, current] = [PAGE, ""];
    if (view !== "texts") ticked.clear();
    draw();
  });
  search.addEventListener("keydown", (event) => ["Enter", "ArrowDown"].includes(event.key) && (event.preventDefault(), goTo(current)));

  find("[name=all]").addEventListener("change", () => {
    for (const key of open()) tick(key, find("[name=all]").checked);
    drawTicks();
  });

  find("[type=file]").addEventListener("change", () => {
    const [field, reader] = [find("[type=file]"), new FileReader()];
    const [file] = field.files ?? [];
    if (!file) return;
    field.value = "";
    const largest = Number(root.dataset.largest);
    steps.trouble = file.size > largest ? sprintf(__("The file is larger than %s MB.", "affinitas"), format(largest / 2 ** 20)) : "";
    if (steps.trouble) return draw();
    // Unlike File.text(), it also reads UTF-16.
    reader.readAsText(file);
    reader.onloadend = async () => {
      try {
        const { added, read } = await steps.upload(String(reader.result));
        const sentence = _n("%1$s decision is added. Already there: %2$s.", "%1$s decisions are added. Already there: %2$s.", added.length, "affinitas");
        message = sprintf(sentence, format(added.length), format(read - added.length));
      } catch (error) {
        steps.trouble = /** @type {Error} */ (error).message;
      }
      draw();
    };
  });

  steps.onChange = () => (draw(), hasNewList() && (!steps.list || listed[view]?.length === 0) && reload());
  steps.wantsAll = view === "steps";
  reload()
    .then(steps.sync)
    .then(() => document.activeElement === document.body && shown.get(current)?.card.focus({ preventScroll: true }));
  draw();
})();
