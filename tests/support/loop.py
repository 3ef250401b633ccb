"""A small site whose right result is always known, and a visitor who never stops reading."""

import csv
import io
import json
import re
import sys
import threading
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from lxml import etree

from affinitas.pipeline import build
from affinitas.publishing.folder import published
from affinitas.settings import Settings
from stack.importing import Page, import_pages
from stack.service import wait_until
from tests.support.corpora import assembly_of, write_catalogue

NO_SWEEP = {"AFFINITAS_SWEEP_SECONDS": "3600"}
MENDED_WITHIN = 60
_VERSION = re.compile(rb"Version(\d{4})")
_SET_META = """
    delete_post_meta( $post, 'msitem-corresp' );
    foreach ( $texts as $text ) { add_post_meta( $post, 'msitem-corresp', $text ); }
    update_post_meta( $post, 'head-title-main', $label );
"""


def stored(blog, name):
    """One of the site's JSON values in Redis."""
    return json.loads(blog.site.redis.get(key_of(blog, name)) or "null")


def key_of(blog, name):
    return f"{blog.site.worker_environment['AFFINITAS_REDIS_PREFIX']}site:{blog.blog_id}:{name}"


def history(blog):
    return [json.loads(each) for each in blog.site.redis.lrange(key_of(blog, "history"), 0, -1)]


def remarks(blog, kind):
    report = stored(blog, "report") or {"remarks": []}
    return [remark for remark in report["remarks"] if remark["kind"] == kind]


def wait_for_failure(blog, code):
    def failure():
        return (found := stored(blog, "failure")) and found["code"] == code and found

    return wait_until(failure, f"the failure {code}")


def contents(blog):
    """Each published manuscript's texts."""
    manuscripts = (blog.published("contents.json") or {}).get("manuscripts", {})
    return {id: [text for item in items for text in item[0]] for id, items in manuscripts.items()}


def nodes(blog):
    return {node["id"]: node for node in blog.published("manuscripts-tfidf.json")["nodes"]}


def wait_for_contents(blog, expected):
    """The manifest, once the files are whole and hold just these manuscripts and texts."""

    def whole():
        manifest = published(blog.output)
        return contents(blog) == expected and manifest == published(blog.output) and manifest

    try:
        return wait_until(whole, timeout=MENDED_WITHIN)
    except TimeoutError:
        assert contents(blog) == expected
        raise


def wait_for_rest(blog):
    """Until nothing is queued or running."""
    redis, prefix = blog.site.redis, blog.site.worker_environment["AFFINITAS_REDIS_PREFIX"]
    keys = [key_of(blog, name) for name in ("lock", "running", "pending", "waiting", "burst")]
    _wait_until_none(lambda: redis.exists(prefix + "jobs", *keys) and redis.keys())


def _wait_until_none(remaining):
    try:
        wait_until(lambda: not remaining(), timeout=MENDED_WITHIN)
    except TimeoutError:
        pytest.fail(f"Still there: {remaining()}")


def all_bytes(folder):
    """Everything that a visitor could fetch, with the zip unpacked."""
    pieces = []
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError, IsADirectoryError):
            pieces += [path.name.encode(), path.read_bytes()]
            if path.suffix == ".zip":
                archive = zipfile.ZipFile(io.BytesIO(pieces[-1]))
                pieces += map(archive.read, archive.namelist())
    return b"\n".join(pieces)


class Gates:
    """Makes a worker one that can be held at the points named in gated_worker.py."""

    def __init__(self, worker):
        self.folder = worker.log_file.with_suffix(".gates")
        self.folder.mkdir()
        script = Path(__file__).with_name("gated_worker.py")
        worker.command = [sys.executable, "-P", script, "worker", self.folder]

    def close(self, point, site=1, order="hold"):
        (self.folder / "order").write_text(order)
        (self.folder / "order").replace(self.folder / f"{site}-{point}")

    def wait_at(self, point, site=1):
        wait_until((self.folder / f"{site}-{point}.reached").exists, f"a build to get to {point}")

    def open(self):
        for file in self.folder.glob("*-*"):
            file.unlink()

    def take_reads(self):
        """The files and pages that were read since the last call."""
        log = self.folder / "read"
        names = log.read_text().split() if log.exists() else []
        log.unlink(missing_ok=True)
        return names


class Edition:
    """Three manuscripts in TEI and three in post meta. One of those counts the edits."""

    def __init__(self, blog, tei):
        self.blog, self.tei, self.version = blog, tei, 0
        self.store = Path(blog.site.worker_environment["AFFINITAS_STORE"]) / f"site-{blog.blog_id}"
        encoded = {"aachen": list("ABC"), "bamberg": list("ABD"), "corbie": list("CDEA")}
        typed = {
            "clock": ["A", "Version0000"],
            "echternach": list("BE"),
            "fulda": ["C", "Fuldense"],
        }
        self.truth = encoded | typed
        write_catalogue(tei, encoded)
        pages = [Page(id, id, {"msitem-corresp": typed.get(id, [])}) for id in self.truth]
        self.posts = import_pages(blog, pages)

    def edit(self):
        """A save through WordPress. Most published files then show the new version."""
        self.version += 1
        label = f"Version{self.version:04}"
        texts = self.truth["clock"] = ["A", label]
        self.blog.php(_SET_META, post=self.posts["clock"], texts=texts, label=label)

    def edit_file(self, id="aachen"):
        self.truth[id] = [*self.truth[id][1:], f"T{self.version}-{self.truth[id][0]}"[:20]]
        write_catalogue(self.tei, {id: self.truth[id]})

    def set_status(self, id, status, by_sql=False):
        post = self.posts[id]
        if by_sql:
            query = f"UPDATE {self.blog.table_prefix}posts SET post_status = %s WHERE ID = %s"
            self.blog.site.sql(query, status, post)
        else:
            change = {"ID": post, "post_status": status}
            self.blog.php("return wp_update_post( $change, true );", change=change)

    @contextmanager
    def withdrawn(self, id, by_sql=False):
        texts = self.truth.pop(id)
        self.set_status(id, "draft", by_sql)
        yield
        self.truth[id] = texts
        self.set_status(id, "publish")

    def wait_until_right(self):
        """The files equal those of a fresh build. It needs no Redis."""
        manifest = wait_for_contents(self.blog, self.truth)
        graphs = ["manuscripts-tfidf", "texts-tfidf"]
        fresh = build(assembly_of(self.truth), Settings(), only=graphs).files
        for name in (f"{graph}.csv" for graph in graphs):
            assert (self.blog.output / name).read_bytes() == fresh[name]
        return manifest

    def leftovers(self):
        output, redis = self.blog.output, self.blog.site.redis
        listed = {"manifest.json", "pictures", *(self.blog.published() or {}).get("files", ())}
        records = {f"{name}.msgpack" for name in ("files", "pages", "texts", "maps", "mark")}
        records |= {path.name for path in self.store.glob("step-*.msgpack")}
        passing = ("lock", "running", "pending", "waiting", "failure")
        try:
            return (
                {str(path.relative_to(output)) for path in output.rglob("*")} - listed
                | {path.name for path in self.store.iterdir()} - records
                | {name for name in passing if redis.exists(key_of(self.blog, name))}
            )
        except FileNotFoundError:
            return {"a folder that is just being removed"}

    def wait_until_mended(self):
        self.wait_until_right()
        _wait_until_none(self.leftovers)
        return self.wait_until_right()


@contextmanager
def watched(*editions):
    """What must hold after any fault: nobody saw a partial file, no older result replaced a
    newer one, nothing is left over, and the files become right without help."""
    visitor = _Visitor([edition.blog.output for edition in editions])
    visitor.start()
    try:
        yield
        for edition in editions:
            edition.wait_until_mended()
    finally:
        visitor.leaving.set()
        visitor.join()
    assert not visitor.complaints, visitor.complaints
    assert len(visitor.versions) >= len(editions), "the visitor read nothing"


class _Visitor(threading.Thread):
    def __init__(self, folders):
        super().__init__(daemon=True)
        self.folders, self.leaving = folders, threading.Event()
        self.seen, self.versions, self.complaints = {}, {}, []

    def run(self):
        while not self.leaving.wait(0.02 * len(self.folders)):
            for folder in self.folders:
                with suppress(FileNotFoundError):
                    for path in [*folder.glob("[!.]*.*"), *folder.glob("pictures/*")]:
                        self._read(path)

    def _read(self, path):
        state = path.stat()
        if self.seen.get(path) == (identity := (state.st_ino, state.st_size, state.st_mtime_ns)):
            return
        self.seen[path], data = identity, path.read_bytes()
        try:
            _parse(path.suffix, data)
        except Exception as error:
            self.complaints.append(f"{path.name} was partial: {error!r}")
        if version := max(_VERSION.findall(data), default=None):
            if version < self.versions.get(path, b""):
                self.complaints.append(f"{path.name} went back to version {version}")
            self.versions[path] = version


def _parse(suffix, data):
    if suffix == ".json":
        json.loads(data)
    elif suffix == ".zip":
        assert zipfile.ZipFile(io.BytesIO(data)).testzip() is None
    elif suffix in (".svg", ".gexf"):
        etree.fromstring(data)
    else:
        assert data.endswith(b"\n")
        assert suffix == ".tsv" or len(set(map(len, csv.reader(io.StringIO(data.decode()))))) == 1
