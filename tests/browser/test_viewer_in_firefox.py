"""The viewer's main paths in Debian's Firefox, which Playwright cannot drive."""

import shutil
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService
from selenium.webdriver.support.wait import WebDriverWait

from sample.catalogue import invent
from sample.tei import write_tei
from stack import CHECKOUT
from tests.support.stack import build_plugin_in_place
from tests.support.viewer import NOTE_PAINTING, Published, build_folder

BROWSER = shutil.which("firefox-esr")
DRIVER = shutil.which("geckodriver") or shutil.which(CHECKOUT / ".cache/gecko/bin/geckodriver")
NOTE_ERRORS = "window.errors = []; addEventListener('error', ({message}) => errors.push(message));"

pytestmark = pytest.mark.skipif(not (BROWSER and DRIVER), reason="no firefox-esr or geckodriver")


class Visit:
    def __init__(self, firefox, address, files):
        self.firefox, self.address, self.files = firefox, address, files
        self.until = WebDriverWait(firefox, 60, 0.1).until

    def open(self, **view):
        self.firefox.get(f"{self.address}?{urlencode({f'af-{key}': view[key] for key in view})}")
        self.until(lambda _: self.painted(".surface > canvas"))

    def ask(self, selector, expression="element"):
        return self.firefox.execute_script(
            "const root = document.querySelector('.affinitas-viewer').shadowRoot;"
            f"const element = root?.querySelector(arguments[0]); return element && {expression}",
            selector,
        )

    def find(self, selector):
        return self.until(lambda _: self.ask(selector))

    def painted(self, canvas):
        return self.ask(canvas, "element.painted?.labels")

    def expect(self, selector, text):
        self.until(lambda _: text in (self.ask(selector, "element.textContent") or ""))

    def view(self):
        return dict(parse_qsl(urlsplit(self.firefox.current_url).query))


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    build_plugin_in_place()
    folder = tmp_path_factory.mktemp("firefox")
    write_tei(folder / "tei", invent().manuscripts)
    address = build_folder(folder / "tei", folder / "out")
    page = folder / "out/index.html"
    watchers = f"<script>{NOTE_PAINTING}{NOTE_ERRORS}</script>"
    page.write_text(page.read_text().replace("<header>", f"{watchers}<header>", 1))

    options = FirefoxOptions()
    options.binary_location = BROWSER
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    with Firefox(options, FirefoxService(DRIVER)) as firefox:
        firefox.set_window_size(1280, 900)
        yield Visit(firefox, address, Published(folder / "out"))


@pytest.fixture
def visit(sample):
    yield sample
    assert sample.firefox.execute_script("return errors") == []


@pytest.mark.parametrize("graph", ["manuscripts-csvs", "texts-tfidf"])
def test_the_map_has_dots_and_the_names_of_its_regions(visit, graph):
    visit.open(graph=graph)
    file = visit.files[graph]
    assert visit.ask(".ground", "element.painted.lit") == len(file["nodes"])
    lines = {line for each in file["regions"] for line in (*each["lines"], each.get("detail"))}
    assert set() < {name["text"] for name in visit.painted(".regions")} <= lines


def test_the_search_leads_to_a_manuscript_its_relatives_and_back(visit):
    visit.open()
    node = next(iter(visit.files.nodes().values()))
    visit.find(".toolbar input").send_keys(node["label"])
    visit.find("[role=option]").click()
    visit.expect(".panel h2", node["label"])
    visit.expect(".panel", visit.files.relatives(node["id"])[0][0]["label"])
    assert visit.view()["af-node"] == node["id"]
    visit.firefox.back()
    visit.expect(".panel h2", f"{len(visit.files.nodes())} manuscripts")


def test_a_click_on_a_label_chooses_its_node(visit):
    visit.open()
    label, surface = visit.painted(".surface > canvas")[0], visit.find(".surface")
    offset = label["x"] + 8 - surface.size["width"] // 2, label["y"] - surface.size["height"] // 2
    ActionChains(visit.firefox).move_to_element_with_offset(surface, *offset).click().perform()
    node = visit.files.nodes()[visit.until(lambda _: visit.view().get("af-node"))]
    assert label["text"] in node.get("short", [node["label"]])


def test_the_legend_filters_and_the_keys_zoom(visit):
    visit.open()
    colours = next(iter(visit.files["manuscripts-csvs"]["colourings"].values()))["of"]
    visit.find(".legend li button").click()
    visit.expect(".tally", f"{colours.count(0)} of {len(colours)} shown")
    visit.find(".surface").send_keys("+")
    assert float(visit.until(lambda _: visit.view().get("af-at")).split(",")[2]) > 1
