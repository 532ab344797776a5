"""What a port asks of a ship in the Hangar, for its work and for stores."""

from collections.abc import Mapping, Sequence

from game.engine.money import Charge, money
from game.engine.upkeep import hospital_charge, needs_care
from game.fleet.vessel import Vessel
from game.words import listed, sentence_case


def repairs(vessel: Vessel, points: Mapping[str, float]) -> list[Charge]:
    """Return the price of mending so many points of each part."""
    upkeep = vessel.upkeep
    return [Charge(f"Repairs to {part}", amount, upkeep.price_of_repair(part)) for part, amount in points.items()]


def work_ahead(vessel: Vessel, days: int) -> list[Charge]:
    """Return the most that so many days in port could cost: all the damage mended, and no patient leaving early."""
    charges = repairs(vessel, vessel.upkeep.for_the_yard(vessel.ship()))
    if patients := sum(map(needs_care, vessel.people())):
        charges.append(hospital_charge(patients * days))
    return charges


def stores(vessel: Vessel) -> list[Charge]:
    """Return the price of all that restocking would put aboard."""
    upkeep = vessel.upkeep
    wanted = upkeep.wants(vessel.ship())
    return [Charge(sentence_case(store), amount, upkeep.price_of_store(store)) for store, amount in wanted.items()]


def total_in_words(charges: Sequence[Charge]) -> str:
    """Such as "Cr12,000", or "Cr500, not counting cargo"."""
    total = money(sum(each.price for each in charges))
    unpriced = [each.what.lower() for each in charges if each.each is None]
    return f"{total}, not counting {listed(unpriced)}" if unpriced else total
