"""The course of a battle on a screen: it plays the events, asks people for orders, and lets the computer think."""

import time
from typing import Any

from game.captains import HUMAN
from game.engine.board import Decision, Result
from game.engine.orders import Order
from game.engine.referee import TAKE_BACK
from game.engine.view import ActingView
from game.play.battle import Battle
from game.play.drafting.edits import edit_of
from game.play.progress import Best, note_result, why_uncounted
from game.play.sitting import Sitting
from game.play.thinking import Thinking
from game.rules.boarding.rounds import SquadOrders
from game.rules.psionics import Psionics
from game.screens.app import App, Screen
from game.screens.battle.characters import CharacterChoices
from game.screens.battle.concentration import Concentration
from game.screens.battle.fleet_orders import Helms
from game.screens.battle.hints import Hints, carry_over
from game.screens.battle.onward import ways_on
from game.screens.battle.refereeing import Refereeing, RefereeTools
from game.screens.battle.result import ResultPanel
from game.screens.battle.rulings import GiveModifier
from game.screens.missed_puzzles import MissedPuzzles
from game.screens.stage.layout import Stage
from game.screens.stage.mode import Prompt
from game.screens.stage.modes import open_mode
from game.screens.stage.offers import OfferPrompt
from game.screens.stage.prompts import Answer, Choose, RealDice
from game.screens.stage.squads import Squads
from game.ui.nodes import Action

SKIPPING_PACE = 4
THINKING_PER_FRAME = 0.003


class BattleFlow(Screen):
    """All that a `BattleScreen` does, apart from showing itself."""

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
        self.result_panel: ResultPanel | None = None
        self._best: Best | None = None
        self._concluded: Result | None = None
        self._hints = Hints(self.think_of_hint)
        self._concentration = Concentration(app, self.mode, self.sitting, self._make_way_for_an_order)
        self._helms = Helms(app, self.mode, self.sitting, self._concentration, self._heed_the_helms)
        self.draft_aside: tuple[Prompt, int | None] | None = None  # with the step, if any, at which it still holds
        self.tools: RefereeTools | None = None  # while the referee is at work
        app.tell_of_files(self.sitting.notices())

    @property
    def unsaved(self) -> str:
        if self.battle.by_file and self.battle.dice_wanted:
            return "the order whose dice you are rolling"
        prompt = self.draft_aside[0] if self.draft_aside else self.prompt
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
        if self.over and self.result_panel:
            moving |= self.result_panel.update()
        return moving

    @property
    def keeps_busy(self) -> bool:
        """It says whether frames are needed while there is no prompt."""
        return True

    def take_next_decision(self, deadline: float) -> bool:
        """Return False if this frame can do no more."""
        decision = self.battle.decision
        if self.tools and not self.thinking.is_busy:
            self.prompt = Refereeing(self.app, self.mode, self.battle, self.tools, self.edit)
        elif decision is None:
            self._show_the_result()
        elif self.sitting.decision:
            self._ask()
        else:
            return self.wait_for_others(decision, deadline)
        return time.perf_counter() < deadline

    def _show_the_result(self) -> None:
        """It is shown again after any edit that follows it."""
        self.over = True
        if self._concluded != self.battle.result:
            self._concluded = self.battle.result
            self.conclude()
        self.result_panel = self.make_result_panel()
        self.stage.drawer_open = False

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
        wanted = self.battle.dice_wanted
        if not (wanted or self._seal_is_lost) and (fleet_order := self._concentration.take_order(decision.side)):
            self.give(str(fleet_order))
            return
        if self.sitting.delegation.covers(view.board, decision) and not self._seal_is_lost:
            self.give(str(self.sitting.delegation.order(view)))
            return
        if wanted:
            faces = self.mode.die_faces(wanted.kind)
            modify = self._open_the_modifier if self.sitting.may_referee else None
            prompt: Prompt = RealDice(view.board, decision, self.give, wanted, faces, modify)
        else:
            prompt = self.make_prompt(view)
        prompt = self._with_earlier_draft(prompt, view)
        if not prompt.edited and (order := self.automatic(prompt)):
            prompt.give(order)
        else:
            self.prompt = prompt
            self.pace = 1
            if prompt.follows_ship:
                self.mode.selected = decision.ship

    def _open_the_modifier(self) -> None:
        self.app.open(GiveModifier(self.app, self.battle, 0, lambda words: self.edit(str(edit_of(*words)))))

    def _open_the_characters(self) -> None:
        """What is being asked for may change, so it is asked afresh."""
        self.set_draft_aside()
        self.app.open(CharacterChoices(self.app, self.sitting))

    @property
    def open_characters(self) -> Action | None:
        return self._open_the_characters if self.sitting.characters() else None

    @property
    def _seal_is_lost(self) -> bool:
        """A seal that this computer keeps is opened without asking, so any other is lost or is elsewhere."""
        return bool(self.battle.unsealing and self.battle.unsealing.digest)

    def show_own_view(self) -> None:
        self.playback.show(self.sitting.account)

    def set_draft_aside(self) -> None:
        """The draft comes back with the next prompt, if it still can."""
        if self.prompt and self.asked and not isinstance(self.prompt, Refereeing):
            self.draft_aside = self.prompt, self.asked.step
        self.prompt = None

    def _with_earlier_draft(self, prompt: Prompt, view: ActingView[Any]) -> Prompt:
        """What was drafted before the referee stepped in comes back, if the rules still allow it."""
        if self.draft_aside is None:
            return prompt
        earlier, step = self.draft_aside
        self.draft_aside = None
        if step == view.step:
            return earlier
        if earlier.edited and not carry_over(earlier, prompt, view):
            self.app.notify("After those edits, your draft can no longer be given.")
        return prompt

    def make_prompt(self, view: ActingView[Any]) -> Prompt:
        decision = view.decision
        if self._seal_is_lost:
            about = "The others' plots are in the file by now, so it is too late for another."
            return Choose(decision, self.give, [Answer(decision.options[0], "Let it coast", about)])
        if decision.kind == SquadOrders.KIND:
            return Squads(self.mode, view, self.give, self.open_characters)
        if decision.kind == Psionics.KIND:
            return OfferPrompt(self.mode, view, self.give)
        return self.mode.prompt(view, self.give)

    def automatic(self, prompt: Prompt) -> Order | str | None:
        self.pace = SKIPPING_PACE if prompt.hurries else 1
        return prompt.automatic()

    def think_of_hint(self) -> tuple[str, str]:
        """Return an order and its reason. This runs as a job."""
        return self.battle.hint()

    def conclude(self) -> None:
        """This is called once, when the battle ends."""
        self._best = note_result(self.battle)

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

    def _give_aside(self, order: Order) -> bool:
        """Give an order that may leave the same decision open. Return whether it has, and so the draft stands."""
        prompt = self.prompt
        assert prompt
        steps = len(self.battle.history.steps)
        prompt.give(order)
        following = self.sitting.decision
        rolled = any(step.dice for step in self.battle.history.steps[steps:])
        if following is None or (following.kind, following.ship) != (prompt.decision.kind, prompt.index) or rolled:
            return False
        self.prompt = prompt
        self.asked = self.sitting.ask()
        self.skip()
        return True

    def edit(self, order: str) -> None:
        """Give an order as the referee."""
        self.sitting.referee(order)
        self.drop_prompt()

    def drop_prompt(self) -> None:
        """A notice goes with the decision that it was about, but outlasts an order that needed no asking."""
        if self.prompt:
            self.app.notify("")
        self.prompt = None

    def undo_order(self) -> None:
        self.sitting.undo()
        self.go_back()

    def take_back_dice(self) -> None:
        self.sitting.referee(str(TAKE_BACK))
        self.go_back()

    def go_back(self) -> None:
        self.mode.take_back()
        self.skip()
        self.prompt = None
        self.over = False

    def skip(self) -> None:
        self.playback.seek(len(self.playback.account))

    def make_result_panel(self) -> ResultPanel | None:
        remark = "Your best result yet!" if self._best else why_uncounted(self.battle)
        return ResultPanel(self.battle, ways_on(self.app, self.battle), [remark], MissedPuzzles(self.app, self.battle))

    @property
    def giving_orders(self) -> bool:
        """It says whether a player is being asked for an order, and not for dice or a referee's edit."""
        return self.prompt is not None and not (self.battle.dice_wanted or self.tools)

    def _heed_the_helms(self) -> None:
        """If the ship that is being asked has been handed over, its captain answers."""
        prompt = self.prompt
        if prompt and self.giving_orders and self.sitting.delegation.covers(self.battle.board, prompt.decision):
            self.prompt = None

    def _make_way_for_an_order(self, side: int) -> None:
        """A fleet's order is given at once if that side is being asked, and its draft comes back afterwards."""
        if self.prompt and self.giving_orders and self.prompt.decision.side == side:
            self.draft_aside = self.prompt, None
            self.prompt = None

    def _toggle_referee(self) -> None:
        self.set_draft_aside()
        self.over = False
        tools = RefereeTools(self._toggle_referee, self.take_back_dice, self.open_characters)
        self.tools = None if self.tools else tools
