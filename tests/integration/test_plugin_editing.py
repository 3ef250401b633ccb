"""The admin's tabs with a real worker behind them: states, history, report, names, leaving out."""

import json
import os

import pytest

from stack.service import wait_until
from tests.support.admin import (
    AWKWARD,
    CLASSIC_EDITOR,
    Session,
    form_for,
    stored_settings,
    wait_for_state,
    words,
)
from tests.support.edition import CODICES, MEMBER, SAMPLE, TEXT, sample_edition

HEALTH = """require_once WP_PLUGIN_DIR . '/affinitas/includes/admin/hooks.php';
return WP_Site_Health::get_tests()['direct']['affinitas']['test']();"""
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="{0}"><teiHeader><msDesc><msContents>
<msItem corresp="BK.1"/><msItem corresp="{1}"/></msContents></msDesc></teiHeader>
<text><body><milestone unit="capitulare" n="{2}"/></body></text></TEI>"""


@pytest.fixture(scope="module")
def edition(make_module_site, tmp_path_factory):
    edition = sample_edition(make_module_site, tmp_path_factory.mktemp("tei"))
    edition.site.worker.start()
    yield edition
    assert edition.site.php_problems() == []


@pytest.fixture(scope="module")
def editor(edition):
    return Session(edition.site)


def then(site, action):
    """The page that an action leads to, once its result is published."""
    wait_for_state(site, "current")
    before = site.published()
    page = action()
    site.wait_for_publication(after=before)
    return page


@pytest.mark.parametrize(
    ("kind", "file", "entries", "members"),
    [
        ("collection", "collections.json", "collections", "texts"),
        ("family", "groups.json", "families", "manuscripts"),
    ],
)
def test_a_name_is_stored_with_its_members_and_follows_them(
    edition, editor, kind, file, entries, members
):
    site = edition.site

    def form():
        return form_for(editor.tab("names", f"&kind={kind}"), "save_names")

    def named():
        return {each["name"]: each for each in site.published(file)[entries] if each["name"]}

    chosen = max(site.published(file)[entries], key=lambda each: len(each[members]))
    page = then(site, lambda: editor.send(form(), {f"names[{chosen['id']}][name]": AWKWARD}))
    assert form_for(page, "save_names").fields[f"names[{chosen['id']}][name]"] == AWKWARD
    stored = [{"kind": kind, "name": AWKWARD, "members": chosen[members]}]
    assert stored_settings(site)["names"] == stored
    assert named()[AWKWARD][members] == chosen[members]

    gone, *rest = chosen[members]
    then(site, lambda: site.configure(**{f"leave_out_{members}": [gone]}))
    heir = named()[AWKWARD]
    assert gone not in heir[members]
    assert len(set(rest) & set(heir[members])) >= 2
    found = editor.tab("names", f"&kind={kind}&s=%3CB%3E")
    assert [box.value for box in found.xpath("//input[@maxlength]")] == [AWKWARD]

    then(site, lambda: editor.send(form(), {f"names[{heir['id']}][name]": " Collectio  nova "}))
    assert list(named()) == ["Collectio nova"]
    assert [name["members"] for name in stored_settings(site)["names"]] == [heir[members]]

    then(site, lambda: site.configure(**{f"leave_out_{members}": heir[members]}))
    page = editor.tab("names", f"&kind={kind}")
    assert "Collectio nova" in words(page).partition("Names without a bearer")[2]
    editor.send(page.xpath("//form[@data-action='save_names']")[-1])
    assert "names" not in stored_settings(site)
    then(site, lambda: site.configure(**{f"leave_out_{members}": []}))


def test_one_name_for_two_entries_is_refused_and_stays_in_the_form(edition, editor):
    form = form_for(editor.tab("names"), "save_names")
    twice = {box.name: "Same" for box in form.xpath(".//input[@maxlength]")[:2]}
    page = editor.send(form, twice)
    assert "“Same” was given twice" in words(page)
    assert {name: form_for(page, "save_names").fields[name] for name in twice} == twice
    assert "names" not in stored_settings(edition.site)


def test_moving_a_name_never_deletes_it_and_an_open_tab_undoes_nothing(edition, editor):
    site = edition.site
    first, second, third = site.published("groups.json")["families"][:3]

    def form():
        return form_for(editor.tab("names", "&kind=family"), "save_names")

    def field(family):
        return f"names[{family['id']}][name]"

    def stored():
        return {name["name"]: name["members"] for name in stored_settings(site)["names"]}

    unnamed = form()
    then(site, lambda: editor.send(form(), {field(first): "Reims"}))
    named = form()
    site.worker.stop()  # so the published result goes on calling the first one Reims
    moved = form_for(editor.send(form(), {field(second): "Reims"}), "save_names")
    assert (moved.fields[field(first)], moved.fields[field(second)]) == ("", "Reims")
    editor.send(moved, {field(first): ""})
    corrected = form_for(editor.send(unnamed, {field(second): "x" * 201}), "save_names")
    for stale, change in [
        (corrected, {field(second): "Sens"}),
        (named, {field(first): ""}),
        (named, {field(first): "Sens"}),
        (unnamed, {field(second): "Sens"}),
        (unnamed, {field(third): "Reims"}),
    ]:
        page = editor.send(stale, change)
        assert "since you opened the page: Reims" in words(page)
        assert stored() == {"Reims": second["manuscripts"]}
    editor.send(unnamed, {field(first): "Tours"})
    editor.send(form_for(page, "save_names"))
    assert stored() == {"Tours": first["manuscripts"], "Reims": third["manuscripts"]}
    site.configure(names=[])
    site.worker.start()
    site.wait_for_publication(where=lambda now: not now["settings"]["names"])


def test_leaving_out_everything_is_asked_first(edition, editor):
    everything = ", ".join(edition.site.published("contents.json")["manuscripts"])
    page = editor.act("left-out", "leave_out", {"ids": everything})
    assert "they will be empty" in words(page, "notice")
    assert form_for(page, "confirm").fields["ids"] == everything
    assert not stored_settings(edition.site).get("leave_out_manuscripts")


def test_what_is_left_out_stays_published_and_the_manifest_lists_it(edition, editor):
    site = edition.site
    for kind, typed in ("manuscripts", MEMBER.id.upper()), ("texts", f"{TEXT}, nonsense"):
        form = editor.tab("left-out").xpath("//form[input/@value=$kind][.//label]", kind=kind)[0]
        editor.send(form, {"ids": typed})
    manifest = site.wait_for_publication(where=lambda each: each["left_out"]["texts"])
    assert (manifest["left_out"]["manuscripts"], manifest["left_out"]["texts"]) == (
        [MEMBER.id],
        [TEXT],
    )
    assert MEMBER.id not in site.published("contents.json")["manuscripts"]
    assert TEXT not in site.published("contents.json")["texts"]
    assert site.get(edition.address(MEMBER)).status == 200
    wait_for_state(site, "current")
    said = words(editor.tab("left-out"))
    assert said.count("found nothing") == said.count("nonsense The last build found nothing") == 1
    for _ in range(3):
        editor.act("left-out", "put_back")
    site.wait_for_publication(where=lambda each: not any(each["left_out"].values()))


def test_a_withdrawn_manuscript_is_in_no_file_though_named_and_left_out(edition, editor):
    site, hidden = edition.site, CODICES[SAMPLE.families[1][0]]
    family = {"kind": "family", "name": "Gamma", "members": SAMPLE.families[1]}
    then(site, lambda: site.configure(names=[family], leave_out_manuscripts=[hidden.id]))
    route = f"wp/v2/pages/{edition.posts[hidden.id]}"
    then(site, lambda: site.rest("POST", route, {"status": "private"}, "editor"))
    wait_for_state(site, "current")
    for file in filter(os.path.isfile, site.output.rglob("*")):
        assert f'{hidden.id}"'.encode() not in file.read_bytes(), file
    site.configure(names=[], leave_out_manuscripts=[])
    then(site, lambda: site.rest("POST", route, {"status": "publish"}, "editor"))


def test_the_history_says_who_came_went_and_has_a_new_closest_relative(edition, editor):
    site = edition.site
    wait_for_state(site, "current")
    site.redis.delete("affinitas:site:1:history")
    typed = next(codex for codex in SAMPLE.manuscripts if not codex.in_tei)
    post = then(
        site, lambda: site.add_manuscript("twin", typed.texts, {"head-title-main": AWKWARD})
    )
    wait_for_state(site, "current")
    lists = {
        details.get("id").split("-")[1]: {
            link.text_content(): link.get("href") for link in details.iter("a")
        }
        for details in editor.tab().xpath("//section//details[@id]")
    }
    assert lists["added"] == {AWKWARD: f"{site.url}/wp-admin/post.php?post={post}&action=edit"}
    assert typed.label in lists["closest"]
    then(site, lambda: site.php("wp_delete_post( $post, true );", post=post))
    wait_for_state(site, "current")
    page = editor.tab()
    assert f"1 manuscript removed {AWKWARD}" in words(page)
    assert not page.xpath("//details[contains(@id, 'removed')]//a")


def test_each_state_is_explained_on_the_page_the_dashboard_and_in_site_health(site):
    admin = Session(site, "administrator")

    def check(state, health, *sentences):
        wait_for_state(site, state)
        result = site.php(HEALTH, role="administrator")
        assert result["status"] == health
        shown = [words(admin.tab(), "affinitas-summary"), words(admin.open("index.php"))]
        for said in [*shown, result["label"] + result["description"]]:
            assert [sentence for sentence in sentences if sentence not in said] == []

    check("no-worker", "critical", "No worker is running", "affinitas doctor", "see no graphs")
    site.worker.start()
    check("current", "recommended", "current, but empty")
    site.add_manuscript("first", ["a"])
    site.wait_for_publication(where=lambda manifest: manifest["counts"]["manuscripts"])
    check(
        "current", "good", "The graphs are current", site.wait_for_publication()["fingerprint"][:12]
    )
    site.output.chmod(0o555)
    if os.geteuid() == 0:
        site.php_command = ["setpriv", "--bounding-set=-dac_override", *site.php_command]
    assert "may not delete the published files" in site.php(HEALTH)["description"]
    site.output.chmod(0o775)
    site.configure(profile="lost")
    check("failed", "critical", "There is no profile", "choose one of", "Correct it under")
    site.configure(profile="tei")
    wait_for_state(site, "current")

    # A worker that lives, and takes no job.
    heartbeat = site.redis.get("affinitas:worker")
    site.worker.stop()
    site.redis.set("affinitas:worker", heartbeat)
    site.add_manuscript("codex", ["a"])
    check("queued", "good", "A build is queued", "A manuscript was saved")
    site.redis.hset("affinitas:site:1:pending", "since", "1")
    check("stuck", "critical", "The queue is stuck", "restart it")
    site.redis.set("affinitas:site:1:running", json.dumps({"phase": "layout", "fraction": 0.5}))
    site.redis.set("affinitas:worker", json.dumps(json.loads(heartbeat) | {"version": "0.0.1"}))
    check("running", "recommended", "Laying out the maps")
    assert admin.tab().find(".//progress").get("value") == "0.5"
    assert "the worker is version 0.0.1" in words(admin.tab())
    site.servers.redis.stop()
    check("no-redis", "recommended", "Redis cannot be reached", "Visitors see result")
    assert site.php_problems() == []


def test_the_report_names_a_better_profile_and_then_links_each_remark(make_site, tmp_path):
    files = {"good": ("BK.44", "BK.1"), "spelt": ("BK_044", "BK.7")}
    files |= dict.fromkeys(["orphan", "drafted"], files["good"])
    for name, texts in files.items():
        (tmp_path / f"{name}.xml").write_text(TEI.format(name, *texts))
    (tmp_path / "broken.xml").write_text("<TEI>\n<msDesc></TEI>")
    site = make_site(tei=tmp_path)
    site.add_mu_plugin("classic", CLASSIC_EDITOR)
    posts = {name: site.add_manuscript(name) for name in ("good", "spelt", "empty")}
    posts["drafted"] = site.add_manuscript("drafted", post_status="draft")
    editor = Session(site)
    assert "comes with the worker’s next build" in words(editor.tab("report"))
    site.worker.start()
    wait_for_state(site, "current")
    for tab in ("", "report"):
        assert "tei finds no text in your manuscripts, but capitularia does" in words(
            editor.tab(tab)
        )
    posts["typed"] = site.add_manuscript(
        "typed", ["BK.1", AWKWARD], {"origDate-notAfter": "rather old"}
    )
    editor.act("report", "save_settings")
    page = wait_until(
        lambda: (now := editor.tab("report")).xpath("//*[@id='respelled']") and [now]
    )[0]

    for kind, manuscript, sentence in [
        ("page-without-file", "empty", ""),
        ("file-without-page", "drafted", "drafted.xml"),
        ("no-texts", "empty", ""),
        ("respelled", "spelt", "BK_044 was read as BK.44"),
        ("unrecognised", "typed", AWKWARD.partition(";")[0]),
        ("transcribed-only", "spelt", "BK.7"),
        ("unreadable-date", "typed", "rather old"),
    ]:
        address = f"{site.url}/wp-admin/post.php?post={posts[manuscript]}&action=edit"
        lines = page.get_element_by_id(kind).xpath(".//li[a/@href=$address]", address=address)
        assert any(sentence in line.text_content() for line in lines), kind
    assert "broken.xml, line 2" in page.get_element_by_id("broken-file").text_content()
    assert len(page.xpath("//section//a[contains(@href, 'affinitas_id=')]")) == 1
    for tab in ("", "report"):
        said = words(editor.tab(tab))
        assert "5 files read, 3 not used: 2 without a public page; 1 broken." in said
    assert "1 TEI file cannot be read" in words(editor.tab())

    box = editor.editor(posts["spelt"])
    assert "come from the TEI file spelt.xml" in words(box, "affinitas-box")
    assert box.xpath(".//li/@data-row") == ["BK.1", "BK.44"]
    assert "affinitas[msitem-corresp]" not in box.fields
    assert site.php_problems() == []


def test_the_report_prints_kinds_that_only_the_worker_knows_a_few_lines_at_first(edition, editor):
    site = edition.site
    site.worker.stop()
    kinds = ["grave", "slight"]
    line = {"manuscript": AWKWARD, "page": 1, "words": {"en": [AWKWARD, f"{AWKWARD} is odd"]}}
    report = {
        "time": 1,
        "counts": dict.fromkeys(kinds, 28_000),
        "headings": {"en": {kind: [f"{kind} things", AWKWARD] for kind in [*kinds, "absent"]}},
        "remarks": [line | {"kind": kind} for kind in reversed(kinds) for _ in range(500)],
    }
    site.redis.set("affinitas:site:1:report", json.dumps(report))
    page = editor.tab("report")
    assert [section.get("id") for section in page.find_class("affinitas-remarks")] == kinds
    assert page.xpath("//section//b") == []
    assert words(page).count("and 27,995 more") == len(kinds)
    page = editor.open(page.xpath("//*[@id='slight']/p/a/@href")[0])
    assert words(page).count(f"{AWKWARD} is odd") == 500
    assert "and 27,500 more" in words(page)
    site.worker.start()
