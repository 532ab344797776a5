"""The layout that battles, lessons and replays share: the board, the decision, and the sheet and log."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from game.drawing.deck import deck_in_view
from game.engine.glossary import meaning
from game.engine.victory import last_turn
from game.play.drafting.targets import following
from game.rules import rules_called
from game.screens.app import App
from game.screens.pictures import badge
from game.screens.stage import sounds
from game.screens.stage.boards import Boards
from game.screens.stage.log import BattleLog
from game.screens.stage.mode import Mode, Prompt
from game.screens.stage.news import goals_of, news_of, told_aloud
from game.screens.stage.roster import Roster
from game.screens.stage.sheet import sheet_view
from game.ui.nodes import Kind, Node
from game.ui.parts import out_of_sight
from game.ui.room import Room
from game.ui.widgets import Child, button, column, heading, keys, restyled, row, scroller, spacer, spread, text, unseen

SIDE = 384  # the width of the panel beside the board
ENDLESS = 1000  # turns, in a limit that is not worth showing
NEWS = 58  # the height of the strip above it
CRAMPED_BOARD = 240
LEAST_SHARE = 0.27  # of an upright phone, that the board keeps when the orders are expanded
DECK_SHARE = 0.56  # of an upright phone, that a deck plan has
SHORT_NAME = 14  # letters, for which the order of play has room


class Panel(NamedTuple):
    """It holds the decision in hand, or whatever the screen has to say in its place."""

    body: Child = None  # it scrolls
    words: Child = None  # they say what to do, just above the buttons
    buttons: Child = None  # always in sight, with the main one last
    topic: str = ""  # a body on a new topic is shown from its top. With none, it stays as it is scrolled


def _strip(news: list[Node], goals: list[Node]) -> Node | None:
    """The strip's height is fixed, so that the board beneath stays still."""
    parts = [
        scroller(name, name, lines, gap=2, pad=7, grow=share)
        for name, lines, share in (("News", news, 2), ("Objectives", goals, 1))
        if lines
    ]
    return row(parts, align="stretch", height=NEWS, fill="panel") if parts else None


class Stage:
    """On a laptop the tabs are above the decision. With less room they are in a drawer, which takes its place."""

    def __init__(self, app: App, mode: Mode[Any]) -> None:
        self.app = app
        self.mode = mode
        self.playback = mode.playback
        self.log = BattleLog(mode.playback)
        self.roster = Roster(mode)
        self.is_a_battle = True  # a lone flyer has no use for the phase or the order of play
        self.tabs: dict[str, Callable[[], Node]] = {
            "Sheet": self._sheet,
            "Log": lambda: self.log.view(app.theme),
            "Ships": self.roster.view,
        }
        self.tab = "Ships" if len(mode.board.ships) >= mode.roster_from else "Sheet"
        self.drawer_open = False
        self._topic = ""
        self._panel_is_large = False  # on an upright phone
        self.boards = Boards(mode, SIDE)

    def forget(self) -> None:
        """Put away whatever one player has opened, before the next sits down."""
        self.log = BattleLog(self.playback)
        self.boards = Boards(self.mode, SIDE)
        self.drawer_open = False

    def update(self, seconds: float, pace: float = 1) -> bool:
        """Play the events on at a pace, and say whether anything is moving."""
        self.mode.settings = settings = self.app.settings
        begun = self.playback.advance(seconds * pace * settings.animation_speed) if pace else []
        if settings.sound:
            for sound in filter(None, dict.fromkeys(map(sounds.sound_of, begun[-8:]))):
                self.app.platform.play(sounds.Mix(sound))
        return self.mode.scene.update(seconds, begun) or bool(begun) or bool(pace and not self.playback.caught_up)

    def view(self, room: Room, prompt: Prompt | None, panel: Panel, corner: Child, beneath: Child = None) -> Node:
        """`corner` has the buttons of the top bar, where a phone has room for two. `beneath` goes under the board."""
        board = self.playback.board
        self.mode.settings = self.app.settings
        self._topic = panel.topic or self._topic
        bar = self._bar(room, corner)
        boards = self.boards.view(room, prompt)
        news = news_of(self.app.theme, self.playback) if self.is_a_battle else []
        goals = goals_of(board) if self.is_a_battle else []
        if room.wide:
            strip = _strip(news, goals)
            under = column(beneath, pad=6, fill="panel") if beneath else None
            side = column(self._tabs(), self._panel(room, panel, grow=3), gap=5, width=SIDE)
            rest = row(column(strip, boards, under, gap=1, grow=1), side, gap=1, align="stretch", grow=1)
            return column(bar, rest, gap=1, fill="raised")
        share = DECK_SHARE if self.boards.deck_has_the_board else self.mode.board_share
        if room.narrow and not room.cramped and self.is_a_battle and panel.topic:
            label = "Shrink" if self._panel_is_large else "Expand"
            resize = button("Size of the orders", label, self._resize_panel, spoken=f"{label} the orders")
            panel = panel._replace(buttons=[resize, panel.buttons])
        if room.narrow and self._panel_is_large:
            share = LEAST_SHARE
        decision = self._panel(room, panel._replace(body=[panel.body, news, goals, beneath]), grow=1 - share)
        if self.drawer_open:
            decision = self._drawer(decision)
        if not room.narrow:
            side = column(restyled(decision, grow=1), width=min(SIDE, round(0.47 * room.width)))
            return row(column(bar, boards, gap=1, grow=1), side, gap=1, align="stretch", fill="raised")
        if self.drawer_open:
            return column(bar, out_of_sight(boards), decision, gap=1, fill="raised")
        if room.cramped:
            parts = bar, restyled(boards, grow=0, height=CRAMPED_BOARD), restyled(decision, grow=0)
            return column(scroller("Whole screen", "The battle", parts, gap=1, grow=1), fill="raised")
        return column(bar, restyled(boards, grow=share), decision, gap=1, fill="raised")

    def _resize_panel(self) -> None:
        self._panel_is_large = not self._panel_is_large

    def _panel(self, room: Room, panel: Panel, grow: float) -> Node:
        """The controls stand at its top and Commit at its foot, so neither moves as the words between them change."""
        words = spread([self.app.notices(), panel.words])
        share, height = (0, 0) if room.cramped else (1, 56)
        return column(
            scroller(f"Decision: {self._topic}", "Orders", panel.body, pad=10, grow=share, height=height),
            scroller("Words", "What to do", words, gap=4, pad=8, fill="raised") if words else None,
            row(panel.buttons, pad=8, wrap=True, fill="raised"),
            told_aloud(self.playback),
            id="Panel",
            gap=0,
            grow=grow,
            fill="panel",
        )

    # The top bar

    def _bar(self, room: Room, corner: Child) -> Node:
        board = self.playback.board
        phase = f"{board.phase} phase" if board.phase in self.mode.phases else board.phase
        limit = f" of {last}" if (last := last_turn(board)) < ENDLESS else ""
        turn = heading(f"Turn {max(1, board.turn)}{limit}", size=15)
        clock = column(turn, text(phase.capitalize(), "dim") if self.is_a_battle else None, gap=0)
        tip = ", ".join(self.tabs) if len(self.tabs) > 1 else ""
        drawer = button("Drawer", self.tab, self._toggle_drawer, chosen=self.drawer_open, tip=tip)
        order = self._order_of_play(room) if room.wide and self.is_a_battle else None
        return row(
            row(width=1),
            restyled(clock, width=140) if room.wide else restyled(clock, grow=1, width=100),
            order or (spacer() if room.wide else None),
            None if room.wide else drawer,
            corner,
            keys({"F2": self.mode.select_the_next, "F10": self._next_tab}),
            id="Bar",
            pad=4,
            wrap=not room.wide,
            fill="panel",
        )

    def _order_of_play(self, room: Room) -> Node:
        """Show the ships in this phase's order. When they do not all fit, the token stays in view."""
        board = self.playback.board
        order = board.order or board.in_the_fight()
        place = order.index(board.token) if board.token in order else -1
        most = 10 if room.width >= 1300 else 5
        first = max(0, min(place - 2, len(order) - most))
        chips = []
        for number, index in enumerate(order[first : first + most], first):
            ship = board.ships[index]
            is_named = len(ship.name) <= SHORT_NAME and (number == place or len(order) <= 3)
            content = [
                badge(self.app.theme, index, ship.side, hollow=number < place, out=not ship.fighting, size=22),
                text(ship.name) if is_named else unseen(ship.name),
                text("Taking Turn", "accent", face="bold") if number == place else None,
            ]
            tip = f"{ship.name}, initiative {ship.initiative}. {meaning(self.mode.name, 'initiative')}"
            select = partial(self.mode.select, index)
            kind: Kind = "plain" if number == place else "quiet"
            chips.append(button(f"In order: {index + 1}", ship.name, select, content, tip=tip, kind=kind))
        return row(chips, gap=0, grow=1)

    # The tabs

    def _toggle_drawer(self) -> None:
        self.drawer_open = not self.drawer_open

    def _toggle_deck(self) -> None:
        self.boards.toggle_deck()
        self.drawer_open = False

    def _show_tab(self, tab: str) -> None:
        self.tab = tab

    def _next_tab(self) -> None:
        if self.drawer_open or self.app.room.wide:
            self.tab = following(self.tab, list(self.tabs))
        self.drawer_open = not self.app.room.wide

    def _tabs(self) -> Node:
        tabs = [
            button(f"Tab: {tab}", tab, partial(self._show_tab, tab), chosen=tab == self.tab, kind="quiet", grow=1)
            for tab in self.tabs
        ]
        strip = row(tabs, gap=4, pad=4) if len(tabs) > 1 else None
        return column(strip, self.tabs[self.tab](), id="Tabs", gap=0, grow=2, fill="panel")

    def _drawer(self, decision: Node) -> Node:
        back = button("Back", "Back to the board", self._toggle_drawer, key="Esc", kind="primary")
        return column(
            out_of_sight(decision), self._tabs(), column(self.app.notices(), back, pad=8), gap=0, grow=1, fill="raised"
        )

    def _sheet(self) -> Node:
        board = self.playback.board
        index = self.mode.selected
        sheet = rules_called(self.mode.name).sheet(board, index)
        nodes = sheet_view(self.app.theme, board, index, sheet, in_brief=self.mode.show_all is not None)
        if board.ships[index].aboard and deck_in_view(board, index) is None:
            tip = "Who is where aboard this ship."
            chosen = self.boards.deck_is_asked_for
            nodes.insert(1, button("Deck plan", "Deck plan", self._toggle_deck, key="F9", tip=tip, chosen=chosen))
        return scroller("Sheet", "Record sheet", nodes, gap=6, grow=1, pad=10)
