"""What a lite ship's record sheet says."""

from game.engine.sheets import Entry, left_in_words, soundness_of
from game.rules.bands.entries import SimpleEntries
from game.rules.bands.lite.sheet import LiteShip


class LiteEntries(SimpleEntries[LiteShip]):
    TRACKS = "Characteristics"

    def vitals(self, ship: LiteShip) -> list[Entry]:
        full = sum(ship.design.tracks.values())
        left = max(0, ship.points_left)
        about = "The sum of its characteristics. At 0 the ship is destroyed."
        return [Entry("Points", left_in_words(left, full), left / full, soundness_of(left, full), about)]

    def particulars(self, ship: LiteShip) -> list[Entry]:
        entries = [Entry("Crew", f"{ship.design.crew}, with one action each")]
        if ship.design.troops:
            entries.append(Entry("Troops", str(ship.design.troops)))
        return entries
