"""The lines in deploy/web, on the real nginx and Apache of a host that caches all it can."""

import gzip
import shutil
import tempfile
from pathlib import Path

import pytest

from stack.service import HOST, Service, free_port, listens
from stack.web import request
from tests.support.hosts import apache, nginx

pytestmark = pytest.mark.slow

FOLDERS = ["/wp-content/uploads/affinitas", "/wp-content/uploads/sites/12/affinitas"]
TYPES = {
    "texts-tfidf.gexf": "application/gexf+xml",
    "texts-tfidf.csv": "text/csv; charset=utf-8",
    "manifest.json": "application/json",
    "pictures/family-1.svg": "image/svg+xml",
    "relatives.tsv": "text/tab-separated-values; charset=utf-8",
    "affinitas.zip": "application/zip",
}
HIDDEN = [".lock", ".staging-0a/manifest.json", ".staging-0a/pictures/family-1.svg"]
BODY = "Beta maṣāḥǝft\n".encode() * 500

CACHING_PLUGIN = """
ExpiresActive On
ExpiresDefault "access plus 1 year"
<FilesMatch "\\.(svg|json|zip)$">
    Header set Cache-Control "public, max-age=31536000"
    Header set Access-Control-Allow-Origin "*"
</FilesMatch>
"""


@pytest.fixture(scope="module")
def root():
    folder = Path(tempfile.mkdtemp(prefix="affinitas-"))
    folder.chmod(0o755)  # started as root, the servers change to another user
    names = [f"{base}/{name}" for base in FOLDERS for name in [*TYPES, *HIDDEN]]
    for name in [*names, "/wp-content/uploads/logo.svg"]:
        path = folder / f"site{name}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(BODY)
    (folder / "site/.htaccess").write_text(CACHING_PLUGIN)
    yield folder / "site"
    shutil.rmtree(folder)


@pytest.fixture(scope="module", params=[nginx, apache])
def get(request, root):
    port, folder = free_port(), root.parent
    command = request.param(folder, root, port)
    server = Service(command, folder / "server.log", ready=lambda: listens(port))
    server.start()
    yield lambda path, **headers: _get(port, path, headers)
    server.stop()


def _get(port, path, headers):
    return request("GET", f"http://{HOST}:{port}{path}", headers=headers)


@pytest.mark.parametrize("folder", FOLDERS)
def test_files_have_their_type_and_are_open_to_other_origins_but_not_to_caches(get, folder):
    for name, kind in TYPES.items():
        reply = get(f"{folder}/{name}?v=0a")
        assert (reply.status, reply.body) == (200, BODY)
        assert reply.headers["Content-Type"] == kind
        assert reply.headers.get_all("Access-Control-Allow-Origin") == ["*"]
        assert reply.headers.get_all("Cache-Control") == ["private, no-store"]
        assert "Expires" not in reply.headers


def test_all_but_the_zip_are_compressed(get):
    for name in TYPES:
        reply = get(f"{FOLDERS[0]}/{name}", **{"Accept-Encoding": "gzip", "Via": "1.1 proxy"})
        assert (reply.body if name.endswith(".zip") else gzip.decompress(reply.body)) == BODY


@pytest.mark.parametrize("folder", FOLDERS)
def test_unfinished_files_and_listings_are_refused(get, folder):
    for name in [*HIDDEN, "", "pictures/"]:
        assert get(f"{folder}/{name}").status in (403, 404), name


def test_a_withdrawn_file_is_gone_at_once_and_its_absence_is_not_cached(get, root):
    path = f"{FOLDERS[0]}/groups.json"
    (root / path[1:]).write_bytes(BODY)
    assert get(path).status == 200
    (root / path[1:]).unlink()
    reply = get(path)
    assert (reply.status, reply.headers["Cache-Control"]) == (404, "private, no-store")


def test_other_uploads_keep_the_hosts_rules(get):
    assert "max-age=31" in get("/wp-content/uploads/logo.svg").headers["Cache-Control"]
