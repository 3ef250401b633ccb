// The worker's list and the editors' steps. A step shows at once, and is sent in its turn until it arrives.
(() => {
  const { __, _n, sprintf } = wp.i18n;
  const BUSY_MS = 1000;
  const IDLE_MS = 4000;

  /** @type {Review.Step[]} */
  let stored = [];
  /** @type {Review.Change[]} */
  const unsent = [];
  /** @type {Review.Change[]} What would undo each of this editor's changes. */
  const inverses = [];
  let known = { after: 0, revision: "" };
  let syncing = Promise.resolve();
  let isLost = false;
  let timer = 0;

  // It outlasts a reload, so that the editor's own steps do not count as a colleague's.
  const sitting = (sessionStorage.affinitasSitting ??= String(Math.random()));

  /** @param {string} route @param {object} [data] */
  const ask = (route, data) => wp.apiFetch({ path: `/affinitas/v1/${route}`, method: data ? "POST" : "GET", data });

  /** @param {Review.Step[]} before @param {Review.Change} change */
  function applied(before, { take, undo }) {
    const gone = new Set([...undo, ...take.map((step) => step.id)]);
    return [...before.filter((step) => !gone.has(step.id)), ...take];
  }

  /** @param {Review.Change} change */
  async function send(change) {
    try {
      /** @type {{refused: {id: string, by: string}[]}} */
      const { refused } = await ask("decisions", { ...change, sitting, through: steps.list?.through ?? 0 });
      stored = applied(applied(stored, change), { take: [], undo: refused.map((each) => each.id) });
      if (!refused.length) return;
      isLost = false;
      steps.trouble = sprintf(
        _n(
          "%1$d decision was not saved, because %2$s has decided on the same text meanwhile. See the new list first.",
          "%1$d decisions were not saved, because %2$s has decided on the same texts meanwhile. See the new list first.",
          refused.length,
          "affinitas",
        ),
        refused.length,
        refused[0].by,
      );
    } catch (/** @type {any} */ error) {
      if (error.data?.status !== 400) throw error;
      [isLost, steps.trouble] = [false, error.message];
    }
  }

  async function exchange() {
    clearTimeout(timer);
    try {
      while (unsent.length) {
        const batch = [...unsent];
        await send({ take: batch.reduce(applied, []), undo: batch.flatMap((change) => change.undo) });
        unsent.splice(0, batch.length);
      }
      const after = steps.wantsAll ? 0 : (steps.list?.through ?? 0);
      const now = await ask(`decisions?after=${after}&revision=${after === known.after ? known.revision : ""}`);
      [known, stored] = [{ after, revision: now.revision }, now.steps ?? stored];
      Object.assign(steps, { state: now.state, stamp: now.stamp }, isLost && { trouble: "" });
      isLost = false;
    } catch {
      isLost = true;
      steps.trouble = unsent.length
        ? __("Your last decisions are not saved yet. Keep this page open. If your login has expired, log in again in another tab.", "affinitas")
        : __("This page cannot update itself just now. If that lasts, reload it.", "affinitas");
    }
    steps.onChange();
    const isBusy = ["queued", "running"].includes(steps.state) || !steps.list;
    timer = setTimeout(() => (document.hidden && !unsent.length) || steps.sync(), isBusy ? BUSY_MS : IDLE_MS);
  }

  /** @param {Review.Change} change */
  function enqueue(change) {
    unsent.push(change);
    if (!isLost) steps.trouble = "";
    steps.onChange();
    steps.sync();
  }

  /** @type {Review.Steps} */
  const steps = (window.affinitasSteps = {
    list: null,
    state: "",
    stamp: "",
    trouble: "",
    wantsAll: false,
    onChange() {},
    all: () => unsent.reduce(applied, stored),
    unheeded: () => steps.all().filter((step) => (step.number ?? Infinity) > (steps.list?.through ?? 0)),
    unsaved: () => unsent.length,
    canGoBack: () => inverses.length > 0,
    sync: () => (syncing = syncing.then(exchange)),

    change({ take = [], undo = [] }) {
      const gone = new Set(undo);
      const undone = steps.all().filter((step) => gone.has(step.id) && step.decisions.length);
      inverses.push({
        take: undone.map(({ id, row, texts, decisions }) => ({ id, row, texts, decisions })),
        undo: take.map((step) => step.id),
      });
      enqueue({ take, undo });
    },

    back() {
      const inverse = inverses.pop();
      if (!inverse) return [];
      const gone = new Set(inverse.undo);
      const concerned = [...inverse.take, ...steps.all().filter((step) => gone.has(step.id))];
      enqueue(inverse);
      return concerned;
    },

    async upload(contents) {
      const reply = await ask("decisions/file", { contents });
      if (reply.added.length) inverses.push({ take: [], undo: reply.added });
      await steps.sync();
      return reply;
    },

    async loadList() {
      const { stamp, packed } = await ask("review");
      if (!packed) return;
      const bytes = Uint8Array.from(atob(packed), (each) => each.charCodeAt(0));
      const list = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
      const texts = new Map(list.texts.map((/** @type {Review.Text} */ text) => [text.id, text]));
      // What was decided on the old list is judged against that list.
      await syncing;
      if (!unsent.length) Object.assign(steps, { list: { ...list, texts, stamp }, stamp, trouble: "" });
    },
  });

  document.addEventListener("visibilitychange", steps.sync);
  addEventListener("beforeunload", (event) => unsent.length && event.preventDefault());
})();
