"""The endings that every rule set shares."""

from typing import Any

from game.engine.table import Table


def judge_survivors(table: Table[Any]) -> None:
    """The last side able to fight wins. A side that is alone from the start flies on."""
    board = table.board
    standing = {ship.side for ship in board.ships if ship.fighting}
    if not standing:
        table.finish(None, "no side is left in the fight")
    elif len(standing) == 1 < len(board.sides):
        table.finish(standing.pop(), "the last side able to fight")


def judge_turn(table: Table[Any]) -> None:
    """At the end of a turn, the turn limit counts too."""
    judge_survivors(table)
    if table.board.result is None and table.board.turn >= table.board.turn_limit:
        table.finish(None, "the turn limit is reached")


def surrender(table: Table[Any], ships: list[int]) -> None:
    for index in ships:
        ship = table.board.ships[index]
        ship.status = "surrendered"
        table.tell("out", f"{ship.name} surrenders.", index)
    judge_survivors(table)
