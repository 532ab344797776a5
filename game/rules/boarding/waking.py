"""Endurance checks under the Cepheus rules, and how the unconscious come round."""

from collections.abc import Iterable

from game.engine import events
from game.engine.checks import Check
from game.people.person import END, Person
from game.rules.boarding.combat import Site
from game.rules.boarding.interior import Fighter

SUCCESS = 8
SECONDS_BETWEEN_TRIES = 300
STRICT_SECONDS_BETWEEN_TRIES = 60


def endurance_check(person: Person, name: str, modifiers: dict[str, int]) -> Check:
    return Check(name, SUCCESS, {"End": person.dm(END)} | modifiers)


def let_sleepers_wake(site: Site, people: Iterable[Person], turn: int, turn_seconds: float) -> None:
    """They try each time that the clock passes another five minutes in this turn, or under the strict rules one."""
    for person in people:
        if person.state != "unconscious" or person.laid_low:
            continue
        interval = STRICT_SECONDS_BETWEEN_TRIES if person.strict else SECONDS_BETWEEN_TRIES
        for _ in range(int(turn * turn_seconds // interval - (turn - 1) * turn_seconds // interval)):
            _try_to_wake(site, person)
            if person.able:
                break


def _try_to_wake(site: Site, person: Person) -> None:
    check = endurance_check(
        person, f"{person.name} to wake", {"earlier tries": person.tries_to_wake if person.strict else 0}
    )
    roll = site.table.attempt(site.ship, check, person.side if isinstance(person, Fighter) else None)
    if roll.success:
        person.state = "able"
        person.tries_to_wake = 0
    else:
        person.tries_to_wake += 1
    event = events.Contest(f"{person.name} {'wakes' if roll.success else 'does not wake'}.", roll)
    if isinstance(person, Fighter):
        site.tell(event, person)
    else:
        site.table.tell(event, site.ship)
