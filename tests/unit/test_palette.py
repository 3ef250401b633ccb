"""Colours and legends."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from affinitas.graphs.graph import Node
from affinitas.languages import words_in
from affinitas.present.palette import NEUTRAL, colourings, group_colour

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "normal": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
TO_OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]
JUST_NOTICEABLE = 0.02


def seen(colour, sight):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return TO_OKLAB @ np.cbrt(TO_CONES @ (SIGHTS[sight] @ linear).clip(0, 1))


def dated(years):
    nodes = [Node(id="a", label="a", count=1, not_before=year, not_after=year) for year in years]
    return colourings("manuscripts", nodes, (), (), words_in("en"))["date"]


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize(("groups", "times"), [(12, 3), (50, 1)])
def test_groups_differ_for_every_kind_of_sight(sight, groups, times):
    colours = [seen(each, sight) for each in (NEUTRAL, *map(group_colour, range(1, groups + 1)))]
    assert min(np.linalg.norm(a - b) for a, b in combinations(colours, 2)) > times * JUST_NOTICEABLE


@pytest.mark.parametrize("sight", SIGHTS)
def test_later_is_lighter_for_every_kind_of_sight(sight):
    lightness = [seen(swatch.colour, sight)[0] for swatch in dated(range(801, 1500)).legend]
    assert len(lightness) == 7
    assert np.diff(lightness).min() > 2 * JUST_NOTICEABLE


def test_spans_are_narrow_where_dates_are_many():
    colouring = dated([*range(801, 1000), *range(1001, 1800, 20), None])
    labels = [swatch.label for swatch in colouring.legend]
    assert {"851–900", "901–950", "Undated"} < set(labels)
    assert labels[-2].startswith("From ")


@given(st.lists(st.integers(1, 2100), min_size=1, max_size=40))
def test_each_date_lies_in_the_span_that_its_colour_names(years):
    colouring = dated(years)
    assert len({swatch.colour for swatch in colouring.legend}) == len(colouring.legend)
    for year, place in zip(years, colouring.of, strict=True):
        label = colouring.legend[place].label.replace("Until ", "0–").replace("From ", "")
        start, _, end = label.partition("–")
        assert int(start) <= year <= int(end or 9999)


@pytest.mark.parametrize(
    ("kind", "known", "default"),
    [
        ("texts", {"period": "Early", "group": 1}, "period"),
        ("manuscripts", {"period": "Early", "group": 1, "not_after": 900}, "group"),
        ("manuscripts", {"period": "Early", "not_after": 900}, "date"),
        ("manuscripts", {}, "date"),
    ],
)
def test_the_default_colouring(kind, known, default):
    node = Node(id="a", label="a", count=1, **known)
    assert next(iter(colourings(kind, [node], ["Early"], [(1, "a")], words_in("en")))) == default
