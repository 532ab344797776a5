"""The vector game in real browsers."""

from tests.pages.fitting import check_fit


def test_each_screen_of_a_duel_fits(visits):
    host = visits.host_table("duel", ["guest", "cadet"])
    blue = visits.open(host.key("Blue"))
    check_fit(blue, "plotting")
    blue.press("Hint", "Autopilot")
    check_fit(blue, "hinted")
    blue.press("Drawer")
    check_fit(blue, "sheet")
    blue.press("Back", "Help")
    check_fit(blue, "help")
