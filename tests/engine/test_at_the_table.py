"""Real dice, and the referee's hand on a battle that is waiting for them."""

import pytest

import game
from tests.helpers import scenario, texts
from tests.people.test_characters import boarded

GUNNERS = [
    {"name": "Ada", "post": "gunner", "upp": "797777", "skills": {"turret weapons": 2}},
    {"name": "Bo", "post": "gunner", "other_skills": -2},
]


@pytest.fixture
def firing():
    """Ada is to roll the first of two pulse lasers' attacks, at short range."""
    sides = {"name": "Marigold", "class": "frontier-trader", "crew": GUNNERS}, {"name": "Hawk", "class": "yacht"}
    battle = game.Battle(scenario(*sides, rules="cepheus", range="short"), 1, players=["human", "coast"])
    battle.play()
    battle.record()
    battle.act("referee set Hawk m-drive 3")
    battle.real_dice = [0]
    battle.act("fire 1 2")
    return battle


def shots(battle):
    return [(event.roll.by, sum(event.roll.dice)) for event in battle.history.events if event.kind == "shot"]


def test_a_prompt_says_who_rolls_for_what_and_against_what(firing):
    """A pulse laser is at −2. Ada has +2 and +1, so 7 on the dice makes 8: 21 chances in 36."""
    assert firing.decision.prompt == (
        "Marigold: Ada rolls 2d6 for pulse laser 1, at Hawk, and 6d6 for damage if it hits. "
        "+2 turret weapons, +1 Dex, −2 pulse laser. Needs 8, which is 7 on the dice (58%)."
    )
    firing.act("1 2")
    assert firing.decision.prompt.startswith("Marigold: Bo rolls 2d6 for pulse laser 2, at Hawk")


@pytest.mark.parametrize("total", range(2, 13))
def test_the_total_serves_for_the_faces(firing, total):
    firing.act(str(total))
    assert shots(firing) == [("Ada", total)]


def test_a_total_is_refused_where_it_cannot_be_or_where_the_faces_matter(firing):
    with pytest.raises(game.IllegalOrder, match="or their total from 2 to 12"):
        firing.act("13")
    command = game.Battle("command-duel", 1, real_dice=[0, 1])
    while "drama" not in command.decision.prompt:
        command.act("11")
    with pytest.raises(game.IllegalOrder, match="Give 3 from 1 to 6, with spaces between, or 'roll'"):
        command.act("11")


def test_a_mistyped_die_is_taken_back_and_the_record_says_so(firing):
    asked = firing.decision.prompt
    firing.act("1 2")
    firing.act("referee take back")
    assert (firing.decision.prompt, shots(firing)) == (asked, [])
    for dice in ("2 2", "1 1"):
        firing.act(dice)
    resumed = game.Battle.resume(firing.recorder.path)
    assert shots(resumed) == [("Ada", 4), ("Bo", 2)]
    assert "The referee takes back the dice 1 2." in texts(resumed.history.events, "referee")
    assert game.Battle.verify(firing.recorder.as_record())


def test_dice_are_taken_back_even_after_the_battle_has_gone_on(firing):
    firing.act("1 2")
    firing.act("1 1")
    firing.play()
    assert firing.board.turn == 2
    firing.act("referee take back")
    assert (firing.board.turn, shots(firing)) == (1, [("Ada", 3)])
    firing.act("referee take back")
    assert shots(firing) == []
    with pytest.raises(game.IllegalOrder, match="No dice have been typed in"):
        firing.act("referee take back")


def test_dice_are_not_taken_back_at_the_cost_of_a_later_edit(firing):
    firing.act("1 2")
    firing.act("1 1")
    firing.act("referee wound Marigold Bo 3")
    with pytest.raises(game.IllegalOrder, match="it would be lost"):
        firing.act("referee take back")


def test_an_edit_during_a_dice_prompt_counts_from_the_next_roll(firing):
    """9 damage takes Bo's 7 End and 2 Str. Another 12 leaves nothing."""
    asked = firing.decision.prompt
    firing.act("referee wound Marigold Bo 9")
    firing.act("referee store Marigold sand 3")
    assert firing.decision.prompt == asked
    assert firing.condition(0)["stores"]["sand"] == 3
    assert next(each for each in firing.condition(0)["people"] if each["name"] == "Bo")["wounds"] == [2, 0, 7]
    for refused in ("referee remove Hawk", "referee wound Marigold Cy 1", "referee set Hawk hull 99"):
        with pytest.raises(game.IllegalOrder):
            firing.act(refused)
    while firing.dice_wanted:
        firing.act("2")
    assert game.Battle.resume(firing.recorder.path).report() == firing.report()
    assert game.Battle.verify(firing.recorder.as_record())


def test_the_referee_wounds_and_heals_in_the_middle_of_a_boarding():
    battle = boarded({"name": "Ada", "post": "pilot"})

    def condition(name):
        return next(each.condition for each in battle.board.ships[0].aboard.people if each.name == name)

    battle.act("referee wound A Ada 14")
    battle.act("referee wound B marine 1 3")
    assert (condition("Ada"), condition("Marine 1")) == ("unconscious", "wounded")
    battle.act("referee heal A Ada 1")
    assert condition("Ada") == "seriously wounded"
    battle.act("referee repair A crew")
    assert (condition("Ada"), condition("Marine 1")) == ("unhurt", "wounded")
    battle.act("referee heal B marine 1")
    assert condition("Marine 1") == "unhurt"


@pytest.mark.parametrize(
    ("rules", "kind", "part", "amount"), [("cepheus", "yacht", "structure", 2), ("lite", "scout", None, 0)]
)
def test_damage_that_is_set_can_sink_a_ship_and_raise_it(rules, kind, part, amount):
    blue, *red = ({"name": name, "class": kind} for name in "ABC")
    battle = game.Battle(scenario(blue, red, rules=rules), 1)
    ship = battle.board.ships[1]
    for name, full in ({part: amount} if part else ship.design.tracks).items():
        battle.act(f"referee set B {name} {full}")
    assert ship.fate == "destroyed"
    battle.act(f"referee set B {part or 'size'} 0")
    assert ship.fighting


def test_dice_and_edits_are_saved_in_the_middle_of_an_order(firing):
    firing.act("9")
    firing.act("referee store Marigold cargo 20")
    resumed = game.Battle.resume(firing.recorder.path)
    assert (shots(resumed), resumed.condition(0)["stores"]["cargo"]) == ([("Ada", 9)], 20)
    assert resumed.decision.prompt == firing.decision.prompt
    while resumed.dice_wanted:
        resumed.act("roll")
    again = game.Battle.resume(resumed.recorder.path)
    assert not again.dice_wanted
    assert again.board.picture() == resumed.board.picture()


@pytest.mark.parametrize("name", ["duel", "prize", "band-duel", "lite-duel", "command-duel", "narrative-duel"])
def test_a_battle_resumes_at_the_very_roll_that_it_was_left_at(name):
    battle = game.Battle(name, 4, players=["captain"] * 2, real_dice=[0])
    path = battle.record().path
    for _ in range(25):
        left = battle
        battle = game.Battle.resume(path)
        assert (battle.decision.prompt, battle.board.picture()) == (left.decision.prompt, left.board.picture())
        battle.act("roll" if battle.dice_wanted else battle.computer_order())
        if battle.result:
            break
