"""A battle with its players: who may give which order, and what each is shown."""

import random
from collections.abc import Collection, Sequence
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from game.captains import HUMAN, hire
from game.captains.players import Player
from game.content.catalogue import AnyScenario, load_scenario
from game.engine.board import Board, Decision, Result
from game.engine.condition import as_in_a_file
from game.engine.copying import Frozen, shared
from game.engine.dice import Dice, SeededDice, fresh_seed
from game.engine.events import Event
from game.engine.going_back import UndoableLoop
from game.engine.orders import Order, RefereeEdit, Surrender
from game.engine.overruling import Hit, order_to_overrule, recent_hits
from game.engine.real_dice import ROLL
from game.engine.rollers import Rollers, Someone
from game.engine.scenario import Scenario
from game.engine.view import Account, ActingView, Belongings, Onlooker, View, Viewer
from game.errors import IllegalOrder, Refusal
from game.play.seats import Seat, is_by_file, take_seats, with_stand_ins
from game.rules import RULE_SETS

MOST_IDLE_ORDERS = 10_000
Players = Sequence[str | Player | Seat]


def checked_seed(given: int | None) -> int:
    """A fresh one if none is given."""
    seed = fresh_seed() if given is None else int(given)
    if abs(seed) >= 1 << 63:
        raise Refusal("A seed has at most 18 digits.")
    return seed


class Match(UndoableLoop[Any]):
    """From a built-in id, a path or a loaded scenario. Every side is a person unless `players` says not."""

    def __init__(
        self,
        scenario: str | Path | AnyScenario,
        seed: int | None = None,
        *,
        players: Players | None = None,
        dice: Dice | None = None,
        real_dice: Collection[int] = (),
        logged: bool = True,
        begin: bool = True,
    ) -> None:
        loaded = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
        self._set_out(checked_seed(seed))
        super().__init__(RULE_SETS[loaded.rules], loaded, dice or SeededDice(self.seed), logged=logged)
        self.notices: list[str] = loaded.warnings()  # for the players to read, once each
        self._take_seats(players or [HUMAN] * len(loaded.sides))
        self.real_dice = real_dice
        if begin:
            self.begin()

    def _set_out(self, seed: int) -> None:
        """What no two battles share, even if one is a fork of the other."""
        self.seed = seed
        self.notices = []
        self._own_dice: dict[int, random.Random] = {}
        self._belongings: dict[int, Belongings] = {}

    # Seats

    def seat(self, players: Players) -> None:
        """Say who plays each side: a name that `--players` takes, or an object with a `decide` method."""
        self._take_seats(players)
        self._seats_changed()

    def _take_seats(self, players: Players) -> None:
        seats = take_seats(players, self.rules.name, self.board.sides)
        if len(seats) > 2 and is_by_file([seat.name for seat in seats]) and self.board.shares_secrets:
            raise Refusal(
                "A telepath and secret plots need two sides when played by file: "
                "a plot that is read would be in the file for a third to see. Host it instead."
            )
        self.seats = seats

    @property
    def player_names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def people(self) -> list[int]:
        """The sides that no computer plays."""
        return [side for side, seat in enumerate(self.seats) if seat.player is None]

    @property
    def by_file(self) -> bool:
        return is_by_file(self.player_names)

    @property
    def real_dice(self) -> Collection[int]:
        """The sides whose dice are typed in."""
        return self._rollers.sides

    @real_dice.setter
    def real_dice(self, sides: Collection[int]) -> None:
        self.rollers = self._rollers.for_sides(sides)

    @property
    def rollers(self) -> Rollers:
        """Whose dice are typed in, within those sides."""
        return self._rollers

    @rollers.setter
    def rollers(self, rollers: Rollers) -> None:
        sides = frozenset(side for side, _ in self.characters()) if rollers.sides else frozenset()
        flying = sides if self.board.CHARACTERS_FLY else frozenset()
        self._rollers = replace(rollers, with_characters=sides, flown_by_characters=flying)
        self._seats_changed()

    def switch_dice(self, someone: Someone, are_real: bool) -> None:
        """For one character, or for the rest of a side."""
        self.rollers = self._rollers.switched(someone, are_real, self.characters())

    def order_to_ask_in_turn(self, someone: Someone, is_on: bool) -> RefereeEdit:
        ship, number = self.characters()[someone]
        return RefereeEdit(f"ask {ship + 1} {number + 1}" if is_on else f"ask {ship + 1} {number + 1} off")

    def characters(self) -> dict[Someone, tuple[int, int]]:
        """Return every named character, with their ship and their place among its people."""
        upkeep = self.rules.upkeep
        return {
            (upkeep.side_of(ship, person), person.name): (index, number)
            for index, ship in enumerate(self.board.ships)
            for number, person in enumerate(upkeep.people(self.board, index))
            if person.named
        }

    @property
    def awaits_real_dice(self) -> bool:
        """Whether dice are wanted of someone who still rolls their own."""
        wanted = self.dice_wanted
        return wanted is not None and self._rollers.include(wanted.side, wanted.terms.who)

    def _seats_changed(self) -> None:
        """Called when a player, or the way that a side rolls its dice, has changed."""

    # Views and forks

    def account(self, viewer: Viewer) -> Account:
        """The events as a side knows them, which grows as the battle goes on."""
        return Account(self.history, viewer)

    def view(self, side: int) -> View[Any]:
        """All that a side may know. It is a copy: nothing that is done to it reaches the battle."""
        if side not in range(len(self.seats)):
            raise Refusal(f"The sides are numbered from 0 to {len(self.seats) - 1}.")
        return self._copied_view(side, random.Random(f"view {side} {self.step} {self.seed}"))

    def _copied_view(self, side: int, dice: random.Random) -> View[Any]:
        if side not in self._belongings:
            self._belongings[side] = Belongings(self.account(side))
        belongings = self._belongings[side]
        twin = self._fork(0, side=side, frozen=belongings.own)
        known = belongings.events()
        decision = twin.decision
        if decision is None or decision.side != side:
            return View(side, twin.board, None, self.step, known, dice, twin.fork)
        own = replace(decision, options=copy(decision.options))
        return ActingView(side, twin.board, own, self.step, known, dice, twin.fork)

    def _live_view(self, dice: random.Random) -> ActingView[Any]:
        """For the built-in players, which change nothing that they are shown, and so need no copy."""
        decision = self.decision
        assert decision
        side = decision.side
        return ActingView(side, self.board, decision, self.step, (), dice, partial(self._fork, side=side))

    def fork(self, seed: int | None = None, *, logged: bool = False, dice: Dice | None = None) -> Self:
        """A battle at the same decision, with the same players and dice of its own. It keeps no log unless asked."""
        return self._fork(seed, logged=logged, dice=dice)

    def _fork(
        self,
        seed: int | None = None,
        *,
        logged: bool = False,
        dice: Dice | None = None,
        side: int | None = None,
        frozen: Frozen = shared,
    ) -> Self:
        seed = checked_seed(seed)
        twin = self._twin(dice or SeededDice(seed), logged, side, frozen)
        twin._set_out(seed)
        if side is not None:  # a user's own player may hold its side's secrets
            names = with_stand_ins(self.player_names, self.rules.name)
            twin.seats = take_seats(names, self.rules.name, self.board.sides)
        return twin

    def _forget_copied_events(self) -> None:
        for belongings in self._belongings.values():
            belongings.start_again()

    def rewind(self, steps: int) -> None:
        self._forget_copied_events()
        super().rewind(steps)

    def undo(self) -> None:
        self._forget_copied_events()  # an edit in the middle of a roll is undone with no rewind
        super().undo()

    # Orders

    def act(
        self, order: Order | str, *, side: int | None = None, step: int | None = None, delegated: bool = False
    ) -> list[Event]:
        """Answer the decision, and return the events that follow. An illegal order changes nothing.

        With a side or a step, the order is a player's: it must answer that very decision, and may not be a referee's.
        A `delegated` order is recorded as given by the ship's captain.
        """
        if side is not None or step is not None:
            self.check_authority(order, side, step)
        elif isinstance(order, str | RefereeEdit):
            order = self._spelled_out(order)
        told = len(self.history.events)
        self._carry_out(order, delegated)
        return self.history.events[told:] if side is None else self.account(side).between(told)

    def _spelled_out(self, order: Order | str) -> Order | str:
        """An order to overrule the last hit on a ship is given with all that the hit did."""
        words = str(order).split(maxsplit=2)
        if [word.lower() for word in words[:2]] != ["referee", "overrule"] or len(words) < 3 or "=" in words[2]:
            return order
        ship = self.board.find(words[2].strip())
        if not (hits := recent_hits(self.account(Onlooker.REFEREE), ship)):
            raise IllegalOrder(f"{self.board.ships[ship].name} has taken no hit in this turn or the last.")
        return self.overruling(ship, hits[-1])

    def overruling(self, ship: int, hit: Hit) -> RefereeEdit:
        if self.decision and not self.dice_wanted and self._table.stack[-1].AMID_A_HIT:
            raise IllegalOrder("A hit is still being settled. It can be overruled once it is on the sheet.")
        return order_to_overrule(self.account(Onlooker.REFEREE), self.rules.board, self.rules.upkeep, ship, hit)

    def _carry_out(self, order: Order | str, delegated: bool) -> None:
        self.give(order, delegated=delegated)

    def computer_order(self) -> Order | str | None:
        """The order that the side to act would give, or None if a person has to. This changes nothing."""
        decision = self.decision
        if decision is None:
            return None
        side = decision.side
        if self.dice_wanted:
            return None if self.awaits_real_dice else ROLL
        seat = self.seats[side]
        if seat.player is None:
            return None
        if side in self.board.at_peace and not seat.visiting:
            return decision.options[0]
        if self.board.flees_at and not seat.visiting and self._must_yield(decision):
            return Surrender()
        if side not in self._own_dice:
            self._own_dice[side] = random.Random(f"player {side} {self.seed}")
        view = self._copied_view(side, self._own_dice[side]) if seat.visiting else self._live_view(self._own_dice[side])
        assert isinstance(view, ActingView)
        return seat.decide(view)

    def _must_yield(self, decision: Decision) -> bool:
        board: Board[Any] = self.board
        return board.ships[decision.ship].side == decision.side and board.must_yield(decision.ship)

    def act_for_computer(self, order: Order | str) -> None:
        assert self.decision
        side = self.decision.side
        seat = self.seats[side]
        try:
            self.act(order, side=side if seat.visiting else None)
        except IllegalOrder as refusal:
            raise Refusal(f"The player '{seat.name}' ordered '{order!s:.200}': {refusal}") from refusal

    def play(self) -> Result | None:
        """Let the computer players act until a person has to, or the battle ends."""
        turn = self.board.turn
        idle = 0
        while (order := self.computer_order()) is not None:
            self.act_for_computer(order)
            idle = idle + 1 if self.board.turn == turn else 0
            turn = self.board.turn
            if idle > MOST_IDLE_ORDERS and self.decision:
                name = self.seats[self.decision.side].name
                raise Refusal(f"The player '{name}' has given {idle:,} orders without ending turn {turn}.")
        return self.result

    def hint(self) -> tuple[str, str]:
        """The admiral's order for the side to act, and its reason. This changes nothing."""
        if self.decision is None or self.dice_wanted:
            raise Refusal("There is no order to give.")
        return self.hint_for(self._live_view(random.Random(len(self.history.steps))))

    def hint_for(self, view: ActingView[Any]) -> tuple[str, str]:
        admiral: Any = hire("admiral", self.rules.name)
        order, reason = admiral.hint(view)
        return str(order), reason

    def undo_barred(self) -> str | None:
        if (reason := super().undo_barred()) or self._just_edited:
            return reason
        last = self.history.steps[-1]
        if last.is_the_referees:
            return None
        assert last.side is not None and self.decision
        if self.seats[last.side].player:
            return "The computer has acted since."
        return "The last order was another player's." if self.by_file and last.side != self.decision.side else None

    def take_back_barred(self) -> str | None:
        if reason := super().take_back_barred():
            return reason
        sides = {step.side for step in self._steps_from(self._typed[-1].step)}
        return "Another player has acted since those dice." if self.by_file and len(sides) > 1 else None

    def condition(self, index: int) -> dict[str, Any]:
        """All that lasts of a ship, with the keys of a file's `condition`."""
        stated: dict[str, Any] = as_in_a_file(self.rules.upkeep.condition(self.board, index))
        return {"damage": {}, "stores": {}, "people": []} | stated

    def report(self) -> dict[str, Any]:
        """The battle as `sideslip run --json` gives it."""
        board = self.board
        result = self.result
        return {
            "winner": None if result is None or result.winner is None else board.sides[result.winner],
            "turns": board.turn,
            "reason": result.reason if result else "unfinished",
            "seed": self.seed,
            "ships": [board.report(index) | {"condition": self.condition(index)} for index in range(len(board.ships))],
        }
