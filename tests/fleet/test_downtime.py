"""Between fights: treatment, repairs and their supplies, real dice, and what a port asks."""

import random
from functools import partial

import pytest

import game
from game.content.catalogue import built_in_classes
from game.engine.condition import Condition
from game.engine.stay import Stay
from game.fleet import bills, downtime
from game.fleet.downtime import WhoRolls, Work
from game.fleet.vessel import Vessel
from game.people.character import Character
from game.rules import RULE_SETS

DOCTOR = Character(name="Bo", post="passenger", upp="777797", skills={"medicine": 1})  # +2, with Edu
ENGINEER = Character(name="Cy", post="engineer", skills={"mechanics": 2})
A_DAY = partial(downtime.pass_days, 1)


def ada(*wounds, upp="777777"):
    return Character(name="Ada", post="pilot", upp=upp, wounds=wounds)


def trader(*people, damage=(), stores=()):
    condition = Condition(damage=dict(damage), stores=dict(stores), people=list(people), everyone=True)
    return Vessel.of("Marigold", "frontier-trader", built_in_classes("cepheus")["frontier-trader"], condition)


def done(vessel, task, *rolls, in_port=False):
    """The work, which must ask for just these rolls."""
    work = Work(vessel, task, in_port, WhoRolls.EVERYONE, seed=1)
    for faces in rolls:
        assert work.wanted.count == len(faces)
        work.give(faces)
    assert work.wanted is None
    return work


def treated(vessel, treatment, *rolls, in_port=False):
    return done(vessel, partial(downtime.treat, treatment), *rolls, in_port=in_port)


def lost(work):
    return work.vessel.people()[0].points_lost


def offered(vessel):
    return [each.name for each in vessel.treatments(in_port=False)]


@pytest.mark.parametrize(
    ("when", "faces", "left"), [("5 minutes", [4, 4], 3), ("the hour", [4, 4], 5), ("5 minutes", [1, 1], 7)]
)
def test_first_aid_restores_the_effect_or_twice_that_and_is_given_once(when, faces, left):
    work = treated(trader(ada(0, 0, 7), DOCTOR), f"First aid within {when}", faces)
    assert (lost(work), offered(work.vessel)) == (left, [])


def test_first_aid_is_harder_on_oneself():
    alone = Character(name="Bo", post="pilot", skills={"medicine": 1}, wounds=(0, 0, 5))
    assert lost(treated(trader(alone), "First aid within the hour", [6, 5])) == 5 - (11 + 1 - 2 - 8)


def test_first_aid_is_too_late_after_a_day_until_there_is_a_fresh_wound():
    vessel = done(trader(ada(0, 0, 7), DOCTOR), A_DAY, [1]).vessel
    vessel.rename("Daisy")
    assert offered(vessel) == []
    vessel.change_person(0, wounds=[0, 0, 6])
    assert len(offered(vessel)) == 2


@pytest.mark.parametrize(("faces", "left"), [([5, 4], 10 - 2 * 3), ([3, 3], 10), ([1, 2], 10 + 3)])
def test_surgery_restores_twice_its_effect_and_a_failure_wounds(faces, left):
    assert lost(treated(trader(ada(3, 0, 7), DOCTOR), "Surgery on Ada", faces)) == left


def test_failed_surgery_can_kill():
    work = treated(trader(ada(7, 6, 7), DOCTOR), "Surgery on Ada", [1, 1])
    assert (work.vessel.people()[0].state, offered(work.vessel)) == ("dead", [])


def test_a_ports_surgeon_is_paid_for():
    work = treated(trader(ada(3, 0, 7), DOCTOR), "Surgery on Ada", [3, 3], in_port=True)
    assert (lost(work), bills.total_in_words(work.report.bill)) == (10 - 2 * (6 + 3 - 8), "Cr5,000")


def test_a_day_heals_by_rest_and_by_a_doctors_care():
    patient = ada(0, 0, 10, upp="77A777")
    assert lost(done(trader(patient), A_DAY, [2])) == 10 - (2 + 1)
    assert lost(done(trader(patient, DOCTOR), A_DAY, [2])) == 10 - (2 + 1) - (2 + 1 + 1)
    assert lost(done(trader(ada(3, 0, 7), DOCTOR), A_DAY)) == 10 - 1


@pytest.mark.parametrize(
    ("damage", "faces", "left", "tons"),
    [
        ({"hull": 3}, [3, 3], {"hull": 2}, 1),
        ({"hull": 3}, [6, 6], {}, 3),
        ({"sensors": 2}, [1, 1], {"sensors": 2}, 0),
        ({"sensors": 2}, [4, 5], {}, 2 * 0.6),
        ({"sensors": 2, "hull": 2}, [6, 6], {"hull": 1}, 1),
    ],
)
def test_repairs_in_space_use_supplies(damage, faces, left, tons):
    vessel = done(trader(ENGINEER, damage=damage), A_DAY, faces).vessel
    assert vessel.condition.damage == left
    assert vessel.condition.stores["repair supplies"] == pytest.approx(6 - tons)


def test_repairs_stop_when_the_supplies_run_out_except_on_a_campaigns_run():
    vessel = trader(ENGINEER, damage={"hull": 3}, stores={"repair supplies": 1.5})
    work = done(vessel, partial(downtime.pass_days, 2), [6, 6])
    assert work.vessel.condition.damage == {"hull": 2}
    assert work.report.deeds[-1].text == "There are too few repair supplies to mend the hull."
    vessel.pass_days(20, Stay(random.Random(1), in_port=False, abridged=True))
    assert (vessel.condition.damage, vessel.condition.stores["repair supplies"]) == ({}, 1.5)


def test_stores_are_priced_as_the_rules_price_them():
    vessel = trader(ENGINEER, stores={"sand": 0, "cargo": 0})
    sand = vessel.stores()["sand"].full
    assert bills.total_in_words(bills.stores(vessel)) == f"Cr{sand * 10_000 // 20:,}, not counting cargo"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_port_tells_what_it_does_and_charges_for_repairs_what_it_quoted(rules):
    design = game.Battle(RULE_SETS[rules].duel, begin=False).board.ships[0].design
    vessel = Vessel.of("Marigold", "any", design, Condition())
    for part, gauge in list(vessel.upkeep.damage(vessel.ship()).items())[:3]:
        vessel.set_damage(part, max(0, min(2, gauge.full - 1)))
    work = Work(vessel, partial(downtime.pass_days, 7), True, WhoRolls.CHARACTERS, seed=1)
    assert work.report.bill == bills.work_ahead(vessel, 7) != []
    assert " by " in work.report.deeds[-1].text


def test_only_characters_roll_real_dice_and_taking_one_back_leaves_the_games_rolls_alone():
    hand = Character(name="Engineer", post="engineer", named=False, other_skills=1)
    work = Work(
        trader(ada(0, 0, 7), hand, damage={"hull": 5}), partial(downtime.pass_days, 2), False, WhoRolls.CHARACTERS, 1
    )
    first = list(work.report.deeds)
    assert (work.wanted.terms.who.name, len(first[0].roll.dice)) == ("Ada", 2)
    work.give([1])
    assert work.day == 2
    work.take_back()
    assert (work.day, work.report.deeds) == (1, first)
