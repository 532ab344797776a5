"""The round, and the things that a member of the crew can do."""

from collections.abc import Iterator
from enum import StrEnum
from functools import partial
from typing import ClassVar

from game.engine import events
from game.engine.checks import Roll
from game.engine.table import Procedure
from game.rules.bands.board import SimpleEntry
from game.rules.bands.lite.attack import attack_odds, fire
from game.rules.bands.lite.board import LiteBoard, LiteTable
from game.rules.bands.lite.boarding import LitePsionics, offer_boarding
from game.rules.bands.lite.chase import chase, chase_odds
from game.rules.bands.lite.classes import BANDS, FINE_SCANS, POWER, REACH
from game.rules.bands.lite.orders import ANALYSE, CHASE, EVADE, Verb, launch_of
from game.rules.bands.lite.sheet import LiteShip
from game.rules.bands.psionics import psions_on_the_track
from game.rules.bands.rounds import Round, Turn
from game.rules.offers import Action, Bar, Barred, Offer, bar_if
from game.words import plural

_BEYOND_REPAIR = (POWER, "cargo", "size")  # by Auxiliary Power


class LiteRound(Round[LiteBoard], tag="lite-round"):
    def initiative(self, table: LiteTable, index: int) -> Roll:
        return table.roll(index, 2, "initiative", {"agility": table.board.ships[index].score("agility")})

    def play(self, table: LiteTable) -> list[Procedure[LiteBoard]]:
        return [*psions_on_the_track(table, LitePsionics), *map(Begin, table.board.order)]


class Begin(Procedure[LiteBoard], tag="begin"):
    """A ship's turn starts, and what lasted until then ends."""

    ship: int

    def run(self, table: LiteTable) -> None:
        table.board.token = self.ship
        ship = table.board.ships[self.ship]
        ship.done = []
        ship.evading = False
        ship.analysed = None
        table.show(self.ship)
        table.then(CrewTurn(self.ship))


def _once(ship: LiteShip, order: Action) -> Bar | None:
    return bar_if(ship.has_done(order), Barred.DONE, "that is done once a turn")


class CrewTurn(Turn[LiteBoard], tag="crew-turn"):
    NEED_NO_ENEMY: ClassVar[tuple[StrEnum, ...]] = (Verb.EVADE, Verb.LAUNCH, Verb.REROUTE, Verb.RECLAIM)

    def prompt(self, board: LiteBoard) -> str:
        return f"{board.ships[self.ship].hands_free} of the crew can still act."

    def actions(self, board: LiteBoard, target: int) -> Iterator[Offer]:
        if board.ships[self.ship].hands_free:
            yield from self._attacks(board, target)
            yield from offer_boarding(board, self.ship, target)
            yield from self._flying(board, target)
            yield from self._damage_control(board)

    def _attacks(self, board: LiteBoard, target: int) -> Iterator[Offer]:
        ship = board.ships[self.ship]
        band = board.band(self.ship, target)
        about = "Scan its life signs and energy fields, for +1 on this turn's attacks on it, within the +6 cap."
        if band > FINE_SCANS:
            about = "From distant range a scan shows only what the ship is, and does not help an attack."
        yield Offer("Attack", ANALYSE, about, partial(self._analyse, target), barred=_once(ship, ANALYSE))
        for weapon, reach in REACH.items():
            if not ship.design.score(weapon):
                continue
            order = Action(Verb.FIRE, weapon)
            yield Offer(
                "Attack",
                order,
                f"A hit does 1d6 + {ship.score(weapon)}, less the target's Defences.",
                partial(fire, self.ship, target, weapon),
                odds=attack_odds(board, self.ship, target, weapon),
                barred=_once(ship, order)
                or bar_if(not ship.score(weapon), Barred.DAMAGE, "they are broken")
                or bar_if(band > reach, Barred.POSITION, f"they reach only {BANDS[reach]} range"),
            )

    def _flying(self, board: LiteBoard, target: int) -> Iterator[Offer]:
        ship = board.ships[self.ship]
        about = "Until this ship's next turn, attacks on it must also beat the pilot's roll."
        yield Offer("Fly", EVADE, about, self._evade, barred=_once(ship, EVADE) or ship.stranded)
        yield Offer(
            "Fly",
            CHASE,
            "Pursue or escape. The winner gains a velocity point, and with 3 chooses the range or leaves.",
            partial(chase, self.ship, target),
            odds=chase_odds(board, self.ship, target),
            barred=_once(ship, CHASE) or ship.stranded,
        )
        for name, count in ship.design.craft.items():
            if ship.launched.count(name) < count and board.has_room:
                yield Offer("Fly", launch_of(name), "It acts from next round.", partial(self._launch, name))

    def _damage_control(self, board: LiteBoard) -> Iterator[Offer]:
        ship = board.ships[self.ship]
        for name in ship.design.tracks:
            if name in _BEYOND_REPAIR:
                continue
            if amount := min(ship.taken(name), ship.score(POWER)):
                yield Offer(
                    "Reroute",
                    Action(Verb.REROUTE, name),
                    "Damage control: mend it with Auxiliary Power.",
                    partial(self._reroute, name, amount),
                    amount=amount,
                    label=name.capitalize(),
                )
            if amount := min(ship.rerouted.get(name, 0), ship.score(name), ship.taken(POWER)):
                about = f"Damage control: move {amount} from {name} back to Auxiliary Power, to use elsewhere."
                yield Offer("Reroute", Action(Verb.RECLAIM, name), about, partial(self._reroute, name, -amount))

    def _analyse(self, target: int, table: LiteTable) -> None:
        ship = table.board.ships[self.ship]
        enemy = table.board.ships[target]
        findings = enemy.design.title
        if table.board.band(self.ship, target) <= FINE_SCANS:
            ship.analysed = target
            living = sum(each.state != "dead" for each in (*enemy.people, *enemy.unlisted_people()))
            findings += f", {enemy.headline}, {plural(living, 'life sign')}"
        table.tell(events.Lock(f"{ship.name} analyses {enemy.name}: {findings}."), self.ship)

    def _evade(self, table: LiteTable) -> None:
        ship = table.board.ships[self.ship]
        ship.evading = True
        table.tell(events.Action(f"{ship.name} evades."), self.ship)

    def _reroute(self, name: str, amount: int, table: LiteTable) -> None:
        ship = table.board.ships[self.ship]
        ship.mark(POWER, amount)
        ship.mark(name, -amount)
        ship.rerouted[name] = ship.rerouted.get(name, 0) + amount
        text = f"{ship.name} reroutes {abs(amount)} power {'to' if amount > 0 else 'from'} its {name}."
        callout = f"{name.capitalize()} mended" if amount > 0 else ""
        table.tell(events.Action(text, callout=callout), self.ship)

    def _launch(self, name: str, table: LiteTable) -> None:
        board = table.board
        ship = board.ships[self.ship]
        design = table.classes[name]
        ship.launched.append(name)
        entry = SimpleEntry(name=board.next_name(design), ship_class=name, position=ship.space, skill=ship.skill)
        board.add(ship.side, entry, design)
        table.tell(events.Action(f"{ship.name} launches {entry.name}."), self.ship, len(board.ships) - 1)
