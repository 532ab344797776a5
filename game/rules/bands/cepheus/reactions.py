"""Dodging, sand, point defence and screens. Standing orders choose them unless the player wants to be asked."""

from collections.abc import Iterator
from itertools import combinations

from game.engine import events
from game.engine.board import Decision
from game.engine.checks import Check
from game.errors import IllegalOrder, suggest
from game.rules.bands.cepheus.board import CepheusProcedure, CepheusTable
from game.rules.bands.cepheus.sheet import CepheusShip
from game.rules.bands.cepheus.tasks import check, hand_for
from game.rules.bands.cepheus.weapons import WEAPONS

DODGED = -2


def reactions_for(initiative: int) -> int:
    return 1 + (initiative >= 5) + (initiative >= 9) + (initiative >= 13)


def _turrets_for(ship: CepheusShip, reaction: str) -> Iterator[int]:
    """Those that can cast sand, or have a laser for point defence, and someone to work them."""
    for number, mount in ship.working_mounts().items():
        if reaction == "sand":
            armed = ship.loaded(number, "sandcaster", mount.weapons.count("sandcaster")) > 0
        else:
            armed = any(WEAPONS[each].laser for each in mount.weapons)
        if armed and mount.kind == "turret" and hand_for(ship, "gunner", "turret weapons", number):
            yield number


def _turret_check(ship: CepheusShip, reaction: str, turret: int, kills: int = 0) -> Check:
    dms = {"turret damage": -2 * ship.mount_hits[turret], "further targets": -kills}
    return check(ship, hand_for(ship, "gunner", "turret weapons", turret), reaction, "turret weapons", dms)


def _best_turret(ship: CepheusShip, reaction: str) -> int:
    return max(_turrets_for(ship, reaction), key=lambda turret: _turret_check(ship, reaction, turret).bonus)


def _screens_skill(ship: CepheusShip) -> int:
    """The best among the captains and gunners. Below 0, nobody can work the screens."""
    return max((ship.crew[each].level("screens") for each in ship.at_post("captain", "gunner")), default=-1)


def can_react(ship: CepheusShip, reaction: str) -> bool:
    match reaction:
        case "dodge":
            return ship.can_fly and ship.docked is None and hand_for(ship, "pilot", "piloting") is not None
        case "sand" | "point defence":
            return next(_turrets_for(ship, reaction), None) is not None
    return ship.fighting and _screens_skill(ship) >= 0


def reaction_check(ship: CepheusShip, reaction: str) -> Check | None:
    """None for screens, which need no check, and for a reaction that cannot be made."""
    if reaction == "screens" or not can_react(ship, reaction):
        return None
    if reaction == "dodge":
        return check(ship, hand_for(ship, "pilot", "piloting"), "a dodge", "piloting")
    return _turret_check(ship, reaction, _best_turret(ship, reaction))


def has_screen(ship: CepheusShip, screen: str) -> int:
    return next((count for name, count in ship.design.screens.items() if name == screen), 0)


def react(table: CepheusTable, index: int, reaction: str, success: str, failure: str) -> bool:
    """Spend a reaction on a dodge or on sand."""
    ship = table.board.ships[index]
    rolled = reaction_check(ship, reaction)
    assert rolled
    ship.reactions -= 1
    if reaction == "sand":
        table.board.cast_sand(index, _best_turret(ship, "sand"))
    roll = table.attempt(index, rolled)
    table.tell(events.Reaction(f"{ship.name} {success if roll.success else failure}.", roll), index)
    return roll.success


def point_defence(table: CepheusTable, index: int, count: int, what: str) -> int:
    """One reaction shoots until it misses. Returns the kills."""
    ship, kills = table.board.ships[index], 0
    ship.reactions -= 1
    turret = _best_turret(ship, "point defence")
    while kills < count:
        roll = table.attempt(index, _turret_check(ship, "point defence", turret, kills))
        table.tell(
            events.Reaction(f"{ship.name}'s point defence {'stops' if roll.success else 'misses'} {what}.", roll), index
        )
        if not roll.success:
            break
        kills += 1
    return kills


def raise_screens(table: CepheusTable, index: int) -> int:
    """Returns the damage that they stop."""
    ship = table.board.ships[index]
    ship.reactions -= 1
    roll = table.roll(index, 2, "the screens", {"screens": _screens_skill(ship)})
    table.tell(events.Reaction(f"{ship.name}'s screens stop {roll.total} damage.", roll), index)
    return roll.total


class Threat(CepheusProcedure):
    """An attack that its target may react to."""

    ship: int
    target: int

    def answers(self, table: CepheusTable) -> list[str]:
        """The reactions that would bear on it, best first."""
        raise NotImplementedError

    def describe(self, table: CepheusTable) -> str:
        raise NotImplementedError

    def strike(self, table: CepheusTable, reactions: list[str]) -> None:
        raise NotImplementedError

    def spare(self, table: CepheusTable) -> int:
        """How many reactions standing orders may spend on it."""
        return table.board.ships[self.target].reactions

    def _open(self, table: CepheusTable) -> list[str]:
        target = table.board.ships[self.target]
        return [each for each in self.answers(table) if can_react(target, each)] if target.reactions > 0 else []

    def run(self, table: CepheusTable) -> Decision | None:
        target, answers = table.board.ships[self.target], self._open(table)
        if answers and target.standing.reactions == "ask":
            sets = (", ".join(each) for size in range(1, target.reactions + 1) for each in combinations(answers, size))
            prompt = f"{target.name}: react to {self.describe(table)}? Reactions left: {target.reactions}."
            return table.board.ask("react", self.target, prompt, ["pass", *sets])
        wanted = [each for each in answers if getattr(target.standing, each.replace(" ", "_")) == "on"]
        self.strike(table, wanted[: max(0, self.spare(table))])
        return None

    def obey(self, table: CepheusTable, order: str) -> None:
        answers, left = self._open(table), table.board.ships[self.target].reactions
        chosen = (
            []
            if order == "pass"
            else list(dict.fromkeys(map(str.strip, order.replace("defense", "defence").split(","))))
        )
        for reaction in chosen:
            if reaction not in answers:
                raise IllegalOrder(f"'{reaction}' is no answer to this. {suggest(reaction, [*answers, 'pass'])}")
        if len(chosen) > left:
            raise IllegalOrder(f"That is {len(chosen)} reactions, and the ship has {left} left.")
        self.strike(table, chosen)
