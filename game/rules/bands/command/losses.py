"""Hits, and the Losses that a ship takes to survive them."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Roll, totals
from game.engine.harm import Cause, DamageOdds, reasons_for_a_roll, what_stopped_it
from game.engine.orders import Order
from game.engine.table import Procedure
from game.rules.bands.command.board import CommandBoard, CommandTable
from game.rules.bands.command.classes import HULLS, LOSSES, MOST_STEPS, SERIOUS, WEAPONS, Hull
from game.rules.bands.command.orders import TakeLoss, Verb
from game.rules.bands.command.sheet import CommandShip
from game.rules.offers import Action, Choice, Offer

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


def _outcomes(harm: Roll, soak: Roll, hull: Hull) -> Iterator[tuple[int, float]]:
    """Yield each amount that might have got through a Hull, with its chance. Only a lone die has other than 6 sides."""
    soaks = dict.fromkeys(range(1, hull.sides + 1), 1 / hull.sides) if hull.dice == 1 else totals(hull.dice)
    for rolled, chance in totals(len(harm.dice)).items():
        for soaked, share in soaks.items():
            stopped = max(0, soaked + sum(soak.modifiers.values()))
            yield max(0, rolled + sum(harm.modifiers.values()) - stopped), chance * share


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
        table.tell(events.Harm(f"The {self.weapon} does {harm.total} to {target.name}.", harm), self.ship)
        hull = HULLS[target.design.size]
        modifiers = {"hull": 0 if hull.dice else 1, "hull Loss": -target.taken("hull")}
        soak = table.roll(self.target, hull.dice, "the Hull", modifiers, hull.sides)
        through = max(0, harm.total - max(0, soak.total))
        if table.logged:
            reasons = *reasons_for_a_roll(harm), *what_stopped_it(harm.total, {"Hull": soak.total})
            cause = Cause(f"{table.board.ships[self.ship].name}'s {self.weapon}", reasons, through)
            text = cause.after(f"{target.name}'s Hull lets {through or 'none'} through")
            odds = DamageOdds.among(through, _outcomes(harm, soak, hull))
            table.tell(events.Damage(text, soak, cause=cause, odds=odds, amount=through), self.target, self.ship)
        if through:
            table.then(TakeLosses(self.target, through))


class TakeLosses(Choice[CommandBoard], tag="take-losses"):
    """Two steps cancel 1d6, twice a hit at most. A serious Loss cancels 2d6. Damage left over takes the ship out."""

    ANSWERS: ClassVar[tuple[type[Order], ...]] = (TakeLoss,)
    KIND = "losses"
    AMID_A_HIT = True

    damage: int
    steps: int = 0  # taken so far against this hit

    @property
    def mid_pair(self) -> bool:
        return self.steps % 2 == 1

    def prompt(self, board: CommandBoard) -> str:
        if self.mid_pair:
            return f"{self.damage} damage to cancel. Take the second Loss of the pair."
        return f"{self.damage} damage to cancel: 1d6 for two Losses, or 2d6 for a serious one."

    def _can_take(self, ship: CommandShip) -> list[str]:
        losses = []
        room = sum(MOST_STEPS - ship.taken(loss) for loss in LOSSES)
        to_finish_pair = 1 if self.mid_pair else 2
        if self.steps < MOST_STEPS_A_HIT and room >= to_finish_pair:
            losses += [loss for loss in LOSSES if ship.taken(loss) < MOST_STEPS]
        if not self.mid_pair:
            losses += [loss for loss in SERIOUS if not ship.taken(loss)]
        return [loss for loss in losses if ship.loaded or loss != "weapon offline"]

    def offers(self, board: CommandBoard) -> Iterator[Offer]:
        losses = self._can_take(board.ships[self.ship])
        for loss in losses:
            row = "Serious" if loss in SERIOUS else "Loss"
            yield Offer(row, TakeLoss(loss), EFFECTS[loss], partial(self._lose, loss), again=False)
        if not losses:
            yield Offer("Loss", Action(Verb.GO_DOWN), "", self._go_down, again=False)

    def _go_down(self, table: CommandTable) -> None:
        table.put_out(self.ship, Status.DESTROYED, "has nothing left to give, and is taken out")

    def _lose(self, loss: str, table: CommandTable) -> None:
        ship = table.board.ships[self.ship]
        ship.mark(loss, 1)
        text = f"{ship.name} takes a Loss: {loss}"
        steps = self.steps
        if loss not in SERIOUS:
            text += f" {ship.taken(loss)}"
            steps += 1
        damage = self.damage
        roll = None
        if loss in SERIOUS or self.mid_pair:
            roll = table.roll(self.ship, 2 if loss in SERIOUS else 1, "cancelling damage")
            damage = max(0, damage - roll.total)
            text += f". That leaves {damage or 'no'} damage"
        callout = loss.capitalize() if loss in SERIOUS else f"{loss.capitalize()} Loss {ship.taken(loss)}"
        table.tell(events.Damage(f"{text}.", roll, callout=callout, part=loss), self.ship)
        if damage:
            table.then(TakeLosses(self.ship, damage, steps))
