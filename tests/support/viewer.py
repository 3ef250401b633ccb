"""A visitor's hands and eyes on one viewer, and results for it to show."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 900}, "reduced_motion": "reduce"}
PHONE = DESKTOP | {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}

WITHOUT_WEBGL = """
const getContext = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, options) {
  return kind.includes("webgl") ? null : getContext.call(this, kind, options);
};
"""

# The page as it is when the viewer has given up, with scripts still running for axe-core.
WITHOUT_VIEWER = """
new MutationObserver(() => {
  for (const host of document.querySelectorAll(".affinitas-viewer[data-config]")) {
    delete host.dataset.config;
    host.classList.add("affinitas-unavailable");
  }
}).observe(document, { childList: true, subtree: true });
"""

# Labels and lit dots are painted, so each canvas notes what its last frame was given.
NOTE_PAINTING = """
const pen = CanvasRenderingContext2D.prototype;
const note = (name, noted) => {
  const paint = pen[name];
  pen[name] = function (...values) {
    noted(this, this.canvas, ...values);
    return paint.apply(this, values);
  };
};
note("scale", (_, canvas) => (canvas.painted = { labels: [], lit: 0 }));
note("fill", (_, canvas) => canvas.painted && canvas.painted.lit++);
note("fillText", (pen, canvas, text, x, y) =>
  canvas.painted?.labels.push({ text, x, y, width: pen.measureText(text).width }));
"""


def build_folder(tei, out, *options):
    """Run `affinitas build`, and give the address of its page."""
    command = [Path(sys.executable).with_name("affinitas"), "build", tei, "--out", out, *options]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "index.html" in done.stdout, done.stderr  # it also exits 1 when it leaves out a file
    return (out / "index.html").as_uri()


class Published:
    """A result's files, from which a test works out what the viewer must show."""

    def __init__(self, folder):
        self.folder = folder

    def __getitem__(self, name):
        return json.loads((self.folder / f"{name}.json").read_bytes())

    @property
    def name(self):
        return self["manifest"]["fingerprint"][:12]

    def nodes(self, graph="manuscripts-csvs"):
        return {node["id"]: node for node in self[graph]["nodes"]}

    def relatives(self, id, graph="manuscripts-csvs"):
        """Pairs of a node and an edge, the closest first."""
        file = self[graph]
        own = list(self.nodes(graph)).index(id)
        ends = [(sum(edge[:2]) - own, edge) for edge in file["edges"] if own in edge[:2]]
        ends.sort(key=lambda end: (-end[1][2], end[0]))
        return [(file["nodes"][other], edge) for other, edge in ends[:10]]

    def texts(self, id):
        return [text for item in self["contents"]["manuscripts"][id] for text in item[0]]


class Viewer:
    def __init__(self, page, address, number=1):
        self.page, self.address = page, address
        self.prefix = "af-" if number == 1 else f"af{number}-"
        self.root = page.locator(".affinitas-viewer").nth(number - 1)
        self.map = self.root.get_by_role("application")
        self.panel = self.root.locator(".panel")
        self.title = self.panel.locator("h2")
        if number == 1:
            page.add_init_script(NOTE_PAINTING)

    def open(self, **view):
        query = urlencode({self.prefix + key.rstrip("_"): value for key, value in view.items()})
        self.page.goto(self.address + (f"?{query}" if query else ""))
        return self.ready()

    def ready(self):
        self.until("painted => painted")
        self.root.evaluate("host => host.scrollIntoView({behavior: 'instant'})")
        return self

    def button(self, name):
        return self.root.get_by_role("button", name=name)

    def find(self, query):
        self.root.locator(".toolbar").get_by_role("combobox").fill(query)
        return self.root.locator(".toolbar").get_by_role("option")

    def view(self):
        """What the address says of this viewer."""
        pairs = parse_qsl(urlsplit(self.page.url).query)
        return {k.removeprefix(self.prefix): v for k, v in pairs if k.startswith(self.prefix)}

    def camera_after(self, action):
        """x, y and zoom, once the action has changed them in the address."""
        before = self.view().get("at")
        action()
        self.page.wait_for_function(
            "([key, before]) => new URL(location).searchParams.get(key) !== before",
            arg=[f"{self.prefix}at", before],
        )
        # A gesture's last step reaches the address a moment after its first.
        while (seen := self.page.url) and (
            self.page.wait_for_timeout(300) or self.page.url != seen
        ):
            pass
        return [float(value) for value in self.view().get("at", "0.5,0.5,1").split(",")]

    def until(self, condition, value=None):
        """Wait until a JavaScript function holds of the last frame's labels and lit dots."""
        canvas = self.map.locator("> canvas").element_handle()
        self.page.wait_for_function(
            f"([canvas, value]) => ({condition})(canvas.painted, value)", arg=[canvas, value]
        )

    def labels(self):
        """Those of the frame that follows whatever was done last."""
        return self.map.locator("> canvas").evaluate(
            """async canvas => {
                for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
                return canvas.painted.labels;
            }"""
        )

    def expect_lit(self, count):
        self.until("(painted, count) => painted.lit === count", count)

    def expect_shown(self, count, total):
        expect(self.root.locator(".tally")).to_contain_text(f"{count} of {total} shown")

    def unfold_lists(self):
        while (more := self.panel.locator(".more")).count():
            more.first.click()
