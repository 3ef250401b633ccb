"""What the worker takes from its environment, from the queue and from WordPress's tables."""

import base64
import json
from contextlib import suppress
from pathlib import Path

import phpserialize
import pytest
from hypothesis import given
from hypothesis import strategies as st

from affinitas.errors import AffinitasError
from affinitas.jobs.environment import read_environment
from affinitas.jobs.messages import REFRESH, message, rewritten
from affinitas.jobs.store import MARK, Mark, Store
from affinitas.sources.wordpress.database import read_address
from affinitas.sources.wordpress.values import in_language, strings_in, without_entities

LEAST = {"DB_NAME": "wp", "DB_USER": "reader", "UPLOADS": "/www/uploads", "STORE": "/var/store"}


def environment(**variables):
    return read_environment({f"AFFINITAS_{k}": v for k, v in (LEAST | variables).items()})


@pytest.mark.parametrize(
    ("written", "address"),
    [
        ("localhost", ("localhost", 3306, None)),
        ("db.example.org:3307", ("db.example.org", 3307, None)),
        ("db:3307", ("db", 3307, None)),
        ("localhost:/run/a:b.sock", ("localhost", 3306, "/run/a:b.sock")),
        ("db:3307:/run/a.sock", ("db", 3307, "/run/a.sock")),
        (":/run/a.sock", ("localhost", 3306, "/run/a.sock")),
        ("[::1]:3307", ("::1", 3307, None)),
        ("[2001:db8::7]", ("2001:db8::7", 3306, None)),
        ("2001:db8::7:1", ("2001:db8::7:1", 3306, None)),
        ("::1", ("::1", 3306, None)),
        ("::1:/run/a.sock", ("::1", 3306, "/run/a.sock")),
    ],
)
def test_forms_of_db_host(written, address):
    assert read_address(written) == address


def test_each_site_has_its_own_folders():
    read = environment(TEI="/tei", TEI_3=" /third ", UPLOADS_4="/www/blogs.dir/4/files", TEI_5="")
    assert read.tei == {1: Path("/tei"), 3: Path("/third")}
    assert [str(read.output(site)) for site in (1, 3, 4)] == [
        "/www/uploads/affinitas",
        "/www/uploads/sites/3/affinitas",
        "/www/blogs.dir/4/files/affinitas",
    ]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DB_NAME", " "),
        ("DB_HOST", "mysql://reader:secret@db"),
        ("DB_HOST", "db:99999"),
        ("TABLE_PREFIX", "wp`; secret"),
        ("UPLOADS", ""),
        ("STORE", "/www/other/../uploads/secret"),
        ("REDIS_URL", "secret@host"),
        ("REDIS_URL", "redis://:secret/x@host"),
        ("REDIS_URL", "redis://secret:12/x@host"),
        ("REDIS_URL", "redis://host?colour=secret"),
        ("REDIS_URL", "rediss://host?ssl_ca_data=secret"),
        ("SWEEP_SECONDS", "nan"),
        ("CONCURRENCY", "0"),
    ],
)
def test_a_wrong_variable_is_named_and_its_value_is_not(name, value):
    with pytest.raises(AffinitasError, match=f"^AFFINITAS_{name} .+; .+") as raised:
        environment(**{name: value})
    assert "secret" not in str(raised.value)


def test_a_printed_environment_shows_no_password():
    assert "secret" not in repr(environment(DB_PASSWORD="secret", REDIS_URL="redis://:secret@host"))


@pytest.mark.parametrize(
    ("stored", "german"),
    [
        ("Plain [sic] a:b", "Plain [sic] a:b"),
        ("[:en]One[:de]Eins[:]", "Eins"),
        ("[:en]One[:de]Eins", "Eins"),
        ("[:de][:fr]Un[:en]One[:]", "Un"),
        ("Cod. {:en}One{:}{:de}Eins{:} (A)", "Cod. Eins (A)"),
        ("<!--:en-->One<!--:--><!--:de-->Eins<!--:-->", "Eins"),
    ],
)
def test_qtranslate_markers(stored, german):
    assert in_language(stored, "de") == german


def test_only_whole_entities_are_read():
    assert without_entities("A &amp;amp; B&#8217;s &copy 1 &para") == "A &amp; B’s &copy 1 &para"


@given(st.recursive(st.text('ab é📜;"{}'), lambda inner: st.lists(inner, max_size=3)))
def test_serialised_lists_keep_their_order(value):
    def flat(each):
        return [each] if isinstance(each, str) else [leaf for part in each for leaf in flat(part)]

    assert strings_in(phpserialize.dumps(value)) == flat(value)


@given(st.lists(st.sampled_from(["a:", "s:", "i:", "O:", "b:", "d:", "N;", *'019-:;{}"x'])))
def test_damaged_serialisation_is_told_from_text(pieces):
    with suppress(ValueError):
        assert all(
            isinstance(each, str) for each in strings_in(f"a:1:{{{''.join(pieces)}}}".encode())
        )


def test_deep_or_endless_serialisation_is_refused():
    for stored in (b"a:1:{i:0;" * 10**4 + b"N;" + b"}" * 10**4, b"a:999999999999:{i:0;i:1;}"):
        with pytest.raises(ValueError, match=r"damaged|unexpected"):
            strings_in(stored)


@given(
    st.recursive(
        st.none() | st.integers() | st.text(max_size=2) | st.floats(allow_nan=False),
        lambda inner: st.lists(inner, max_size=3),
    )
)
def test_a_message_passes_with_one_site_and_nothing_else(arguments):
    body = [arguments, {"path": "/"}, {"callbacks": [{"task": "celery.chord"}]}]
    received = json.loads(message(REFRESH, 1))
    received["body"] = base64.b64encode(json.dumps(body).encode()).decode()
    clean = rewritten(json.dumps(received).encode())
    match arguments:
        case [int(site)] if 0 < site < 2**63:
            assert json.loads(base64.b64decode(json.loads(clean)["body"])) == [[site], {}, {}]
        case _:
            assert clean is None


def test_an_overtaken_build_writes_nothing_to_the_store(tmp_path):
    older, newer = Store(tmp_path, 1), Store(tmp_path, 1)
    with older.claimed():
        with newer.claimed():
            newer.write(MARK, Mark("newer", "2"))
            assert (older.is_newest(), newer.is_newest(), newer.is_idle()) == (False, True, False)
        older.write(MARK, Mark("older", "1"))
    assert older.read(MARK) == Mark("newer", "2")
    assert older.is_idle()
    assert older.folder.stat().st_mode & 0o007 == 0
