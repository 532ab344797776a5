"""Cannon, railguns and torpedoes, from the shot to the hit."""

from collections.abc import Callable

from game.engine import events
from game.engine.checks import Check
from game.engine.table import Procedure
from game.rules.bands.command.drama import UNOPPOSED, drama_die, stunt_points, task
from game.rules.bands.command.losses import Hit
from game.rules.bands.command.sheet import BANDS, CLOSE, MEDIUM, WEAPONS, CommandBoard, CommandTable, Slug, Torpedo
from game.rules.bands.offers import first_of

COUNTERS: dict[str, Callable[[CommandBoard, Torpedo], bool]] = {
    "evade": lambda board, torpedo: board.turn - torpedo.launched < 2,
    "ecm": lambda board, torpedo: torpedo.band <= MEDIUM,
    "defensive fire": lambda board, torpedo: torpedo.band == CLOSE,
}
"""The torpedoes that each move can wear down."""


def exposed(board: CommandBoard, index: int, move: str) -> list[Torpedo]:
    return [torpedo for torpedo in board.aimed_at(index) if COUNTERS[move](board, torpedo)]


def wear_down(table: CommandTable, index: int, move: str, amount: int) -> None:
    board = table.board
    for torpedo in exposed(board, index, move) if amount else ():
        torpedo.accuracy -= amount
        board.torpedoes = [each for each in board.torpedoes if each.accuracy > 0]
        fate = f"is down to accuracy {torpedo.accuracy}" if torpedo.accuracy > 0 else "is lost"
        table.tell(events.Action(f"A torpedo at {BANDS[torpedo.band]} range {fate}."), index)


def cannot_fire(board: CommandBoard, index: int, target: int, weapon: str) -> str:
    ship, reach = board.ships[index], WEAPONS[weapon].reach
    return first_of(
        (ship.offline == weapon, "it is offline"),
        (weapon == "railgun" and ship.taken("reactor offline"), "the reactor is offline"),
        (weapon == "torpedo" and not ship.torpedoes, "there are none left"),
        (ship.fired.count(weapon) >= ship.design.mounts[weapon], "each weapon fires once a round"),
        (board.gap(index, target) > reach, f"it reaches only {BANDS[reach]} range"),
    )


def attack_test(board: CommandBoard, index: int, target: int, weapon: str) -> Check:
    ship, enemy = board.ships[index], board.ships[target]
    needs = UNOPPOSED if weapon == "torpedo" else enemy.defence
    return task(ship, "gunnery", f"the {weapon}", needs, aim=ship.aim)


class Fire(Procedure[CommandBoard], tag="fire"):
    ship: int
    target: int
    weapon: str

    def run(self, table: CommandTable) -> None:
        board, ship, enemy = table.board, table.board.ships[self.ship], table.board.ships[self.target]
        if not enemy.fighting or cannot_fire(board, self.ship, self.target, self.weapon):
            return
        roll = table.attempt(self.ship, attack_test(board, self.ship, self.target, self.weapon))
        band, ship.aim = board.band(self.ship, self.target), 0
        ship.fired.append(self.weapon)
        if self.weapon == "torpedo":
            accuracy, text = drama_die(roll) + stunt_points(roll), f"{ship.name} gets no torpedo lock on {enemy.name}."
            if roll.success:
                ship.launched += 1
                board.torpedoes.append(Torpedo(self.ship, self.target, band, accuracy, board.turn))
                text = f"{ship.name} launches a torpedo at {enemy.name}, with accuracy {accuracy}."
            table.tell(events.Action(text, roll), self.ship)
            return
        outcome = "misses" if not roll.success else "hits" if band == CLOSE else "is on its way to hit"
        if roll.success:
            boost = ship.live_boost
            ship.boost -= boost
            if band == CLOSE:
                table.then(Hit(self.ship, self.target, self.weapon, boost))
            else:
                board.slugs.append(Slug(self.ship, self.target, boost, board.turn))
        table.tell(events.Shot(f"{ship.name}'s {self.weapon} {outcome} {enemy.name}.", roll), self.ship, self.target)


def land_slugs(table: CommandTable, due: Callable[[Slug], bool]) -> None:
    board = table.board
    table.then(*(Hit(each.owner, each.target, "railgun", each.boost) for each in board.slugs if due(each)))
    board.slugs = [each for each in board.slugs if not due(each)]


def close_in(table: CommandTable) -> None:
    """A torpedo hits from close range, though never in the round of its launch. The others come a band nearer."""
    board, hits = table.board, []
    flying, board.torpedoes = board.torpedoes, []
    for torpedo in (each for each in flying if board.ships[each.target].fighting):
        if torpedo.band == CLOSE and torpedo.launched < board.turn:
            hits.append(Hit(torpedo.owner, torpedo.target, "torpedo"))
        else:
            torpedo.band = max(CLOSE, torpedo.band - 1)
            board.torpedoes.append(torpedo)
    for hit in hits:
        table.tell(events.Missile(f"A torpedo strikes {board.ships[hit.target].name}."), hit.ship, hit.target)
    table.then(*hits)
