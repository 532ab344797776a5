"""Where the Cepheus quick reference and the SRD disagree, the default follows the first and `strict` the second."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.people.arms import weapons
from game.people.person import Person
from tests.helpers import texts
from tests.rules.boarding.fights import TOUGH, a_round, attacks, people, person, stormed

BOTH = pytest.mark.parametrize("strict", [False, True])
GUARD = person("Guard", "hold", "unarmed", **TOUGH)

# The class, the dice of damage and the recoil of each gun, where both sources agree or only one has it.
AGREED = {
    "bow": ("assault", 2, True), "crossbow": ("rifle", 2, True), "revolver": ("pistol", 2, True),
    "auto pistol": ("pistol", 2, True), "body pistol": ("pistol", 2, True), "laser pistol": ("pistol", 4, False),
    "rifle": ("rifle", 3, True), "shotgun": ("shotgun", 4, True), "submachinegun": ("assault", 2, True),
    "auto rifle": ("rifle", 3, True), "assault rifle": ("assault", 3, True), "accelerator rifle": ("rifle", 3, False),
    "advanced combat rifle": ("rifle", 3, True), "gauss rifle": ("rifle", 4, False), "laser rifle": ("rifle", 5, False),
    "grenade": ("thrown", 5, False), "grenade launcher": ("shotgun", 5, True), "rocket launcher": ("rocket", 4, False),
    "ram grenade launcher": ("assault", 5, True), "pgmp": ("rifle", 10, True), "fgmp": ("rifle", 16, True),
    "unarmed": ("close quarters", 1, False), "dagger": ("close quarters", 1, False),
    "bayonet": ("close quarters", 1, False), "cudgel": ("close quarters", 3, False),
}  # fmt: skip
LONG_BLADES = {"blade": 2, "cutlass": 3, "foil": 3, "sword": 3, "spear": 3, "broadsword": 4, "halberd": 4, "pike": 4}


@BOTH
def test_every_weapon_has_the_figures_of_its_source(strict):
    expected = AGREED | {
        "carbine": ("shotgun" if strict else "assault", 2, True),
        "laser carbine": ("pistol" if strict else "assault", 4, False),
        "snub pistol": ("pistol", 2, not strict),
    }
    reach = "extended reach" if strict else "close quarters"
    expected |= {name: (reach, dice, False) for name, dice in LONG_BLADES.items()}
    assert {name: (each.kind, each.dice, each.recoil) for name, each in weapons(strict).items()} == expected


@pytest.mark.parametrize(("strict", "range_dm", "dex_dm"), [(False, 0, 2), (True, -2, 3)])
def test_a_carbine_through_a_door_with_dex_15(strict, range_dm, dex_dm):
    battle = stormed(
        [GUARD | {"room": "engineering"}], [{"name": "Shooter", "weapon": "carbine", "upp": "7F7777"}], strict=strict
    )
    (roll,) = attacks(a_round(battle), "Shooter")
    assert (roll.modifiers.get("range", 0), roll.modifiers["Dex"]) == (range_dm, dex_dm)


@pytest.mark.parametrize(
    ("wounds", "default", "strict"),
    [
        ([0, 0, 1], "wounded", "wounded"),
        ([1, 0, 7], "seriously wounded", "wounded"),
        ([1, 1, 7], *["seriously wounded"] * 2),
    ],
)
def test_a_serious_wound_is_two_characteristics_or_all_three(wounds, default, strict):
    battles = (stormed([GUARD], [{"name": "Hurt", "wounds": wounds}], strict=each) for each in (False, True))
    assert [people(battle, 1)["Hurt"].condition for battle in battles] == [default, strict]


@pytest.mark.parametrize(("strict", "wounds", "state"), [(False, (7, 0, 7), "unconscious"), (True, (7, 6, 1), "able")])
def test_only_the_first_wound_must_go_on_endurance_under_the_strict_rules(strict, wounds, state):
    battle = stormed([GUARD], [{"name": "Hurt"}], strict=strict)
    battle.act("referee wound 1 hurt 1")
    assert people(battle, 1)["Hurt"].wounds == (0, 0, 1)
    battle.act("referee wound 1 hurt 13")
    assert (people(battle, 1)["Hurt"].wounds, people(battle, 1)["Hurt"].state) == (wounds, state)


@given(st.tuples(*[st.integers(1, 15)] * 3), st.lists(st.integers(1, 12), max_size=5), st.booleans())
def test_every_point_of_damage_is_taken_under_either_reading(scores, blows, strict):
    victim = Person(name="P", scores=(*scores, 7, 7, 7), strict=strict)
    for damage in blows:
        victim.wound(damage)
    assert sum(victim.wounds) == min(sum(blows), sum(scores))
    assert (victim.state == "dead") == (sum(blows) >= sum(scores))


@pytest.mark.parametrize(("strict", "bonuses"), [(False, [-2, -2, -2]), (True, [-2, -1, 0])])
def test_the_unconscious_try_every_five_minutes_or_every_minute_with_a_bonus(strict, bonuses):
    battle = stormed([GUARD], [{"name": "Hand"}, {"name": "Sleeper", "wounds": [7, 0, 7]}], strict=strict, board=False)
    battle.act("pass")
    tries = [each.roll for each in battle.act("pass") if "wake" in each.text]  # a turn is 1,000 seconds
    assert [roll.total - 8 for roll in tries] == bonuses
    assert tries[-1].success == strict


@pytest.mark.parametrize(("strict", "rounds"), [(False, []), (True, [10])])
def test_a_minute_passes_in_ten_rounds_aboard(strict, rounds):
    battle = stormed([GUARD | {"room": "bridge"}, {"name": "Sleeper"}], [{"name": "Hand"}], strict=strict)
    battle.act("referee wound 2 sleeper 14")
    told = {number: texts(a_round(battle, "aim", "aim")) for number in range(1, 12)}
    assert [number for number, lines in told.items() if "Sleeper does not wake." in lines] == rounds


@pytest.mark.parametrize(("strict", "aim"), [(False, None), (True, 3)])
def test_only_the_strict_rules_allow_aiming_at_someone_who_moves(strict, aim):
    battle = stormed([GUARD | {"room": "engineering"}], [{"name": "Shooter", "upp": "717777"}], strict=strict)
    a_round(battle, "aim", "withdraw engineering")  # one minor action on cover, and two on aiming
    (roll,) = attacks(a_round(battle, "hold", "withdraw hold"), "Shooter")
    assert roll.modifiers.get("aim") == aim


@pytest.mark.parametrize(("strict", "aim"), [(False, 3), (True, 1)])
def test_a_dodge_spoils_the_aim_under_the_strict_rules(strict, aim):
    guard = person("Guard", "engineering", **TOUGH)
    battle = stormed([guard], [{"name": "Shooter", "upp": "Z1Z777", "armour": "battle dress"}], strict=strict)
    a_round(battle, "aim", "aim")
    (roll,) = attacks(a_round(battle, "hold", "hold"), "Shooter")
    assert roll.modifiers["aim"] == aim
