"""Personal combat under the narrative rules."""

from typing import ClassVar

from msgspec.structs import replace

from game.engine import events
from game.engine.checks import Roll
from game.engine.sheets import left_in_words
from game.people.injuries import Injury
from game.people.skills import Skill
from game.rules.bands.narrative import injuries
from game.rules.bands.narrative.dice import AVERAGE, EASY, SIMPLE, Outcome, Pool, roll_pool
from game.rules.bands.narrative.injuries import AGILITY, INTELLECT, MIGHT, SAVVY, WILLPOWER, ranks, rating
from game.rules.boarding.acts import treat
from game.rules.boarding.combat import Combat, Job, Shot, Site, Steps
from game.rules.boarding.deeds import Deed, Verb
from game.rules.boarding.interior import Fighter, Interior, Range

GROUP = 4  # the most minions who attack as one
SPLASH = -2  # on a grenade's damage, to all but its target
GAP = 2  # the boons that find one in someone's cover
ADRIFT = 2  # Bane dice, hand to hand with no gravity
DAZED = 2
MOST_TEAMWORK = 3  # Boon dice, on a door


def _fellows(inside: Interior, minion: Fighter) -> list[Fighter]:
    """The able minions of a side in one compartment."""
    together = (each for each in inside.people if (each.room, each.party) == (minion.room, minion.party))
    return [each for each in together if each.tier == "minion" and each.able]


def cover_of(shot: Shot) -> int:
    """Minions make do with light cover."""
    target = shot.target
    cover = min(shot.cover or 0, 1 if target.tier == "minion" else 2)
    return max(0, cover - target.chipped - (1 if target.exposed else 0))


def attack_pool(shot: Shot) -> Pool:
    attacker, target = shot.attacker, shot.target
    melee = shot.hand_to_hand
    skill = ranks(attacker, "gun combat" if shot.thrown else attacker.skill_with(shot.weapon))
    if attacker.tier == "minion":
        skill = max(skill, min(GROUP, len(_fellows(shot.inside, attacker))) - 1)
    better_helper = attacker.helped_by is not None and attacker.helped_by > skill
    banes = {
        "defence": 1 if target.tier in ("elite", "nemesis") and not melee else 0,
        "cover": cover_of(shot),
        "no gravity": ADRIFT if melee and shot.inside.weightless else 0,
        "shaken": 1 if Injury.SHAKEN in attacker.injuries else 0,
        "dazed": DAZED if attacker.dazed else 0,
    }
    return Pool(
        f"{attacker.name}'s attack",
        rating(attacker, MIGHT if melee else AGILITY),
        skill,
        AVERAGE if melee or shot.range is Range.MEDIUM else EASY,
        {"assisted": 1 if attacker.helped_by is not None and not better_helper else 0},
        banes,
        extra=1 if better_helper else 0,
    )


def _wounds(shot: Shot, victim: Fighter, successes: int) -> int:
    damage = shot.weapon.narrative[0] + (successes - 1 if victim is shot.target else SPLASH)
    return max(0, damage - injuries.resistance(victim))


def _roll(site: Site, person: Fighter, pool: Pool) -> Outcome:
    return roll_pool(site.table, site.ship, pool, person.side, person)


class NarrativeCombat(Combat):
    VERBS: ClassVar[tuple[Verb, ...]] = (Verb.RUSH, Verb.ASSIST, Verb.AID)
    NEEDS_ITS_PILOT = False
    HAND_REACH = Range.PERSONAL
    RANGES: ClassVar[tuple[str, ...]] = ("Engaged", "Short", "Short", "Medium")

    def surprise(self, site: Site) -> int | None:
        """Boarders have it if they have teleported in, or if a psion has told them where the crew stand."""
        ship = site.table.board.ships[site.ship]
        forewarned = (side for side in site.inside.sides() if side != ship.side and side in ship.sensed_by)
        return next(forewarned, None) if site.inside.ambusher is None else site.inside.ambusher

    def range_in_a_large_room(self, site: Site, name: str) -> Range:
        return Range.MEDIUM

    def bands_closed(self, between: Range) -> int:
        """Close and Short are one band here."""
        return 2 if between > Range.CLOSE else 1

    def form_up(self, inside: Interior) -> None:
        """Minions who are together, and do the same, make one attack. The last of them makes it."""
        groups: dict[tuple[int, int, Deed | None], list[Fighter]] = {}
        for person in inside.people:
            person.exposed = False
            if person.tier == "minion" and person.able:
                groups.setdefault((person.party, person.room, person.doing), []).append(person)
        for group in groups.values():
            for place, minion in enumerate(reversed(group)):
                minion.follows = place % GROUP != 0

    def initiative(self, site: Site, person: Fighter) -> int:
        """A side's minions share one slot."""
        if person.tier == "minion":
            others = (each for each in site.inside.people if each.tier == "minion" and each.party == person.party)
            if rolled := [each.initiative for each in others if each.initiative is not None]:
                return rolled[0]
        surprised = site.inside.ambusher not in (None, person.party)
        skill: Skill = "tactics" if surprised else "recon"
        wits = rating(person, WILLPOWER if surprised else SAVVY)
        outcome = _roll(site, person, Pool(f"{person.name}'s initiative", wits, ranks(person, skill), SIMPLE))
        roll = replace(outcome.shown, target=None, chance=None)
        site.tell_initiative(person, roll)
        return roll.total

    def rank(self, person: Fighter) -> tuple[int, ...]:
        """A tie goes to the side that the scenario names first. A group's attack comes after all its moves."""
        agility = 0 if person.tier == "minion" else rating(person, AGILITY)
        return person.initiative or 0, -person.side, agility

    def begin_turn(self, site: Site, person: Fighter) -> None:
        injuries.bleed(site, person)

    def can(self, person: Fighter, verb: Verb) -> bool:
        has_strain = person.strain + injuries.SECOND_MANOEUVRE <= injuries.strain_threshold(person)
        return verb is not Verb.RUSH or (has_strain and Injury.HOBBLED not in person.injuries)

    def _rushes(self, person: Fighter) -> bool:
        return person.doing is not None and person.doing.verb is Verb.RUSH and self.can(person, Verb.RUSH)

    def steps(self, inside: Interior, person: Fighter) -> Steps:
        """A second Manoeuvre costs the Action, or Strain. With no gravity, one of the two goes on getting a grip."""
        most = 1 if Injury.HOBBLED in person.injuries else 2
        free = 2 if self._rushes(person) else 1
        return Steps(free, most, to_move=1 if inside.weightless else 0)

    def spend_steps(self, inside: Interior, person: Fighter, used: int) -> None:
        if self._rushes(person) and used > 1:
            injuries.suffer_strain(person, injuries.SECOND_MANOEUVRE)

    def odds(self, shot: Shot) -> Pool:
        return attack_pool(shot)

    def harm(self, shot: Shot, victim: Fighter) -> float:
        """By a hit with a success to spare. On minions, what is left over goes to the next."""
        in_the_group = len(_fellows(shot.inside, victim)) if victim.tier == "minion" else 1
        share = min(in_the_group, _wounds(shot, victim, 2) / self.points_left(victim))
        return attack_pool(shot).chance() * share / (GROUP - 1 if victim.tier == "minion" else 1)

    def attack(self, site: Site, shot: Shot) -> None:
        outcome = _roll(site, shot.attacker, attack_pool(shot))
        shot.attacker.helped_by = None
        site.tell_attack(shot, outcome.shown)
        boons = outcome.boons
        if outcome.successes:
            critical = outcome.breakthroughs > 0 or boons >= shot.weapon.narrative[1]
            if critical and not outcome.breakthroughs:
                boons -= shot.weapon.narrative[1]
            for victim, was_down in [(each, not each.able) for each in shot.victims]:
                if not was_down:
                    self._wound(site, victim, _wounds(shot, victim, outcome.successes))
                if was_down or (critical and victim is shot.target):
                    injuries.critical_injury(site, shot.attacker, victim)
        self._spend_symbols(site, shot, boons)

    def _wound(self, site: Site, victim: Fighter, wounds: int) -> None:
        """A group of minions shares its Wounds, and the one who makes its attack falls last."""
        for each in _fellows(site.inside, victim) if victim.tier == "minion" else [victim]:
            wounds = injuries.suffer_wounds(site, each, wounds)
            if not wounds:
                return

    def _spend_symbols(self, site: Site, shot: Shot, boons: int) -> None:
        """Boons find a gap in an enemy's cover or win back Strain. Banes chip the target's cover, and cost Strain."""
        attacker, target = shot.attacker, shot.target
        hidden = [each for each in site.inside.enemies_in(target.room, attacker.party) if each.covered]
        if boons >= GAP and (enemy := next((each for each in hidden if not each.exposed), None)):
            enemy.exposed = True
            site.tell(events.Action(f"{attacker.name} finds a gap in {enemy.name}'s cover."), attacker)
        elif boons > 0:
            injuries.suffer_strain(attacker, -boons)
        elif boons < 0:
            injuries.suffer_strain(attacker, -boons - 1)
            if cover_of(shot) and target.able:
                target.chipped += 1
                site.tell(events.Action(f"Stray fire breaks up {target.name}'s cover."), attacker)

    def job_odds(self, person: Fighter, job: Job, tries: int = 0) -> Pool:
        skill = ranks(person, "medicine" if job is Job.AID else "mechanics")
        return Pool(job, rating(person, INTELLECT), skill, AVERAGE, {"earlier tries": min(MOST_TEAMWORK, tries)})

    def do_job(self, site: Site, person: Fighter, job: Job, tries: int = 0) -> Roll:
        return _roll(site, person, self.job_odds(person, job, tries)).shown

    def points_left(self, person: Fighter) -> int:
        return max(1, injuries.wounds_left(person))

    def needs_aid(self, person: Fighter) -> bool:
        return person.state != "dead" and any(each in injuries.URGENT for each in person.injuries)

    def give_aid(self, patient: Fighter, roll: Roll) -> None:
        patient.injuries = tuple(Injury.BOUND_UP if each in injuries.URGENT else each for each in patient.injuries)

    def tend_the_dying(self, site: Site) -> None:
        """As a fight ends, each side's best medic has one try for each of its people who is Flatlining or bleeding."""
        inside = site.inside
        for patient in filter(self.needs_aid, inside.people):
            friends = (inside.people[each] for each in inside.able_of(patient.party))
            medics = (each for each in friends if each is not patient)
            if medic := max(medics, key=lambda each: self.job_odds(each, Job.AID).chance(), default=None):
                treat(self, site, medic, patient)
            injuries.succumb(site, patient)

    def wounds_in_words(self, person: Fighter) -> str:
        return f"{left_in_words(injuries.wounds_left(person), injuries.wound_points(person))} in Wound Points"

    def sheet(self, person: Fighter) -> str:
        figures = [
            f"Might {rating(person, MIGHT)}, Agility {rating(person, AGILITY)}",
            f"Resistance {injuries.resistance(person)}",
            f"Wounds {left_in_words(injuries.wounds_left(person), injuries.wound_points(person))}",
        ]
        if threshold := injuries.strain_threshold(person):
            figures.append(f"Strain {left_in_words(threshold - person.strain, threshold)}")
        tier = f"{person.tier.capitalize()}. " if person.tier else ""
        return tier + ", ".join([*figures, *person.injuries])
