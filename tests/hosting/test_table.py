import random

import pytest

import game
from game.hosting.resuming import resume_with_guests
from game.platforms.page.messages import Message
from game.rules import RULE_SETS
from game.ui.input import Press
from tests.helpers import scenario, ship


def secret_fleets():
    blue = [ship("A", (0, 0)), ship("B", (4, 0))]
    red = [ship("C", (0, -60)), ship("D", (4, -60))]
    return scenario(blue, red, secret_plotting=True)


def test_everyone_plots_at_once_and_nothing_is_given_until_all_are_ready(table):
    host = table(secret_fleets())
    blue, red = host.join("Blue"), host.join("Red")
    red.press("↑", "Enter", "↑", "↑", "Enter")
    assert host.orders == []
    assert [each.name for each in host.table.awaited()] == ["Blue"]
    red.click("Change my plot")
    assert red.screen.prompt.order() == "burn 2"
    red.press("Backspace", "→", "Enter")
    blue.press("Enter", "←", "Enter")
    assert host.orders[:4] == ["coast", "port", "burn 1", "starboard"]


def test_a_computers_secret_plots_go_in_among_the_guests(table):
    sides = ship("A", (0, 0)), [ship("B", (60, 0)), ship("C", (64, 0))], ship("D", (0, -60))
    host = table(scenario(*sides, secret_plotting=True), ["guest", "coast", "guest"])
    first, last = (host.join(place.name) for place in host.table.awaited())
    last.press("↑", "Enter")
    first.press("←", "Enter")
    assert host.orders[:4] == ["port", "coast", "coast", "burn 1"]
    assert (host.battle.board.turn, host.table.arrangements.held) == (2, [])


def test_what_a_guest_is_sent_is_the_same_whatever_the_other_has_plotted(table):
    def sent_to(name, keys):
        host = table("blind-duel")
        red = host.join("Red")
        other = host.join(name)
        red.press(*keys, "Enter")
        for x in (200, 260, 320):
            other.send("hover", id="board", at=[x, 330])
            host.settle()
        other.click("Log", "Every die", "Ships", "Ship 2", "Sheet")
        return other.frames

    for name in ("Blue", "watch"):
        frames = sent_to(name, [])
        assert len(frames) > 1
        assert frames == sent_to(name, ["←", "↑", "↑"])


def test_guests_share_a_side_and_each_has_their_own_ships(table):
    host = table(secret_fleets(), ["guest", "captain"])
    referee = host.join("referee")
    referee.click("Menu", "Lobby", "Seat Blue", "Add a guest")
    first, second = host.join("Blue"), host.join("Blue 2")
    assert (first.screen.prompt.decision.ship, second.screen.prompt.decision.ship) == (0, 1)
    second.click("Menu")
    assert [name for name in second.buttons if name.startswith("Surrender")] == ["Surrender B"]
    second.press("Esc", "↑", "Enter")
    first.press("←", "Enter")
    assert sorted(host.orders[:2]) == ["burn 1", "port"]


def test_a_waiting_guest_drafts_the_next_plot(table):
    host = table(scenario(ship("A", (0, 0)), ship("B", (0, -60))))
    guests = [host.join("Blue"), host.join("Red")]
    while host.battle.decision.kind != "plot":
        guests[host.battle.decision.side].press("Enter")
    acting, waiting = guests if host.battle.decision.side == 0 else reversed(guests)
    waiting.press("↑", "↑", "Enter")
    assert "Commit" not in waiting.buttons
    acting.press("Enter")
    assert waiting.screen.prompt.order() == "burn 2"


def test_a_stale_or_repeated_press_gives_no_order(table):
    host = table(secret_fleets())
    blue = host.join("Blue")
    seen = blue.frame
    for _ in range(2):
        blue.send("key", name="Enter", frame=seen)
    host.settle()
    blue.send("key", name="Enter", frame=seen)
    host.settle()
    assert [each.order for each in host.table.plots.held] == ["coast"]


def test_an_order_from_before_a_referees_edit_is_refused_and_the_draft_is_kept(table):
    host = table("blind-duel")
    blue, referee = host.join("Blue"), host.join("referee")
    blue.press("↑")
    view = blue.screen.asked
    referee.click("Referee", "Damage")
    with pytest.raises(game.IllegalOrder, match="moved on"):
        blue.screen.sitting.give("coast", view)
    assert blue.screen.prompt.order() == "burn 1"
    blue.press("Backspace")
    assert "Undo" not in blue.buttons  # the edit is not the guest's to take back


def test_a_guest_comes_back_to_the_same_draft_and_is_told_what_happened(table):
    host = table("duel", ["guest", "captain"])
    blue = host.join("Blue")
    while host.battle.decision.kind != "plot":
        blue.press("Enter")
    blue.press("↑")
    blue.drop()
    blue = host.join("Blue")
    assert blue.screen.prompt.order() == "burn 1"
    blue.drop()
    host.table.leave_to_the_captain(host.table.places[0], True)
    host.until(lambda: host.battle.result)
    blue = host.join("Blue")
    assert blue.app._notice.startswith("While you were away:")
    assert any(step.delegated for step in host.battle.history.steps)


def test_hosting_the_record_again_keeps_the_links_and_the_secret_plots(table):
    host = table("blind-duel")
    host.join("Red").press("↑", "Enter")
    keys = [host.key(name) for name in host.venue.links()]
    path = host.battle.recorder.path
    host.close()
    assert not any(key in path.read_text("utf-8") for key in keys)
    again = table(resume_with_guests(path))
    assert [again.key(name) for name in again.venue.links()] == keys
    again.join("Blue").press("Enter")
    assert again.orders[:2] == ["coast", "burn 1"]


def test_a_new_link_cuts_off_the_old_one(table):
    host = table("duel")
    old = host.key("Blue")
    blue, referee = host.join("Blue"), host.join("referee")
    referee.click("Menu", "Lobby", "Seat Blue", "New link", "New link")
    host.until(lambda: blue.closed)
    assert "This link was replaced" in blue.closed.reason
    assert not host.venue.opens_to(old)
    assert host.join("Blue").frames


def test_a_link_that_is_opened_again_moves_to_the_new_page(table):
    host = table("duel")
    first = host.join("Blue")
    second = host.join("Blue")
    host.until(lambda: first.closed)
    assert ("somewhere else" in first.closed.reason, second.closed) == (True, None)
    assert host.table.attendance.present.total() == 1


@pytest.mark.parametrize("distraction", ["none", "Say", "Orders", "away"])
def test_the_clock_gives_a_draft_or_else_a_captains_order(table, distraction):
    host = table("blind-duel")
    blue, _ = host.join("Blue"), host.join("Red")
    host.table.set_clock(30)
    blue.press("←")
    if distraction == "away":
        blue.drop()
    elif distraction != "none":
        blue.click(distraction)
    host.table.update(29.5)
    host.settle()
    host.table.update(0.5)
    host.settle()
    steps = [step for step in host.battle.history.steps if step.hidden]
    assert [(step.side, step.delegated) for step in steps] == [(0, False), (1, True)]
    assert steps[0].order == "port"


def test_a_press_that_crosses_with_the_clocks_commit_gives_no_second_order(table):
    host = table(secret_fleets())
    blue = host.join("Blue")
    host.table.set_clock(30)
    blue.press("←")
    host.table.update(29.5)
    assert blue.screen.keep_up()
    blue.app.take(Message(blue.frame, 99, Press("Commit")))
    host.settle()
    assert [each.order for each in host.table.plots.held if not each.delegated] == ["port"]
    assert blue.app.notice.startswith("Blue ran out of time")


def test_a_draft_that_missed_its_turn_does_not_come_back(table):
    host = table(secret_fleets())
    blue = host.join("Blue")
    blue.press("←")
    blue.click("Say")
    host.table.leave_to_the_captain(host.table.places[1], True)
    host.table.set_clock(30)
    host.table.update(30)
    host.until(lambda: host.battle.board.turn == 2)
    blue.press("Esc")
    assert blue.screen.prompt.order() == "coast"


def test_ships_left_to_their_captains_fly_while_their_guest_is_away(table):
    host = table(secret_fleets())
    blue, red = host.join("Blue"), host.join("Red")
    blue.click("Ships", "Helm 2")
    blue.press("Enter")
    blue.click("Menu")
    red.press("Enter", "Enter")
    blue.press("Esc")
    blue.click("Helm 1")
    blue.drop()
    red.press("Enter", "Enter", "Enter", "Enter")
    assert host.battle.board.turn == 4


def test_a_seat_can_be_taken_back_from_a_captain_and_is_for_a_rematch(table):
    host = table("duel")
    waiting = host.table.places[1 - host.battle.decision.side]
    guest = host.join(waiting.name)
    host.table.leave_to_the_captain(waiting, True)
    host.settle()
    guest.click("Take my seat back")
    assert not waiting.left_to_the_captain
    host.table.leave_to_the_captain(waiting, True)
    host.table.rematch()
    assert not waiting.left_to_the_captain


def test_a_plot_shows_to_a_guest_on_the_same_side_who_keeps_their_draft(table):
    host = table(secret_fleets())
    host.table.share(host.table.places[1])
    red, second = host.join("Red"), host.join("Red 2")
    second.press("←")
    red.press("↑", "Enter")
    assert second.screen.mode.board.fleet.velocity_of(2) != (0, 0)
    assert second.screen.prompt.order() == "port"


def test_guests_talk_and_point(table):
    host = table("duel")
    blue, watcher = host.join("Blue"), host.join("watch")
    watcher.click("Say")
    watcher.type("<b>Zoë</b>\x1b[2J")
    watcher.press("Enter")
    assert [(each.speaker, each.text) for each in host.table.talk.remarks] == [("A watcher", "<b>Zoë</b>[2J")]
    blue.click("Point")
    blue.click_at(blue.screen.mode.chart.camera.point((2, 1)))
    assert host.table.talk.pointers()["Blue"].position == (2, 1)


def test_a_guest_rolls_their_own_dice(table):
    host = table("blind-duel", ["guest", "captain"])
    blue = host.join("Blue")
    blue.click("Menu", "Roll my own dice for Blue")
    while not host.battle.dice_wanted:
        blue.press("Enter")
    blue.press("6", "5", "Enter")
    assert any(event.roll and list(event.roll.dice) == [6, 5] for event in host.battle.history.events)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_guest_fights_under_each_rule_set_to_the_result_and_the_review(table, rules):
    host = table(RULE_SETS[rules].duel, ["guest", "captain"])
    blue = host.join("Blue")
    blue.press("Enter", "Enter")
    assert any(step.side == 0 for step in host.battle.history.steps)
    blue.click("Menu")
    blue.click(next(name for name in blue.buttons if name.startswith("Surrender")), "Surrender")
    assert host.battle.result.winner == 1
    blue.click("Review", "Close", "Replay")
    assert not {"Take over from here", "Report", "Main menu"} & set(blue.buttons)


@pytest.mark.parametrize("seed", range(3))
def test_no_click_of_a_guests_reaches_the_hosts_files_or_tools(table, home, seed):
    host = table(("blind-duel", "band-duel", "fleet-action")[seed], ["guest", "captain"])
    blue = host.join("Blue")
    files = set(home.rglob("*"))
    dice = random.Random(seed)
    met = set()
    slow_or_final = "Review", "Animation speed", "Helm", "Ask for a rematch"
    for _ in range(40):
        met.update(blue.buttons)
        blue.click(dice.choice([name for name in blue.buttons if not name.startswith(slow_or_final)]))
    assert set(home.rglob("*")) == files
    assert not met & {"Referee", "Lobby", "Main menu", "Keep these ships", "Rematch", "Full screen: On"}


def test_a_rematch_keeps_the_links(table):
    host = table("blind-duel")
    blue, red, referee = host.join("Blue"), host.join("Red"), host.join("referee")
    first = host.battle
    blue.click("Menu", "Surrender Vigilant", "Surrender")
    red.press("Enter")
    referee.click("Rematch")
    assert (first.result.winner, host.battle.result) == (1, None)
    assert blue.screen.battle is red.screen.battle is host.battle


def test_a_rematch_begins_when_every_guest_has_asked_unless_a_referee_is_there(table):
    host = table("blind-duel")
    blue, red = host.join("Blue"), host.join("Red")

    def fight_and_ask():
        battle = host.battle
        blue.click("Menu", "Surrender Vigilant", "Surrender")
        red.press("Enter")
        blue.click("Ask for a rematch")
        assert (host.battle is battle, "Blue asks for a rematch." in red.words) == (True, True)
        red.click("Ask for a rematch")
        return host.battle is not battle

    assert fight_and_ask()
    referee = host.join("referee")
    assert not fight_and_ask()
    assert "Red asks for a rematch." in referee.words


def test_a_plot_that_is_read_reaches_the_telepaths_side_and_no_other_screen(table):
    telepath = {"name": "T", "station": "helm", "psi": {"level": 6, "talents": ["telepathy"]}}
    host = table(scenario(ship("A", (0, 0), people=[telepath]), ship("B", (0, -60)), secret_plotting=True))
    blue, red, watcher = host.join("Blue"), host.join("Red"), host.join("watch")
    blue.click("read 2", "Commit")
    assert [each.name for each in host.table.awaited()] == ["Red"]
    red.press("↑", "↑", "Enter")
    assert [each.screen.mode.board.fleet.marker_of(1) for each in (blue, watcher)] == [(0, -62), (0, -60)]
    assert blue.screen.prompt.decision.kind == "plot"


@pytest.mark.parametrize("dialog", ["Help", "Orders"])
def test_a_ship_can_be_removed_while_its_guest_has_a_dialog_open(table, dialog):
    host = table("band-fleet", ["guest", "captain"])
    blue, referee = host.join("Blue"), host.join("referee")
    asked = blue.screen.prompt.decision.ship
    blue.click(dialog)
    referee.screen.edit(f"referee remove {asked + 1}")
    host.settle()
    assert blue.screen.prompt.decision.ship != asked


def test_a_watcher_can_have_a_ship_selected_that_the_referee_then_undoes(table):
    host = table("duel")
    watcher, referee = host.join("watch"), host.join("referee")
    referee.click("Referee")
    referee.screen.edit("referee add frigate Blue position=9,9")
    host.settle()
    watcher.click("Physics", "Ships", "Ship 3")
    referee.click("Undo")
    assert (len(watcher.screen.mode.board.ships), watcher.screen.mode.selected) == (2, 0)


def test_the_table_goes_on_behind_what_a_guest_is_typing_and_the_text_is_kept(table):
    host = table(scenario(ship("A", (0, 0)), ship("B", (0, -90)), secret_plotting=True))
    blue, red = host.join("Blue", size=(360, 640)), host.join("Red")
    host.table.set_clock(40)
    blue.click("Commit", "Menu", "Say")
    blue.type("hi")
    red.press("Enter")
    host.table.update(15)
    host.settle()
    assert blue.app.screens[0].playback.caught_up
    assert any(node.label.startswith("0:2") for node in blue.nodes)
    blue.click("Close", "Say", "Send")
    assert host.table.talk.remarks[-1].text == "hi"
