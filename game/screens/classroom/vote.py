"""A class vote: everyone chooses a hex, and the projector shows the guesses, unnamed, and then the truth."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from game.drawing.canvas import Point, toward
from game.drawing.hexes.chart import Chart
from game.drawing.hexes.guesses import draw_guess, draw_last_move, draw_outline
from game.drawing.hexes.physics import Physics
from game.drawing.labels import square
from game.drawing.playback import Playback
from game.engine.view import Onlooker
from game.rules.vector.board import VectorBoard
from game.school.classroom import Phase, Vote
from game.school.entries import RIGHT
from game.school.lesson import last_move
from game.screens.app import App, Screen
from game.screens.classroom.showing import map_and_words
from game.screens.school.pad import from_the_ship, guess_pad
from game.screens.school.predicting import built_on
from game.space.hexes import Hex
from game.ui.easel import Easel, Spot
from game.ui.nodes import Node, Tone
from game.ui.room import Room
from game.ui.watch import Watch
from game.ui.widgets import Child, board, button, heading, row, text
from game.words import plural


class VoteMap:
    """Neither its picture nor its words have the answer until the teacher shows it."""

    def __init__(self, app: App, vote: Vote) -> None:
        self.app = app
        self.vote = vote
        account = vote.battle.account(Onlooker.PUBLIC)
        self.chart = chart = Chart(Playback(account, VectorBoard, len(account)))
        chart.markers_hidden = True
        chart.camera.closest_framing = 110
        self.physics = Physics(chart)
        self.truth = f"The answer is {from_the_ship(vote.here, vote.answer)}."
        self._words = vote.plotted.in_words(0, markers_hidden=True, last_move=last_move(vote.battle))
        self._built = 0.0

    def update(self, seconds: float) -> bool:
        if self.vote.phase is not Phase.TRUTH or self._built >= 1:
            return False
        self._built = built_on(self._built, seconds, self.app.settings)
        return True

    def for_the_class(self) -> Node:
        """It has everyone's guesses, once the vote is closed."""
        tally = Counter[Hex]() if self.vote.phase is Phase.VOTING else self.vote.tally()
        here = self.vote.here
        guesses = [f"{plural(n, 'vote')} for {from_the_ship(here, place)}." for place, n in tally.most_common()]
        return self._board(partial(self._draw_for_the_class, tally), guesses)

    def for_a_pupil(self, voted: Hex | None, cursor: Hex | None, cast: Callable[[Hex], None]) -> Node:
        return self._board(partial(self._draw_for_a_pupil, voted, cursor, cast), [])

    def _board(self, draw: Callable[[Easel], None], guesses: list[str]) -> Node:
        frame = None if self.chart.camera.automatic else button("Frame", "Frame", self._reframe, key="Home")
        return board("board", "The map", draw, [*self._words, *guesses], [frame], grow=1)

    def _reframe(self) -> None:
        self.chart.camera.automatic = True

    def _frame(self, guessed: list[Hex]) -> None:
        """The view is even about the ship, and widens only for a guess that would be out of it."""
        camera = self.chart.camera
        around = [(place, 0) for place in self.vote.lesson.around_the_ship(self.chart.playback.board)]
        camera.middle, camera.zoom = camera.fit(around, tightly=True)
        inside = camera.rect.inflate(-camera.zoom / 2, -camera.zoom / 2)
        if not all(inside.holds(camera.point(place)) for place in guessed):
            camera.frame([*around, *((place, 0) for place in guessed)], at_once=True)

    def _draw_question(self, ui: Easel, guessed: list[Hex]) -> None:
        chart = self.chart
        camera = chart.camera
        camera.rect = ui.area
        if camera.automatic:
            self._frame(guessed)
        ui.let_the_view_move(ui.area, camera.move)
        chart.draw_ground(ui)
        chart.labels.taken.take(*draw_last_move(ui, camera, self.vote.here, last_move(self.vote.battle)))
        chart.draw_ships(ui, self.vote.plotted)

    def _draw_truth(self, ui: Easel) -> None:
        if self.vote.phase is Phase.TRUTH:
            self.physics.draw_triangle(ui, self.vote.plotted, 0, self._built)
        if self._built >= 1:
            draw_guess(ui, self.chart, self.vote.answer, "it goes here", ui.theme.accent)

    def _draw_for_a_pupil(self, voted: Hex | None, cursor: Hex | None, cast: Callable[[Hex], None], ui: Easel) -> None:
        camera = self.chart.camera
        self._draw_question(ui, [place for place in (voted, cursor) if place])
        ui.spot(Spot(ui.area, "board", click=lambda point: cast(camera.hex_under(point, 1))))
        if voted:
            draw_guess(ui, self.chart, voted, "your vote", ui.theme.side(1))
        if cursor:
            draw_outline(ui, camera, cursor, ui.theme.ink)
        self._draw_truth(ui)

    def _disc(self, place: Hex, share: float) -> tuple[Point, float]:
        """Return the middle and the radius of a disc of votes. One on the ship's own hex stands aside from it."""
        camera = self.chart.camera
        at = camera.point(place, 1)
        least = max(9, 0.26 * camera.zoom)
        if place == self.vote.here:
            return toward(at, 60 * self.vote.plotted.fleet.facing.item(0) - 90, 0.36 * camera.zoom), least
        return at, max(least, 0.46 * camera.zoom * share**0.5)

    def _draw_for_the_class(self, tally: Counter[Hex], ui: Easel) -> None:
        """The arrows go over the discs, and the figures over the arrows."""
        self._draw_question(ui, list(tally))
        discs = [(*self._disc(place, count / max(tally.values())), count) for place, count in tally.items()]
        for at, radius, _ in discs:
            ui.circle(at, radius, ui.theme.side(1))
            self.chart.labels.taken.take(square(at, radius))
        self._draw_truth(ui)
        for at, radius, count in discs:
            ui.text(str(count), at, max(12, 1.2 * radius), ui.theme.ground, "bold", "center")


class Voting(Screen):
    """A hex that a pupil chooses on the map is their vote at once. One that they step to waits for Vote."""

    def __init__(self, app: App, vote: Vote, pupil: str) -> None:
        super().__init__(app)
        self.vote = vote
        self.pupil = pupil
        self.map = VoteMap(app, vote)
        self.cursor: Hex | None = None  # a guess that has not been cast
        self._phase = Watch(lambda: vote.phase)

    def update(self, seconds: float) -> bool:
        news = self._phase.changed()
        return self.map.update(seconds) or news

    @property
    def _voted(self) -> Hex | None:
        guess = self.vote.guesses.get(self.pupil)
        return guess.clicked if guess else None

    @property
    def _outlined(self) -> Hex | None:
        return self.cursor if self.vote.phase is Phase.VOTING else None

    def _cast(self, place: Hex) -> None:
        self.vote.cast(self.pupil, place)
        self.cursor = None

    def _move_to(self, place: Hex) -> None:
        self.cursor = place

    def _line(self) -> str:
        """Return what to do next, or how the vote stands."""
        here = self.vote.here
        if self._outlined:
            return f"Your guess: {from_the_ship(here, self._outlined)}. Now choose Vote."
        if self.vote.phase is not Phase.VOTING:
            own = f"Yours was {from_the_ship(here, self._voted)}." if self._voted else "You did not vote."
            return f"The vote is closed. {own}"
        if self._voted:
            return f"Your vote is in: {from_the_ship(here, self._voted)}. You can change it."
        return "Choose a hex, or step to it. The projector shows no names."

    def _verdict(self) -> Child:
        if self.vote.phase is not Phase.TRUTH:
            return None
        truth = text(self.map.truth, size=16, face="bold", live=True)
        if guess := self.vote.guesses.get(self.pupil):
            tone: Tone = "accent" if guess.verdict == RIGHT else "danger"
            return truth, text(guess.explanation, tone, size=16, live=True)
        return truth

    def _controls(self) -> Child:
        if self.vote.phase is not Phase.VOTING:
            return None
        pad = guess_pad(self.vote.here, self.cursor or self._voted, self._move_to)
        cast = partial(self._cast, self.cursor) if self.cursor else None
        barred = "" if self.cursor else "Step to a hex first."
        return pad, row(button("Vote", "Vote", cast, key="Enter", kind="primary", barred=barred, grow=1))

    def view(self, room: Room) -> Node:
        question = heading(self.vote.question, size=20 if room.wide else 15, live=True)
        chart = self.map.for_a_pupil(self._voted, self._outlined, self._cast)
        words = self._verdict(), text(self._line(), size=15, live=True)
        return map_and_words(room, question, chart, words, self._controls())
