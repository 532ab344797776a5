"""What a lite ship's record sheet says."""

from game.engine.sheets import Entry, soundness_of
from game.rules.bands.entries import SimpleEntries
from game.rules.bands.lite.sheet import LiteShip


class LiteEntries(SimpleEntries[LiteShip]):
    TRACKS = "Characteristics"

    def vitals(self, ship: LiteShip) -> list[Entry]:
        about = "The sum of its characteristics. At 0 the ship is destroyed."
        left = max(0, ship.health)
        return [Entry("Points", ship.health_in_words, left, soundness_of(left, 1), about)]

    def particulars(self, ship: LiteShip) -> list[Entry]:
        entries = [Entry("Crew", f"{ship.design.crew}, with one action each")]
        if ship.design.troops:
            entries.append(Entry("Troops", str(ship.design.troops)))
        return entries
