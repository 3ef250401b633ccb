"""Whatever the command reuses, it reads the corpus of a fresh build."""

import os
import random
import time

import pytest

from affinitas import records
from affinitas.cli import cache
from affinitas.cli.cache import cache_for
from affinitas.cli.catalogue import read_catalogue
from affinitas.progress import of_whole
from affinitas.records import NO_RECORDS, Record
from affinitas.settings import Settings
from affinitas.sources.tei import parsing, walking
from tests.support.catalogues import codex, identifier, texts_in, written
from tests.support.command import build, manifest_in
from tests.support.corpora import contents_of, tei_around

NOTE = Record("note", str)
TITLES = ["De civitate Dei", "De ciuitate dei", "Etymologiae", "Ethimologie", "Regula pastoralis"]
INCLUDE = '<include xmlns="http://www.w3.org/2001/XInclude" href="part.xml"/>'


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.setenv("AFFINITAS_CACHE", str(tmp_path / "cache"))
    return cache_for([tmp_path / "mss"], tmp_path / "out")


def outcome(sources, records, settings, **options):
    assembly = read_catalogue(sources, settings, records=records, **options)
    return assembly.corpus, assembly.remarks, assembly.tally


def edit(folder, chance):
    def items():
        titles = [f"<title>{title}</title>" for title in TITLES]
        titles += [f'<title key="w{n}">{title}</title>' for n, title in enumerate(TITLES)]
        titles += ['<title key="w0 w1"/>', '<title corresp="BK.1"/>']
        return "".join(f"<msItem>{each}</msItem>" for each in chance.sample(titles, 3))

    path = folder / chance.choice(["a.xml", "b.xml", "c.xml", "old/a.xml", "part.xml", "list.xml"])
    path.parent.mkdir(parents=True, exist_ok=True)
    before = path.stat() if path.exists() else None
    match chance.randrange(8), path.stem:
        case 0, _:
            path.unlink(missing_ok=True)
        case 1, _:
            path.write_text("<broken")
        case 2, _:
            rows = f"ms,title\nMs. 9,{chance.choice(TITLES)}\n"
            (folder.parent / "t.csv").write_text(rows)
        case _, "part":
            path.write_text(f"<msPart>{items()}</msPart>")
        case _, "list":
            work = f'<bibl xml:id="w1"><title>{chance.choice(TITLES)}</title></bibl>'
            path.write_text(f"<TEI><listBibl>{work}</listBibl></TEI>")
        case _:
            mark = identifier(f"Ms. {chance.randrange(3)}")
            path.write_text(tei_around(mark + items() + chance.choice(["", INCLUDE])))
    if before and path.exists():
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize("seed", range(3))
def test_random_edits(tmp_path, kept, seed):
    chance, folder = random.Random(seed), tmp_path / "mss"
    written(tmp_path, {"mss/z.xml": codex("7", "AB"), "t.csv": "ms,title\nx,Etymologiae\n"})
    seen = set()
    for _ in range(40):
        edit(folder, chance)
        profile = chance.choice(["tei"] * 5 + ["capitularia"])
        settings = Settings(profile=profile, identify=chance.choice(["titles", "titles", "ids"]))
        sources, prose = [folder, tmp_path / "t.csv"], chance.random() < 0.8
        fresh = outcome(sources, NO_RECORDS, settings, prose=prose)
        assert outcome(sources, kept, settings, prose=prose) == fresh
        seen.add(repr(fresh[0]))
    assert len(seen) > 20


def test_only_what_changed_is_parsed_even_if_size_and_times_are_kept(tmp_path, kept, monkeypatch):
    folder = written(tmp_path / "mss", {"a.xml": codex("1", "A"), "b.xml": codex("2", "B")})
    read_catalogue(folder, Settings(), records=kept)
    before = (folder / "a.xml").stat()
    written(folder, {"a.xml": codex("1", "C")})
    os.utime(folder / "a.xml", ns=(before.st_atime_ns, before.st_mtime_ns))
    parsed, read = [], parsing.Tree.read
    monkeypatch.setattr(parsing.Tree, "read", lambda t, name: parsed.append(name) or read(t, name))
    assert texts_in(read_catalogue(folder, Settings(), records=kept)) == {"a": "C", "b": "B"}
    assert parsed == ["a.xml"]


def test_a_file_system_that_keeps_whole_seconds(tmp_path, kept, monkeypatch):
    def stamp(name, state):
        return name, state.st_size, 0, state.st_ctime_ns // 10**9 * 10**9

    monkeypatch.setattr(walking, "_stamp", stamp)
    for text in "AB":
        folder = written(tmp_path / "mss", {"a.xml": codex("1", text)})
        assert texts_in(read_catalogue(folder, Settings(), records=kept)) == {"a": text}


def test_the_part_of_a_single_file(tmp_path, kept):
    written(tmp_path, {"a.xml": tei_around(INCLUDE)})
    for text in "AB":
        written(tmp_path, {"part.xml": contents_of(text)})
        assert texts_in(read_catalogue(tmp_path / "a.xml", Settings(), records=kept)) == {"a": text}


def test_a_record_with_any_byte_changed_or_lost_is_not_believed(kept):
    kept.write(NOTE, "true")
    (path,) = kept.folder.iterdir()
    whole = path.read_bytes()
    assert kept.read(NOTE) == "true"
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            assert kept.read(NOTE) is None


def test_other_code_believes_only_lasting_records(kept, monkeypatch):
    lasting = Record("lasting", str, lasting=True)
    kept.write(NOTE, "a")
    kept.write(lasting, "b")
    monkeypatch.setattr(records, "PROGRAM", "another")
    assert (kept.read(NOTE), kept.read(lasting)) == (None, "b")


@pytest.mark.parametrize("place", ["out/x", "mss/x", "a-file/x", "shared", "off"])
def test_where_nothing_is_kept(tmp_path, monkeypatch, place):
    written(tmp_path, {"a-file": "", "shared/affinitas/other": ""})
    (tmp_path / "shared/affinitas").chmod(0o755)
    before = set(tmp_path.rglob("*"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AFFINITAS_CACHE", place)
    cache_for([tmp_path / "mss"], tmp_path / "out").write(NOTE, "private")
    assert set(tmp_path.rglob("*")) == before


def test_a_cache_that_vanishes_is_no_error(kept):
    kept.folder.rmdir()
    kept.write(NOTE, "a")
    assert kept.read(NOTE) is None


def test_what_was_not_used_for_longest_goes_first(kept, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 2500)
    a, b, c = (Record(name, str) for name in "abc")
    for record, days in ((NOTE, 31), (a, 2), (b, 1)):
        kept.write(record, "x" * (1 if record is NOTE else 1000))
        then = time.time() - days * 24 * 3600
        os.utime(next(kept.folder.glob(f"*-{record.name}")), (then, then))
    kept.read(a)
    kept.write(c, "x" * 1000)
    assert [bool(kept.read(each)) for each in (NOTE, a, b, c)] == [False, True, False, True]


def test_reading_and_identifying_show_their_progress(tmp_path):
    written(tmp_path, {f"{n}.xml": codex(str(n), "AB") for n in range(60)})
    shown = []
    read_catalogue(tmp_path, Settings(), progress=lambda *step: shown.append(step))
    assert shown[-1][0] == "identifying"
    assert [of_whole(*step) for step in shown] == sorted(of_whole(*step) for step in shown)


@pytest.mark.slow
def test_the_command_keeps_its_records_in_the_users_cache_folder(tmp_path):
    folder = written(tmp_path / "mss", {"a.xml": codex("1", "AB"), "b.xml": codex("2", "AC")})
    home = os.environ | {"AFFINITAS_CACHE": "", "XDG_CACHE_HOME": str(tmp_path / "home")}
    build(folder, tmp_path / "first", env=home)
    assert list((tmp_path / "home/affinitas").glob("*-files-*"))
    written(folder, {"b.xml": codex("2", "BC")})
    build(folder, tmp_path / "warm", env=home)
    build(folder, tmp_path / "cold", env=home | {"AFFINITAS_CACHE": "off"})
    first, warm, cold = (
        manifest_in(tmp_path / n)["fingerprint"] for n in ("first", "warm", "cold")
    )
    assert first != warm == cold
