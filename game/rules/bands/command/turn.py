"""The round: each captain rolls for points, then ships take one action each until all have done."""

from enum import StrEnum
from typing import ClassVar

from game.engine import events
from game.engine.checks import Margin, Roll
from game.engine.table import Procedure
from game.rules.bands.command.actions import Departments
from game.rules.bands.command.board import CommandBoard, CommandTable
from game.rules.bands.command.drama import department_test, talent, worth
from game.rules.bands.command.orders import Verb
from game.rules.bands.command.weapons import close_in, land_slugs
from game.rules.bands.rounds import Free, Round, Turn
from game.rules.offers import Action

QUIRK = 2  # what being manoeuvrable adds to initiative, and faulty systems take from it


class CommandRound(Round[CommandBoard], tag="command-round"):
    def initiative(self, table: CommandTable, index: int) -> Roll:
        ship = table.board.ships[index]
        modifiers = {
            "sensors": ship.design.sensors,
            **talent(ship, "pilot"),
            "manoeuvrable": QUIRK if ship.design.manoeuvrable else 0,
            "faulty systems": -QUIRK if ship.design.faulty_systems else 0,
        }
        return table.roll(index, 3, "initiative", modifiers)

    def play(self, table: CommandTable) -> list[Procedure[CommandBoard]]:
        for index in table.board.order:
            ship = table.board.ships[index]
            ship.begin_round()
            roll = table.attempt(index, department_test(ship, "captain", "command"), margin=Margin.OF_A_SUCCESS)
            ship.points = worth(roll)
            table.tell(events.Action(f"{ship.name}'s captain makes {ship.points or 'no'} CP.", roll), index)
        return [NextShip(), Arrivals()]


class NextShip(Procedure[CommandBoard], tag="next-move"):
    """Give the turn to the next ship that has not ended its round, if there is one."""

    place: int = 0  # in the order

    def run(self, table: CommandTable) -> None:
        board = table.board
        count = len(board.order)
        for place in range(self.place, self.place + count):
            index = board.order[place % count]
            if board.ships[index].fighting and not board.ships[index].finished:
                board.token = index
                table.then(CrewTurn(index), NextShip((place + 1) % count))
                return


class CrewTurn(Turn[CommandBoard], tag="move"):
    """A ship takes one action, or ends its round."""

    END: ClassVar[Action] = Action(Free.END_ROUND)
    NEED_NO_ENEMY: ClassVar[tuple[StrEnum, ...]] = (
        Verb.DUTY,
        Verb.STABILISE,
        Verb.SUPPORT,
        Verb.INTO_THE_FIRE,
        Verb.EVADE,
        Verb.ECM,
        Verb.DEFENSIVE_FIRE,
        Verb.REARRANGE,
    )

    def has_more_to_give(self, board: CommandBoard) -> bool:
        ship = board.ships[self.ship]
        return bool(ship.points or ship.supported)

    def prompt(self, board: CommandBoard) -> str:
        return f"{board.ships[self.ship].points} CP to spend. Make one move."

    def actions(self, board: CommandBoard, target: int) -> Departments:
        return Departments(board, self.ship, target)

    def end(self, table: CommandTable) -> None:
        ship = table.board.ships[self.ship]
        ship.finished = True
        ship.points = 0
        table.show(self.ship)


class Arrivals(Procedure[CommandBoard], tag="arrivals"):
    """Torpedoes close in, and last round's railgun hits land if their gunners have been idle."""

    def run(self, table: CommandTable) -> None:
        table.board.token = None
        close_in(table)
        land_slugs(table, lambda slug: slug.fired < table.board.turn)
