"""Abstract boarding: one opposed Tactics roll a turn."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.engine import events
from game.engine.checks import Margin
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable
from game.rules.bands.cepheus.damage import Blow, check_ship, land
from game.rules.bands.cepheus.orders import Reaction, Verb
from game.rules.bands.cepheus.reactions import Threat, point_defence, react
from game.rules.bands.cepheus.sheet import CepheusShip
from game.rules.bands.cepheus.storming import storm
from game.rules.bands.cepheus.tasks import COMPUTER, EXCEPTIONAL, ActionRule, Opposed, Task, band_to, contest, opposed
from game.rules.bands.cepheus.weapons import ADJACENT

EDGE = 2
SAND_DICE = 8


def marines(ship: CepheusShip) -> list[int]:
    return ship.at_post("marine", "security")


def _board_barred(board: CepheusBoard, task: Task) -> str | None:
    ship = board.ships[task.ship]
    if not marines(ship) and ship.docked != task.target:
        return "it has no marines, and is not docked"
    return None if band_to(board, task) == ADJACENT else "it needs adjacent range"


def _edge(ship: CepheusShip, other: int) -> int:
    return ship.boarding_edge if ship.edge_over in (other, None) else 0


def _numbers(board: CepheusBoard, index: int, other: int) -> dict[str, int]:
    ours, theirs = board.ships[index], board.ships[other]
    ratio = 0 if board.strict else len(marines(ours)) // max(1, len(marines(theirs)))
    return {"upper hand": _edge(ours, other), "numbers": sum(ratio >= odds for odds in (2, 4))}


def _tactics(board: CepheusBoard, task: Task) -> Opposed:
    """The opposed Tactics roll. If the leader fell on the way across, the next in command makes it."""
    if task.hand and task.hand.person != COMPUTER and not board.ships[task.ship].crew[task.hand.person].able:
        task = replace(task, hand=None)
    assert task.target is not None
    ours, theirs = _numbers(board, task.ship, task.target), _numbers(board, task.target, task.ship)
    return opposed(board, task, task.target, "security", "tactics", ours, theirs)


def _board_odds(board: CepheusBoard, task: Task) -> Opposed | None:
    """A boarding that is fought out person by person has no one roll."""
    return None if board.personal_boarding and marines(board.ships[task.ship]) else _tactics(board, task)


def _board(table: CepheusTable, task: Task) -> None:
    assert task.target is not None
    table.board.break_the_peace(task.ship, task.target)
    table.then(Boarding(task.ship, task.target, task))


class Boarding(Threat, tag="boarding"):
    """Marines who are not docked, and have no foothold yet, cross under fire."""

    task: Task

    def _crossing(self, board: CepheusBoard) -> bool:
        ship = board.ships[self.ship]
        foothold = _edge(ship, self.target) and not ship.edge_in_defence
        return ship.docked != self.target and not foothold

    def answers(self, board: CepheusBoard) -> list[Reaction]:
        return [Reaction.SAND, Reaction.POINT_DEFENCE] if self._crossing(board) else []

    def describe(self, board: CepheusBoard) -> str:
        return f"boarders from {board.ships[self.ship].name}"

    def strike(self, table: CepheusTable, reactions: Sequence[Reaction]) -> None:
        ship = table.board.ships[self.ship]
        if not ship.fighting or not table.board.is_prize(self.ship, self.target):
            return
        if Reaction.SAND in reactions and react(
            table, self.target, Reaction.SAND, "casts sand at the boarders", "casts sand wide"
        ):
            roll = table.roll(self.target, SAND_DICE, "the sand", {"combat armour": -11})
            for marine in marines(ship):
                ship.crew[marine].wound(max(0, roll.total))
            table.tell(events.Damage(f"Each boarder takes {max(0, roll.total)} damage.", roll), self.ship)
        if Reaction.POINT_DEFENCE in reactions and (party := marines(ship)):
            for marine in party[::-1][: point_defence(table, self.target, len(party), "boarder")]:
                ship.crew[marine].state = "dead"
        if marines(ship) and table.board.personal_boarding:
            storm(table, self.ship, self.target, marines(ship))
        elif marines(ship) or ship.docked == self.target:
            self._fight(table)
        else:
            table.tell(events.Action(f"None of {ship.name}'s boarders gets across."), self.ship)
            check_ship(table, self.ship)

    def _fight(self, table: CepheusTable) -> None:
        ship = table.board.ships[self.ship]
        enemy = table.board.ships[self.target]
        won, effect = contest(
            table, self.ship, _tactics(table.board, self.task), f"board {enemy.name}", margin=Margin.ALWAYS
        )
        ship.boarding_edge = enemy.boarding_edge = 0
        if effect < 0:
            table.tell(events.Action("Neither side gains ground."), self.ship, self.target)
        elif effect < EXCEPTIONAL:
            winner = ship if won else enemy
            winner.boarding_edge = EDGE
            winner.edge_over = self.target if won else self.ship
            winner.edge_in_defence = not won
            if won:
                enemy.reactions = 0
            table.tell(
                events.Action(
                    f"The {'boarders' if won else 'defenders'} gain ground.",
                    callout=f"Boarders {'gain' if won else 'lose'} ground",
                ),
                self.ship,
                self.target,
            )
            land(table, Blow(self.ship, self.target, 1, internal=True))
        elif won:
            roll = table.roll(self.ship, 2, "the damage of the fight")
            text = f"The boarders overrun {enemy.name}, and the fight does {roll.total} damage."
            table.tell(events.Action(text, roll), self.ship, self.target)
            land(table, Blow(self.ship, self.target, roll.total, internal=True, captures=True))
        else:
            table.tell(
                events.Action("The boarders are driven off.", callout="Boarders driven off"), self.ship, self.target
            )


SECURITY = {Verb.BOARD: ActionRule("security", _board_barred, _board, _board_odds, targeted=True, carries_over=True)}
