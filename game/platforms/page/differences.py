"""Trees and pictures as plain JSON, each as its difference from the one that the page has."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from game.drawing.marks import Art, Bitmap, Figure, Mark
from game.drawing.typesetting import names_kept_apart
from game.ui.nodes import Node, Style

_PLAIN = Style()


class Patch(Struct, omit_defaults=True):
    was: int | None = None  # the place among its parent's children of the node that it changes
    node: dict[str, Any] | None = None  # its own fields, if they have changed
    children: "list[Patch | int] | None" = None  # a number keeps the child that was in that place


def _kind_of(node: Node) -> object:
    """Nodes of one kind are the same sort of element, so that one can be changed into another."""
    tag = node.value if node.role in ("heading", "cell") else node.role == "field" and node.style.wrap
    return node.role, node.id, tag, node.role == "button" and bool(node.children)


def _alone(node: Node) -> Node:
    return replace(node, children=())


class Differences:
    """It numbers each piece of art, which is sent only the first time that it is used."""

    def __init__(self) -> None:
        self._numbers: dict[Art, int] = {}
        self._unsent: dict[int, object] = {}

    @property
    def arts_sent(self) -> int:
        return len(self._numbers)

    def take_new_art(self) -> dict[int, object]:
        new = self._unsent
        self._unsent = {}
        return new

    def _number_of(self, art: Art) -> int:
        if art not in self._numbers:
            number = self._numbers[art] = len(self._numbers)
            if isinstance(art, Figure):
                self._unsent[number] = {
                    "marks": self.plain(art.marks, 3),
                    "reach": art.reach,
                    "stain": self.plain(art.stain),
                }
            else:
                self._unsent[number] = art
        return self._numbers[art]

    def plain(self, value: object, digits: int = 2) -> object:
        """Return marks as lists, with short figures, and with a number in place of any art."""
        if isinstance(value, float):
            return round(float(value), digits)
        if isinstance(value, tuple | list):
            return [self.plain(each, digits) for each in value]
        if isinstance(value, Mark):
            return [value.__struct_config__.tag, *(self.plain(each, digits) for each in astuple(value))]
        return self._number_of(value) if isinstance(value, Figure | Bitmap) else value

    def of_marks(self, marks: Sequence[Mark], earlier: Sequence[Mark]) -> list[object]:
        """Return them with ["again", first, count] in place of each run that the earlier picture has too."""
        places = {mark: place for place, mark in enumerate(earlier)}
        shorter: list[Any] = []
        following = len(earlier)  # the place in the earlier picture that would go on with the last run
        for mark in marks:
            if following < len(earlier) and earlier[following] == mark:
                shorter[-1][2] += 1
                following += 1
            elif (place := places.get(mark)) is not None:
                shorter.append(["again", place, 1])
                following = place + 1
            else:
                shorter.append(self.plain(mark))
                following = len(earlier)
        return shorter

    def _fields_of(self, node: Node) -> dict[str, Any]:
        words = {"label": node.label, "tip": node.tip, "spoken": node.spoken}
        fields = {name: names_kept_apart(each) for name, each in words.items() if each}
        flags = {"id": node.id, "key": node.key, "most": node.most, "degrees": node.degrees, "live": node.live}
        flags |= {"focus": node.focus, "previews": node.previews, "rich": node.role == "button" and bool(node.children)}
        flags |= {"deferred": node.deferred, "numeric": node.numeric, "skipped": node.skipped}
        flags |= {"picks_files": node.picks_files}
        states = {"value": self.plain(node.value, 3), "chosen": node.chosen, "opened": node.opened}
        states |= {"barred": node.barred, "finds": node.finds, "style": None if node.style == _PLAIN else node.style}
        return {
            "role": node.role,
            **fields,
            **{name: each for name, each in flags.items() if each},
            **{name: each for name, each in states.items() if each is not None},
        }

    def of_trees(self, node: Node, earlier: Node | None, was: int | None = None) -> Patch:
        before = earlier.children if earlier else ()
        own = None if earlier and _alone(node) == _alone(earlier) else self._fields_of(node)
        return Patch(was, own, None if node.children == before else self._of_children(node.children, before))

    def _of_children(self, nodes: Sequence[Node], earlier: Sequence[Node]) -> list[Patch | int]:
        """A child is kept if it has not changed, and otherwise takes the place of the first of its kind."""
        nodes, earlier = ([node for node in each if node.role != "keys"] for each in (nodes, earlier))
        same = defaultdict[Node, list[int]](list)
        for place in reversed(range(len(earlier))):
            same[earlier[place]].append(place)
        kept = [same[node].pop() if same[node] else None for node in nodes]
        alike = defaultdict[object, list[int]](list)
        for place in sorted(set(range(len(earlier))).difference(kept), reverse=True):
            alike[_kind_of(earlier[place])].append(place)

        def changed(node: Node) -> Patch:
            places = alike[_kind_of(node)]
            was = places.pop() if places else None
            return self.of_trees(node, None if was is None else earlier[was], was)

        return [changed(node) if place is None else place for node, place in zip(nodes, kept, strict=True)]
