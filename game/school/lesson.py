"""A lesson: a scenario with an objective, a par, hints and predictions."""

from functools import cache, cached_property
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from game.content.catalogue import find, is_lesson, own_folder, scenario_from, toml_files
from game.content.reading import look_up, read_toml, typed
from game.engine import events
from game.errors import BadFile, Refusal, suggest
from game.folders import ASSETS
from game.play.battle import Battle
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.gunnery import ready_batteries
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import open_goals
from game.rules.vector.orders import PlotOrder
from game.rules.vector.preview import corners_of_reach
from game.saving import create, unused_name
from game.school.predictions import Prediction, judge
from game.school.solver import Par, Solver
from game.space.hexes import Hex, corners, length
from game.space.plot import PUSHES
from game.words import Prose, plural

LONGEST_LESSON = 20


class Notes(Struct, frozen=True):
    """The [lesson] table of a lesson's file. The rest of the file is a scenario."""

    task: Prose = ""  # the briefing in a sentence or two, for a small screen
    takeaway: Prose = ""
    predictions: Annotated[int, Meta(ge=0, le=LONGEST_LESSON)] = 0  # how many turns begin with one
    ride_with: Annotated[int, Meta(ge=1)] | None = None  # a ship's number
    seed: Annotated[int, Meta(ge=0, le=10**9)] = 0


@cache
def built_in_lessons() -> dict[str, Path]:
    """The lessons in the order of the course. A file's name is its number, then its id."""
    return {stem.partition("-")[2]: path for stem, path in toml_files(ASSETS / "lessons").items()}


def scale_of(board: VectorBoard) -> str:
    metres = board.hex_metres
    across = f"{metres / 1000:,g} km" if metres >= 100_000 else f"{metres:,g} m"
    return f"A hex is {across}, and a turn {board.turn_seconds:,g} s."


class Lesson:
    """A scenario with teaching notes, in which the learner flies the first ship."""

    def __init__(self, name: str | Path) -> None:
        path = Path(name) if Path(name).suffix else find(str(name), built_in_lessons())
        if path is None:
            raise BadFile(f"{name}: there is no such lesson. {suggest(str(name), built_in_lessons())}")
        self.path = path
        data = read_toml(path)
        self.notes = typed(look_up(data, "lesson", {}), Notes, f"{path}: lesson")
        self.scenario = scenario_from(data, path)
        self.title = self.scenario.title
        if self.scenario.rules not in ("vector", "cepheus"):
            raise BadFile(f"{path}: rules: a lesson is under the vector or the cepheus rules.")
        if self.scenario.turn_limit > LONGEST_LESSON:
            raise BadFile(f"{path}: turn_limit: a lesson has at most {LONGEST_LESSON} turns.")
        start = self.begin()
        self.flown = isinstance(start.board, VectorBoard)
        alone = len(start.board.sides) == 1 and start.decision and start.decision.ship == 0
        if self.flown and not (alone and len(start.board.goals) == 1 and open_goals(start.board, 0)):
            raise BadFile(
                f"{path}: a flying lesson has one side, and one objective that its first ship meets by flying."
            )
        self._solver = Solver(start.board) if self.flown else None
        self.scale = scale_of(start.board) if self.flown else ""
        number = self.notes.ride_with
        self.ridden = number - 1 if number and number <= len(start.board.ships) else None  # by the view

    @property
    def is_listed(self) -> bool:
        return self.path.parent in (own_folder(), ASSETS / "lessons")

    def earlier_copy(self) -> Path | None:
        """The lesson of this title in the player's own folder."""
        own = (each for each in all_lessons()[0] if each.path.parent == own_folder())
        return next((each.path for each in own if each.scenario.title == self.scenario.title), None)

    def keep(self) -> Path:
        """Copy it to the player's own folder, over any earlier copy, with any classes from files beside it."""
        from game.content.copying import standing_alone  # tomlkit is slow to load

        copy = self.earlier_copy() or unused_name(own_folder(), self.path.stem)
        create(copy, standing_alone(self.path).encode(), overwrite=True)
        self.path = copy
        return copy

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
            try:
                solution = self._solver.solve(board)
            except Refusal as refusal:
                raise BadFile(f"{self.path}: {refusal}") from refusal
            return solution and solution[0]
        return _first_shot(board)

    def solve(self) -> list[str]:
        """Work out the par and the best orders now. A lesson that is too large is refused."""
        return self.best_orders

    @cached_property
    def best_orders(self) -> list[str]:
        """The hints, followed from the start. There are none if the objective cannot be met."""
        battle = self.begin()
        orders = []
        while self.par and battle.decision and (hint := self.hint(battle)):
            orders.append(hint[0])
            battle.act(hint[0])
            battle.play()
        return orders

    def best_flight(self) -> Battle:
        battle = self.begin()
        for order in self.best_orders:
            battle.act(order)
            battle.play()
        return battle

    def is_predicted(self, battle: Battle) -> bool:
        """Whether the turn that an attempt has reached begins with a prediction."""
        return self.flown and battle.board.turn <= self.notes.predictions and battle.result is None

    @staticmethod
    def around_the_ship(board: VectorBoard) -> list[Hex]:
        """Places to keep in view for a prediction. They are even about the ship, and so give nothing away."""
        q, r = board.fleet.position_of(0)
        radius = length(*board.fleet.velocity_of(0)) + board.fleet.reach(0).shifts.radius + 1
        return corners((q, r), radius)

    @cached_property
    def extent(self) -> list[tuple[Hex, int]]:
        """Places, each with the moves made by then, that hold the whole of the best flight and all its choices."""
        battle = self.begin()
        places = [(battle.board.fleet.behind(0), -1)]
        for moves, order in enumerate(self.best_orders):
            fleet = battle.board.fleet
            places += [(place, moves + 1) for place in corners_of_reach(battle.board, 0)]
            places += [(fleet.position_of(index), moves) for index in range(len(battle.board.ships))]
            battle.act(order)
        return places

    def in_words(self, score: Par) -> str:
        """Such as "3 turns, 2 pushes"."""
        effort = plural(score.thrust, "push", "pushes") if self.flown else f"{plural(score.thrust, 'band')} moved"
        return f"{plural(score.turns, 'turn')}, {effort}"

    def hint(self, battle: Battle) -> tuple[str, str] | None:
        """The best order from where the learner now is, with a sentence about it. None if it is too late."""
        if self._solver is None:
            return battle.hint()
        if (solution := self._solver.solve(battle.board)) is None:
            return None
        (turns, thrust), order = solution
        return order, f"From here it takes {plural(turns, 'more turn')} and {plural(thrust, 'push', 'pushes')}."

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


def all_lessons() -> tuple[list[Lesson], list[str]]:
    """The built-in ones and then the player's own, and what is wrong with any that cannot be read."""
    lessons = [Lesson(path) for path in built_in_lessons().values()]
    troubles = []
    for path in toml_files(own_folder()).values():
        try:
            if is_lesson(path):
                lesson = Lesson(path)
                lesson.solve()
                lessons.append(lesson)
                if lesson.title in [each.title for each in lessons[:-1]]:  # progress goes by the title
                    lesson.title = f"{lesson.title} ({path.stem})"
        except BadFile as trouble:
            troubles.append(str(trouble))
    return lessons, troubles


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
