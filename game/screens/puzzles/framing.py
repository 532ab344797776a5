"""What the camera keeps in view in a puzzle."""

from game.drawing.hexes.chart import Chart
from game.puzzles.attempt import Attempt
from game.puzzles.puzzle import ENEMY, PLAYER
from game.rules.vector.preview import rim_of_reach
from game.screens.stage.mode import Prompt
from game.screens.stage.vector.framing import Framing
from game.space.hexes import Hex, corners

LARGEST_HEX = 46
TAPPABLE = 22  # the enemy's reach is let go rather than make hexes smaller than this
ROOM = 0.94  # the share of the map that is filled


class PuzzleFraming(Framing):
    """A puzzle is studied and not followed, so the view is as close as will hold it, whatever its answer is."""

    def __init__(self, chart: Chart, attempt: Attempt) -> None:
        super().__init__(chart)
        self._attempt = attempt
        self._occasion: object = None
        chart.camera.closest_framing = LARGEST_HEX

    def take_over(self) -> None:
        super().take_over()
        self._occasion = None

    def frame(self, prompt: Prompt | None, touch: bool) -> None:
        attempt = self._attempt
        camera = self.chart.camera
        is_played_out = attempt.flies_itself or attempt.result is not None
        occasion = prompt, camera.rect.size, self.chart.riding, is_played_out and len(attempt.played)
        if not camera.automatic or occasion == self._occasion:
            return
        if prompt is None and camera.zoom and not attempt.flies_itself:  # a sound plot is flown in the same view
            return
        self._occasion = occasion
        middle, zoom = camera.fit(self._whole_flight() if is_played_out else self._decision(), tightly=True)
        camera.pan_to([], middle, ROOM * zoom, at_once=self.chart.still)

    def _goal(self) -> list[Hex]:
        puzzle = self._attempt.puzzle
        if puzzle.has_enemy:
            return []
        if puzzle.ring is not None:
            return corners(puzzle.ring, 1)
        return [self.board.terrain[0].position, *corners(puzzle.landmark.at(puzzle.turns), 2)]

    def _decision(self) -> list[tuple[Hex, int]]:
        board = self.board
        fleet = board.fleet
        ships = range(len(board.ships))
        places = [(corner, 0) for ship in ships for corner in corners(fleet.position_of(ship), 1)]
        places += [(place, 1) for place in (*rim_of_reach(board, PLAYER), *self._goal())]
        if not self._attempt.puzzle.has_enemy:
            return places + [(each.position, 0) for each in board.terrain]
        places += [(corner, 1) for corner in corners(fleet.marker_of(ENEMY), 1)]
        if board.turn < board.turn_limit:
            q, r = fleet.marker_of(ENEMY)
            dq, dr = fleet.velocity_of(ENEMY)
            places.append(((q + dq, r + dr), 2))
        if board.ships[ENEMY].plotted:
            return places
        wider = places + [(place, 1) for place in rim_of_reach(board, ENEMY)]
        return wider if self.chart.camera.fit(wider, tightly=True)[1] >= TAPPABLE else places

    def _whole_flight(self) -> list[tuple[Hex, int]]:
        fleet = self._attempt.board.fleet
        places = [fleet.position_of(ship) for ship in range(len(self.board.ships))]
        places += [place for each in self._attempt.played for place in (each.start, each.end)]
        places += [each.coasted for each in self._attempt.telling]
        return [(corner, 0) for place in places for corner in corners(place, 2)] + [(each, 0) for each in self._goal()]
