"""Crew hits and radiation."""

from game.engine import events
from game.rules.bands.cepheus.board import CepheusTable
from game.rules.bands.cepheus.crew import CrewMember
from game.rules.boarding.waking import endurance_check


def crew_damage(total: int) -> tuple[bool, int] | None:
    """For a roll on the crew table: whether all are hit, and the dice of damage or of tens of rads."""
    if total <= 4:
        return None
    if total <= 10:
        return False, 2 if total <= 8 else 4
    return True, 2 if total == 11 else 4


def crew_hit(table: CepheusTable, index: int, radiation: int | None = None) -> None:
    """`radiation` is the DM on the roll, for a hit in the radiation column."""
    ship = table.board.ships[index]
    roll = table.roll(index, 2, "the crew hit", {"shielding": radiation or 0})
    found = crew_damage(roll.total)
    victims = [person for person in ship.crew if person.state != "dead"]
    what = "The crew hit" if radiation is None else "Radiation"
    if not (found and victims):
        table.tell(events.Location(f"{what} reaches nobody aboard {ship.name}.", roll), index)
        return
    everyone, dice = found
    who = "everyone" if everyone else "one of the crew"
    table.tell(events.Location(f"{what} reaches {who} aboard {ship.name}.", roll), index)
    if not everyone and len(victims) > 1:
        pick = table.roll(index, 1, "who is hit", sides=len(victims))
        victims = [victims[pick.total - 1]]
        table.tell(events.Location(f"It is {victims[0].name}.", pick), index)
    roll = table.roll(index, dice, "the harm to the crew")
    if radiation is None:
        for person in victims:
            person.wound(roll.total)
        outcome = (
            f"{victims[0].name} is {victims[0].condition}"
            if len(victims) == 1
            else f"{sum(person.able for person in ship.crew)} are able"
        )
        table.tell(
            events.Damage(f"{roll.total} damage aboard {ship.name}: {outcome}.", roll, callout="Crew hit", part="crew"),
            index,
        )
    else:
        table.tell(
            events.Damage(f"The dose is {10 * roll.total} rads.", roll, callout="Crew irradiated", part="rads"), index
        )
        for person in victims:
            _irradiate(table, index, person, 10 * roll.total)
        table.show(index)


def _irradiate(table: CepheusTable, index: int, person: CrewMember, rads: int) -> None:
    person.rads += rads
    if not (sickness := person.sickness):
        return
    roll = table.attempt(
        index, endurance_check(person, f"{person.name}'s radiation sickness", {"dose": sickness.check})
    )
    if not roll.success:
        table.tell(events.Contest(f"{person.name} sickens.", roll), index)
        roll = table.roll(index, 1, "radiation sickness", {"dose": sickness.extra_damage})
        person.wound(roll.total)
    if person.able and person.laid_low:
        person.state = "unconscious"
    table.tell(events.Damage(f"{person.name} is {person.condition}, with {person.rads} rads.", roll), index)
