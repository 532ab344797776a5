"""A try on the map, once it is over: every move that was made, and the thrust of those that matter."""

from game.drawing.canvas import Point, short_of
from game.drawing.labels import square
from game.drawing.sprites import draw_hull
from game.puzzles.attempt import Attempt, Played
from game.puzzles.puzzle import ENEMY, PLAYER
from game.screens.puzzles.marks import PuzzleMarks
from game.screens.stage.mode import Prompt
from game.ui.easel import Easel


class Outcome(Prompt):
    """It asks for nothing. It is a prompt so that it can draw beneath the ships, as well as above them."""

    def __init__(self, attempt: Attempt, marks: PuzzleMarks) -> None:
        super().__init__(attempt.board.ask("outcome", PLAYER, "", ()), lambda order: None)
        self._attempt = attempt
        self._marks = marks
        self._chart = marks.chart

    def _points(self, played: Played) -> tuple[Point, Point, Point]:
        """Return where the move began, where it would have coasted to, and where it was plotted to."""
        time = played.turn - self._attempt.board.turn
        point = self._chart.camera.point
        return point(played.start, time - 1), point(played.coasted, time), point(played.end, time)

    def draw_under(self, easel: Easel) -> None:
        self._marks.draw_for_the_end(easel, self._attempt.board)
        theme = easel.theme
        radius = self._chart.radius
        for played in self._attempt.played:
            start, coasted, end = self._points(played)
            colour = theme.side(played.ship)
            easel.line(start, end, theme.wash(colour, 0.8), 2.5)
            if coasted != end and played in self._attempt.telling:
                easel.circle(coasted, 3, theme.thrust)
                easel.arrow(coasted, short_of(coasted, end, radius * 0.7), theme.thrust)
            silhouette = self._attempt.board.ships[played.ship].design.silhouette
            draw_hull(easel, start, silhouette, 60 * played.faced, radius * 0.8, theme.wash(colour, 0.55))
            self._chart.labels.taken.take(square(start, radius * 0.8))

    def draw_over(self, easel: Easel) -> None:
        """Name the mistake, and the moves that answer it."""
        attempt = self._attempt
        if attempt.mistake is None:
            return
        for played in attempt.telling:
            _, _, end = self._points(played)
            words = "his answer" if played.ship == ENEMY else "your mistake"
            if attempt.puzzle.turns > 1:
                words = f"turn {played.turn}: {words}"
            colour = easel.theme.side(ENEMY) if played.ship == ENEMY else easel.theme.ink
            self._chart.labels.tag(easel, words, end, self._chart.radius * 1.2, colour)
