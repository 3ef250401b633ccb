// Shows a table's preview as soon as the worker has made it.
{
  const waiting = /** @type {HTMLElement} */ (document.querySelector("[data-previews]"));
  let choosing = false;
  document.addEventListener("change", () => (choosing = true));

  const look = async (/** @type {number} */ pause) => {
    const unread = await fetch(String(waiting.dataset.previews))
      .then((reply) => (reply.ok ? reply.text() : null))
      .catch(() => null);
    // Loading the page again would lose what was chosen for another table.
    if (choosing) return;
    if (unread !== null && unread !== waiting.dataset.unread) location.reload();
    else setTimeout(look, pause, Math.min(pause * 1.2, 5000));
  };
  look(400);
}
