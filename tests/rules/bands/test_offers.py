"""What holds of every offer under the lite, command and narrative rules."""

import random

import pytest

import game
from game.content.catalogue import built_in_classes
from game.engine.checks import Check
from game.engine.events import Reaction, Shot
from game.fleet.skirmish import CREWS, Force, Skirmish
from game.rules.bands.command.orders import Verb as CommandVerb
from game.rules.bands.lite.chase import ChaseOdds
from game.rules.bands.lite.tasks import AttackOdds
from game.rules.bands.narrative.dice import FACES, Pool
from game.rules.bands.rounds import Free
from game.rules.offers import Action, Bar, Barred, Offers, verb_of
from tests.helpers import act, band_battle, offer

RULES = ["lite", "command", "narrative"]

TWO_DICE = [a + b for a in range(1, 7) for b in range(1, 7)]


def added(roll):
    return sum(roll.modifiers.values())


def chance_of_dice(kinds, bonus):
    """Of a net success, from the dice that were really thrown."""
    chances = {bonus: 1.0}
    for kind in kinds:
        after = {}
        for total, chance in chances.items():
            for face in FACES[kind]:
                net = total + face.count("S") + face.count("X") - face.count("F")
                after[net] = after.get(net, 0) + chance / len(FACES[kind])
        chances = after
    return sum(chance for total, chance in chances.items() if total > 0)


def chance_as_rolled(odds, events):
    """The chance of success, counted afresh from the rolls in the log. None if it was shot down first."""
    rolled = [event for event in events if event.roll]
    first = rolled[0].roll if rolled else None
    if isinstance(odds, ChaseOdds):
        lead = added(first) - added(rolled[1].roll)
        return sum(ours + lead > theirs for ours in TWO_DICE for theirs in TWO_DICE) / 36**2
    if isinstance(odds, AttackOdds):
        attack = next(event.roll for event in rolled if isinstance(event, Shot))
        evasions = [dice + added(first) for dice in TWO_DICE] if isinstance(rolled[0], Reaction) else [0]
        hits = [dice + added(attack) >= max(8, evaded + 1) for dice in TWO_DICE for evaded in evasions]
        return sum(hits) / len(hits)
    if isinstance(odds, Check):
        return sum(two + third + added(first) >= first.target for two in TWO_DICE for third in range(1, 7)) / 216
    assert isinstance(odds, Pool)
    if any("shoots down" in event.text for event in events):
        assert odds.unopposed < 1
        return None
    chance = 1
    for event in rolled:
        passes = chance_of_dice([kind for kind, _ in event.roll.faces], event.roll.modifiers.get("speed", 0))
        if not isinstance(event, Reaction):
            return chance * passes
        chance *= 1 - passes
    raise AssertionError("nothing was rolled")


def skirmish(rules, seed, players):
    """Two ships a side, of classes and crews that the seed picks."""
    dice = random.Random(seed)
    classes = sorted(built_in_classes(rules))
    forces = [Force(dice.choices(classes, k=2), dice.choice(CREWS)) for _ in "ab"]
    return game.Battle(Skirmish(rules, forces).scenario(), seed, players=players)


@pytest.mark.parametrize("rules", RULES)
def test_the_odds_on_an_offer_are_those_of_the_roll_and_every_action_is_told(rules):
    compared = 0
    for seed in range(8):
        dice = random.Random(seed)
        battle = skirmish(rules, seed, ["captain"] * 2)
        for _ in range(150):
            if battle.result:
                break
            if battle.decision.kind == "aboard":
                battle.act("resolve all")
                continue
            options = battle.decision.options
            chosen = offer(battle, dice.choice(options[1:]) if dice.random() < 0.6 else str(battle.computer_order()))
            promised = chosen.odds.chance() if chosen.odds else None
            is_action = battle.decision.kind == "action" and not isinstance(verb_of(chosen.order), Free)
            events = battle.act(chosen.order)
            assert not is_action or any(event.text for event in events), (seed, chosen.order)
            if chosen.odds and (chance := chance_as_rolled(chosen.odds, events)) is not None:
                assert promised == pytest.approx(chance), (seed, chosen.order)
                compared += 1
    assert compared > 100


@pytest.mark.parametrize(
    ("rules", "kind", "faces", "damage", "reason"),
    [
        ("lite", "scout", (3, 3), "agility 2", "it has no Agility"),
        ("command", "frigate", (1, 2, 3, 6, 4, 2), "reactor offline 1", "the reactor is offline"),
        ("narrative", "raider", (1, 1), "system 99", "its drive is down"),
    ],
)
def test_a_ship_that_cannot_fly_cannot_leave(rules, kind, faces, damage, reason):
    battle = band_battle(rules, kind, {"class": kind, "arrives": 5}, *faces)
    assert "leave" in battle.decision.options
    act(battle, f"referee damage 1 {damage}")
    assert offer(battle, "leave").barred.words == reason


def orders_of_captains(rules):
    orders = []
    for seed in range(4):
        battle = skirmish(rules, seed, ["captain", "cadet" if seed == 3 else "captain"])
        battle.play()
        orders += [step.order for step in battle.history.steps]
    return orders


@pytest.mark.parametrize("rules", RULES)
def test_captains_give_the_same_orders_when_every_offer_is_reworded(rules, monkeypatch):
    before = orders_of_captains(rules)
    get = Offers.get
    reworded = []

    def get_reworded(self, order):
        if each := get(self, order):
            each.row = "Elsewhere"
            each.label = "Something"
            each.about = "No telling."
            if each.barred:
                each.barred = Bar(each.barred.reason, "it is not the moment")
                reworded.append(each.barred.reason)
        return each

    monkeypatch.setattr(Offers, "get", get_reworded)
    assert orders_of_captains(rules) == before
    assert len(before) > 100
    assert len(set(reworded)) >= 2


@pytest.mark.parametrize("rules", RULES)
def test_a_battle_with_no_log_asks_the_same_questions_and_its_captains_give_the_same_answers(rules):
    """It makes only the offers that are asked for, and a logged battle makes them all."""
    for seed in range(3):
        dice = random.Random(seed)
        logged = skirmish(rules, seed, ["captain"] * 2)
        quick = logged.fork(seed)
        logged = logged.fork(seed, logged=True)
        while logged.decision and logged.step < 200:
            order = logged.computer_order()
            assert quick.computer_order() == order
            assert quick.decision == logged.decision
            if dice.random() < 0.3:
                order = dice.choice(logged.decision.options)
            quick.act(order)
            logged.act(order)
        assert quick.board == logged.board


@pytest.mark.parametrize("rules", RULES)
def test_the_text_of_every_offer_reads_back_as_its_order(rules):
    kinds = set()
    for seed in range(4):
        dice = random.Random(seed)
        battle = skirmish(rules, seed, ["captain"] * 2)
        for _ in range(200):
            if battle.result:
                break
            if battle.decision.kind == "aboard":
                battle.act("resolve all")
                continue
            kinds.add(battle.decision.kind)
            offers = battle.decision.options
            table = battle._table
            asking = table.stack[-1]
            assert offers == [str(order) for order, each in offers.all.items() if not each.barred]
            for order in offers.all:
                assert asking.read(table, str(order).lower()) == order
                assert isinstance(order, asking.ANSWERS)
            battle.act(dice.choice(offers) if dice.random() < 0.3 else battle.computer_order())
    assert len(kinds) >= 2


def test_a_captain_raises_the_points_that_an_action_lacks():
    battle = band_battle("command", "frigate", "frigate", 6, 6, 6, 1, 1, 1, 1, 1, 2, 1, 1, 2)
    torpedo = offer(battle, "fire torpedo")
    assert (battle.board.ships[0].points, torpedo.cost, torpedo.barred.reason) == (0, 2, Barred.COST)
    assert offer(battle, "defensive fire").barred.reason is Barred.POINTLESS  # though it cannot pay for that either
    assert battle.hint()[0] == "support gunnery"
    act(battle, "support gunnery")
    act(battle, "end round")  # the other ship
    assert (offer(battle, "fire torpedo").cost, offer(battle, "fire torpedo").barred) == (0, None)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (Action(CommandVerb.FIRE, "railgun"), "cannot fire railgun: it reaches only medium range"),
        (Action(CommandVerb.FIRE, "catapult"), "'fire catapult' is not on offer"),
        (Action(Free.TARGET, 1), "A is not an enemy"),
        (Action(Free.TARGET, 0), "There is no ship '0'"),
        (Action(Free.TARGET, 3), "There is no ship '3'"),
    ],
)
def test_a_typed_order_is_refused_as_its_text_is(order, message):
    battle = band_battle("command", "frigate", "frigate", 6, 6, 6, 1, 1, 1, 1, 1, 2, 1, 1, 2)
    for form in (order, str(order)):
        with pytest.raises(game.IllegalOrder, match=message):
            battle.act(form)
