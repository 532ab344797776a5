"""The layout that live battles and replays share: the board, with the order of play, the news, a sheet and the log."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.drawing.rect import Rect

from game.drawing.deck import WIDTH, deck_in_view, draw_deck
from game.drawing.sprites import draw_badge
from game.rules.boarding.fight import Fight
from game.window import bulletin, sounds
from game.window.app import App
from game.window.controls import Controls, Row, Spot
from game.window.deck import Squads, lay_tips
from game.window.glossary import meaning
from game.window.log import Log
from game.window.mode import Mode, Prompt
from game.window.roster import ROSTER, Roster

TOP = 48
SIDE = 330
MARGIN = 12


class Stage:
    def __init__(self, app: App, mode: Mode[Any]) -> None:
        self.app = app
        self.mode = mode
        self.playback = mode.playback
        self.log = Log(mode.playback)
        self.roster = Roster(mode)
        self.roster_open = len(mode.board.ships) >= mode.roster_from
        self._deck_open = False
        self.is_a_battle = True  # a lone flyer has no use for the phase, the order of play, the roster or the log
        self.card: Callable[[Controls, Rect], float] = lambda ui, rect: mode.draw_sheet(ui, rect, mode.selected)

    def update(self, seconds: float, pace: float = 1) -> bool:
        """Play the events on at a pace, and say whether anything is moving."""
        self.mode.settings = settings = self.app.settings
        begun = self.playback.advance(seconds * pace * settings.animation_speed) if pace else []
        if settings.sound:
            for sound in filter(None, dict.fromkeys(map(sounds.sound_of, begun[-8:]))):
                self.app.play(sound)
        return self.mode.scene.update(seconds, begun) or bool(begun) or bool(pace and not self.playback.caught_up)

    def draw(self, ui: Controls, prompt: Prompt | None, buttons: float, foot_height: float) -> tuple[Row, Rect]:
        """Return the room that is left for the screen: `buttons` wide in the top bar, and the foot."""
        area = ui.area
        theme = ui.theme
        board = self.playback.board
        self.mode.settings = self.app.settings
        self.mode.selected %= len(board.ships)  # going back can take a ship away
        top = Rect(0, 0, area.w, TOP)
        side = Rect(area.w - SIDE, TOP, SIDE, area.h - TOP)
        foot = Rect(0, area.h - foot_height, area.w - SIDE, foot_height)
        news = Rect(0, TOP, foot.w, bulletin.height_of(bulletin.lines_for(board, area.h)))
        self._draw_boards(ui, Rect(0, news.bottom, foot.w, foot.top - news.bottom), prompt)
        for panel in (top, side, foot, news):
            ui.box(panel, theme.panel)
            ui.spot(Spot(panel))
        for start, end in (
            (top.bottomleft, top.bottomright),
            (side.topleft, side.bottomleft),
            (foot.topleft, foot.topright),
            (news.bottomleft, news.bottomright),
        ):
            ui.line(start, end, theme.edge)
        ui.tips_at = side.inflate(-6, -6)
        if isinstance(prompt, Squads):  # whose odds are in the side panel
            ui.tips_at = Rect(foot.w - SIDE, news.bottom, SIDE, foot.top - news.bottom).inflate(-6, -6)
        ui.notices_at = news
        bulletin.draw_bulletin(ui, news, self.playback)
        bar = Row(top.inflate(-2 * MARGIN, -16))
        clock = bar.take(118)
        ui.text(f"Turn {board.turn} of {board.turn_limit}", (clock.x, clock.y - 3), 15, face="bold")
        phase = f"{board.phase} phase" if board.phase in self.mode.phases else board.phase
        if self.is_a_battle:
            ui.text(phase.capitalize(), (clock.x, clock.y + 16), 12, theme.dim)
        corner = Row(bar.take_last(buttons))
        if self.is_a_battle:
            with self.mode.for_the_seasoned(ui):
                self._draw_toggles(ui, Row(bar.rest) if self.mode.show_all else bar)
            self._draw_track(ui, bar)
        inside = side.inflate(-2 * MARGIN, -2 * MARGIN)
        bottom = self.card(ui, inside) + 8
        ui.keys["F2"] = lambda: self.mode.select((self.mode.selected + 1) % len(board.ships))
        ui.line((side.x, bottom), (side.right, bottom), theme.edge)
        below = self.mode.draw_figures(ui, Rect(inside.x, bottom, inside.w, inside.bottom - bottom), prompt)
        if below > bottom:
            bottom = below
            ui.line((side.x, bottom), (side.right, bottom), theme.edge)
        if self.is_a_battle:
            self.log.draw(ui, Rect(inside.x, bottom + 4, inside.w, max(0, inside.bottom - bottom - 4)))
        return corner, foot.inflate(-2 * MARGIN, -20)

    def _deck_to_show(self, prompt: Prompt | None) -> int | None:
        board = self.playback.board
        selected = self.mode.selected
        if isinstance(prompt, Squads) and board.ships[prompt.decision.ship].aboard:
            return prompt.decision.ship
        if self._deck_open and board.ships[selected].aboard:
            return selected
        return deck_in_view(board, selected)

    def _draw_boards(self, ui: Controls, rect: Rect, prompt: Prompt | None) -> None:
        """A deck plan shares the board while there is a fight on it, or the player asks for it."""
        board = self.playback.board
        row = Row(rect)
        deck = self._deck_to_show(prompt)
        self.roster_open &= self.is_a_battle
        roster = row.take(ROSTER if self.roster_open else 0, 0)
        place = row.take(0 if deck is None else row.rest.w * WIDTH, 0)
        self.mode.draw_board(ui, row.rest, prompt)
        if self.roster_open:
            self.roster.draw(ui, roster)
        if deck is not None:
            draw_deck(ui, place, self.playback, deck, self.app.settings.reduced_motion)
            lay_tips(ui, place, Fight.aboard(board.ships[deck]))
            if isinstance(prompt, Squads):
                prompt.draw_deck(ui, place)

    def _draw_toggles(self, ui: Controls, bar: Row) -> None:
        """For the panels beside the board. A deck plan cannot be closed while there is a fight on it."""
        board = self.playback.board
        selected = self.mode.selected

        def toggle(label: str, width: float, flag: str, key: str, tip: str) -> None:
            is_open = getattr(self, flag)
            flip = partial(setattr, self, flag, not is_open)
            ui.button(
                bar.take(width, 6), label, flip, key=key, tip=tip, size=13, style="chosen" if is_open else "plain"
            )

        toggle("Roster", 62, "roster_open", "F10", "Every ship's health, and who gives its orders.")
        if board.ships[selected].aboard and deck_in_view(board, selected) is None:
            toggle("Deck plan", 82, "_deck_open", "F9", "Who is where aboard the ship whose sheet is open.")

    def _draw_track(self, ui: Controls, row: Row) -> None:
        """The ships in this phase's order. When they do not all fit, the token stays in view."""
        board = self.playback.board
        theme = ui.theme
        order = board.order or board.in_the_fight()
        longest = min(150, max((ui.measure(board.ships[index].name, 13)[0] for index in order[:8]), default=0)) + 2
        named = len(order) * (longest + 64) + 92 < row.rest.w
        width = longest + 60 if named else 30
        room = max(1, int((row.rest.w - (92 if named else longest + 122)) // (width + 4)))
        place = order.index(board.token) if board.token in order else -1
        first = max(0, min(place - 2, len(order) - room))
        for number, index in enumerate(order[first : first + room], first):
            ship = board.ships[index]
            holder = number == place
            rect = row.take(longest + 152 if holder else width, gap=4)
            tip = f"{ship.name}, initiative {ship.initiative}. {meaning(self.mode.name, 'initiative')}"
            hovered = ui.spot(Spot(rect, tip=tip, click=partial(self._pick, index)))
            edge = theme.dim if index == self.mode.selected or hovered else theme.edge
            ui.box(rect, theme.raised if number >= place else theme.panel, theme.accent if holder else edge, 6)
            draw_badge(
                ui, (rect.x + 15, rect.centery), index, ship.side, 9, hollow=number < place, out=not ship.fighting
            )
            if named or holder:
                ui.text(ship.name, (rect.x + 31, rect.centery), 13, anchor="midleft", width=longest)
                ui.text(
                    str(ship.initiative or ""), (rect.x + longest + 53, rect.centery), 12, theme.dim, anchor="midright"
                )
            if holder:
                token = Rect(rect.right - 92, rect.y + 6, 86, rect.h - 12)
                ui.box(token, theme.accent, radius=10)
                ui.text("Taking Turn", token.center, 11, theme.ground, "bold", "center")

    def _pick(self, index: int, _: object) -> None:
        self.mode.select(index)
