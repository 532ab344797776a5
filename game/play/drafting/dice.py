"""Real dice while they are being typed in: each face, or their total where that is all that matters."""

from game.engine.real_dice import totals_of
from game.engine.table import DiceWanted


class TypedDice:
    def __init__(self, wanted: DiceWanted) -> None:
        self.wanted = wanted
        self.faces: list[int] = []
        self.total: int | None = None
        self._digits = ""  # so far, which may be faces or a total

    def choose(self, faces: list[int], total: int | None = None) -> None:
        self.faces = faces
        self.total = total
        self._digits = ""

    def type(self, digit: str) -> None:
        """A digit that cannot follow those before it begins again."""
        totals = [str(total) for total in totals_of(self.wanted)]
        for digits in ((self._digits or "".join(map(str, self.faces))) + digit, digit):
            faces = list(map(int, digits))
            are_faces = len(faces) <= self.wanted.count and all(1 <= face <= self.wanted.sides for face in faces)
            if are_faces or any(total.startswith(digits) for total in totals):
                self.choose(faces if are_faces else [], int(digits) if digits in totals else None)
                self._digits = digits
                return

    @property
    def reads_both_ways(self) -> bool:
        return self.total is not None and len(self.faces) == self.wanted.count

    def order(self) -> str | None:
        """Return the dice as an order, unless some are missing or they could be read in two ways."""
        if self.reads_both_ways:
            return None
        if self.total is not None:
            return str(self.total)
        return " ".join(map(str, self.faces)) if len(self.faces) == self.wanted.count else None

    def in_words(self) -> str:
        count = self.wanted.count
        if self.total is not None and not self.reads_both_ways:
            return f"A total of {self.total}, or type the next die." if self.faces else f"A total of {self.total}."
        if not self.faces:
            return "Choose what the die shows." if count == 1 else "Choose what each die shows."
        thrown = ", ".join(map(str, self.faces))
        left = count - len(self.faces)
        return f"You rolled {thrown}, with {left} to go." if left else f"You rolled {thrown}."
