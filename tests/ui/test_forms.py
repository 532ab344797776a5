"""Forms are typed in place, in the window and in a page alike."""

import pygame
import pytest

from tests.screens.driver import Driver
from tests.ui.refit import LONG_NAME, Refit


@pytest.fixture
def form():
    window = Driver()
    window.app.open(Refit(window.app))
    window.settle()
    yield window
    window.close()


def test_tab_gives_a_fields_text_and_goes_on_to_the_next(form):
    form.click("Name")
    form.press("End")
    form.type("ess")
    assert form.screen.name == "Count"
    form.press("Tab")
    form.type("250")
    form.press("Tab")
    assert (form.screen.name, form.screen.tons) == ("Countess", 250)


def test_enter_gives_the_text_and_only_a_second_enter_presses_the_main_button(form):
    form.fill("Tons", "300")
    assert (form.screen.tons, form.screen.saved) == (300, None)
    form.press("Enter")
    assert form.screen.saved == ("Count", 300)


def test_enter_only_ends_the_typing_wherever_the_pointer_has_gone(form):
    form.press("Tab")
    form.type("Duke")
    form.hover_pixel(form.pixel_of(form.node("Name")))
    form.press("Enter")
    assert (form.screen.name, form.screen.saved) == ("Duke", None)


def test_escape_puts_a_field_back_and_leaves_the_screen_open(form):
    screen = form.screen
    form.press("Tab")
    form.type("Duke")
    form.press("Esc")
    assert (form.screen, form.display.fields["Name"].text) == (screen, "Count")
    form.press("Tab")
    assert screen.name == "Count"


def test_a_click_that_leaves_a_field_meets_what_was_typed(form):
    form.press("Tab", "Tab")
    form.type("40")
    form.click("More Tons")
    assert form.screen.tons == 50


def test_a_refused_figure_is_told_and_stops_the_click_that_left_it(form):
    form.press("Tab", "Tab")
    form.type("9000")
    form.click("Save")
    assert "Tons is from 10 to 5,000." in form.words
    assert (form.screen.tons, form.screen.saved) == (100, None)
    assert form.display.fields["Tons"].text == "100"


def test_closing_the_window_counts_what_was_being_typed(form):
    screen = form.screen
    form.press("Tab")
    form.type("Duke")
    form.post(pygame.QUIT)
    form.settle()
    assert screen.name == "Duke"


def test_a_long_list_is_searched_whatever_the_case_and_accents(form):
    form.click("Home port")
    form.type("ZOE")
    assert [node.label for node in form.nodes if node.id.startswith("Option")] == ["Zoë's Rest"]
    form.press("Enter")
    assert form.screen.port == "Zoë's Rest"


def test_keys_that_mean_nothing_leave_the_focus_on_its_button(form):
    form.press("Tab", "Tab", "Tab", "7")
    form.post(pygame.KEYDOWN, scancode=pygame.KSCAN_LSHIFT)
    form.press("Shift+Tab")
    assert form.display.focus == "Tons"


def test_enter_begins_a_line_in_a_box_of_several_and_tab_leaves_it(form):
    form.click("Notes")
    form.type("Beowulf")
    form.press("Enter")
    form.type("Using a")
    form.press("Tab")
    assert (form.screen.notes, form.screen.saved) == ("Beowulf\nUsing a", None)


def test_a_click_goes_to_what_was_pressed_though_the_typing_moves_it(form):
    before = form.pixel_of(form.node("More Tons"))
    form.press("Tab")
    form.type(LONG_NAME)
    form.click("More Tons")
    assert form.pixel_of(form.node("More Tons"))[1] > before[1] + 40
    assert (form.screen.name, form.screen.tons) == (LONG_NAME, 110)


@pytest.mark.parametrize(("typed", "tons"), [("1,000", 1000), ("1,000.5", 1000.5), ("1.000", 100), ("10,00", 100)])
def test_a_figure_may_have_its_thousands_as_the_game_writes_them(form, typed, tons):
    form.fill("Tons", typed)
    assert form.screen.tons == tons
