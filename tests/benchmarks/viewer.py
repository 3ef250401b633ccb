"""How soon the viewer is usable: `python -m tests.benchmarks.viewer [CORPUS …]`.

Usable means that the map and its labels are drawn and the page answers again. Each visit is by a
new visitor, with an empty cache. Without a graphics card Chromium draws in software.
"""

import gzip
import statistics

from playwright.sync_api import sync_playwright

from stack import CHECKOUT
from tests.benchmarks.choices import chosen
from tests.benchmarks.corpora import corpus_in
from tests.support.browser import launch
from tests.support.throwaway import throwaway_sites
from tests.support.viewer import DESKTOP, Published, build_folder

VISITS = 5
TARGETS = {"capitularia": 1, "betamasaheft": 3}

# The task after the frame in which something happened.
STOPWATCH = """
window.afterFrame = () => new Promise((done) =>
  requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
window.usable = new Promise((done) => {
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (...values) {
    CanvasRenderingContext2D.prototype.fillText = fillText;
    done(afterFrame());
    fillText.apply(this, values);
  };
});
"""
CHOOSE = """async (field, id) => {
  const start = performance.now();
  field.focus();
  field.value = id;
  field.dispatchEvent(new Event("input"));
  const appears = async (selector) => {
    while (!field.getRootNode().querySelector(selector)) await afterFrame();
    return field.getRootNode().querySelector(selector);
  };
  (await appears("[role=option]")).click();
  await appears(".why bdi");
  return (await afterFrame()) - start;
}"""


def visit(browser, address, node):
    """Seconds until it is usable, and from typing an id to seeing the reasons for its relatives."""
    with browser.new_page(**DESKTOP) as page:
        page.add_init_script(STOPWATCH)
        page.wait_for_timeout(1500)  # a new window keeps Chromium itself busy for a moment
        page.goto(address, wait_until="commit")
        usable = page.evaluate("usable")
        return usable / 1000, page.locator(".toolbar input").evaluate(CHOOSE, node) / 1000


def measure(browser, site, work, name):
    folder, profile = corpus_in(work, name)
    places = {"from disk": build_folder(folder, site.output, "--profile", profile)}
    places["WordPress"] = site.link(site.add_page(name, "[affinitas]"))
    largest = max(Published(site.output).nodes().values(), key=lambda node: node["count"])
    for place, address in places.items():
        visits = [visit(browser, address, largest["id"]) for _ in range(VISITS)]
        usable, choosing = zip(*visits, strict=True)
        print(
            f"{name:13} {place:10} {statistics.median(usable):7.2f} {max(usable):8.2f}"
            f" {TARGETS.get(name, '–'):>7} {statistics.median(choosing):16.2f}",
            flush=True,
        )


def main():
    with throwaway_sites() as sites, sync_playwright() as playwright:
        size = len(gzip.compress((CHECKOUT / "wp-plugin/dist/viewer.js").read_bytes()))
        print(f"The script with its style: {size / 1000:.1f} kB gzipped (target: 120)")
        print(f"Seconds, over {VISITS} visits")
        print("corpus        opened      usable  slowest  target  find and choose")
        browser = launch(playwright)
        for name, work in chosen(__doc__, TARGETS):
            site = sites.create()
            measure(browser, site, work, name)
            sites.remove(site)


if __name__ == "__main__":
    main()
