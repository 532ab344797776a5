"""What a battle under way shows: its stage, its top bar, its menu and its panel."""

from functools import partial

from game.engine.standing import standing_orders
from game.screens.battle.aiming import aiming_button
from game.screens.battle.flow import BattleFlow
from game.screens.battle.foot import prompt_panel, undo_button
from game.screens.battle.handover import hand_over_view, reveal_view
from game.screens.battle.pause import PauseMenu, StandingOrders, battle_menu, ways_to_surrender
from game.screens.battle.top_bar import corner_buttons, referee_button, usual_extras
from game.screens.dialogs import Help, SettingsDialog, topics_of
from game.screens.stage.layout import Panel
from game.screens.stage.mode import Prompt
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.widgets import Child, button, spread, text


class BattleScreen(BattleFlow):
    """Lessons, campaigns and the like change the methods that have no underscore."""

    places_notices = True
    hinted = True
    delegated = True  # whether ships may be handed to their captains
    offers_aiming = True  # whether a plot may ask for its shot to be taken by hand
    cost_of_surrender = ""
    final = False  # whether the result stands, with no taking back of dice

    def keep_it_simple(self) -> None:
        """Show only what a beginner needs, until the rest is asked for."""

        def show_all() -> None:
            self.mode.show_all = None
            self.app.change("all_controls", True)

        self.mode.show_all = show_all

    def _reveal(self) -> None:
        self.sitting.revealing = False

    def view(self, room: Room) -> Node:
        if self.sitting.revealing:
            return reveal_view(self.app, self._reveal)
        if self.handing_over:
            return hand_over_view(self.app, self.sitting, self._sit_down, self._open_menu)
        self.stage.roster.beside = self._helms if self.delegated and not self.over else None
        panel = self.panel(room)
        if not self.over:
            panel = panel._replace(words=[self._concentration.lines(), panel.words])
        return self.stage.view(room, self.shown_prompt, panel, self.corner(room), self.beneath(room))

    def corner(self, room: Room) -> Child:
        """Return the buttons of the top bar."""
        return corner_buttons(room, self.extras(), self._open_help, self._open_menu)

    def beneath(self, room: Room) -> Child:
        """Return what goes under the board."""
        return None

    @property
    def shown_prompt(self) -> Prompt | None:
        return self.prompt

    def menu_entries(self) -> dict[str, Action]:
        """Return the entries that any battle's menu has."""
        entries: dict[str, Action] = {"Settings": lambda: self.app.open(SettingsDialog(self.app))}
        if self.open_characters and not (self.over or self.thinking.is_busy):
            entries["Characters"] = self.open_characters
        if self.prompt and self.giving_orders and not self.prompt.decision.character:
            entries |= ways_to_surrender(self.app, self.sitting, self.prompt, self.cost_of_surrender)
        return entries

    def _open_menu(self) -> None:
        """The menu has the buttons for which the top bar has no room."""
        menu = self.pause_menu()
        if not (self.app.room.wide or self.handing_over):
            menu.extras = spread([self.extras()])
        self.app.open(menu)

    def pause_menu(self) -> PauseMenu:
        return battle_menu(self.app, self.battle, self.menu_entries())

    def help_topics(self) -> list[tuple[str, str]]:
        scenario = self.battle.scenario
        return [("This battle", scenario.briefing or scenario.title), *topics_of(self.mode.name, self.app.room)]

    def _open_help(self) -> None:
        self.app.open(Help(self.app, "How to play", self.help_topics()))

    def _open_standing_orders(self) -> None:
        self.app.open(StandingOrders(self.app, self._deciding_ship, self._give_aside))

    def _deciding_ship(self) -> object:
        assert self.asked
        return self.asked.board.ships[self.asked.decision.ship]

    def extras(self) -> Child:
        """Return the buttons that are in the top bar on a laptop, and in the menu on a phone."""
        has_standing = self.giving_orders and standing_orders(self.mode.board.ships[0])
        orders = self._open_standing_orders if has_standing else None
        referee = referee_button(None if self.final and self.battle.result else self._toggle_referee, bool(self.tools))
        return usual_extras(self.mode, referee if self.sitting.may_referee else None, orders)

    def undo_barred(self) -> str | None:
        return self.sitting.undo_barred()

    def _undo_button(self, prompt: Prompt) -> Node:
        if prompt.edited:
            return undo_button(prompt.undo, "Take back the last edit.")
        if barred := self.undo_barred():
            return self.dice_button_for_a_prompt() or undo_button(None, barred)
        return undo_button(self.undo_order, "Take back the last order.")

    def dice_button_for_a_prompt(self) -> Node | None:
        return self.take_back_button() if self.battle.dice_wanted and not self.tools else None

    def take_back_button(self) -> Node | None:
        if self.battle.take_back_barred() or (self.over and self.final) or not self.sitting.may_referee:
            return None
        return undo_button(self.take_back_dice, "Take back the last dice that were typed in.")

    def _undo_of_a_ruling(self) -> Node | None:
        """After the result, only a referee's order can be undone."""
        if self.final or self.undo_barred():
            return None
        return undo_button(self.undo_order, "Take back the referee's last order.")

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
            aiming = aiming_button(self.mode, prompt) if self.offers_aiming and not self.battle.by_file else None
            panel = prompt_panel(room, self.mode, prompt, helps, last=aiming)
            return panel._replace(words=[panel.words, self._hints.view(prompt)])
        if self.over and self.result_panel:
            return self.result_panel.panel(self.app.theme, self._undo_of_a_ruling() or self.take_back_button())
        skip = button("Skip", "Skip", self.skip, key="Space", tip="Jump to the end of the animation.", grow=1)
        return Panel(self.mode.figures(None), text(self._news(), "dim", size=15), skip)
