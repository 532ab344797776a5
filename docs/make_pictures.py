"""Redraws the pictures in docs/ by playing in the game's own window."""

import os
import sys
import tempfile
from pathlib import Path

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent))
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SIDESLIP_HOME=tempfile.mkdtemp())

import game  # noqa: E402
from game.cli import main  # noqa: E402
from tests.window.driver import Driver  # noqa: E402


def played(scenario, seed, turn, kind):
    """A window on a battle that captains have fought up to a decision of the first side."""
    battle = game.Battle(scenario, seed, players=["captain"] * 2)
    while not (battle.board.turn >= turn and (battle.decision.side, battle.decision.kind) == (0, kind)):
        battle.act(battle.computer_order())
    battle.seat(["human", "captain"])
    battle.record()
    return Driver((1440, 810), battle)


def vector_battle():
    window = played("ambush", 1, 3, "plot")
    window.press("F6")
    window.app.notify("")
    window.pixels()
    window.save(DOCS / "pictures" / "vector.png")
    window.close()


def fleet_battle():
    window = played("fleet-action", 3, 6, "plot")
    window.pixels()
    window.save(DOCS / "pictures" / "fleet.png")
    window.close()


def review():
    battle = game.Battle("duel", 7, players=["cadet", "captain"])
    battle.record()
    battle.play()
    battle.seat(["human", "captain"])
    window = Driver((1280, 720), battle)
    window.click("Review")
    window.pixels()
    window.save(DOCS / "pictures" / "review.png")
    window.close()


def band_battle():
    window = played("band-fleet", 2, 2, "orders")
    window.pixels()
    window.save(DOCS / "pictures" / "bands.png")
    window.close()


def narrative_battle():
    window = played("narrative-duel", 2, 2, "action")
    window.click("fire 2")
    window.pixels()
    window.save(DOCS / "pictures" / "narrative.png")
    window.close()


def animation():
    battle = game.Battle("ambush", 4, players=["captain"] * 2)
    path = battle.record().path
    battle.play()
    main(["export", str(path), str(DOCS / "pictures" / "ambush.gif")])


if __name__ == "__main__":
    vector_battle()
    fleet_battle()
    review()
    band_battle()
    narrative_battle()
    animation()
