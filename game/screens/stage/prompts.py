"""Prompts that any rule set can use."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.engine.board import Board, Decision
from game.engine.orders import Order
from game.engine.real_dice import terms_in_words, totals_of, who_rolls_what
from game.engine.table import DiceWanted
from game.play.drafting.dice import TypedDice, TypedRoll
from game.screens.stage.mode import Give, Prompt
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, keys, row, text

MOST_FACES = 20
MOST_TOTALS = 21


def digit_key(number: int) -> str:
    return str(number) if number < 10 else ""


class Answer(NamedTuple):
    order: Order | str
    label: str
    about: str = ""


class Choose(Prompt):
    """It picks one of a few answers, which stand for the decision's first options."""

    def __init__(self, decision: Decision, give: Give, answers: Sequence[Answer], chosen: int = 0) -> None:
        super().__init__(decision, give)
        self.answers = answers
        self.chosen = chosen

    def order(self) -> str:
        return str(self.answers[self.chosen].order)

    def adopt(self, order: str) -> None:
        self.chosen = next((n for n, answer in enumerate(self.answers) if str(answer.order) == order), self.chosen)

    def _choose(self, number: int) -> None:
        self.chosen = number % len(self.answers)

    def controls(self, room: Room) -> Child:
        buttons = [
            button(id, label, partial(self._choose, n), key=digit_key(n + 1), tip=about, chosen=n == self.chosen)
            for n, (id, (_, label, about)) in enumerate(zip(self.decision.options, self.answers, strict=False))
        ]
        steps = {"←": partial(self._choose, self.chosen - 1), "→": partial(self._choose, self.chosen + 1)}
        return grid(buttons, least=150, gap=4), keys(steps)

    def notes(self) -> Child:
        about = self.answers[self.chosen].about
        return text(about, "dim", live=True) if about else None


class RealDice(Prompt):
    """It takes dice that were rolled on the table. An attack that hits goes straight on to its damage."""

    wants_its_board = False

    def __init__(
        self,
        board: Board[Any],
        decision: Decision,
        give: Give,
        wanted: DiceWanted,
        pictures: Sequence[Node],
        modify: Action | None = None,
    ) -> None:
        """There are `pictures` of the faces if they are symbols. A referee can `modify` the roll."""
        super().__init__(replace(decision, prompt=who_rolls_what(board, wanted)), give)
        self.pictures = pictures
        self.roll = TypedRoll(wanted)
        self._modify = modify if wanted.terms.modifiers is not None else None

    @property
    def dice(self) -> TypedDice:
        return self.roll.dice

    def detail(self) -> str:
        if self.dice.reads_both_ways:
            return f"Is that a total of {sum(self.dice.faces)} (press ←), or of {self.dice.total} (press →)?"
        if self.roll.is_at_the_damage:
            return f"{self.roll.attack_in_words()} Now give the {self.dice.wanted.count}d6 of damage."
        return terms_in_words(self.dice.wanted.terms)

    def order(self) -> str | None:
        return self.roll.order()

    def commit_label(self) -> str:
        return "Damage" if self.roll.goes_on else "Commit"

    def commit(self) -> None:
        if self.roll.goes_on:
            self.roll.go_on()
        else:
            super().commit()

    @property
    def edited(self) -> bool:
        return self.roll.is_at_the_damage or self.dice.is_begun

    def undo(self) -> None:
        self.roll.undo()

    def controls(self, room: Room) -> Child:
        wanted = self.dice.wanted
        faces = range(1, min(wanted.sides, MOST_FACES) + 1)
        leave_it = partial(self.give, self.roll.order_to_roll())
        roll = button("Roll for me", "Roll for me", leave_it, key="" if self.dice.is_begun else "0")
        modify = None
        if self._modify and not self.roll.is_at_the_damage:
            modify = button("Modifier", "Modifier…", self._modify, key="M", tip="The referee adds to this roll.")
        typed = f"Damage. {self.dice.in_words()}" if self.roll.is_at_the_damage else self.dice.in_words()
        nodes = [
            row(text(typed, live=True, grow=1, width=110), modify, roll, wrap=True),
            grid(map(self._face, faces), least=72 if self.pictures else 42, gap=4),
        ]
        if totals := totals_of(wanted):
            digits = "0123456789" if self.dice.is_begun else "123456789"
            nodes += self._totals("Or the total", totals)
            nodes.append(keys({digit: partial(self.roll.type, digit) for digit in digits}))
        elif wanted.sides > len(faces):
            nodes += self._totals("Or any face", range(1, wanted.sides + 1))
        return column(nodes, gap=4)

    def _face(self, face: int) -> Node:
        """A lone die can be chosen again, to put it right."""
        earlier = [] if self.dice.wanted.count == 1 else self.dice.faces
        picture = self.pictures[face - 1] if self.pictures else None
        return button(
            str(face),
            str(face),
            partial(self.roll.choose, [*earlier, face]),
            (picture, text(str(face))) if picture else None,
            key=digit_key(face),
            barred="Every die is in. Undo takes the last one back." if len(earlier) == self.dice.wanted.count else "",
            spoken=f"{face}, {picture.label}" if picture else "",
        )

    def _totals(self, label: str, totals: range) -> list[Node]:
        """If there are very many, only those around the chosen one are shown. The arrows move them along."""
        dice = self.dice
        now = totals[len(totals) // 2] if dice.total is None else dice.total
        first = max(0, min(totals.index(now) - MOST_TOTALS // 2, len(totals) - MOST_TOTALS))
        buttons = [
            button(f"Total {n}", str(n), partial(self.roll.choose, [], n), chosen=n == dice.total, spoken=f"Total {n}")
            for n in totals[first : first + MOST_TOTALS]
        ]
        steps = [now if dice.total is None or now + way not in totals else now + way for way in (-1, 1)]
        less, more = (sum(dice.faces), now) if dice.reads_both_ways else steps
        arrows = keys({"←": partial(dice.choose, [], less), "→": partial(dice.choose, [], more)})
        return [text(label, "dim"), grid(buttons, least=42, gap=4), arrows]
