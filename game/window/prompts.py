"""Prompts that any rule set can use."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.engine.board import Decision
from game.engine.table import DiceWanted
from game.window.controls import Controls, Row, Style
from game.window.mode import Give, Prompt

ROW = 32
PAGE = 6


def two_rows(rect: FRect) -> tuple[Row, Row]:
    return Row(FRect(rect.topleft, (rect.w, ROW))), Row(FRect(rect.x, rect.y + ROW + 5, rect.w, ROW))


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

    def draw_controls(self, ui: Controls, rect: FRect) -> None:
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


class RealDice(Prompt):
    """Type in dice that were rolled on the table."""

    def __init__(self, decision: Decision, give: Give, wanted: DiceWanted) -> None:
        super().__init__(decision, give)
        self.count = wanted.count
        self.sides = wanted.sides
        self.kind = wanted.kind
        self.faces: list[int] = []

    def line(self) -> str:
        return f"{self.decision.prompt} Enter each die."

    def order(self) -> str | None:
        return " ".join(map(str, self.faces)) if len(self.faces) == self.count else None

    @property
    def edited(self) -> bool:
        return bool(self.faces)

    def undo(self) -> None:
        self.faces.pop()

    def draw_controls(self, ui: Controls, rect: FRect) -> None:
        keys, tray = two_rows(rect)
        ui.button(keys.take_last(130), "Roll for me", partial(self.give, "roll"), key="0", size=13)
        faces = range(1, min(self.sides, 20) + 1)
        for face, place in zip(faces, keys.share(44 for _ in faces), strict=True):
            action = partial(self.faces.append, face) if len(self.faces) < self.count else None
            ui.button(place, str(face), action, key=str(face) if face < 10 else "", size=16)
        for number, place in enumerate(tray.share([ROW] * self.count)):
            ui.box(place, ui.theme.ground, ui.theme.accent if number == len(self.faces) else ui.theme.edge, 6)
            if number < len(self.faces):
                ui.text(str(self.faces[number]), place.center, 16, face="bold", anchor="center")
