"""Real dice while they are being typed in: each face, or their total where that is all that matters."""

from game.engine.real_dice import ROLL, THEN, damage_of, hits, read_faces, totals_of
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
    def is_begun(self) -> bool:
        return bool(self.faces) or self.total is not None

    @property
    def is_finished(self) -> bool:
        """Whether they are all in, and no further digit could make something else of them."""
        could_be_a_face = bool(self.faces) and len(self.faces) < self.wanted.count
        return self.order() is not None and not could_be_a_face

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


class TypedRoll:
    """The dice that are wanted, and after an attack that hits, those of its damage."""

    def __init__(self, wanted: DiceWanted) -> None:
        self._first = self.dice = TypedDice(wanted)
        self._damage = damage_of(wanted)

    @property
    def is_at_the_damage(self) -> bool:
        return self.dice is not self._first

    @property
    def goes_on(self) -> bool:
        """Whether the attack is in and hits, so that its damage comes next."""
        attack = self._first.order()
        if self.is_at_the_damage or self._damage is None or attack is None:
            return False
        return hits(self._first.wanted, read_faces(attack, self._first.wanted))

    def go_on(self) -> None:
        assert self._damage
        self.dice = TypedDice(self._damage)

    def _go_on_if_it_can(self) -> None:
        if self.goes_on and self.dice.is_finished:
            self.go_on()

    def choose(self, faces: list[int], total: int | None = None) -> None:
        self.dice.choose(faces, total)
        self._go_on_if_it_can()

    def type(self, digit: str) -> None:
        self.dice.type(digit)
        self._go_on_if_it_can()

    def undo(self) -> None:
        if not self.dice.is_begun:
            self.dice = self._first
        self.dice.choose(self.dice.faces[:-1])

    def _after_the_attack(self, order: str) -> str:
        return f"{self._first.order()}{THEN}{order}" if self.is_at_the_damage else order

    def order(self) -> str | None:
        order = self.dice.order()
        return order and self._after_the_attack(order)

    def order_to_roll(self) -> str:
        """Return the order that leaves whatever is still to come to the game."""
        return self._after_the_attack(ROLL)

    def attack_in_words(self) -> str:
        attack = self._first
        return f"A roll of {attack.total or sum(attack.faces)} hits."
