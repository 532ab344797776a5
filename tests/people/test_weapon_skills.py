import pytest

from tests.rules.boarding.fights import TOUGH, a_round, attacks, fight, people, person, stormed

SKILLS = {"Energy Pistol": 3, "Slashing Weapons": 2}


@pytest.mark.parametrize(
    ("weapon", "skill", "level"),
    [("laser pistol", "energy pistol", 3), ("cutlass", "slashing weapons", 2), ("revolver", "gun combat", 0)],
)
def test_a_speciality_counts_with_its_own_weapons_and_gives_level_0_with_the_rest(weapon, skill, level):
    shooter = {"name": "Shooter", "room": "quarters", "weapons": [weapon, "rifle"], "skills": SKILLS}
    battle = fight([person("Target", "quarters", "unarmed", **TOUGH)], [shooter])
    (roll,) = attacks(a_round(battle, "hold", "attack 1"), "Shooter")
    modifiers = dict(roll.modifiers)
    assert (modifiers.get(skill, 0), modifiers.get("gun combat", 0)) == (level, 0)


def test_a_boarder_keeps_their_specialities_and_spare_weapons():
    boarder = {"name": "Bo", "weapons": ["laser pistol", "cutlass"], "skills": SKILLS}
    bo = people(stormed([{"name": "Cook", "post": "steward"}], [boarder]), 1)["Bo"]
    assert (bo.level(bo.skill_with(bo.wielded)), bo.weapons) == (3, ("laser pistol", "cutlass"))


def test_someone_who_throws_their_weapon_draws_the_next():
    thrower = {"name": "Thrower", "room": "quarters", "weapons": ["dagger", "cutlass"]}
    battle = fight([person("Target", "bridge", "unarmed")], [thrower])
    a_round(battle, "hold", "throw bridge")
    assert people(battle)["Thrower"].weapons == ("cutlass",)
