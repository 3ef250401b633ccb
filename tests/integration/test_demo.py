"""deploy/demo, as its users start and end it."""

import base64
import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from sample.catalogue import invent
from sample.tei import write_tei
from stack import CHECKOUT
from stack.service import Service, free_port, wait_until
from stack.web import request
from tests.support.browser import accessibility_violations
from tests.support.shared import CAPITULARIA, expected_weights, needs_shared, weights_in

DEMO = CHECKOUT / "deploy/demo"
OUTPUT = "site/wordpress/wp-content/uploads/affinitas"
pytestmark = [pytest.mark.slow, pytest.mark.timeout(1200)]


@contextmanager
def demo(folder, *options, ending=signal.SIGTERM):
    """Gives demo.json. The signal goes to the command alone, and must end all that it started."""
    service = Service([DEMO, "--dir", folder, *options], folder.with_suffix(".log"))
    service.start()
    try:
        announced = folder / "demo.json"
        wait_until(lambda: announced.exists() or not service.running, "the demo", timeout=900)
        assert service.running, service.log()
        access = json.loads(announced.read_text())
        assert access["url"] in service.log()
        assert access["password"] in service.log()
        assert announced.stat().st_mode & 0o077 == 0
        yield access
        assert len(processes_in(folder)) >= 4
        os.kill(service.pid, ending)
        wait_until(lambda: not service.running, "the demo to end")
        assert processes_in(folder) == []
        assert not announced.exists()
        assert "Traceback" not in service.log()
    finally:
        service.stop()


def processes_in(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink().is_relative_to(folder):
                found.append(process.name)
    return found


def rest(access, method, route, body=None):
    login = base64.b64encode(f"{access['user']}:{access['app_password']}".encode()).decode()
    headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
    url = f"{access['url']}/?rest_route=/{route}"
    return request(method, url, body and json.dumps(body).encode(), headers).json


def contents(access):
    reply = request("GET", f"{access['url']}/wp-content/uploads/affinitas/contents.json")
    return reply.json["manuscripts"]


def refusal(*options):
    done = subprocess.run([DEMO, *options], capture_output=True, text=True, timeout=900)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    return done.stderr


def test_the_sample_is_shown_edited_and_there_again_at_the_next_start(tmp_path, page):
    folder = tmp_path / ("a long name, with spaces and ä" * 4)
    typed = next(codex for codex in invent().manuscripts if not codex.in_tei)
    port = free_port()
    with demo(folder, "--port", str(port), ending=signal.SIGINT) as access:
        assert access["url"] == f"http://127.0.0.1:{port}"
        assert len(contents(access)) == len(invent().manuscripts)
        page.goto(access["url"])
        page.locator(".affinitas-viewer canvas").first.wait_for()
        assert "Invented" in page.inner_text("main")
        assert accessibility_violations(page) == []
        for link, words in [
            ("Collections", "Collectio rustica"),
            ("Families", "Marked by"),
            ("Downloads", "GEXF"),
            ("Manuscripts", typed.label),
        ]:
            page.get_by_role("banner").get_by_role("link", name=link).click()
            page.get_by_role("main").get_by_text(words).first.wait_for()
        page.goto("about:blank")

        (post,) = rest(access, "GET", f"wp/v2/pages&slug={typed.id}")
        rest(access, "POST", f"wp/v2/pages/{post['id']}", {"meta": {"msitem-corresp": ["T.1"]}})
        wait_until(lambda: len(contents(access)[typed.id]) == 1, "the edit")
        assert "A demo is running" in refusal("--dir", folder)
        assert f"Port {port} cannot be used" in refusal("--dir", tmp_path / "b", f"--port={port}")

    with demo(folder, "--port", str(free_port())) as access:
        assert len(contents(access)) == len(invent().manuscripts)
        assert len(contents(access)[typed.id]) == 1
        assert str(port) not in request("GET", access["url"]).text
        form = {"log": access["user"], "pwd": access["password"]}
        login = page.request.post(f"{access['url']}/wp-login.php", form=form, max_redirects=0)
        assert login.status == 302
    assert "holds the pages of the sample" in refusal("--dir", folder, "--tei", tmp_path)


def test_a_catalogue_gets_its_pages_and_new_files_get_theirs_at_the_next_start(tmp_path):
    first, later = invent().manuscripts[:5], invent().manuscripts[5:7]
    write_tei(tmp_path / "mss", first)
    with demo(tmp_path / "demo", "--tei", tmp_path / "mss") as access:
        (post,) = rest(access, "GET", f"wp/v2/pages&slug={first[0].id}&context=edit")
        assert (post["status"], post["meta"]["tei-xml-id"]) == ("publish", first[0].id)
    write_tei(tmp_path / "mss", later)
    with demo(tmp_path / "demo") as access:
        assert set(contents(access)) == {codex.id for codex in first + later}


@needs_shared
def test_capitularia_gives_the_expected_affinities(tmp_path):
    with demo(tmp_path / "demo", "--tei", CAPITULARIA, "--profile", "capitularia"):
        for graph in ("manuscripts-tfidf", "texts-tfidf"):
            weights = weights_in(tmp_path / "demo" / OUTPUT / f"{graph}.csv")
            assert weights == pytest.approx(expected_weights(graph), abs=1e-6)


def test_mistakes_are_named_and_harm_nothing(tmp_path):
    assert "no folder" in refusal("--tei", tmp_path / "absent")
    assert "must be a number" in refusal("--port", "http")
    assert "capitularia, tei" in refusal("--profile", "other", "--dir", tmp_path)
    (tmp_path / "site").mkdir()
    assert "is not the demo's" in refusal("--dir", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["site"]
