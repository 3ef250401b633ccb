"""Every word of the worker has its translation, in each language."""

import ast
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest
from babel.messages.pofile import read_po

import affinitas
from affinitas.languages import CATALOGUES, LANGUAGES, words_in
from affinitas.present.remarks import WORDINGS, in_words
from affinitas.sources.remarks import Kind, Remark


def messages():
    for path in Path(affinitas.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            match node:
                case ast.Call(
                    ast.Name("words" | "N_") | ast.Attribute(_, "words"), [ast.Constant(one)]
                ):
                    yield one
                case ast.Call(
                    ast.Attribute(_, "plural"), [ast.Constant(one), ast.Constant(many), _]
                ):
                    yield one, many


def fields(message):
    forms = [message] if isinstance(message, str) else message
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_language_has_every_message_and_none_to_spare(language):
    used = set(messages())
    translated = {}
    for path in CATALOGUES:
        if path.stem.endswith(language):
            with path.open("rb") as file:
                translated |= {each.id: each.string for each in read_po(file) if each.id}
    assert used == {message for message, translation in translated.items() if translation}
    assert [each for each in used if fields(each) != fields(translated[each])] == []


def test_figures_are_written_as_the_language_does():
    english, german = words_in("en"), words_in("de")
    assert (english.number(12345.678, 2), english.percent(0.95)) == ("12,345.68", "95%")
    assert (german.number(12345), german.percent(0.95)) == ("12.345", "95\xa0%")


def test_every_kind_of_remark_has_its_words():
    assert set(WORDINGS) == set(get_args(getattr(Kind, "__value__", Kind)))
    remark = Remark("broken-file", file="a.xml", line=3, detail="{x}\x1b")
    assert in_words(remark, words_in("de")) == r"a.xml, Zeile 3: ausgelassen: {x}\x1b"
    for kind in WORDINGS:
        assert in_words(Remark(kind), words_in("en"))
