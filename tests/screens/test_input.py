"""No work is lost in silence, and no order is given that nobody meant."""

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.content.catalogue import load_scenario
from game.platforms.desktop.editing import EditedText
from game.platforms.desktop.keyboard import KEYS
from game.platforms.desktop.window import _size_for
from game.screens.workshop.scenario import ScenarioEditor
from tests.helpers import Tray, scenario, ship

BARE = '[[sides]]\nname = "Ours"\n[[sides.ships]]\nname = "Wren"\nclass = "scout"\nposition = [1, 2]'


def duel():
    sides = ship("A", (0, 0), crew={"tactics": 0}), ship("B", (0, -4), "S", crew={"tactics": 0})
    return game.Battle(scenario(*sides), dice=Tray(1, 1, 6, 6, spare=5), players=["human", "coast"])


def orders(battle):
    return [step.order for step in battle.history.steps if step.side == 0]


def double_click(ui, name):
    pixel = ui.pixel_of(ui.node(name))
    for _ in range(2):
        ui.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1)
        ui.post(pygame.MOUSEBUTTONUP, pos=pixel, button=1)
        for _ in range(8):
            ui.app.frame(0.016)
    ui.settle()


def shortcut(ui, letter):
    scancode = getattr(pygame, f"KSCAN_{letter.upper()}")
    ui.post(pygame.KEYDOWN, scancode=scancode, key=ord(letter), mod=pygame.KMOD_CTRL)
    ui.post(pygame.KEYUP, scancode=scancode)
    ui.settle()


def editing(window, path, text=BARE):
    path.write_text(f'title = "Mine"\n{text}')
    ui = window()
    ui.app.open(ScenarioEditor(ui.app, path.read_text(), path))
    ui.settle()
    return ui


def test_a_double_click_on_skip_does_not_fire(window):
    ui = window(battle := duel())
    ui.click("Let me aim this turn")
    ui.press("Enter", settle=False)
    double_click(ui, "Skip")
    assert (battle.decision.kind, orders(battle)) == ("fire", ["coast"])


@pytest.mark.parametrize("name", ["lite-duel", "narrative-duel", "band-duel"])
def test_a_double_click_on_commit_gives_one_order(window, name):
    ui = window(battle := game.Battle(name, 1))
    given = len(battle.history.steps)
    double_click(ui, "Commit")
    assert len(battle.history.steps) == given + 1


def test_a_double_click_on_a_step_of_the_draft_counts_twice(window):
    ui = window(duel())
    double_click(ui, "burn")
    assert ui.screen.prompt.order() == "burn 2"


@pytest.mark.parametrize("key", ["End", "Enter"])
def test_a_held_key_acts_once(window, key):
    ui = window(battle := game.Battle("lite-duel", 1, players=["human", "coast"]))
    for _ in range(30):
        ui.post(pygame.KEYDOWN, scancode=KEYS[key][0])
        ui.settle()
    assert battle.board.turn <= 2
    assert key == "End" or len(orders(battle)) == 1


def test_the_draft_outlasts_the_referee(window):
    ui = window(duel())
    ui.press("↑", "↑", "F8", "F8")
    assert ui.screen.prompt.order() == "burn 2"
    ui.press("F8")
    ui.click("Turn", "Commit")
    assert ui.screen.prompt.order() == "burn 2"
    ui.press("F8")
    ui.screen.edit("referee damage 1 drive 9000")
    ui.press("F8")
    assert ui.screen.prompt.order() == "coast"
    assert "your draft can no longer" in ui.app._notice


@pytest.mark.parametrize("kind", [pygame.QUIT, pygame.DROPFILE])
def test_closing_or_dropping_asks_before_edits_are_lost(window, tmp_path, kind):
    ui = editing(window, tmp_path / "mine.toml")
    editor = ui.screen
    ui.click("More Arrives on turn")
    for answer in ("Cancel", "Leave"):
        assert ui.screen is editor
        ui.post(kind, file=str(tmp_path / "mine.toml"))
        ui.post(kind, file=str(tmp_path / "mine.toml"))
        ui.settle()
        ui.click(answer)
    assert editor not in ui.app.screens


def test_a_side_can_be_added_to_a_file_with_no_last_line_end(window, tmp_path):
    ui = editing(window, tmp_path / "mine.toml")
    ui.click("Add a side")
    ui.click_at((200, 200))
    ui.click("Save")
    assert len(load_scenario(tmp_path / "mine.toml").sides) == 2


def test_the_editor_follows_the_file_and_never_overwrites_it(window, tmp_path):
    ui = editing(window, path := tmp_path / "mine.toml")
    path.write_text(path.read_text() + "\nmissiles = 3")
    ui.settle()
    ui.click("More Arrives on turn", "Save", "More Arrives on turn")
    path.write_text(path.read_text() + "sand = 4")
    ui.click("Save", "Save a copy")
    theirs, ours = (load_scenario(each).sides[0].ships[0] for each in (path, tmp_path / "mine-copy.toml"))
    assert (theirs.missiles, theirs.arrives, theirs.sand) == (3, 2, 4)
    assert (ours.missiles, ours.arrives, ours.sand) == (3, 3, 0)


def test_an_unforeseen_error_keeps_the_edits_and_returns_to_the_menu(window, tmp_path, home):
    ui = editing(window, tmp_path / "mine.toml")
    ui.click("More Arrives on turn")
    ui.screen.update = lambda seconds: 1 / 0
    ui.app.guarded_frame(0)
    ui.settle()
    assert "Fight" in ui.buttons
    assert "mine-rescued.toml" in ui.app._notice
    assert load_scenario(home / "scenarios" / "mine-rescued.toml").sides[0].ships[0].arrives == 2
    assert "ZeroDivisionError" in (home / "errors.log").read_text()


@pytest.mark.parametrize("old", ['{"theme": "light",}', '{"version": 7, "pets": 2}'])
def test_settings_that_cannot_be_read_are_kept(window, home, old):
    home.mkdir()
    (home / "settings.json").write_text(old)
    window().click("Settings", "Sound: Mute")
    assert (home / "settings-unreadable.json").read_text() == old


def test_seats_and_fleets_outlast_a_visit_to_another_screen(window):
    ui = window()
    ui.click("Fight", "Red: Admiral", "Blue: Real dice", "Secret plotting: On", "Edit", "Close")
    assert (ui.screen.seats.players[1], ui.screen.seats.real_dice) == ("admiral", {0})
    assert ui.screen.scenario.secret_plotting
    ui.click("Back", "Skirmish", "Add a ship", "Back", "Skirmish")
    assert len(ui.screen.builder.skirmish.forces[0].ships) == 2


def test_a_list_is_as_it_was_scrolled_after_a_visit_to_another_screen(window):
    ui = window()
    ui.click("Fight", "Band duel")
    before = ui.display.target("bands: band-duel.toml").rect
    ui.click("Referee's options", "Edit", "Close")
    assert ui.display.target("bands: band-duel.toml").rect == before


@pytest.mark.parametrize("desktop", [(1024, 768), (1280, 720), (1366, 768), (3840, 2160)])
def test_the_window_fits_the_desktop_under_its_title_bar(desktop):
    width, height = _size_for(desktop)
    assert 1000 <= width <= desktop[0]
    assert 630 <= height <= desktop[1] - 60


def test_the_text_box_has_a_caret_a_selection_a_clipboard_and_composing(window):
    ui = window()
    ui.click("Learn")
    ui.type("Ada Byron")
    ui.press("←", "←", "Backspace", "Home", "Shift+→", "Shift+→", "Shift+→")
    shortcut(ui, "x")
    ui.press("Del", "End")
    ui.type(", ")
    shortcut(ui, "v")
    ui.post(pygame.TEXTEDITING, text="ほし")
    ui.press("Backspace", "Enter")  # the input method has both
    ui.type("星")
    assert ui.screen.text == "Byon, Ada星"
    shortcut(ui, "z")
    ui.drag((2, 20), (500, 20), board="text")
    assert ui.display.fields["text"].edited.selected == "Byon, Ada"
    ui.press("Enter")
    assert ui.app.settings.learner == "Byon, Ada"


@pytest.mark.parametrize("name", ["fleet-action", "band-duel", "prize"])
def test_a_window_that_is_painted_in_parts_looks_as_one_that_is_painted_whole(window, name):
    ui = window(game.Battle(name, 1, players=["human", "captain"]))
    for step in range(12):
        ui.hover((330 + 25 * step, 280))
        if step % 4 == 3:
            ui.press("F6", "Enter", settle=False)
            ui.app.frame(0.3)
        pixels = pygame.surfarray.array3d(ui.surface).astype(int)
        targets = set(ui.display.targets)
        marks = ui.app.shown.easels["board"].marks
        ui.display._painted_in = None
        ui.app.redraw()
        ui.app._show()
        assert set(ui.display.targets) == targets
        changed = abs(pygame.surfarray.array3d(ui.surface) - pixels).max(axis=2)
        assert ui.app.shown.easels["board"].marks == marks
        # pygame's smooth lines vary in a few pixels from one painting to the next.
        assert (changed >= 16).sum() < 40, changed.nonzero()


@given(st.text(max_size=12), st.lists(st.text(max_size=9) | st.integers(-2, 14), max_size=12))
def test_undo_takes_back_any_editing_and_the_limit_holds(start, inputs):
    edited = EditedText(start, 12, multiline=False)
    for each in inputs:
        edited.insert(each) if isinstance(each, str) else edited.move_to(each, selecting=each % 2)
        assert 0 <= edited.caret <= len(edited.text) <= 12
    for _ in inputs:
        edited.undo()
    assert edited.text == start


def test_a_pressed_buttons_tooltip_does_not_hide_its_answer(window):
    ui = window(duel())
    hint = ui.pixel_of(ui.node("Hint"))

    def above_the_button_with_the_pointer_at(pixel):
        ui.hover_pixel(pixel)
        ui.settle()
        return pygame.image.tobytes(ui.surface.subsurface(hint[0] - 40, hint[1] - 60, 80, 30), "RGB")

    ui.click("Hint")
    after_the_press = above_the_button_with_the_pointer_at((hint[0] + 1, hint[1]))
    uncovered = above_the_button_with_the_pointer_at((0, 0))
    assert after_the_press == uncovered
    assert above_the_button_with_the_pointer_at(hint) != uncovered
