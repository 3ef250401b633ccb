"""A small site with texts in doubt, and an editor who decides through the routes."""

import base64
import gzip
import json
import secrets

from stack.importing import Page, import_pages
from stack.service import wait_until
from tests.support.admin import AWKWARD
from tests.support.loop import contents, wait_for_rest

GERENDA, HABENDA = "De cura pro mortuis gerenda", "De cura pro mortuis habenda"
PROSE, VERSE = "Vita Cuthberti", "Vita Cuthberti metrica"
ITEMS = {
    "aachen": [{"author": "Bede", "title": PROSE}, {"author": "Odo", "title": GERENDA}],
    "bern": [{"author": "Bede", "title": PROSE}, {"author": "Odo", "title": HABENDA}],
    "corbie": [{"author": "Bede", "title": VERSE}, {"author": "Odo", "title": GERENDA}],
    "durham": [{"id": "w1", "title": "Beowulf"}, {"author": "Odo", "title": HABENDA}],
    "exeter": [{"id": "w1", "title": "Lex Salica"}, {"author": "Odo", "title": GERENDA}],
    "fulda": [{"id": "w2", "title": "Pactus"}, {"author": "Odo", "title": HABENDA}],
    "gent": [{"author": "Odo", "title": GERENDA}, {"title": f"Edda {AWKWARD}"}],
    "halle": [{"author": "Odo", "title": HABENDA}, {"id": "w1", "title": "Beowulf"}],
}


def add_manuscripts(blog):
    rows = {id: [json.dumps(item) for item in items] for id, items in ITEMS.items()}
    return import_pages(blog, [Page(id, id, {"msitem-corresp": own}) for id, own in rows.items()])


def forget_decisions(blog):
    blog.php(r"Affinitas\delete_options_like( 'affinitas_decision_' ); Affinitas\nudge( 'save' );")
    wait_for_texts(blog, 6)


def wait_for_texts(blog, count):
    """Each manuscript's texts, once there are that many and the list is made."""
    wait_until(lambda: len(set().union(*contents(blog).values())) == count, f"{count} texts")
    wait_for_rest(blog)
    return contents(blog)


def review(blog):
    packed = blog.rest("GET", "affinitas/v1/review", role="editor").json["packed"]
    return json.loads(gzip.decompress(base64.b64decode(packed))) if packed else None


def steps(blog):
    return blog.rest("GET", "affinitas/v1/decisions", role="editor").json["steps"]


def step(*decisions, texts=()):
    return {"id": secrets.token_hex(8), "row": "", "texts": texts, "decisions": decisions}


def change(blog, role="editor", **fields):
    return blog.rest("POST", "affinitas/v1/decisions", {"sitting": role} | fields, role)


def upload(blog, contents):
    text = contents if isinstance(contents, str) else json.dumps(contents)
    return blog.rest("POST", "affinitas/v1/decisions/file", {"contents": text}, "editor")
