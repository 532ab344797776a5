import math
import random
from fractions import Fraction

import numpy as np
import pymunk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.space.hexes import centre, length
from game.space.terrain import Feature, between, crossings, entry, passage

PLANET = [Feature("planet", (0, 0))]
places = st.tuples(st.integers(-9, 9), st.integers(-9, 9))


def enters_the_hex(start, end):
    """In exact fractions: whether a line has any part strictly inside hex (0, 0)."""
    low, high = Fraction(0), Fraction(1)
    for a, b in ((1, -1), (1, 2), (2, 1), (-1, 1), (-1, -2), (-2, -1)):
        first, last = a * start[0] + b * start[1] - 1, a * end[0] + b * end[1] - 1
        if first >= 0 and last >= 0:
            return False
        if first >= 0:
            low = max(low, Fraction(first, first - last))
        elif last >= 0:
            high = min(high, Fraction(first, first - last))
    return low < high


@pytest.mark.parametrize("far", [(0, 0), (31_337, -90_001)])
def test_a_graze_is_a_miss_anywhere_on_the_map(far):
    rock, hexes = [Feature("asteroid", far)], [(q, r) for q in range(-4, 5) for r in range(-4, 5)]
    for start in hexes:
        for end in hexes:
            line = [(q + far[0], r + far[1]) for q, r in (start, end)]
            assert bool(between(rock, *line)) == enters_the_hex(start, end)


@given(places, st.integers(0, 4))
def test_many_lines_at_once_agree_with_one_at_a_time(start, radius):
    rock, (q, r) = [Feature("asteroid", (1, 0), radius=radius)], np.mgrid[-9:10, -9:10].reshape(2, -1)
    expected = [bool(between(rock, start, end)) for end in zip(q.tolist(), r.tolist(), strict=True)]
    assert crossings(rock, start, (q, r), (0, 0))[0].tolist() == expected


@pytest.mark.parametrize("radius", [0, 1, 2, 5, 30])
def test_pymunk_finds_the_same_entries_and_a_ship_stops_beside_them(radius):
    span = range(-radius, radius + 1)
    middles = [centre(q, r) for q in span for r in span if length(q, r) == radius]
    corners = [
        (x + math.cos(n * math.pi / 3) / 3**0.5, y + math.sin(n * math.pi / 3) / 3**0.5)
        for x, y in middles
        for n in range(6)
    ]
    body = pymunk.Body(body_type=pymunk.Body.STATIC)
    shape = pymunk.Poly(body, corners, pymunk.Transform.scaling(1 - 1e-6))  # so that a graze misses
    shape.cache_bb()
    dice = random.Random(radius)
    far = 2 * radius + 5
    for _ in range(600):
        start, end = ((dice.randint(-far, far), dice.randint(-far, far)) for _ in range(2))
        share = entry(radius, start, end)
        if length(*start) <= radius:
            assert share == 0
        elif hit := shape.segment_query(centre(*start), centre(*end), 1e-7):  # a bare line slips through corners
            assert share == pytest.approx(hit.alpha, abs=1e-3)
            stop = passage([Feature("asteroid", (0, 0), radius=radius)], start, end).end
            assert length(*stop) == radius + 1
            assert math.dist(centre(*stop), hit.point) < 1.5
        else:
            assert share is None


@given(st.integers(1000, 100_000), st.integers(1000, 100_000), places)
def test_lines_are_exact_at_the_greatest_speeds(q, r, aside):
    start, end = (q, r), (aside[0] // 4 - q, aside[1] // 4 - r)
    ends = np.array([end], np.int32).T  # as a browser's numpy makes them
    assert crossings(PLANET, start, ends, (0, 1)).item() == enters_the_hex(start, end)
    assert bool(passage(PLANET, start, end).struck) == enters_the_hex(start, end)


@pytest.mark.parametrize(("start", "stop"), [((2, -1), (1, -1)), ((1, 1), (0, 1)), ((-1, 2), (-1, 1))])
def test_a_ship_that_stops_between_two_hexes_takes_the_west_or_north_one(start, stop):
    assert passage([Feature("asteroid", (0, 0))], start, (0, 0)).end == stop


def test_of_two_things_struck_at_once_the_first_listed_counts():
    rocks = [Feature("asteroid", (0, 0), name="Small"), Feature("asteroid", (0, -2), radius=2, name="Large")]
    assert [passage(listed, (0, 3), (0, -1)).struck.name for listed in (rocks, rocks[::-1])] == ["Small", "Large"]


def test_a_fast_ship_cannot_tunnel():
    moved = passage([Feature("asteroid", (0, 0))], (0, 300), (0, -300))
    assert (moved.end, moved.marker, moved.impact) == ((0, 1), (0, 1), 600)


def test_a_drifting_rock_is_met_where_it_is_at_that_moment():
    rock = [Feature("asteroid", (-4, 0), (8, 0))]
    assert passage(rock, (0, 4), (0, -4)).struck
    assert not passage(rock, (3, 1), (3, -7)).struck  # its track is crossed before it arrives
    assert passage(rock, (2, 0), (2, 0))[:2] == ((5, 0), (13, 0))  # swept along


def test_speed_one_round_the_ring_is_an_orbit():
    position, marker, track = (0, -1), (1, -1), []
    for _ in range(6):
        position, marker = passage(PLANET, position, marker)[:2]
        track.append(position)
    assert track == [(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)]
    assert {round(math.hypot(q * 3**0.5 / 2, r + q / 2), 9) for q, r in track} == {1}


def test_gravity_adds_up_but_not_from_the_first_hex_or_an_edge():
    assert passage(PLANET, (1, 2), (1, -3)).marker == (1 - 2, -8 + 1)  # through the SE and NE hexes
    assert passage(PLANET, (0, -1), (0, -3)).marker == (0, -5)
    assert passage(PLANET, (-1, -1), (1, -2)).marker == (3, -3)  # along the top of the N hex
