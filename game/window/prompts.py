"""Prompts that any rule set can use."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from game.drawing.rect import Rect

from game.engine.board import Board, Decision
from game.engine.real_dice import ROLL, terms_in_words, totals_of, who_rolls_what
from game.engine.table import DiceWanted
from game.window.controls import Controls, Row, Style
from game.window.mode import Give, Prompt

ROW = 32
PAGE = 6
MOST_TOTALS = 17


def two_rows(rect: Rect) -> tuple[Row, Row]:
    return Row(Rect.at(rect.topleft, (rect.w, ROW))), Row(Rect(rect.x, rect.y + ROW + 5, rect.w, ROW))


class Choose(Prompt):
    """Pick one of the decision's options. `describe` gives an option's label and its tooltip."""

    def __init__(self, decision: Decision, give: Give, describe: Callable[[str], tuple[str, str]], first: int) -> None:
        super().__init__(decision, give)
        self.describe = describe
        self.chosen = min(first, len(decision.options) - 1)

    def order(self) -> str:
        return self.decision.options[self.chosen]

    def adopt(self, order: str) -> None:
        self.chosen = list(self.decision.options).index(order) if order in self.decision.options else self.chosen

    def choose(self, option: int) -> None:
        self.chosen = option % len(self.decision.options)

    def draw_controls(self, ui: Controls, rect: Rect) -> None:
        row = two_rows(rect)[0]
        options = self.decision.options
        ui.keys["←"] = partial(self.choose, self.chosen - 1)
        ui.keys["→"] = partial(self.choose, self.chosen + 1)
        first = self.chosen // PAGE * PAGE
        if len(options) > PAGE:
            ui.button(
                row.take_last(70), "More", partial(self.choose, first + PAGE if first + PAGE < len(options) else 0)
            )
        page = [self.describe(option) for option in options[first : first + PAGE]]
        places = row.share(ui.measure(label, 13)[0] + 24 for label, _ in page)
        for number, ((label, tip), place) in enumerate(zip(page, places, strict=True)):
            style: Style = "chosen" if first + number == self.chosen else "plain"
            action = partial(self.choose, first + number)
            ui.button(
                place, label, action, key=str(number + 1), tip=tip, style=style, size=13, name=options[first + number]
            )


class LostPlot(Choose):
    """A sealed plot is not on this computer, so all that its ship can do here is coast."""

    def __init__(self, decision: Decision, give: Give) -> None:
        about = "The others' plots are in the file by now, so it is too late for another."
        super().__init__(replace(decision, options=[decision.options[0]]), give, lambda _: ("Let it coast", about), 0)


class RealDice(Prompt):
    """Type in dice that were rolled on the table: each one, or their total where that is all that matters."""

    def __init__(self, board: Board[Any], decision: Decision, give: Give, wanted: DiceWanted) -> None:
        super().__init__(decision, give)
        self.wanted = wanted
        self.question = who_rolls_what(board, wanted)
        self.faces: list[int] = []
        self.total: int | None = None
        self.typed = ""  # the digits so far, which may be faces or a total

    def line(self) -> str:
        return self.question

    @property
    def _reads_both_ways(self) -> bool:
        return self.total is not None and len(self.faces) == self.wanted.count

    def detail(self) -> str:
        if self._reads_both_ways:
            return f"Is that a total of {sum(self.faces)} (press ←), or of {self.total} (press →)?"
        return terms_in_words(self.wanted.terms)

    def order(self) -> str | None:
        if self._reads_both_ways:
            return None
        if self.total is not None:
            return str(self.total)
        return " ".join(map(str, self.faces)) if len(self.faces) == self.wanted.count else None

    @property
    def edited(self) -> bool:
        return bool(self.faces) or self.total is not None

    def undo(self) -> None:
        self._set(self.faces[:-1], None)

    def _set(self, faces: list[int], total: int | None, typed: str = "") -> None:
        self.faces = faces
        self.total = total
        self.typed = typed

    def _type(self, digit: str) -> None:
        """A digit that cannot follow those before it begins again."""
        totals = [str(total) for total in totals_of(self.wanted)]
        for typed in ((self.typed or "".join(map(str, self.faces))) + digit, digit):
            faces = [int(each) for each in typed]
            are_faces = len(faces) <= self.wanted.count and all(1 <= face <= self.wanted.sides for face in faces)
            if are_faces or any(total.startswith(typed) for total in totals):
                self._set(faces if are_faces else [], int(typed) if typed in totals else None, typed)
                return

    def draw_controls(self, ui: Controls, rect: Rect) -> None:
        keys, below = two_rows(rect)
        count = self.wanted.count
        ui.button(keys.take_last(130), "Roll for me", partial(self.give, ROLL), key="" if self.edited else "0", size=13)
        ui.text("Each die", keys.take(64).midleft, 13, ui.theme.dim, anchor="midleft")
        faces = range(1, min(self.wanted.sides, 20) + 1)
        places = keys.share([*(40 for _ in faces), 8, *[ROW] * count], 4)
        for face, place in zip(faces, places, strict=False):
            action = partial(self._set, [*self.faces, face], None) if len(self.faces) < count else None
            ui.button(place, str(face), action, key=str(face) if face < 10 else "", size=16)
        for number, place in enumerate(places[len(faces) + 1 :]):
            ui.box(place, ui.theme.ground, ui.theme.accent if number == len(self.faces) else ui.theme.edge, 6)
            if number < len(self.faces):
                ui.text(str(self.faces[number]), place.center, 16, face="bold", anchor="center")
        if totals := totals_of(self.wanted):
            self._draw_totals(ui, below, "Or the total", totals)
            for digit in "0123456789" if self.edited else "123456789":
                ui.keys[digit] = partial(self._type, digit)
        elif self.wanted.sides > len(faces):
            self._draw_totals(ui, below, "Or any face", range(1, self.wanted.sides + 1))

    def _draw_totals(self, ui: Controls, row: Row, label: str, totals: range) -> None:
        """Of very many, those around the one that is picked. The arrows move them along."""
        ui.text(label, row.take(74, 2).midleft, 13, ui.theme.dim, anchor="midleft")
        now = totals[len(totals) // 2] if self.total is None else self.total
        first = max(0, min(totals.index(now) - MOST_TOTALS // 2, len(totals) - MOST_TOTALS))
        shown = totals[first : first + MOST_TOTALS]
        for total, place in zip(shown, row.share((38 for _ in shown), 3), strict=True):
            style: Style = "chosen" if total == self.total else "plain"
            ui.button(place, str(total), partial(self._set, [], total), style=style, name=f"Total {total}")
        steps = [now if self.total is None or now + way not in totals else now + way for way in (-1, 1)]
        for key, total in zip("←→", (sum(self.faces), now) if self._reads_both_ways else steps, strict=True):
            ui.keys[key] = partial(self._set, [], total)
