"""Editors' decisions on texts, and the list that they decide from, on the real stack."""

import csv
import json
import random

import pytest

from affinitas.errors import AffinitasError
from affinitas.texts.decisions import decode_decisions
from stack.service import wait_until
from tests.support.admin import AWKWARD, Session, form_for
from tests.support.command import build
from tests.support.loop import Gates, all_bytes, history, key_of, wait_for_failure
from tests.support.review import (
    GERENDA,
    HABENDA,
    ITEMS,
    PROSE,
    VERSE,
    add_manuscripts,
    change,
    forget_decisions,
    review,
    step,
    steps,
    upload,
    wait_for_texts,
)

ODO = [{"author": "Odo", "title": GERENDA}, {"author": "Odo", "title": HABENDA}]
MERGE = {"action": "merge", "members": ODO, "note": "Confidential"}
KEEP_APART = {"action": "split", "groups": [ODO[:1], ODO[1:]]}
SPLIT = {"action": "split", "groups": [[{"title": PROSE}], [{"title": VERSE}]]}
RENAME = {"action": "rename", "members": [{"id": "w2"}], "title": AWKWARD}


@pytest.fixture(scope="module")
def shared(make_module_site):
    site = make_module_site(worker_environment={"AFFINITAS_SWEEP_SECONDS": "2"})
    site.posts, site.gates = add_manuscripts(site), Gates(site.worker)
    site.worker.start()
    yield site
    assert site.php_problems() == []


@pytest.fixture
def site(shared):
    shared.gates.open()
    forget_decisions(shared)
    return shared


def test_the_list_has_each_kind_and_every_text_and_is_only_for_editors(site):
    listed = review(site)
    assert [case["kind"] for case in listed["cases"]] == ["near-miss", "unlike-titles", "join"]
    assert [text["witnesses"] for text in listed["texts"]] == [4, 4, 3, 3, 1, 1]
    assert listed["manuscripts"]["bern"] == ["bern", "bern", site.posts["bern"]]
    assert b"near-miss" not in all_bytes(site.uploads)
    for role in None, "author":
        for route in "GET review", "GET decisions", "POST decisions", "POST decisions/file":
            method, name = route.split()
            reply = site.rest(method, f"affinitas/v1/{name}", role=role)
            assert reply.status == (403 if role else 401)


def test_a_decision_reaches_the_graphs_once_and_can_be_undone(site):
    merged = step(MERGE)
    for _ in "sent", "sent again":
        assert change(site, take=[merged]).json == {"refused": []}
    texts = wait_for_texts(site, 5)
    assert texts["aachen"] == texts["bern"]
    assert history(site)[0]["cause"] == "save"
    assert [each["number"] for each in steps(site)] == [review(site)["through"]]
    assert "near-miss" not in [case["kind"] for case in review(site)["cases"]]
    assert b"Confidential" not in all_bytes(site.uploads)
    change(site, undo=[merged["id"]])
    wait_for_texts(site, 6)


def test_nobody_overrules_a_colleague_unawares(site):
    old = review(site)["through"]
    change(site, "administrator", take=[step(MERGE)], through=old)
    rival, other = step(KEEP_APART), step(SPLIT)
    (refused,) = change(site, take=[rival, other], through=old).json["refused"]
    assert (refused["id"], refused["by"]) == (rival["id"], site.user("administrator").login)
    assert [each["decisions"] for each in steps(site)] == [[MERGE], [SPLIT]]
    wait_until(lambda: review(site)["through"] == steps(site)[-1]["number"])
    assert change(site, take=[rival], through=review(site)["through"]).json["refused"] == []
    wait_for_texts(site, 7)


def test_decisions_outlast_a_new_import_deactivation_and_a_lost_redis(site):
    change(site, take=[step(MERGE)])
    before = wait_for_texts(site, 5)
    site.php("foreach ( $posts as $post ) { wp_delete_post( $post, true ); }", posts=site.posts)
    site.deactivate()
    site.redis.flushdb()
    site.activate()
    site.posts = add_manuscripts(site)
    assert wait_for_texts(site, 5) == before
    site.redis.flushdb()
    assert len(wait_until(lambda: review(site))["texts"]) == 5


def test_the_list_comes_after_publication_and_gives_way_to_an_edit(site):
    site.gates.close("listing")
    change(site, take=[step(MERGE)])
    site.gates.wait_at("listing")
    assert site.published()["counts"]["texts"] == 5
    change(site, take=[step(SPLIT)])
    site.wait_for_publication(where=lambda manifest: manifest["counts"]["texts"] == 6)
    assert not site.redis.exists(key_of(site, "reported"))
    site.gates.open()
    wait_until(lambda: review(site)["through"] == steps(site)[-1]["number"])


def test_the_download_gives_the_command_the_same_texts_and_can_be_uploaded(site, tmp_path):
    decisions = [MERGE, KEEP_APART, MERGE, SPLIT, RENAME]
    change(site, take=[step(each) for each in decisions])
    wait_until(lambda: review(site)["through"] == steps(site)[-1]["number"])
    editor = Session(site)
    form = form_for(editor.tab("texts"), "download_decisions")
    file = editor.post(form.action, dict(form.form_values())).text
    assert json.loads(file) == {"format": 1, "decisions": decisions}

    (tmp_path / "texts.json").write_text(file)
    with (tmp_path / "contents.csv").open("w") as table:
        rows = csv.writer(table)
        rows.writerow(["manuscript", "text", "author", "title"])
        for id, items in ITEMS.items():
            rows.writerows([id, *map(item.get, ("id", "author", "title"))] for item in items)
    out = tmp_path / "out"
    assert build(table.name, out, "--texts", tmp_path / "texts.json").returncode == 0
    for name in "texts.csv", "texts-tfidf.csv":
        assert (out / name).read_bytes() == (site.output / name).read_bytes()

    assert upload(site, file).json == {"added": [], "read": 5}
    forget_decisions(site)
    assert len(upload(site, file).json["added"]) == 5
    assert [each["decisions"][0] for each in steps(site)] == decisions


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("Shelfmark,Title", "not a file of decisions"),
        ({"format": 2, "decisions": []}, "not a file of decisions"),
        (
            {"format": 1, "decisions": [MERGE, {"action": "merge", "members": [{"titel": "A"}]}]},
            "2",
        ),
    ],
)
def test_a_wrong_file_changes_nothing(shared, contents, cause):
    before, reply = steps(shared), upload(shared, contents)
    assert (reply.status, cause in reply.json["message"], steps(shared)) == (400, True, before)


def test_the_plugin_takes_just_the_decisions_that_the_worker_takes(shared):
    chance = random.Random(1)
    keys = ["action", "members", "groups", "title", "author", "note", "id", "incipit", "other"]
    values = ["", "0", "split", "rename", None, 0, True, [], [[]], ODO, [ODO, ODO], [ODO, []]]

    def spoilt(value):
        if isinstance(value, dict) and chance.random() < 0.4:
            return value | {chance.choice(keys): chance.choice(values)}
        if isinstance(value, dict):
            return {key: spoilt(each) for key, each in value.items() if chance.random() < 0.9}
        return list(map(spoilt, value)) if isinstance(value, list) else value

    def is_taken(decision):
        try:
            return bool(decode_decisions(json.dumps({"format": 1, "decisions": [decision]}), ""))
        except AffinitasError:
            return False

    tried = [spoilt(chance.choice([MERGE, SPLIT, RENAME])) for _ in range(600)]
    verdicts = shared.php(r"return array_map( 'Affinitas\is_decision', $tried );", tried=tried)
    assert verdicts == list(map(is_taken, tried))
    assert 100 < sum(verdicts) < 500


def test_a_spoilt_decision_is_named_and_can_be_undone(site):
    change(site, take=[merged := step(MERGE)])
    wait_for_texts(site, 5)
    name = f"affinitas_decision_{merged['id']}"
    site.sql("UPDATE wp_options SET option_value = '{' WHERE option_name = %s", name)
    (spoilt,) = steps(site)
    assert str(spoilt["number"]) in wait_for_failure(site, "decisions")["reason"]
    change(site, undo=[spoilt["id"]])
    wait_for_texts(site, 6)
