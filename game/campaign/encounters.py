"""Strangers who are met on a jump. The reaction table says how they take it."""

from msgspec.structs import replace

from game.campaign import days
from game.campaign.campaign import Encounters
from game.campaign.crew import best_level
from game.campaign.market import roll_market
from game.campaign.run import Encounter, Enemies, Fight, Run, Stage, rounded
from game.campaign.staging import contract_fight, enemies_in_words, enemy_names, roll_enemies, stage
from game.engine.checks import chance_of
from game.engine.money import money
from game.engine.upkeep import roll
from game.errors import Refusal
from game.fleet.encounter import REACTIONS, rolls_to_attack
from game.words import listed

HAIL = 8  # on 2d6, with the crew's best Rapport or Leadership
CHARMED = 3  # what a good hail adds to the reaction
OFFENDED = -2
HELPS_ON = 10  # a reaction


def _on_the_table(total: int) -> int:
    return max(2, min(12, total))


def _threat(run: Run, encounters: Encounters) -> int:
    return max(1, run.threat_at(run.here.jump) + encounters.fight.threat)


def roll_encounter(run: Run) -> Encounter | None:
    """On the jump to where the run now is. Any who got away before are sure to be there."""
    encounters = run.campaign.encounters
    if encounters is None:
        return None
    dice = run.dice("encounter", run.route[-1])
    market = roll_market(dice, on_sale=1)
    if rivals := run.rivals:
        run.rivals = None
        enemies = replace(rivals, names=rivals.names[: encounters.berths], classes=rivals.classes[: encounters.berths])
        text = f"You let {listed(enemies.names)} get away. Patched up and wiser, they have been waiting for you."
        return Encounter(title="Old acquaintance", text=text, enemies=enemies, reaction=2, attacks=True, market=market)
    if run.here.jump < encounters.first_jump or dice.random() >= encounters.chance:
        return None
    stranger = dice.choice(encounters.strangers)
    if stranger.ships:
        enemies = Enemies(names=enemy_names(run, len(stranger.ships), dice), classes=list(stranger.ships))
    else:
        enemies = roll_enemies(run, _threat(run, encounters), encounters.berths, dice)
    reaction = _on_the_table(roll(dice, 2) + stranger.reaction - run.infamy)
    return Encounter(
        title=stranger.title,
        text=stranger.text,
        enemies=enemies,
        reaction=reaction,
        attacks=rolls_to_attack(reaction, dice),
        market=market,
    )


def mood(encounter: Encounter) -> str:
    """Such as "Reaction 4, hostile: they mean to attack."."""
    if encounter.attacks:
        intent = "they mean to attack"
    elif offers_help(encounter):
        intent = "they will trade, and lend a hand"
    else:
        intent = "they will trade" if encounter.trades else "they hold their fire, and will not trade"
    return f"Reaction {encounter.reaction}, {REACTIONS[encounter.reaction]}: {intent}."


def _present(run: Run) -> tuple[Encounter, Encounters]:
    run.expect(Stage.ENCOUNTER)
    assert run.encounter and run.campaign.encounters
    return run.encounter, run.campaign.encounters


def can_talk(encounter: Encounter) -> bool:
    return not encounter.enemies.returning


def _charm(run: Run) -> int:
    return max(0, best_level(run, "rapport", "leadership"))


def chance_to_charm(run: Run) -> float:
    return chance_of(2, HAIL - _charm(run))


def hail(run: Run) -> None:
    """Try to talk the strangers round, which can be done once. It shifts their reaction, and so whether they attack."""
    encounter, _ = _present(run)
    if encounter.hailed or not can_talk(encounter):
        raise Refusal("They have heard all that they want to.")
    dice = run.dice("hail", run.route[-1])
    charmed = roll(dice, 2) + _charm(run) >= HAIL
    encounter.hailed = True
    encounter.reaction = _on_the_table(encounter.reaction + (CHARMED if charmed else OFFENDED))
    encounter.attacks = (encounter.attacks and not charmed) or rolls_to_attack(encounter.reaction, dice)
    run.note(f"Hailed them, and it went {'well' if charmed else 'badly'}. {mood(encounter)}")


def offers_help(encounter: Encounter) -> bool:
    return encounter.reaction >= HELPS_ON and not encounter.helped


def take_help(run: Run) -> None:
    """A day of a yard's work, in no time and for nothing."""
    encounter, _ = _present(run)
    if not offers_help(encounter):
        raise Refusal("They offer no help.")
    encounter.helped = True
    days.work(run, 1, in_the_yard=[1] * len(run.fleet))
    run.note("Their engineers and their doctor came across, and did a day's work.")


def toll(run: Run) -> int:
    _, encounters = _present(run)
    return rounded(run.campaign.prices.toll * _threat(run, encounters))


def pay_toll(run: Run) -> None:
    encounter, _ = _present(run)
    if not (encounter.attacks and can_talk(encounter)):
        raise Refusal("They want no money.")
    run.pay(price := toll(run))
    run.note(f"Paid them {money(price)} to let us by.")
    go_to_the_contract(run)


def go_on(run: Run) -> None:
    encounter, _ = _present(run)
    if encounter.attacks:
        raise Refusal("They will not let you by.")
    run.note("Parted in peace.")
    go_to_the_contract(run)


def go_to_the_contract(run: Run) -> None:
    run.encounter = None
    run.fight = contract_fight(run, run.route[-1])
    run.stage = Stage.BATTLE


def bounty(run: Run) -> int:
    """What beating the strangers would pay. It is 0 unless they are the attackers."""
    encounter, encounters = _present(run)
    return run.our_pay(run.campaign.prices.bounty * _threat(run, encounters)) if encounter.attacks else 0


def fight_with(run: Run, running: bool) -> Fight:
    """The battle that would follow. Whoever starts it may gain surprise."""
    encounter, encounters = _present(run)
    setting = encounters.run if running else encounters.fight
    ships = enemies_in_words(run.campaign, encounter.enemies)
    aim = "Get away: you need not win a fight." if running else "Beat them, and their cargo is yours."
    title = f"{'Run from' if running else 'Fight with'} {encounter.enemies.names[0]}"[:60]
    briefing = f"{encounter.title}: {ships}. {aim}"
    scenario = stage(run, setting, encounter.enemies, title, briefing, run.dice("meeting", run.route[-1]))
    if not encounter.attacks:
        scenario["aggressor"] = scenario["sides"][0]["name"]
    return Fight(
        scenario=scenario,
        enemies=encounter.enemies,
        threat=_threat(run, encounters),
        pay=0 if running else bounty(run),
        plunder={} if running else dict(encounter.market.stock),
    )


def engage(run: Run, running: bool) -> None:
    encounter, _ = _present(run)
    if running and not encounter.attacks:
        raise Refusal("Nobody is chasing you.")
    run.fight = fight_with(run, running)
    if not encounter.attacks:
        run.infamy += 1
        run.note("Attacked them unprovoked. Word will spread, and strangers will like us the less.")
    run.encounter = None
    run.stage = Stage.BATTLE
