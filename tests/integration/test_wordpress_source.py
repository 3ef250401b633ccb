"""Databases and post meta as real sites have them."""

import socket
from dataclasses import replace

import pytest
from msgspec import json

from affinitas.errors import AffinitasError
from affinitas.jobs.build import Request, build_site
from affinitas.jobs.environment import read_environment
from affinitas.sources.wordpress.database import read_address, snapshot
from affinitas.sources.wordpress.register import site_numbers
from stack.servers import MariaDB
from tests.support.corpora import contents_of, tei_around, write_catalogue
from tests.support.loop import all_bytes, contents, nodes


def refresh(site, **variables):
    """One build in this process. Returns its data report."""
    variables = {f"AFFINITAS_{name}": str(value) for name, value in variables.items()}
    environment = read_environment(site.worker_environment | variables)
    return json.decode(build_site(environment, Request(1), lambda *progress: None).report.json)


def kinds(report):
    return {(each["kind"], each.get("manuscript", "")) for each in report["remarks"]}


@pytest.fixture
def site(module_site):
    module_site.sql("DELETE FROM wp_posts WHERE post_name <> 'mss'")
    module_site.sql("DELETE FROM wp_options WHERE option_name = 'affinitas_settings'")
    return module_site


def test_lists_as_people_and_plugins_write_them(site):
    site.configure(profile="capitularia")
    lists = {
        "rows": ["BK.44", "BK.20a", "BK.44"],
        "typed": ["bk 44, BK_020A;\r\n", "", " BK.044"],
        "serialised": [["BK.44", "BK.20a", "BK.44"]],
        "nested": [{"row-9": {"id": "BK.44"}, "row-1": ["BK.20a BK.44", None]}],
        "twice": ['a:2:{i:0;s:5:"BK.44";i:1;s:6:"BK.20a";}', "BK.44"],
    }
    for id, rows in lists.items():
        site.add_manuscript(id, rows)
    damaged = site.add_manuscript("damaged", ["BK.1"])
    site.sql(
        "INSERT INTO wp_postmeta (post_id, meta_key, meta_value) VALUES"
        " (%s, 'msitem-corresp', 'a:1:{i:0;s:9:\"BK.2\";}'), (%s, 'msitem-corresp', NULL)",
        *[damaged] * 2,
    )
    site.add_manuscript("endless", [" ".join(["BK.1"] * 20_001)])
    site.sql(
        "INSERT INTO wp_postmeta (post_id, meta_key, meta_value)"
        " VALUES (%s, 'msitem-corresp', REPEAT('ab ', 5000000))",
        site.add_manuscript("vast", ["BK.1"]),
    )
    report = refresh(site)
    limits = [each["detail"] for each in report["remarks"] if each["kind"] == "too-many-texts"]
    assert limits == ["it lists more than 20,000 texts", "its meta is larger than 8 MB"]
    clean = ["BK.44", "BK.20a", "BK.44"]
    assert contents(site) == dict.fromkeys(lists, clean) | {"damaged": ["BK.1"]}
    assert {("unrecognised", "damaged"), ("too-many-texts", "vast")} <= kinds(report)


def test_titles_follow_the_language_and_stay_text(site):
    hostile = "=1+1 <script>alert('x')</script> \"]]> 📜 שלום"
    site.add_manuscript("a", ["T"], post_title="[:de]Köln, Dom[:en]Cologne &amp; Bonn[:]")
    meta = {"head-title-main": "<!--:de-->Trier<!--:-->", "origPlace": "[:en]Gaul[:de]Gallien[:]"}
    site.add_manuscript("b", ["T"], meta | {"origDate-notBefore": "c. 850"})
    site.add_manuscript("c", ["T"], {"tei-xml-id": "../../c", "head-title-main": f"{hostile}\x07"})
    site.add_page("ሀ-1", meta={"msitem-corresp": "T"}, post_parent="mss", post_title="")

    def labels():
        refresh(site)
        return {id: (node["label"], node.get("place")) for id, node in nodes(site).items()}

    others = {"../../c": (hostile, None), "ሀ-1": ("ሀ-1", None)}
    assert labels() == {"a": ("Cologne & Bonn", None), "b": ("Trier", "Gaul")} | others
    assert nodes(site)["b"]["not_before"] == 850
    assert b"<script>" not in (site.output / "manuscripts-tfidf.svg").read_bytes()
    site.sql("REPLACE INTO wp_options (option_name, option_value) VALUES ('WPLANG', 'de_AT')")
    assert labels() == {"a": ("Köln, Dom", None), "b": ("Trier", "Gallien")} | others
    site.sql("DELETE FROM wp_options WHERE option_name = 'WPLANG'")


def test_a_file_with_the_pages_id_is_the_source(site, tmp_path):
    write_catalogue(tmp_path, {"both": ["F"], "ESabc": ["G"], "Other": ["H"], "lonely": ["I"]})
    (tmp_path / "named.xml").write_text(tei_around(contents_of("J"), id="inner"))
    first = site.add_manuscript("both", ["M"], post_title="Its title")
    site.add_manuscript("again", ["N"], {"tei-xml-id": "both"})
    site.add_page("esabc", post_parent="mss")
    site.add_manuscript("other", ["O"])
    site.add_manuscript("inner")
    report = refresh(site, TEI=tmp_path)
    assert contents(site) == {"both": ["F"], "ESabc": ["G"], "other": ["O"], "inner": ["J"]}
    both = nodes(site)["both"]
    assert (both["source"], both["page"], both["label"]) == ("tei", first, "Its title")
    assert nodes(site)["other"]["source"] == "meta"
    assert kinds(report) == {
        ("duplicate-page", "both"),
        ("page-without-file", "other"),
        ("file-without-page", "Other"),
        ("file-without-page", "lonely"),
    }


def test_another_parent_or_post_type(site):
    top = site.add_page("edition", post_status="private")
    inner = site.add_page("mss", post_parent=top)
    site.add_manuscript("usual", ["A"])
    site.add_manuscript("deep", ["B"], post_parent=inner)
    site.add_manuscript("codex", ["C"], post_type="codex", post_parent=0)
    for settings, expected in [
        ({}, "usual"),
        ({"parent": "edition/mss"}, "deep"),
        ({"post_type": "codex", "parent": ""}, "codex"),
    ]:
        site.configure(**settings)
        refresh(site)
        assert list(contents(site)) == [expected]
    site.configure(parent="' OR 1 -- %s 📜")
    with pytest.raises(AffinitasError, match="There is no codex with the path"):
        refresh(site)
    site.sql("DELETE FROM wp_posts WHERE ID = %s", inner)


def test_a_profile_that_finds_no_text_names_one_that_does(site, tmp_path):
    site.configure(profile="capitularia")
    site.add_manuscript("a", ["LIT1340"])
    assert refresh(site)["suggested_profile"] == "tei"
    site.configure(profile="tei")
    (tmp_path / "a.xml").write_text(tei_around('<msContents><msItem corresp="BK.1"/></msContents>'))
    assert refresh(site, TEI=tmp_path)["suggested_profile"] == "capitularia"
    site.configure(profile="capitularia")
    assert refresh(site, TEI=tmp_path)["suggested_profile"] is None
    assert contents(site) == {"a": ["BK.1"]}


def test_a_left_out_manuscript_that_is_withdrawn_goes_although_runs_fail(site):
    site.add_manuscript("kept", ["A"])
    post = site.add_manuscript("modern-copy", ["A"])
    site.configure(leave_out_manuscripts=["modern-copy"])
    refresh(site)
    assert b"modern-copy" in all_bytes(site.output)
    site.configure(groups=-1)
    site.sql("UPDATE wp_posts SET post_password = 'x' WHERE ID = %s", post)
    with pytest.raises(AffinitasError, match="groups"):
        refresh(site)
    assert b"modern-copy" not in all_bytes(site.output)


@pytest.mark.parametrize(
    ("tables", "wordpress", "told", "word"),
    [
        ("latin1", "latin1", "latin1", "Würzburg-ሀ"),  # UTF-8 passed off as latin1
        ("latin1", "latin1", "", "Würzburg-ሀ"),
        ("latin1", "utf8", "utf8", "Würzburg-œ"),  # true latin1
        ("utf8mb4", "latin1", "latin1", "Würzburg-ሀ"),  # encoded twice
        ("latin2", "utf8", "utf8", "Łódź"),
    ],
)
def test_old_character_sets(site, tables, wordpress, told, word):
    def convert(charset, connection):
        for table in ("posts", "postmeta"):
            site.sql(f"ALTER TABLE wp_{table} CONVERT TO CHARACTER SET {charset}")
        site.define(DB_CHARSET=connection)

    site.sql("DELETE FROM wp_postmeta")
    convert(tables, wordpress)
    try:
        site.add_manuscript("a", [word, [word, "B"]], post_title=word)
        refresh(site, DB_CHARSET=told)
        assert contents(site) == {"a": [word, word, "B"]}
        assert nodes(site)["a"]["label"] == word
    finally:
        convert("utf8mb4", "utf8mb4")


def test_each_form_of_db_host(tmp_path_factory, site):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("needs IPv6 on the loopback")
    server = MariaDB(site.servers.folder / "ipv6", ["--bind-address=127.0.0.1,::1"])
    server.start()
    try:
        password = "pä$$ 'wörd\" ሀ"
        server.sql("CREATE DATABASE site")
        server.sql("GRANT SELECT ON site.* TO reader@localhost IDENTIFIED BY %s", password)
        variables = {"DB_NAME": "site", "DB_USER": "reader", "DB_PASSWORD": password}
        login = read_environment(
            site.worker_environment | {f"AFFINITAS_{k}": v for k, v in variables.items()}
        ).database
        port, path = server.port, server.socket
        for host in (
            *(f"{name}:{port}" for name in ("localhost", "127.0.0.1", "[::1]")),
            *(f"{name}:{path}" for name in ("localhost", "", f"localhost:{port}")),
        ):
            with snapshot(replace(login, address=read_address(host))) as database:
                assert site_numbers(database) == [1]
    finally:
        server.stop()


def test_a_moved_uploads_folder(make_site):
    site = make_site(constants={"UPLOADS": "media"})
    moved = site.root / "media"
    moved.mkdir(exist_ok=True)
    site.add_manuscript("a", ["A"])
    refresh(site, UPLOADS=moved)
    publication = site.get("/media/affinitas/manifest.json").json["publication"]
    assert site.rest("GET", "affinitas/v1/current").json["publication"] == publication
    assert not site.output.exists()
