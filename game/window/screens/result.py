"""How a battle ended."""

from collections.abc import Callable

from pygame import FRect

from game.drawing.sprites import draw_badge
from game.engine.view import Onlooker
from game.play.battle import Battle
from game.records.figures import shots_and_hits
from game.records.format import Record
from game.window.app import App
from game.window.controls import Action, Controls
from game.window.progress import Best
from game.window.screens.dialogs import Dialog

MOST_ROWS = 12


class ResultDialog(Dialog):
    def __init__(
        self, app: App, battle: Battle, best: Best | None, rematch: Action, watch: Callable[[Record], None]
    ) -> None:
        super().__init__(app)
        self.battle = battle
        self.rematch = rematch
        self.watch = watch
        self.best = best
        self.shots, self.hits = shots_and_hits(battle.account(Onlooker.PUBLIC))

    def draw(self, ui: Controls) -> None:
        board = self.battle.board
        result = self.battle.result
        theme = ui.theme
        assert result
        ships = board.ships[:MOST_ROWS]
        after = [board.report(index).get("aftermath", "") for index in range(len(ships))]
        height = 40 + 28 * min(len(board.ships), MOST_ROWS + 1)
        body, row = self.frame(ui, board.verdict, 900 if any(after) else 600, height, "See the board")
        praise = " Your best result yet!" if self.best else ""
        ui.text(f"Turn {board.turn}: {result.reason}.{praise}", body.topleft, 15, theme.dim, width=body.w)
        for index, ship in enumerate(ships):
            y = body.y + 52 + 28 * index
            draw_badge(ui, (body.x + 11, y), index, ship.side, 9, out=not ship.fighting)
            ui.text(ship.name, (body.x + 30, y), anchor="midleft", width=170)
            status = "still fighting" if ship.fighting else ship.fate
            ui.text(status, (body.x + 210, y), 13, theme.ink if ship.fighting else theme.dim, anchor="midleft")
            ui.bar(FRect(body.x + 330, y - 3, 130, 7), ship.health, theme.side(ship.side))
            ui.text(
                f"{self.hits[index]} of {self.shots[index]} shots hit",
                (body.x + 600, y),
                13,
                theme.dim,
                anchor="midright",
            )
            ui.text(after[index].capitalize(), (body.x + 616, y), 13, theme.dim, anchor="midleft", width=284)
        if len(board.ships) > MOST_ROWS:
            ui.text(f"and {len(board.ships) - MOST_ROWS} more", body.bottomleft, 13, theme.dim, anchor="bottomleft")
        ui.button(row.take(130), "Main menu", self.app.go_home, style="primary")
        ui.button(row.take(110), "Rematch", self.rematch)
        if recorder := self.battle.recorder:
            ui.button(row.take(130), "Watch the replay", lambda: self.watch(recorder.as_record()))
