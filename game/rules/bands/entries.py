"""What the record sheet of a ship on the band track says, on a screen and on paper."""

from typing import Any, Generic, TypeVar

from game.engine.glossary import meaning
from game.engine.sheets import Entry, Section, Sheet, make_sheet, soundness_of, store_entry, track_entry
from game.engine.upkeep import Upkeep
from game.rules.bands.board import SimpleBoard
from game.rules.bands.sheets import SheetShip
from game.rules.bands.track import BandBoard
from game.words import sentence_case

S = TypeVar("S", bound=SheetShip)


def track_sheet(board: BandBoard[Any], index: int, vitals: list[Entry], sections: list[Section]) -> Sheet:
    """The sheet begins with the range to the ship's target, while it has one."""
    ship = board.ships[index]
    if ship.fighting and (target := board.target_of(index)) is not None:
        value = f"{board.BANDS[board.band(index, target)]}, to {board.ships[target].name}"
        vitals = [Entry("Range", value, about=meaning("track", "range")), *vitals]
    return make_sheet(board, index, f"In space {ship.space}", vitals, sections)


class SimpleEntries(Generic[S]):
    """It makes the sheet of a rule set whose ships are damage tracks. A rule set overrides what it says otherwise."""

    TRACKS = "Damage tracks"  # the title of their section

    def __init__(self, name: str, upkeep: Upkeep[Any]) -> None:
        self.name = name
        self.upkeep = upkeep

    def record_sheet(self, board: SimpleBoard[S], index: int) -> Sheet:
        ship = board.ships[index]
        vitals = self.vitals(ship)
        if troubles := board.troubles(index):
            vitals.append(Entry("Situation", detail=sentence_case("; ".join(troubles))))
        stores = [
            store_entry(name.replace("-", " "), gauge, "")
            for name, gauge in self.upkeep.stores(ship).items()
            if gauge.now or gauge.full
        ]
        sections = [
            Section(self.TRACKS, self.tracks(ship)),
            Section("Weapons", self.weapons(ship)),
            Section("Stores", stores),
            Section("Ship and crew", [*self.particulars(ship), Entry("Crew skill", str(ship.skill))]),
        ]
        return track_sheet(board, index, vitals, sections)

    def vitals(self, ship: S) -> list[Entry]:
        """A beginner is shown these, with the range and the damage."""
        return [Entry("Health", ship.health_in_words, ship.health, soundness_of(ship.health, 1))]

    def tracks(self, ship: S) -> list[Entry]:
        return [self.track(ship, name) for name in ship.design.tracks]

    def track(self, ship: S, name: str) -> Entry:
        return track_entry(name, ship.taken(name), ship.design.tracks[name], meaning(self.name, name))

    def weapons(self, ship: S) -> list[Entry]:
        return []

    def particulars(self, ship: S) -> list[Entry]:
        return [Entry("Fitted", detail=". ".join(ship.design.particulars))] if ship.design.particulars else []
