"""The modes of the rule sets that are played on the band track."""

from typing import Any

from game.drawing.canvas import Point
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.symbol_dice import die
from game.drawing.track import Track
from game.engine.view import ActingView
from game.play.drafting.cepheus import STATIONS_OF
from game.play.drafting.edits import detail
from game.rules.bands.cepheus.choices import Options
from game.rules.bands.cepheus.reactions import Threat
from game.rules.bands.narrative.dice import FACES, Pool
from game.rules.bands.rounds import Turn
from game.rules.bands.track import BandBoard
from game.rules.offers import Odds, offers_of
from game.screens.pictures import badge
from game.screens.stage.bands.cepheus_orders import OwnStation, Stations
from game.screens.stage.bands.turns import TurnOffers
from game.screens.stage.mode import Give, Mode, Prompt
from game.screens.stage.offers import OfferPrompt
from game.screens.stage.prompts import Answer, Choose
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import Child, board, column, picture, row, text

DIE = 28
RECENT = 40  # events, in which to look for the last roll
_WORDS = {"S": "success", "F": "failure", "B": "boon", "N": "bane", "X": "breakthrough"}
_KEY = "A star is a success and a cross a failure. Up is a boon and down a bane. A ringed star is a breakthrough."


class TrackMode(Mode[BandBoard[Any]]):
    board_share = 0.42
    roster_from = 25  # the track itself shows how fewer stand

    def __init__(self, name: str, playback: Playback[Any]) -> None:
        self.track = Track(playback)
        super().__init__(name, self.track)
        self.left_to_the_crew: dict[int, int] = {}  # for each ship, the last turn in which it took its suggestions

    def take_back(self) -> None:
        self.left_to_the_crew.clear()

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        if view.decision.kind == Turn.KIND:
            return TurnOffers(self, self.track, self.left_to_the_crew, view, give)
        return OfferPrompt(self, view, give, self.left_to_the_crew)

    def ships_at(self, point: Point) -> list[int]:
        index = self.track.ship_at(point)
        return [] if index is None else [index]

    def figures_at(self, point: Point, key: str) -> int:
        return self.track.space_at(point) or 0

    def point_of(self, position: int | tuple[int, int]) -> Point | None:
        lane = self.track.spaces.get(position) if isinstance(position, int) else None
        if lane is None:
            return None
        return lane.center if self.track.in_rows else (lane.centerx, lane.y + 70)

    def nudges(self) -> dict[str, str]:
        space = self.board.ships[self.selected].space
        back, on = ("Up", "Down") if self.track.in_rows else ("Left", "Right")
        return {back: detail("position", space - 1), on: detail("position", space + 1)}

    def view(self, room: Room, prompt: Prompt | None) -> Node:
        words = self.board.in_words(self.selected)
        return board("board", "The range track", lambda easel: self.draw(easel, easel.area, prompt), words, grow=1)

    def draw(self, easel: Easel, rect: Rect, prompt: Prompt | None) -> None:
        self.track.still = self.settings.reduced_motion
        self.track.drafted_targets = {prompt.index: prompt.draft.target} if isinstance(prompt, Stations) else {}
        self.lay_board(easel, rect, prompt)
        self.track.draw(easel, rect, self.selected)
        if prompt:
            prompt.draw_over(easel)
        for overlay in self.overlays:
            overlay(easel)


class CepheusMode(TrackMode):
    options = {
        "strict": (
            "Strict rules",
            "As printed: each weapon rolls its own damage, Thrust does not help to change range, "
            "and people are wounded and armed as in the SRD.",
        )
    }

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        decision = view.decision
        if decision.kind != Threat.KIND:
            return Stations(self, self.track, decision, give)
        answers = [Answer(offer.order, offer.title, offer.about) for offer in offers_of(decision).legal]
        return Choose(decision, give, answers, chosen=len(answers) - 1)

    def station_prompt(self, view: ActingView[Any], character: str, give: Give) -> Prompt | None:
        decision = view.decision
        if not isinstance(decision.options, Options):
            return None
        crew = view.board.ships[decision.ship].crew
        person = next((each for each in crew if each.named and each.name == character), None)
        has_a_station = person is not None and person.able and person.post in STATIONS_OF
        return OwnStation(self, self.track, decision, give, person) if person and has_a_station else None


def _face(kind: str, symbols: str) -> Node:
    words = " and ".join(_WORDS[symbol] for symbol in symbols) or "blank"
    return picture(die(kind, symbols), DIE, f"{kind.capitalize()} die: {words}")


class NarrativeMode(TrackMode):
    """It shows the dice as symbols."""

    def dice_of(self, odds: Odds | None) -> Child:
        if not isinstance(odds, Pool):
            return None
        dice = [picture(die(kind), DIE) for kind, count in odds.counts.items() for _ in range(count)]
        return row(dice, gap=2, wrap=True)

    def die_faces(self, kind: str) -> list[Node]:
        return [_face(kind, symbols) for symbols in FACES.get(kind, ())]

    def figures(self, prompt: Prompt | None) -> Child:
        return super().figures(prompt), self._last_roll()

    def _last_roll(self) -> Node | None:
        events = self.playback.account.between(max(0, self.playback.shown - RECENT), self.playback.shown)
        last = next((event for event in reversed(events) if event.roll and event.roll.faces), None)
        if last is None or last.roll is None:
            return None
        roller = last.ships[0]
        return column(
            row(badge(self.theme, roller, self.board.ships[roller].side, size=20), text(last.text, grow=1)),
            row([_face(kind, symbols) for kind, symbols in last.roll.faces], gap=2, wrap=True),
            text(_KEY, "dim"),
            gap=4,
        )
