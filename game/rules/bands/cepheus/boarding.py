"""Abstract boarding: one opposed Tactics roll a turn."""

from game.engine import events
from game.engine.board import Status
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable
from game.rules.bands.cepheus.damage import Blow, land
from game.rules.bands.cepheus.reactions import Threat, point_defence, react
from game.rules.bands.cepheus.sheet import CepheusShip
from game.rules.bands.cepheus.storming import storm
from game.rules.bands.cepheus.tasks import EXCEPTIONAL, Action, Opposed, Task, band_to, contest, foe, opposed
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


def _numbers(board: CepheusBoard, ours: CepheusShip, theirs: CepheusShip) -> dict[str, int]:
    ratio = 0 if board.strict else len(marines(ours)) // max(1, len(marines(theirs)))
    return {"upper hand": ours.boarding_edge, "numbers": (ratio >= 2) + (ratio >= 4)}


def _board_odds(board: CepheusBoard, task: Task) -> Opposed:
    assert task.target is not None
    ship, enemy = board.ships[task.ship], foe(board, task)
    return opposed(
        board, task, task.target, "security", "tactics", _numbers(board, ship, enemy), _numbers(board, enemy, ship)
    )


def _board(table: CepheusTable, task: Task) -> None:
    assert task.target is not None
    table.then(Boarding(task.ship, task.target, task))


class Boarding(Threat, tag="boarding"):
    """Marines who are not docked, and have no foothold yet, cross under fire."""

    task: Task

    def _crossing(self, table: CepheusTable) -> bool:
        ship = table.board.ships[self.ship]
        return ship.docked != self.target and not ship.boarding_edge

    def answers(self, table: CepheusTable) -> list[str]:
        return ["sand", "point defence"] if self._crossing(table) else []

    def describe(self, table: CepheusTable) -> str:
        return f"boarders from {table.board.ships[self.ship].name}"

    def strike(self, table: CepheusTable, reactions: list[str]) -> None:
        ship = table.board.ships[self.ship]
        if not ship.fighting or self.target not in table.board.prizes(self.ship):
            return
        if "sand" in reactions and react(table, self.target, "sand", "casts sand at the boarders", "casts sand wide"):
            roll = table.roll(self.target, SAND_DICE, "the sand", {"combat armour": -11})
            for marine in marines(ship):
                ship.crew[marine].wound(max(0, roll.total))
            table.tell(events.Damage(f"Each boarder takes {max(0, roll.total)} damage.", roll), self.ship)
        if "point defence" in reactions and (party := marines(ship)):
            for marine in party[::-1][: point_defence(table, self.target, len(party), "a boarder")]:
                ship.crew[marine].state = "dead"
        if marines(ship) and table.board.personal_boarding:
            storm(table, self.ship, self.target, marines(ship))
        elif marines(ship) or ship.docked == self.target:
            self._fight(table)
        else:
            table.tell(events.Action(f"None of {ship.name}'s boarders gets across."), self.ship)

    def _fight(self, table: CepheusTable) -> None:
        ship, enemy = table.board.ships[self.ship], table.board.ships[self.target]
        won, effect = contest(table, self.ship, _board_odds(table.board, self.task), f"board {enemy.name}")
        ship.boarding_edge = enemy.boarding_edge = 0
        if effect < 0:
            table.tell(events.Action("Neither side gains ground."), self.ship, self.target)
        elif effect < EXCEPTIONAL:
            (ship if won else enemy).boarding_edge = EDGE
            enemy.reactions *= not won
            table.tell(events.Action(f"The {'boarders' if won else 'defenders'} gain ground."), self.ship, self.target)
            land(table, Blow(self.ship, self.target, 1, internal=True))
        elif won:
            enemy.status, roll = Status.CAPTURED, table.roll(self.ship, 2, "the damage of the fight")
            table.tell(events.Out(f"{enemy.name} is captured.", roll), self.target, self.ship)
            land(table, Blow(self.ship, self.target, roll.total, internal=True))
        else:
            table.tell(events.Action("The boarders are driven off."), self.ship, self.target)


SECURITY = {"board": Action("security", _board_barred, _board, _board_odds, targeted=True, carries_over=True)}
