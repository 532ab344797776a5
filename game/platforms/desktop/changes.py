"""Finds the parts of a window that must be painted again."""

from collections.abc import Iterator
from functools import lru_cache

from game.drawing.rect import Rect
from game.platforms.desktop.layout import Box
from game.ui.nodes import Fill, Node


@lru_cache(maxsize=256)
def _has_a_life_of_its_own(node: Node) -> bool:
    """Whether it can change though its node does not, as a board or a field can."""
    return node.role in ("board", "field") or any(map(_has_a_life_of_its_own, node.children))


def _frame_of(box: Box) -> object:
    """Return all that is painted of a row or a column but its children, with where those are."""
    return box.node.role, box.node.style, [(x, y, child.width, child.height) for x, y, child in box.children]


def changed_parts(earlier: Box, box: Box, x: float, y: float, background: Fill) -> Iterator[tuple[Box, Rect, Fill]]:
    """Give each with its place and the fill that is behind it."""
    node = box.node
    if box is earlier and not _has_a_life_of_its_own(node):
        return
    is_plain = node.role in ("layers", "row", "column") and node.style.edge is None and not node.style.scroll
    if is_plain and _frame_of(box) == _frame_of(earlier):
        for (left, top, child), (_, _, before) in zip(box.children, earlier.children, strict=True):
            yield from changed_parts(before, child, x + left, y + top, node.style.fill or background)
    else:
        yield box, Rect(x, y, box.width, box.height), background
