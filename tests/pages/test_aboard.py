"""Fights aboard, the referee's tools and fleet orders in real browsers."""

import game
from tests.engine.test_rulings import ADA, BO
from tests.pages.fitting import check_fit
from tests.people.test_characters import boarded

PHONE = 360, 640


def boarding(visits):
    """Eight marines are in a trader's airlock."""
    battle = game.Battle("lite-boarding", 1, players=["guest", "captain"])
    battle.act("board")
    host = visits.host_table(battle)
    return host, visits.open(host.key("Mercenaries"), size=PHONE)


def test_a_round_is_ordered_by_touch_on_the_plan(visits):
    host, guest = boarding(visits)
    if guest.ask(lambda: guest.app.room.touch):
        guest.press_spot("airlock", "deck")
    else:  # WebKit's driver taps with a mouse, which picks one person at a time on the plan
        guest.press("Pick: airlock")
    assert "an order for 8 people" in guest.words
    guest.press("Pick 9")
    guest.press_spot("stores", "deck")
    assert "Lieutenant: do what seems best. The rest: assault the stores." in guest.words
    check_fit(guest, "aboard")
    guest.press("Attack")
    check_fit(guest, "attack")
    guest.press("Other orders", "Commit")
    assert guest.ask(lambda: host.orders[1]) == "9 resolve, assault stores"


def test_a_round_is_ordered_from_the_accessibility_tree(visits):
    host = visits.host_table("hijack", ["guest", "captain"])
    guest = visits.open(host.key("Crew"), size=PHONE)

    def activate(beginning):
        buttons = [node.name for node in guest.tab.accessibility() if node.role == "button"]
        guest.tab.activate("button", next(name for name in buttons if name.startswith(beginning)))
        guest.settle()

    assert any("Ringleader, number 1 of Hijackers, is here" in node.name for node in guest.tab.accessibility())
    for beginning in ("Hold", "Master", "Attack", "Attack Ringleader", "Deckhand 1", "Assault", "Assault the quarters"):
        activate(beginning)
    activate("Commit")
    assert guest.ask(lambda: host.orders[0]) == "6 attack 1, 7 assault quarters, hold"


def test_a_referee_on_a_phone_moves_a_ship_and_wounds_a_person(visits):
    host = visits.host_table("hijack")
    q, r = visits.ask(lambda: host.battle.board.fleet.position_of(0))
    referee = visits.open(host.key("referee"), size=PHONE)
    referee.press("Menu", "Referee")
    check_fit(referee, "referee")
    referee.press("Move by figures", "Position: N", "Position: SE")
    referee.tab.fill("Vector", "0, -2")
    referee.settle()
    check_fit(referee, "move")
    referee.press("Move it", "Sheet and crew", "Person 6")
    referee.type("3")
    referee.press("Wound")
    check_fit(referee, "crew")
    report = referee.ask(lambda: host.battle.board.report(0))
    assert (tuple(report["position"]), tuple(report["velocity"])) == ((q + 1, r - 1), (0, -2))
    assert referee.ask(lambda: host.battle.board.ships[0].aboard.people[5].points_lost) == 3
    referee.press("Tab: Damage")
    check_fit(referee, "damage")


def test_fleet_orders_are_given_on_a_phone(visits):
    host = visits.host_table("fleet-action", ["guest", "captain"])
    blue = visits.open(host.key("Blue"), size=PHONE)
    blue.press("Drawer", "Blue: Fleet orders")
    check_fit(blue, "fleet orders")
    blue.press("Tick 2", "Keep station")
    assert blue.ask(lambda: blue.screen.sitting.delegation.leaders) == dict.fromkeys((2, 3, 4, 5), 0)


def test_a_character_takes_a_turn_from_a_phone_and_the_referee_gives_rulings(visits):
    battle = boarded(ADA, BO)
    battle.seat(["guest", "captain"])
    host = visits.host_table(battle)
    visits.ask(lambda: host.table.give_character(0, "Bo"))
    visits.ask(lambda: host.table.leave_to_the_captain(host.table.places[0], True))
    bo = visits.open(host.key("Bo"), size=PHONE)
    bo.serving.until(lambda: battle.dice_wanted)
    bo.settle()
    bo.press("Total 9", "Commit")
    assert "It is Bo's turn." in bo.words
    check_fit(bo, "own-turn")
    referee = visits.open(host.key("referee"), size=PHONE)
    referee.press("Menu", "Referee")
    for tool in ("Modifier", "Check", "Characters", "People aboard", "End the battle"):
        referee.press(tool)
        check_fit(referee, tool.lower().replace(" ", "-"))
        referee.keys("Escape")
