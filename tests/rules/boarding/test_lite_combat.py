"""Boarding and personal combat under the lite rules. Expected values are worked from the rulebook."""

import pytest

import game
from game.content.catalogue import load_ship
from tests.helpers import offer, scenario, scripted, texts
from tests.rules.boarding.fights import attacks, people

CRIPPLED = {"damage": {"agility": 2}}


def alongside(defenders=(), boarders=(), kind="scout", condition=CRIPPLED, **options):
    """Every die is a 4. A scout's airlock is in its hold, which has bulkheads for cover."""
    blue = {"name": "A", "class": "mercenary-cruiser", "people": list(boarders)}
    red = {"name": "B", "class": kind, "people": list(defenders), "condition": condition}
    return scripted(scenario(blue, red, rules="lite", **{"range": "short"} | options), spare=4)


def test_the_cruisers_troops_go_eight_at_a_time_and_take_the_ship_within_its_turn():
    battle = alongside()
    battle.act("board")
    assert [each.side for each in people(battle, 1).values()] == [1] * 2 + [0] * 8
    battle.act("resolve all")
    battle.act("resolve all")
    assert (battle.board.ships[1].status, battle.board.turn) == ("captured", 1)
    assert len(battle.condition(0)["people"]) == 8 + 36


def test_boarding_needs_troops_short_range_and_to_outfly_a_ship_that_can_move():
    assert offer(alongside(range="medium"), "board").barred.words == "it needs short range"
    battle = alongside(condition={})
    assert offer(battle, "board").odds.chance() == pytest.approx(721 / 1296)  # 2d6 + 1 beats 2d6
    battle.dice.faces += [1, 1, 6, 6]
    assert "B keeps clear of A." in texts(battle.act("board"))
    battle.act("end turn")
    assert "board" not in battle.decision.options


@pytest.mark.parametrize(("dex", "modifier"), [("5", 0), ("6", 1), ("A", 1), ("B", 2), ("F", 2), ("G", 3)])
def test_an_attack_adds_the_lite_modifier_and_armour_and_cover_come_off_the_damage(dex, modifier):
    shooter = {"name": "Shooter", "upp": f"7{dex}7777", "skills": {"combat": 1}, "weapon": "laser rifle"}
    guard = {"name": "Guard", "room": "hold", "armour": "mesh", "weapon": "unarmed", "upp": "Z1Z777"}
    battle = alongside([guard], [shooter])
    battle.act("board")
    battle.act("4 attack 1, withdraw hold")
    (roll,) = attacks(battle.act("1 hold, withdraw bridge"), "Shooter")
    assert roll.total == 8 + modifier + 1
    assert sum(people(battle, 1)["Guard"].wounds) == 8 + 10 - 3 - 6


def test_no_task_gains_more_than_six_and_an_evader_must_be_beaten():
    shooter = {"name": "Shooter", "upp": "7G7777", "skills": {"combat": 5}}
    guard = {"name": "Guard", "room": "hold", "upp": "7H7777", "skills": {"combat": 3}}
    battle = alongside([guard], [shooter])
    battle.act("board")
    battle.act("4 attack 1, withdraw hold")
    (roll,) = attacks(battle.act("1 evade, withdraw bridge"), "Shooter")
    assert (roll.total, roll.target, roll.success) == (8 + 6, 8 + 3 + 3 + 1, False)


def test_those_who_fall_take_no_more_actions_and_characters_use_their_own_skill():
    crew = [
        {"name": "Ace", "post": "gunner", "skills": {"combat": 4}},
        {"name": "Out", "post": "pilot", "state": "dead"},
    ]
    battle = alongside(crew)
    battle.act("end turn")
    assert battle.decision.prompt == "B: 1 of the crew can still act."
    assert offer(battle, "fire beams").odds.modifiers["combat"] == 4


@pytest.mark.parametrize(("band", "bonus"), [("long", 1), ("distant", 0)])
def test_a_scan_helps_only_out_to_long_range(band, bonus):
    battle = alongside(range=band)
    (found,) = texts(battle.act("analyse"))
    assert ("2 life signs" in found) == bool(bonus)
    assert offer(battle, "fire missiles").odds.modifiers["analysis"] == bonus


@pytest.mark.parametrize(("tons", "size"), [(9, 1), (10, 2), (100, 4), (200, 5), (800, 7), (1999, 8), (1_000_000, 18)])
def test_size_comes_from_tons(tons, size, tmp_path):
    (path := tmp_path / "ship.toml").write_text(f'title = "S"\nrules = "lite"\ntons = {tons}\n')
    assert load_ship(path).tracks == {"size": size}


def test_a_ship_needs_a_size_or_tons(tmp_path):
    (path := tmp_path / "ship.toml").write_text('title = "S"\nrules = "lite"\n')
    with pytest.raises(game.Refusal, match="size, or its tons"):
        load_ship(path)


@pytest.mark.parametrize(("faces", "hit"), [((4, 4), False), ((4, 5), True)])
def test_an_attack_on_someone_who_evades_must_be_greater_than_eight(faces, hit):
    battle = alongside([{"name": "Guard", "room": "hold", "upp": "7A7777"}], [{"name": "Shooter", "upp": "757777"}])
    battle.act("board")
    battle.act("4 attack 1, withdraw hold")
    battle.dice.faces += [6, 6] + [1, 1] * 10 + [1, 1, *faces]  # initiative, the evasion and the attack
    (roll,) = attacks(battle.act("1 evade, withdraw bridge"), "Shooter")
    assert (roll.total, roll.success) == (sum(faces), hit)
