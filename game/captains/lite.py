"""The captain of a lite ship."""

from game.captains.officer import Officer, Wishes
from game.rules.bands.lite.sheet import BANDS, POWER, REACH, LiteBoard

SPARED_LAST = ("size", "jump drive", "cargo", POWER, "agility", "missiles", "beams", "defences")
WRECKED_FIRST = ("defences", "beams", "missiles", "agility", POWER)


class LiteOfficer(Officer[LiteBoard]):
    FINER_POINTS = ("analyse", "evade", "launch")

    def reach(self) -> int:
        """Counting what Auxiliary Power could mend."""
        ship = self.ship
        usable = (name for name in REACH if ship.score(name) or (ship.taken(name) and ship.score(POWER)))
        return max((REACH[name] for name in usable), default=-1)

    def wishes(self) -> Wishes:
        if "Inflict" in self.offers.rows():
            yield from ((name, "This is what it can least do without.") for name in WRECKED_FIRST)
        elif self.kind == "allocate":
            yield from ((name, "This counts for least in a fight.") for name in SPARED_LAST)
        elif self.kind == "range":
            yield from [("escape", "There is nothing to stay for.")] * self.leaving
            yield f"range {BANDS[self._best_band()]}", "Your weapons tell more than theirs from there."
        else:
            yield from self._crew()

    def _best_band(self) -> int:
        ship, enemy = self.ship, self.board.ships[self.target or 0]

        def edge(band: int) -> tuple[bool, int]:
            ours, theirs = (sum(each.score(n) for n in REACH if REACH[n] >= band) for each in (ship, enemy))
            return band <= self.reach(), ours - theirs

        return max(reversed(range(len(BANDS))), key=edge)

    def _crew(self) -> Wishes:
        ship, band = self.ship, self.board.band(self.index, self.target or 0)
        shots = [f"fire {weapon}" for weapon in REACH if f"fire {weapon}" in self.offers]
        spare = ship.design.crew - len(ship.done) - len(shots) - (not ship.evading and ship.score("agility") > 0)
        odds = self.offers.all["chase"].odds if "chase" in self.offers else None
        fleeing = any(
            goal.objective.kind in ("escape", "escort") for goal in self.board.goals if goal.side != ship.side
        )
        chases = odds is not None and (not fleeing or odds.chance() > 0.6)  # a lost chase helps them away
        yield from self.choose_target()
        yield from [("chase", "Three velocity points get you away.")] * self.leaving
        for name in ("beams", "missiles", "defences", "agility"):
            if spare > 0 or (name in REACH and not ship.score(name)):
                yield f"reroute {name}", f"Auxiliary Power is no use until it mends the {name}."
        yield from [("chase", "The target is out of reach.")] * (chases and band > self.reach())
        yield from [("analyse", "A spare hand gives +1 to hit.")] * (bool(shots) and spare > 0)
        yield from ((order, "Each weapon can fire once a round.") for order in shots)
        yield "evade", "Attacks must then beat your pilot as well."
        yield from ((order, "Another gun, and another target.") for order in self.offers if order.startswith("launch"))
        yield from [("chase", "There is a better range than this.")] * (chases and self._best_band() > band)
