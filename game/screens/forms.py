"""The lines of a form. Each has a label, which is also the id of its control."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from game.content.reading import typed
from game.engine.upkeep import Gauge
from game.errors import BadFile, Refusal
from game.screens.app import App
from game.screens.dialogs import Option, Picker
from game.ui.nodes import Node
from game.ui.parts import choice, labelled
from game.ui.widgets import LINE, button, column, entry, row, skipped_by_tab, text
from game.words import sentence_case

T = TypeVar("T")
FEW_LETTERS = 36  # in all the options of a choice that is shown whole
_WITH_COMMAS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")  # between its thousands, as the game writes them


def words(
    label: str, now: str, enter: Callable[[str], object], longest: int = 60, tip: str = "", focus: bool = False
) -> Node:
    """A field for some text. One that can hold more than a line has several, under its label."""

    def take(typed: str) -> None:
        enter(typed.strip())

    if longest > LINE:
        lines = entry(label, label, now, take, longest=longest, lines=True, height=130)
        return column(text(label, "dim", tip=tip), lines, gap=4)
    return labelled(label, entry(label, label, now, take, longest=longest, focus=focus), tip)


def figure(
    label: str,
    now: float,
    choose: Callable[[float], object],
    within: tuple[float, float],
    step: float = 1,
    tip: str = "",
    id: str = "",
) -> Node:
    """A field for a number, between a minus and a plus. A whole number is given to `choose` as an int.

    Give an `id` where the label is the player's own text, and so could be that of another control.
    """
    id = id or label
    least, most = within

    def take(words: str) -> None:
        try:
            number = typed(words.replace(",", "") if _WITH_COMMAS.fullmatch(words) else words, float, label)
        except BadFile:
            raise Refusal(f"{label} must be a plain number, such as {max(least, min(most, 12)):.0f}.") from None
        if not least <= number <= most:
            raise Refusal(f"{label} is from {least:,.0f} to {most:,.0f}.")
        choose(int(number) if number.is_integer() else number)

    def stepper(name: str, sign: str, by: float) -> Node:
        stepped = max(least, min(most, round(now + by, 6)))
        moves_that_way = stepped > now if by > 0 else stepped < now
        press = partial(choose, stepped) if moves_that_way else None
        return skipped_by_tab(button(f"{name} {id}", sign, press, spoken=f"{name}: {label}"))

    shown = "endless" if now == math.inf else f"{now:.10g}"
    field = entry(id, label, shown, take, longest=12, numeric=least >= 0, grow=1)
    return labelled(label, row(stepper("Less", "–", -step), field, stepper("More", "+", step), gap=4), tip)


def store_left(name: str, gauge: Gauge, choose: Callable[[float], object], step: float = 1) -> Node:
    """A field for what is left of a store."""
    label = f"{name} left, of {gauge.full:,g}" if gauge.full and gauge.now < math.inf else name
    return figure(sentence_case(label), gauge.now, choose, (0, gauge.most), step)


def part_left(part: str, damage: Gauge, choose: Callable[[float], object], step: float = 1) -> Node:
    """A field for what is left of a part, though `choose` is given its damage. A leak or the like is only counted."""
    if not damage.full:
        return figure(sentence_case(part), damage.now, choose, (0, damage.most), step)

    def leave(left: float) -> None:
        choose(damage.full - left)

    label = sentence_case(f"{part} left, of {damage.full:,g}")
    return figure(label, damage.full - damage.now, leave, (damage.full - damage.most, damage.full), step)


def switch(label: str, is_on: bool, turn: Callable[[bool], object], tip: str = "") -> Node:
    return labelled(label, choice(label, {"Off": False, "On": True}, is_on, turn), tip)


def _in_words(value: object) -> tuple[str, str]:
    return "None" if value is None else sentence_case(str(value)), ""


def one_of(
    app: App,
    label: str,
    now: T,
    options: Sequence[T],
    choose: Callable[[T], object],
    describe: Callable[[T], tuple[str, str]] = _in_words,
    id: str = "",
) -> Node:
    """A few options are all shown, and more are in a list that opens. `describe` gives a name and a line about it.

    Give an `id` where several lines have one label.
    """
    id = id or label

    def open_list() -> None:
        listed = [Option(*describe(each), partial(choose, each), each == now) for each in options]
        app.open(Picker(app, id, listed))

    if len(options) <= 6 and now in options:
        named = {describe(each)[0]: each for each in options}
        if len(named) == len(options) and len("".join(named)) <= FEW_LETTERS:
            return labelled(label, choice(id, named, now, choose))
    name = describe(now)[0]
    return labelled(label, button(id, name, open_list, text(name, grow=1), text("…"), spoken=f"{id}: {name}"))
