"""The hex vector game."""

from game.engine.ruleset import PlayedOn, RuleSet
from game.rules.boarding import rounds, squads
from game.rules.boarding.cepheus import CepheusCombat
from game.rules.psionics import PSIONS_HELP
from game.rules.vector import aboard, advice, attack, damage, locks, movement, referee, seizing, turn
from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import VectorClass
from game.rules.vector.entries import record_sheet
from game.rules.vector.handouts import VectorHandouts
from game.rules.vector.psionics import VectorPsionics
from game.rules.vector.scenario import VectorScenario
from game.rules.vector.staging import VectorStaging
from game.rules.vector.upkeep import VectorUpkeep

HELP = """\
Plot       coast | port, burn 4, slip fore-port | starboard 2, burn 6
           Sideslips: fore, fore-starboard, aft-starboard, aft-port, fore-port
           Add ', sand', ', deploy', ', abandon', ', board SHIP' or ', ram SHIP' to declare them with the plot
Fire       fire at SHIP | fire GUN at SHIP | launch at SHIP | fire at will | hold fire
           For an aimed shot add 'aiming for drive', 'aiming for sensors' or 'aiming for GUN'
           To be asked about a shot that has no other choice in it, type 'aim' before the plot
Lock on    lock SHIP | lock SHIP instead of SHIP | pass
Seize      seize | seize to PLACE | pass
Repair     repair COMPONENT | pass
Tactics    end any order that rolls dice with +1, +2... to spend points on it
Standing   standing seize never|auto|ask | standing locks auto|ask | standing repairs auto|ask
           standing fire ask|auto|always | standing away fire|wait"""

VECTOR = RuleSet(
    name="vector",
    played_on=PlayedOn.HEXES,
    duel="duel",
    revision=6,
    scenario=VectorScenario,
    ship_class=VectorClass,
    board=VectorBoard,
    procedures=(
        turn.Surprise,
        turn.Initiative,
        turn.Phase,
        turn.PassToken,
        seizing.Seize,
        aboard.Aboard,
        *rounds.PROCEDURES,
        VectorPsionics,
        movement.PlotCourse,
        movement.MoveTogether,
        locks.LockOn,
        attack.Fire,
        damage.DamageControl,
        turn.EndOfTurn,
        turn.Judge,
    ),
    new_board=turn.new_board,
    add_ship=VectorBoard.add,
    opening=turn.opening,
    upkeep=VectorUpkeep(),
    referee=referee.VectorReferee(VectorUpkeep()),
    advise=advice.advise,
    help=f"{HELP}\n{squads.help_with(CepheusCombat.VERBS)}\n{PSIONS_HELP}",
    sheet=record_sheet,
    handouts=VectorHandouts(),
    staging=VectorStaging(),
    in_absence=attack.in_absence,
)
