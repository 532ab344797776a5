import json
import random
from pathlib import Path

import pytest
from msgspec.structs import replace

import game
from game.campaign import crew, encounters, market, port, staging, steward, voyage
from game.campaign.reading import built_in_campaigns, check_campaign, load_campaign
from game.campaign.run import Enemies, Fight, Stage
from game.campaign.saves import SavedRun, read_run
from game.captains import HUMAN
from game.engine.board import Status
from game.rules import RULE_SETS
from game.rules.vector.sheet import HOLD
from tests.campaign.runs import EXAMPLE, before_a_fight, campaign, fought, gives_up, under

BOTH = pytest.mark.parametrize("name", ["frontier", "trade-run"])
STORED = Path(__file__).parent.parent / "stored" / "run-1"


@BOTH
def test_the_built_in_campaigns_pass_the_check(name):
    check_campaign(campaign(name), built_in_campaigns()[name])
    assert {each.kind for each in campaign(name).contracts} == {"escort", "hunt", "rescue", "blockade", "prize", "race"}


@BOTH
def test_every_route_branches_and_leads_to_the_finale(name):
    maps = set()
    for seed in range(40):
        systems = voyage.set_out(campaign(name), seed).systems
        *on_the_way, finale = systems
        assert 8 <= finale.jump <= 12
        for system in on_the_way:
            assert len(system.ahead) in ((1,) if system.jump == finale.jump - 1 else (2, 3))
            assert {systems[each].jump for each in system.ahead} == {system.jump + 1}
        assert {each for system in systems for each in system.ahead} == set(range(1, len(systems)))
        maps.add(tuple((each.name, each.contract) for each in systems))
    assert len(maps) == 40


@BOTH
@pytest.mark.parametrize("seed", range(4))
def test_a_run_of_random_choices_ends(name, seed):
    run = steward.play_run(voyage.set_out(campaign(name), seed, seed % 3), "random")
    assert run.over
    assert run.battles >= run.here.jump - 1
    assert SavedRun.open(SavedRun.start(run).path).run.stage is run.stage


@BOTH
@pytest.mark.parametrize("seed", range(6))
def test_nothing_in_port_makes_money_from_nothing(name, seed):
    run = voyage.set_out(campaign(name), seed, seed % 3)
    run.credits = 1_000_000
    dice = random.Random(seed)
    for _ in range(25):
        if not (steps := steward.steps_on_offer(run)[: -len(run.here.ahead)]):
            break
        dice.choice(steps)()
        assert 0 <= run.credits < 1_000_000
        assert run.free_tons >= 0


def test_goods_cost_their_die_times_their_base_price_with_the_margin():
    run = voyage.set_out(campaign("frontier"), 1)
    crew.set_people(run, [replace(each, skills={}) for each in run.ship.condition.people])
    run.here.market.pips["consumables"] = 3
    run.here.market.stock = {"consumables": 12}
    market.buy(run, "consumables", 10)
    assert run.credits == 120_000 - 10 * 3360
    with pytest.raises(game.Refusal, match="cannot buy 1 ton"):  # the hold is full
        market.buy(run, "consumables", 1)
    market.sell(run, "consumables")
    assert (run.credits, run.cargo) == (120_000 - 10 * (3360 - 2640), {})


def test_a_victory_pays_and_brings_a_prize_that_can_be_a_consort():
    run = before_a_fight()
    enemies = run.fight.enemies.names
    gives_up(run, 1)
    assert (run.stage, run.credits, run.victories) == (Stage.PORT, 120_000 + 80_000, 1)
    assert [each.name for each in run.prizes] == enemies
    assert set(run.experience.values()) == {2}
    alone = staging.pay_for(run, run.systems[run.here.ahead[0]])
    port.accept(run, port.keeping_of(run, run.prizes[0]))
    fight = staging.contract_fight(run, run.here.ahead[0])
    assert run.consort.name == enemies[0]
    assert fight.pay == pytest.approx(0.7 * alone, abs=1000)


def test_damage_lasts_and_mending_it_takes_days_that_strengthen_the_enemy():
    run = before_a_fight()
    gives_up(run, 1, "referee set 1 hull 800")
    assert run.ship.condition.damage == {"hull": 800}
    run.days_in_port = 7
    threat = run.threat_at(3)
    credits = run.credits
    days = port.full_repair(run).days
    port.make_ready(run)
    assert (run.ship.condition.damage, run.credits) == ({}, credits - 12_000 * days)
    assert run.threat_at(3) == threat + 1


def test_hits_on_the_hold_lose_cargo():
    run = before_a_fight()
    run.stow("machinery", 10, 50_000)
    hold = run.ship.ship().components[HOLD].inoperative
    gives_up(run, 1, f"referee set 1 hold {hold * 4 // 10}")
    assert (run.cargo["machinery"].tons, run.cargo["machinery"].paid) == (6, 30_000)


def test_the_killed_are_revived_or_replaced():
    fates = set()
    for seed in range(12):
        run = before_a_fight(seed=seed)
        marine = run.ship.condition.people[-1]
        gives_up(run, 1, f"referee wound 1 {marine.name} 99")
        after = run.ship.condition.people[-1]
        assert crew.as_person(after).able
        assert (after.name, any(after.wounds)) in ((marine.name, True), ("Deckhand 1", False))
        fates.add(after.named)
    assert fates == {True, False}


def test_hiring_one_recruit_leaves_the_others_as_they_were():
    run = voyage.set_out(campaign("frontier"), 2)
    run.credits = 10**6
    crew.set_people(run, [replace(each, named=False, skills={}, other_skills=0) for each in run.ship.condition.people])
    first, *others = port.hirings(run)
    port.accept(run, first)
    assert {each.title for each in others} <= {each.title for each in port.hirings(run)}
    assert len(port.empty_posts(run)) == 4


@pytest.mark.parametrize(("credits", "left"), [(100_000, 40_000), (5000, 0)])
def test_a_ship_that_surrenders_is_let_go_for_its_ransom_or_all_that_it_has(credits, left):
    run = before_a_fight()
    run.credits = credits
    run.stow("machinery", 1, 0)
    gives_up(run, 0)
    assert (run.stage, run.credits, run.cargo) == (Stage.PORT, left, {})


@pytest.mark.parametrize(
    ("damage", "credits", "stage"), [(99_999, 10**6, Stage.LOST), (2200, 0, Stage.LOST), (2200, 10**6, Stage.PORT)]
)
def test_losing_the_ship_ends_the_run(damage, credits, stage):
    run = before_a_fight()
    run.credits = credits
    fought(run, f"referee set 1 hull {damage}")
    assert run.stage is stage
    assert run.over or run.ship.ship().fighting


@pytest.mark.parametrize(("name", "title"), [("frontier", "The lookout"), ("trade-run", "The collector calls")])
def test_a_hurt_enemy_flees_or_yields(name, title):
    run = before_a_fight(title, name)
    battle = staging.begin_battle(run, "coast")
    ship = battle.board.ships[1]
    for part, gauge in battle.rules.upkeep.damage(ship).items():
        if part in ("hull", "structure"):
            battle.act(f"referee set 2 {part} {int(gauge.full * 0.7 if name == 'frontier' else gauge.full - 1)}")
    battle.play()
    assert battle.board.ships[1].status in (Status.LEFT, Status.ESCAPED, Status.SURRENDERED)


def test_one_who_got_away_comes_back_and_will_not_talk():
    run = before_a_fight()
    run.campaign = campaign("frontier")
    names = run.fight.enemies.names
    fought(run, *(f"referee move {number} position=27,0 velocity=9,0" for number in range(2, 2 + len(names))))
    voyage.jump(run, run.here.ahead[0])
    assert (run.encounter.enemies.names, run.encounter.attacks) == (names, True)
    for answer in (encounters.hail, encounters.pay_toll, encounters.go_on):
        with pytest.raises(game.Refusal):
            answer(run)
    encounters.engage(run, running=True)
    assert run.fight.scenario["sides"][0]["objectives"][0]["kind"] == "escape"
    gives_up(run, 1)
    assert (run.stage, run.fight.for_contract) == (Stage.BATTLE, True)


def test_a_refit_changes_the_ship_that_fights():
    run = voyage.set_out(campaign("frontier"), 1)
    run.credits = 10**6
    titles = [each.title for each in run.campaign.refits]
    for title in ("Hotter guns", "Missile rack"):
        port.accept(run, port.refit_deal(run, titles.index(title)))
    voyage.jump(run, run.here.ahead[0])
    ship = staging.begin_battle(run, HUMAN).board.ships[0]
    assert ([gun.damage for gun in ship.design.guns], ship.missiles) == ([280 + 35, 150 + 35], 3)


@BOTH
def test_a_run_that_is_reopened_at_every_step_goes_just_the_same(name):
    def play(reopen):
        saved = SavedRun.start(voyage.set_out(campaign(name), 4))
        dice = random.Random(1)
        while saved.run.battles < 2 and not saved.run.over:
            if saved.run.stage is Stage.BATTLE:
                battle = saved.battle()
                battle.seat([HUMAN, *["coast"] * (len(battle.seats) - 1)])
                for orders in range(10**4):
                    if not battle.decision:
                        break
                    battle.act(
                        "surrender all" if orders > 5 and battle.decision.side == 0 else battle.decision.options[0]
                    )
                    battle = SavedRun.open(saved.path).battle() if reopen else battle
                saved.settle(battle)
            else:
                saved.do(lambda run: steward.at_random(run, dice))
            saved = SavedRun.open(saved.path) if reopen else saved
        return read_run(saved.path)

    assert play(reopen=True) == play(reopen=False)


def test_the_stored_run_opens_whole_and_plays_on(tmp_path):
    for file in STORED.iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    saved = SavedRun.open(tmp_path / "kestrel.run")
    stored = json.loads((STORED / "kestrel.run").read_bytes())
    run = saved.run
    assert (run.credits, run.route, len(run.log)) == (stored["credits"], stored["route"], len(stored["log"]))
    assert [each.name for each in run.ship.condition.people] == [
        each["name"] for each in stored["ship"]["condition"]["people"]
    ]
    battle = saved.battle()
    assert battle.board.turn == 2
    battle.seat(["captain"] * 2)
    battle.play()
    saved.settle(battle)
    assert steward.play_run(run, "cadet").over


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":2', "needs a newer Sideslip"),
        ('"route":[0]', '"route":[999]', "damaged"),
        ("{", "", "not a whole"),
    ],
)
def test_a_run_that_cannot_be_read_says_why(old, new, message):
    path = SavedRun.start(voyage.set_out(campaign("frontier"), 1)).path
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(game.BadFile, match=message):
        read_run(path)


@pytest.mark.parametrize(
    ("rules", "ours", "theirs"),
    [
        ("lite", "scout", "cutter"),
        ("command", "frigate", "skiff"),
        ("narrative", "escort", "raider"),
        ("cepheus", "corvette", "frontier-trader"),
    ],
)
def test_a_campaign_may_use_any_rules(rules, ours, theirs, tmp_path):
    own = under(rules, ours, theirs, tmp_path)
    runs = [steward.play_run(voyage.set_out(own, seed), player) for seed, player in enumerate(["captain", "random"])]
    assert own.rule_set is RULE_SETS[rules]
    assert all(run.over and run.battles for run in runs)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('class = "scout"', 'class = "scuot"', "ships 1 > class: there is no class 'scuot'. Did you mean 'scout'"),
        (
            'class = "own" }]',
            'class = "scout" }]',
            "contracts 2 > battle: The first side needs one ship of class 'own'",
        ),
        ('kind = "hunt"', 'kind = "hunt"\nlast_jump = 1', "jump 2 needs at least two contracts"),
        ("hold = 10 }]\n\n", "adds = { warp = 1 } }]\n\n", "refits 1 > adds: 'warp' is not a known key"),
        ("hold = 10 }]\n\n", "adds.craft.gig = 1 }]\n\n", "refits 1 > adds > craft: there is no class 'gig'"),
        ("hold = 10 }]\n\n", 'adds.rules = "mine" }]\n\n', "refits 1: A refit cannot change a ship's rules"),
        ("[3, 4]", "[4, 3]", "the fewest and then the most"),
    ],
)
def test_a_mistake_in_a_campaign_is_named(old, new, message, tmp_path):
    path = tmp_path / "own.toml"
    path.write_text(EXAMPLE.replace(old, new, 1), "utf-8")
    with pytest.raises(game.BadFile, match=message):
        load_campaign(path)


def test_rolled_terrain_keeps_clear_of_the_ships():
    run = voyage.set_out(campaign("frontier"), 1)
    setting = replace(run.campaign.encounters.fight, terrains=["asteroids"])
    sides = [
        side | {"ships": [side["ships"][0] | {"position": [0, r]}]}
        for side, r in zip(setting.battle["sides"], (8, -8), strict=True)
    ]
    setting = replace(setting, battle=setting.battle | {"sides": sides})
    enemies = Enemies(names=["Moth"], classes=["picket"])
    for seed in range(40):
        keys = staging.stage(run, setting, enemies, "Fight", "", random.Random(seed))
        assert staging.scenario_of(run, Fight(scenario=keys, enemies=enemies, threat=1)).terrain
