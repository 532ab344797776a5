"""Forms are typed in place."""

from tests.ui.refit import Refit


def test_input_in_a_form_counts_once_its_field_is_left(visits):
    visitor = visits.at_home(Refit)
    form = visitor.screen
    visitor.fill("Name", "Zoë")
    visitor.keys("Tab")
    visitor.type("9000")
    assert (form.name, form.tons) == ("Zoë", 100)
    visitor.press("Save")
    assert "Tons is from 10 to 500." in visitor.words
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
