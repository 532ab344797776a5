"""The narrative rules: pools of symbol dice, stations, facings, heat and chases."""

from game.rules.bands.narrative import boarding, helm, power, spending, turn
from game.rules.bands.narrative.board import NarrativeBoard
from game.rules.bands.narrative.classes import NarrativeClass, NarrativeScenario
from game.rules.bands.narrative.entries import NarrativeEntries
from game.rules.bands.narrative.fighting import NarrativeCombat
from game.rules.bands.narrative.handouts import HANDOUTS
from game.rules.bands.narrative.upkeep import NarrativeUpkeep
from game.rules.bands.ruleset import band_rules
from game.rules.boarding import rounds, squads
from game.rules.psionics import PSIONS_HELP

HELP = """\
Manoeuvres advance | break | turn port | turn starboard | strain
Helm       evade | hard turn | ram | board | disengage | run | pursue
Gunnery    fire WEAPON, by its number | aim drive|weapons|sensors|screens
Engineers  boost weapons | boost drive | repair | damage control | vent | reset WEAPON
Others     lock | jam | plot course | focus | end turn
Symbols    pierce | linked | critical | cool | done; heat | rattle | jam
Standing   standing screens up|down"""

NARRATIVE = band_rules(
    name="narrative",
    revision=4,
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
        turn.Slots,
        boarding.NarrativePsionics,
        *rounds.PROCEDURES,
    ),
    help=f"{HELP}\n{squads.help_with(NarrativeCombat.VERBS)}\n{PSIONS_HELP}",
    handouts=HANDOUTS,
    entries=NarrativeEntries,
    upkeep=NarrativeUpkeep(),
)
