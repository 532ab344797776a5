"""A battle that can be read: labels, the log, fleets, the result and the review."""

import random
from itertools import combinations
from math import dist

import pytest

import game
from game.drawing.labels import square
from game.records.reading import read_record
from game.review.verdict import Review
from tests.helpers import scenario, ship

QUIET = {"tactics": 0}


def at_turn(name, turn, seed=1):
    battle = game.Battle(name, seed, players=["captain"] * 2)
    while battle.board.turn < turn or battle.decision.side:
        battle.act(battle.computer_order())
    battle.seat(["human", "captain"])
    battle.record()
    return battle


@pytest.mark.parametrize("seed", range(5))
def test_in_a_scrum_no_label_covers_a_ship_or_another_label(window, seed):
    dice = random.Random(seed)
    fleets = [
        [ship(f"Ship {side}{n}", (dice.randint(-1, 1), dice.randint(-1, 1)), crew=QUIET) for n in range(3)]
        for side in "AB"
    ]
    battle = game.Battle(scenario(*fleets), seed, players=["human", "captain"])
    battle.act("referee damage 4 drive 300")
    chart = window(battle).screen.mode.chart
    hulls = [square(at, chart.radius) for at in chart.counters.values()]
    assert len(chart.labels.placed) >= 6
    assert not any(label.overlapped(hulls) for label in chart.labels.placed)
    assert not any(first.overlaps(second) for first, second in combinations(chart.labels.placed, 2))
    assert min(dist(*pair) for pair in combinations(chart.counters.values(), 2)) > 1.7 * chart.radius


def test_a_hint_stays_beside_the_map_until_the_order_is_given(window):
    ui = window(game.Battle("duel", 1, players=["human", "captain"]))
    board = ui.display.target("board").rect
    ui.press("F6")
    ui.app.frame(600)
    assert "The hint is now your draft." in ui.words
    assert ui.display.target("board").rect == board
    ui.press("Enter")
    assert "The hint" not in ui.words


def test_a_turn_of_the_log_opens_and_folds(window):
    ui = window(at_turn("duel", 4))
    ui.click("Log")
    folded = ui.words
    assert "eeds" not in folded
    ui.click("Turn 3")
    assert "eeds" in ui.words
    ui.click("Turn 3")
    assert ui.words == folded


def test_a_long_log_turns_back_to_its_first_line_and_misses_none(window):
    ui = window(battle := at_turn("fleet-action", 4))
    ui.click("Log", "Every die")
    read = ui.words
    while "Earlier" in ui.buttons:
        ui.press("Shift+PgUp")
        read += ui.words
    assert all(event.text in read for event in battle.history.events if event.kind == "shot")
    assert "Turn 1 |" in ui.words


def test_with_the_fleet_on_station_a_turn_takes_a_few_clicks(window):
    ui = window(battle := game.Battle("fleet-action", 1, players=["human", "captain"]))
    ui.click("Blue: Fleet orders", "Keep station")
    clicks = []
    while battle.board.turn < 7 and battle.board.ships[0].fighting:
        turn = battle.board.turn
        clicks.append(0)
        while battle.board.turn == turn:
            assert battle.decision.ship == 0
            steps = ["Intercept", "Commit"] if battle.decision.kind == "plot" else ["Commit"]
            if steps[0] not in ui.buttons:
                steps.insert(0, "Autopilot")
            ui.click(*steps)
            clicks[-1] += len(steps)
    assert max(clicks) <= 4


def test_ships_on_station_close_on_their_leader_and_match_its_course(window):
    places = (0, 0), (9, 0), (-8, 3), (2, 9)
    fleet = [ship(f"A{n}", at, velocity=(0, 0 if n else -2), kind="frigate", crew=QUIET) for n, at in enumerate(places)]
    ui = window(battle := game.Battle(scenario(fleet, ship("B", (0, 90)), boundary=200), 1, players=["human", "coast"]))
    ui.click("Blue: Fleet orders", "Keep station")
    while battle.board.turn < 12:
        ui.click("Commit")
    assert max(battle.board.range(0, index) for index in (1, 2, 3)) <= 3
    assert Review(read_record(battle.recorder.path), 0).finished().weighed == 11  # the leader's plots alone


@pytest.mark.parametrize("name", ["duel", "lite-duel", "band-duel"])
def test_a_ship_is_handed_to_its_captain_and_taken_back(window, name):
    ui = window(battle := game.Battle(name, 1, players=["human", "human"]))
    ui.click("Ships", "Helm 1")
    while battle.board.turn < 3:
        assert battle.decision.side == 1
        ui.click("Commit")
    assert any(step.side == 0 for step in battle.history.steps)
    ui.click("Helm 1")
    while battle.decision.side:
        ui.click("Commit")
    assert ui.screen.prompt.decision.side == 0


@pytest.mark.parametrize("asked", [False, True])
def test_a_long_shot_is_asked_about_only_if_the_player_wants(window, asked):
    """At long range 11 is needed. With no gunnery, a crossing speed of 4 makes that 12: one chance in 36."""
    crew = QUIET | {"gunnery": 0, "sensor_ops": 8}
    hulk = {"title": "Hulk", "acceleration": 0, "manoeuvre": 0, "hits": [900, 900]}
    sides = ship("A", (0, 0), kind="frigate", crew=crew), ship("B", (0, -18), velocity=(0, -4), kind="hulk")
    ui = window(battle := game.Battle(scenario(*sides, classes={"hulk": hulk}), 1, players=["human", "coast"]))
    ui.app.change("every_shot", asked)
    ui.click("Commit")
    assert (battle.decision.kind == "fire") == asked
    assert [event.roll.chance for event in battle.history.events if event.kind == "shot"] == ([] if asked else [0.0278])


def test_the_camera_stays_still_while_all_is_in_view(window):
    fleets = [
        [ship(f"{side}{n}", (2 * n, r), crew=QUIET, kind="tug") for n in range(3)] for side, r in (("A", 4), ("B", -4))
    ]
    ui = window(game.Battle(scenario(*fleets), 1, players=["human", "coast"]))
    camera = ui.screen.mode.chart.camera
    views = set()
    for _ in range(7):
        ui.click("Commit")
        views.add((camera.middle, camera.zoom))
    assert len(views) == 1


def won(window, name, opponent, edit="damage 2 hull 99999"):
    battle = game.Battle(name, 1, players=["human", opponent])
    battle.act(f"referee {edit}")
    ui = window(battle)
    while battle.decision:
        ui.click("Commit")
    return ui


def test_a_win_leads_on_to_the_next_battle_or_a_better_captain(window):
    ui = won(window, "duel", "cadet")
    assert [way.label for way in ui.screen.result_panel.ways[:2]] == [
        "Next: Making orbit",
        "Again, against the captain",
    ]
    ui.click("Again, against the captain")
    assert ui.screen.battle.player_names == ["human", "captain"]
    ui = won(window, "duel", "admiral")
    ui.click("Next: Making orbit")
    assert ui.screen.scenario.title == "Making orbit"


@pytest.mark.parametrize(("duel", "offered"), [("command-duel", True), ("lite-duel", False)])
def test_a_win_over_the_captain_leads_to_the_admiral_where_the_rules_leave_room_for_one(window, duel, offered):
    assert ("Again, against the admiral" in won(window, duel, "captain", "remove 2").buttons) == offered


def test_a_loss_leads_to_the_review_and_another_try(window):
    battle = game.Battle("duel", 5, players=["coast", "captain"])
    battle.record()
    battle.play()
    battle.seat(["human", "captain"])
    ui = window(battle)
    assert ui.screen.result_panel.ways[0].label == "Review"
    ui.click("Review", "Plot B")
    mistake = ui.screen.mistake
    ui.click("Try again from here")
    again = ui.screen.battle
    assert (again.board.turn, again.decision.kind, again.player_names) == (
        mistake.board.turn,
        "plot",
        ["human", "captain"],
    )
    assert again.board.fleet.marker.tolist() == mistake.board.fleet.marker.tolist()
