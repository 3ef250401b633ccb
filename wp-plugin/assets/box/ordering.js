// Reorders a list by its rows' handles: with mouse, pen or finger, or with the keys.
window.affinitasOrdering = (list, moved) => {
  /** @param {Event} event */
  const rowOfHandle = (event) => /** @type {Element} */ (event.target).closest(".affinitas-handle")?.closest("li");

  /**
   * The others move and the row stays, since a moved element loses the focus and the pointer.
   * @param {HTMLElement} row
   * @param {number} place
   */
  function move(row, place) {
    const rows = [...list.children];
    const from = rows.indexOf(row);
    const to = Math.max(0, Math.min(rows.length - 1, place));
    row.after(...rows.slice(to, from));
    row.before(...rows.slice(from + 1, to + 1));
    return to !== from;
  }

  list.addEventListener("keydown", (event) => {
    const row = rowOfHandle(event);
    /** @type {Record<string, number>} */
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };
    if (!row || !(event.key in steps)) return;
    event.preventDefault();
    event.stopPropagation();
    if (move(row, [...list.children].indexOf(row) + steps[event.key])) moved(row);
    row.scrollIntoView({ block: "nearest" });
  });

  list.addEventListener("pointerdown", (event) => {
    const row = rowOfHandle(event);
    if (!row || event.button) return;
    const handle = /** @type {HTMLElement} */ (event.target);
    const dragging = new AbortController();
    let [y, hasMoved] = [event.clientY, false];

    // On a timer too, so that the list scrolls on while the pointer rests at its edge.
    const follow = () => {
      const { top, bottom } = list.getBoundingClientRect();
      list.scrollTop += (Math.min(0, y - top) + Math.max(0, y - bottom)) / 2;
      const place = Math.floor((Math.max(top, Math.min(bottom - 1, y)) - top + list.scrollTop) / row.offsetHeight);
      hasMoved = move(row, place) || hasMoved;
    };
    const timer = setInterval(follow, 40);
    const drag = (/** @type {PointerEvent} */ { clientY }) => {
      y = clientY;
      follow();
    };
    const drop = () => {
      dragging.abort();
      clearInterval(timer);
      row.classList.remove("is-dragged");
      if (hasMoved) moved(row);
    };
    row.classList.add("is-dragged");
    handle.setPointerCapture(event.pointerId);
    handle.addEventListener("pointermove", drag, dragging);
    handle.addEventListener("lostpointercapture", drop, dragging);
  });
};
