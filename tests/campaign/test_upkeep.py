"""Between its battles a run goes by the rules' own upkeep."""

import random

import pytest
from msgspec.structs import replace

import game
from game.campaign import aftermath, crew, days, encounters, market, port, staging, steward, voyage
from game.campaign.reading import load_campaign
from game.campaign.run import Enemies, Stage
from game.captains import HUMAN
from game.engine.condition import Condition
from game.fleet.vessel import Vessel
from game.people.injuries import Injury
from game.rules.bands.cepheus.damage import hit
from game.rules.bands.narrative.injuries import mark_wounds
from tests.campaign.runs import EXAMPLE, before_a_fight, campaign, gives_up, under


def in_port(name="trade-run", seed=1, **damage):
    run = voyage.set_out(replace(campaign(name), encounters=None) if isinstance(name, str) else name, seed)
    harm(run.ship, **damage)
    return run


def harm(vessel, **damage):
    with vessel.changing() as board:
        for part, amount in damage.items():
            vessel.upkeep.set_damage(board.ships[0], part, amount)


def with_fuel(vessel, tons):
    vessel.condition = replace(vessel.condition, stores=vessel.condition.stores | {"fuel": tons})


def with_a_consort(run, kind="bailiff", **damage):
    run.consort = Vessel.of("Second", kind, run.campaign.designs[kind], Condition())
    harm(run.consort, **damage)


def with_a_wounded_captain(run, wounds):
    captain, *others = run.ship.condition.people
    crew.set_people(run, [replace(captain, upp="FFF777", wounds=wounds), *others])


def jump(run):
    voyage.jump(run, run.here.ahead[0])


# Drives


@pytest.mark.parametrize(
    ("name", "damage", "why"),
    [
        ("trade-run", {"j-drive": 3, "fuel": 3}, "jump drive"),
        ("trade-run", {"j-drive": 2}, "jump drive"),
        ("trade-run", {"bridge": 2}, "bridge"),
        ("trade-run", {"fuel": 3}, "fuel"),
        ("frontier", {"drive": 2000}, "cannot fly"),
    ],
)
def test_a_ship_cannot_jump_until_it_is_mended(name, damage, why):
    run = in_port(name, **damage)
    with pytest.raises(game.Refusal, match=f"{run.ship.name} cannot jump: .*{why}"):
        jump(run)
    assert (run.stage, run.day) == (Stage.PORT, 1)
    port.accept(run, port.fitting_to_jump(run))
    jump(run)
    assert run.here.jump == 1


@pytest.mark.parametrize("damage", [{"j-drive": 1}, {"fuel": 2}, {"m-drive": 3}, {"hold": 3}])
def test_lesser_damage_keeps_no_cepheus_ship_in_port(damage):
    assert port.fitting_to_jump(in_port(**damage)) is None


def test_a_jump_needs_a_tenth_of_the_ships_tons_in_fuel():
    run = in_port()
    with_fuel(run.ship, 40)
    assert run.cannot_jump() is None
    with_fuel(run.ship, 39)
    deal = port.fitting_to_jump(run)
    assert (deal.price, deal.days) == ((80 - 39) * 100, 0)


def test_a_consort_that_cannot_jump_is_mended_or_sold():
    run = in_port()
    with_a_consort(run, j_drive=3)
    with pytest.raises(game.Refusal, match="Second cannot jump"):
        jump(run)
    assert port.fitting_to_jump(run).terms == "Cr9,000, 1 day"
    port.accept(run, port.sale_of(run, run.consort))
    jump(run)


def test_a_lite_ship_needs_its_jump_drive_unless_it_never_had_one(tmp_path):
    assert "Jump Drive" in in_port(under("lite", "scout", "cutter", tmp_path), jump_drive=2).cannot_jump()
    assert in_port(under("lite", "cutter", "cutter", tmp_path), beams=1).cannot_jump() is None


def test_a_penniless_ship_is_mended_on_account_and_the_next_pay_settles_it():
    run = in_port(j_drive=3, structure=6)
    run.credits = 1000
    port.accept(run, port.fitting_to_jump(run))  # a yard mends 2 hits a day, and the drive first
    assert (run.credits, run.debt, run.days_in_port) == (0, 8000, 1)
    run.systems[run.here.ahead[0]].contract = 0
    jump(run)
    pay = run.fight.pay
    gives_up(run, 1)
    assert (run.credits, run.debt) == (pay - 8000, 0)


ANY_RULES = [
    ("vector", "frigate", "picket"),
    ("cepheus", "corvette", "frontier-trader"),
    ("cepheus", "system-defense-boat", "fighter"),
    ("lite", "scout", "cutter"),
    ("command", "frigate", "skiff"),
    ("narrative", "escort", "raider"),
]


def wreck(vessel, dice):
    """Give it any damage short of its destruction, and perhaps empty its stores."""
    ship = vessel.ship()
    for part, gauge in vessel.upkeep.damage(ship).items():
        amount = int(min(gauge.most, dice.choice([0, 1, gauge.full, gauge.full, 2 * gauge.full])))
        vessel.upkeep.set_damage(ship, part, amount)
        if ship.fitness.value == "destroyed":
            vessel.upkeep.set_damage(ship, part, 0)
    damage = {part: gauge.now for part, gauge in vessel.upkeep.damage(ship).items() if gauge.now}
    stores = {store: dice.choice([0, gauge.full]) for store, gauge in vessel.stores().items()}
    vessel.condition = replace(vessel.condition, damage=damage, stores=stores)


@pytest.mark.parametrize(("rules", "ours", "theirs"), ANY_RULES)
def test_a_run_is_never_left_with_no_move(rules, ours, theirs, tmp_path):
    """However wrecked and poor it is, any choice among the steps on offer leads out of port."""
    own = campaign("frontier") if rules == "vector" else under(rules, ours, theirs, tmp_path)
    for seed in range(8):
        dice = random.Random(seed)
        run = in_port(own, seed)
        run.credits = dice.choice([0, 0, 15_000, 300_000])
        if seed % 2:
            with_a_consort(run, theirs)
        for vessel in run.fleet:
            wreck(vessel, dice)
        for _ in range(200):
            steward.at_random(run, dice)
            assert run.credits >= 0
            assert run.tons_aboard <= run.room
            if run.stage is not Stage.PORT:
                break
        assert run.here.jump == 1


# Days


def test_a_week_in_jump_is_seven_days_of_repairs_and_healing(tmp_path):
    """A narrative crew mends 1 Hull a day. With End 15, someone seriously wounded heals 2 a day and the Medicine."""
    run = in_port(under("narrative", "escort", "raider", tmp_path), hull=9)
    crew.set_people(run, [replace(each, skills={}) for each in run.ship.condition.people])
    with_a_wounded_captain(run, (12, 12, 12))
    jump(run)
    assert run.ship.condition.damage == {"hull": 2}
    assert sum(run.ship.condition.people[0].wounds) == 36 - 7 * 2
    assert (run.day, run.days_in_port) == (8, 0)
    assert "the crew made repairs" in run.log[-1].text


def test_a_hospital_takes_someone_who_has_only_a_critical_injury(tmp_path):
    run = in_port(under("narrative", "escort", "raider", tmp_path))
    captain, *others = run.ship.condition.people
    crew.set_people(run, [replace(captain, injuries=(Injury.HOBBLED,)), *others])
    deal = port.hospital(run)
    assert deal.price == run.campaign.prices.hospital
    deal.carry_out()
    assert not run.ship.condition.people[0].injuries


def test_a_leaking_tank_is_mended_before_the_jump_that_would_drain_it():
    run = in_port(**{"fuel": 1, "fuel leak": 4})
    fuel = run.ship.condition.stores["fuel"]
    with pytest.raises(game.Refusal, match="its tank is leaking"):
        jump(run)
    port.accept(run, port.fitting_to_jump(run))
    jump(run)
    assert run.ship.condition.stores["fuel"] == fuel


def after_a_battle(run, harm_to):
    """The enemy gives up, and each of our people is then as `harm_to` leaves them."""
    jump(run)
    battle = staging.begin_battle(run, HUMAN)
    battle.seat([HUMAN] * len(battle.seats))
    while battle.decision:
        battle.act("surrender all" if battle.decision.side else battle.decision.options[0])
    for person in battle.rules.upkeep.people(battle.board, staging.in_berth(battle.scenario, "own")):
        harm_to(person)
    aftermath.settle(run, battle)
    return run.ship.upkeep.people(run.ship.board(), 0)


def test_a_crew_laid_low_by_radiation_goes_to_hospital_and_not_to_the_yard():
    run = in_port()
    crew.set_people(run, [replace(each, upp="777777") for each in run.ship.condition.people])
    people = after_a_battle(run, lambda person: setattr(person, "rads", 1000))
    assert ({(each.able, each.rads) for each in people}, run.days_in_port) == ({(True, 0)}, 0)


def test_a_narrative_character_who_was_down_comes_home_with_one_wound_point_left(tmp_path):
    run = in_port(under("narrative", "escort", "raider", tmp_path))
    crew.set_people(run, [replace(each, upp="333777") for each in run.ship.condition.people])
    people = after_a_battle(run, lambda person: mark_wounds(person, 99))
    assert {(each.able, each.points_lost) for each in people} == {(True, 8 + 2 * 1 - 1)}


def test_the_week_mends_a_consort_too_but_nothing_that_needs_a_yard():
    run = in_port(sensors=1, structure=2)
    with_a_consort(run, hull=1, armour=1)
    jump(run)
    assert [each.condition.damage for each in run.fleet] == [{"structure": 2}, {"armour": 1}]


def test_a_contracts_odds_are_for_the_ship_as_it_will_arrive():
    run = in_port("frontier", hull=1500, drive=50)
    foreseen = days.on_arrival(run).ship
    assert run.ship.condition.damage["hull"] == 1500
    jump(run)
    assert run.ship == foreseen


def test_the_days_of_a_refit_pass_for_the_crew_too():
    run = in_port()
    run.credits = 10**6
    with_a_wounded_captain(run, (0, 0, 5))
    port.accept(run, port.refit_deal(run, 0))
    assert (run.days_in_port, run.ship.condition.people[0].wounds) == (2, (0, 0, 0))


def test_a_leak_that_nobody_mends_drains_the_tank_by_the_hour():
    run = in_port(fuel=3, fuel_leak=2)  # beyond the crew
    days.work(run, 1)
    assert run.ship.condition.stores["fuel"] == 80 - 2 * 24


# Holds


@pytest.mark.parametrize(("hits", "room"), [(1, 50), (2, 50), (3, 0)])
def test_a_cepheus_hold_takes_cargo_until_it_is_destroyed(hits, room):
    run = in_port(hold=hits)
    run.credits = 10**7
    run.here.market.stock = {"machinery": 99}
    assert market.most_to_buy(run, run.here.market, "machinery") == room


@pytest.mark.parametrize(("share", "room"), [(0.4, 6), (1, 0)])
def test_a_vector_hold_takes_cargo_in_what_is_left_of_it(share, room):
    run = in_port("frontier")
    harm(run.ship, hold=int(share * run.ship.upkeep.damage(run.ship.ship())["hold"].full))
    assert run.free_tons == room


def test_lite_cargo_space_is_bought_back_by_restocking(tmp_path):
    run = in_port(under("lite", "scout", "cutter", tmp_path), cargo=1)
    assert run.free_tons == 0
    port.make_ready(run)
    assert run.free_tons == 10


def test_a_destroyed_tank_takes_no_fuel_and_making_ready_bills_for_filling_the_new_one():
    run = in_port(fuel=3)
    with_fuel(run.ship, 0)
    assert port.restocking(run) is None
    repair, fuel = port.making_ready(run)
    port.make_ready(run)
    assert (fuel.price, run.credits) == (80 * 100, 120_000 - repair.price - 8000)


def test_restocking_puts_no_cargo_in_a_destroyed_hold():
    ship = in_port(hold=3).ship.laden_with(0)
    ship.restock()
    assert ship.condition.stores["cargo"] == 0


def test_a_cepheus_hold_hit_costs_what_the_battle_rolled():
    rolled = set()
    for seed in range(8):
        run = before_a_fight("The collector calls", "trade-run", seed)
        for goods, tons in {"machinery": 25, "consumables": 15, "raw materials": 10}.items():
            run.stow(goods, tons, 0)
        battle = staging.begin_battle(run, HUMAN)
        battle.seat([HUMAN, HUMAN])
        hit(battle._table, 0, "hold")
        left = battle.board.ships[0].cargo
        while battle.decision:
            battle.act("surrender all" if battle.decision.side else battle.decision.options[0])
        aftermath.settle(run, battle)
        assert run.tons_aboard == left
        rolled.add(left)
    assert len(rolled) > 1
    assert rolled <= {50 - 5 * die for die in range(1, 7)}


@pytest.mark.parametrize(("edits", "taken"), [((), 8), (("referee set 2 hold 5000",), 0)])
def test_nothing_is_plundered_from_a_wrecked_hold(edits, taken):
    run = voyage.set_out(campaign("frontier"), 1)
    run.rivals = Enemies(names=["Moth"], classes=["privateer"], returning=True)
    jump(run)
    run.encounter.market.stock = {"machinery": 8}
    encounters.engage(run, running=False)
    gives_up(run, 1, *edits)
    assert run.tons_aboard == taken


def test_a_cepheus_ships_hold_is_its_classs_cargo():
    runs = [voyage.set_out(campaign("trade-run"), 1, ship) for ship in range(3)]
    assert [run.hold for run in runs] == [50, 20, 10]
    run = runs[0]
    port.accept(run, port.refit_deal(run, [each.title for each in run.campaign.refits].index("Braced cargo pods")))
    assert run.hold == run.ship.ship_class().cargo == 70


# Money


def test_each_ship_pays_the_yard_for_its_own_days():
    run = in_port("frontier", hull=1500, drive=400)
    alone = port.full_repair(run)
    with_a_consort(run, "picket", hull=1)
    together = port.full_repair(run)
    assert alone.days > 1
    assert (together.price, together.days) == (alone.price + 12_000, alone.days)
    run.credits = together.price
    port.accept(run, together)
    assert [each.condition.damage for each in run.fleet] == [{}, {}]


def test_a_consort_takes_three_tenths_of_a_bounty():
    run = voyage.set_out(campaign("trade-run"), 1)
    run.rivals = Enemies(names=["Lien"], classes=["skiff"], returning=True)
    jump(run)
    alone = encounters.bounty(run)
    with_a_consort(run)
    encounters.engage(run, running=False)
    gives_up(run, 1)
    assert alone
    assert run.credits - 120_000 == alone * 7 // 10


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("50_000", "50.000", "contracts 1 > pay"),
        ("[3, 4]", "[3, 4.000]", "jumps 2"),
        ("hold = 10 }]\n\n", "adds = { beams = 1.000 } }]\n\n", "refits 1 > adds: beams"),
        ('title = "Smugglers"', 'title = "Smugglers"\nbattle.turn_limit = 1.000', "battle: turn_limit"),
    ],
)
def test_a_point_between_thousands_is_refused_anywhere_in_a_campaign(old, new, place, tmp_path):
    (tmp_path / "own.toml").write_text(EXAMPLE.replace(old, new, 1), "utf-8")
    with pytest.raises(game.BadFile, match=rf"{place}: \d+\.000 could be read two ways"):
        load_campaign(tmp_path / "own.toml")


def test_what_a_refit_adds_may_be_spelled_as_any_other_keys(tmp_path):
    (tmp_path / "own.toml").write_text(EXAMPLE.replace("hold = 10 }]\n\n", 'adds = { Beams = "2" } }]\n\n'), "utf-8")
    run = voyage.set_out(load_campaign(tmp_path / "own.toml"), 1)
    port.accept(run, port.refit_deal(run, 0))
    assert run.ship.ship_class().beams == 1 + 2
