"""People at one screen: whose secrets it may show, when it changes hands, and what each has yet to hear."""

from typing import Any

from game.captains import FRIEND
from game.engine import events
from game.engine.board import Decision
from game.engine.events import Event
from game.engine.rollers import Someone
from game.engine.view import Account, ActingView, Onlooker, Viewer
from game.play.battle import Battle


class Sitting:
    """The window and the terminal each keep one. It draws nothing, and reads no input."""

    may_referee = True  # the people at the screen own the battle

    def __init__(self, battle: Battle, *, recorded: bool = True) -> None:
        self.battle = battle
        self.seated: Viewer = Onlooker.PUBLIC
        self.first_news = self._since_last_order() if battle.recorder else 0  # as a count of events
        self.revealing = False  # secret plots are all in, and everyone is to look
        self._told = self.first_news
        self.delegation = battle.delegation
        if recorded and battle.recorder is None:
            battle.record()

    def _since_last_order(self) -> int:
        """Where the news begins for whoever opens a record: the person to act, or else any of the people."""
        battle = self.battle
        steps = battle.history.steps
        readers = [self.decision.side] if self.decision else self.sides
        last_orders = {step.side: number for number, step in enumerate(steps) if not step.unattended}
        last_known = min((last_orders.get(side, 0) for side in readers), default=len(steps) - 1)
        if battle.seen_before:  # whoever had the file may have given an order in the reader's name
            last_known = min(last_known, battle.seen_before - 1)
        return battle.history.ends[last_known]

    @property
    def account(self) -> Account:
        """All that the screen may show."""
        return self.battle.account(self.seated)

    @property
    def sides(self) -> list[int]:
        """Those that are played at this screen."""
        return self.battle.people

    def commands(self, index: int) -> bool:
        """Whether a ship takes its orders from this screen, and from no other."""
        battle = self.battle
        side = battle.board.ships[index].side
        return side in self.sides and battle.player_names[side] != FRIEND

    @property
    def decision(self) -> Decision | None:
        """The one that somebody at this screen is to answer now."""
        battle = self.battle
        decision = battle.decision
        if battle.dice_wanted:
            return decision if battle.awaits_real_dice else None
        return decision if decision and decision.side in self.sides else None

    @property
    def hand_over(self) -> int | None:
        """The side that must sit down before the battle can go on, if there is one."""
        decision = self.decision
        if decision is None or decision.side == self.seated or decision.side not in self.sides:
            return None
        if self.battle.by_file and self.battle.dice_wanted:  # a step cannot travel until it has all its dice
            return None
        shared = len(self.sides) > 1
        return decision.side if shared and (decision.secret or self.battle.by_file) else None

    def sit_down(self) -> None:
        """The side to act takes the screen."""
        assert self.decision
        self.seated = self.decision.side

    def ask(self) -> ActingView[Any]:
        """The view of the person to act, once any hand-over is done."""
        decision = self.decision
        assert decision and self.hand_over is None
        if decision.secret and decision.side in self.sides:
            self.sit_down()
        return self._view_for(decision)

    def _view_for(self, decision: Decision) -> ActingView[Any]:
        view = self.battle.view(decision.side)
        assert isinstance(view, ActingView)
        return view

    def give(self, order: str, view: ActingView[Any]) -> bool:
        """Answer the decision of a view. Return whether the screen must now forget all that it showed of it."""
        told = self._act(order, view, delegated=self.delegation.covers(view.board, view.decision))
        return self._leave_secrets(view.decision, view.board.turn, told)

    def _act(self, order: str, view: ActingView[Any], delegated: bool) -> list[Event]:
        return self.battle.act(order, side=view.side, step=view.step, delegated=delegated)

    def referee(self, order: str) -> None:
        self.battle.act(order)
        self._told = min(self._told, len(self.account) - 1)  # dice that are taken back take their events with them

    def may_switch(self, someone: Someone) -> bool:
        """Whether this screen may say how a character rolls and takes orders."""
        return self.may_referee

    def characters(self) -> list[Someone]:
        return sorted(filter(self.may_switch, self.battle.characters()), key=lambda someone: someone[0])

    def ask_in_turn(self, someone: Someone, is_on: bool) -> None:
        self.referee(str(self.battle.order_to_ask_in_turn(someone, is_on)))

    def _leave_secrets(self, answered: Decision, turn: int, told: list[Event]) -> bool:
        battle = self.battle
        following = self.decision
        goes_on = following and following.secret and following.side == answered.side and battle.board.turn == turn
        if goes_on or not answered.secret or len(self.sides) < 2:
            return False
        if not battle.by_file:
            self.seated = Onlooker.PUBLIC
            self.revealing = any(isinstance(event, events.Reveal) for event in told)
        return True

    def undo_barred(self) -> str | None:
        return self.battle.undo_barred()

    def _undo_one(self) -> None:
        self.battle.undo()

    def undo(self) -> None:
        """Back to an order of the person's own, past any that their captains have given since."""
        self._undo_one()
        while self.decision and self.delegation.covers(self.battle.board, self.decision) and not self.undo_barred():
            self._undo_one()
        self._told = len(self.account)

    def news(self) -> list[Event]:
        """The lines of the log that have not been told yet."""
        account = self.account
        news = [event for event in account.between(self._told) if event.text]
        self._told = len(account)
        return news

    def secrets(self) -> list[Event]:
        """What only the seated side knows of this turn: its own plots, and any that its telepaths have read."""
        account = self.account
        since = account.turn_starts[-1] if account.turn_starts else 0
        return [event for event in account.between(since) if event.secret_of is not None]

    def last_blows(self) -> list[str]:
        """The shots and harm that followed the last order, for a hand-over screen that would cover them."""
        ends = self.battle.history.ends
        since = self.battle.account(Onlooker.PUBLIC).between(ends[max(0, len(ends) - 2)])
        blows = (event for event in since if isinstance(event, events.Attack | events.Damage | events.Out))
        return [event.text for event in blows if event.text]

    def notices(self) -> list[str]:
        """What the players have yet to be told about the battle and its file."""
        notices = self.battle.notices
        self.battle.notices = []
        return notices
