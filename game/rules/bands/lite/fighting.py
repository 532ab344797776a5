"""Personal combat under the lite rules."""

from typing import ClassVar

from game.engine import events
from game.engine.checks import Check, Roll
from game.people.arms import armours
from game.people.person import DEX, INT, STR
from game.people.skills import Skill
from game.rules.bands.lite.tasks import HARD, STANDARD, AttackOdds, capped, modifier, task_modifiers
from game.rules.boarding.combat import Combat, Job, Shot, Site, Steps, share_taken
from game.rules.boarding.deeds import Verb
from game.rules.boarding.interior import Fighter, Interior

COVER = (0, 3, 6)  # off the damage: none, interior walls and bulkheads
SPLASH = -10  # on a grenade's damage, to all but its target
DAZED = -2
AT_AN_EVADER = STANDARD + 1  # an attack on a person who evades must be greater than 8


def _added(shot: Shot, victim: Fighter) -> dict[str, int]:
    """To the dice of damage."""
    cover = shot.cover or 0
    if victim is not shot.target:
        cover = shot.inside.rooms[victim.room].cover if victim.covered else 0
    return {
        shot.weapon.name: shot.weapon.lite[1],
        "splash": 0 if victim is shot.target else SPLASH,
        "armour": -armours()[victim.armour].lite,
        "cover": -COVER[cover],
    }


class LiteCombat(Combat):
    VERBS: ClassVar[tuple[Verb, ...]] = (Verb.EVADE,)
    RANGES: ClassVar[tuple[str, ...]] = ("melee", "short", "short", "short")

    def initiative(self, site: Site, person: Fighter) -> int:
        roll = site.roll(person, 2, "initiative", {"Dex": modifier(person.score(DEX))})
        site.tell_initiative(person, roll)
        return roll.total

    def steps(self, inside: Interior, person: Fighter) -> Steps:
        """A move and an action, or two moves."""
        return Steps(1, 2)

    def odds(self, shot: Shot) -> AttackOdds:
        attacker, target = shot.attacker, shot.target
        skill: Skill = "gun combat" if shot.thrown else shot.attacker.skill_with(shot.weapon)
        characteristic = max((STR, DEX), key=attacker.score) if shot.hand_to_hand else DEX
        modifiers = task_modifiers(attacker, characteristic, skill) | {"dazed": DAZED if attacker.dazed else 0}
        if not target.evading:
            return AttackOdds(capped(modifiers), None, attacker)
        return AttackOdds(capped(modifiers), capped(task_modifiers(target, DEX, "gun combat")), attacker, AT_AN_EVADER)

    def harm(self, shot: Shot, victim: Fighter) -> float:
        share = share_taken(shot.weapon.lite[0], sum(_added(shot, victim).values()), self.points_left(victim))
        return self.odds(shot).chance() * share

    def attack(self, site: Site, shot: Shot) -> None:
        odds = self.odds(shot)
        evaded = 0
        if odds.evasion:
            dodge = site.roll(shot.target, 2, "evading", odds.evasion)
            evaded = dodge.total
            site.tell(events.Reaction(f"{shot.target.name} evades with {evaded}.", dodge), shot.target)
        dice = shot.weapon.lite[0]
        roll = site.roll_to_hit(shot, odds.check(evaded), dice)
        site.tell_attack(shot, roll)
        for victim in shot.victims if roll.success else ():
            harm = site.roll_damage(shot, victim, dice, _added(shot, victim))
            victim.wound(harm.total)
            site.tell_wound(victim, harm.total, harm)

    def job_odds(self, person: Fighter, job: Job, tries: int = 0) -> Check:
        """A sealed door is a hard task, by Security or Technology."""
        skills: tuple[Skill, ...] = ("security", "mechanics")
        modifiers = task_modifiers(person, INT, max(skills, key=person.level)) | {"teamwork": tries}
        return Check(job, HARD, capped(modifiers), who=person)

    def do_job(self, site: Site, person: Fighter, job: Job, tries: int = 0) -> Roll:
        return site.table.attempt(site.ship, self.job_odds(person, job, tries), person.side)
