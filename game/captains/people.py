"""The orders that every rule set's captain gives to people: in a fight aboard, and to a psion."""

from collections.abc import Iterator
from typing import Any

from game.engine.orders import Order
from game.engine.view import ActingView
from game.rules.boarding.deeds import HOLD, RESOLVE, Deed, Verb
from game.rules.boarding.fight import Fight
from game.rules.boarding.rounds import SquadOrders, whose_turn
from game.rules.boarding.squads import SquadOrder
from game.rules.boarding.tactics import resolved
from game.rules.offers import offers_of
from game.rules.psionics import Psionics, PsionsOffer
from game.rules.psionics import Verb as PsiVerb

KINDS = (SquadOrders.KIND, Psionics.KIND)
WITHIN_GUNSHOT = 900  # metres, at which a plot is worth the points to read

_REASONS = {
    Verb.PSI_ASSAULT: "A mind with no shield cannot resist.",
    Verb.TELEPORT: "The bridge is barely guarded.",
    Verb.THROW: "A grenade ignores cover, and reaches everyone in the compartment.",
    Verb.SEAL: "A sealed door costs them rounds, and nothing can be thrown through it.",
    Verb.AID: "Someone who is treated can fight on.",
    Verb.CHARGE: "Cover is no use to them at arm's length.",
    Verb.AIM_TO_KILL: "Their armour stops an ordinary hit.",
}


def _in_a_fight(view: ActingView[Any]) -> tuple[Order, str]:
    fight = Fight.aboard(view.board.ships[view.decision.ship])
    deeds = resolved(fight, view.side)
    if (person := whose_turn(fight.inside, view.decision)) is not None:
        deeds = {person: deeds[person]}
    verbs = {deed.verb for deed in deeds.values()}
    reason = next((words for verb, words in _REASONS.items() if verb in verbs), None)
    if reason is None and Verb.HOLD in verbs:
        splits = bool(verbs & {Verb.ASSAULT, Verb.RUSH})
        reason = (
            "Fire from two compartments takes away their cover." if splits else "From cover, the exchange favours you."
        )
    return SquadOrder.of(deeds), reason or "Whoever holds the bridge holds the ship."


def _wishes_for_a_psion(offers: list[PsionsOffer]) -> Iterator[tuple[Order, str]]:
    """Only a marine is risked on a teleport, and only when it would leave them fit to fight."""
    by_verb = {each.verb: each for each in reversed(offers)}  # the first of each, which is for the nearest ship
    if (offer := by_verb.get(PsiVerb.REGENERATE)) and offer.psion.hurt > 1:
        yield offer.order, "The psion is seriously wounded."
    if (offer := by_verb.get(PsiVerb.ASSAULT)) and (offer.odds is None or offer.odds.chance() > 0.5):
        yield offer.order, "A ship with no pilot only coasts."
    if (offer := by_verb.get(PsiVerb.READ)) and offer.metres <= WITHIN_GUNSHOT:
        yield offer.order, "The guns are in reach, and you would plot with their plot in view."
    if (offer := by_verb.get(PsiVerb.SENSE)) and offer.metres <= 2 * WITHIN_GUNSHOT and PsiVerb.READ not in by_verb:
        yield offer.order, "A teleport can then go straight to the bridge."
    if (offer := by_verb.get(PsiVerb.TELEPORT)) and offer.psion.post == "marine" and not offer.dazes:
        yield offer.order, "An enemy on the bridge stops a ship flying."
    if (offer := by_verb.get(PsiVerb.DOSE)) and offer.psion.would_gain_by_a_dose():
        yield offer.order, "The higher level opens another power."


def hint_for_people(view: ActingView[Any]) -> tuple[Order, str]:
    if view.decision.kind == SquadOrders.KIND:
        return _in_a_fight(view)
    rest, *others = offers_of(view.decision).legal
    wishes = _wishes_for_a_psion([each for each in others if isinstance(each, PsionsOffer)])
    return next(wishes, (rest.order, "Points take hours to come back, and are better kept."))


def order_for_people(view: ActingView[Any], seasoned: bool = True) -> Order:
    """One who is not seasoned only makes for the bridge or stands fast, and leaves psions idle."""
    if view.decision.kind == Psionics.KIND:
        return hint_for_people(view)[0] if seasoned else offers_of(view.decision).legal[0].order
    if seasoned:
        return SquadOrder(RESOLVE)
    inside = view.board.ships[view.decision.ship].aboard
    return SquadOrder(HOLD if inside.sides(inside.bridge) == [view.side] else Deed(Verb.ASSAULT, "bridge"))
