"""One of several editors. Each has manuscripts of their own, so a seed fixes the outcome."""

import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from http.client import HTTPException

import pymysql

from sample.tei import as_tei
from stack.service import wait_until

PAUSE_SECONDS = 0.5  # on average, between two edits
# All rest together, just long enough for a build to begin, which their next edits then meet.
WORK_SECONDS, REST_SECONDS = 2.5, 3.0
ODDS = {"contents": 60, "date": 12, "hide": 5, "show": 14, "remove": 3, "recompute": 2}
HIDDEN = {
    "draft": {"status": "draft"},
    "private": {"status": "private"},
    "scheduled": {"status": "future", "date": "2099-01-01T00:00:00"},
    "password": {"password": "secret"},
    "moved": {"parent": 0},
}


class Editor:
    def __init__(self, site, entries, items, seed):
        self.site, self.entries, self.items = site, entries, items
        self.random = random.Random(seed)
        self.parent = site.php("return get_page_by_path( 'mss' )->ID;")
        self.done = Counter()

    def work(self, edits):
        for _ in range(edits):
            time.sleep(self.random.expovariate(1 / PAUSE_SECONDS))
            if (rested := time.monotonic() % (WORK_SECONDS + REST_SECONDS)) < REST_SECONDS:
                time.sleep(REST_SECONDS - rested)
            (kind,) = self.random.choices(list(ODDS), list(ODDS.values()))
            absent = [entry for entry in self.entries if not entry.counts]
            entry = self.random.choice((kind == "show" and absent) or self.entries)
            if not entry.post:
                kind = "show"
            getattr(self, kind)(entry)
            self.done[kind] += 1

    def contents(self, entry):
        items = [item for part in entry.codex.parts for item in part]
        position = self.random.randrange(len(items))
        move = self.random.choice(["insert", "drop", "shift"])
        item = self.random.choice(self.items) if move == "insert" else items.pop(position)
        if move != "drop" or not items:
            items.insert(self.random.randint(0, len(items)), item)
        self._revise(entry, parts=(tuple(items),))

    def date(self, entry):
        year = self.random.randrange(750, 1100)
        self._revise(entry, not_before=year, not_after=year + 50)

    def hide(self, entry):
        entry.hidden = self.random.choice([*HIDDEN, "trash"])
        if entry.hidden == "trash":
            self._insist("DELETE", f"/{entry.post}", accept=(200, 410))
        else:
            self._insist("POST", f"/{entry.post}", self._public() | HIDDEN[entry.hidden])
        entry.withdrawn_at = entry.withdrawn_at or time.monotonic()

    def show(self, entry):
        entry.withdrawn_at, entry.hidden = None, ""
        if not entry.post:
            entry.post = self._insist("POST", "", {"title": "New"}, accept=(201,)).json["id"]
        self._save(entry, by_sql=False)
        self._insist("POST", f"/{entry.post}", self._public())

    def remove(self, entry):
        if entry.codex.in_tei and self.random.random() < 0.5:
            entry.has_file = False
            _insist(lambda: self._delete_file(entry))
        else:
            self._insist("DELETE", f"/{entry.post}?force=1", accept=(200, 404))
            entry.post, entry.withdrawn_at = 0, entry.withdrawn_at or time.monotonic()

    def recompute(self, entry):
        self.site.rest("POST", "affinitas/v1/recompute", role="editor")

    def _public(self):
        shown = {"status": "publish", "password": "", "parent": self.parent}
        return shown | {"date": "2020-01-01T00:00:00"}

    def _revise(self, entry, **changes):
        entry.revision += 1
        entry.codex = replace(entry.codex, shelfmark=f"rev. {entry.revision}", **changes)
        self._save(entry, by_sql=self.random.random() < 0.15)

    def _save(self, entry, by_sql):
        codex = entry.codex
        meta = {"tei-xml-id": codex.id}
        if codex.in_tei:
            entry.has_file = True
            _insist(lambda: self._write_file(entry))
        else:
            meta["msitem-corresp"] = codex.texts
            meta["origDate-notBefore"] = str(codex.not_before)
            meta["origDate-notAfter"] = str(codex.not_after)
        if by_sql:
            _insist(lambda: self._write_rows(entry))
        else:
            self._insist("POST", f"/{entry.post}", {"title": codex.label, "meta": meta})

    def _file(self, entry):
        return self.site.options.tei / f"{entry.codex.id}.xml"

    def _write_file(self, entry):
        """In place and in two halves, as a slow copy would."""
        contents = as_tei(entry.codex)
        with self._file(entry).open("wb", buffering=0) as file:
            file.write(contents[: len(contents) // 2])
            time.sleep(0.1)
            return file.write(contents[len(contents) // 2 :])

    def _delete_file(self, entry):
        self._file(entry).touch()  # fails while the folder is away
        self._file(entry).unlink()
        return True

    def _write_rows(self, entry):
        """Behind WordPress's back, so that only the sweep can find it."""
        rows = [] if entry.codex.in_tei else entry.codex.texts
        with self.site.servers.mariadb.connect(self.site.database) as connection:
            connection.begin()
            cursor, key = connection.cursor(), (entry.post, "msitem-corresp")
            cursor.execute("DELETE FROM wp_postmeta WHERE post_id = %s AND meta_key = %s", key)
            cursor.executemany(
                "INSERT INTO wp_postmeta (post_id, meta_key, meta_value) VALUES (%s, %s, %s)",
                [(*key, text) for text in rows],
            )
            cursor.execute(
                "UPDATE wp_posts SET post_title = %s WHERE ID = %s", (entry.codex.label, entry.post)
            )
            connection.commit()
        return True

    def _insist(self, method, route, body=None, accept=(200,)):
        def attempt():
            reply = self.site.rest(method, f"wp/v2/pages{route}", body, "editor")
            return reply if reply.status in accept else None

        return _insist(attempt, f"{method} {route} {body}")


def _insist(attempt, what="an edit"):
    """An editor who sees an error saves again."""

    def guarded():
        with suppress(OSError, HTTPException, pymysql.Error):
            if outcome := attempt():
                return outcome
        time.sleep(0.5)
        return None

    return wait_until(guarded, what, timeout=180)
