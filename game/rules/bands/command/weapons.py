"""Cannon, railguns and torpedoes, from the shot to the hit."""

from collections.abc import Callable

from game.engine import events
from game.engine.checks import Check, Margin, Roll
from game.engine.table import Procedure
from game.rules.bands.command.board import CommandBoard, CommandTable, Slug, Torpedo
from game.rules.bands.command.classes import BANDS, CLOSE, MEDIUM, WEAPONS
from game.rules.bands.command.drama import UNOPPOSED, department_test, drama_die, stunt_points
from game.rules.bands.command.losses import Hit
from game.rules.bands.command.orders import Verb
from game.rules.offers import Bar, Barred

COUNTERS: dict[Verb, Callable[[CommandBoard, Torpedo], bool]] = {
    Verb.EVADE: lambda board, torpedo: board.turn - torpedo.launched < 2,
    Verb.ECM: lambda board, torpedo: torpedo.band <= MEDIUM,
    Verb.DEFENSIVE_FIRE: lambda board, torpedo: torpedo.band == CLOSE,
}
"""The torpedoes that each action can wear down."""


def exposed(board: CommandBoard, index: int, verb: Verb) -> list[Torpedo]:
    return [torpedo for torpedo in board.aimed_at(index) if COUNTERS[verb](board, torpedo)]


def wear_down(table: CommandTable, index: int, verb: Verb, amount: int) -> None:
    board = table.board
    for torpedo in exposed(board, index, verb):
        torpedo.accuracy -= amount
        board.torpedoes = [each for each in board.torpedoes if each.accuracy > 0]
        fate = f"is down to accuracy {torpedo.accuracy}" if torpedo.accuracy > 0 else "is lost"
        callout = "" if torpedo.accuracy > 0 else "Torpedo stopped"
        table.tell(events.Action(f"A torpedo at {BANDS[torpedo.band]} range {fate}.", callout=callout), index)


def cannot_fire(board: CommandBoard, index: int, target: int, weapon: str) -> Bar | None:
    ship = board.ships[index]
    reach = WEAPONS[weapon].reach
    if ship.offline == weapon:
        return Bar(Barred.DAMAGE, "it is offline")
    if weapon == "railgun" and ship.powerless:
        return ship.powerless
    if weapon == "torpedo" and not ship.torpedoes:
        return Bar(Barred.AMMUNITION, "there are none left")
    if ship.fired.count(weapon) >= ship.design.mounts[weapon]:
        return Bar(Barred.DONE, "each weapon fires once a round")
    if board.gap(index, target) > reach:
        return Bar(Barred.POSITION, f"it reaches only {BANDS[reach]} range")
    return None


def ready_mounts(board: CommandBoard, index: int, target: int) -> list[str]:
    """The kind of each mount that can fire, the heaviest last."""
    ship = board.ships[index]
    ready = []
    for weapon, count in ship.design.mounts.items():
        if (unfired := count - ship.fired.count(weapon)) and not cannot_fire(board, index, target, weapon):
            ready += [weapon] * unfired
    return ready


def attack_test(board: CommandBoard, index: int, target: int, weapon: str) -> Check:
    ship = board.ships[index]
    needs = UNOPPOSED if weapon == "torpedo" else board.ships[target].defence
    return department_test(ship, "gunnery", f"the {weapon}", needs, aim=ship.aim)


class Fire(Procedure[CommandBoard], tag="fire"):
    ship: int
    target: int
    weapon: str

    def run(self, table: CommandTable) -> None:
        board = table.board
        if not board.ships[self.target].fighting or cannot_fire(board, self.ship, self.target, self.weapon):
            return
        board.break_the_peace(self.ship, self.target)
        margin = Margin.OF_A_SUCCESS if self.weapon == "torpedo" else Margin.NEVER
        roll = table.attempt(self.ship, attack_test(board, self.ship, self.target, self.weapon), margin=margin)
        ship = board.ships[self.ship]
        ship.aim = 0
        ship.fired.append(self.weapon)
        if self.weapon == "torpedo":
            self._launch(table, roll)
        else:
            self._shoot(table, roll)

    def _launch(self, table: CommandTable, roll: Roll) -> None:
        board = table.board
        ship = board.ships[self.ship]
        enemy = board.ships[self.target]
        if roll.success:
            accuracy = drama_die(roll) + stunt_points(roll)
            band = board.band(self.ship, self.target)
            ship.launched += 1
            board.torpedoes.append(Torpedo(self.ship, self.target, band, accuracy, board.turn))
            text = f"{ship.name} launches a torpedo at {enemy.name}, with accuracy {accuracy}."
        else:
            text = f"{ship.name} gets no torpedo lock on {enemy.name}."
        table.tell(events.Action(text, roll, callout="Torpedo away" if roll.success else ""), self.ship)

    def _shoot(self, table: CommandTable, roll: Roll) -> None:
        board = table.board
        ship = board.ships[self.ship]
        outcome = "misses"
        in_flight = roll.success and board.band(self.ship, self.target) != CLOSE
        if roll.success:
            boost = ship.live_boost
            ship.boost -= boost
            if in_flight:
                outcome = "is on its way to hit"
                board.slugs.append(Slug(self.ship, self.target, boost, board.turn))
            else:
                outcome = "hits"
                table.then(Hit(self.ship, self.target, self.weapon, boost))
        text = f"{ship.name}'s {self.weapon} {outcome} {board.ships[self.target].name}."
        table.tell(
            events.Shot(text, roll, callout="Slug away" if in_flight else "", in_flight=in_flight),
            self.ship,
            self.target,
        )


def land_slugs(table: CommandTable, due: Callable[[Slug], bool]) -> None:
    board = table.board
    if not board.slugs:
        return
    table.then(*(Hit(each.owner, each.target, "railgun", each.boost) for each in board.slugs if due(each)))
    board.slugs = [each for each in board.slugs if not due(each)]


def close_in(table: CommandTable) -> None:
    """A torpedo hits from close range, though never in the round of its launch. The others come a band nearer."""
    board = table.board
    flying = [each for each in board.torpedoes if board.ships[each.target].fighting]
    board.torpedoes = []
    hits = []
    for torpedo in flying:
        if torpedo.band == CLOSE and torpedo.launched < board.turn:
            hits.append(Hit(torpedo.owner, torpedo.target, "torpedo"))
        else:
            torpedo.band = max(CLOSE, torpedo.band - 1)
            board.torpedoes.append(torpedo)
    for hit in hits:
        table.tell(events.Missile(f"A torpedo strikes {board.ships[hit.target].name}."), hit.ship, hit.target)
    table.then(*hits)
