"""Paragraphs in any script. ReportLab sets plain text; the rest is shaped by HarfBuzz and drawn as outlines."""

from html import escape
from pathlib import Path
from typing import Any

import uharfbuzz  # type: ignore[import-untyped, unused-ignore]
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.platypus import Flowable, Paragraph

from game.drawing.fonts import Face, is_plain, main_file, shaper
from game.drawing.measuring import glyphs_of
from game.drawing.typesetting import Run, Typesetter

BODY = ParagraphStyle("body", fontName="regular", fontSize=7.5, leading=9.5)
HEADING = ParagraphStyle("heading", fontName="bold", fontSize=13, leading=17, spaceAfter=4)
_INVISIBLE = 3  # a PDF text rendering mode


def register_fonts() -> None:
    for style in (BODY, HEADING):
        pdfmetrics.registerFont(ttfonts.TTFont(style.fontName, main_file(style.fontName)))


def paragraph(text: str, style: ParagraphStyle) -> Flowable:
    text = " ".join(text.split())
    if is_plain(text, style.fontName):
        return Paragraph(escape(text), style)
    return _Shaped(text, style)


def _glyph_form(pen: Any, file: Path, glyph: int) -> str:
    """Store a glyph's outline in the document, once, and return its name."""
    name = f"{file.stem}-{glyph}"
    if not pen.hasForm(name):
        path = pen.beginPath()
        tracer = uharfbuzz.DrawFuncs()  # given no function for quadratic curves, HarfBuzz makes them cubic
        tracer.set_move_to_func(lambda x, y, _: path.moveTo(x, y))
        tracer.set_line_to_func(lambda x, y, _: path.lineTo(x, y))
        tracer.set_cubic_to_func(lambda *figures: path.curveTo(*figures[:6]))
        tracer.set_close_path_func(lambda _: path.close())
        shaper(file).draw_glyph(glyph, tracer, None)
        reach = 4 * shaper(file).face.upem
        pen.beginForm(name, -reach, -reach, reach, reach)
        pen.drawPath(path, stroke=False, fill=True, fillMode=1)
        pen.endForm()
    return name


class Lettering:
    """Writes in one face and size. ReportLab cannot embed the Chinese and Japanese fonts, so they are outlined."""

    def __init__(self, face: Face, size: float) -> None:
        self.face = face
        self.size = size
        self.typesetter = Typesetter(face, self.width_of)

    def _scale(self, run: Run) -> float:
        return float(self.size / shaper(run.file).face.upem)

    def width_of(self, run: Run) -> float:
        return float(sum(place.x_advance for _, place in glyphs_of(run))) * self._scale(run)

    def write(self, pen: Any, runs: list[Run], left: float, baseline: float) -> None:
        for run in runs:
            if is_plain(run.text, self.face) and not run.right_to_left:
                pen.setFont(self.face, self.size)
                pen.drawString(left, baseline, run.text)
            else:
                self._draw_outlines(pen, run, left, baseline)
                self._make_searchable(pen, run, left, baseline)
            left += self.width_of(run)

    def _draw_outlines(self, pen: Any, run: Run, left: float, baseline: float) -> None:
        scale = self._scale(run)
        for glyph, place in glyphs_of(run):
            form = _glyph_form(pen, run.file, glyph)
            pen.saveState()
            pen.transform(scale, 0, 0, scale, left + place.x_offset * scale, baseline + place.y_offset * scale)
            pen.doForm(form)
            pen.restoreState()
            left += place.x_advance * scale

    def _make_searchable(self, pen: Any, run: Run, left: float, baseline: float) -> None:
        """Lay unseen letters over the outlines, from the left, which readers search and copy as the run's text."""
        pieces = list(reversed(run.text)) if run.right_to_left else [run.text]
        step = self.width_of(run) / len(pieces)
        pen.saveState()
        for number, piece in enumerate(pieces):
            pen.addLiteral(f"/Span << /ActualText <FEFF{piece.encode('utf-16-be').hex()}> >> BDC")
            text = pen.beginText(left + number * step, baseline)
            text.setFont(self.face, self.size)
            text.setTextRenderMode(_INVISIBLE)
            text.setHorizScale(100 * step / pdfmetrics.stringWidth("x", self.face, self.size))
            text.textOut("x")
            pen.drawText(text)
            pen.addLiteral("EMC")
        pen.restoreState()


class _Shaped(Flowable):  # type: ignore[misc]
    """A paragraph that ReportLab cannot set by itself."""

    def __init__(self, text: str, style: ParagraphStyle) -> None:
        super().__init__()
        self.text = text
        self.leading = style.leading
        self.lettering = Lettering(style.fontName, style.fontSize)
        self.lines: list[tuple[str, bool]] = []

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        self.lines = list(self.lettering.typesetter.broken(self.text, width, wrap=True))
        self.width = width
        self.height = len(self.lines) * self.leading
        return self.width, self.height

    def draw(self) -> None:
        lettering = self.lettering
        for number, (line, right_to_left) in enumerate(self.lines):
            runs = lettering.typesetter.runs(line, right_to_left)
            left = self.width - sum(map(lettering.width_of, runs)) if right_to_left else 0
            lettering.write(self.canv, runs, left, self.height - lettering.size - number * self.leading)
