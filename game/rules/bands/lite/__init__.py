"""The lite rules: eight characteristics, which are also the damage track."""

from game.rules.bands.lite import attack, boarding, chase, turn
from game.rules.bands.lite.board import LiteBoard
from game.rules.bands.lite.classes import LiteClass, LiteScenario
from game.rules.bands.lite.entries import LiteEntries
from game.rules.bands.lite.fighting import LiteCombat
from game.rules.bands.lite.handouts import HANDOUTS
from game.rules.bands.lite.upkeep import LiteUpkeep
from game.rules.bands.ruleset import band_rules
from game.rules.boarding import rounds, squads
from game.rules.psionics import PSIONS_HELP

HELP = """\
Crew       fire beams | fire missiles | analyse | evade | chase | board | launch CLASS | end turn
           reroute CHARACTERISTIC | reclaim CHARACTERISTIC
Damage     CHARACTERISTIC (all that it can take) | 1 CHARACTERISTIC
A won chase  range BAND | escape"""

LITE = band_rules(
    name="lite",
    revision=4,
    scenario=LiteScenario,
    ship_class=LiteClass,
    board=LiteBoard,
    procedures=(
        turn.LiteRound,
        turn.Begin,
        turn.CrewTurn,
        attack.Allocate,
        chase.ChooseRange,
        boarding.LiteStorming,
        boarding.LitePsionics,
        *rounds.PROCEDURES,
    ),
    help=f"{HELP}\n{squads.help_with(LiteCombat.VERBS)}\n{PSIONS_HELP}",
    handouts=HANDOUTS,
    entries=LiteEntries,
    upkeep=LiteUpkeep(),
)
