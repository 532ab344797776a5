"""Paragraphs in any script. ReportLab sets plain text; the rest is shaped by HarfBuzz and drawn as outlines."""

from html import escape
from pathlib import Path
from typing import Any

import uharfbuzz  # type: ignore[import-untyped, unused-ignore]
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.platypus import Flowable, Paragraph

from game.drawing.fonts import is_plain, main_file, shaper
from game.drawing.typesetting import Line, Run, Typesetter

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


def _glyphs(run: Run) -> list[tuple[int, Any]]:
    """Each glyph's number and position, from the left, in the font's units."""
    buffer = uharfbuzz.Buffer()
    buffer.add_str(run.text)
    buffer.direction = "rtl" if run.right_to_left else "ltr"
    buffer.guess_segment_properties()
    uharfbuzz.shape(shaper(run.file), buffer)
    return [(info.codepoint, place) for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)]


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


class _Shaped(Flowable):  # type: ignore[misc]
    """ReportLab cannot embed the Chinese and Japanese fonts, whose outlines are PostScript."""

    def __init__(self, text: str, style: ParagraphStyle) -> None:
        super().__init__()
        self.text = text
        self.style = style
        self.lines: list[Line] = []

    def _scale(self, run: Run) -> float:
        return float(self.style.fontSize / shaper(run.file).face.upem)

    def _width_of(self, run: Run) -> float:
        return float(sum(place.x_advance for _, place in _glyphs(run))) * self._scale(run)

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        self.lines = Typesetter(self.style.fontName, self._width_of).lines(self.text, width, wrap=True)
        self.width = width
        self.height = len(self.lines) * self.style.leading
        return self.width, self.height

    def draw(self) -> None:
        for number, line in enumerate(self.lines):
            left = self.width - sum(map(self._width_of, line.runs)) if line.right_to_left else 0
            baseline = self.height - self.style.fontSize - number * self.style.leading
            for run in line.runs:
                if is_plain(run.text, self.style.fontName) and not run.right_to_left:
                    self._write(run, left, baseline)
                else:
                    self._draw_outlines(run, left, baseline)
                    self._make_searchable(run, left, baseline)
                left += self._width_of(run)

    def _write(self, run: Run, left: float, baseline: float) -> None:
        self.canv.setFont(self.style.fontName, self.style.fontSize)
        self.canv.drawString(left, baseline, run.text)

    def _draw_outlines(self, run: Run, left: float, baseline: float) -> None:
        pen = self.canv
        scale = self._scale(run)
        for glyph, place in _glyphs(run):
            form = _glyph_form(pen, run.file, glyph)
            pen.saveState()
            pen.transform(scale, 0, 0, scale, left + place.x_offset * scale, baseline + place.y_offset * scale)
            pen.doForm(form)
            pen.restoreState()
            left += place.x_advance * scale

    def _make_searchable(self, run: Run, left: float, baseline: float) -> None:
        """Lay unseen letters over the outlines, from the left, which readers search and copy as the run's text."""
        pen = self.canv
        font = self.style.fontName
        size = self.style.fontSize
        pieces = list(reversed(run.text)) if run.right_to_left else [run.text]
        step = self._width_of(run) / len(pieces)
        pen.saveState()
        for number, piece in enumerate(pieces):
            pen.addLiteral(f"/Span << /ActualText <FEFF{piece.encode('utf-16-be').hex()}> >> BDC")
            text = pen.beginText(left + number * step, baseline)
            text.setFont(font, size)
            text.setTextRenderMode(_INVISIBLE)
            text.setHorizScale(100 * step / pdfmetrics.stringWidth("x", font, size))
            text.textOut("x")
            pen.drawText(text)
            pen.addLiteral("EMC")
        pen.restoreState()
