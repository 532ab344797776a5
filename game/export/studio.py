"""Pictures of a recorded battle as marks, drawn as the screens draw them."""

from typing import Any, NamedTuple

from game.drawing.canvas import Canvas
from game.drawing.deck import WIDTH, deck_in_view, draw_deck
from game.drawing.marks import Mark
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.scenes import scene_for
from game.drawing.theme import theme
from game.engine.ruleset import RuleSet
from game.engine.view import Account

CAPTION_HEIGHT = 34


class Still(NamedTuple):
    marks: list[Mark]
    size: tuple[int, int]
    scale: float = 1  # pixels to each unit


class Studio:
    def __init__(self, rules: RuleSet[Any], account: Account, title: str) -> None:
        self.title = title
        self.playback = Playback(account, rules.board)
        self.scene = scene_for(rules, self.playback)

    def picture(self, size: tuple[int, int], caption: str, scale: float = 1) -> Still:
        """Draw the moment that the playback has reached."""
        width, height = size
        canvas = Canvas(size, theme("dark"))
        board = self.playback.board
        strip = Rect(0, height - CAPTION_HEIGHT, width, CAPTION_HEIGHT)
        left = 0.0
        if (deck := deck_in_view(board, 0)) is not None:
            left = width * WIDTH
            draw_deck(canvas, Rect(0, 0, left, strip.y), self.playback, deck)
        self.scene.draw(canvas, Rect(left, 0, width - left, strip.y))
        canvas.box(strip, canvas.theme.panel)
        turn = canvas.text(f"Turn {board.turn}", (12, strip.centery), 13, face="bold", anchor="midleft")
        start = turn.right + 12, strip.centery
        canvas.text(caption, start, 13, canvas.theme.dim, anchor="midleft", width=width - turn.right - 24)
        return Still(canvas.marks, size, scale)

    def tracks(self) -> Still:
        """Draw the end of the battle, with every ship's whole track."""
        self.playback.seek(len(self.playback.account))
        self.scene.overview(whole_tracks=True)
        return self.picture((1000, 700), self.title, 1.5)
