"""What the teacher shows the class: how to join, a vote, a race or one pupil's flight."""

from functools import partial

from game.drawing.hexes.chart import Chart
from game.drawing.hexes.scenery import draw_landmarks, name_places
from game.drawing.labels import square
from game.drawing.playback import Playback
from game.engine.view import Onlooker
from game.folders import asset
from game.hosting.address import Address
from game.hosting.clock import on_a_clock
from game.play.battle import Battle
from game.rules.vector.board import VectorBoard
from game.school.classroom import Classroom, Phase, Vote
from game.school.desks import Desk
from game.school.entries import RIGHT
from game.school.race import Race, course
from game.screens.app import App
from game.screens.classroom.showing import from_afar, map_and_words, title_of
from game.screens.classroom.vote import VoteMap
from game.screens.dialogs import Question
from game.screens.lobby.links import qr_code
from game.screens.school.race import MOST_NAMED, colour_of, draw_rival, standings, whole_course
from game.screens.stage.modes import open_mode
from game.screens.stage.vector.mode import GRAPHS, VectorMode
from game.ui.easel import Easel
from game.ui.nodes import Action, Kind, Node
from game.ui.room import Room
from game.ui.watch import Watch
from game.ui.widgets import Child, board, button, column, meter, picture, restyled, row, scroller, spacer, text

LONG_ADDRESS = 22  # characters
FEW_NAMED = 3  # racers, on a small map


def how_to_join(room: Room, classroom: Classroom, address: Address) -> Node:
    link = address.link()
    short = link if address.url else link.removeprefix("http://").removesuffix("/")
    here = classroom.present()
    step = partial(text, tone="dim", size=from_afar(room, 30))
    steps = column(
        step("1. Open this address, or scan the code"),
        text(short, size=from_afar(room, 38 if len(short) > LONG_ADDRESS else 62), face="bold"),
        step("2. Type the class code"),
        text(classroom.school_class.spaced_code, "accent", size=from_afar(room, 116), face="bold", live=True),
        step("3. Type your name"),
        gap=from_afar(room, 20) - 12,
        grow=8,
        width=round(0.8 * room.width if room.narrow else 0.5 * room.width),
    )
    side = round(min(0.5 * room.height, (0.6 if room.narrow else 0.34) * room.width))
    code = column(picture(qr_code(link), side, "A QR code of the address"), align="center", grow=1, width=side)
    return scroller(
        "How to join",
        "How to join",
        spacer(),
        row(steps, code, gap=12, wrap=True),
        spacer(),
        text(f"{len(here)} here: {', '.join(here)}" if here else "Nobody has come yet.", size=from_afar(room, 20)),
        text(address.reach_in_words(), "dim"),
        pad=from_afar(room, 36) if room.wide else 10,
        grow=1,
    )


def pause_button(room: Room, classroom: Classroom) -> Node:
    label = "Let them go on" if classroom.paused else "Pause everyone"
    brief = "Go on" if classroom.paused else "Pause"
    kind: Kind = "primary" if classroom.paused else "plain"
    toggle = partial(classroom.pause, not classroom.paused)
    return button("Pause", brief if room.narrow else label, toggle, key="Space", kind=kind, spoken=label)


def _enlarge_the_labels(chart: Chart, room: Room) -> None:
    chart.labels.scale = from_afar(room, 20) / 12 if room.wide else 1


def _back_to_the_class(press: Action) -> Node:
    return button("Back to the class", "Back to the class", press, key="Esc", kind="primary", grow=1)


class VoteShow:
    def __init__(self, app: App, classroom: Classroom, vote: Vote) -> None:
        self.app = app
        self.classroom = classroom
        self.vote = vote
        self.map = VoteMap(app, vote)

    def update(self, seconds: float) -> bool:
        _enlarge_the_labels(self.map.chart, self.app.room)
        return self.map.update(seconds)

    def _onward(self) -> Node | None:
        vote = self.vote
        onward = partial(button, "Onward", key="Enter", kind="primary", grow=1)
        if vote.phase is Phase.VOTING:
            return onward("Show the guesses", vote.reveal_more)
        if vote.phase is Phase.GUESSES:
            return onward("Show the truth", vote.reveal_more)
        if vote.has_a_next_turn:
            return onward("The next turn", partial(self.classroom.start_vote, vote.lesson, vote.turn + 1))
        return None

    def view(self, room: Room) -> Node:
        vote = self.vote
        if vote.phase is Phase.TRUTH:
            words = [text(self.map.truth, size=from_afar(room, 28), face="bold", live=True), self._verdicts(room)]
        else:
            words = [text(vote.question, size=from_afar(room, 32), face="bold", live=True), self._turnout(room)]
        end = button("End the vote", "End the vote", self.classroom.end_vote, key="Esc")
        title = title_of(room, f"{vote.lesson.title}, turn {vote.turn}")
        return map_and_words(room, title, self.map.for_the_class(), words, row(end, self._onward(), wrap=True))

    def _turnout(self, room: Room) -> Node:
        guesses = self.vote.guesses
        present = sum(desk.present or desk.learner in guesses for desk in self.classroom.all_desks())
        count = text(f"{len(guesses)} of {present} have voted", "thrust", size=from_afar(room, 32))
        return column(count, meter(len(guesses) / max(1, present), "thrust"), gap=4)

    def _verdicts(self, room: Room) -> Node:
        lines = [
            column(
                text(f"{count}: {verdict}", "accent" if verdict == RIGHT else "thrust", size=from_afar(room, 26)),
                meter(count / len(self.vote.guesses), "accent" if verdict == RIGHT else "thrust"),
                text(asset("predictions")[verdict], size=from_afar(room, 18)),
                gap=2,
            )
            for verdict, count in self.vote.verdicts().most_common()
        ]
        return column(lines, gap=10)


class RaceShow:
    def __init__(self, app: App, classroom: Classroom, race: Race) -> None:
        self.app = app
        self.classroom = classroom
        self.race = race
        self.chart = Chart(Playback(Battle(course()).account(Onlooker.PUBLIC), VectorBoard))

    def update(self, seconds: float) -> bool:
        _enlarge_the_labels(self.chart, self.app.room)
        return False

    def _ask_to_end(self) -> None:
        loss = "Those who are still flying will not finish."
        self.app.open(Question(self.app, "End the race?", loss, "End it", self.race.end))

    def view(self, room: Room) -> Node:
        race = self.race
        classroom = self.classroom
        if race.over:
            title = title_of(room, race.verdict(), live=True)
            again = button("Race again", "Race again", classroom.start_race)
            buttons = again, _back_to_the_class(partial(classroom.set_task, None))
        else:
            title = title_of(room, f"{course().title}: {on_a_clock(classroom.race_seconds_left)} to go")
            end = button("End the race", "End the race", self._ask_to_end)
            buttons = end, restyled(pause_button(room, classroom), grow=1)
        words = [course().briefing, "Each racer's track is drawn on it, and the standings say how far each has got."]
        chart = board("board", "The course", partial(self._draw, MOST_NAMED if room.wide else FEW_NAMED), words, grow=1)
        places = standings(race, size=from_afar(room, 22))
        return map_and_words(room, title, chart, places, row(buttons, wrap=True))

    def _draw(self, named: int, ui: Easel) -> None:
        race = self.race
        chart = self.chart
        chart.camera.rect = ui.area
        chart.camera.frame(whole_course(), at_once=True)
        chart.draw_ground(ui)
        draw_landmarks(ui, chart.camera, chart.playback.board, 0, None)
        name_places(ui, chart.camera, chart.playback.board, 0, chart.labels)
        tracks = [(racer, racer.track) for _, racer in race.standings()]
        chart.labels.taken.take(*[square(chart.camera.point(end), 5) for end in {track[-1] for _, track in tracks}])
        for line, (racer, track) in reversed(list(enumerate(tracks))):
            name = racer.name if line < named and len(track) > 1 else ""
            draw_rival(ui, chart, track, len(track), name, colour_of(ui.theme, race, racer))


class FlightShow:
    """It follows the pupil as they fly, and on to their next flight."""

    def __init__(self, app: App, classroom: Classroom, desk: Desk) -> None:
        self.app = app
        self.classroom = classroom
        self.desk = desk
        self._open_the_flight()

    def _open_the_flight(self) -> None:
        assert self.desk.flight
        self.battle = self.desk.flight
        self._step = Watch(lambda: self.battle.step)
        account = self.battle.account(Onlooker.PUBLIC)
        self.mode = open_mode(self.battle.rules.name, account, len(account))
        if isinstance(self.mode, VectorMode):
            self.mode.for_flying_alone()
            self.mode.graphs_share = GRAPHS if self.app.room.wide else 0
            self.mode.chart.trail = self.battle.board.turn_limit
            self.mode.framing.whole_view = self.desk.lesson.extent if self.desk.lesson else []

    def update(self, seconds: float) -> bool:
        is_another = self.battle is not self.desk.flight
        if is_another:
            self._open_the_flight()
        self.mode.settings = self.app.settings
        playback = self.mode.playback
        news = self._step.changed() or is_another
        if news and playback.shown >= len(playback.account):  # a move has been taken back
            playback.seek(len(playback.account))
        if isinstance(self.mode, VectorMode):
            _enlarge_the_labels(self.mode.chart, self.app.room)
            self.mode.chart.markers_hidden = bool(self.desk.lesson and self.desk.lesson.is_predicted(self.battle))
        begun = playback.advance(seconds)
        return self.mode.scene.update(seconds, begun) or bool(begun) or not playback.caught_up or news

    def _figures(self, room: Room) -> Child:
        if not isinstance(self.mode, VectorMode):
            return self.mode.figures(None)
        lines = [
            column(text(name, "dim", size=from_afar(room, 18)), text(value, size=from_afar(room, 24)), gap=0)
            for name, value in self.mode.physics.readout(self.mode.board, self.mode.selected, plotting=False)
        ]
        return row(self.mode.graphs_button()) if self.mode.shows_physics else None, lines

    def view(self, room: Room) -> Node:
        shown = self.mode.board
        turn = text(f"Turn {shown.turn} of {shown.turn_limit}", size=from_afar(room, 28), face="bold", live=True)
        again = button("From the start", "From the start", partial(self.mode.playback.seek, 0))
        return map_and_words(
            room,
            title_of(room, f"{self.desk.learner}: {self.battle.scenario.title}"),
            self.mode.view(room, None),
            [turn, self._figures(room)],
            row(again, _back_to_the_class(partial(self.classroom.project, None)), wrap=True),
        )
