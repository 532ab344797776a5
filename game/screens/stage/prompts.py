"""Prompts that any rule set can use."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.engine.board import Board, Decision
from game.engine.real_dice import ROLL, terms_in_words, totals_of, who_rolls_what
from game.engine.table import DiceWanted
from game.screens.stage.mode import Give, Prompt
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, keys, row, text

MOST_FACES = 20
MOST_TOTALS = 21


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

    def controls(self, room: Room) -> Child:
        buttons = []
        for number, option in enumerate(self.decision.options):
            label, tip = self.describe(option)
            key = str(number + 1) if number < 9 else ""
            buttons.append(
                button(option, label, partial(self.choose, number), key=key, tip=tip, chosen=number == self.chosen)
            )
        steps = {"←": partial(self.choose, self.chosen - 1), "→": partial(self.choose, self.chosen + 1)}
        return grid(buttons, least=150, gap=4), keys(steps)

    def notes(self) -> Child:
        about = self.describe(self.decision.options[self.chosen])[1]
        return text(about, "dim", live=True) if about else None


class LostPlot(Choose):
    """A sealed plot is not on this computer, so all that its ship can do here is coast."""

    def __init__(self, decision: Decision, give: Give) -> None:
        about = "The others' plots are in the file by now, so it is too late for another."
        super().__init__(replace(decision, options=[decision.options[0]]), give, lambda _: ("Let it coast", about), 0)


class RealDice(Prompt):
    """Type in dice that were rolled on the table: each one, or their total where that is all that matters."""

    wants_its_board = False

    def __init__(
        self, board: Board[Any], decision: Decision, give: Give, wanted: DiceWanted, pictures: Sequence[Node] = ()
    ) -> None:
        """There are `pictures` of the faces if they are symbols."""
        super().__init__(decision, give)
        self.pictures = pictures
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

    def controls(self, room: Room) -> Child:
        wanted = self.wanted
        faces = range(1, min(wanted.sides, MOST_FACES) + 1)
        roll = button("Roll for me", "Roll for me", partial(self.give, ROLL), key="" if self.edited else "0")
        nodes = [
            row(text(self._so_far(), live=True, grow=1), roll),
            grid(map(self._face, faces), least=72 if self.pictures else 42, gap=4),
        ]
        if totals := totals_of(wanted):
            digits = "0123456789" if self.edited else "123456789"
            nodes += [*self._totals("Or the total", totals), keys({each: partial(self._type, each) for each in digits})]
        elif wanted.sides > len(faces):
            nodes += self._totals("Or any face", range(1, wanted.sides + 1))
        return column(nodes, gap=4)

    def _so_far(self) -> str:
        count = self.wanted.count
        if self.total is not None and not self._reads_both_ways:
            return f"A total of {self.total}, or type the next die." if self.faces else f"A total of {self.total}."
        if not self.faces:
            return "Choose what the die shows." if count == 1 else "Choose what each die shows."
        thrown = ", ".join(map(str, self.faces))
        left = count - len(self.faces)
        return f"You rolled {thrown}, with {left} to go." if left else f"You rolled {thrown}."

    def _face(self, face: int) -> Node:
        """A lone die can be chosen again, to put it right."""
        earlier = [] if self.wanted.count == 1 else self.faces
        picture = self.pictures[face - 1] if self.pictures else None
        return button(
            str(face),
            str(face),
            partial(self._set, [*earlier, face], None),
            (picture, text(str(face))) if picture else None,
            key=str(face) if face < 10 else "",
            barred="Every die is in. Undo takes the last one back." if len(earlier) == self.wanted.count else "",
            spoken=f"{face}, {picture.label}" if picture else "",
        )

    def _totals(self, label: str, totals: range) -> list[Node]:
        """Of very many, those around the one that is picked. The arrows move them along."""
        now = totals[len(totals) // 2] if self.total is None else self.total
        first = max(0, min(totals.index(now) - MOST_TOTALS // 2, len(totals) - MOST_TOTALS))
        buttons = [
            button(
                f"Total {total}",
                str(total),
                partial(self._set, [], total),
                chosen=total == self.total,
                spoken=f"Total {total}",
            )
            for total in totals[first : first + MOST_TOTALS]
        ]
        steps = [now if self.total is None or now + way not in totals else now + way for way in (-1, 1)]
        arrows = zip("←→", (sum(self.faces), now) if self._reads_both_ways else steps, strict=True)
        return [
            text(label, "dim"),
            grid(buttons, least=42, gap=4),
            keys({key: partial(self._set, [], total) for key, total in arrows}),
        ]
