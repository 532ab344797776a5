"""Battles on the band track in real browsers."""

import game
from game.engine.events import Shot
from tests.helpers import scenario
from tests.pages.fitting import check_fit

TIMES_ASKED = 30  # at most, in the short battle


def short_battle(visits, **options):
    """It lasts one turn, in which the guest has one laser to fire."""
    crew = {"pilot": 1, "gunner": 1}
    boat = {"title": "Boat", "tons": 100, "thrust": 2, "crew": crew, "mounts": [{"weapons": ["beam laser"]}]}
    ships = [{"name": name, "class": "boat"} for name in ("Warden", "Sentinel")]
    duel = scenario(*ships, rules="cepheus", classes={"boat": boat}, range="medium", turn_limit=1)
    host = visits.host_table(game.Battle(duel, 1, players=["guest", "coast"]))
    return host, visits.open(host.key("Blue"), **options)


def check_it_was_fought_with_real_dice(visits, host):
    assert visits.ask(lambda: host.battle.result)
    steps = visits.ask(lambda: [step for step in host.battle.history.steps if step.side == 0])
    assert any("line up" in step.order for step in steps)
    shots = [event for step in steps for event in step.events if isinstance(event, Shot)]
    assert shots
    assert all(shot.roll.dice == [6, 5] for shot in shots)


def play(is_over, wants_dice, roll, commit):
    for _ in range(TIMES_ASKED):
        if is_over():
            return
        if wants_dice():
            roll()
        commit()


def test_cepheus_orders_fit(visits):
    host = visits.host_table("band-fleet", ["guest", "captain"])
    blue = visits.open(host.key("Blue"))
    blue.press("Gunners")
    check_fit(blue, "cepheus")
    blue.press("Target", "Crew", "Person 2")
    check_fit(blue, "crew")


def test_offers_and_symbol_dice_fit(visits):
    host = visits.host_table("narrative-pack", ["guest", "captain"])
    side = host.battle.board.sides[0]
    blue = visits.open(host.key(side))
    blue.press("Menu", f"Roll my own dice for {side}", "Helm", "evade")
    check_fit(blue, "offers")
    blue.press("Commit")
    check_fit(blue, "symbol-dice")


def test_a_battle_with_real_dice_by_touch_alone(visits):
    host, blue = short_battle(visits, size=(360, 640))
    blue.press("Menu", "Roll my own dice for Blue", "Pilot", "line up", "Commit")
    check_fit(blue, "dice")

    def roll():
        blue.press("6")
        if "to go" in blue.words:
            blue.press("5")

    play(lambda: "Commit" not in blue.words, lambda: "Roll for me" in blue.buttons, roll, lambda: blue.press("Commit"))
    check_it_was_fought_with_real_dice(visits, host)


def test_a_battle_with_real_dice_by_keyboard_alone(visits):
    host, blue = short_battle(visits, size=(1366, 768), touch=False)

    def tab_to(id):
        for _ in range(40):
            if blue.tab.run("() => document.activeElement.dataset.id") == id:
                return blue.keys("Space")
            blue.tab.press("Tab")
        raise AssertionError(f"Tab never reached {id}")

    def roll():
        blue.keys("6")
        if "the next die" in blue.words:
            blue.keys("5")

    blue.keys("Escape")
    for id in ("Roll my own dice for Blue", "Pilot", "line up", "Commit"):
        tab_to(id)
    play(lambda: "Commit" not in blue.words, lambda: "Roll for me" in blue.words, roll, lambda: blue.keys("Enter"))
    check_it_was_fought_with_real_dice(visits, host)


def test_a_battle_with_real_dice_from_the_accessibility_tree_alone(visits):
    host, blue = short_battle(visits)

    def heard(role):
        return [node.name for node in blue.tab.accessibility() if node.role == role]

    def choose(start):
        blue.tab.activate("button", next(name for name in heard("button") if name.startswith(start)))
        blue.settle()

    def roll():
        for face in "656":  # the third is the damage of a hit
            if any(node.name == "Commit" and "disabled" in node.states for node in blue.tab.accessibility()):
                choose(face)

    assert any("medium range" in words for words in heard("text"))
    for start in ("Menu", "Roll my own dice", "Pilot", "Line up", "Commit"):
        choose(start)
    assert any("2d6" in words for words in heard("text"))
    play(
        lambda: "Commit" not in heard("button"),
        lambda: "Roll for me" in heard("button"),
        roll,
        lambda: choose("Commit"),
    )
    check_it_was_fought_with_real_dice(visits, host)
