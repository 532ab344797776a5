import math

from hypothesis import given
from hypothesis import strategies as st

from game.space.hexes import SAME_HEX, centre, clock, hex_at, length
from game.space.reach import Budgets, Reach


def test_bearings_agree_with_trigonometry():
    for q in range(-15, 16):
        for r in range(-15, 16):
            hours = math.degrees(math.atan2(1.5 * q, -math.sqrt(3) * (r + q / 2))) % 360 / 30
            on_edge = abs(hours - round(hours)) < 1e-9 and round(hours) % 2
            expected = SAME_HEX if q == r == 0 else round(hours) if on_edge else 2 * round(hours / 2) % 12
            assert clock(q, r) == expected


@given(st.integers(-300, 300), st.integers(-300, 300), st.floats(0, 6.3), st.floats(0, 0.49))
def test_a_point_near_a_centre_is_in_that_hex(q, r, angle, distance):
    x, y = centre(q, r)
    assert hex_at(x + distance * math.cos(angle), y + distance * math.sin(angle)) == (q, r)


@given(st.integers(-120, 120), st.integers(-120, 120))
def test_a_survey_is_the_same_near_and_far(q, r):
    shifts = Reach(Budgets(2, 3, (0,) * 5), 0).shifts
    lengths, clocks = shifts.survey(q, r)
    places = [(q + dq, r + dr) for dq, dr in zip(shifts.q.tolist(), shifts.r.tolist(), strict=True)]
    assert lengths.tolist() == [max(abs(a), abs(b), abs(a + b)) for a, b in places] == [length(*p) for p in places]
    assert clocks.tolist() == [clock(*place) for place in places]
