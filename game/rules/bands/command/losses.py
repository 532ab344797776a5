"""Hits, and the Losses that a ship takes to survive them."""

from collections.abc import Iterator
from functools import partial

from game.engine import events
from game.engine.board import Status
from game.engine.table import Procedure
from game.rules.bands.command.sheet import HULLS, LOSSES, MOST_STEPS, WEAPONS, CommandBoard, CommandTable
from game.rules.bands.offers import Choice, Offer
from game.rules.bands.sheets import put_out

MOST_STEPS_A_HIT = 4
EFFECTS = {
    "collateral": "−1 a step to the captain and the engineers.",
    "hull": "−1 a step to the Hull roll.",
    "manoeuvrability": "−1 a step to the pilot.",
    "sensors": "−1 a step to the bridge.",
    "weapons": "−1 a step to gunnery.",
    "reactor offline": "No flying, railguns or boosts.",
    "weapon offline": "The heaviest kind of weapon cannot fire.",
}


class Hit(Procedure[CommandBoard], tag="hit"):
    ship: int
    target: int
    weapon: str
    boost: int = 0

    def run(self, table: CommandTable) -> None:
        target = table.board.ships[self.target]
        if not target.fighting:
            return
        harm = table.roll(self.ship, WEAPONS[self.weapon].dice, "damage", {"boost": self.boost})
        table.tell(events.Damage(f"The {self.weapon} does {harm.total} to {target.name}.", harm), self.ship)
        hull = HULLS[target.design.size]
        modifiers = {"hull": int(not hull.dice), "hull Loss": -target.taken("hull")}
        soak = table.roll(self.target, hull.dice, "the Hull", modifiers, hull.sides)
        through = max(0, harm.total - max(0, soak.total))
        table.tell(events.Damage(f"{target.name}'s Hull lets {through or 'none'} through.", soak), self.target)
        if through:
            table.then(TakeLosses(self.target, through))


class TakeLosses(Choice[CommandBoard], tag="take-losses"):
    """Two steps cancel 1d6, twice a hit at most. A serious Loss cancels 2d6. Damage left over takes the ship out."""

    KIND = "losses"

    damage: int
    steps: int = 0

    def prompt(self, board: CommandBoard) -> str:
        if self.steps % 2:
            return f"{self.damage} damage to cancel. Take the second Loss of the pair."
        return f"{self.damage} damage to cancel: 1d6 for two Losses, or 2d6 for a serious one."

    def offers(self, board: CommandBoard) -> Iterator[Offer]:
        ship = board.ships[self.ship]
        room = sum(MOST_STEPS - ship.taken(loss) for loss in LOSSES)
        steps = self.steps < MOST_STEPS_A_HIT and room >= 2 - self.steps % 2
        losses = [
            loss
            for loss, most in ship.design.tracks.items()
            if ship.taken(loss) < most and (steps if loss in LOSSES else self.steps % 2 == 0)
            if ship.loaded or loss != "weapon offline"
        ]
        for loss in losses:
            row = "Loss" if loss in LOSSES else "Serious"
            yield Offer(row, loss, EFFECTS[loss], partial(self._lose, loss), again=False)
        if not losses:
            end = partial(
                put_out, index=self.ship, status=Status.DESTROYED, words="has nothing left to give, and is taken out"
            )
            yield Offer("Loss", "go down", "", end, again=False)

    def _lose(self, loss: str, table: CommandTable) -> None:
        ship, steps, damage = table.board.ships[self.ship], self.steps + (loss in LOSSES), self.damage
        ship.mark(loss, 1)
        text, roll = f"{ship.name} takes a Loss: {loss}" + f" {ship.taken(loss)}" * (loss in LOSSES), None
        if steps % 2 == 0:
            roll = table.roll(self.ship, 1 if loss in LOSSES else 2, "cancelling damage")
            damage = max(0, damage - roll.total)
            text += f". That leaves {damage or 'no'} damage"
        table.tell(events.Damage(f"{text}.", roll), self.ship)
        if damage:
            table.then(TakeLosses(self.ship, damage, steps))
