"""What a rule set supplies for a fight aboard: its checks and its wounds."""

from enum import StrEnum
from functools import cache
from math import fsum
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from game.engine import events
from game.engine.checks import Check, Margin, Roll, totals
from game.engine.events import Event
from game.engine.table import IfItHits, Table
from game.people.arms import Weapon
from game.people.person import CHARACTERISTICS, DEX, END, STR
from game.rules.boarding.deeds import Verb
from game.rules.boarding.interior import Fighter, Interior, Range
from game.rules.offers import Odds


class Shot(NamedTuple):
    """An attack of any kind, before it is rolled."""

    inside: Interior
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    range: Range
    cover: int | None  # the compartment's, if the target is in cover and that counts
    thrown: bool = False

    @property
    def hand_to_hand(self) -> bool:
        return self.weapon.hand_to_hand and not self.thrown

    @property
    def victims(self) -> list[Fighter]:
        """The target comes first. An explosion reaches everyone in the compartment."""
        if not self.weapon.explodes:
            return [self.target]
        there = (each for each in self.inside.people if each.room == self.target.room and each.state != "dead")
        return [self.target, *(each for each in there if each is not self.target)]


class Job(StrEnum):
    """A check that is no attack."""

    FORCE = "forcing a door"
    AID = "first aid"


class Steps(NamedTuple):
    """Minor actions, moves or Manoeuvres. Each goes one compartment, closes one range band or takes cover."""

    free: int  # that still leave an action
    most: int
    to_move: int = 0  # that any move costs besides


def _damage_to(victim: Fighter) -> str:
    return f"the damage to {victim.name}"


class Site(NamedTuple):
    """Where a fight's dice are rolled and its lines are logged."""

    table: Table[Any]
    ship: int

    @property
    def inside(self) -> Interior:
        inside: Interior = self.table.board.ships[self.ship].aboard
        return inside

    def tell(self, event: Event, *people: Fighter) -> None:
        """The one who acts, or is hurt, comes first."""
        if self.table.logged:
            numbers = tuple(map(self.inside.number_of, people))
            self.table.tell(replace(event, side=people[0].side, people=numbers), self.ship)

    def roll(self, person: Fighter, dice: int, reason: str, modifiers: dict[str, int]) -> Roll:
        return self.table.roll(self.ship, dice, reason, modifiers, side=person.side, who=person)

    def roll_to_hit(self, shot: Shot, check: Check, damage_dice: int, margin: Margin = Margin.NEVER) -> Roll:
        damage = IfItHits(damage_dice, _damage_to(shot.target))
        return self.table.attempt(self.ship, check, shot.attacker.side, margin=margin, damage=damage)

    def roll_damage(self, shot: Shot, victim: Fighter, dice: int, modifiers: dict[str, int]) -> Roll:
        """The attacker rolls for the target. A blast's other victims are nobody's own roll."""
        who = shot.attacker if victim is shot.target else None
        return self.table.roll(self.ship, dice, _damage_to(victim), modifiers, side=shot.attacker.side, who=who)

    def tell_initiative(self, person: Fighter, roll: Roll) -> None:
        self.tell(events.Initiative(f"{person.name} rolls initiative {roll.total}.", roll), person)

    def tell_attack(self, shot: Shot, roll: Roll) -> None:
        text = f"{shot.attacker.name} {'hits' if roll.success else 'misses'} {shot.target.name} ({shot.weapon.name})."
        self.tell(events.Melee(text, roll), shot.attacker, shot.target)

    def tell_wound(self, person: Fighter, points: int, roll: Roll | None = None) -> None:
        if points <= 0:
            stopped = f"{person.name}'s armour stops the hit."
            text = f"{person.name} comes to no harm." if person.armour == "none" else stopped
            self.tell(events.Harm(text, roll), person)
            return
        self.inside.lull = 0
        combat: Combat = self.table.board.ships[self.ship].COMBAT
        left = "" if person.state == "dead" else f": {combat.wounds_in_words(person)}"
        text = f"{person.name} takes {points}, and is {person.condition}{left}."
        self.tell(events.Wound(text, roll, callout=f"{person.name} {person.condition}"), person)


@cache
def share_taken(dice: int, added: int, left: int) -> float:
    """Of what someone has left, by the average roll of damage."""
    return fsum(chance * min(left, max(0, total + added)) for total, chance in totals(dice).items()) / left


class Combat:
    VERBS: ClassVar[tuple[Verb, ...]] = ()  # besides those of every rule set
    HAND_REACH: ClassVar[Range] = Range.CLOSE  # of a hand weapon
    KEEPS_INITIATIVE: ClassVar[bool] = True  # from the first round on
    COUNTS_ROUNDS: ClassVar[bool] = False  # of ammunition
    NEEDS_ITS_PILOT: ClassVar[bool] = True  # because nobody at another station can cover the helm
    RANGES: ClassVar[tuple[str, ...]] = ("Personal", "Close", "Short", "Medium")  # its own names for them

    # The start of a fight, and of a round

    def surprise(self, site: Site) -> int | None:
        """The side that has it."""
        return site.inside.ambusher

    def range_in_a_large_room(self, site: Site, name: str) -> Range:
        return Range.CLOSE

    def form_up(self, inside: Interior) -> None:
        """Once everyone has a deed for the round. This rolls no dice."""

    def initiative(self, site: Site, person: Fighter) -> int:
        raise NotImplementedError

    def rank(self, person: Fighter) -> tuple[int, ...]:
        """The highest acts first."""
        return person.initiative or 0, person.score(DEX)

    # One person's turn

    def begin_turn(self, site: Site, person: Fighter) -> None:
        """What befalls someone before they act, able or not."""

    def steps(self, inside: Interior, person: Fighter) -> Steps:
        raise NotImplementedError

    def spend_steps(self, inside: Interior, person: Fighter, used: int) -> None:
        """Once someone has moved. This rolls no dice."""

    def bands_closed(self, between: Range) -> int:
        """By one step."""
        return 1

    def can(self, person: Fighter, verb: Verb) -> bool:
        """Whether this person may use one of the rule set's own verbs."""
        return True

    # Checks

    def allows(self, shot: Shot) -> bool:
        """Whether a blow or a throw that is in reach can be made."""
        return True

    def odds(self, shot: Shot) -> Odds:
        raise NotImplementedError

    def harm(self, shot: Shot, victim: Fighter) -> float:
        """The share of what a victim has left that a shot takes, on average."""
        raise NotImplementedError

    def attack(self, site: Site, shot: Shot) -> None:
        raise NotImplementedError

    def job_odds(self, person: Fighter, job: Job, tries: int = 0) -> Odds:
        raise NotImplementedError

    def do_job(self, site: Site, person: Fighter, job: Job, tries: int = 0) -> Roll:
        raise NotImplementedError

    def wreck_odds(self, inside: Interior, person: Fighter) -> Odds:
        raise NotImplementedError

    def wreck(self, site: Site, person: Fighter, part: str) -> int:
        """Return the damage."""
        raise NotImplementedError

    # Wounds

    def points_left(self, person: Fighter) -> int:
        """The damage that would put someone down. By default that is when two characteristics are at 0."""
        return max(1, person.score(END) + max(person.score(STR), person.score(DEX)))

    def health(self, person: Fighter) -> float:
        left = self.points_left(person) if person.able else 0
        return left / max(1, left + person.points_lost)

    def needs_aid(self, person: Fighter) -> bool:
        return False

    def give_aid(self, patient: Fighter, roll: Roll) -> None:
        """After a check that has succeeded."""

    def wounds_in_words(self, person: Fighter) -> str:
        """What someone has left, such as "Str 7, Dex 9, End 2"."""
        return ", ".join(f"{CHARACTERISTICS[each]} {person.score(each)}" for each in (STR, DEX, END))

    def sheet(self, person: Fighter) -> str:
        """Their figures, for a tooltip."""
        return person.characteristics_in_words()
