"""Choosing which ships of a battle go to the hangar."""

from functools import partial

from game.content.catalogue import own_folder
from game.content.keeping import Keeping, survivors, write
from game.drawing.rect import Rect
from game.drawing.sprites import draw_badge
from game.engine.board import Status
from game.play.battle import Battle
from game.window.app import App
from game.window.controls import Controls, DrawnDialog, Row, Style

ROWS = 9
PITCH = 36


class KeepShips(DrawnDialog):
    """The people's own ships are lit at first, with any that they have taken."""

    def __init__(self, app: App, battle: Battle) -> None:
        super().__init__(app)
        self.board = board = battle.board
        self.keeping = Keeping(battle.scenario, board, own_folder())
        self.going_home = {index for index, home in self.keeping.homes.items() if not home.has_changed}
        self.ships = survivors(board)
        people_won = board.result is not None and board.result.winner in battle.people
        self.lit = {
            index
            for index in self.ships
            if board.ships[index].side in battle.people or (people_won and board.ships[index].status is Status.CAPTURED)
        }
        self.first = 0

    def _keep(self) -> None:
        files = self.keeping.files(sorted(self.lit), self.going_home, beside_others=True)
        self.app.last_kept = write(files)
        self.app.open_file(files[0].path)

    def draw(self, ui: Controls) -> None:
        page = self.ships[self.first : self.first + ROWS]
        body, foot = self.frame(ui, "Keep these ships", 860, 34 + PITCH * len(page), "Cancel")
        ui.text("The ships that are lit go to your hangar, as they are now.", body.topleft, 14, ui.theme.dim)
        for line, index in enumerate(page):
            self._draw_ship(ui, Row(Rect(body.x, body.y + 34 + PITCH * line, body.w, PITCH - 6)), index)
        if len(self.ships) > ROWS:
            following = self.first + ROWS if self.first + ROWS < len(self.ships) else 0
            ui.button(
                Rect(body.right - 100, body.y - 4, 100, 28),
                "More",
                partial(setattr, self, "first", following),
                key="PgDn",
            )
        replaces = self.going_home & self.lit
        label = "Replace and keep" if replaces else "Keep"
        ui.button(foot.take_last(180), label, self._keep if self.lit else None, style="primary", name="Keep")

    def _draw_ship(self, ui: Controls, row: Row, index: int) -> None:
        ship = self.board.ships[index]
        draw_badge(ui, row.take(22).center, index, ship.side, 9)
        style: Style = "chosen" if index in self.lit else "plain"
        toggle = partial(self.lit.symmetric_difference_update, {index})
        label = (
            f"{ship.name}, {ship.design.title}" if ship.fighting else f"{ship.name}, {ship.design.title}: {ship.fate}"
        )
        ui.button(row.take(340), label, toggle, style=style, size=13, name=f"Keep {index + 1}")
        if index in self.lit:
            self._draw_destination(ui, row, index)

    def _draw_destination(self, ui: Controls, row: Row, index: int) -> None:
        home = self.keeping.homes.get(index)
        if home is None:
            ui.text("New to the hangar", row.rest.midleft, 13, ui.theme.dim, anchor="midleft")
            return
        words = f"Replaces what {home.file.path.name} says now"
        if home.has_changed:
            words = "Changed in the hangar meanwhile"
            choices = {"Keep both": False, "Replace": True}
            choose = partial(self._send_home, index)
            ui.choice(Row(row.take_last(190)), f"Ship {index + 1}", choices, index in self.going_home, choose)
        ui.text(words, row.rest.midleft, 13, ui.theme.thrust, anchor="midleft", width=row.rest.w)

    def _send_home(self, index: int, replacing: bool) -> None:
        if replacing:
            self.going_home.add(index)
        else:
            self.going_home.discard(index)
