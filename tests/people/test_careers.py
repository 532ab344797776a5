"""Careers, against the service tables."""

import random

import pytest

from game.people.careers import career


class Throws(random.Random):
    """Dice that fall as listed."""

    def __init__(self, *faces):
        super().__init__()
        self.faces = iter(faces)

    def random(self):
        return (next(self.faces) - 0.5) / 6


def gains_of_a_term(service, choice, *faces):
    """What one term adds. Every characteristic rolls 6, and mustering out gives only wealth and a passage."""
    none, one = (career(service, n, choice, Throws(*[3] * 12, *term, 2, 2, 3, 3)) for n, term in enumerate([(), faces]))
    return one.gains - none.gains


@pytest.mark.parametrize("choice", ["operations", "combat", "command", "technology"])
@pytest.mark.parametrize("service", ["scout", "other", "acquired", "navy", "marine", "army", "merchant"])
def test_a_twelve_raises_three_different_things(service, choice):
    gains = gains_of_a_term(service, choice, 6, 6)
    assert (list(gains.values()), gains[choice]) == ([1, 1, 1], 1)


@pytest.mark.parametrize(("faces", "levels"), [((1, 2), [2]), ((2, 2), [1, 1]), ((3, 4), [1])])
def test_acquired_abilities_give_two_levels_in_one_skill_only_on_a_three(faces, levels):
    assert list(gains_of_a_term("acquired", "combat", *faces).values()) == levels
