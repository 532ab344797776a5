"""A battle that many screens share: whose orders are awaited, and how they reach the battle."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from game.captains import FRIEND, HUMAN
from game.engine.board import Decision
from game.engine.loop import tidy
from game.engine.orders import read_common
from game.engine.real_dice import ROLL
from game.engine.referee import TAKE_BACK
from game.engine.rollers import Someone
from game.engine.view import ActingView
from game.errors import IllegalOrder, Refusal
from game.hosting.attendance import Attendance
from game.hosting.clock import TurnClock, on_a_clock
from game.hosting.places import Arrangements, HeldOrder, Place, Role, SavedTable
from game.hosting.plotting import early_view
from game.hosting.resuming import check_seals
from game.hosting.rolls import Rolls
from game.hosting.secret_plots import SecretPlots
from game.hosting.station_orders import StationOrders
from game.hosting.talk import Remark, Talk
from game.play.battle import Battle
from game.play.seats import STAND_IN
from game.play.thinking import Thinking
from game.rules.boarding.squads import FOR_GOOD
from game.words import listed

MOST_PLAYERS = 24
MOST_REMATCHES = 50  # that guests can begin by themselves, since each is a file on the host's disk


def _role_of(player: str) -> Role:
    return Role.HOST if player == HUMAN else Role.GUEST


class HostedTable:
    def __init__(self, battle: Battle) -> None:
        if FRIEND in battle.player_names:
            raise Refusal("A hosted battle cannot also be played by file. Make that side a guest.")
        check_seals(battle)
        self.version = 0  # goes up with every change that a screen might show
        self.rewinds = 0  # and this when events have been taken back
        self.on_change: Callable[[], None] = lambda: None
        self.talk = Talk()
        self.attendance = Attendance(self.changed)
        self._saved = SavedTable(battle.recorder.header.id) if battle.recorder else None
        self.arrangements = self._saved.arrangements if self._saved else Arrangements()
        self.arrangements.seat(
            {side: _role_of(battle.player_names[side]) for side in battle.people}, battle.board.sides
        )
        self._lay(battle)
        self.plots.take_up()
        self.changed()

    def _lay(self, battle: Battle) -> None:
        self.battle = battle
        self.givers: dict[int, object] = {}  # the sitting that gave each step's order, by the step's number
        self.plots = SecretPlots(battle, self.arrangements, self.save)
        self._thinking = Thinking(battle, STAND_IN)
        self.wanting_a_rematch: set[Place] = set()
        self.rolls = Rolls()
        self.station_orders = StationOrders(battle)
        self._clock = TurnClock()
        self._turn = battle.board.turn
        battle.watchers.append(self.changed)

    @property
    def places(self) -> list[Place]:
        return self.arrangements.places

    def changed(self) -> None:
        self.version += 1
        self.on_change()

    def claim(self) -> None:
        """Keep any other program from hosting the battle, until `release`."""
        if self._saved:
            self._saved.claim()

    def release(self) -> None:
        if self._saved:
            self._saved.release()

    def save(self) -> None:
        """The battle's record is begun with the first save."""
        recorder = self.battle.recorder or self.battle.record()
        self.arrangements.held_in = recorder.header.id
        if self._saved is None:
            self._saved = SavedTable(recorder.header.id, self.arrangements)
            self.claim()
        self._saved.save()
        self.changed()

    def rematch(self) -> None:
        """Begin the same battle with fresh dice. The table keeps its one file, and so its links."""
        old = self.battle
        self._lay(old.again())
        if self._saved:
            self.arrangements.rematches.append(self.battle.record().header.id)
        self.arrangements.held = []
        for place in self.places:
            place.left_to_the_captain = False
        self.talk.forget_the_news()
        self.tell("A rematch has begun, with the same seats and fresh dice.")
        self.save()

    def ask_for_a_rematch(self, place: Place) -> None:
        """A rematch begins once every seat has asked, unless a referee is at the table to begin it."""
        if self.battle.decision is not None:
            return
        self.wanting_a_rematch.add(place)
        seats = {each for each in self.places if each.side is not None and not each.left_to_the_captain}
        has_a_referee = any(self.attendance.present[each] for each in self.places if each.role is Role.REFEREE)
        if seats <= self.wanting_a_rematch and not has_a_referee and len(self.arrangements.rematches) < MOST_REMATCHES:
            self.rematch()
        else:
            self.tell(f"{place.name} asks for a rematch.")

    # Places

    def ships_of(self, place: Place) -> list[int]:
        ships = self.battle.board.ships
        return [index for index, ship in enumerate(ships) if self.arrangements.place_of(ship.side, index) is place]

    def can_share(self, place: Place) -> bool:
        return len(self.ships_of(place)) > 1 and sum(each.side is not None for each in self.places) < MOST_PLAYERS

    def share(self, place: Place) -> Place:
        """Seat another guest on a place's side, with half of its ships."""
        assert place.side is not None
        ships = self.ships_of(place)
        new = self.arrangements.add_guest(place.side, self.battle.board.sides[place.side])
        self.give_ships(new, ships[(len(ships) + 1) // 2 :])
        return new

    def free_characters(self, side: int) -> list[str]:
        """Return the names of those who have no guest of their own, if there is room for another."""
        if sum(each.side is not None for each in self.places) >= MOST_PLAYERS:
            return []
        taken = [each.character for each in self.arrangements.places_of(side)]
        return [name for theirs, name in self.battle.characters() if theirs == side and name not in taken]

    def give_character(self, side: int, name: str) -> Place:
        """Seat a guest who rolls one character's dice, and gives their orders."""
        self.ask_in_turn((side, name), True)
        self.battle.switch_dice((side, name), True)
        new = self.arrangements.add_guest(side, name)
        new.character = name
        self.save()
        return new

    def ask_in_turn(self, someone: Someone, is_on: bool) -> None:
        self.edit(str(self.battle.order_to_ask_in_turn(someone, is_on)), giver=None)

    def give_ships(self, place: Place, ships: list[int]) -> None:
        self.arrangements.give_ships(place, ships)
        if ships:
            self.tell(
                f"{place.name} has taken over {listed([self.battle.board.ships[each].name for each in ships], 6)}."
            )
        self.save()

    def remove(self, place: Place) -> None:
        self.arrangements.remove(place)
        self.save()

    def issue_new_link(self, place: Place) -> None:
        self.arrangements.replace_key(place)
        self.attendance.has_come.discard(place)
        self.save()

    def leave_to_the_captain(self, place: Place, left: bool) -> None:
        place.left_to_the_captain = left
        self.tell(f"{place.name}: {'a captain has' if left else 'its player is back in'} the seat.")
        self.save()

    def toggle_real_dice(self, side: int) -> None:
        self.battle.real_dice = {*self.battle.real_dice} ^ {side}
        how = "rolls real dice, and types them in" if side in self.battle.real_dice else "lets the game roll"
        self.tell(f"{self.battle.board.sides[side]} {how}.")

    def set_clock(self, seconds: int) -> None:
        self.arrangements.clock = seconds
        self._clock = TurnClock()
        self.save()

    def state_of(self, place: Place) -> str:
        """Say what a side's place is doing, with its time if that is running."""
        if place.left_to_the_captain:
            return "captain"
        awaited = bool(self.wanted_of(place))
        left = self.seconds_left(place)
        clock = f" {on_a_clock(left)}" if awaited and left is not None else ""
        if place.role is Role.GUEST and not self.attendance.present[place]:
            return self.attendance.presence_of(place) + clock
        if place.character in self.station_orders.by_character:
            return "order sent"
        if self.plots.are_wanted:
            return f"plotting{clock}" if awaited else "ready"
        return f"to act{clock}" if awaited else ""

    # Talk

    def tell(self, text: str, speaker: str = "", side: int | None = None, only_for: Place | None = None) -> None:
        """A remark with no speaker is the table's own news."""
        self.talk.remarks.append(Remark(speaker, side, text, self.battle.board.turn, self.version + 1, only_for))
        self.changed()

    def point_at(self, position: int | tuple[int, int], name: str, side: int | None) -> None:
        self.talk.point_at(position, name, side)
        self.changed()

    # Who is awaited

    def seconds_left(self, place: Place) -> float | None:
        """Return the time that a place has left in this turn, or None if there is no clock."""
        clock = self.arrangements.clock
        return max(0, clock - self._clock.spent_by(place)) if clock else None

    def has_a_captain(self, place: Place) -> bool:
        return place.left_to_the_captain or self.seconds_left(place) == 0

    def wanted_of(self, place: Place) -> list[Decision]:
        """Return the decisions that a place can answer now."""
        battle = self.battle
        decision = battle.decision
        if decision is None or place.side is None or self.has_a_captain(place) or self._thinking.is_busy:
            return []
        if battle.dice_wanted and not battle.awaits_real_dice:
            return []
        decisions = self.plots.prospect(place.side).wanted if decision.can_wait else [decision]
        return [each for each in decisions if self.arrangements.place_for(each) is place]

    def awaited(self) -> list[Place]:
        return [each for each in self.places if self.wanted_of(each)]

    # Orders

    def view_for(self, decision: Decision) -> ActingView[Any]:
        battle = self.battle
        view = early_view(battle, decision, self.plots.held) if decision.can_wait else battle.view(decision.side)
        assert isinstance(view, ActingView)
        return view

    def give(
        self, place: Place, order: str, view: ActingView[Any], delegated: bool, giver: object, chosen: bool = True
    ) -> None:
        """An order is refused unless it answers a decision that is wanted of the place, as the battle now stands.

        An order is not `chosen` if a screen gave it without asking.
        """
        battle = self.battle
        asked = view.decision
        if view.step != battle.step or asked.ship not in [each.ship for each in self.wanted_of(place)]:
            raise IllegalOrder("The battle has moved on since that order was asked for.")
        if place.character and (read_common(tidy(order)) or tidy(order).lower() == FOR_GOOD):
            raise IllegalOrder(f"You give only {place.character}'s own orders.")
        if not asked.can_wait:
            step = len(battle.history.steps) + 1
            is_a_roll = battle.dice_wanted is not None
            battle.act(order, side=asked.side, step=view.step, delegated=delegated)
            if is_a_roll:
                self.rolls.note_roll(place, step)
            elif chosen and not delegated:
                self.rolls.note_order(place, step)
            self.givers[len(battle.history.steps)] = giver
            return
        twin = self.view_for(asked).fork(0)
        twin.act(order, side=asked.side)
        self.plots.hold([*self.plots.held, HeldOrder(battle.board.turn, asked.side, asked.ship, order, delegated)])

    def give_station_order(self, place: Place, order: str, view: ActingView[Any]) -> None:
        if view.step != self.battle.step:
            raise IllegalOrder("The battle has moved on since that order was asked for.")
        self.station_orders.take(place.character, order)
        self.changed()

    def held_from(self, place: Place) -> list[HeldOrder]:
        """Return the held orders that a place may still take back."""
        if self._thinking.is_busy or not self.awaited():
            return []
        return [each for each in self.plots.held if self.arrangements.place_of(each.side, each.ship) is place]

    def _void(self, orders: list[HeldOrder], cause: str) -> None:
        """Drop held orders, and tell each person who had committed one. The others hear nothing of it."""
        if not orders:
            return
        self.plots.hold([each for each in self.arrangements.held if each not in orders])
        ships = self.battle.board.ships
        for order in orders:
            if not order.delegated and (place := self.arrangements.place_of(order.side, order.ship)):
                ship = ships[order.ship].name if order.ship < len(ships) else "a ship that has gone"
                self.tell(f"{cause} voided the plot that you had committed for {ship}.", only_for=place)

    def edit(self, order: str, giver: object) -> None:
        """Give a referee's order."""
        self.check_idle()
        self.battle.act(order)
        self.givers[len(self.battle.history.steps)] = giver
        self.rewinds += 1  # an edit in the middle of a roll takes the step again

    def undo(self, name: str) -> None:
        """Take back the last order. The name is that of whoever does so."""
        self.check_idle()
        self.battle.undo()
        self.rolls.forget_orders_after(len(self.battle.history.steps) + (1 if self.battle.dice_wanted else 0))
        self.rewinds += 1
        self.tell(f"{name} took back an order.")

    def take_back_dice(self, name: str) -> None:
        """Take back the last dice that were typed in, and all that followed. The name is that of whoever does so."""
        self.check_idle()
        had_ended = self.battle.result is not None
        self.battle.act(str(TAKE_BACK))
        self.rolls.take_back()
        self.givers.pop(len(self.battle.history.steps), None)
        self.rewinds += 1
        self.tell(f"{name} took back the last dice{', so the battle goes on' if had_ended else ''}.")
        self._void(self.arrangements.held, "Taking back the dice")

    def check_idle(self) -> None:
        """A computer thinks about the live board, which must stay as it is meanwhile."""
        if self._thinking.is_busy:
            raise Refusal("The computer is thinking. Try again in a moment.")

    # What happens by itself

    def update(self, seconds: float) -> bool:
        """Give what no person need give, an order or a run of secret plots. Return whether there may be more."""
        battle = self.battle
        if battle.board.turn != self._turn:
            self._turn = battle.board.turn
            self._clock = TurnClock()
            self.changed()
        decision = battle.decision
        if self._thinking.is_busy:
            if self._wait_on_the_computer() and decision and decision.can_wait:
                self._give_the_secret_plots()
            return True
        if decision is None:
            return False
        self._void(self.plots.void_orders(), "The referee's edit")
        if awaited := self.awaited():
            self._run_the_clock(awaited, seconds)
            return False
        if battle.dice_wanted:
            self.rolls.note_roll(None, len(battle.history.steps) + 1)
            battle.act(ROLL)
        elif decision.can_wait:
            self._give_the_secret_plots()
        else:
            self._wait_on_the_computer()
        return True

    def _run_the_clock(self, awaited: list[Place], seconds: float) -> None:
        """The clock does not run for a guest who has yet to come, nor at first for one who is catching up."""
        if not self.arrangements.clock:
            return
        for place in awaited:
            if place.role is Role.HOST or place in self.attendance.has_come:
                self._clock.run(place, seconds, place in self.attendance.catching_up)
                if self.seconds_left(place) == 0:
                    self.tell(f"{place.name} ran out of time in turn {self._turn}, and a captain finished it.")

    def _give_the_secret_plots(self) -> None:
        """Nobody is awaited, so they go in one run, with no looking ahead after each.

        If the host stops before the table is saved, those that were given are ones that the battle no longer asks for.
        """
        battle = self.battle
        turn = battle.board.turn
        held = self.plots.held
        for _ in range(len(battle.board.ships)):  # a user's own player might never stop giving orders
            decision = battle.decision
            if not (decision and decision.can_wait and battle.board.turn == turn):
                break
            place = self.arrangements.place_of(decision.side, decision.ship)
            if order := next((each for each in held if (each.side, each.ship) == (decision.side, decision.ship)), None):
                held.remove(order)
                with suppress(IllegalOrder):
                    battle.act(order.order, side=order.side, delegated=order.delegated)
                    self.givers.pop(len(battle.history.steps), None)
            elif (place and not self.has_a_captain(place)) or not self._wait_on_the_computer():
                break
        if held != self.arrangements.held:
            self.plots.hold(held)

    def _wait_on_the_computer(self) -> bool:
        """Return whether it has answered."""
        has_answered = self._thinking.carry_on()
        if has_answered:
            self.givers.pop(len(self.battle.history.steps), None)
        return has_answered
