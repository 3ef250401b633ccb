// The fields of the box that were changed travel with the editor's own save, and count as unsaved until then.
(() => {
  const box = /** @type {HTMLElement} */ (document.querySelector(".affinitas-box"));
  const find = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (box.querySelector(selector));
  const named = /** @type {HTMLInputElement[]} */ ([...box.querySelectorAll("[name^='affinitas[']")]);
  const fields = new Map(named.map((field) => [field.name.slice("affinitas[".length, -1), field]));
  const idField = find("#affinitas-tei-xml-id");
  const valueOf = (/** @type {HTMLInputElement} */ field) => (field.type !== "checkbox" || field.checked ? field.value.trim() : "");
  /** What the server holds, as far as this tab knows. A request without an answer leaves that open. */
  const saved = new Map([...fields].map(([key, field]) => [key, valueOf(field)]));
  const changes = () =>
    Object.fromEntries([...fields].map(([key, field]) => [key, valueOf(field)]).filter(([key, value]) => value !== saved.get(key)));
  const isChanged = () => Object.keys(changes()).length > 0;

  /** A form that is sent to a login screen or a dead server is gone, so the tab keeps a copy. */
  function keepCopies() {
    const name = `affinitas-box ${location.pathname.replace(/[^/]*$/, "")} ${box.dataset.post}`;
    const offer = find(".affinitas-unsaved");
    /** @type {[string, string][]} */
    let lost = [];
    const keep = () => {
      try {
        sessionStorage.setItem(name, JSON.stringify([...lost, ...Object.entries(changes())]));
      } catch {
        // Storage is full or forbidden. Saving does not depend on it.
      }
    };
    try {
      lost = [...new Map(/** @type {typeof lost} */ (JSON.parse(sessionStorage.getItem(name) ?? "[]")))];
    } catch {
      // Likewise.
    }
    lost = lost.filter(([key, value]) => saved.has(key) && saved.get(key) !== value);
    offer.hidden = !lost.length;
    if (lost.length) box.querySelector("details")?.setAttribute("open", "");
    offer.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      for (const [key, value] of target.value === "restore" ? lost : []) {
        const field = /** @type {HTMLInputElement} */ (fields.get(key));
        if (field.type === "hidden") window.affinitasTexts?.replace(value);
        else Object.assign(field, field.type === "checkbox" ? { checked: Boolean(value) } : { value });
      }
      [lost, offer.hidden] = [[], true];
      box.dispatchEvent(new Event("input"));
    });
    box.addEventListener("input", keep);
    keep();
  }

  let latestQuestion = 0;
  async function updateWarnings() {
    const [question, typed] = [++latestQuestion, changes()["tei-xml-id"]];
    const path = `/affinitas/v1/warnings/${box.dataset.post}${typed === undefined ? "" : `?id=${encodeURIComponent(typed)}`}`;
    const answer = await wp.apiFetch({ path }).catch(() => undefined);
    if (!answer || question !== latestQuestion) return;
    find(".affinitas-warnings").innerHTML = answer.html;
    idField.placeholder = answer.slug;
    if (!("tei-xml-id" in changes())) saved.set("tei-xml-id", (idField.value = answer.id).trim());
    if (answer.is_manuscript) box.querySelector(".affinitas-adopt")?.remove();
  }

  function joinBlockEditor() {
    // Without them, the second request that WordPress sends for meta boxes changes nothing.
    box.querySelectorAll("[name^='affinitas_was']").forEach((stamp) => stamp.remove());
    box.addEventListener("input", () => {
      const edits = { affinitas_box: isChanged() ? changes() : undefined };
      wp.data.dispatch("core/editor").editPost(edits, { undoIgnore: true });
    });
    wp.apiFetch.use(async (/** @type {any} */ request, /** @type {(request: any) => Promise<unknown>} */ next) => {
      if (request.data?.id !== Number(box.dataset.post) || request.path?.includes("/autosaves")) return next(request);
      const sent = Object.entries(request.data.affinitas_box ?? {});
      if (sent.length) window.affinitasTexts?.enter();
      for (const [key] of sent) saved.delete(key);
      const answer = await next({ ...request, data: withoutStaleMeta(request.data) });
      for (const [key, value] of sent) saved.set(key, value);
      // Once the editor has taken in the answer.
      setTimeout(() => {
        box.dispatchEvent(new Event("input"));
        void updateWarnings();
      });
      return answer;
    });
  }

  /** The box's meta in each state that the editor has read from the server. */
  const metaRead = new Set();

  /**
   * When any meta changed, a footnote say, the editor sends all of it as it once read it: after an undo, as it
   * was before the last save.
   * @param {{ meta?: Record<string, unknown> }} post
   */
  function withoutStaleMeta(post) {
    const { meta } = wp.data.select("core/editor").getCurrentPost();
    for (const key of box.dataset.meta?.split(" ") ?? []) metaRead.add(JSON.stringify([key, meta?.[key]]));
    const isStale = (/** @type {[string, unknown]} */ entry) => metaRead.has(JSON.stringify(entry));
    return post.meta ? { ...post, meta: Object.fromEntries(Object.entries(post.meta).filter((each) => !isStale(each))) } : post;
  }

  /** @param {HTMLFormElement} form */
  function joinClassicEditor(form) {
    /** @type {Event | undefined} */
    let submission;
    form.addEventListener("submit", (event) => (submission = form.target ? undefined : event));
    // A draft's preview saves it without drawing the box anew. See stamp_field() in form.php.
    form.addEventListener("formdata", () => {
      for (const key of Object.keys(changes())) find(`[name="affinitas_was[${key}]"]`).value = "";
    });
    addEventListener("beforeunload", (event) => {
      if (isChanged() && (!submission || submission.defaultPrevented)) event.preventDefault();
      submission = undefined;
    });
  }

  keepCopies();
  let pause = 0;
  idField.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(updateWarnings, 400);
  });
  if (document.body.classList.contains("block-editor-page")) joinBlockEditor();
  else if (idField.form) joinClassicEditor(idField.form);
})();
