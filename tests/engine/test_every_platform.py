"""A seed gives the same battle on every computer only if its floats are the same to the last digit."""

import builtins
import math
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.errors import BadFile
from game.space.numbers import exp, power
from tests import same_battles

DECIDING = ("space", "engine", "people", "rules", "captains", "campaign")
UNSTEADY = re.compile(
    r"(?:math\.|np\.|from math import .*)\b(?:exp|log\w*|pow|power|hypot|dist|a?sin|a?cos|a?tan\w*|dot|einsum)\b"
    r"|\.mean\(|argpartition|argsort\((?!.*\"stable\")|\*\* ?\d*\.\d"
)
"""Arithmetic whose last digit, or whose order among equals, depends on the C library or the processor."""


def test_what_decides_a_battle_uses_no_unsteady_arithmetic():
    files = [path for package in DECIDING for path in Path(game.__file__).with_name(package).rglob("*.py")]
    found = {(path.name, use) for path in files for use in UNSTEADY.findall(path.read_text("utf-8"))}
    assert found == {("hexes.py", "math.dist"), ("hexes.py", "math.atan2")}  # the pointer's hex, and a compass point


@pytest.mark.parametrize("scenario", ["duel", "prize", "band-duel", "lite-boarding", "narrative-boarding"])
def test_no_floats_are_added_by_sum_which_python_3_12_changed(monkeypatch, scenario):
    plain_sum = sum
    kinds = set()

    def watched_sum(items, start=0):
        total = plain_sum(items, start)
        kinds.add(type(total))
        return total

    monkeypatch.setattr(builtins, "sum", watched_sum)
    battle = game.Battle(scenario, 1, players=["captain", "captain"])
    battle.hint()
    battle.play()
    assert int in kinds
    assert float not in kinds


@given(st.floats(0, 1e6), st.floats(0.1, 5))
def test_the_steady_functions_agree_with_the_c_librarys(base, exponent):
    assert power(base, exponent) == pytest.approx(base**exponent, rel=1e-6)
    assert exp(-exponent) == pytest.approx(math.exp(-exponent), rel=1e-8)


def test_the_comparison_of_platforms_tells_battles_apart():
    cases = ["duel captain,cadet 1", "duel captain,cadet 2", "frontier random 1"]
    digests = same_battles.digests(cases)
    assert (len(set(digests.values())), same_battles.digests(cases)) == (3, digests)
    record = same_battles.record_of(cases[0])
    assert same_battles.checks(record)
    with pytest.raises(BadFile):
        same_battles.checks(record.replace('"success":true', '"success":false'))
