"""The captain of a ship under the command rules."""

from game.captains.officer import Officer, Wishes
from game.rules.bands.command.sheet import CLOSE, DEPARTMENTS, LOSSES, MEDIUM, WEAPONS, CommandBoard
from game.rules.bands.command.weapons import attack_test, cannot_fire, exposed

BURDEN = {"collateral": 1.0, "hull": 2.5, "manoeuvrability": 1.2, "sensors": 0.6, "weapons": 2.0}
GIVERS = ("bridge", "engineering", "pilot", "gunnery")  # in the order in which they are spared for duty


class CommandOfficer(Officer[CommandBoard]):
    FINER_POINTS = ("support", "stabilise", "aim", "boost", "evade")

    def reach(self) -> int:
        return max((WEAPONS[name].reach for name in self.ship.loaded), default=-1)

    def wishes(self) -> Wishes:
        if self.kind != "losses":
            yield from self._moves()
            return
        for loss in sorted(LOSSES, key=lambda loss: BURDEN[loss] * (1 + 0.3 * self.ship.taken(loss))):
            yield loss, "This Loss hampers you least."
        yield "reactor offline", "Only a serious Loss can save the ship."

    def _plan(self) -> list[tuple[str, str, int, str]]:
        """What is still worth doing this round: the order, its department, its cost and the reason."""
        board, ship, index, target = self.board, self.ship, self.index, self.target or 0
        gap, weapons = board.gap(index, target), ship.loaded
        ready = [name for name in reversed(weapons) if not cannot_fire(board, index, target, name)]
        several = sum(ship.design.mounts[name] - ship.fired.count(name) for name in ready) > 1
        shot = ("fire all", 3) if several else (f"fire {ready[0] if ready else ''}", 2)
        wanted_gap = min((WEAPONS[name].reach for name in weapons), default=gap)
        if wanted_gap == CLOSE and "railgun" in weapons and board.ships[target].design.cannons >= ship.design.cannons:
            wanted_gap = MEDIUM
        long_shot = bool(ready) and attack_test(board, index, target, ready[0]).chance() < 0.2
        threat = any(torpedo.band == CLOSE for torpedo in board.aimed_at(index))
        plan = (
            (threat and ship.design.cannons, "defensive fire", "gunnery", 1, "A torpedo is about to hit."),
            (threat, "ecm", "bridge", 2, "A torpedo is about to hit."),
            (ship.taken("reactor offline"), "rearrange reactor offline", "engineering", 1, "The reactor comes first."),
            (ship.taken("weapon offline"), "rearrange weapon offline", "engineering", 1, "Bring the weapon back."),
            (self.leaving, "escape", "pilot", 3, "Two bands past long range is away."),
            (long_shot and not ship.aim, "aim gunnery", "gunnery", 2, "Without aim the shot is all but hopeless."),
            (ready and not self.leaving, shot[0], "gunnery", shot[1], "Fire while the points last."),
            (gap > wanted_gap and not self.leaving, "chase", "pilot", 2, "Your guns need a shorter range."),
            (exposed(board, index, "ecm"), "ecm", "bridge", 2, "Wear the torpedo down before it arrives."),
            (exposed(board, index, "evade"), "evade", "pilot", 2, "A young torpedo can still be shaken off."),
            (ship.taken("weapons"), "rearrange weapons", "engineering", 1, "Each step mended is +1 to hit."),
            (not ship.aim and weapons, "aim bridge", "bridge", 2, "It adds to the next attack, whenever that is."),
            (not ship.boost and weapons, "boost", "engineering", 1, "It adds to the next gun's hit."),
        )
        offers = self.offers.all
        return [
            (order, department, cost, reason)
            for worth_it, order, department, cost, reason in plan
            if worth_it and order in offers and (order in self.offers or offers[order].barred.startswith("it costs"))
        ]

    def _moves(self) -> Wishes:
        ship, plan = self.ship, self._plan()
        needed = {department for _, department, _, _ in plan[:2]}
        yield from self.choose_target()
        for order, department, cost, reason in plan:
            if cost > 1 and "captain" not in ship.on_duty:
                yield f"support {department}", f"It saves two points on: {order}."
            yield order, reason
            helpers = [each for each in GIVERS if each not in needed and each != department]
            for helper in [each for each in DEPARTMENTS if each in ship.active and each not in ship.on_duty]:
                yield f"stabilise {helper}", f"You need points for: {order}."
            yield from ((f"duty {helper}", f"You need points for: {order}.") for helper in helpers)
            yield from [("into the fire", f"You need points for: {order}.")] * (ship.taken("collateral") < 2)
