"""Judging where a learner thinks the ship will be."""

from typing import Literal, NamedTuple

from game.folders import asset
from game.rules.vector.board import VectorBoard
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.school.entries import RIGHT, UNEXPLAINED, Entry
from game.space.hexes import DIRECTIONS, Hex, centre, length, straight_line


class Prediction(NamedTuple):
    clicked: Hex
    actual: Hex
    verdict: str

    @property
    def explanation(self) -> str:
        return str(asset("predictions")[self.verdict])

    def as_entry(self, learner: str, lesson: str, kind: Literal["prediction", "vote"], turn: int, order: str) -> Entry:
        return Entry(
            learner=learner,
            lesson=lesson,
            kind=kind,
            outcome=self.verdict,
            turn=turn,
            order=order,
            clicked=self.clicked,
            actual=self.actual,
        )


def judge(board: VectorBoard, order: str, clicked: Hex, last_move: Hex) -> Prediction:
    """Name the error that a click shows, if it is a known one. `last_move` is the velocity before any gravity."""
    q, r = board.fleet.position_of(0)
    dq, dr = board.fleet.velocity_of(0)
    plot = check_plot(board, 0, PlotOrder.parse(board, order)).plot
    push_q, push_r = plot.shift
    move = (clicked[0] - q, clicked[1] - r)
    along = sum(a * b for a, b in zip(centre(dq, dr), centre(push_q, push_r), strict=True))
    braking = along < -0.7 * straight_line(dq, dr) * straight_line(push_q, push_r)
    nose_q, nose_r = DIRECTIONS[plot.facing]
    along_nose = move != (0, 0) and move == (nose_q * length(*move), nose_r * length(*move))
    on_course = move[0] * dr == move[1] * dq and length(*move) + length(dq - move[0], dr - move[1]) == length(dq, dr)
    errors = {
        RIGHT: move == (dq + push_q, dr + push_r),
        "gravity ignored": move == (last_move[0] + push_q, last_move[1] + push_r),
        "stops by itself": plot.shift == (0, 0) and on_course,
        "braking reverses": braking and move == plot.shift,
        "goes where pushed": plot.shift != (0, 0) and move == plot.shift,
        "burn only speeds up": braking and move == (dq - push_q, dr - push_r),
        "burn ignored": move == (dq, dr),
        "follows the nose": along_nose and not (dq * nose_r == dr * nose_q and dq * nose_q + dr * nose_r > 0),
    }
    return Prediction(
        clicked, (q + dq + push_q, r + dr + push_r), next((name for name, so in errors.items() if so), UNEXPLAINED)
    )
