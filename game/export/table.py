"""A battle as a table: each ship's figures at the end of each turn."""

from typing import Any

from game.engine import events
from game.engine.ruleset import RuleSet
from game.engine.view import Account
from game.records.figures import turn_ends
from game.records.tables import as_csv


def table_of(rules: RuleSet[Any], account: Account) -> bytes:
    rows = []
    for end in turn_ends(account):
        board = rules.board.from_picture(account.picture_at(end))
        move = next((each for each in account.latest(events.Move, 1, end) if each.turn == board.turn), None)
        for index, ship in enumerate(board.ships):
            row = {
                "turn": board.turn,
                "number": index + 1,
                "ship": ship.name,
                "side": board.sides[ship.side],
                "status": ship.fate,
            }
            rows.append(row | rules.handouts.measurements(board, index, move))
    return as_csv(rows)
