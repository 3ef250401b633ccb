// Warns before what was typed into a form is lost, as by a step to the next page of a list.
(() => {
  /** @type {HTMLFormElement | null} */
  let edited = null;
  for (const form of document.forms) {
    if (!form.dataset.action) continue;
    form.addEventListener("input", () => (edited = form));
    form.addEventListener("submit", () => (edited = edited === form ? null : edited));
  }
  window.addEventListener("beforeunload", (event) => edited && event.preventDefault());
})();
