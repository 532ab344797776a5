"""The vector game in real browsers."""

from msgspec.structs import replace

from game.content.catalogue import load_scenario
from tests.helpers import scenario, ship
from tests.pages.fitting import check_fit

MARKUP = "<img src=x onerror=alert(1)>"


def short_duel(visits):
    """Blue is a guest, and has fired by the time that it ends."""
    return visits.host_table(replace(load_scenario("duel"), turn_limit=3), ["guest", "cadet"])


def orders_of(host, side):
    return [step.order for step in host.battle.history.steps if step.side == side]


def test_each_screen_of_a_duel_fits(visits):
    host = visits.host_table("missile-duel", ["guest", "cadet"])
    blue = visits.open(host.key("Blue"))
    blue.press("Hint", "Autopilot", "View")
    check_fit(blue, "plotting")
    while "Launch" not in blue.buttons:
        blue.keys("F6", "Enter")
    check_fit(blue, "firing")
    blue.press("Drawer")
    check_fit(blue, "sheet")
    blue.press("Log", "Every die")
    check_fit(blue, "log")
    blue.press("Back", "Help")
    assert "pinch" in blue.words
    check_fit(blue, "help")
    blue.press("Close", "Menu", "Settings", "Theme: Light, for projectors")
    check_fit(blue, "settings")


def test_the_referees_screens_fit_with_six_sides_and_long_names(visits):
    ships = [ship(f"{n} " + "Ünübertrefflich" * 3, (4 * n, -2 * n), kind="fighter") for n in range(6)]
    host = visits.host_table(scenario(*ships, secret_plotting=True), ["guest"] * 6)
    referee = visits.open(host.key("referee"))
    referee.press("Menu", "Settings", "Theme: Light, for projectors", "Close", "Resume", "Drawer")
    check_fit(referee, "ships")
    referee.press("Menu", "Say")
    check_fit(referee, "talk")
    referee.press("Close", "Back", "Menu", "Referee", "Add a ship")
    check_fit(referee, "add-a-ship")
    referee.press("Cancel", "Menu", "Lobby")
    check_fit(referee, "lobby")


def test_a_duel_is_fought_on_an_upright_phone_by_touch(visits):
    host = short_duel(visits)
    blue = visits.open(host.key("Blue"), size=(360, 640))
    q, r = host.battle.board.fleet.marker_of(0)
    blue.press_board(blue.screen.prompt.camera.point((q + 1, r - 1), 1))
    assert blue.screen.prompt.drafted_board().fleet.marker_of(0) == (q + 1, r - 1)
    blue.screenshot("facing")
    blue.press_spot("Face SE")
    blue.press("Commit")
    assert (host.battle.board.fleet.position_of(0), host.battle.board.fleet.facing[0]) == ((q + 1, r - 1), 2)
    while not host.battle.result:
        blue.press("Hint", "Commit")
    assert any(order.startswith("fire") for order in orders_of(host, 0))
    blue.screenshot("result")
    first = host.battle
    blue.press("Ask for a rematch")
    assert host.battle is not first
    assert "Turn 1 of 3" in blue.words


def test_a_duel_is_fought_by_keys(visits):
    """Tab and Enter press any button, and the focus is still on Commit when the next decision comes."""
    host = short_duel(visits)
    blue = visits.open(host.key("Blue"), size=(1366, 768), touch=False)

    def focused():
        return blue.tab.run("() => document.activeElement.dataset.id")

    def tab_to(id):
        passed = []
        while focused() != id:
            assert len(passed) < 40, passed
            passed.append(focused())
            blue.tab.press("Tab")

    blue.keys("ArrowUp", "ArrowUp", "Backspace")
    tab_to("port")
    blue.keys("Enter")
    tab_to("Commit")
    while not host.battle.result:
        assert focused() == "Commit"
        blue.keys("Enter")
    assert orders_of(host, 0)[0] == "burn 1, port"


def test_a_duel_is_fought_from_the_accessibility_tree(visits):
    host = short_duel(visits)
    blue = visits.open(host.key("Blue"), touch=False)

    def heard():
        return " ".join(node.name for node in blue.tab.accessibility())

    def activate(name):
        blue.tab.activate("button", name)
        blue.settle()

    fleet = host.battle.board.fleet
    assert "It is at hex ({}, {})".format(*fleet.position_of(0)).replace("-", "−") in heard().replace("-", "−")
    assert "Harrier" in heard()
    q, r = fleet.marker_of(0)
    activate("Burn, 4 left")
    assert "Vigilant: burn 1." in heard()
    assert f"marker is at hex ({q + 1}, {r - 1})".replace("-", "−") in heard().replace("-", "−")  # it faces NE
    while not host.battle.result:
        activate("Fire" if host.battle.decision.kind == "fire" else "Commit")
    shots = [event.text for event in host.battle.history.events if event.kind == "shot"]
    assert shots[-1] in heard()
    assert shots[-1] in blue.tab.run("() => document.querySelector('[aria-live]').textContent")
    assert f"{host.battle.board.verdict} in turn 3" in heard()


def test_a_reload_keeps_the_seat_and_the_draft_with_storage_blocked(visits):
    host = visits.host_table("blind-duel")
    red = visits.open(host.key("Red"), block_storage=True)
    red.press("burn")
    red.reload()
    assert "Harrier: burn 1." in red.words


def test_what_people_write_stays_text(visits):
    host = visits.host_table(scenario(ship(MARKUP, (0, 0)), ship("B", (0, -9))), ["guest", "captain"])
    blue = visits.open(host.key("Blue"))
    blue.press("Say")
    blue.type(f"{MARKUP} Zoë!")
    blue.keys("Backspace", "Enter")
    assert f"Blue: {MARKUP} Zoë" in blue.words
    assert host.table.talk.remarks[-1].text == f"{MARKUP} Zoë"
    assert blue.tab.run("() => document.images.length") == 0


def test_reduced_motion_is_honoured(visits):
    host = visits.host_table("blind-duel")
    assert visits.open(host.key("Blue"), reduced_motion=True).screen.mode.chart.still
    assert not visits.open(host.key("Red")).screen.mode.chart.still
