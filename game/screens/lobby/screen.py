"""A hosted battle, as the host, a guest, a watcher or the referee sees it."""

from contextlib import suppress
from functools import partial
from typing import Any

from game.engine.board import Decision
from game.engine.events import Event
from game.engine.view import ActingView
from game.errors import Refusal
from game.hosting.places import HeldOrder
from game.hosting.sitting import TableSitting
from game.hosting.table import HostedTable
from game.hosting.table_venue import TableGuest
from game.records.story import leads
from game.screens.app import App
from game.screens.battle.foot import main_button, prompt_panel, undo_button
from game.screens.battle.hints import is_legal
from game.screens.battle.onward import ways_to_look_back
from game.screens.battle.pause import PauseMenu
from game.screens.battle.result import Onward, ResultPanel
from game.screens.battle.screen import BattleScreen
from game.screens.lobby.company import Company, TalkDialog
from game.screens.lobby.drafts import Drafts
from game.screens.lobby.lobby import Lobby
from game.screens.lobby.own_station import StationDrafts
from game.screens.stage.layout import Panel
from game.screens.stage.mode import Prompt
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.stack import Layer
from game.ui.watch import Watch
from game.ui.widgets import Child, button, text
from game.words import listed

MOST_MISSED = 3  # lines that are told to someone who comes back


class TableScreen(BattleScreen):
    """The table runs the computer players, so this only waits for them."""

    sitting: TableSitting

    def __init__(self, app: App, table: HostedTable, guest: TableGuest | None = None) -> None:
        """With no guest, it is the host's own screen."""
        self.table = table
        self.guest = guest
        super().__init__(app, table.battle, TableSitting(table, guest.place if guest else None))
        self.company = Company(app, self.sitting, self.mode)
        self.drafts = Drafts(self.sitting, self.mode)
        self.stations = StationDrafts(self.sitting, self.mode)
        self._lobby = Lobby(app, table) if self.sitting.may_referee else None
        self._visits = Watch(lambda: guest and guest.visits)
        self._changes = Watch(lambda: table.version)
        self._rewinds = Watch(lambda: table.rewinds)
        self._early: tuple[list[Event], int, object] | None = None  # the early events that the board shows
        self._asked_in_turn = 0

    @property
    def occasion(self) -> object:
        return self, self.prompt, self.handing_over, self.over

    @property
    def keeps_busy(self) -> bool:
        return bool(self.sitting.decision or self.tools) or self.battle.decision is None

    @property
    def shown_prompt(self) -> Prompt | None:
        return self.prompt or self.stations.prompt or self.drafts.prompt

    @property
    def _above(self) -> list[Layer]:
        screens = self.app.screens
        return screens[screens.index(self) + 1 :] if self in screens else []

    def open_lobby(self) -> None:
        """It takes the place of any menu. Only the host and the referee have it."""
        assert self._lobby
        if self._above:
            self.app.close_from(self._above[0])
        self.app.open(self._lobby)

    def _catch_up(self, is_back: bool) -> None:
        """Only the last turn is played out. Someone who has been here before is told what they missed."""
        playback = self.playback
        account = playback.account
        missed = [event.text for event in account.between(playback.shown) if event.text and leads(event)]
        starts = account.turn_starts
        if len(starts) > 1 and playback.shown < starts[-2]:
            playback.seek(starts[-2])
        if is_back and (lines := missed[-MOST_MISSED:] + self.sitting.table_news()[-MOST_MISSED:]):
            self.app.notify(f"While you were away: {' '.join(lines)}")

    def update(self, seconds: float) -> bool:
        news = self._changes.changed()
        if news:
            self._follow_a_rewind()
            self._check_the_prompt()
        moving = super().update(seconds)
        if self.playback.caught_up and not self.prompt:
            self.show_own_view()
        if self.prompt:
            self.stations.put_into(self.prompt)
        news |= self.stations.follow(self._may_draft())
        drafting = self.drafts.prompt
        if self._may_draft():
            self.drafts.keep_open()
        else:
            self.drafts.put_away()
        return self.company.update(seconds) or moving or news or drafting is not self.drafts.prompt

    def _may_draft(self) -> bool:
        if self.prompt or self.over or self.handing_over or self.sitting.captains_place:
            return False
        return self.playback.caught_up and len(self.sitting.sides) == 1 and bool(self.table.awaited())

    def _close_what_is_above(self) -> None:
        """The lobby is left alone, and so is a line that is being typed."""
        if self._above and not isinstance(self._above[0], Lobby | TalkDialog):
            self.app.close_from(self._above[0])

    def _follow_a_rewind(self) -> None:
        """When a result or a decision is taken back, so is all that shows it."""
        if not self._rewinds.changed():
            return
        self.playback.seek(len(self.playback.account))
        self._early = None
        self.drafts.put_away()
        was_asked = self.prompt is not None and not self.tools
        self._check_the_prompt()
        if self.over or (was_asked and self.prompt is None):
            self.over = False
            self._close_what_is_above()

    def _check_the_prompt(self) -> None:
        """Someone else may have undone an order, edited the board or taken the ship that was being asked."""
        prompt = self.prompt
        if prompt and self.tools:
            self.prompt = None
        elif prompt and self.asked and not self.sitting.is_still_asked(self.asked):
            self.set_draft_aside()
            if self.sitting.decision is None or self._asked_in_turn != self.battle.board.turn:
                self.draft_aside = None
        elif prompt and self._a_friend_has_plotted():
            self.draft_aside = prompt, None
            self.prompt = None
        self.handing_over = self.handing_over and self.sitting.hand_over is not None

    def _a_friend_has_plotted(self) -> bool:
        if not self.table.plots.are_wanted or self._early is None:
            return False
        return self._early[0] != self.sitting.early_events()

    def keep_up(self) -> bool:
        if self.battle is not self.table.battle:
            return self._open_the_rematch().keep_up()
        if self._visits.changed() and self.guest:
            self._catch_up(self.guest.is_back)
        self._follow_a_rewind()
        is_here = self.guest is None or self.guest.is_connected
        if is_here and (news := self.sitting.table_news()):
            self.app.notify(" ".join(news[-MOST_MISSED:]))
        is_watched = is_here and all(screen.lets_time_pass for screen in self._above)
        self.sitting.note_catching_up(is_watched and not self.playback.caught_up)
        is_unattended = not (is_watched or self.prompt or self.tools)
        with suppress(Refusal):  # a captain gives the order when the time is up
            return self._beat_the_clock() or (is_unattended and self.sitting.let_a_captain_act())
        return False

    def _open_the_rematch(self) -> "TableScreen":
        """Whoever is in the lobby stays there."""
        app = self.app
        was_in_the_lobby = self._lobby in self._above
        app.notify("")
        rematch = TableScreen(app, self.table, self.guest)
        app.close_from(self)
        app.open(rematch)
        if was_in_the_lobby:
            rematch.open_lobby()
        return rematch

    def _beat_the_clock(self) -> bool:
        """Commit an edited order in the last second, before a captain gives one. Return whether it was."""
        prompt = self.prompt
        if not (prompt and self.asked and self.sitting.is_in_its_last_second(self.asked)):
            return False
        if not (self.giving_orders and prompt.edited and prompt.ready):
            return False
        self._close_what_is_above()  # it may be about the prompt
        prompt.commit()
        return True

    def give(self, order: str) -> None:
        self.sitting.choosing = self.prompt is not None
        super().give(order)

    def wait_for_others(self, decision: Decision, deadline: float) -> bool:
        return False

    def show_own_view(self) -> None:
        super().show_own_view()
        early = self.sitting.early_events()
        if self.table.plots.are_wanted and (early, self.playback.shown, self.sitting.seated) != self._early:
            self._early = early, self.playback.shown, self.sitting.seated
            self.playback.suppose(early)

    def think_of_hint(self) -> tuple[str, str]:
        assert self.asked
        return self.battle.hint_for(self.asked)

    def make_prompt(self, view: ActingView[Any]) -> Prompt:
        prompt = super().make_prompt(view)
        self._asked_in_turn = self.battle.board.turn
        self.drafts.put_away()
        if view.decision.kind == "plot" and (order := self.drafts.orders.pop(view.decision.ship, None)):
            if is_legal(order, view):
                prompt.adopt(order)
            else:
                self.app.notify(f"Your draft ({order}) can no longer be flown.")
        return prompt

    def _change_the_plot(self, plot: HeldOrder) -> None:
        self.undo_order()
        self.drafts.prompt = None
        self.drafts.orders[plot.ship] = plot.order

    # The end

    def conclude(self) -> None:
        """A hosted battle is nobody's best result."""

    def make_result_panel(self) -> ResultPanel:
        sides = self.sitting.sides
        ways = ways_to_look_back(self.app, self.battle, sides[0] if sides else None)
        if self._lobby:
            ways = [Onward("Rematch", self.table.rematch), *ways, Onward("Lobby", self.open_lobby)]
        elif self.sitting.places:
            ways = [Onward("Ask for a rematch", partial(self.table.ask_for_a_rematch, self.sitting.places[0])), *ways]
        return ResultPanel(self.battle, ways)

    # The view

    def pause_menu(self) -> PauseMenu:
        entries = self.menu_entries()
        for side in () if self.sitting.plays_one_character else self.sitting.sides:
            own = side in self.battle.real_dice
            label = f"{'Let the game roll' if own else 'Roll my own dice'} for {self.battle.board.sides[side]}"
            entries[label] = partial(self._toggle_real_dice, side)
        if self._lobby:
            entries["Lobby"] = self.open_lobby
        note = "The table goes on while this is open. Every order is saved as it is given."
        if self.guest:
            note += " Your link brings you back."
        return PauseMenu(self.app, self.battle.scenario.title, entries, note)

    def _toggle_real_dice(self, side: int) -> None:
        self.table.toggle_real_dice(side)
        self.app.close()

    def beneath(self, room: Room) -> Child:
        return self.company.view()

    def extras(self) -> Child:
        """On a phone, what is beneath the board is a long way down."""
        return None if self.app.room.wide else self.company.buttons(), super().extras()

    def _own_dice_button(self) -> Node | None:
        if not self.sitting.may_take_back_dice:
            return None
        return undo_button(self.take_back_dice, "Take back the last dice that you gave.")

    def take_back_button(self) -> Node | None:
        return super().take_back_button() or self._own_dice_button()

    def dice_button_for_a_prompt(self) -> Node | None:
        return super().dice_button_for_a_prompt() or self._own_dice_button()

    def _waiting_in_words(self) -> str:
        if awaited := self.table.awaited():
            return f"Waiting for {listed([each.name for each in awaited])}."
        return "The computer is thinking…"

    def panel(self, room: Room) -> Panel:
        if self.prompt or self.over or not (self.playback.caught_up or self.sitting.captains_place):
            panel = super().panel(room)
            return panel._replace(words=[self.company.own_clock(), panel.words])
        if station := self.stations.prompt:
            sent = f"Your order is sent. {self._waiting_in_words()}" if self.stations.has_sent else ""
            back = undo_button(station.undo if station.edited else None, "Take back the last edit.")
            return prompt_panel(room, self.mode, station, back, sent)
        if draft := self.drafts.prompt:
            undo = undo_button(draft.undo, "Take back the last edit.") if draft.edited else self._own_dice_button()
            name = self.mode.board.ships[draft.decision.ship].name
            line = f"{self._waiting_in_words()} Meanwhile you can draft {name}'s next plot."
            return prompt_panel(room, self.mode, draft, undo or undo_button(None, "You have drafted nothing."), line)
        return self._waiting_panel()

    def _waiting_panel(self) -> Panel:
        line = self._waiting_in_words()
        buttons = self._own_dice_button()
        if self.sitting.captains_place:
            back = partial(self.table.leave_to_the_captain, self.sitting.captains_place, False)
            buttons = main_button("Take my seat back", "Take my seat back", back, key="")
            line = "A captain is giving your orders."
        elif plot := self.sitting.last_plot:
            change = partial(self._change_the_plot, plot)
            buttons = button("Change my plot", "Change my plot", change, key="Backspace", grow=1)
            line = f"Your plots are in. {line}"
        return Panel(self.mode.figures(None), text(line, size=15, live=True), buttons)
