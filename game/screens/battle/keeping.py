"""Choosing which ships of a battle go to the hangar."""

from functools import partial

from game.content.catalogue import own_folder
from game.engine.board import Status
from game.fleet.keeping import Keeping, survivors, write
from game.play.battle import Battle
from game.screens.app import App
from game.screens.dialogs import Dialog
from game.screens.pictures import badge
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.parts import choice
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, text
from game.words import plural

PAGE = 40  # ships


class KeepShips(Dialog):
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
        self._pages = Pages("ships", PAGE)

    def _keep(self) -> None:
        files = self.keeping.files(sorted(self.lit), self.going_home, beside_others=True)
        self.app.last_kept = write(files)
        self.app.open_file(files[0].path)

    def _toggle(self, index: int) -> None:
        self.lit ^= {index}

    def _send_home(self, index: int, replacing: bool) -> None:
        if replacing:
            self.going_home.add(index)
        else:
            self.going_home.discard(index)

    def view(self, room: Room) -> Node:
        count = f"{len(self.lit)} of {plural(len(self.ships), 'ship')} will go to your hangar"
        label = "Replace and keep" if self.going_home & self.lit else "Keep"
        barred = "" if self.lit else "Choose a ship first."
        return self.frame(
            room,
            "Keep these ships",
            text(f"Choose the ships to keep as they are now. {count}.", live=True),
            self._pages.turner(len(self.ships)),
            grid(map(self._ship, self._pages.shown(self.ships)), least=320, gap=10),
            foot=button("Keep", label, self._keep, key="Enter", kind="primary", barred=barred),
            width=760,
            leave="Cancel",
        )

    def _ship(self, index: int) -> Node:
        ship = self.board.ships[index]
        label = f"{ship.name}, {ship.design.title}"
        if not ship.fighting:
            label += f": {ship.fate}"
        is_lit = index in self.lit
        content = badge(self.app.theme, index, ship.side), text(label, grow=1)
        return column(
            button(f"Keep {index + 1}", label, partial(self._toggle, index), content, chosen=is_lit),
            self._destination(index) if is_lit else text("Not kept", "dim"),
            gap=4,
        )

    def _destination(self, index: int) -> Child:
        home = self.keeping.homes.get(index)
        if home is None:
            return text("New to the hangar", "accent")
        if not home.has_changed:
            return text(f"Replaces {home.file.path.stem} in the hangar", "thrust")
        choices = {"Keep both": False, "Replace": True}
        return [
            text("Changed in the hangar meanwhile", "thrust"),
            choice(f"Ship {index + 1}", choices, index in self.going_home, partial(self._send_home, index)),
        ]
