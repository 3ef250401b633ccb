"""Reads the published files all the time, and notes whatever no visitor should ever see."""

import io
import json
import time
import zipfile

from lxml import etree

WITHDRAWAL_SECONDS = 60


class Visitor:
    def __init__(self, site, entries):
        self.site, self.entries = site, entries
        self.problems = set()
        self.publications = set()
        self.files_read = 0
        self.longest_linger = 0.0
        self._revisions = {}

    def watch(self, until):
        while not until.wait(0.1):
            for path in [*self.site.output.glob("[!.]*.*"), *self.site.output.glob("pictures/*")]:
                self._read(path)

    def _read(self, path):
        withdrawn = [(entry, entry.withdrawn_at) for entry in self.entries if entry.withdrawn_at]
        now = time.monotonic()
        try:
            contents = path.read_bytes()
        except FileNotFoundError:
            return
        self.files_read += 1
        try:
            self._parse(path, contents)
        except ValueError, etree.XMLSyntaxError, zipfile.BadZipFile:
            self.problems.add(f"{path.name} was read incomplete")
        for entry, since in withdrawn:
            if entry.withdrawn_at == since and entry.codex.id.encode() in contents:
                self.longest_linger = max(self.longest_linger, now - since)
                if now - since > WITHDRAWAL_SECONDS:
                    self.problems.add(f"{path.name} still had the withdrawn {entry.codex.id}")

    def _parse(self, path, contents):
        if path.name == "manifest.json":
            self.publications.add(json.loads(contents)["publication"])
        elif path.name.startswith("manuscripts-") and path.suffix == ".json":
            for node in json.loads(contents)["nodes"]:
                self._note_revision(path.name, node)
        elif path.suffix == ".json":
            json.loads(contents)
        elif path.suffix in (".gexf", ".svg"):
            etree.fromstring(contents)
        elif path.suffix == ".zip":
            zipfile.ZipFile(io.BytesIO(contents)).close()
        elif not contents.endswith(b"\n"):
            raise ValueError("a line breaks off")

    def _note_revision(self, name, node):
        key, revision = (name, node["id"]), int(node["label"].split()[-1])
        if revision < self._revisions.get(key, 0):
            self.problems.add(f"{name} went back to revision {revision} of {node['id']}")
        self._revisions[key] = revision
