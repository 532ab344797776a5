"""Personal combat by the Cepheus Engine, which the vector game builds on."""

from functools import cache
from math import fsum
from typing import ClassVar

from msgspec.structs import replace

from game.engine import events
from game.engine.checks import Check, Margin, Roll, signed, totals
from game.engine.table import IfItHits
from game.folders import asset
from game.people.arms import Weapon, armours
from game.people.person import DEX, EDU, INT, STR, characteristic_dm
from game.people.skills import Skill
from game.rules.boarding import aiming
from game.rules.boarding.combat import Combat, Job, Shot, Site, Steps, share_taken
from game.rules.boarding.deeds import FLEEING, Verb
from game.rules.boarding.interior import Fighter, Interior, Range
from game.rules.boarding.waking import SUCCESS
from game.rules.surprise import AMBUSH, Lookout, is_worth_a_tactics_check, roll_for_surprise

EXCEPTIONAL = 6
DIFFICULT = -2
COVER_DMS = (0, -1, -2)
BURST_DMS = {1: 0, 3: 1, 4: 1, 10: 2}
RECOIL = -2  # with no gravity
DAZED = -2
REACTION_COST = 2  # in initiative
AT_A_SHIP = 4  # to hit
GRENADE_DICE = (5, 3, 1)  # at 3, 6 and 9 metres

WATCHFUL_SKILLS: tuple[Skill, ...] = ("leadership", "tactics", "recon", "stealth")
CROWD = 8  # people, who are at −1 for surprise
FOREWARNED = 2  # for surprise
INDOORS = -5  # on the encounter range table
ENCOUNTER_RANGES = {1: Range.SHORT, 2: Range.CLOSE, 3: Range.SHORT, 4: Range.MEDIUM, 5: Range.SHORT}  # then Medium


def protection(person: Fighter, laser: bool = False) -> int:
    return armours()[person.armour].cepheus[laser]


def reaction_of(shot: Shot) -> tuple[str, int]:
    """A blade parries a blade. Those who run away dodge, those in cover dodge once, and the prone never do."""
    target = shot.target
    if shot.hand_to_hand and target.wielded.hand_to_hand:
        parry = target.level(target.skill_with(target.wielded))
        if parry > 0:
            return "parry", -parry
    fleeing = target.doing is not None and target.doing.verb in FLEEING
    if target.stance == "prone" or (not fleeing and (target.reactions or not target.covered)):
        return "dodge", 0
    return "dodge", -2 if shot.cover else -1


def _own_modifiers(inside: Interior, person: Fighter, weapon: Weapon, thrown: bool) -> dict[str, int]:
    """Those that do not depend on the target."""
    melee = weapon.hand_to_hand and not thrown
    skill: Skill = "athletics" if thrown else person.skill_with(weapon)
    powered = armours()[person.armour].powered
    score = max(person.score(DEX), person.score(STR)) if melee else person.score(DEX)
    return {
        skill: person.level(skill),
        "Str or Dex" if melee else "Dex": characteristic_dm(score + powered, person.strict),
        "too heavy": min(0, person.score(STR) + powered - weapon.strength),
        "burst": BURST_DMS[weapon.burst],
        "recoil": RECOIL if weapon.recoil and inside.weightless else 0,
        "own reactions": -person.reactions,
        "dazed": DAZED if person.dazed else 0,
    }


def _range_dm(shot: Shot) -> int:
    """A hand weapon that is in reach is used at whichever range suits it."""
    dms: list[int] = asset("arms")["kinds"]["thrown" if shot.thrown else shot.weapon.kind]
    return max(dms) if shot.hand_to_hand else dms[shot.range]


def _prone_dm(shot: Shot) -> int:
    if shot.target.stance != "prone":
        return 0
    if shot.hand_to_hand or shot.range is Range.PERSONAL:
        return 2
    return -2 if shot.range is Range.MEDIUM else 0


def attack_check(shot: Shot) -> Check:
    attacker, target = shot.attacker, shot.target
    low = 0 if target.stance == "standing" else 1
    reaction, reaction_dm = reaction_of(shot)
    modifiers = _own_modifiers(shot.inside, attacker, shot.weapon, shot.thrown) | {
        "range": _range_dm(shot),
        "aim": attacker.aim if aiming.is_aimed(shot) else 0,
        "tactics": 1 if attacker.side in shot.inside.tactics else 0,
    }
    if not shot.weapon.explodes:  # which is aimed at a place
        modifiers |= {
            "cover": 0 if shot.cover is None else COVER_DMS[min(2, shot.cover + low)],
            "prone": _prone_dm(shot),
            "running": -(6 * target.moved // 10),
            reaction: reaction_dm,
        }
    return Check(f"an attack on {target.name}", SUCCESS, modifiers, who=attacker)


def _blast_dice(shot: Shot, victim: Fighter, hit: bool) -> int:
    """A hit lands at the target's feet, and 6 m from the rest. A miss, or the far side of a large hold, is 9 m."""
    nearest, near, far = GRENADE_DICE
    if hit and victim is shot.target:
        return nearest
    return near if hit and not shot.inside.rooms[victim.room].large else far


def _kill_bonus(shot: Shot) -> int:
    return shot.attacker.kill if aiming.is_aimed(shot) else 0


@cache
def _average_harm(bonus: int, dice: int, added: int, left: int) -> float:
    """Effect is added to the damage, so each roll to hit is weighed by itself."""
    effects = {total + bonus - SUCCESS: chance for total, chance in totals(2).items()}
    return fsum(chance * share_taken(dice, added + effect, left) for effect, chance in effects.items() if effect >= 0)


def _tactics_effect(site: Site, side: int) -> int:
    """A side's best tactician makes one check in a fight, as the first of its people rolls for initiative."""
    inside = site.inside
    if side not in dict(inside.tactics_effects):
        people = (inside.people[each] for each in inside.able_of(side))
        checks = (Check("tactics", SUCCESS, each.modifiers("tactics", INT), who=each) for each in people)
        best = max(checks, key=lambda check: check.bonus)
        effect = 0
        if is_worth_a_tactics_check(best):
            assert isinstance(best.who, Fighter)
            for_the_side = replace(best, who=None)
            roll = site.table.attempt(site.ship, for_the_side, side, margin=Margin.ALWAYS)
            effect = roll.margin
            text = f"{best.who.name}'s tactics give {signed(effect)} initiative to their side."
            site.tell(events.Initiative(text, roll), best.who)
        inside.tactics_effects = [*inside.tactics_effects, (side, effect)]
    return dict(inside.tactics_effects)[side]


class CepheusCombat(Combat):
    VERBS: ClassVar[tuple[Verb, ...]] = (Verb.AIM, Verb.AIM_TO_KILL, Verb.PRONE, Verb.RELOAD, Verb.AID, Verb.WRECK)
    COUNTS_ROUNDS = True

    def surprise(self, site: Site) -> int | None:
        inside = site.inside
        sensed_by = site.table.board.ships[site.ship].sensed_by
        lookouts = []
        for side in inside.sides():
            party = [inside.people[each] for each in inside.able_of(side)]
            modifiers: dict[str, int] = {
                skill: 1 for skill in WATCHFUL_SKILLS if any(each.level(skill) > 0 for each in party)
            }
            modifiers["a crowd"] = -1 if len(party) >= CROWD else 0
            modifiers["forewarned"] = FOREWARNED if side in sensed_by else 0
            lookouts.append(Lookout(side, site.ship, modifiers))
        return roll_for_surprise(site.table, lookouts) if len(lookouts) > 1 else None

    def range_in_a_large_room(self, site: Site, name: str) -> Range:
        roll = site.table.roll(site.ship, 2, f"the range in the {name}", {"indoors": INDOORS})
        band = ENCOUNTER_RANGES.get(max(1, roll.total), Range.MEDIUM)
        site.table.tell(events.Location(f"A fight in the {name} opens at {self.RANGES[band]} range.", roll), site.ship)
        return band

    def leadership(self, site: Site, person: Fighter) -> dict[str, int]:
        """What a person's leader adds to their initiative."""
        return {"tactics": _tactics_effect(site, person.side)}

    def initiative(self, site: Site, person: Fighter) -> int:
        dms = {"Dex": person.dm(DEX)} | self.leadership(site, person)
        if site.inside.rounds == 1 and person.party == site.inside.ambusher:
            return AMBUSH + sum(dms.values())
        roll = site.roll(person, 2, "initiative", dms)
        site.tell_initiative(person, roll)
        return roll.total

    def rank(self, person: Fighter) -> tuple[int, ...]:
        """Each reaction since a person last acted sets them back, for one round."""
        return (person.initiative or 0) - REACTION_COST * person.reactions, person.score(DEX)

    def steps(self, inside: Interior, person: Fighter) -> Steps:
        """A minor action and an attack, or three minor actions. The seriously wounded lose a minor action."""
        if person.hurt > 1:
            return Steps(0, 1)
        return Steps(1, 2 if person.stance == "crouched" else 3)

    def allows(self, shot: Shot) -> bool:
        """Nobody strikes while lying down, or throws anything at Personal range."""
        if shot.thrown:
            return shot.range is not Range.PERSONAL
        return not (shot.hand_to_hand and shot.attacker.stance == "prone")

    def odds(self, shot: Shot) -> Check:
        return attack_check(shot)

    def harm(self, shot: Shot, victim: Fighter) -> float:
        check = attack_check(shot)
        armour = protection(victim, shot.weapon.laser)
        left = self.points_left(victim)
        if not shot.weapon.explodes:
            return _average_harm(check.bonus, shot.weapon.dice, _kill_bonus(shot) - armour, left)
        hit, miss = (share_taken(_blast_dice(shot, victim, lands), -armour, left) for lands in (True, False))
        return check.chance() * hit + (1 - check.chance()) * miss

    def attack(self, site: Site, shot: Shot) -> None:
        attacker, target, weapon = shot.attacker, shot.target, shot.weapon
        margin = Margin.NEVER if weapon.explodes else Margin.OF_A_SUCCESS
        dice = _blast_dice(shot, target, hit=True) if weapon.explodes else weapon.dice
        roll = site.roll_to_hit(shot, attack_check(shot), dice, margin)
        kill = _kill_bonus(shot)
        if attacker.side in shot.inside.tactics:
            shot.inside.tactics.remove(attacker.side)
        if reaction_of(shot)[1] and not weapon.explodes:
            target.reactions += 1
            aiming.distract(target)
        attacker.lose_aim()
        site.tell_attack(shot, roll)
        if weapon.explodes:
            for victim in shot.victims:
                self._hurt(site, shot, victim, _blast_dice(shot, victim, roll.success), {})
        elif roll.success:
            least = 1 if roll.margin >= EXCEPTIONAL else 0
            self._hurt(site, shot, target, weapon.dice, {"effect": roll.margin, "aim to kill": kill}, least)

    def _hurt(self, site: Site, shot: Shot, victim: Fighter, dice: int, dms: dict[str, int], least: int = 0) -> None:
        armour = {"armour": -protection(victim, shot.weapon.laser)}
        roll = site.roll_damage(shot, victim, dice, dms | armour)
        damage = max(least, roll.total)
        victim.wound(damage)
        site.tell_wound(victim, damage, roll)

    def job_odds(self, person: Fighter, job: Job, tries: int = 0) -> Check:
        if job is Job.AID:
            return Check(job, SUCCESS, person.modifiers("medicine", EDU), who=person)
        dms = {"mechanics": max(0, person.level("mechanics")), "Str": person.dm(STR)}
        return Check(job, SUCCESS, dms | {"difficult": DIFFICULT, "earlier tries": tries}, who=person)

    def do_job(self, site: Site, person: Fighter, job: Job, tries: int = 0) -> Roll:
        margin = Margin.OF_A_SUCCESS if job is Job.AID else Margin.NEVER
        return site.table.attempt(site.ship, self.job_odds(person, job, tries), person.side, margin=margin)

    def wreck_odds(self, inside: Interior, person: Fighter) -> Check:
        weapon = person.wielded
        dms = _own_modifiers(inside, person, weapon, weapon.thrown) | {"part of a ship": AT_A_SHIP}
        return Check("an attack on the ship", SUCCESS, dms, who=person)

    def wreck(self, site: Site, person: Fighter, part: str) -> int:
        weapon = person.wielded
        damage = IfItHits(weapon.dice, f"the damage to the {part}")
        check = self.wreck_odds(site.inside, person)
        roll = site.table.attempt(site.ship, check, person.side, margin=Margin.OF_A_SUCCESS, damage=damage)
        outcome = "hits" if roll.success else "misses"
        site.tell(events.Contest(f"{person.name} {outcome} the {part} ({weapon.name}).", roll), person)
        if not roll.success:
            return 0
        harm = site.roll(person, damage.dice, damage.reason, {"effect": roll.margin})
        site.tell(events.Harm(f"{person.name} does {harm.total} damage to the {part}.", harm), person)
        return harm.total

    def needs_aid(self, person: Fighter) -> bool:
        return bool(person.hurt) and person.state in ("able", "unconscious") and not person.treated

    def give_aid(self, patient: Fighter, roll: Roll) -> None:
        patient.heal(max(1, 2 * roll.margin))


def blast(site: Site, location: str, dice: int) -> None:
    """A hit from outside hurts everyone in the compartment that it reaches."""
    inside = site.inside
    room = inside.room_with(location)
    for person in (each for each in inside.people if each.room == room and each.state != "dead"):
        roll = site.table.roll(site.ship, dice, f"the blast on {person.name}", {"armour": -protection(person)})
        person.wound(roll.total)
        site.tell_wound(person, roll.total, roll)
