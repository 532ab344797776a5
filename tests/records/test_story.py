"""Callouts, the causes of damage and the folded log."""

import pytest

import game
from game.engine.view import Onlooker
from game.records.figures import ordinary_hit, shooting_of_sides
from game.records.story import Story
from game.rules import RULE_SETS
from tests.helpers import scenario, scripted, ship, texts

QUIET = {"tactics": 0}


def story_of(battle):
    account = battle.account(Onlooker.PUBLIC)
    return Story(account), len(account)


def fought(name, seed=1):
    battle = game.Battle(name, seed, players=["captain"] * 2)
    battle.play()
    return battle


def test_a_hit_that_puts_the_thrusters_out_says_so_on_the_ship():
    """A frigate's thrusters stop at 480. Its laser does 320, doubled by a roll 4 over, and 5 is the thrusters."""
    sides = ship("A", (0, 0), kind="frigate", crew=QUIET), ship("B", (0, -5), "SE", kind="frigate", crew=QUIET)
    battle = scripted(scenario(*sides), 1, 1, 6, 6, 6, 6, 1, 1, 6, 6, 2, 3, spare=1)
    while battle.decision.kind == "plot":
        battle.act("coast")
    battle.act("fire 1 at B")
    story, count = story_of(battle)
    news = story.latest_news(count).news[1]
    assert (news.hit_by, news.amount) == ([0], 640)
    assert [callout.words for callout in news.callouts] == ["Thrusters out"]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_under_every_rule_set_the_loser_has_news_of_what_broke_and_the_log_folds(rules):
    battle = fought(rules.duel)
    story, count = story_of(battle)
    loser = 1 - battle.result.winner
    chapters = [story.chapter(turn, count) for turn in range(1, battle.board.turn + 1)]
    callouts = {each.words for chapter in chapters if loser in chapter.news for each in chapter.news[loser].callouts}
    assert battle.board.ships[loser].fate.capitalize() in callouts
    assert len(callouts) > 1
    leading = [battle.history.events[number] for chapter in chapters for number in chapter.leading]
    assert not {"initiative", "seize", "plot", "lock"} & {event.kind for event in leading}
    assert [each for each in leading if each.kind == "shot"] == [
        each for each in battle.history.events if each.kind == "shot"
    ]


def test_the_news_of_a_turn_adds_up_to_the_damage_on_the_sheet():
    battle = fought("fleet-action")
    story, count = story_of(battle)
    chapters = [story.chapter(turn, count) for turn in range(battle.board.turn + 1)]
    for index, each in enumerate(battle.board.ships):
        assert sum(chapter.news[index].amount for chapter in chapters if index in chapter.news) == each.damage[0]


def test_a_story_forgets_what_is_undone():
    battle = game.Battle("duel", 1)
    story = Story(battle.account(Onlooker.PUBLIC))
    for order in ("burn 1", "burn 2"):
        battle.act(order)
        lines = story.chapter(1, len(story.account)).lines
        assert [story.account[number].text for number in lines] == texts(battle.history.events)[1:]
        battle.undo()


def test_a_ship_that_has_fired_does_not_hold_fire():
    sides = ship("A", (0, 0), kind="frigate", crew=QUIET, missiles=1), ship("B", (0, -3), kind="tug", crew=QUIET)
    battle = scripted(scenario(*sides), 1, 1, 6, 6, 6, 6, spare=1)
    while battle.decision.kind == "plot":
        battle.act("coast")
    battle.act("fire at B")
    assert texts(battle.act("hold fire"))[0] == "A launches no missile."


def test_what_boarders_do_is_told_as_their_own_sides():
    battle = fought("hijack")
    people = battle.board.ships[0].aboard.people
    told = [event for event in battle.history.events if event.kind in ("melee", "wound")]
    assert {event.side for event in told} == {0, 1}
    assert all(event.text.startswith(people[event.people[0]].name) for event in told)
    assert all(people[event.people[0]].side == event.side for event in told)


def test_a_repair_in_the_same_turn_is_told_with_the_damage():
    """A shot puts the thrusters out, and then 6 and 6 for damage control, which leaves the thrusters damaged."""
    sides = ship("A", (0, 0), kind="frigate", crew=QUIET), ship("B", (0, -5), "SE", kind="frigate", crew=QUIET)
    battle = scripted(scenario(*sides), 1, 1, 6, 6, 6, 6, 1, 1, 6, 6, 2, 3, spare=6)
    for order in ("coast", "coast", "fire 1 at 2", "hold fire"):
        battle.act(order)
    account = battle.account(0)
    news = Story(account).chapter(1, len(account)).news[1]
    assert [callout.words for callout in news.callouts] == ["Thrusters out, then patched up"]


@pytest.mark.parametrize(
    ("facing", "kind", "dice", "why"),
    [
        ("N", "frigate", (3, 4), "Stern, raked, good roll: 960"),
        ("N", "frigate", (2, 3), "Stern, raked: 640"),
        ("SE", "frigate", (6, 6), "Side pierced, great roll: 640"),
        ("S", "frigate", (2, 3), "Bow armour halved it: 160"),
        ("S", "wall", (3, 4), "Bow armour stopped 90%, good roll: 48"),
    ],
)
def test_a_hit_says_why_it_hurt_until_the_next_turns_fire(facing, kind, dice, why):
    """The laser does 320 at penetration 90, and needs 5. A frigate's armour is 60, 35 and 20."""
    wall = {"title": "Wall", "acceleration": 1, "manoeuvre": 1, "hits": [900, 900], "armour": {"fore": 100}}
    sides = ship("A", (0, 0), kind="frigate", crew=QUIET), ship("B", (0, -5), facing, kind=kind, crew=QUIET)
    battle = scripted(scenario(*sides, classes={"wall": wall}), 1, 1, 6, 6, 6, 6, spare=1)
    while battle.decision.kind == "plot":
        battle.act("coast")
    battle.dice.faces += [*dice, 3, 4]
    (shot,) = texts(battle.act("fire 1 at B"), "shot")
    reasons, damage = why.lower().split(": ")
    assert shot.endswith(f"hits for {damage} ({reasons}).")
    battle.act("hold fire")
    story, count = story_of(battle)
    assert (battle.board.turn, battle.decision.kind) == (2, "plot")
    assert story.latest_news(count).news[1].why == why


def test_other_news_does_not_sweep_away_the_last_turns_harm():
    sides = ship("A", (0, 0), kind="frigate", crew=QUIET, missiles=1), ship("B", (0, -3), "S", crew=QUIET)
    battle = scripted(scenario(*sides), 1, 1, 6, 6, 6, 6, 1, 1, 6, 6, 3, 4, 1, 1, 6, 6, spare=1)
    for order in ("coast", "coast", "fire 1 at B", "hold fire", "coast", "coast"):
        battle.act(order)
    battle.act("launch at B")
    story, count = story_of(battle)
    news = story.latest_news(count).news
    assert [callout.words for callout in news[0].callouts] == ["Missile away"]
    assert news[1].amount == battle.board.ships[1].damage[0] > 0


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_under_every_rule_set_damage_has_a_cause_and_luck_evens_out(rules):
    """Luck is measured in its own standard deviations, so fair odds leave it within 3 of 0 over many battles."""
    luck = variance = rolled = 0
    for seed in range(6):
        battle = fought(rules.duel, seed)
        story, count = story_of(battle)
        chapters = [story.chapter(turn, count) for turn in range(battle.board.turn + 1)]
        assert all(news.why for chapter in chapters for news in chapter.news.values() if news.amount)
        for side in shooting_of_sides(story.account, battle.board, ordinary_hit(story.account)):
            luck += side.luck
            variance += side.variance
            rolled += side.damage
    assert rolled > 0
    assert abs(luck) < 3 * variance**0.5
