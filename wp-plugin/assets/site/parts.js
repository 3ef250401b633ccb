// Fills each placeholder of includes/site/parts.php. If that fails, its button stays.
(() => {
  /** @param {Record<string, string>} form */
  const post = (form) => fetch(location.href, { method: "POST", body: new URLSearchParams(form), signal: AbortSignal.timeout(30_000) });

  /** @param {HTMLElement} placeholder */
  async function contentsOf({ id, dataset }) {
    const response = await post({ "affinitas-part": dataset.part ?? "" });
    if (response.status !== 400) return /** @type {{html: string}} */ (await response.json()).html;
    // A cache has kept this page since before an upgrade, or a change of the site's keys.
    const whole = await (await post({ "affinitas-whole-page": "1" })).text();
    return new DOMParser().parseFromString(whole, "text/html").getElementById(id)?.innerHTML ?? "";
  }

  /** @param {HTMLElement} placeholder */
  async function fill(placeholder) {
    placeholder.ariaBusy = "true";
    try {
      placeholder.innerHTML = await contentsOf(placeholder);
      placeholder.classList.remove("affinitas-site-placeholder");
    } catch (error) {
      console.warn("Affinitas:", error);
    }
    placeholder.ariaBusy = null;
  }

  // The browser has looked in vain for a list that the address points to.
  const wanted = location.hash.slice(1);
  const missing = wanted.startsWith("affinitas-") && !document.getElementById(wanted);

  // The viewer's stand-in only comes near the screen if the viewer fails.
  const observer = new IntersectionObserver(
    (changes) => {
      for (const { target } of changes.filter(({ isIntersecting }) => isIntersecting)) {
        observer.unobserve(target);
        void fill(/** @type {HTMLElement} */ (target));
      }
    },
    { rootMargin: "1500px" },
  );

  const all = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".affinitas-site-placeholder"))];
  const filled = all.map(async (placeholder) =>
    placeholder.closest(".affinitas-fallback") && !missing ? observer.observe(placeholder) : fill(placeholder),
  );
  if (missing) void Promise.all(filled).then(() => document.getElementById(wanted)?.scrollIntoView());
})();
