import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.space.plot import Budgets, fly, read_steps
from game.space.reach import Reach

WAYS = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]
small_budgets = st.tuples(
    st.integers(0, 3),
    st.integers(0, 9),
    st.lists(st.integers(0, 2), min_size=5, max_size=5).filter(lambda slips: sum(slips) <= 3).map(tuple),
    st.integers(0, 5),
)


def search(acceleration, manoeuvre, sideslip, facing):
    """Try every order of steps. Gives the least (turns, thrust) for each result."""
    start = (0, 0, facing, manoeuvre, (acceleration, *sideslip))
    seen, todo, cheapest = {start}, [start], {}
    while todo:
        q, r, nose, turns, pushes = todo.pop()
        cost = (manoeuvre - turns, acceleration + sum(sideslip) - sum(pushes))
        cheapest[q, r, nose] = min(cost, cheapest.get((q, r, nose), cost))
        following = [(q, r, (nose + way) % 6, turns - 1, pushes) for way in (1, -1) if turns]
        for n, hexside in enumerate((0, 0, 1, 2, 4, 5)):
            if pushes[n]:
                dq, dr = WAYS[(nose + hexside) % 6]
                following.append((q + dq, r + dr, nose, turns, (*pushes[:n], pushes[n] - 1, *pushes[n + 1 :])))
        todo += (new := set(following) - seen)
        seen |= new
    return cheapest


@pytest.mark.parametrize(
    ("budgets", "results", "hexes"),
    [
        ((1, 1, (0, 0, 0, 0, 0)), 8, 4),
        ((6, 3, (0, 0, 0, 0, 0)), 414, 127),
        ((4, 2, (1, 1, 0, 0, 1)), 315, 128),
        ((6, 3, (1, 1, 1, 1, 1)), 1291, 351),
    ],
)
def test_counts_from_the_rulebook(budgets, results, hexes):
    found = game.reach(*budgets, facing=0)
    assert found.shape == (results, 3)
    assert np.issubdtype(found.dtype, np.integer)
    assert len(np.unique(found[:, :2], axis=0)) == hexes
    assert set(map(tuple, found.tolist())) == set(search(*budgets, 0))


@given(small_budgets)
def test_reach_is_exact_and_each_plot_is_cheapest(case):
    cheapest, budgets, facing = search(*case), Budgets(*case[:3]), case[3]
    results = list(map(tuple, game.reach(*case).tolist()))
    assert sorted(results) == sorted(cheapest)
    for result, order in zip(results, Reach(budgets, facing), strict=True):
        plot, steps = fly(read_steps(order), budgets, facing), read_steps(order)
        turns = steps.count("port") + steps.count("starboard")
        assert (*plot.shift, plot.facing) == result
        assert (turns, len(steps) - turns) == cheapest[result]


def test_both_aft_sideslips_net_one_hex_aft():
    assert fly(("slip aft-port", "slip aft-starboard"), Budgets(0, 0, (0, 0, 1, 1, 0)), 0).shift == (0, 1)


@pytest.mark.parametrize("budgets", [(-1, 0), (1.5, 0), (1, 1, (1, 1)), (1, 1, (0,) * 5, 6), (10**6, 1)])
def test_bad_budgets_are_refused(budgets):
    with pytest.raises(game.Refusal):
        game.reach(*budgets)
