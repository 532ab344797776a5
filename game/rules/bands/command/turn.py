"""The round: each captain rolls for points, then ships take one move each until all have done."""

from collections.abc import Iterator
from typing import ClassVar

from game.engine import events
from game.engine.checks import Roll
from game.engine.table import Procedure
from game.rules.bands.command.drama import talent, task, worth
from game.rules.bands.command.moves import Moves
from game.rules.bands.command.sheet import CommandBoard, CommandTable
from game.rules.bands.command.weapons import close_in, land_slugs
from game.rules.bands.offers import Offer
from game.rules.bands.rounds import Round, Turn

TAG = 2  # on initiative


class CommandRound(Round[CommandBoard], tag="command-round"):
    def initiative(self, table: CommandTable, index: int) -> Roll:
        ship = table.board.ships[index]
        tags = {"manoeuvrable": TAG * ship.design.manoeuvrable, "faulty systems": -TAG * ship.design.faulty_systems}
        return table.roll(index, 3, "initiative", {"sensors": ship.design.sensors} | talent(ship, "pilot") | tags)

    def play(self, table: CommandTable) -> list[Procedure[CommandBoard]]:
        for index in table.board.order:
            ship = table.board.ships[index]
            ship.done, ship.active, ship.on_duty, ship.fired = [], [], [], []
            ship.finished, ship.supported, ship.evasion = False, None, 0
            roll = table.attempt(index, task(ship, "captain", "command"))
            ship.points = worth(roll)
            table.tell(events.Action(f"{ship.name}'s captain makes {ship.points or 'no'} CP.", roll), index)
        return [NextMove(), Arrivals()]


class NextMove(Procedure[CommandBoard], tag="next-move"):
    place: int = 0

    def run(self, table: CommandTable) -> None:
        board, count = table.board, len(table.board.order)
        for place in range(self.place, self.place + count):
            index = board.order[place % count]
            if board.ships[index].fighting and not board.ships[index].finished:
                board.token = index
                table.then(Move(index), NextMove((place + 1) % count))
                return


class Move(Turn[CommandBoard], tag="move"):
    END: ClassVar[str] = "end round"
    ALONE: ClassVar[tuple[str, ...]] = (
        "duty",
        "stabilise",
        "support",
        "into the fire",
        "evade",
        "ecm",
        "defensive fire",
        "rearrange",
    )

    def has_more_to_give(self, board: CommandBoard) -> bool:
        ship = board.ships[self.ship]
        return bool(ship.points or ship.supported)

    def prompt(self, board: CommandBoard) -> str:
        return f"{board.ships[self.ship].points} CP to spend. Make one move."

    def actions(self, board: CommandBoard, target: int) -> Iterator[Offer]:
        return Moves(board, self.ship, target).offers()

    def end(self, table: CommandTable) -> None:
        ship = table.board.ships[self.ship]
        ship.finished, ship.points = True, 0
        table.show(self.ship)


class Arrivals(Procedure[CommandBoard], tag="arrivals"):
    """Torpedoes close in, and last round's railgun hits land if their gunners have been idle."""

    def run(self, table: CommandTable) -> None:
        table.board.token = None
        close_in(table)
        land_slugs(table, lambda slug: slug.fired < table.board.turn)
