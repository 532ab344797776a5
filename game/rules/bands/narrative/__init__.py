"""The narrative rules: pools of symbol dice, stations, facings, heat and chases."""

from game.rules.bands.narrative import helm, power, spending, turn
from game.rules.bands.narrative.board import NarrativeBoard
from game.rules.bands.narrative.classes import NarrativeClass, NarrativeScenario
from game.rules.bands.narrative.handouts import HANDOUTS
from game.rules.bands.narrative.upkeep import NarrativeUpkeep
from game.rules.bands.ruleset import band_rules

HELP = """\
Manoeuvres advance | break | turn port | turn starboard
Helm       evade | hard turn | ram | board | disengage | run | pursue
Gunnery    fire WEAPON, by its number
Engineers  boost weapons | boost drive | repair | damage control | vent | reset WEAPON
Others     lock | jam | plot course | focus | end turn
Symbols    pierce | linked | critical | cool | done; heat | rattle | jam
Standing   standing screens up|down"""

NARRATIVE = band_rules(
    name="narrative",
    revision=2,
    scenario=NarrativeScenario,
    ship_class=NarrativeClass,
    board=NarrativeBoard,
    procedures=(
        turn.NarrativeRound,
        turn.Begin,
        turn.CrewTurn,
        spending.SpendBoons,
        spending.SpendBanes,
        power.Overload,
        helm.Follow,
    ),
    help=HELP,
    handouts=HANDOUTS,
    upkeep=NarrativeUpkeep(),
)
