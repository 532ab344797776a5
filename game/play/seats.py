"""Who plays each side."""

import traceback
from collections.abc import Sequence
from typing import Any, NamedTuple

from game.captains import FRIEND, PEOPLE, built_in, check_seats, hire
from game.captains.players import Player
from game.engine.orders import Order
from game.engine.view import ActingView
from game.errors import Refusal

STAND_IN = "captain"


class Seat(NamedTuple):
    name: str  # as `--players` takes it
    player: Player | None  # None for a person
    visiting: bool = False  # the player is a user's own, and gets only copies of what it is shown

    def decide(self, view: ActingView[Any]) -> Order | str:
        """A visitor's mistakes are named, and its order is taken as text, as a person's is."""
        assert self.player
        if not self.visiting:
            return self.player.decide(view)
        try:
            order: object = self.player.decide(view)
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            raise Refusal(f"The player '{self.name}' failed at {frame.filename}:{frame.lineno}: {error!r}") from error
        if not isinstance(order, str | Order):
            raise Refusal(f"The player '{self.name}' gave no order: its decide method returned {order!r:.60}.")
        return str(order)


def is_built_in(name: str, rules: str) -> bool:
    return name.lower() in (*PEOPLE, *built_in(rules))


def is_a_person(name: str) -> bool:
    return name.lower() in PEOPLE


def _seat(player: str | Player | Seat, rules: str) -> Seat:
    if isinstance(player, Seat):
        return player
    if not isinstance(player, str):
        return Seat(f"{type(player).__module__}:{type(player).__name__}", player, visiting=True)
    if is_built_in(player, rules):
        return Seat(player.lower(), hire(player, rules))
    return Seat(player, hire(player, rules), visiting=True)


def take_seats(players: Sequence[str | Player | Seat], rules: str, sides: Sequence[str]) -> list[Seat]:
    check_seats(players, sides)
    return [_seat(player, rules) for player in players]


def with_stand_ins(names: Sequence[str], rules: str) -> list[str]:
    """The same seats, with no user's own player among them. A name from a file never loads code."""
    return [name if is_built_in(name, rules) else STAND_IN for name in names]


def stand_in_notices(names: Sequence[str], rules: str, sides: Sequence[str]) -> list[str]:
    return [
        f"{side} was played by '{name}'. A record never loads code, so the {STAND_IN} takes over. "
        "To bring it back, name it with --players."
        for side, name in zip(sides, names, strict=False)
        if not is_built_in(name, rules)
    ]


def is_by_file(names: Sequence[str]) -> bool:
    return any(name.lower() == FRIEND for name in names)
