"""A psion's powers in a fight aboard. Each is the action of a turn."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

from game.engine import events
from game.engine.checks import Check
from game.people.arms import UNARMED
from game.people.person import Person
from game.people.psi import Drug, Power, Raised
from game.people.skills import Station
from game.rules.boarding.acts import Act
from game.rules.boarding.combat import Site
from game.rules.boarding.deeds import Deed, Verb
from game.rules.boarding.fight import ANYWHERE_ABOARD, TOUCHING, Fight
from game.rules.boarding.interior import Fighter
from game.rules.boarding.moving import enter

ENHANCEMENT = 3  # the most points at a time, which is +1 under the Cepheus rules
GRIP_ROUNDS = 10
BREAK_A_SHIELD = 8
_ENHANCED: dict[Raised, Power] = {"strength": Power.STRENGTH, "endurance": Power.ENDURANCE}


def pay(psion: Person, power: Power, metres: float) -> None:
    psion.spend_psi(power.cost(metres) or 0)


def assault_check(psion: Person, victim: Person) -> Check | None:
    """None against a mind that has no shield, which cannot resist."""
    if not victim.knows(Power.SHIELD):
        return None
    return Check("a psionic assault", BREAK_A_SHIELD, {"psi level": psion.psi_level - victim.psi_level}, who=psion)


def assault_a_mind(site: Site, side: int, psion: Person, victim: Person) -> None:
    """The site is the victim's ship, and the side the psion's."""
    table, ship = site
    if check := assault_check(psion, victim):
        roll = table.attempt(ship, check, side)
        outcome = "breaks" if roll.success else "fails against"
        table.tell(events.Contest(f"The assault {outcome} {victim.name}'s shield.", roll, side=side), ship)
        if not roll.success:
            return
    harm = table.roll(ship, 2, f"the psionic assault on {victim.name}", {"assault": 6}, side=side, who=psion)
    table.board.ships[ship].wound(victim, harm.total)
    if victim.able:
        victim.state = "unconscious"
    text = f"{victim.name} takes {harm.total} from {psion.name}'s mind, and is {victim.condition}."
    table.tell(events.Wound(text, harm, callout=f"{victim.name} {victim.condition}"), ship)


def shed_what_cannot_come(psion: Fighter) -> None:
    """A teleport takes clothes only from level 7, and equipment from level 9."""
    if not psion.knows(Power.TELEPORT_EQUIPPED):
        psion.left_behind = psion.left_behind or (psion.weapon, psion.armour, psion.grenades)
        psion.weapon = UNARMED
        psion.grenades = 0
    if not psion.knows(Power.TELEPORT_CLOTHED):
        psion.armour = "none"


def arrives(psion: Person) -> str:
    if psion.knows(Power.TELEPORT_EQUIPPED):
        return "with weapon and armour"
    return "unarmed" if psion.knows(Power.TELEPORT_CLOTHED) else "with nothing at all"


def _metres(fight: Fight, psion: Fighter, other: Fighter) -> int:
    return fight.metres(fight.range(psion, other))


def _metres_to_station(fight: Fight, psion: Fighter, station: Station) -> int:
    return TOUCHING if psion.room == fight.inside.room_with(station) else ANYWHERE_ABOARD


def _grips(fight: Fight, psion: Fighter) -> Iterator[Deed]:
    if psion.knows(Power.MOVE_A_KILOGRAM) and not psion.gripping:
        manned = {each.station for each in fight.inside.people}
        for station in get_args(Station):
            if station in manned and psion.can_use(Power.MOVE_A_KILOGRAM, _metres_to_station(fight, psion, station)):
                yield Deed(Verb.GRIP, station)


def powers_of(fight: Fight, psion: Fighter) -> Iterator[Deed]:
    """Those that a person has the level and the points for."""
    if not psion.psi:
        return
    inside = fight.inside
    for drug in psion.doses_to_take():
        yield Deed(Verb.DOSE, drug)
    for raised, power in _ENHANCED.items():
        if psion.can_use(power):
            yield Deed(Verb.ENHANCE, raised)
    if psion.hurt and psion.can_use(Power.REGENERATE):
        yield Deed(Verb.REGENERATE)
    yield from _grips(fight, psion)
    if psion.can_use(Power.TELEPORT, ANYWHERE_ABOARD):
        yield from (Deed(Verb.TELEPORT, room.name) for n, room in enumerate(inside.rooms) if n != psion.room)
    if psion.knows(Power.ASSAULT):
        for number, each in enumerate(inside.people):
            nearest = TOUCHING if each.room == psion.room else ANYWHERE_ABOARD  # once the psion has closed in
            if each.able and each.party != psion.party and psion.can_use(Power.ASSAULT, nearest):
                yield Deed(Verb.PSI_ASSAULT, person=number)


def _power(psion: Fighter, words: str, change: Callable[[], None]) -> Act:
    def perform(site: Site) -> None:
        change()
        site.tell(events.Action(f"{psion.name} {words}.", callout=f"{psion.name} uses psionics"), psion)

    return Act(words, perform)


def _enhance(psion: Fighter, raised: Raised, points: int) -> None:
    psion.spend_psi(points)
    psion.gain_boost(raised, points)


def _grip(fight: Fight, psion: Fighter, station: Station) -> None:
    pay(psion, Power.MOVE_A_KILOGRAM, _metres_to_station(fight, psion, station))
    psion.gripping = station
    psion.grip_rounds = GRIP_ROUNDS


def _assault(fight: Fight, psion: Fighter, victim: Fighter) -> Act:
    def perform(site: Site) -> None:
        pay(psion, Power.ASSAULT, _metres(fight, psion, victim))
        assault_a_mind(site, psion.side, psion, victim)

    return Act(f"assaults {victim.name}'s mind", perform, assault_check(psion, victim))


def _teleport(fight: Fight, psion: Fighter, name: str) -> Act:
    """The move is made at once, so that a forecast shows what it would lead to."""
    enter(psion, fight.inside.room_with(name) or 0)
    shed_what_cannot_come(psion)
    words = f"teleports to the {name}, {arrives(psion)}"
    return _power(psion, words, partial(pay, psion, Power.TELEPORT, ANYWHERE_ABOARD))


def use_power(fight: Fight, psion: Fighter, deed: Deed) -> Act | None:
    if not psion.psi or deed not in powers_of(fight, psion):
        return None
    points = psion.psi.points
    match deed.verb:
        case Verb.DOSE:
            drug: Drug = next(each for each in psion.psi.drugs if each == deed.what)
            return _power(psion, f"takes psi-{drug}", partial(psion.take_dose, drug))
        case Verb.ENHANCE:
            raised = next(each for each in _ENHANCED if each == deed.what)
            points = min(points, ENHANCEMENT)
            return _power(psion, f"gains {points} {raised.capitalize()}", partial(_enhance, psion, raised, points))
        case Verb.REGENERATE:
            points = min(points, psion.points_lost)
            return _power(psion, f"regenerates {points}", partial(psion.regenerate, points))
        case Verb.GRIP:
            station = next(each for each in get_args(Station) if each == deed.what)
            return _power(psion, f"grips the {station} by telekinesis", partial(_grip, fight, psion, station))
        case Verb.TELEPORT:
            return _teleport(fight, psion, deed.what or "")
    victim = fight.named_by(psion)
    if victim and psion.can_use(Power.ASSAULT, _metres(fight, psion, victim)):
        return _assault(fight, psion, victim)
    return None
