"""Personal combat in the vector game: the Cepheus rules, with this game's own initiative and tactics pools."""

from game.rules.boarding.cepheus import CepheusCombat
from game.rules.boarding.combat import Site
from game.rules.boarding.interior import Fighter, Interior


def _best_tactics(inside: Interior, side: int) -> int:
    people = (inside.people[each] for each in inside.able_of(side))
    return max([0, *(each.level("tactics") - each.hurt for each in people)])


class IsolatedCombat(CepheusCombat):
    """As the ships do, people roll initiative anew each turn, and Tactics fills a pool of +1s."""

    KEEPS_INITIATIVE = False

    def form_up(self, inside: Interior) -> None:
        inside.tactics = [side for side in inside.sides() for _ in range(_best_tactics(inside, side))]

    def leadership(self, site: Site, person: Fighter) -> dict[str, int]:
        return {}
