"""The screen of a live battle: its board, its buttons and its menus."""

from functools import partial

from game.drawing.rect import Rect

from game.drawing.deck import deck_in_view
from game.engine.board import Ship
from game.engine.standing import standing_orders
from game.folders import asset
from game.window.controls import Action, Controls, Row, Style
from game.window.mode import Mode, Prompt
from game.window.refereeing import Tools
from game.window.roster import Command
from game.window.screens.dialogs import Help, SettingsDialog
from game.window.screens.fleet_orders import FleetOrders
from game.window.screens.foot import Button, draw_ending, draw_prompt, draw_waiting
from game.window.screens.handover import draw_hand_over, draw_reveal
from game.window.screens.live import LiveBattle
from game.window.screens.pause import PauseMenu, StandingOrders, ways_to_surrender
from game.window.screens.record_sheet import RecordSheet


class BattleScreen(LiveBattle):
    """Lessons, campaigns and the like change the methods that have no underscore."""

    hinted = True
    delegated = True  # whether ships may be handed to their captains
    extra_foot = 0  # the height that `draw_foot` wants beyond a prompt's
    corner_width = 286  # that `draw_corner` wants
    cost_of_surrender = ""
    final = False  # whether the result stands, with no taking back of dice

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

    def draw_on_board(self, ui: Controls) -> None:
        """Draw above the ships."""

    def _open_sheet(self) -> None:
        self.app.open(RecordSheet(self.app, self.battle, self.mode.selected, self.edit))

    def _toggle_referee(self) -> None:
        self.set_draft_aside()
        self.tools = None if self.tools else Tools(self._toggle_referee, self._open_sheet, self._take_back_dice)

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

    def draw_foot(self, ui: Controls, foot: Rect) -> None:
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
