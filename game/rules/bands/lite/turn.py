"""The round, and the six things that a member of the crew can do."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from game.engine import events
from game.engine.checks import Roll
from game.engine.scenario import MOST_SHIPS
from game.engine.table import Procedure
from game.rules.bands.lite.attack import fire, shot
from game.rules.bands.lite.chase import chase, chase_odds
from game.rules.bands.lite.sheet import BANDS, POWER, REACH, LiteBoard, LiteTable
from game.rules.bands.offers import Offer, first_of
from game.rules.bands.rounds import Round, Turn
from game.rules.bands.sheets import SheetEntry

_BEYOND_POWER = (POWER, "cargo", "size")


class LiteRound(Round[LiteBoard], tag="lite-round"):
    def initiative(self, table: LiteTable, index: int) -> Roll:
        return table.roll(index, 2, "initiative", {"agility": table.board.ships[index].score("agility")})

    def play(self, table: LiteTable) -> Iterator[Procedure[LiteBoard]]:
        return map(Begin, table.board.order)


class Begin(Procedure[LiteBoard], tag="begin"):
    ship: int

    def run(self, table: LiteTable) -> None:
        table.board.token, ship = self.ship, table.board.ships[self.ship]
        ship.done, ship.evading, ship.analysed = [], False, None
        table.show(self.ship)
        table.then(CrewTurn(self.ship))


class CrewTurn(Turn[LiteBoard], tag="crew-turn"):
    ALONE: ClassVar[tuple[str, ...]] = ("evade", "launch", "reroute", "reclaim")

    def _hands(self, board: LiteBoard) -> int:
        return board.ships[self.ship].design.crew - len(board.ships[self.ship].done)

    def prompt(self, board: LiteBoard) -> str:
        return f"{self._hands(board)} of the crew can still act."

    def actions(self, board: LiteBoard, target: int) -> Iterator[Offer]:
        index, ship = self.ship, board.ships[self.ship]
        if not self._hands(board):
            return

        def once(order: str, *bars: tuple[object, str]) -> str:
            return first_of((order in ship.done, "that is done once a turn"), *bars)

        about = "Scan the target, for +1 on this turn's attacks on it. No attack gains more than +6 in all."
        yield Offer("Attack", "analyse", about, partial(self._analyse, target), barred=once("analyse"))
        for weapon in (weapon for weapon in REACH if weapon in ship.design.tracks):
            too_far = board.band(index, target) > REACH[weapon], f"they reach only {BANDS[REACH[weapon]]} range"
            yield Offer(
                "Attack",
                f"fire {weapon}",
                f"A hit does 1d6 + {ship.score(weapon)}, less the target's Defences.",
                partial(fire, index, target, weapon),
                shot(board, index, target, weapon),
                once(f"fire {weapon}", (not ship.score(weapon), "they are broken"), too_far),
            )
        adrift = ship.stranded, ship.stranded
        about = "Until this ship's next turn, attacks on it must also beat the pilot's roll."
        yield Offer("Fly", "evade", about, self._evade, barred=once("evade", adrift))
        about = "Pursue or escape. The winner gains a velocity point, and with 3 chooses the range or leaves."
        odds = chase_odds(board, index, target)
        yield Offer("Fly", "chase", about, partial(chase, index, target), odds, once("chase", adrift))
        for name, count in ship.design.craft.items():
            if ship.launched.count(name) < count and len(board.ships) < MOST_SHIPS:
                order = " ".join(["launch", *name.lower().split()])
                yield Offer("Fly", order, "It acts from next round.", partial(self._launch, name))
        yield from self._damage_control(board)

    def _damage_control(self, board: LiteBoard) -> Iterator[Offer]:
        ship = board.ships[self.ship]
        for name in (name for name in ship.design.tracks if name not in _BEYOND_POWER):
            if amount := min(ship.taken(name), ship.score(POWER)):
                about, label = "Damage control: mend it with Auxiliary Power.", f"{name.capitalize()} +{amount}"
                yield Offer("Reroute", f"reroute {name}", about, partial(self._reroute, name, amount), label=label)
            if amount := min(ship.rerouted.get(name, 0), ship.score(name), ship.taken(POWER)):
                about = f"Damage control: move {amount} from {name} back to Auxiliary Power, to use elsewhere."
                yield Offer("Reroute", f"reclaim {name}", about, partial(self._reroute, name, -amount))

    def _analyse(self, target: int, table: LiteTable) -> None:
        ship, enemy = table.board.ships[self.ship], table.board.ships[target]
        ship.analysed = target
        table.tell(events.Lock(f"{ship.name} analyses {enemy.name}: {enemy.headline}."), self.ship)

    def _evade(self, table: LiteTable) -> None:
        table.board.ships[self.ship].evading = True
        table.tell(events.Action(f"{table.board.ships[self.ship].name} evades."), self.ship)

    def _reroute(self, name: str, amount: int, table: LiteTable) -> None:
        ship = table.board.ships[self.ship]
        ship.mark(POWER, amount)
        ship.mark(name, -amount)
        ship.rerouted[name] = ship.rerouted.get(name, 0) + amount
        text = f"{ship.name} reroutes {abs(amount)} power {'to' if amount > 0 else 'from'} its {name}."
        table.tell(events.Action(text), self.ship)

    def _launch(self, name: str, table: LiteTable) -> None:
        board, ship, design = table.board, table.board.ships[self.ship], table.classes[name]
        ship.launched.append(name)
        title = f"{design.title[:55]} {len(board.ships) + 1}"
        board.add(ship.side, SheetEntry(name=title, ship_class=name, position=ship.space, skill=ship.skill), design)
        table.tell(events.Action(f"{ship.name} launches {title}."), self.ship, len(board.ships) - 1)
