"""The lite rules: eight characteristics, which are also the damage track."""

from game.rules.bands.handouts import SimpleHandouts
from game.rules.bands.lite import attack, chase, turn
from game.rules.bands.lite.board import LiteBoard
from game.rules.bands.lite.classes import CHARACTERISTICS, LiteClass, LiteScenario
from game.rules.bands.lite.upkeep import LiteUpkeep
from game.rules.bands.ruleset import band_rules

HELP = """\
Crew       fire beams | fire missiles | analyse | evade | chase | launch CLASS | end turn
           reroute CHARACTERISTIC | reclaim CHARACTERISTIC
Damage     CHARACTERISTIC (all that it can take) | 1 CHARACTERISTIC
A won chase  range BAND | escape"""

LITE = band_rules(
    name="lite",
    revision=2,
    scenario=LiteScenario,
    ship_class=LiteClass,
    board=LiteBoard,
    procedures=(turn.LiteRound, turn.Begin, turn.CrewTurn, attack.Allocate, chase.ChooseRange),
    help=HELP,
    handouts=SimpleHandouts("lite", tracks=CHARACTERISTICS),
    upkeep=LiteUpkeep(),
)
