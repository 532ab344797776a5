"""A hosted battle, as the host, a guest, a watcher or the referee sees it."""

from contextlib import suppress
from functools import partial
from typing import Any

from game.engine.board import Decision
from game.engine.events import Event
from game.engine.view import ActingView
from game.errors import IllegalOrder, Refusal
from game.hosting.places import HeldOrder, Place
from game.hosting.seat import TableSitting
from game.hosting.table import Table
from game.records.story import leads
from game.screens.app import App
from game.screens.battle.foot import main_button, prompt_panel, undo_button
from game.screens.battle.live import is_legal
from game.screens.battle.onward import ways_to_look_back
from game.screens.battle.pause import PauseMenu
from game.screens.battle.result import Onward, Outcome
from game.screens.battle.screen import BattleScreen
from game.screens.lobby.company import Company, Talk
from game.screens.stage.layout import Panel
from game.screens.stage.mode import Prompt
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.watch import Watch
from game.ui.widgets import Child, button, text
from game.words import listed

MOST_MISSED = 3  # lines that are told to someone who comes back


class TableScreen(BattleScreen):
    """The table runs the computer players, so this only waits for them."""

    def __init__(self, app: App, table: Table, place: Place | None, open_lobby: Action | None) -> None:
        """The host's own screen has no place. Only the host and the referee have a way to the lobby."""
        self.table = table
        self.seat = TableSitting(table, place)
        super().__init__(app, table.battle, self.seat)
        self.open_lobby = open_lobby
        self.company = Company(app, self.seat, self.mode)
        self._changes = Watch(lambda: table.version)
        self._rewinds = Watch(lambda: table.rewinds)
        self._early: tuple[list[Event], int, object] | None = None  # the early events that the board shows
        self._asked_in_turn = 0
        self._draft: Prompt | None = None  # of the next plot, while others act
        self._drafts: dict[int, str] = {}  # by ship
        self._drafted_on: object = None  # the board that the draft was made for

    @property
    def occasion(self) -> object:
        return self, self.prompt, self.handing_over, self.over

    @property
    def keeps_busy(self) -> bool:
        return bool(self.sitting.decision or self.tools) or self.battle.decision is None

    @property
    def shown_prompt(self) -> Prompt | None:
        return self.prompt or self._draft

    @property
    def _captains_place(self) -> Place | None:
        """A place of this screen's that has been left to a captain."""
        return next((each for each in self.seat.places if each.left_to_the_captain), None)

    def catch_up(self, is_back: bool) -> None:
        """Only the last turn is played out. Someone who has been here before is told what they missed."""
        playback = self.playback
        account = playback.account
        missed = [event.text for event in account.between(playback.shown) if event.text and leads(event)]
        starts = account.turn_starts
        if len(starts) > 1 and playback.shown < starts[-2]:
            playback.seek(starts[-2])
        if is_back and (lines := missed[-MOST_MISSED:] + self.seat.table_news()[-MOST_MISSED:]):
            self.app.notify(f"While you were away: {' '.join(lines)}")

    def update(self, seconds: float) -> bool:
        news = self._changes.changed()
        if news:
            self._follow_the_table()
        moving = super().update(seconds)
        if self.playback.caught_up and not self.prompt:
            self.show_own_view()
        drafting = self._draft
        self._keep_drafting()
        return self.company.update(seconds) or moving or news or drafting is not self._draft

    def _close_what_is_above(self) -> None:
        """A line that is being typed is left alone."""
        screens = self.app.screens
        above = screens[screens.index(self) + 1 :] if self in screens else []
        if above and not isinstance(above[0], Talk):
            self.app.close_from(above[0])

    def _follow_a_rewind(self) -> None:
        """When a result or a decision is taken back, so is all that shows it."""
        if not self._rewinds.changed():
            return
        self.playback.seek(len(self.playback.account))
        self._early = None
        self._remember_the_draft()
        self._draft = None
        was_asked = self.prompt is not None and not self.tools
        self._check_the_prompt()
        if self.over or (was_asked and self.prompt is None):
            self.over = False
            self._close_what_is_above()

    def _follow_the_table(self) -> None:
        """Someone else may have undone an order, edited the board or taken the ship that was being asked."""
        self._follow_a_rewind()
        self._check_the_prompt()

    def _check_the_prompt(self) -> None:
        prompt = self.prompt
        if prompt and self.tools:
            self.prompt = None
        elif prompt and self.asked and not self._is_still_asked(self.asked):
            self.set_draft_aside()
            if self.sitting.decision is None or self._asked_in_turn != self.battle.board.turn:
                self._set_aside = None
        elif prompt and self._a_friend_has_plotted():
            self._set_aside = prompt, None
            self.prompt = None
        self.handing_over = self.handing_over and self.sitting.hand_over is not None

    def _a_friend_has_plotted(self) -> bool:
        return self.table.plotting_in_secret and self._early is not None and self._early[0] != self.seat.early_events()

    def _is_still_asked(self, view: ActingView[Any]) -> bool:
        wanted = [each.ship for place in self.seat.places for each in self.table.wanted_of(place)]
        return view.step == self.battle.step and view.decision.ship in wanted

    def mind_the_seat(self, connected: bool = True) -> bool:
        """What must go on even under a dialog, or while the guest is away. Return whether an order was given."""
        self._follow_a_rewind()
        if connected and (news := self.seat.table_news()):
            self.app.notify(" ".join(news[-MOST_MISSED:]))
        screens = self.app.screens
        watched = (
            connected and self in screens and all(each.lets_time_pass for each in screens[screens.index(self) + 1 :])
        )
        self.table.catching_up -= set(self.seat.places)
        if watched and not self.playback.caught_up:
            self.table.catching_up |= set(self.seat.places)
        with suppress(Refusal):  # a captain gives the order when the time is up
            return self._beat_the_clock() or (not watched and self._let_the_captains_act())
        return False

    def _beat_the_clock(self) -> bool:
        """Commit an edited order in the last second, before a captain gives one. Return whether it was."""
        prompt = self.prompt
        place = prompt and self.table.arrangements.place_of(prompt.decision.side, prompt.decision.ship)
        left = self.table.seconds_left(place) if place else None
        if left is None or left >= 1 or not (self.asked and self._is_still_asked(self.asked)):
            return False
        if not (prompt and self.giving_orders and prompt.edited and prompt.ready):
            return False
        self._close_what_is_above()  # it may be about the prompt
        prompt.commit()
        return True

    def _let_the_captains_act(self) -> bool:
        seat = self.seat
        decision = seat.decision
        if self.prompt or self.tools or decision is None or seat.hand_over is not None:
            return False
        if not seat.delegation.covers(self.battle.board, decision):
            return False
        view = seat.ask()
        seat.give(str(seat.delegation.order(view)), view)
        return True

    def give(self, order: str) -> None:
        self.seat.choosing = self.prompt is not None
        super().give(order)

    def wait_for_others(self, decision: Decision, deadline: float) -> bool:
        return False

    def show_own_view(self) -> None:
        super().show_own_view()
        early = self.seat.early_events()
        if self.table.plotting_in_secret and (early, self.playback.shown, self.sitting.seated) != self._early:
            self._early = early, self.playback.shown, self.sitting.seated
            self.playback.suppose(early)

    def think_of_hint(self) -> tuple[str, str]:
        assert self.asked
        return self.battle.hint_for(self.asked)

    # Drafting ahead

    def _keep_drafting(self) -> None:
        """While another person is awaited, the next plot can be tried out on the board as it stands."""
        self._remember_the_draft()
        if not self._may_draft():
            self._draft = None
        elif self._draft is None:
            self._draft = self._new_draft()
            if self._draft:
                self.mode.selected = self._draft.decision.ship
        elif self._drafted_on is not self.mode.board or self._has_picked_another_ship(self._draft):
            self._draft = self._new_draft()

    def _remember_the_draft(self) -> None:
        draft = self._draft
        if draft and (order := draft.order()):
            if draft.edited:
                self._drafts[draft.decision.ship] = order
            else:
                self._drafts.pop(draft.decision.ship, None)

    def _may_draft(self) -> bool:
        if self.prompt or self.over or self.handing_over or self._captains_place:
            return False
        return self.playback.caught_up and len(self.sitting.sides) == 1 and bool(self.table.awaited())

    def _ships_flown_by_hand(self) -> list[int]:
        ships = filter(self.seat.commands, self.mode.board.in_the_fight())
        return [each for each in ships if not self.sitting.delegation.has(each)]

    def _has_picked_another_ship(self, draft: Prompt) -> bool:
        """Only a ship whose plot can be drafted counts."""
        picked = self.mode.selected
        if picked == draft.decision.ship or picked not in self._ships_flown_by_hand():
            return False
        return self.mode.draft_ahead(picked) is not None

    def _new_draft(self) -> Prompt | None:
        """For the selected ship, or else the first that can have one. It starts as that ship's was last left."""
        self._drafted_on = self.mode.board
        ships = sorted(self._ships_flown_by_hand(), key=lambda each: each != self.mode.selected)
        draft = next(filter(None, map(self.mode.draft_ahead, ships)), None)
        if draft is None:
            return None
        draft.wants_its_board = False
        if order := self._drafts.get(draft.decision.ship):
            try:
                draft.adopt(order)
                draft.warning()  # tries the plot, and so raises if it can no longer be flown
            except IllegalOrder:
                return self.mode.draft_ahead(draft.decision.ship)
        return draft

    def make_prompt(self, view: ActingView[Any]) -> Prompt:
        prompt = super().make_prompt(view)
        self._asked_in_turn = self.battle.board.turn
        self._keep_drafting()
        if view.decision.kind == "plot" and (order := self._drafts.pop(view.decision.ship, None)):
            if is_legal(order, view):
                prompt.adopt(order)
            else:
                self.app.notify(f"Your draft ({order}) can no longer be flown.")
        self._draft = None
        return prompt

    def _change_the_plot(self, plot: HeldOrder) -> None:
        self.undo_order()
        self._draft = None
        self._drafts[plot.ship] = plot.order

    # The end

    def conclude(self) -> None:
        """A hosted battle is nobody's best result."""

    def make_outcome(self) -> Outcome:
        sides = self.sitting.sides
        ways = ways_to_look_back(self.app, self.battle, sides[0] if sides else None)
        if self.open_lobby:
            ways = [Onward("Rematch", self.table.rematch), *ways, Onward("Lobby", self.open_lobby)]
        elif self.seat.places:
            ways = [Onward("Ask for a rematch", partial(self.table.ask_for_a_rematch, self.seat.places[0])), *ways]
        return Outcome(self.battle, ways)

    # The view

    def pause_menu(self) -> PauseMenu:
        entries = self.menu_entries()
        for side in self.sitting.sides:
            own = side in self.battle.real_dice
            label = f"{'Let the game roll' if own else 'Roll my own dice'} for {self.battle.board.sides[side]}"
            entries[label] = partial(self._toggle_real_dice, side)
        if self.open_lobby:
            entries["Lobby"] = self.open_lobby
        note = "The table goes on while this is open. Every order is saved as it is given."
        if self.seat.place:
            note += " Your link brings you back."
        return PauseMenu(self.app, self.battle.scenario.title, entries, note)

    def _toggle_real_dice(self, side: int) -> None:
        self.battle.real_dice = {*self.battle.real_dice} ^ {side}
        how = "rolls real dice, and types them in" if side in self.battle.real_dice else "lets the game roll"
        self.table.tell(f"{self.battle.board.sides[side]} {how}.")
        self.app.close()

    def beneath(self, room: Room) -> Child:
        return self.company.view()

    def extras(self) -> Child:
        """On a phone, what is beneath the board is a long way down."""
        return None if self.app.room.wide else self.company.buttons(), super().extras()

    def _own_dice_button(self) -> Node | None:
        if not self.seat.may_take_back_dice:
            return None
        return undo_button(self._take_back_dice, "Take back the last dice that you gave.")

    def _take_back_button(self) -> Node | None:
        return super()._take_back_button() or self._own_dice_button()

    def _dice_button_for_a_prompt(self) -> Node | None:
        return super()._dice_button_for_a_prompt() or self._own_dice_button()

    def _waiting_in_words(self) -> str:
        if awaited := self.table.awaited():
            return f"Waiting for {listed([each.name for each in awaited])}."
        return "The computer is thinking…"

    def panel(self, room: Room) -> Panel:
        if self.prompt or self.over or not (self.playback.caught_up or self._captains_place):
            panel = super().panel(room)
            return panel._replace(words=[self.company.own_clock(), panel.words])
        if draft := self._draft:
            undo = undo_button(draft.undo, "Take back the last edit.") if draft.edited else self._own_dice_button()
            name = self.mode.board.ships[draft.decision.ship].name
            line = f"{self._waiting_in_words()} Meanwhile you can draft {name}'s next plot."
            return prompt_panel(room, self.mode, draft, undo or undo_button(None, "You have drafted nothing."), line)
        return self._waiting_panel()

    def _waiting_panel(self) -> Panel:
        line = self._waiting_in_words()
        buttons = self._own_dice_button()
        if self._captains_place:
            back = partial(self.table.leave_to_the_captain, self._captains_place, False)
            buttons = main_button("Take my seat back", "Take my seat back", back, key="")
            line = "A captain is giving your orders."
        elif plot := self.seat.last_plot:
            change = partial(self._change_the_plot, plot)
            buttons = button("Change my plot", "Change my plot", change, key="Backspace", grow=1)
            line = f"Your plots are in. {line}"
        return Panel(self.mode.figures(None), text(line, size=15, live=True), buttons)
