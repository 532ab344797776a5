"""A lesson: a scenario with an objective, a par, hints and predictions."""

from functools import cache, cached_property
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.content.catalogue import find, scenario_from, toml_files
from game.content.reading import look_up, read_toml, typed
from game.engine import events
from game.errors import BadFile, suggest
from game.folders import ASSETS
from game.play.battle import Battle
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.gunnery import ready_batteries
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import open_goals
from game.rules.vector.orders import PlotOrder
from game.school.predictions import Prediction, judge
from game.school.solver import Par, Solver
from game.space.hexes import Hex
from game.space.plot import PUSHES
from game.words import Prose, plain, plural

LONGEST_LESSON = 20


class Notes(Struct, frozen=True):
    """The [lesson] table of a lesson's file. The rest of the file is a scenario."""

    takeaway: Prose = ""
    predictions: Annotated[int, Meta(ge=0, le=LONGEST_LESSON)] = 0  # how many turns begin with one
    ride_with: Annotated[int, Meta(ge=1)] | None = None  # a ship's number
    seed: Annotated[int, Meta(ge=0, le=10**9)] = 0


@cache
def built_in_lessons() -> dict[str, Path]:
    """The lessons in the order of the course. A file's name is its number, then its id."""
    return {stem.partition("-")[2]: path for stem, path in toml_files(ASSETS / "lessons").items()}


def is_lesson(path: Path) -> bool:
    return look_up(read_toml(path), "lesson") is not None


class Lesson:
    """A scenario with teaching notes, in which the learner flies the first ship."""

    def __init__(self, name: str | Path) -> None:
        path = Path(name) if Path(name).suffix else find(str(name), built_in_lessons())
        if path is None:
            raise BadFile(f"{name}: there is no such lesson. {suggest(str(name), built_in_lessons())}")
        data = read_toml(path)
        self.notes = typed(look_up(data, "lesson", {}), Notes, f"{path}: lesson")
        self.scenario = scenario_from({key: value for key, value in data.items() if plain(key) != "lesson"}, path)
        self.title = self.scenario.title
        start = self.begin()
        self.flown = isinstance(start.board, VectorBoard)
        alone = len(start.board.sides) == 1 and start.decision and start.decision.ship == 0
        if self.flown and not (alone and len(start.board.goals) == 1 and open_goals(start.board, 0)):
            raise BadFile(
                f"{path}: a flying lesson has one side, and one objective that its first ship meets by flying."
            )
        if self.scenario.turn_limit > LONGEST_LESSON:
            raise BadFile(f"{path}: turn_limit: a lesson has at most {LONGEST_LESSON} turns.")
        self._solver = Solver(start.board) if self.flown else None

    def begin(self) -> Battle:
        """Start a new attempt at the lesson."""
        battle = Battle(self.scenario, self.notes.seed, players=["human", *["coast"] * (len(self.scenario.sides) - 1)])
        battle.notices = []
        battle.play()
        return battle

    @cached_property
    def par(self) -> Par | None:
        """The best possible score, or None if the objective cannot be met."""
        board = self.begin().board
        if self._solver:
            solution = self._solver.solve(board)
            return solution and solution[0]
        return _first_shot(board)

    def hint(self, battle: Battle) -> tuple[str, str] | None:
        """The best order from where the learner now is, with a sentence about it. None if it is too late."""
        if self._solver is None:
            return battle.hint()
        if (solution := self._solver.solve(battle.board)) is None:
            return None
        (turns, thrust), order = solution
        return order, f"From here it takes {plural(turns, 'more turn')} and {thrust} thrust."

    def score(self, battle: Battle) -> Par:
        """The turns and thrust used so far. On the band track, thrust is bands moved."""
        if not self.flown:
            return Par(
                battle.board.turn,
                sum(isinstance(event, events.Range) and event.ships[0] == 0 for event in battle.history.events),
            )
        plots = (
            PlotOrder.parse(battle.board, step.order.lower())
            for step in battle.history.steps
            if any(isinstance(e, events.Plot) and e.ships == (0,) for e in step.events)
        )
        return Par(
            battle.board.turn,
            sum(step in PUSHES for order in plots for step in order.steps),
        )

    def predict(self, battle: Battle, order: str, clicked: Hex) -> Prediction:
        """Judge a guess at where a plot will take the ship. This changes nothing."""
        return judge(battle.board, order, clicked, last_move(battle))


def last_move(battle: Battle) -> Hex:
    for move in battle.history.latest(events.Move, 1, len(battle.history.events)):
        q, r = move.start[0]
        end_q, end_r = move.end[0]
        return end_q - q, end_r - r
    velocity: Hex = battle.board.fleet.velocity_of(0)
    return velocity


def _first_shot(board: CepheusBoard) -> Par | None:
    """The earliest turn on which a gun can reach, when the ship closes one band a turn."""
    ship = board.ships[0]
    target = board.target_of(0)
    gap = 0 if target is None else board.gap(0, target)
    for moved in range(gap + 1):
        if any(ready_batteries(ship, mount, min(gap - moved, len(board.BANDS) - 1)) for mount in ship.working_mounts()):
            return Par(max(1, moved), moved)
    return None
