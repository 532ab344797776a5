"""Dodging, sand, point defence and screens. Standing orders choose them unless the player wants to be asked."""

from itertools import combinations

from game.engine import events
from game.engine.board import Decision
from game.engine.checks import Check
from game.errors import IllegalOrder, suggest
from game.rules.bands.cepheus.board import CepheusProcedure, CepheusTable
from game.rules.bands.cepheus.sheet import CepheusShip
from game.rules.bands.cepheus.tasks import COMPUTER, check, hand_for
from game.rules.bands.cepheus.weapons import WEAPONS

DODGED = -2


def reactions_for(initiative: int) -> int:
    return 1 + (initiative >= 5) + (initiative >= 9) + (initiative >= 13)


def _turret_with(ship: CepheusShip, reaction: str) -> int | None:
    """The least damaged turret that can cast sand, or has a laser for point defence."""
    turrets = [
        number
        for number, mount in ship.working_mounts().items()
        if mount.kind == "turret"
        and (
            any(WEAPONS[each].laser for each in mount.weapons)
            if reaction != "sand"
            else "sandcaster" in mount.weapons and number not in ship.empty
        )
    ]
    return min(turrets, key=ship.mount_hits.__getitem__, default=None)


def can_react(ship: CepheusShip, reaction: str) -> bool:
    match reaction:
        case "dodge":
            return bool(ship.commanded and ship.thrust and ship.docked is None)
        case "sand" | "point defence":
            return (reaction != "sand" or ship.sand > 0) and _turret_with(ship, reaction) is not None
    return ship.fighting


def reaction_check(ship: CepheusShip, reaction: str, kills: int = 0) -> Check | None:
    if reaction == "dodge":
        return check(ship, hand_for(ship, "pilot"), "a dodge", "piloting")
    if reaction == "screens" or (turret := _turret_with(ship, reaction)) is None:
        return None
    dms = {"turret damage": -2 * ship.mount_hits[turret], "further targets": -kills}
    return check(ship, hand_for(ship, "gunner", turret), reaction, "turret weapons", dms)


def has_screen(ship: CepheusShip, screen: str) -> int:
    return next((count for name, count in ship.design.screens.items() if name == screen), 0)


def react(table: CepheusTable, index: int, reaction: str, success: str, failure: str) -> bool:
    """Spend a reaction on a dodge or on sand."""
    ship = table.board.ships[index]
    rolled = reaction_check(ship, reaction)
    assert rolled
    ship.reactions -= 1
    if reaction == "sand":
        ship.sand -= 1
        ship.empty = [*ship.empty, *([_turret_with(ship, "sand") or 0] * table.board.strict)]
    roll = table.attempt(index, rolled)
    table.tell(events.Reaction(f"{ship.name} {success if roll.success else failure}.", roll), index)
    return roll.success


def point_defence(table: CepheusTable, index: int, count: int, what: str) -> int:
    """One reaction shoots until it misses. Returns the kills."""
    ship, kills = table.board.ships[index], 0
    ship.reactions -= 1
    while kills < count and (rolled := reaction_check(ship, "point defence", kills)):
        roll = table.attempt(index, rolled)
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
    hand = hand_for(ship, "captain")
    person = ship.crew[hand.person] if hand and hand.person != COMPUTER else None
    ship.reactions -= 1
    roll = table.roll(
        index, 2, "the screens", {"screens": max(0, person.skills.get("screens", person.other_skills)) if person else 0}
    )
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
