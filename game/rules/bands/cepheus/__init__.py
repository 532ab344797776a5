"""Range-band ship combat by the Cepheus Engine rules."""

from types import MappingProxyType

from game.engine.ruleset import PlayedOn, RuleSet
from game.rules.bands.cepheus import advice, boarding, damage, gunnery, missiles, referee, storming, turn
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.classes import CepheusClass
from game.rules.bands.cepheus.entries import record_sheet
from game.rules.bands.cepheus.handouts import CepheusHandouts
from game.rules.bands.cepheus.scenario import CepheusScenario
from game.rules.bands.cepheus.upkeep import CepheusUpkeep
from game.rules.bands.staging import TrackStaging
from game.rules.boarding import rounds, squads
from game.rules.boarding.cepheus import CepheusCombat
from game.rules.psionics import PSIONS_HELP

HELP = """\
Orders     any actions, with commas between: target 2, range short, evade, lock, fire
           repeat (last turn's) | pass | delay | delay after SHIP | delay to next turn
Captain    coordinate [POST] | rally
Navigator  range BAND | range hold | range escape | plot jump
Pilot      speed N | evade | line up | pursue | break pursuit | ram | dock | undock
Sensors    lock | jam | jam missiles | intercept | restore comms
Gunners    fire [MOUNT...] [at SHIP] | reload [MOUNT...]
Others     repair [SYSTEM] | jump | board | launch [CLASS] | recover [SHIP] | post CREW POST
Standing   standing reactions auto|ask | standing dodge|sand|point defence|screens|haste on|off
           standing missiles smart|standard|nuclear | standing drones repair|aid"""


class CepheusStaging(TrackStaging):
    terrains = ("debris", "light asteroids", "heavy asteroids")
    for_characters = MappingProxyType({"boarding": "personal"})

    def can_board(self, design: CepheusClass) -> bool:
        return design.has_marines


CEPHEUS = RuleSet(
    name="cepheus",
    played_on=PlayedOn.TRACK,
    duel="band-duel",
    revision=5,
    scenario=CepheusScenario,
    ship_class=CepheusClass,
    board=CepheusBoard,
    procedures=(
        turn.Encounter,
        turn.Turn,
        turn.NextShips,
        turn.Activate,
        turn.GiveOrders,
        turn.Perform,
        gunnery.Attack,
        missiles.Arrival,
        boarding.Boarding,
        damage.ResolveHits,
        storming.CepheusStorming,
        storming.CepheusPsionics,
        *rounds.PROCEDURES,
    ),
    new_board=turn.new_board,
    add_ship=CepheusBoard.add,
    opening=turn.opening,
    upkeep=CepheusUpkeep(),
    referee=referee.CepheusReferee(CepheusUpkeep()),
    advise=advice.advise,
    help=f"{HELP}\n{squads.help_with(CepheusCombat.VERBS)}\n{PSIONS_HELP}",
    sheet=record_sheet,
    handouts=CepheusHandouts(),
    staging=CepheusStaging(),
)
