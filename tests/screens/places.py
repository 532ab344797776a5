"""Ways into the game's screens, from which random input sets out. Nothing here needs pygame."""

import shutil
from pathlib import Path

import game
from game.campaign import voyage
from game.campaign.reading import load_campaign
from game.campaign.saves import SavedRun
from game.content.catalogue import built_in_scenarios, own_folder
from game.fleet.hangar import new_ship
from game.folders import ASSETS
from game.puzzles.catalogue import built_in_puzzles
from game.rules import RULE_SETS
from game.screens.choosing.setup import SetUp
from game.screens.hangar.party import PartyScreen
from game.screens.workshop.importer import Importer

SLOW_OR_FINAL = ("Quit", "Report", "GIF", "Picture", "Table", "Print kit", "Full screen: On", "Save as a web page")


def press(app, *ids):
    for id in ids:
        app.redraw()
        app.frame(0)
        app.shown.nodes[id].handlers.press()


def _scenario_editor(app, dice):
    app.open(SetUp(app, dice.choice(list(built_in_scenarios().values()))))
    press(app, "Referee's options", "Edit")


def _ship_editor(app, dice):
    own_folder().mkdir(parents=True, exist_ok=True)
    app.open_file(Path(shutil.copy(dice.choice(sorted(ASSETS.glob("ships/*/*.toml"))), own_folder() / "mine.toml")))


def _hangar(app, dice):
    rules = dice.choice(list(RULE_SETS))
    app.open_file(new_ship(rules, dice.choice(sorted(ASSETS.glob(f"ships/{rules}/*.toml"))).stem, "Marigold"))


def _party(app, dice):
    _hangar(app, dice)
    app.open(PartyScreen(app))
    app.open(Importer(app, "Bo Lund 777777 Age 30\nPiloting-2\nRevolver, foil\n\nDee Sato 578899 Age 26\nSteward-1"))


def _run(app, dice):
    campaign = load_campaign(dice.choice(["frontier", "trade-run"]))
    app.open_file(SavedRun.start(voyage.set_out(campaign, dice.randrange(100), 0, "normal", 0, "")).path)


def _records(app, dice):
    battle = game.Battle(dice.choice(["lite-duel", "hold-out"]), dice.randrange(100), players=["captain"] * 2)
    battle.record()
    battle.play()
    app.screens[0].refresh()
    press(app, "Watch")


def _sharing(app, dice):
    app.site = "https://example.org/sideslip/"
    _hangar(app, dice)
    press(app, "Share")


def _battle(app, dice):
    battle = game.Battle(dice.choice(list(built_in_scenarios())), dice.randrange(100))
    battle.seat([dice.choice(["human", "human", "captain", "friend"]) for _ in battle.seats])
    app.start(battle)


PLACES = {
    "menu": lambda app, dice: None,
    "choosing": lambda app, dice: press(app, "Fight"),
    "skirmish": lambda app, dice: press(app, "Skirmish"),
    "scenario editor": _scenario_editor,
    "ship editor": _ship_editor,
    "importer": lambda app, dice: app.open(Importer(app, "Marigold\nHull: 200 tons\nManeuver drive A\nPower plant A")),
    "hangar": _hangar,
    "party": _party,
    "campaigns": lambda app, dice: press(app, "Campaign"),
    "run": _run,
    "records": _records,
    "school": lambda app, dice: press(app, "Learn"),
    "puzzles": lambda app, dice: press(app, "Puzzles"),
    "puzzle": lambda app, dice: app.open_puzzle(dice.choice(list(built_in_puzzles().values()))),
    "classes": lambda app, dice: press(app, "Teach a class"),
    "battle": _battle,
    "sharing": _sharing,
}
