"""Redraws the pictures in docs/ by playing in the game's own window, and in Chromium."""

import os
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent))
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SIDESLIP_HOME=tempfile.mkdtemp())

import game  # noqa: E402
from game.campaign import steward, voyage  # noqa: E402
from game.campaign.reading import load_campaign  # noqa: E402
from game.campaign.run import Stage  # noqa: E402
from game.campaign.saves import SavedRun  # noqa: E402
from game.cli import main  # noqa: E402
from game.hosting.address import LOOPBACK, Address  # noqa: E402
from game.hosting.table import HostedTable  # noqa: E402
from game.hosting.table_venue import TableVenue  # noqa: E402
from tests.helpers import scenario  # noqa: E402
from tests.pages.browsers import open_browser  # noqa: E402
from tests.pages.visiting import Visits  # noqa: E402
from tests.screens.driver import Driver  # noqa: E402


def played(name, seed, turn, kind):
    """A window on a battle that captains have fought up to a decision of the first side."""
    battle = game.Battle(name, seed, players=["captain"] * 2)
    while not (battle.board.turn >= turn and (battle.decision.side, battle.decision.kind) == (0, kind)):
        battle.act(battle.computer_order())
    battle.seat(["human", "captain"])
    battle.record()
    return Driver((1440, 810), battle)


def ended(name, seed, players):
    """A window on the result of a battle, as if a person had played the first side."""
    battle = game.Battle(name, seed, players=players)
    battle.record()
    battle.play()
    battle.seat(["human", "captain"])
    return Driver((1280, 720), battle)


def take(name, window, *clicks):
    window.click(*clicks)
    window.app.notify("")
    window.pixels()
    window.save(DOCS / "pictures" / f"{name}.png")
    window.close()


def in_port():
    """A window on a run that the computer has played for four battles."""
    run = voyage.set_out(load_campaign("frontier"), 8)
    helper = steward.Steward(run, run.dice("steward"))
    while run.battles < 4 or run.stage is not Stage.PORT:
        steward.take_a_step(run, "captain", helper)
    SavedRun.start(run)
    window = Driver((1280, 720))
    window.click("Continue", "Contract 1")
    for _ in range(150):  # for the odds
        time.sleep(0.05)
        window.settle()
    return window


def boarding():
    """A window on a boarding, at the turn of a character who takes their own orders."""
    party = [
        {"name": "Oda Marsh", "post": "pilot", "skills": {"piloting": 2, "gun combat": 1}, "weapon": "laser pistol"},
        {"name": "Bram Pell", "post": "gunner", "skills": {"combat": 2}, "weapon": "shotgun", "armour": "cloth"},
        {"name": "Ilse Varga", "post": "engineer", "skills": {"mechanics": 2}, "weapon": "revolver"},
    ]
    ships = {"name": "Marigold", "class": "frontier-trader", "crew": party}, {"name": "Hawk", "class": "raider"}
    setting = scenario(*ships, rules="cepheus", range="adjacent", boarding="personal")
    battle = game.Battle(setting, 3)
    battle.act("referee store Marigold sand 0")
    battle.act('referee ask Marigold "Bram Pell"')
    while not (battle.decision.character and battle.board.ships[0].aboard.rounds >= 2):
        battle.act("resolve" if battle.decision.kind == "aboard" else "board" if battle.decision.side else "pass")
    battle.seat(["human", "captain"])
    return Driver((1280, 720), battle)


def lobby():
    window = Driver((1280, 720))
    table = HostedTable(game.Battle("fleet-action", 1, players=["human", "guest"]))
    window.app.host(TableVenue(table), Address(LOOPBACK))
    table.share(table.places[1])
    window.settle()
    return window


def lesson():
    window = Driver((1280, 720))
    window.app.open_file(game.Lesson("corner").path)
    window.settle()
    window.click("starboard", "starboard", "burn", "burn", "Commit")
    q, r = window.screen.battle.board.fleet.position_of(0)
    window.click_at(window.screen.prompt.camera.point((q + 2, r), 1))
    window.hover((0, 0))
    return window


def phones():
    """A duel, a Cepheus battle and a boarding, as a guest's phone shows them. It needs Chromium."""
    screens = []
    with open_browser("chromium") as browser:
        visits = Visits(browser)
        for name in ("duel", "band-duel", "hijack"):
            host = visits.host_table(name, ["guest", "captain"])
            guest = visits.open(host.key(host.table.places[0].name), size=(390, 720))
            guest.press("Commit", "Hint")
            guest.tab.screenshot(path := Path(tempfile.mkdtemp(), "phone.png"))
            screens.append(Image.open(path))
        visits.close()
    picture = Image.new("RGB", (3 * 402 - 12, 720), "white")
    for number, screen in enumerate(screens):
        picture.paste(screen, (402 * number, 0))
    picture.save(DOCS / "pictures" / "phones.png")


def animation():
    battle = game.Battle("ambush", 4, players=["captain"] * 2)
    path = battle.record().path
    battle.play()
    main(["export", str(path), str(DOCS / "pictures" / "ambush.gif"), "--overwrite"])


if __name__ == "__main__":
    take("vector", played("ambush", 1, 3, "plot"), "Hint")
    take("fleet", played("fleet-action", 3, 3, "plot"), "Hint")
    take("review", ended("duel", 7, ["cadet", "captain"]), "Review")
    take("hangar", ended("prize", 3, ["captain", "captain"]), "Keep these ships", "Keep")
    take("bands", played("band-fleet", 2, 2, "orders"))
    take("narrative", played("narrative-duel", 2, 2, "action"), "fire 2")
    take("aboard", played("prize", 4, 6, "aboard"), "Hint")
    take("boarding", boarding())
    take("campaign", in_port())
    take("lobby", lobby())
    take("lesson", lesson())
    phones()
    animation()
