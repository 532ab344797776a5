"""The command rules: five departments spend command points, and ships take one action each in turn."""

from game.rules.bands.command import losses, turn, weapons
from game.rules.bands.command.board import CommandBoard
from game.rules.bands.command.classes import CommandClass, CommandScenario
from game.rules.bands.command.entries import CommandEntries
from game.rules.bands.command.handouts import HANDOUTS
from game.rules.bands.command.upkeep import CommandUpkeep
from game.rules.bands.ruleset import band_rules

HELP = """\
Any        duty DEPARTMENT | stabilise DEPARTMENT | end round
Captain    support DEPARTMENT | into the fire
Pilot      escape | chase | evade
Bridge     aim bridge | ecm
Gunnery    fire WEAPON | fire all | defensive fire | aim gunnery
Engineers  boost | rearrange LOSS
A hit      collateral | hull | manoeuvrability | sensors | weapons | reactor offline | weapon offline"""

COMMAND = band_rules(
    name="command",
    revision=3,
    scenario=CommandScenario,
    ship_class=CommandClass,
    board=CommandBoard,
    procedures=(
        turn.CommandRound,
        turn.NextShip,
        turn.CrewTurn,
        turn.Arrivals,
        weapons.Fire,
        losses.Hit,
        losses.TakeLosses,
    ),
    help=HELP,
    handouts=HANDOUTS,
    entries=CommandEntries,
    upkeep=CommandUpkeep(),
)
