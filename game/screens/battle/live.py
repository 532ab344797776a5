"""A battle under way in a screen: it plays the events, asks people for orders, and lets computer players think."""

import time
from typing import Any

from game.captains import HUMAN
from game.engine.board import Decision
from game.engine.referee import TAKE_BACK
from game.engine.view import ActingView
from game.errors import IllegalOrder
from game.play.battle import Battle
from game.play.progress import Best, note_result
from game.play.sitting import Sitting
from game.play.thinking import Thinking
from game.rules.boarding.rounds import SquadOrders
from game.rules.psionics import Psionics
from game.screens.app import App, Screen
from game.screens.battle.hints import Hints
from game.screens.battle.onward import start_again, ways_on
from game.screens.battle.refereeing import Refereeing, Tools
from game.screens.battle.result import Outcome
from game.screens.stage.layout import Stage
from game.screens.stage.mode import Prompt
from game.screens.stage.modes import open_mode
from game.screens.stage.offers import OfferPrompt
from game.screens.stage.prompts import LostPlot, RealDice
from game.screens.stage.squads import Squads

SKIPPING_PACE = 4
THINKING_PER_FRAME = 0.003


def is_legal(order: str | None, view: ActingView[Any]) -> bool:
    try:
        view.fork().act(order or "")
    except IllegalOrder:
        return False
    return True


class LiveBattle(Screen):
    """It shows nothing: `BattleScreen` does."""

    recorded = True

    def __init__(self, app: App, battle: Battle, sitting: Sitting | None = None) -> None:
        super().__init__(app)
        self.battle = battle
        self.sitting = sitting or Sitting(battle, recorded=self.recorded)
        self.mode = open_mode(battle.rules.name, self.sitting.account, self.sitting.first_news)
        self.stage = Stage(app, self.mode)
        self.playback = self.mode.playback
        self.prompt: Prompt | None = None
        self.asked: ActingView[Any] | None = None  # the view that the prompt answers
        self.handing_over = False
        self.thinking = Thinking(battle, HUMAN)
        self.pace = 1.0
        self.over = False
        self.outcome: Outcome | None = None
        self._best: Best | None = None
        self._hints = Hints(self.think_of_hint)
        self._set_aside: tuple[Prompt, int | None] | None = None  # with the step, if any, at which it still holds
        self.tools: Tools | None = None  # while the referee is at work
        app.tell_of_files(self.sitting.notices())

    @property
    def unsaved(self) -> str:
        if self.battle.by_file and self.battle.dice_wanted:
            return "the order whose dice you are rolling"
        prompt = self._set_aside[0] if self._set_aside else self.prompt
        return "the order that you have not committed" if prompt and prompt.edited else ""

    @property
    def occasion(self) -> object:
        return self, self.battle.step, self.prompt, self.handing_over, self.sitting.revealing, self.over

    def update(self, seconds: float) -> bool:
        if self.sitting.revealing:
            return False
        moving = self.stage.update(seconds, self.pace) | self._hints.update(self.prompt)
        deadline = time.perf_counter() + THINKING_PER_FRAME
        while self.playback.caught_up and not (self.prompt or self.handing_over or self.over):
            moving |= self.keeps_busy
            if not self.take_next_decision(deadline):
                break
            self.stage.update(0)
        if notices := self.sitting.notices():
            self.app.tell_of_files(notices)
        return moving

    @property
    def keeps_busy(self) -> bool:
        """Whether frames are needed while there is no prompt."""
        return True

    def take_next_decision(self, deadline: float) -> bool:
        """Return False if this frame can do no more."""
        decision = self.battle.decision
        if decision is None:
            self.over = True
            self.conclude()
            self.outcome = self.make_outcome()
            self.stage.drawer_open = False
        elif self.tools and not self.thinking.is_busy:
            self.prompt = Refereeing(self.mode, self.battle, self.tools, decision, self.edit)
        elif self.sitting.decision:
            self._ask()
        else:
            return self.wait_for_others(decision, deadline)
        return time.perf_counter() < deadline

    def wait_for_others(self, decision: Decision, deadline: float) -> bool:
        """Let the computer think. Return False if this frame can do no more."""
        self.thinking.carry_on(deadline - time.perf_counter())
        return time.perf_counter() < deadline

    def _ask(self) -> None:
        self.handing_over = self.sitting.hand_over is not None
        if self.handing_over:
            return
        view = self.asked = self.sitting.ask()
        decision = view.decision
        self.show_own_view()
        if self.sitting.delegation.covers(view.board, decision) and not self._seal_is_lost:
            self.give(str(self.sitting.delegation.order(view)))
            return
        wanted = self.battle.dice_wanted
        if wanted:
            prompt: Prompt = RealDice(view.board, decision, self.give, wanted, self.mode.die_faces(wanted.kind))
        else:
            prompt = self.make_prompt(view)
        prompt = self._with_earlier_draft(prompt, view)
        if not prompt.edited and (order := self.automatic(prompt)):
            self.give(order)
        else:
            self.prompt = prompt
            self.pace = 1
            if prompt.follows_ship:
                self.mode.selected = decision.ship

    @property
    def _seal_is_lost(self) -> bool:
        """A seal that this computer keeps is opened without asking, so any other is lost or is elsewhere."""
        return bool(self.battle.unsealing and self.battle.unsealing.digest)

    def show_own_view(self) -> None:
        self.playback.show(self.sitting.account)

    def set_draft_aside(self) -> None:
        """It comes back with the next prompt, if it still can."""
        if self.prompt and self.asked and not isinstance(self.prompt, Refereeing):
            self._set_aside = self.prompt, self.asked.step
        self.prompt = None

    def _with_earlier_draft(self, prompt: Prompt, view: ActingView[Any]) -> Prompt:
        """What was drafted before the referee stepped in comes back, if the rules still allow it."""
        if self._set_aside is None:
            return prompt
        earlier, step = self._set_aside
        self._set_aside = None
        if step == view.step:
            return earlier
        if earlier.edited:
            same = (earlier.decision.kind, earlier.decision.ship) == (prompt.decision.kind, prompt.decision.ship)
            if same and is_legal(earlier.order(), view):
                prompt.carry_over(earlier)
            else:
                self.app.notify("After those edits, your draft can no longer be given.")
        return prompt

    def make_prompt(self, view: ActingView[Any]) -> Prompt:
        decision = view.decision
        if self._seal_is_lost:
            return LostPlot(decision, self.give)
        if decision.kind == SquadOrders.KIND:
            return Squads(self.mode, view, self.give)
        if decision.kind == Psionics.KIND:
            return OfferPrompt(self.mode.name, view, self.give)
        return self.mode.prompt(view, self.give)

    def automatic(self, prompt: Prompt) -> str | None:
        self.pace = SKIPPING_PACE
        return prompt.automatic()

    def think_of_hint(self) -> tuple[str, str]:
        """An order and its reason. This runs as a job."""
        return self.battle.hint()

    def conclude(self) -> None:
        """Called once, when the battle ends."""
        self._best = note_result(self.battle) if self.battle.whole else None

    def _sit_down(self) -> None:
        self.sitting.sit_down()
        self.playback.show(self.sitting.account)
        self.handing_over = False

    def give(self, order: str) -> None:
        """Answer the prompt. The screen keeps nothing of a secret order, unless its side has another to give."""
        assert self.asked
        must_forget = self.sitting.give(order, self.asked)
        self.drop_prompt()
        if must_forget:
            self.playback.show(self.sitting.account)
            self.mode.forget()
            self.stage.forget()

    def give_aside(self, order: str) -> bool:
        """Give an order that may leave the same decision open. Return whether it has, and so the draft stands."""
        prompt = self.prompt
        assert prompt
        steps = len(self.battle.history.steps)
        self.give(order)
        following = self.sitting.decision
        rolled = any(step.dice for step in self.battle.history.steps[steps:])
        asked = prompt.decision.kind, prompt.decision.ship
        if following is None or (following.kind, following.ship) != asked or rolled:
            return False
        self.prompt = prompt
        self.asked = self.sitting.ask()
        self._skip()
        return True

    def edit(self, order: str) -> None:
        """Give an order as the referee."""
        self.sitting.referee(order)
        self.drop_prompt()

    def drop_prompt(self) -> None:
        self.prompt = None
        self.app.notify("")  # it was about the last decision

    def undo_order(self) -> None:
        self.sitting.undo()
        self._go_back()

    def _take_back_dice(self) -> None:
        self.sitting.referee(str(TAKE_BACK))
        self.over = False
        self._go_back()

    def _go_back(self) -> None:
        self.mode.take_back()
        self.playback.seek(len(self.playback.account))
        self.prompt = None

    def _skip(self) -> None:
        self.playback.seek(len(self.playback.account))

    def make_outcome(self) -> Outcome | None:
        ways = ways_on(self.app, self.battle, self.rematch)
        return Outcome(self.battle, ways, ["Your best result yet!"] if self._best else [])

    def rematch(self) -> None:
        start_again(self.app, self.battle, self.battle.seats)

    @property
    def giving_orders(self) -> bool:
        """Whether a player is being asked for an order, not for dice or a referee's edit."""
        return self.prompt is not None and not (self.battle.dice_wanted or self.tools)
