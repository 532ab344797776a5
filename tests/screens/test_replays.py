import shutil
from functools import partial
from itertools import product

import pygame
import pytest

import game
from game.drawing import marks
from game.drawing.canvas import Canvas
from game.drawing.charts import Charts
from game.drawing.hexes.scene import HexScene
from game.drawing.marks import Text
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.review import draw_fortunes
from game.drawing.theme import theme
from game.engine import events
from game.engine.loop import Loop
from game.engine.view import Account, Onlooker
from game.records.reading import read_record
from game.review.fortunes import Fortune
from game.review.verdict import Review
from game.rules.vector.board import VectorBoard
from game.screens.replay.screen import Replay
from tests.helpers import as_json, scenario, ship


def recorded(name="duel"):
    battle = game.Battle(name, 3, players=["captain", "captain"])
    battle.record()
    battle.play()
    return battle


def on_the_timeline(ui, share):
    """A point on the slider, measured from the board of marks above it."""
    marks = ui.display.target("marks").rect
    return 8 + share * (marks.w - 16), marks.h + 16


def watching(window, battle):
    ui = window()
    ui.app.open(Replay(ui.app, battle.recorder.as_record()))
    ui.settle()
    return ui


@pytest.mark.parametrize("name", ["duel", "band-duel"])
def test_watching_runs_no_rules(window, monkeypatch, name):
    battle = recorded(name)
    monkeypatch.setattr(Loop, "__init__", None)
    ui = window()
    ui.click("Watch", "Watch 1")
    playback = ui.screen.playback
    assert as_json(playback.board.picture()) == as_json(battle.board.picture())
    ui.drag(*(on_the_timeline(ui, share) for share in (0.5, 0)), board="marks")
    assert playback.board.turn == 0
    ui.click("turn ›", "turn ›", "turn ›", "‹ turn")
    assert playback.board.turn == 2
    shown = playback.shown
    ui.click("phase ›", "‹ phase", "event ›", "‹ event")
    assert playback.shown == shown
    ui.click("Charts", "Close", "Play")
    assert playback.caught_up


def test_the_timeline_has_a_notch_for_each_line_of_the_log_and_tells_of_its_marks(window):
    battle = recorded()
    ui = watching(window, battle)
    told = [event for event in battle.history.events if event.text]
    hits = sum(isinstance(event, events.Attack) and event.roll.success for event in told)
    last = battle.board.turn
    assert f"{hits} hits in {last} turns. 1 ship went out of the fight, in turn {last}." in ui.words
    assert (ui.node("timeline").value, ui.node("timeline").spoken) == (len(told), f"Turn {last} of {last}")
    ui.press("←", "←")
    assert ui.node("timeline").value == len(told) - 2
    assert told[-3].text in ui.words


def test_with_large_text_the_other_controls_are_under_more_and_their_keys_still_work(window):
    ui = watching(window, recorded())
    ui.app.change("ui_scale", 2)
    replay = ui.screen
    ui.press("↑")
    assert not replay.playback.caught_up
    ui.click("More", "8×", "phase ›")
    assert (ui.screen, replay.speed, replay.playback.caught_up) == (replay, 8, True)
    ui.click("More", "Take over from here", "Cancel")
    assert ui.screen is replay


def test_the_words_of_a_chart_stay_inside_it_and_apart():
    review = Review(recorded().recorder.as_record(), 0).finished()
    charts = Charts(Account(review.history), ["W" * 60, "M" * 60])
    drawings = charts.draw_damage, charts.draw_dice, partial(draw_fortunes, review=review)
    for draw, size in product(drawings, [(340, 230), (175, 180), (900, 300)]):
        canvas = Canvas(size, theme("dark"))
        draw(canvas, canvas.area)
        texts = [mark for mark in canvas.marks if isinstance(mark, Text)]
        places = [Rect(mark.at[0], mark.at[1] - 0.8 * mark.size, mark.width, mark.size) for mark in texts]
        assert min(mark.size for mark in texts) >= 12
        assert all(canvas.area.contains(place) and len(place.overlapped(places)) == 1 for place in places)


@pytest.mark.parametrize(
    ("chances", "words"),
    [
        ([0.5, 0.55, 0.3, 0], "It was close from the start to turn 1; Red led after turns 2 to 3."),
        ([0.7, 0.45, 1], "Blue led at the start; it was close after turn 1; Blue led after turn 2."),
    ],
)
def test_the_review_says_who_led_when(chances, words):
    record = game.Battle("duel", 1).record().as_record()
    known = [Fortune(turns, [blue, 1 - blue]) for turns, blue in enumerate(chances)]
    assert Review(record, 0, known).who_led() == words


def test_taking_over_starts_a_new_record(window, home):
    path = recorded().recorder.path
    before, ui = path.read_bytes(), window()
    ui.click("Watch", "Watch 1")
    ui.click("timeline")
    ui.click("Take over from here", "Blue: Captain", "Red: Person", "Start", "Commit")
    assert ui.screen.battle.board.turn > 1
    assert path.read_bytes() == before
    assert len(list(home.glob("battles/*.battle"))) == 2


def test_the_library_renames_deletes_and_skips_what_it_cannot_read(window, home):
    path = recorded().recorder.path
    (home / "battles" / "junk.battle").write_text("junk")
    ui = window()
    ui.click("Watch")
    assert ui.screen.shelf.troubles == ["junk.battle: this is not a Sideslip record, or its first line is missing."]
    ui.click("Rename 1")
    ui.type("Friday’s game")
    ui.press("Enter")
    assert read_record(path).header.title == "Friday’s game"
    ui.click("Delete 1", "Cancel")
    assert path.exists()
    ui.click("Delete 1", "Delete")
    assert not path.exists()


def test_the_library_pages_to_its_oldest_record_and_finds_one_by_its_title(window, home):
    path = recorded().recorder.path
    for number in range(14):
        shutil.copy(path, path.with_stem(f"copy {number}"))
    ui = window()
    ui.click("Watch")
    assert "Watch 15" not in ui.buttons
    ui.press("PgDn")
    assert "Watch 15" in ui.buttons
    assert "Watch 16" not in ui.buttons
    ui.click("Rename 15")
    ui.fill("Title", "Zoë’s first")
    ui.fill("Search", "FIRST zoe")
    assert [name for name in ui.buttons if name.startswith("Watch")] == ["Watch 15"]


def test_the_library_finds_a_battle_by_its_rules_or_a_ship_and_enter_watches_it(window, home):
    battle = recorded("band-duel")
    recorded()
    ui = window()
    ui.click("Watch")
    for words in ("cepheus", battle.board.ships[1].name):
        ui.fill("Search", words)
        assert [name for name in ui.buttons if name.startswith("Watch")] == ["Watch 2"]
    ui.press("Enter")
    assert isinstance(ui.screen, Replay)


def test_the_viewer_exports(window, home):
    recorded()
    ui = window()
    ui.click("Watch", "Watch 1", "Table")
    (errand,) = ui.app.exports.errands.values()
    ui.click("Close")
    assert errand.is_done(30)
    ui.settle()
    (table,) = home.glob("exports/*.csv")
    assert f"Saved {table}" in ui.app._notice


def test_an_export_shows_its_progress_and_can_be_cancelled(window, home):
    recorded()
    ui = window()
    ui.click("Watch", "Watch 1", "GIF")
    ((path, errand),) = ui.app.exports.errands.items()
    ui.click("Cancel .gif")
    assert errand.is_done(30)
    ui.settle()
    assert f"{path.name} was not made: it was cancelled." in ui.app._notice
    assert not list(home.glob("exports/*"))


def secret_battle(players):
    sides = ship("A", (0, 0), crew={"tactics": 0}), ship("B", (0, -90), crew={"tactics": 0})
    return game.Battle(scenario(*sides, secret_plotting=True), 1, players=players)


def test_each_side_has_its_own_view_and_unrevealed_plots_are_in_none(window):
    battle = secret_battle(["human", "human"])
    for order in ("burn 2", "coast", "burn 5"):
        battle.act(order)
    ui = window()
    ui.app.open(Replay(ui.app, read_record(battle.record().path)))
    ui.settle()
    viewer = ui.screen
    assert viewer.playback.board.fleet.velocity_of(0) == (0, -2)
    viewer.seek(battle.history.ends[2])
    speeds = []
    for view in ("Referee", "Blue", "Red"):
        ui.click(view)
        speeds.append(viewer.playback.board.fleet.velocity_of(0))
    assert speeds == [(0, -2), (0, -2), (0, 0)]
    assert "burn 2" not in ui.words


def test_play_by_file(window, tmp_path):
    mine = window(battle := secret_battle(["human", "friend"]))
    mine.click("Sit down", "burn", "Commit")
    assert mine.screen.handing_over
    sent = tmp_path / "sent.battle"
    sent.write_bytes(battle.recorder.path.read_bytes())
    theirs = window()
    theirs.post(pygame.DROPFILE, file=str(sent))
    theirs.settle()
    theirs.click("Sit down")
    assert theirs.screen.mode.board.fleet.velocity_of(0) == (0, 0)
    theirs.click("burn", "Commit")
    fleet = game.Battle.resume(sent).board.fleet
    assert (fleet.position_of(0), fleet.position_of(1)) == ((0, -1), (0, -91))


@pytest.mark.parametrize("turns", [4, 5, 6])
def test_a_picture_of_the_tracks_has_every_move_however_long_the_battle_was(turns):
    ships = ship("A", (0, 0), velocity=(1, 0)), ship("B", (0, -90), velocity=(0, -1))
    battle = game.Battle(scenario(*ships, turn_limit=turns), 1, players=["coast", "coast"])
    battle.play()
    account = battle.account(Onlooker.PUBLIC)
    scene = HexScene(Playback(account, VectorBoard, len(account)))
    scene.overview(whole_tracks=True)
    scene.draw(canvas := Canvas((900, 700), theme("dark")), canvas.area)
    assert [len(mark.points) for mark in canvas.marks if isinstance(mark, marks.Path)].count(turns + 1) == 2
