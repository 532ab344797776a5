"""Shares the kit's parts among pages, so that none is nearly empty."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reportlab.lib import colors
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, HRFlowable, PageBreak

from game.drawing.rect import Point

Block = list[Flowable]
"""What stays together on one page, if a page can hold it."""

CUT = 8 * mm  # the room for a line to cut along
A_PAGE = 0.02  # the cost of using one, where a page that is half empty costs 0.06 more
SHARING = 0.08  # the cost of beginning a section on the page of another


class _Piece(NamedTuple):
    parts: Block
    height: float
    begins_a_section: bool


def _height(part: Flowable, page: Point) -> float:
    return float(part.wrap(*page)[1] + part.getSpaceBefore() + part.getSpaceAfter())


def _pieces(block: Block, page: Point) -> Iterator[tuple[Block, float]]:
    """A block that is too tall is broken between its parts, and a tall table between its rows."""
    heights = [_height(part, page) for part in block]
    if sum(heights) <= page[1]:
        yield block, sum(heights)
    elif len(block) > 2:  # the first is a heading, which stays with the second
        yield from _pieces(block[:2], page)
        for part in block[2:]:
            yield from _pieces([part], page)
    else:
        *heading, rest = block
        while len(halves := rest.split(page[0], page[1] / 3)) > 1:
            first, rest = halves
            yield [*heading, first], sum(_height(part, page) for part in (*heading, first))
            heading = []
        yield [*heading, rest], sum(_height(part, page) for part in (*heading, rest))


def _first_pieces(pieces: Sequence[_Piece], height: float) -> list[int]:
    """Return the piece that begins each page, at the least cost in empty paper and in shared pages."""
    cost = [0.0] + [math.inf] * len(pieces)  # of laying out the first so many
    last_page = [0] * (len(pieces) + 1)
    for end in range(1, len(pieces) + 1):
        filled = 0.0
        sharing = 0.0
        for first in reversed(range(end)):
            filled += pieces[first].height
            if filled > height and first < end - 1:
                break
            total = cost[first] + A_PAGE + sharing + max(0, 1 - filled / height) ** 4
            if total < cost[end]:
                cost[end] = total
                last_page[end] = first
            if pieces[first].begins_a_section:
                filled += CUT
                sharing += SHARING
    firsts = [last_page[-1]]
    while firsts[-1]:
        firsts.append(last_page[firsts[-1]])
    return firsts[::-1]


def _line_to_cut() -> Flowable:
    gap = CUT / 2 - 1
    return HRFlowable("100%", 0.5, color=colors.grey, dash=(4, 3), spaceBefore=gap, spaceAfter=gap)


def in_pages(sections: Sequence[Sequence[Block]], page: Point) -> list[Flowable]:
    """A section begins a page, unless that would leave much of one empty. It then follows a line to cut along."""
    pieces = []
    for section in sections:
        measured = (piece for block in section if block for piece in _pieces(block, page))
        pieces += [_Piece(parts, height, number == 0) for number, (parts, height) in enumerate(measured)]
    firsts = set(_first_pieces(pieces, page[1]))
    story = list(pieces[0].parts)
    for number, piece in enumerate(pieces[1:], 1):
        if number in firsts:
            story.append(PageBreak())
        elif piece.begins_a_section:
            story.append(_line_to_cut())
        story += piece.parts
    return story
