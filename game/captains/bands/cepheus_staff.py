"""The Cepheus admiral's staff. It puts idle hands to work, and picks a range that the enemy cannot easily spoil."""

from collections.abc import Iterator
from math import fsum
from statistics import fmean

from msgspec.structs import replace

from game.captains.bands.cepheus import BOARD, EVADE, LINE_UP, OUT_OF_REACH, CepheusCadet, CepheusCaptain, Plan
from game.captains.bands.search import Admiral, Idea
from game.engine.orders import Order, Surrender
from game.engine.view import ActingView
from game.people.skills import Post
from game.rules.bands.cepheus.actions import MOST_POST_CHANGES, why_not
from game.rules.bands.cepheus.advice import firepower, hopeless, odds_of, staffed
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.choices import Options
from game.rules.bands.cepheus.engineering import repairable
from game.rules.bands.cepheus.navigation import RANGES
from game.rules.bands.cepheus.orders import REPAIR, CrewOrders, LetTheTurnPass, Part, React, Verb
from game.rules.bands.cepheus.reactions import reactions_for
from game.rules.bands.cepheus.turn import initiative_to_lead
from game.rules.bands.cepheus.weapons import ADJACENT, BANDS, DISTANT

MARINES_KEPT = 3
WORTH_A_TURN = 2  # in reactions, for the rest of the battle
WORK = 13_000  # that the search may do for a decision, where an order costs as `_work_of_an_order` says
HELMS = {
    (EVADE,): "The pilot does best to evade, and nothing else.",
    (LINE_UP,): "The pilot does best to line up the shots, and nothing else.",
    (EVADE, LINE_UP): "The pilot is good enough to evade and line up the shots, both at −2.",
    (Part(Verb.PURSUE), EVADE): "Each turn on its tail is +1 to hit.",
}


class AdmiralsPlan(Plan):
    def _new_posts(self) -> dict[int, Post]:
        """An empty post for each passenger, steward, medic and spare marine who has any skill."""
        ship = self.ship
        spare = ship.at_post("passenger", "steward", "medic") + ship.at_post("marine")[MARINES_KEPT:]
        idle = [number for number in spare if ship.crew[number].other_skills >= 0]
        wants: dict[Post, int] = {
            "captain": 2,
            "pilot": 1,
            "navigator": 1,
            "sensors": 1,
            "engineer": len(repairable(ship)),
            "gunner": len(ship.working_mounts()),
        }
        empty = [post for post, count in wants.items() for _ in range(count - len(ship.at_post(post)))]
        return dict(zip(idle[:MOST_POST_CHANGES], empty, strict=False))

    def _draw_up(self) -> CrewOrders | Surrender:
        if self.target is None or self._is_to_be_captured(self.target) or not (posts := self._new_posts()):
            return super()._draw_up()
        engineers = max(1, len(self.ship.at_post("engineer")))
        crew = [replace(person, post=posts.get(number, person.post)) for number, person in enumerate(self.ship.crew)]
        self.ship = replace(self.ship, crew=crew)
        self.board = self.board.with_ship(self.index, self.ship)
        self.options = Options(self.board, self.index, self.options.classes)
        self._firepower = {}
        if isinstance(order := super()._draw_up(), Surrender):
            return order
        while self.parts.count(REPAIR) > engineers:
            self.parts.remove(REPAIR)
        self.parts += [Part(Verb.POST, post, person=number) for number, post in posts.items()]
        return self.orders

    def _best_band(self, target: int, dealt: list[float], taken: list[float]) -> int:
        ship = self.ship
        other = self.board.ships[target]
        now = self.board.band(self.index, target)
        gain = [
            harm / (other.hull + other.structure) - hurt / (ship.hull + ship.structure)
            for harm, hurt in zip(dealt, taken, strict=True)
        ]

        def worth(band: int) -> float:
            answered = min(gain[max(0, band - 1) : band + 2]) if other.thrust >= ship.thrust else gain[band]
            guns = 0.03 * dealt[band] if dealt[band] else OUT_OF_REACH
            return gain[band] + 0.3 * answered + guns - 0.001 * abs(band - now)

        return max(range(DISTANT), key=worth)

    def _successes(self, *parts: Part) -> float:
        return fsum(odds.chance() for _, odds in odds_of(self.board, self.index, CrewOrders(parts)) if odds)

    def _use_the_crew(self, target: int, running: bool) -> None:
        """A good pilot gains more from two actions at −2 than from one, and a second officer can rally the crew."""
        super()._use_the_crew(target, running)
        helm = next((part for part in self.parts if part in (EVADE, LINE_UP)), None)
        if helm and not running and self._successes(EVADE, LINE_UP) > 1.1 * self._successes(helm):
            self.parts.append(EVADE if helm == LINE_UP else LINE_UP)
        self._add_if_free([Part(Verb.RALLY)])

    def _attacks(self, target: int) -> bool:
        """A point to hit is worth more to whichever side is nearer to winning."""
        board = self.board
        other = board.ships[target]
        taken = fsum(
            self.firepower(enemy, self.index)[board.band(self.index, enemy)]
            for enemy in self.enemies
            if board.target_of(enemy) == self.index
        )
        dealt = self.firepower(self.index, target)[board.band(self.index, target)]
        return dealt / (other.hull + other.structure) > taken / (self.ship.hull + self.ship.structure)


def _reason_for(board: CepheusBoard, index: int, orders: CrewOrders) -> str:
    ranging = orders.find(Verb.RANGE)
    band = RANGES[ranging.detail] if ranging else None
    if orders.target is None and not board.plays_on_alone:
        return "Only the last missiles are left to survive."
    if BOARD in orders.parts or band == ADJACENT:
        return "Boarding and docking need adjacent range."
    if orders.target is None or band is None or band > DISTANT:
        return "There is more to gain by leaving this fight than by staying in it."
    dealt = firepower(board, index, orders.target)[band]
    taken = firepower(board, orders.target, index)[band]
    posts = ", and idle hands fill the empty posts" if orders.find(Verb.POST) else ""
    return f"At {BANDS[band]} range you deal {dealt:.1f} hits a turn and take {taken:.1f}{posts}."


def _with_range(orders: CrewOrders, band: int) -> CrewOrders:
    parts = (Part(Verb.RANGE, BANDS[band]) if part.verb is Verb.RANGE else part for part in orders.parts)
    return replace(orders, parts=tuple(parts))


def _variations(board: CepheusBoard, index: int, orders: CrewOrders) -> Iterator[tuple[CrewOrders, str]]:
    """The same orders with another range, another use of the pilot or another target. Some may not be legal."""
    if orders.target is None:
        return
    now = board.band(index, orders.target)
    ranging = orders.find(Verb.RANGE)
    wanted = RANGES[ranging.detail] if ranging else None
    if wanted is not None:
        planned = min(max(wanted, now - 1), now + 1)  # a ship moves one band a turn
        for band in (now, now - 1, now + 1):
            if band != planned and ADJACENT <= band <= DISTANT:
                other = _with_range(orders, band)
                yield other, _reason_for(board, index, other)
    helm = tuple(part for part in orders.parts if part in (EVADE, LINE_UP))
    rest = tuple(part for part in orders.parts if part not in helm)
    for parts, reason in HELMS.items():
        if helm and set(parts) != set(helm):
            yield replace(orders, parts=rest + parts), reason
    for enemy in board.nearest_enemies(index):
        yield replace(orders, target=enemy), f"{board.ships[enemy].name} is nearest."


def _gains_by_waiting(board: CepheusBoard, index: int) -> bool:
    """Whether to give up the first turn of a plain fight, for the initiative that it buys."""
    if board.turn > 1 or board.goals:
        return False
    gained = reactions_for(initiative_to_lead(board, index)) - reactions_for(board.ships[index].initiative)
    return gained >= WORTH_A_TURN


def _work_of_an_order(board: CepheusBoard) -> float:
    """More for ships with many mounts and many people, and among many ships."""
    ships = [board.ships[index] for index in board.in_the_fight()]
    return 20 + 3 * len(ships) + fmean(len(ship.mount_hits) * (5 + len(ship.crew) / 10) for ship in ships)


class CepheusStaff(CepheusCaptain):
    """What the admiral's search needs."""

    plan = AdmiralsPlan
    horizon = 1
    pace = 1

    def budget(self, board: CepheusBoard) -> int:
        return int(WORK / _work_of_an_order(board))

    def decide(self, view: ActingView[CepheusBoard]) -> Order:
        order = super().decide(view)
        if isinstance(order, CrewOrders) and _gains_by_waiting(view.board, view.decision.ship):
            return LetTheTurnPass()
        return order

    def ideas(self, view: ActingView[CepheusBoard]) -> Iterator[Idea]:
        board = view.board
        index = view.decision.ship
        order = self.decide(view)
        match order:
            case CrewOrders():
                yield Idea(order, _reason_for(board, index, order))
                for other, reason in _variations(board, index, order):
                    if not (why_not(board, index, other) or hopeless(board, index, staffed(board, index, other))):
                        yield Idea(other, reason)
            case React():
                yield Idea(order, "A reaction that is not spent this turn is lost.")
                yield Idea(React(), "The reaction is better kept for a later attack this turn.")
            case LetTheTurnPass():
                yield Idea(order, "You then lead every turn, and the higher initiative brings more reactions.")
            case _:
                yield Idea(order, "The ship can neither fight nor get away.")

    def strength(self, board: CepheusBoard, index: int) -> float:
        ship = board.ships[index]
        target = board.target_of(index)
        hits = max(firepower(board, index, target)) if target is not None else 0
        incoming = sum(salvo.count for salvo in board.salvos if salvo.target == index)
        return (0.1 + hits) * (ship.hull + 2 * ship.structure) * 0.99**incoming


LEVELS = {"cadet": CepheusCadet, "captain": CepheusCaptain, "admiral": lambda: Admiral(CepheusStaff())}
