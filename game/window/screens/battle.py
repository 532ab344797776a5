"""A live battle: shows its events, asks people for orders, and lets computer players think."""

import time
from concurrent.futures import Future, wait
from functools import partial
from typing import Any

from pygame import FRect

from game.captains import HUMAN
from game.drawing.deck import deck_in_view
from game.engine.board import Decision, Ship
from game.engine.orders import Order
from game.engine.referee import TAKE_BACK
from game.engine.standing import standing_orders
from game.engine.view import ActingView
from game.errors import IllegalOrder, Refusal
from game.folders import asset
from game.play.battle import Battle
from game.play.sitting import Sitting
from game.rules.boarding.rounds import SquadOrders
from game.rules.psionics import Psionics
from game.window.app import App, Screen
from game.window.controls import Action, Controls, Row, Style
from game.window.deck import Squads
from game.window.mode import Mode, Prompt
from game.window.modes import open_mode
from game.window.offers import OfferPrompt
from game.window.progress import Best, note_result
from game.window.prompts import RealDice
from game.window.refereeing import Refereeing, Tools
from game.window.roster import Command
from game.window.screens.dialogs import Help, SettingsDialog
from game.window.screens.fleet_orders import FleetOrders
from game.window.screens.foot import Button, draw_ending, draw_prompt, draw_waiting
from game.window.screens.handover import draw_hand_over, draw_reveal
from game.window.screens.onward import start_again, ways_on
from game.window.screens.pause import PauseMenu, StandingOrders, ways_to_surrender
from game.window.screens.record_sheet import RecordSheet
from game.window.screens.result import ResultDialog
from game.window.screens.thinking import THINKING_PER_FRAME, Hints, thinker
from game.window.stage import Stage

SKIPPING_PACE = 4


def is_legal(order: str | None, view: ActingView[Any]) -> bool:
    try:
        view.fork().act(order or "")
    except IllegalOrder:
        return False
    return True


class BattleScreen(Screen):
    """Lessons, campaigns and the like change the methods that have no underscore."""

    recorded = True
    hinted = True
    delegated = True  # whether ships may be handed to their captains
    extra_foot = 0  # the height that `draw_foot` wants beyond a prompt's
    corner_width = 286  # that `draw_corner` wants
    cost_of_surrender = ""
    final = False  # whether the result stands, with no taking back of dice

    def __init__(self, app: App, battle: Battle, sitting: Sitting | None = None) -> None:
        super().__init__(app)
        self.battle = battle
        self.sitting = sitting or Sitting(battle, recorded=self.recorded)
        self.mode = open_mode(battle.rules.name, self.sitting.account, self.sitting.first_news)
        self.stage = Stage(app, self.mode)
        self.playback = self.mode.playback
        self.prompt: Prompt | None = None
        self.view: ActingView[Any] | None = None  # that the prompt answers
        self.handing_over = False
        self._thought: Future[Order | str | None] | None = None
        self.pace = 1.0
        self.over = False
        self._best: Best | None = None
        self._hints = Hints(app, self.think_of_hint)
        self._set_aside: tuple[Prompt, int | None] | None = None  # with the step, if any, at which it still holds
        self.tools: Tools | None = None  # while the referee is at work
        app.notify(" ".join(self.sitting.notices()))

    def keep_it_simple(self) -> None:
        """Show only what a beginner needs, until the rest is asked for."""

        def show_all() -> None:
            self.mode.show_all = None
            self.app.change("all_controls", True)

        self.mode.show_all = show_all

    def _command(self) -> Command | None:
        if not self.delegated or self.over:
            return None
        ships = set(filter(self.sitting.commands, range(min(len(self.mode.board.ships), len(self.battle.board.ships)))))
        return Command(ships, self.sitting.delegation, self._heed_the_roster, self._open_fleet_orders)

    def _heed_the_roster(self) -> None:
        """If the ship that is being asked has been handed over, its captain answers."""
        if (
            self.giving_orders
            and self.prompt
            and self.sitting.delegation.covers(self.battle.board, self.prompt.decision)
        ):
            self.prompt = None

    def _open_fleet_orders(self, side: int) -> None:
        board = self.mode.board
        ships = filter(self.sitting.commands, board.in_the_fight())
        if fleet := [index for index in ships if board.ships[index].side == side]:
            self.app.open(FleetOrders(self.app, board, self.sitting.delegation, fleet, self._heed_the_roster))

    @property
    def unsaved(self) -> str:
        if self.battle.by_file and self.battle.dice_wanted:
            return "the order whose dice you are rolling"
        prompt = self._set_aside[0] if self._set_aside else self.prompt
        return "the order that you have not committed" if prompt and prompt.edited else ""

    @property
    def occasion(self) -> object:
        return self, self.battle.step, self.prompt, self.handing_over, self.sitting.revealing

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
            self.app.notify(" ".join(notices))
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
            self.show_result()
        elif self.tools and not self._thought:
            self.prompt = Refereeing(self.mode, self.battle, self.tools, decision, self.edit)
        elif self.sitting.decision:
            self._ask()
        else:
            return self.wait_for_others(decision, deadline)
        return time.perf_counter() < deadline

    def wait_for_others(self, decision: Decision, deadline: float) -> bool:
        """Let the computer think. Return False if this frame can do no more."""
        self._thought = self._thought or thinker.submit(self.battle.computer_order)
        if wait([self._thought], max(0, deadline - time.perf_counter())).done:
            self._obey_computer(self._thought, decision)
        return time.perf_counter() < deadline

    def _obey_computer(self, thought: Future[Order | str | None], decision: Decision) -> None:
        self._thought = None
        try:
            if (order := thought.result()) is not None:
                self.battle.act_for_computer(order)
        except Refusal as refusal:
            self.battle.seat([HUMAN if side == decision.side else seat for side, seat in enumerate(self.battle.seats)])
            self.app.notify(f"{refusal} That side is now yours to play.")

    def _ask(self) -> None:
        self.handing_over = self.sitting.hand_over is not None
        if self.handing_over:
            return
        view = self.view = self.sitting.ask()
        decision = view.decision
        self.show_own_view()
        if self.sitting.delegation.covers(view.board, decision):
            self.give(str(self.sitting.delegation.order(view)))
            return
        wanted = self.battle.dice_wanted
        prompt = RealDice(view.board, decision, self.give, wanted) if wanted else self.make_prompt(view)
        prompt = self._with_earlier_draft(prompt, view)
        if not prompt.edited and (order := self.automatic(prompt)):
            self.give(order)
        else:
            self.prompt = prompt
            self.pace = 1
            if prompt.follows_ship:
                self.mode.selected = decision.ship

    def show_own_view(self) -> None:
        self.playback.show(self.sitting.account)

    def set_draft_aside(self) -> None:
        """It comes back with the next prompt, if it still can."""
        if self.prompt and self.view and not isinstance(self.prompt, Refereeing):
            self._set_aside = self.prompt, self.view.step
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
                self.app.notify(f"After those edits, the draft ({earlier.order()}) can no longer be given.")
        return prompt

    def make_prompt(self, view: ActingView[Any]) -> Prompt:
        decision = view.decision
        if decision.kind == SquadOrders.KIND:
            return Squads(view, self.give)
        if decision.kind == Psionics.KIND:
            return OfferPrompt(self.mode.name, view, self.give)
        return self.mode.prompt(view, self.give)

    def automatic(self, prompt: Prompt) -> str | None:
        self.pace = SKIPPING_PACE
        return prompt.automatic()

    def think_of_hint(self) -> tuple[str, str]:
        """An order and its reason. This runs in another thread."""
        return self.battle.hint()

    def conclude(self) -> None:
        """Called once, when the battle ends."""
        self._best = note_result(self.battle) if self.battle.whole else None

    def draw_on_board(self, ui: Controls) -> None:
        """Draw above the ships."""

    def _sit_down(self) -> None:
        self.sitting.sit_down()
        self.playback.show(self.sitting.account)
        self.handing_over = False

    def give(self, order: str) -> None:
        """Answer the prompt. The screen keeps nothing of a secret order, unless its side has another to give."""
        assert self.view
        must_forget = self.sitting.give(order, self.view)
        self.drop_prompt()
        if must_forget:
            self.playback.show(self.sitting.account)
            self.mode.forget()
            self.stage.log.bottom = None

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
        self.view = self.sitting.ask()
        self._skip()
        return True

    def edit(self, order: str) -> None:
        """Give an order as the referee."""
        self.sitting.referee(order)
        self.drop_prompt()

    def drop_prompt(self) -> None:
        self.prompt = None
        trouble = self.battle.recorder.trouble if self.battle.recorder and self.app.at_home else None
        self.app.notify(trouble or "")  # any hint is stale now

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

    def _open_sheet(self) -> None:
        self.app.open(RecordSheet(self.app, self.battle, self.mode.selected, self.edit))

    def _toggle_referee(self) -> None:
        self.set_draft_aside()
        self.tools = None if self.tools else Tools(self._toggle_referee, self._open_sheet, self._take_back_dice)

    def _skip(self) -> None:
        self.playback.seek(len(self.playback.account))

    def show_result(self) -> None:
        ways = ways_on(self.app, self.battle, self.rematch)
        self.app.open(ResultDialog(self.app, self.battle, ways, ["Your best result yet!"] if self._best else []))

    def rematch(self) -> None:
        start_again(self.app, self.battle, self.battle.seats)

    def draw(self, ui: Controls) -> None:
        if self.sitting.revealing:
            draw_reveal(ui, partial(setattr, self.sitting, "revealing", False))
            return
        if self.handing_over:
            draw_hand_over(ui, self.sitting, self._sit_down, self._open_menu)
            return
        self.stage.roster.command = self._command()
        fighting_aboard = deck_in_view(self.mode.board, self.mode.selected) is not None
        height = (Mode.foot if fighting_aboard else self.mode.foot) + self.extra_foot
        corner, foot = self.stage.draw(ui, self.shown_prompt, self.corner_width, height)
        self.draw_on_board(ui)
        self.draw_corner(ui, corner)
        self.draw_foot(ui, foot)

    @property
    def shown_prompt(self) -> Prompt | None:
        return self.prompt

    def menu_entries(self) -> dict[str, Action]:
        """Those that any battle has."""
        entries: dict[str, Action] = {"Settings": lambda: self.app.open(SettingsDialog(self.app))}
        if self.prompt and self.giving_orders:
            entries |= ways_to_surrender(self.app, self.sitting, self.prompt, self.cost_of_surrender)
        return entries

    def _open_menu(self) -> None:
        self.app.open(self.pause_menu())

    def pause_menu(self) -> PauseMenu:
        app = self.app
        entries = self.menu_entries() | {"Main menu": partial(app.unless_unsaved, app.go_home)}
        note = "Every order is saved as you give it. Continue, in the main menu, brings you back."
        recorder = self.battle.recorder
        return PauseMenu(app, self.battle.scenario.title, entries, note, recorder.trouble if recorder else None)

    def _open_help(self) -> None:
        scenario = self.battle.scenario
        topics = (("This battle", scenario.briefing or scenario.title), *asset("help")[self.mode.name].items())
        self.app.open(Help(self.app, "How to play", topics))

    def _open_standing_orders(self) -> None:
        self.app.open(StandingOrders(self.app, self._deciding_ship, self.give_aside))

    def _deciding_ship(self) -> Ship:
        assert self.view
        ship: Ship = self.view.board.ships[self.view.decision.ship]
        return ship

    @property
    def giving_orders(self) -> bool:
        """Whether a player is being asked for an order, not for dice or a referee's edit."""
        return self.prompt is not None and not (self.battle.dice_wanted or self.tools)

    def draw_corner(self, ui: Controls, corner: Row) -> None:
        ui.button(corner.take_last(64), "Menu", self._open_menu, key="" if "Esc" in ui.keys else "Esc", size=13)
        ui.button(corner.take_last(56), "Help", self._open_help, key="F1", size=13)
        if show_all := self.mode.show_all:
            tip = "Plot step by step, use the autopilot, aim for a part of the enemy, and more."
            ui.button(Row(corner.rest).take_last(110), "All controls", show_all, tip=tip, size=13)
        with self.mode.for_the_seasoned(ui):
            self._draw_orders_and_referee(ui, corner)

    def _draw_orders_and_referee(self, ui: Controls, corner: Row) -> None:
        has_standing = self.giving_orders and standing_orders(self.mode.board.ships[0])
        orders = self._open_standing_orders if has_standing else None
        ui.button(corner.take_last(74), "Orders", orders, key="F4", tip="What this ship does without asking.", size=13)
        if not self.sitting.may_referee:
            return
        tip = "Change any ship, store or person, take back dice, and switch real dice on or off."
        referee = None if self.over else self._toggle_referee
        style: Style = "chosen" if self.tools else "plain"
        ui.button(corner.take_last(72), "Referee", referee, key="F8", tip=tip, size=13, style=style)

    def undo_barred(self) -> str | None:
        return self.sitting.undo_barred()

    def _undo_button(self, prompt: Prompt) -> Button:
        if prompt.edited:
            return Button("Undo", prompt.undo, "Backspace", "Take back the last edit.")
        if barred := self.undo_barred():
            take_back = self._take_back_button() if self.battle.dice_wanted and not self.tools else None
            return take_back or Button("Undo", None, "Backspace", barred)
        return Button("Undo", self.undo_order, "Backspace", "Take back the last order.")

    def _take_back_button(self) -> Button | None:
        if self.battle.take_back_barred() or (self.over and self.final) or not self.sitting.may_referee:
            return None
        return Button("Undo", self._take_back_dice, "Backspace", "Take back the last dice that were typed in.")

    def _news(self) -> str:
        decision = self.battle.decision
        if self.playback.playing:
            return self.playback.playing.text
        return f"{self.battle.board.sides[decision.side]} is thinking…" if decision and self._thought else ""

    def draw_foot(self, ui: Controls, foot: FRect) -> None:
        if self.prompt:
            helps = [self._undo_button(self.prompt)]
            if self.hinted and self.giving_orders:
                hint = None if self._hints.awaited else partial(self._hints.ask, self.prompt)
                helps.append(Button("Hint", hint, "F6", "Draft a good order from here, and say why."))
            draw_prompt(ui, foot, self.prompt, helps, badged=not self.tools)
        elif self.over:
            draw_ending(ui, foot, self.playback.account[-1].text, self.show_result, self._take_back_button())
        else:
            draw_waiting(ui, foot, self._news(), self._skip)
