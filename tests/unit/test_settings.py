"""A setting is declared once, and settings of every format can be read."""

import argparse
import json
from typing import Literal, get_args, get_origin

import msgspec
import pytest

from affinitas.cli.options import add_settings, settings_from
from affinitas.errors import AffinitasError
from affinitas.present.settings import declared, schema
from affinitas.publishing.result import Manifest
from affinitas.settings import Name, Settings, check_settings
from stack import CHECKOUT

STORED = CHECKOUT / "tests/stored/0.1.0"  # as that release wrote them
CHOSEN = Settings(
    identify="ids",
    language="de",
    combination="harmonic",
    term_selection=40,
    weight_titles=0.5,
    groups=2,
    leave_out_manuscripts=("d",),
    leave_out_texts=("t9",),
    names=(Name("family", "Zürich", ("a", "b")),),
)


def from_options(*options, out=None):
    parser = argparse.ArgumentParser()
    parser.set_defaults(profile=None, out=out)
    add_settings(parser)
    return settings_from(parser.parse_args(map(str, options)))


def test_the_plugins_copy_of_the_declarations_is_current():
    shipped = (CHECKOUT / "wp-plugin/includes/settings.json").read_bytes()
    assert shipped == schema(), "run the command at the top of settings.py"


def test_every_word_that_a_setting_can_be_has_its_label():
    types = {field.name: field.type for field in msgspec.structs.fields(Settings)}
    for setting in declared():
        kind = get_args(types[setting.key])[0] if setting.key in types else None
        literals = [each for each in (kind, *get_args(kind)) if get_origin(each) is Literal]
        assert set(setting.about.choices) == {w for each in literals for w in get_args(each)}


@pytest.mark.parametrize(
    "setting", [each for each in declared() if each.about.option], ids=lambda each: each.key
)
def test_an_option_takes_what_is_declared_and_nothing_beyond(setting):
    option = "--" + setting.key.replace("_", "-")
    for choice in setting.choices:
        assert getattr(from_options(option, choice.upper()), setting.key) == choice
    wrong = ["xx"] if setting.choices else []
    if limits := setting.range:
        assert getattr(from_options(option, limits.most), setting.key) == limits.most
        wrong += [limits.most + 1, limits.least - 1, "nan", *["0.005", "1.000"] * limits.whole]
    for value in wrong:
        with pytest.raises(AffinitasError, match=setting.key):
            from_options(option, value)


def test_what_0_1_0_stored_opens_whole_and_keeps_to_ids():
    assert check_settings(json.loads((STORED / "option.json").read_text())) == CHOSEN
    unsaved = json.loads((STORED / "option-never-saved.json").read_text())
    assert check_settings(unsaved) == Settings(identify="ids")
    manifest = msgspec.json.decode((STORED / "manifest.json").read_bytes(), type=Manifest)
    assert manifest.settings == CHOSEN
    for file in ("manifest.json", "settings.json"):
        assert from_options("--settings", STORED / file) == CHOSEN
        switched = from_options("--settings", STORED / file, "--identify", "titles")
        assert switched == msgspec.structs.replace(CHOSEN, identify="titles")


def test_a_new_build_identifies_by_titles_and_so_does_its_repetition(tmp_path):
    settings = from_options()
    assert (settings.version, settings.identify) == (2, "titles")
    (tmp_path / "manifest.json").write_bytes(msgspec.json.encode({"settings": settings}))
    assert from_options("--settings", tmp_path / "manifest.json") == settings


@pytest.fixture
def out(tmp_path):
    families = [
        {"id": "family-3fa9c2", "name": "Zürich", "manuscripts": ["a", "b", "c"]},
        {"id": "family-00b1e7", "name": "", "manuscripts": ["x", "y"]},
    ]
    (tmp_path / "groups.json").write_text(json.dumps({"families": families}))
    return tmp_path


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ([" Family-00B1E7 = A=1  b"], {"Zürich": "ab", "A=1 b": "xy"}),
        (["family-3fa9c2=Sens"], {"Sens": "abc"}),
        (["family-3fa9c2="], {}),
        (["family-00b1e7=Zürich"], {"Zürich": "xy"}),
        (["family-00b1e7=Zürich", "family-3fa9c2="], {"Zürich": "xy"}),
        (["family-00b1e7=Zürich", "family-3fa9c2=Sens"], {"Zürich": "xy", "Sens": "abc"}),
    ],
)
def test_the_command_gives_moves_and_removes_names(out, typed, names):
    options = [f"--name={each}" for each in typed]
    settings = from_options("--settings", STORED / "manifest.json", *options, out=out)
    assert {each.name: "".join(each.members) for each in settings.names} == names


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (["family-1=A"], "names no family"),
        (["family-3fa9c2"], "ID=NAME"),
        (["family-3fa9c2=" + "x" * 201], "at most 200"),
        (["family-3fa9c2=A", "family-00b1e7=A"], "repeats"),
    ],
)
def test_a_name_that_cannot_be_given_is_refused(out, typed, reason):
    with pytest.raises(AffinitasError, match=reason):
        from_options(*[f"--name={each}" for each in typed], out=out)
