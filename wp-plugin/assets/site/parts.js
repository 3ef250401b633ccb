// Fills each placeholder of includes/site/parts.php as it nears the screen. If that fails, its button stays.
(() => {
  /** @param {HTMLElement} placeholder */
  async function fill(placeholder) {
    observer.unobserve(placeholder);
    placeholder.ariaBusy = "true";
    try {
      const body = new URLSearchParams({ "affinitas-part": placeholder.dataset.part ?? "" });
      const response = await fetch(location.href, { method: "POST", body, signal: AbortSignal.timeout(30_000) });
      const { html } = /** @type {{html: string}} */ (await response.json());
      placeholder.innerHTML = html;
      placeholder.classList.remove("affinitas-site-placeholder");
    } catch (error) {
      console.warn("Affinitas:", error);
    }
    placeholder.ariaBusy = null;
  }

  const observer = new IntersectionObserver(
    (changes) => {
      for (const { isIntersecting, target } of changes) {
        if (isIntersecting) void fill(/** @type {HTMLElement} */ (target));
      }
    },
    { rootMargin: "1500px" },
  );

  const all = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".affinitas-site-placeholder"))];
  for (const placeholder of all) observer.observe(placeholder);

  // The browser has looked in vain for a list that the address points to.
  const wanted = location.hash.slice(1);
  if (wanted.startsWith("affinitas-") && !document.getElementById(wanted)) {
    void Promise.all(all.map(fill)).then(() => document.getElementById(wanted)?.scrollIntoView());
  }
})();
