"""Fixtures for the real stack and the real browser. Nothing starts until a test asks for it."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
lazy from playwright.sync_api import expect, sync_playwright

from stack.options import Options
from stack.servers import Servers
from tests.support import browser as chromium
from tests.support.shared import needs_shared
from tests.support.stack import Sites, build_plugin_in_place

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

SITES = pytest.StashKey[Sites]()
# A warning is laid at the caller's door, but that of a fork at the library's which forks.
DEPRECATIONS = (
    r"error::DeprecationWarning:{0}(affinitas|sample|showcase|stack|tests)(\..*)?${0}",
    r"error:{0}.*use of fork{0}:DeprecationWarning",
)


def pytest_configure(config):
    """The project's own deprecated calls are errors, also in the commands that tests start."""
    for rule in DEPRECATIONS:
        config.addinivalue_line("filterwarnings", rule.format(""))
    os.environ["PYTHONWARNINGS"] = ",".join(rule.format("/") for rule in DEPRECATIONS)
    # Not XDG_CACHE_HOME, by which Playwright finds its browser.
    cache = tempfile.TemporaryDirectory(prefix="affinitas-cache-")
    os.environ["AFFINITAS_CACHE"] = cache.name
    config.add_cleanup(cache.cleanup)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"servers", "browser"} & set(
            item.fixturenames
        ) or needs_shared.mark in item.iter_markers():
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def servers():
    """MariaDB and Redis. A test may stop or pause them: removing its site brings them back."""
    folder = Path(tempfile.mkdtemp(prefix="affinitas-"))  # short enough for a socket's path
    servers = Servers(folder)
    try:
        servers.start()
        yield servers
    finally:
        servers.stop()
        shutil.rmtree(folder)


@pytest.fixture(scope="session")
def sites(servers, pytestconfig):
    build_plugin_in_place()
    pytestconfig.stash[SITES] = Sites(servers, Options().wordpress)
    return pytestconfig.stash[SITES]


def _site_maker(sites):
    made = []

    def make(**options):
        made.append(sites.create(**options))
        return made[-1]

    yield make
    for site in made:
        sites.remove(site)


@pytest.fixture
def make_site(sites):
    """`make_site(worker=True, theme="classic")`: see stack.options.Options."""
    yield from _site_maker(sites)


@pytest.fixture(scope="module")
def make_module_site(sites):
    yield from _site_maker(sites)


@pytest.fixture
def site(make_site):
    """A clean site with the plugin active and an empty page `mss`. Its worker is not started."""
    return make_site()


@pytest.fixture(scope="module")
def module_site(make_module_site):
    return make_module_site()


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """`new_page()` or `new_page(site, "editor")`. Console errors and foreign requests fail it."""
    pages = chromium.Pages(browser)
    yield pages
    pages.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed and SITES in item.config.stash:
        logs = item.config.stash[SITES].logs()
        report.sections += [(title, text[-4000:]) for title, text in logs if text]
    return report
