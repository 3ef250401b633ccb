"""A setting is declared once, and settings of every format can be read."""

import argparse
from typing import Literal, get_args, get_origin

import msgspec
import pytest

from affinitas.cli.options import add_settings, settings_from
from affinitas.errors import AffinitasError
from affinitas.present.settings import declared, schema
from affinitas.settings import Settings
from stack import CHECKOUT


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
