"""Forms are typed in place."""

from game.screens.choosing.setup import SetUp
from tests.ui.refit import LONG_NAME, Refit


def test_input_in_a_form_counts_once_its_field_is_left(visits):
    visitor = visits.at_home(Refit)
    form = visitor.screen
    visitor.fill("Name", "Zoë")
    visitor.type("9000")
    assert (form.name, form.tons) == ("Zoë", 100)
    visitor.press("Save")
    assert "Tons is from 10 to 5,000." in visitor.words
    assert visitor.tab.run("() => document.querySelector('[data-id=Tons]').value") == "100"
    visitor.press("Tons")
    visitor.keys("Control+a")
    visitor.type("40")
    visitor.press("More Tons")
    assert (form.tons, form.saved) == (50, None)
    visitor.press("Tons")
    visitor.keys("Control+a")
    visitor.type("60")
    visitor.keys("Escape")
    assert visitor.tab.run("() => document.querySelector('[data-id=Tons]').value") == "50"
    visitor.keys("Control+a")
    visitor.type("70")
    visitor.keys("Enter")
    assert (form.tons, form.saved) == (70, None)
    visitor.keys("Enter")
    assert form.saved == ("Zoë", 70)


def test_tab_goes_from_field_to_field_and_enter_begins_a_line(visits):
    visitor = visits.at_home(Refit)
    visitor.fill("Name", "Zoë")
    visitor.type("60")
    visitor.keys("Tab", "Tab")
    visitor.type("Beowulf")
    visitor.keys("Enter")
    visitor.type("Using a")
    visitor.keys("Tab")
    form = visitor.screen
    assert (form.tons, form.notes, form.saved) == (60, "Beowulf\nUsing a", None)


def test_a_slow_press_goes_to_what_was_under_it_though_the_typing_moves_that(visits):
    visitor = visits.at_home(Refit)
    visitor.press("Name")
    visitor.keys("Control+a")
    visitor.type(LONG_NAME)
    visitor.tab.run("""() => addEventListener("pointerdown", () => {
      sendWhatWaits();
      for (const end = performance.now() + 150; performance.now() < end; );
    })""")
    visitor.press("More Tons")
    assert (visitor.screen.name, visitor.screen.tons) == (LONG_NAME, 110)


def test_a_button_stays_still_between_the_lifting_of_a_finger_and_its_click(visits):
    visitor = visits.at_home(Refit)
    visitor.press("Name")
    visitor.keys("Control+a")
    visitor.type(LONG_NAME)
    point = visitor.point_of("More Tons")
    visitor.tab.run("""() => ["pointerdown", "pointerup"].forEach((type) => document
      .querySelector("[data-id='More Tons']")
      .dispatchEvent(new PointerEvent(type, { pointerType: "touch", bubbles: true })))""")
    visitor.settle()
    assert visitor.point_of("More Tons") == point
    visitor.tab.run("""() => document.querySelector("[data-id='More Tons']").click()""")
    visitor.settle()
    assert (visitor.screen.name, visitor.screen.tons) == (LONG_NAME, 110)


def test_enter_in_a_search_takes_the_first_found_and_only_a_second_presses_the_main_button(visits):
    visitor = visits.at_home(SetUp, size=(1366, 768), touch=False)
    choosing = visitor.screen
    visitor.press("Search")
    visitor.type("convoy?")
    visitor.keys("Enter", "Backspace", "Enter")
    assert visitor.screen is choosing
    assert "convoy" in choosing.scenario.title.lower()
    visitor.keys("Enter")
    assert visitor.screen.battle.scenario.title == choosing.scenario.title
