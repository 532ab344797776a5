"""Reports, pictures and tables made from a record. They draw as the window does, but need no display."""

import base64
import io
from collections.abc import Callable, Iterator
from pathlib import Path

import pygame
from pygame import FRect, Surface

from game.engine import events
from game.engine.view import Account, revealed
from game.errors import BadFile
from game.folders import ASSETS
from game.records.figures import shots_and_hits, turn_ends
from game.records.format import Record
from game.records.reading import damage_in
from game.records.tables import as_csv
from game.saving import save
from game.window.canvas import Canvas
from game.window.charts import Charts
from game.window.controls import Row
from game.window.deck import WIDTH, deck_in_view, draw_deck
from game.window.modes import open_mode
from game.window.theme import theme
from game.window.typesetting import names_kept_apart

CAPTION, MOST_MAPS, MOST_FRAMES, FRAME_SECONDS = 34, 24, 400, 0.08
_CAPTIONED = (events.Attack, events.Out, events.Result, events.Move, events.Range, events.Melee, events.Capture)


class Exporter:
    def __init__(self, record: Record) -> None:
        self.header = record.header
        self.account = Account(revealed(record.history))
        self.mode = open_mode(record.header.rules, self.account)
        self.playback = self.mode.playback

    def _picture(self, size: tuple[int, int], caption: str, scale: float = 1, look: str = "dark") -> Surface:
        canvas = Canvas(Surface((round(size[0] * scale), round(size[1] * scale)), depth=32), scale, theme(look))
        row = Row(FRect(0, 0, size[0], size[1] - CAPTION))
        if (deck := deck_in_view(self.playback.board, 0)) is not None:
            draw_deck(canvas, row.take(size[0] * WIDTH, 0), self.playback.board, deck)
        self.mode.draw_picture(canvas, row.rest)
        strip = FRect(0, size[1] - CAPTION, size[0], CAPTION)
        canvas.box(strip, canvas.theme.panel)
        turn = canvas.text(f"Turn {self.playback.board.turn}", (12, strip.centery), 13, face="bold", anchor="midleft")
        canvas.text(
            caption,
            (turn.right + 12, strip.centery),
            13,
            canvas.theme.dim,
            anchor="midleft",
            width=size[0] - turn.right - 24,
        )
        return canvas.surface

    def _tracks(self, look: str) -> Surface:
        self.playback.seek(len(self.account))
        self.mode.overview(whole_tracks=True)
        return self._picture((1000, 700), self.header.title, 1.5, look)

    def png(self) -> bytes:
        return _png(self._tracks("dark"))

    def gif(self) -> bytes:
        from PIL import Image

        def frames() -> Iterator[Image.Image]:
            caption = self.header.title
            while True:
                surface = self._picture((720, 440), caption)
                yield Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
                if self.playback.caught_up:
                    return
                begun = self.playback.advance(step)
                self.mode.update(FRAME_SECONDS, begun)
                caption = next(
                    (event.text for event in reversed(begun) if event.text and isinstance(event, _CAPTIONED)), caption
                )

        step = max(FRAME_SECONDS * 1.5, sum(map(self.playback.seconds_for, self.account)) / MOST_FRAMES)
        self.mode.overview(whole_tracks=False)
        first, *rest = (frame.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE) for frame in frames())
        file, durations = io.BytesIO(), [round(1000 * FRAME_SECONDS)] * len(rest) + [2500]
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations if rest else 2500, loop=0)
        return file.getvalue()

    def csv(self) -> bytes:
        rows = []
        for end in turn_ends(self.account):
            self.playback.seek(end)
            board = self.playback.board
            for index, ship in enumerate(board.ships):
                who = {
                    "turn": board.turn,
                    "number": index + 1,
                    "ship": ship.name,
                    "side": board.sides[ship.side],
                }
                rows.append(who | {"status": ship.fate} | self.mode.measurements(index))
        return as_csv(rows)

    def html(self) -> bytes:
        import jinja2

        ends, turns = turn_ends(self.account), []
        every = -(-len(ends) // MOST_MAPS)
        for number, (start, end) in enumerate(zip([0, *ends], ends, strict=False)):
            self.playback.seek(end)
            picture = _embedded(self._picture((760, 440), "", look="light")) if number % every == 0 else None
            lines = [
                event for event in self.account.between(start, end) if event.text and not isinstance(event, events.Turn)
            ]
            turns.append({"number": number, "map": picture, "events": lines})
        canvas = Canvas(Surface((1500, 600), depth=32), 1.5, theme("light"))
        canvas.box(canvas.area, canvas.theme.ground)
        Charts(self.account, self.header.sides).draw(canvas, canvas.area.inflate(-30, -30))
        shots, hits = shots_and_hits(self.account)
        page: jinja2.Template = jinja2.Template((ASSETS / "report.html").read_text(encoding="utf-8"), autoescape=True)
        return page.render(
            sentence=names_kept_apart,
            header=self.header,
            tracks=_embedded(self._tracks("light")),
            board=self.playback.board,
            charts=_embedded(canvas.surface),
            shots=shots,
            hits=hits,
            turns=turns,
        ).encode()


FORMATS: dict[str, Callable[[Exporter], bytes]] = {
    ".html": Exporter.html,
    ".gif": Exporter.gif,
    ".png": Exporter.png,
    ".csv": Exporter.csv,
}


def export(record: Record, out: Path) -> None:
    if out.suffix.lower() not in FORMATS:
        raise BadFile(f"{out}: the name must end in {', '.join(FORMATS)}.")
    with damage_in(record.path):
        content = FORMATS[out.suffix.lower()](Exporter(record))
    save(out, content)


def _png(surface: Surface) -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _embedded(surface: Surface) -> str:
    return "data:image/png;base64," + base64.b64encode(_png(surface)).decode()
