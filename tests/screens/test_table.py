"""Hot-seat, foresight, the referee and the settings."""

import numpy as np
import pytest

import game
from game.drawing.hexes import debris
from game.records.reading import read_record
from game.screens.replay.screen import Replay
from game.screens.stage import sounds
from tests.helpers import scenario, ship

QUIET = {"tactics": 0}
PEOPLE = ["human", "human"]


def facing_off(distance=20, **options):
    return scenario(ship("Ada", (0, 0), crew=QUIET), ship("Bo", (0, -distance), "S", crew=QUIET), **options)


def test_nothing_of_a_secret_plot_reaches_the_next_player(window):
    seen = []
    for keys in ([], ["←", "↑", "↑", "PgUp", "Shift+←", "F2", "F5"]):
        ui = window(game.Battle(facing_off(secret_plotting=True), 1, players=PEOPLE))
        ui.click("Sit down")
        ui.click(*(["Autopilot"] if keys else []))
        ui.press(*keys, "Enter")
        curtain = ui.app.shown.tree
        ui.press("Enter")  # a second press of the commit key does not lift the curtain
        ui.click("Sit down")
        assert "Undo" not in ui.buttons
        ui.hover_pixel((0, 0))
        seen.append((curtain, ui.app.shown.tree, ui.app.shown.easels["board"].marks))
    assert seen[0] == seen[1]
    ui.click("Commit", "Reveal")
    assert ui.screen.mode.board.fleet.position_of(0) == (-2, 0)


def test_six_sides_of_people_and_captains(window):
    ships = [ship(f"S{n}", (8 * n, -4 * n), kind="fighter") for n in range(6)]
    ui = window(
        battle := game.Battle(scenario(*ships, secret_plotting=True, turn_limit=2), 1, players=["human", "captain"] * 3)
    )
    screen, curtains = ui.screen, 0
    while ui.screen is screen and battle.board.turn == 1:
        curtains += screen.handing_over
        ui.click("Sit down" if screen.handing_over else "Commit")
    assert curtains == 3


def test_undo_takes_back_a_committed_plot_until_dice_are_rolled(window):
    ui = window(battle := game.Battle(facing_off(), 1, players=PEOPLE))
    first = battle.decision.ship
    ui.click("burn", "Commit", "Undo")
    assert (battle.decision.ship, battle.board.fleet.velocity_of(first)) == (first, (0, 0))
    ui.click("Commit", "Commit")
    assert "Undo" not in ui.buttons


def test_the_forecast_follows_each_edit(window):
    sides = ship("Ada", (0, 0), velocity=(0, -9), crew=QUIET), ship("Bo", (0, -20), kind="free-trader", crew=QUIET)
    ui = window(game.Battle(scenario(*sides), 1, players=["human", "coast"]))
    prompt = ui.screen.prompt
    ui.press(*["↑"] * 6)
    fast = prompt.draft.forecast()
    assert fast.board.fleet.marker_of(0) == (0, -15) and "15 hexes a turn N" in ui.words
    assert fast.warnings == []  # to fly past is no trouble
    ui.click("Coast")
    assert "9 hexes a turn N" in ui.words and "15 hexes a turn N" not in ui.words


def test_skipping_stops_before_anything_can_happen(window):
    sides = ship("Ada", (0, 0), velocity=(0, -5), crew=QUIET), ship("Bo", (0, -90), crew=QUIET)
    ui = window(battle := game.Battle(scenario(*sides), 1, players=["human", "coast"]))
    ui.click("Fly on")
    assert battle.board.turn > 5
    assert 24 < battle.board.range(0, 1) <= 24 + 16 + 5


def test_riding_with_a_ship_keeps_it_still(window):
    sides = ship("Ada", (0, 0), velocity=(4, -1), crew=QUIET), ship("Bo", (0, -60), crew=QUIET)
    ui = window(game.Battle(scenario(*sides), 1, players=["human", "coast"]))
    ui.click("Ride")
    ui.drag((300, 300), (320, 300))
    chart = ui.screen.mode.chart
    before = dict(chart.counters)
    ui.click("Commit")
    assert chart.counters[0] == pytest.approx(before[0])
    assert chart.counters[1][0] < before[1][0]


def test_stacked_and_distant_ships_can_be_picked(window):
    reds = [ship(name, place, crew=QUIET) for name, place in (("B", (0, -14)), ("C", (0, -14)), ("D", (900, 0)))]
    ui = window(game.Battle(scenario(ship("A", (0, 0), crew=QUIET), reds), 1, players=["human", "coast"]))
    mode = ui.screen.mode
    mode.chart.camera.frame([((0, 8), 0), ((0, -18), 0)], at_once=True)
    ui.hover((0, 0))
    for index, points in ((1, mode.chart.counters), (2, mode.chart.counters), (3, mode.chart.markers)):
        ui.click_at(points[index], button=3)
        assert (mode.selected, mode.cockpit.targets.of(mode.board, 0)) == (index, index)


def test_real_dice_are_typed_in(window):
    ui = window(battle := game.Battle(facing_off(99), 1, players=["human", "coast"], real_dice={0}))
    ui.press("6", "2", "Backspace", "5", "Enter")
    assert battle.board.ships[0].initiative == 11


@pytest.mark.parametrize("name", ["duel", "band-duel"])
def test_the_referee_edits_by_mouse(window, name):
    ui = window(battle := game.Battle(name, 1, players=["human", "coast"]))
    before = battle.board.report(0)
    ui.click("Referee", "Damage")
    assert battle.board.ships[0].health < 1
    ui.click("Repair all", "Move")
    ui.click_at((420, 200))
    ui.click("Add a ship", f"Side: {battle.board.sides[1]}", "Place on the board")
    ui.click_at((600, 300))
    assert battle.board.report(0) != before
    assert [(each.side, each.health) for each in battle.board.ships] == [(0, 1), (1, 1), (1, 1)]
    ui.click("Commit", "Commit")
    assert not battle.history.steps[-1].order.startswith("referee")


@pytest.mark.parametrize(("name", "place"), [("duel", "1,1"), ("lite-duel", "1")])
def test_a_replay_goes_back_to_before_the_ship_whose_sheet_is_open(window, name, place):
    battle = game.Battle(name, 1)
    path = battle.record().path
    battle.act(f"referee add scout Red position={place}")
    ui = window()
    ui.app.open(replay := Replay(ui.app, read_record(path)))
    ui.settle()
    ui.press("F2", "F2", "F7", "1", "1", "1")
    assert (ui.screen, len(replay.mode.board.ships)) == (replay, 2)


@pytest.mark.parametrize("has_pymunk", [True, False])
def test_debris_flies_apart_and_keeps_the_ships_momentum(monkeypatch, has_pymunk):
    monkeypatch.setattr(debris, "_HAS_PYMUNK", has_pymunk)
    wreck = debris.break_up(game.Battle(scenario(ship("A", (0, 0), velocity=(0, -4))), 1).board, 0, 1)
    assert max(abs(corner) for shard in wreck.shards for corner in shard.corners()) < 1.5
    for _ in range(50):
        wreck.move(0.02)
    mass = sum(shard.mass for shard in wreck.shards)
    assert sum(shard.mass * shard.velocity for shard in wreck.shards) / mass == pytest.approx(-4j, abs=1e-6)
    assert sum(shard.mass * abs(shard.position + 4j) for shard in wreck.shards) / mass > 1.5


def test_settings_persist(window):
    ui = window()
    dark = ui.pixels()[:3]
    ui.click("Settings", "Theme: Light, for projectors", "Sound: Mute", "Close")
    again = window()
    assert (again.app.settings.sound, again.app.settings.theme) == (False, "light")
    assert again.pixels()[:3] > dark


def test_every_sound_of_a_battle_is_quiet():
    battle = game.Battle("missile-duel", 1, players=["captain"] * 2)
    battle.play()
    heard = {sounds.sound_of(event) for event in battle.history.events} - {()}
    assert len(heard) >= 5
    assert all(0 < abs(np.frombuffer(sounds.Mix(sound).samples(), "<i2")).max() < 32767 / 4 for sound in heard)
