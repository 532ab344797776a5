"""The screen of a live battle: its board, its buttons and its menus."""

from functools import partial

from game.engine.board import Ship
from game.engine.standing import standing_orders
from game.screens.battle.fleet_orders import FleetOrders
from game.screens.battle.foot import prompt_panel, undo_button, waiting_panel
from game.screens.battle.handover import hand_over_view, reveal_view
from game.screens.battle.live import LiveBattle
from game.screens.battle.pause import PauseMenu, StandingOrders, ways_to_surrender
from game.screens.battle.record_sheet import RecordSheet
from game.screens.battle.refereeing import Tools
from game.screens.dialogs import Help, SettingsDialog, topics_of
from game.screens.stage.layout import Panel
from game.screens.stage.mode import Prompt
from game.screens.stage.roster import Command
from game.ui.nodes import Action, Node
from game.ui.parts import out_of_sight
from game.ui.room import Room
from game.ui.widgets import Child, button, column, restyled, spread, text


class BattleScreen(LiveBattle):
    """Lessons, campaigns and the like change the methods that have no underscore."""

    places_notices = True
    hinted = True
    delegated = True  # whether ships may be handed to their captains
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

    def _open_sheet(self) -> None:
        self.app.open(RecordSheet(self.app, self.battle, self.mode.selected, self.edit))

    def _toggle_referee(self) -> None:
        self.set_draft_aside()
        self.tools = (
            None if self.tools else Tools(self.app, self._toggle_referee, self._open_sheet, self._take_back_dice)
        )

    def _reveal(self) -> None:
        self.sitting.revealing = False

    def view(self, room: Room) -> Node:
        if self.sitting.revealing:
            return column(restyled(reveal_view(self._reveal), grow=1), self.app.notices())
        if self.handing_over:
            hand_over = hand_over_view(self.sitting, self._sit_down, self._open_menu)
            return column(restyled(hand_over, grow=1), self.app.notices())
        self.stage.roster.command = self._command()
        return self.stage.view(room, self.shown_prompt, self.panel(room), self.corner(room), self.beneath(room))

    def corner(self, room: Room) -> Child:
        """The buttons of the top bar."""
        return (
            self.extras() if room.wide else out_of_sight(self.extras()),
            button("Help", "Help", self._open_help, key="F1"),
            button("Menu", "Menu", self._open_menu, key="Esc"),
        )

    def beneath(self, room: Room) -> Child:
        """What goes under the board."""
        return None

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
        """It has the buttons for which the top bar has no room."""
        menu = self.pause_menu()
        if not (self.app.room.wide or self.handing_over):
            menu.extras = spread([self.extras()])
        self.app.open(menu)

    def _from_the_menu(self, press: Action) -> None:
        self.app.close()
        press()

    def pause_menu(self) -> PauseMenu:
        app = self.app
        entries = self.menu_entries() | {"Main menu": partial(app.unless_unsaved, app.go_home)}
        note = "Every order is saved as you give it. Continue, in the main menu, brings you back."
        recorder = self.battle.recorder
        return PauseMenu(app, self.battle.scenario.title, entries, note, recorder.trouble if recorder else None)

    def help_topics(self) -> list[tuple[str, str]]:
        scenario = self.battle.scenario
        return [("This battle", scenario.briefing or scenario.title), *topics_of(self.mode.name, self.app.room)]

    def _open_help(self) -> None:
        self.app.open(Help(self.app, "How to play", self.help_topics()))

    def _open_standing_orders(self) -> None:
        self.app.open(StandingOrders(self.app, self._deciding_ship, self.give_aside))

    def _deciding_ship(self) -> Ship:
        assert self.asked
        ship: Ship = self.asked.board.ships[self.asked.decision.ship]
        return ship

    def extras(self) -> Child:
        """The buttons that are in the top bar on a laptop, and in the menu on a phone."""
        has_standing = self.giving_orders and standing_orders(self.mode.board.ships[0])
        orders = self._open_standing_orders if has_standing else None
        buttons = [button("Orders", "Orders", orders, key="F4", tip="What this ship does without asking.")]
        if self.sitting.may_referee:
            tip = "Change any ship, store or person, take back dice, and switch real dice on or off."
            referee = None if self.over else self._toggle_referee
            buttons.insert(0, button("Referee", "Referee", referee, key="F8", tip=tip, chosen=bool(self.tools)))
        if show_all := self.mode.show_all:
            tip = "Plot step by step, use the autopilot, aim for a part of the enemy, and more."
            return button("All controls", "All controls", show_all, tip=tip), self.mode.for_the_seasoned(buttons)
        return buttons

    def undo_barred(self) -> str | None:
        return self.sitting.undo_barred()

    def _undo_button(self, prompt: Prompt) -> Node:
        if prompt.edited:
            return undo_button(prompt.undo, "Take back the last edit.")
        if barred := self.undo_barred():
            return self._dice_button_for_a_prompt() or undo_button(None, barred)
        return undo_button(self.undo_order, "Take back the last order.")

    def _dice_button_for_a_prompt(self) -> Node | None:
        return self._take_back_button() if self.battle.dice_wanted and not self.tools else None

    def _take_back_button(self) -> Node | None:
        if self.battle.take_back_barred() or (self.over and self.final) or not self.sitting.may_referee:
            return None
        return undo_button(self._take_back_dice, "Take back the last dice that were typed in.")

    def _news(self) -> str:
        decision = self.battle.decision
        if self.playback.playing:
            return self.playback.playing.text
        return f"{self.battle.board.sides[decision.side]} is thinking…" if decision and self.thinking.is_busy else ""

    def panel(self, room: Room) -> Panel:
        if prompt := self.prompt:
            helps = [self._undo_button(prompt)]
            if self.hinted and self.giving_orders:
                ask = None if self._hints.awaited else partial(self._hints.ask, prompt)
                helps.append(button("Hint", "Hint", ask, key="F6", tip="Draft a good order from here, and say why."))
            panel = prompt_panel(room, self.mode, prompt, helps)
            hint = self._hints.words_for(prompt)
            return panel._replace(words=[panel.words, text(hint, "thrust", live=True) if hint else None])
        if self.over and self.outcome:
            return self.outcome.panel(self.app.theme, self._take_back_button())
        return waiting_panel(self.mode, self._news(), self._skip)
