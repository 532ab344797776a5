"""Power and Heat."""

from collections.abc import Iterator
from functools import partial

from game.engine import events
from game.rules.bands.narrative.classes import RUNAWAY
from game.rules.bands.narrative.damage import harm
from game.rules.bands.narrative.dice import AVERAGE, Pool, roll_pool, tell_roll
from game.rules.bands.narrative.sheet import NarrativeBoard, NarrativeShip, NarrativeTable, System
from game.rules.bands.offers import Choice, Offer

SCREEN_POWER = 2


def load(ship: NarrativeShip) -> int:
    return ship.drawn + SCREEN_POWER * bool(ship.screens)


def shed_heat(table: NarrativeTable, index: int) -> None:
    ship = table.board.ships[index]
    if ship.taken("heat") >= ship.design.heat_threshold + RUNAWAY:
        harm(table, index, "the heat", system=1)
    ship.mark("heat", -ship.design.dissipation)


class Overload(Choice[NarrativeBoard], tag="overload"):
    """The engineer answers for a turn that has drawn more Power than there is. It costs no Action."""

    KIND = "overload"

    drawn: int = 0  # as the turn ended, before any screens came back; older records lack it

    def prompt(self, board: NarrativeBoard) -> str:
        return f"an overload, with {self.drawn or load(board.ships[self.ship])} Power drawn. Answer it."

    def offers(self, board: NarrativeBoard) -> Iterator[Offer]:
        ship = board.ships[self.ship]
        yield Offer("Overload", "heat", "Turn it into 2 Heat.", self._heat, label="Take 2 Heat", again=False)
        yield Offer("Overload", "damage", "Let it burn.", self._burn, label="Take 1 System Damage", again=False)
        systems: dict[System, int] = {"screens": ship.screens, "drive": ship.speed}
        for system in (system for system, running in systems.items() if running):
            about, do = "It is offline until the end of the next turn.", partial(self._shut_down, system)
            yield Offer("Overload", f"shut down {system}", about, do, again=False)
        about, pool = "A Craft check holds it. A failure is 1 System Damage and 1 Heat.", self._craft(ship)
        yield Offer("Overload", "hold", about, partial(self._hold, pool), pool, again=False)

    def _craft(self, ship: NarrativeShip) -> Pool:
        """Whoever is nearest to an engineer rolls, with no help but a kit."""
        member = max(ship.design.crew, key=lambda each: each.station == "engineering")
        own = member.station == "engineering"
        return Pool(
            "the overload", member.characteristic, ship.skill_of(member) * own, AVERAGE, {"kit": member.kit * own}
        )

    def _heat(self, table: NarrativeTable) -> None:
        table.board.ships[self.ship].mark("heat", 2)
        table.tell(events.Action(f"{table.board.ships[self.ship].name} takes its overload as 2 Heat."), self.ship)

    def _burn(self, table: NarrativeTable) -> None:
        harm(table, self.ship, "the overload", system=1)

    def _shut_down(self, system: System, table: NarrativeTable) -> None:
        table.board.ships[self.ship].offline.append(system)
        table.tell(events.Action(f"{table.board.ships[self.ship].name} shuts down its {system}."), self.ship)

    def _hold(self, pool: Pool, table: NarrativeTable) -> None:
        ship, outcome = table.board.ships[self.ship], roll_pool(table, self.ship, pool)
        tell_roll(table, events.Action, f"{ship.name} tries to hold the overload", outcome, self.ship)
        if not outcome.successes:
            ship.mark("heat", 1)
            self._burn(table)
