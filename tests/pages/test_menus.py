"""The menu, choosing a battle and the list of records."""

import game
from tests.pages.fitting import check_fit


def test_the_menu_and_its_dialogs_fit(visits):
    visitor = visits.at_home()
    check_fit(visitor, "menu")
    for name in ("Settings", "Help"):
        visitor.press(name)
        check_fit(visitor, f"menu-{name.lower()}")
        visitor.press("Close")


def test_a_battle_is_chosen_by_touch(visits):
    visitor = visits.at_home()
    visitor.press("Fight")
    check_fit(visitor, "choosing")
    place = visitor.point_of("bands: lite-duel.toml")
    visitor.press("bands: lite-duel.toml", "Back")
    assert visitor.tab.run("([x, y]) => document.elementFromPoint(x, y).closest('button').ariaPressed", place) == "true"
    visitor.press("fleets: hold-out.toml", "Seat 2")
    check_fit(visitor, "choosing-players")
    visitor.press("Pirates: Admiral", "Referee's options", "Navy: Real dice")
    check_fit(visitor, "choosing-options")
    visitor.press("Start")
    assert visitor.screen.battle.player_names == ["human", "admiral"]


def test_the_list_of_records_fits_and_one_is_renamed(visits):
    for seed in range(13):
        game.Battle("duel", seed, players=["human", "cadet"]).record()
    visitor = visits.at_home()
    visitor.press("Watch", "Rename 2")
    check_fit(visitor, "records")
    visitor.fill("Title", "<b>Friday</b>")
    assert "<b>Friday</b>" in visitor.words
