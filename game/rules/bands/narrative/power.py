"""Power and Heat."""

from collections.abc import Iterator
from functools import partial

from game.engine import events
from game.rules.bands.narrative.board import NarrativeBoard, NarrativeTable
from game.rules.bands.narrative.classes import RUNAWAY
from game.rules.bands.narrative.damage import harm
from game.rules.bands.narrative.dice import AVERAGE, Pool, roll_pool, tell_roll
from game.rules.bands.narrative.orders import Verb
from game.rules.bands.narrative.sheet import NarrativeShip, System
from game.rules.offers import Action, Choice, Offer

SCREEN_POWER = 2
OVERLOAD_HEAT = 2


def load(ship: NarrativeShip) -> int:
    """The Power that a ship has used this turn."""
    return ship.drawn + SCREEN_POWER if ship.screens else ship.drawn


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
        yield Offer("Overload", Action(Verb.HEAT), "Turn it into 2 Heat.", self._heat, label="Take 2 Heat", again=False)
        yield Offer(
            "Overload", Action(Verb.DAMAGE), "Let it burn.", self._burn, label="Take 1 System Damage", again=False
        )
        running: dict[System, int] = {"screens": ship.screens, "drive": ship.speed}
        for system, rating in running.items():
            if rating:
                about = "It is offline until the end of the next turn."
                shut_down = partial(self._shut_down, system)
                yield Offer("Overload", Action(Verb.SHUT_DOWN, system), about, shut_down, again=False)
        about = "A Craft check holds it. A failure is 1 System Damage and 1 Heat."
        pool = self._craft(ship)
        yield Offer("Overload", Action(Verb.HOLD), about, partial(self._hold, pool), pool, again=False)

    def _craft(self, ship: NarrativeShip) -> Pool:
        """An engineer rolls, with no help but a kit. If there is none, the first of the crew rolls unskilled."""
        for member in ship.design.crew:
            if member.station == "engineering":
                return Pool("the overload", member.characteristic, ship.skill_of(member), AVERAGE, {"kit": member.kit})
        return Pool("the overload", ship.design.crew[0].characteristic, 0, AVERAGE)

    def _heat(self, table: NarrativeTable) -> None:
        table.board.ships[self.ship].mark("heat", OVERLOAD_HEAT)
        table.tell(events.Action(f"{table.board.ships[self.ship].name} takes its overload as 2 Heat."), self.ship)

    def _burn(self, table: NarrativeTable) -> None:
        harm(table, self.ship, "the overload", system=1)

    def _shut_down(self, system: System, table: NarrativeTable) -> None:
        table.board.ships[self.ship].offline.append(system)
        table.tell(events.Action(f"{table.board.ships[self.ship].name} shuts down its {system}."), self.ship)

    def _hold(self, pool: Pool, table: NarrativeTable) -> None:
        ship = table.board.ships[self.ship]
        outcome = roll_pool(table, self.ship, pool)
        tell_roll(table, events.Action, f"{ship.name} tries to hold the overload", outcome, self.ship)
        if not outcome.successes:
            ship.mark("heat", 1)
            self._burn(table)
