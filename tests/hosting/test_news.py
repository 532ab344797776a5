"""What a guest is told of what others do, and what is kept from a browser."""

import pytest

import game
from game.errors import BadFile, Refusal
from game.saving import Bulletin, CannotSave
from tests.helpers import scenario, ship

VOIDED = "voided the plot that you had committed for"


def edit(host, referee, order):
    referee.app.screens[0].edit(order)
    host.settle()


@pytest.mark.parametrize("order", ["damage 1 drive 9999", "remove 1"])
def test_a_guest_whose_plot_the_referee_voids_is_told_and_nobody_else_is(table, order):
    fleets = [ship("A", (0, 0)), ship("B", (4, 0))], ship("C", (0, -60))
    host = table(scenario(*fleets, secret_plotting=True))
    blue, red, referee = host.join("Blue"), host.join("Red"), host.join("referee")
    blue.press("↑", "Enter", "↑", "Enter")
    edit(host, referee, "referee damage 3 drive 9999")
    assert (len(host.table.plots.held), VOIDED in blue.words) == (2, False)
    edit(host, referee, f"referee {order}")
    assert [each.ship for each in host.table.plots.held] == [1]
    assert f"The referee's edit {VOIDED} A." in blue.words
    assert VOIDED not in red.words + referee.words


def test_running_out_of_time_is_told_and_then_clears(table):
    host = table("blind-duel")
    _, red = host.join("Blue"), host.join("Red")
    red.press("Enter")
    host.table.set_clock(30)
    host.table.update(30)
    host.until(lambda: host.battle.decision.kind != "plot" or host.battle.board.turn == 2)
    host.settle()
    assert "Blue ran out of time in turn 1" in red.words
    while host.battle.board.turn == 1:
        red.press("Enter")
    red.app.frame(60)
    assert "out of time" not in red.words


def test_a_rematch_is_told_even_to_a_guest_who_was_away_and_clears_the_old_news(table):
    host = table("blind-duel")
    blue, red = host.join("Blue"), host.join("Red")
    host.table.tell("Good luck", "Red", 1)
    host.table.leave_to_the_captain(host.table.places[0], True)
    red.drop()
    host.table.rematch()
    host.settle()
    assert "A rematch has begun" in blue.words
    assert "While you were away: " in (words := host.join("Red").words)
    assert "A rematch has begun" in words
    blue.click("Say")
    assert "Red: Good luck" in blue.words
    assert "a captain has the seat" not in blue.words


def rolling(table, real_dice, players=("guest", "guest"), **options):
    """Two ships within range of each other."""
    setting = scenario(ship("A", (0, 0)), ship("B", (0, -3), "S"), **options)
    return table(game.Battle(setting, 1, players=players, real_dice=real_dice))


def roll_sixes(host, guest):
    while host.battle.dice_wanted:
        guest.press("6", "6", "Enter")


def typed(host):
    return [list(event.roll.dice) for event in host.battle.history.events if event.roll]


def test_a_guest_takes_back_their_own_dice_and_nobody_elses(table):
    host = rolling(table, [0, 1])
    blue, red = host.join("Blue"), host.join("Red")
    blue.press("6", "5", "Enter")
    assert (typed(host), "Undo" in red.buttons) == ([[6, 5]], False)
    with pytest.raises(game.IllegalOrder, match="Only the referee"):
        red.screen.sitting.referee("referee take back")
    blue.click("Undo")
    assert typed(host) == []
    assert "Blue took back the last dice." in red.words
    blue.press("6", "4", "Enter")
    red.press("3", "2", "Enter")
    assert (typed(host), "Undo" in blue.buttons) == ([[6, 4], [3, 2]], False)
    red.click("Undo")
    assert typed(host) == [[6, 4]]


@pytest.mark.parametrize("secret", [False, True])
def test_dice_stand_once_another_guest_has_acted_on_them_but_for_the_referee(table, secret):
    host = rolling(table, [0], secret_plotting=secret)
    blue, red, referee = host.join("Blue"), host.join("Red"), host.join("referee")
    roll_sixes(host, blue)
    assert "Undo" in blue.buttons
    red.press("←", "Enter")
    assert "Undo" not in blue.buttons
    edit(host, referee, "referee take back")
    assert (host.battle.dice_wanted.side, host.table.arrangements.held) == (0, [])
    assert "Referee took back the last dice." in blue.words
    assert (f"Taking back the dice {VOIDED} B." in red.words) == secret


def test_a_result_that_is_taken_back_leaves_every_screen(table):
    host = rolling(table, [0])
    blue, red, referee = host.join("Blue"), host.join("Red"), host.join("referee")
    roll_sixes(host, blue)
    red.click("Menu", "Surrender B", "Surrender")
    assert "Blue wins" in blue.words
    red.click("Replay")
    frames = len(red.frames)
    referee.click("Undo")
    assert len(red.frames) > frames
    for guest in (blue, red):
        assert len(guest.app.screens) == 1
        assert "took back the last dice, so the battle goes on" in guest.words
        assert "wins" not in guest.words


@pytest.mark.parametrize(
    ("kind", "shown"),
    [
        (lambda path: BadFile(f"{path}: line 3 is damaged."), "A file on the host's computer cannot be used."),
        (lambda path: CannotSave(path, "the disk is full"), "on the host's computer: the disk is full."),
        (lambda path: Refusal("Choose from: port/starboard."), "Choose from: port/starboard."),
    ],
    ids=["bad file", "cannot save", "no file"],
)
def test_a_refusal_about_a_file_reaches_a_browser_with_no_path(table, school, home, monkeypatch, kind, shown):
    refusal = kind(home / "secret-folder")

    def refuse(*arguments, **details):
        raise refusal

    at_home = Bulletin(at_home=True)
    host = table("blind-duel")
    guest = host.join("Blue")
    monkeypatch.setattr(host.table, "give", refuse)
    guest.press("Enter")
    teaching = school()
    monkeypatch.setattr(teaching.venue.school_class, "enrol", refuse)
    pupil = teaching.pupil("Ada")
    monkeypatch.setattr(host.venue, "admit", refuse)
    for words in (guest.words, pupil.words, host.join("Red").closed.reason):
        assert shown in words
        assert "secret-folder" not in words
    assert (str(refusal) in at_home.news()) == isinstance(refusal, BadFile)


def test_a_notice_about_a_pupils_record_goes_to_the_teacher_alone(school, home):
    at_home = Bulletin(at_home=True)
    host = school()
    pupil = host.pupil("Ada")
    battle = pupil.screen.battle
    battle.record().path.write_text("changed", encoding="utf-8")
    battle.act("coast")
    host.settle()
    assert ".battle" not in pupil.words
    assert str(battle.recorder.path) in " ".join(at_home.news())
