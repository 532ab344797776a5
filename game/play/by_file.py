"""Playing by file: the record is sent between the players, so it may hold no secret."""

from contextlib import suppress

from msgspec.structs import replace

from game.engine import events
from game.engine.loop import tidy
from game.engine.orders import Order, Sealed, read_common
from game.engine.view import first_unrevealed
from game.errors import IllegalOrder
from game.play import keeping
from game.play.match import Match


def can_seal(match: Match) -> bool:
    return bool(match.decision and match.decision.can_wait and not match.unsealing)


def as_it_travels(match: Match, order: Order | str) -> Order | str:
    """A seal in place of a hidden order, once that is known to be legal."""
    text = tidy(str(order))
    if read_common(text) == Sealed() and match.decision and match.decision.side in match.people:
        raise IllegalOrder("Give your plot: the game seals it for you.")
    if not can_seal(match) or read_common(text):
        return order
    match.rehearse(text)
    return keeping.seal(text)


def seal_earlier_orders(match: Match) -> None:
    """Give again, under seal, the hidden orders from before the battle was to be sent anywhere."""
    first = first_unrevealed(match.history)
    steps = match.history.steps[first:]
    if match.unsealing or all(step.sealed or step.overheard for step in steps if step.hidden):
        return
    match.rewind(first)
    for step in steps:
        needs_a_seal = step.hidden and not (step.sealed or step.overheard)
        match.repeat(replace(step, order=str(keeping.seal(step.order))) if needs_a_seal else step)


def go_on_unattended(match: Match, present: int) -> None:
    """Open the seals that this computer keeps, once all are in. `present` is the side that has the file."""
    with suppress(IllegalOrder):  # the referee has made a sealed order illegal, so its ship will coast
        while match.unsealing and (opened := keeping.look_up_seal(match.unsealing.digest or "")):
            match.give(opened, unattended=True)
    last = match.history.steps[-1]
    if match.by_file and last.side == present and any(isinstance(event, events.Reveal) for event in last.events):
        _follow_standing_orders(match, present)


def _follow_standing_orders(match: Match, present: int) -> None:
    """The last side to plot could have acted at once, had the file not gone back to be unsealed. It need not wait."""
    in_absence = match.rules.in_absence
    while in_absence and (decision := match.decision) and decision.side != present and decision.side in match.people:
        if match.dice_wanted or (order := in_absence(match.board, decision)) is None:
            return
        match.give(order, unattended=True)
