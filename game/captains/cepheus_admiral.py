"""The Cepheus admiral: it puts idle hands to work, and picks a range that stays good after the enemy's best answer."""

from msgspec.structs import replace

from game.captains.cepheus import BOARD, EVADE, LINE_UP, OUT_OF_REACH, CepheusCaptain, Plan
from game.engine.orders import Order, SetStanding, Surrender
from game.engine.view import ActingView
from game.rules.bands.cepheus.actions import MOST_POST_CHANGES
from game.rules.bands.cepheus.advice import firepower, odds_of
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.crew import Post
from game.rules.bands.cepheus.engineering import repairable
from game.rules.bands.cepheus.navigation import RANGES
from game.rules.bands.cepheus.orders import REPAIR, CrewOrders, Part, React, Verb
from game.rules.bands.cepheus.reactions import reactions_for
from game.rules.bands.cepheus.weapons import ADJACENT, BANDS, DISTANT

MARINES_KEPT = 3
THICK_ARMOUR = 6


class AdmiralsPlan(Plan):
    def _new_posts(self) -> dict[int, Post]:
        """An empty post for each passenger and spare marine who has any skill."""
        ship = self.ship
        spare = ship.at_post("passenger") + ship.at_post("marine")[MARINES_KEPT:]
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

    def order(self) -> CrewOrders | Surrender:
        if self.target is None or self._is_to_be_captured(self.target) or not (posts := self._new_posts()):
            return super().order()
        engineers = max(1, len(self.ship.at_post("engineer")))
        crew = [replace(person, post=posts.get(number, person.post)) for number, person in enumerate(self.ship.crew)]
        self.ship = replace(self.ship, crew=crew)
        self.board = self.board.with_ship(self.index, self.ship)
        self._firepower = {}
        if isinstance(order := super().order(), Surrender):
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
        return sum(odds.chance() for _, odds in odds_of(self.board, self.index, CrewOrders(parts)) if odds)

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
        taken = sum(
            self.firepower(enemy, self.index)[board.band(self.index, enemy)]
            for enemy in self.enemies
            if board.target_of(enemy) == self.index
        )
        dealt = self.firepower(self.index, target)[board.band(self.index, target)]
        return dealt / (other.hull + other.structure) > taken / (self.ship.hull + self.ship.structure)


def _reason_for(board: CepheusBoard, index: int, orders: CrewOrders) -> str:
    ranging = orders.find(Verb.RANGE)
    band = RANGES[ranging.detail] if ranging else None
    if BOARD in orders.parts or band == ADJACENT:
        return "Boarding and docking need adjacent range."
    if orders.target is None or band is None or band > DISTANT:
        return "There is more to gain by leaving this fight than by staying in it."
    dealt = firepower(board, index, orders.target)[band]
    taken = firepower(board, orders.target, index)[band]
    posts = ", and idle hands fill the empty posts" if orders.find(Verb.POST) else ""
    return f"At {BANDS[band]} range you deal {dealt:.1f} hits a turn and take {taken:.1f}{posts}."


class CepheusAdmiral(CepheusCaptain):
    plan = AdmiralsPlan

    def decide(self, view: ActingView[CepheusBoard]) -> Order:
        """With few reactions, thick armour turns missiles well enough, and the reactions go to dodging beams."""
        ship = view.board.ships[view.decision.ship]
        wanted = "off" if reactions_for(ship.initiative) < 3 and ship.armour >= THICK_ARMOUR else "on"
        if ship.standing.point_defence == wanted or view.decision.kind == "aboard":
            return super().decide(view)
        return SetStanding("point_defence", wanted)

    def hint(self, view: ActingView[CepheusBoard]) -> tuple[Order, str]:
        """An order, and its reason in one sentence."""
        order = super().decide(view)
        match order:
            case CrewOrders():
                return order, _reason_for(view.board, view.decision.ship, order)
            case React():
                return order, "A reaction that is not spent this turn is lost."
            case Surrender():
                return order, "The ship can neither fight nor get away."
        return order, "Whoever holds the bridge holds the ship."
