"""The paper of the rule sets whose record sheets are damage tracks."""

from collections.abc import Sequence
from typing import Any

from game.engine import events
from game.engine.supplies import Grid, Handouts
from game.folders import asset
from game.rules.bands.board import SimpleBoard
from game.rules.boarding.handouts import at_their_posts
from game.rules.boarding.interior import Fighter


class SimpleHandouts(Handouts[SimpleBoard[Any]]):
    def __init__(self, name: str, tables: Sequence[Grid] = (), tracks: Sequence[str] = ()) -> None:
        """The summary is the rule set's help, then its `tables`. Give `tracks` if a ship may lack some of them."""
        self.name = name
        self.tables = tables
        self.tracks = tracks

    def summary(self) -> list[Grid]:
        topics = [[topic, text] for topic, text in asset("help")[self.name].items() if topic != "Orders"]
        if afterwards := asset("glossary")["repairs"].get(self.name):
            topics.append(["Afterwards", afterwards])
        return [[["Topic", "In short"], *topics], *self.tables]

    def measurements(self, board: SimpleBoard[Any], index: int, move: events.Move | None) -> dict[str, object]:
        ship = board.ships[index]
        band = board.nearest_band(index)
        row: dict[str, object] = {"position": ship.space, "nearest_enemy": "" if band is None else board.BANDS[band]}
        for name in self.tracks or ship.design.tracks:
            row[name.replace(" ", "_")] = ship.reading(name) if name in ship.design.tracks else ""
        return row


class BoardersHandouts(SimpleHandouts):
    """The paper of such a rule set that also has fights aboard."""

    def fighters(self, board: SimpleBoard[Any], index: int) -> list[Fighter]:
        ship = board.ships[index]
        return at_their_posts(ship, [*ship.people, *ship.unlisted_people()])
