"""The range-band captain: it picks its range, uses its crew, and runs when it is losing."""

from functools import cache, partial

from msgspec.structs import replace

from game.engine.objectives import Goal
from game.engine.view import ActingView
from game.rules.bands.cepheus.advice import firepower, odds_of, staffed
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.boarding import marines
from game.rules.bands.cepheus.engineering import POSTS, repairable
from game.rules.bands.cepheus.orders import why_not
from game.rules.bands.cepheus.reactions import reactions_for
from game.rules.bands.cepheus.sheet import DISABLED
from game.rules.bands.cepheus.weapons import ADJACENT, BANDS, DISTANT, VERY_LONG

CAUTION = 0.6  # hits taken, against hits dealt
HOPELESS = 8  # how many times longer it would take to win than to lose
MOST_TARGETS = 6
MARINES_KEPT, THICK_ARMOUR = 3, 6


class Plan:
    def __init__(self, board: CepheusBoard, index: int) -> None:
        self.board, self.index, self.ship = board, index, board.ships[index]
        self.firepower = cache(partial(firepower, board))
        self.goals = [goal for goal in board.goals if goal.side == self.ship.side and goal.state == "open"]
        self.enemies = sorted(board.enemies(index), key=lambda enemy: board.gap(index, enemy))[:MOST_TARGETS]
        self.target = max(self.enemies, key=self._worth, default=None)
        self.parts = [] if self.target is None else [f"target {self.target + 1}"]

    def _named(self, ship: int | None, *kinds: str) -> list[Goal]:
        return [goal for goal in self.goals if goal.objective.kind in kinds and ship in goal.ships]

    def _worth(self, enemy: int) -> float:
        board, other = self.board, self.board.ships[enemy]
        band = board.band(self.index, enemy)
        harm = max(self.firepower(self.index, enemy)[each] for each in (band, VERY_LONG - 2))
        wanted = any(enemy in goal.ships and goal.side != self.ship.side for goal in board.goals)
        weight = (
            4
            if wanted or self._named(enemy, "destroy", "disable", "capture")
            else 0.3 + self.firepower(enemy, self.index)[band]
        )
        return (0.01 + harm) * weight / (other.hull + other.structure) / (1 + 0.1 * band)

    def _add(self, *choices: str) -> bool:
        """Add the first choice that is legal."""
        for part in choices:
            if not why_not(self.board, self.index, ", ".join([*self.parts[: self.target is not None], part])):
                self.parts.append(part)
                return True
        return False

    def _add_if_free(self, *choices: str) -> None:
        """Add a choice only if it makes nobody's other task harder."""
        if self._add(*choices):
            tasks = staffed(self.board, self.index, ", ".join(self.parts))
            people = [task.hand.person for task in tasks if task.hand and self.parts[-1].startswith(task.action)]
            if any(sum(bool(task.hand and task.hand.person == each) for task in tasks) > 1 for each in people):
                self.parts.pop()

    def order(self) -> str:
        board, ship, target = self.board, self.ship, self.target
        if target is None:
            self._run()
            return ", ".join(self.parts) or "pass"
        dealt = self.firepower(self.index, target)
        taken = self.firepower(target, self.index)
        prize = bool(self._named(target, "capture") and marines(ship))
        running = bool(self._named(self.index, "escape", "escort")) or (
            not prize and self._losing(max(dealt), max(taken))
        )
        if running and not self._run() and not (max(dealt) or self._friends() or repairable(ship)):
            return "surrender"
        if prize:
            self._add("range adjacent")
            self._add("dock")
            self._add("board")
        elif not running:
            self._add(f"range {BANDS[self._best_band(dealt, taken)]}")
        if not (prize and (board.ships[target].health < 0.9 or board.band(self.index, target) == ADJACENT)):
            self._add("reload")
            self._add("fire")
        for _ in ship.at_post("engineer")[: len(repairable(ship)) - ("jump" in self.parts)]:
            self._add("repair")
        self._add(*(f"launch {name.lower()}" for name in ship.craft if "fighter" in name.lower()))
        self._use_the_crew(target, running)
        return ", ".join(self.parts)

    def _use_the_crew(self, target: int, running: bool) -> None:
        if len(self.ship.crew) > 1 and "dock" not in self.parts:
            self._add("undock", "break pursuit", "line up" if not running and self._attacks(target) else "evade")
        self._add_if_free(f"coordinate {'navigator' if running else 'security' if 'board' in self.parts else 'gunner'}")
        self._add_if_free("jam missiles", "restore comms", "lock")

    def _attacks(self, target: int) -> bool:
        """Whether the pilot does better to help the guns than to evade."""
        band = self.board.band(self.index, target)
        return self.firepower(self.index, target)[band] > self.firepower(target, self.index)[band]

    def _best_band(self, dealt: list[float], taken: list[float]) -> int:
        now = self.board.band(self.index, self.target or 0)
        return max(
            range(DISTANT),
            key=lambda band: (
                dealt[band] - CAUTION * taken[band] * (dealt[band] > 0) - 9 * (not dealt[band]) - 0.02 * abs(band - now)
            ),
        )

    def _friends(self) -> bool:
        return any(ship.fighting and ship.side == self.ship.side and ship is not self.ship for ship in self.board.ships)

    def _losing(self, dealt: float, taken: float) -> bool:
        ship, other = self.ship, self.board.ships[self.target or 0]
        mending = any(hits == DISABLED for hits in repairable(ship).values()) and ship.at_post("engineer")
        if not dealt:
            return not (mending or self._friends() or any(ship.craft.values())) or ship.health < 0.4
        to_win, to_lose = (other.hull + other.structure) / dealt, (ship.hull + ship.structure) / max(taken, 1e-9)
        return ship.health < 0.4 and to_win > HOPELESS * to_lose and not self._friends()

    def _run(self) -> bool:
        """Add the orders to flee, and say whether there is any way out."""
        jumping = self.board.turn >= self.board.clear_to_jump and self._add("jump")
        plotting = not jumping and self.board.turn >= self.board.clear_to_jump - 3 and self._add("plot jump")
        flying = not plotting and self.ship.thrust > 0 and self._add("range escape")
        return jumping or plotting or flying or self.ship.jump_plotted is not None


class CadetsPlan(Plan):
    """It keeps the range that it finds while the guns can reach, and leaves the captain and the sensors idle."""

    def _best_band(self, dealt: list[float], taken: list[float]) -> int:
        now = self.board.band(self.index, self.target or 0)
        return now if now < DISTANT and dealt[now] > max(dealt) / 3 else super()._best_band(dealt, taken)

    def _use_the_crew(self, target: int, running: bool) -> None:
        if len(self.ship.crew) > 1 and "dock" not in self.parts:
            self._add("undock", "break pursuit", "evade")


class AdmiralsPlan(Plan):
    """It puts idle hands to work, and picks a range that stays good after the enemy's best answer."""

    def order(self) -> str:
        ship = self.ship
        idle = [
            n
            for n in ship.at_post("passenger") + ship.at_post("marine")[MARINES_KEPT:]
            if ship.crew[n].other_skills >= 0
        ]
        wants = {
            "captain": 2,
            "pilot": 1,
            "navigator": 1,
            "sensors": 1,
            "engineer": len(repairable(ship)),
            "gunner": len(ship.working_mounts()),
        }
        empty = [post for post, count in wants.items() for _ in range(count - len(ship.at_post(POSTS[post])))]
        if (
            self.target is None
            or self._named(self.target, "capture")
            or not (changes := list(zip(idle, empty, strict=False))[:20])
        ):
            return super().order()
        crew = [
            replace(person, post=POSTS[dict(changes)[n]]) if n in dict(changes) else person
            for n, person in enumerate(ship.crew)
        ]
        self.ship = replace(ship, crew=crew)
        self.board = self.board.with_ship(self.index, self.ship)
        self.firepower = cache(partial(firepower, self.board))
        order = (
            super()
            .order()
            .replace(", repair", "", max(0, self.parts.count("repair") - max(1, len(ship.at_post("engineer")))))
        )
        return order if order == "surrender" else ", ".join([order, *(f"post {n + 1} {post}" for n, post in changes)])

    def _best_band(self, dealt: list[float], taken: list[float]) -> int:
        board, other = self.board, self.board.ships[self.target or 0]
        now, answers = board.band(self.index, self.target or 0), other.thrust >= self.ship.thrust
        gain = [
            harm / (other.hull + other.structure) - hurt / (self.ship.hull + self.ship.structure)
            for harm, hurt in zip(dealt, taken, strict=True)
        ]

        def worth(band: int) -> float:
            answered = min(gain[max(0, band - 1) : band + 2]) if answers else gain[band]
            return gain[band] + 0.3 * answered + 0.03 * dealt[band] - 9 * (not dealt[band]) - 0.001 * abs(band - now)

        return max(range(DISTANT), key=worth)

    def _use_the_crew(self, target: int, running: bool) -> None:
        """A good pilot gains more from two actions at −2 than from one, and a second officer can rally the crew."""
        super()._use_the_crew(target, running)
        helm = [part for part in self.parts if part in ("evade", "line up")]
        if helm and not running:
            one, both = (
                sum(odds.chance() for _, odds in odds_of(self.board, self.index, order) if odds)
                for order in (helm[0], "evade, line up")
            )
            self.parts += ["evade" if helm[0] == "line up" else "line up"] * (both > 1.1 * one)
        self._add_if_free("rally")

    def _attacks(self, target: int) -> bool:
        """A point to hit is worth more to whichever side is nearer to winning."""
        board, ship, other = self.board, self.ship, self.board.ships[target]
        taken = sum(
            self.firepower(enemy, self.index)[board.band(self.index, enemy)]
            for enemy in self.enemies
            if board.target_of(enemy) == self.index
        )
        dealt = self.firepower(self.index, target)[board.band(self.index, target)]
        return dealt / (other.hull + other.structure) > taken / (ship.hull + ship.structure)


class CepheusCaptain:
    plan = Plan

    def decide(self, view: ActingView[CepheusBoard]) -> str:
        if view.decision.kind != "orders":
            return "resolve" if view.decision.kind == "aboard" else view.decision.options[-1]
        return self.plan(view.board, view.decision.ship).order()


class CepheusCadet(CepheusCaptain):
    plan = CadetsPlan


class CepheusAdmiral(CepheusCaptain):
    plan = AdmiralsPlan

    def decide(self, view: ActingView[CepheusBoard]) -> str:
        """With few reactions, thick armour turns missiles well enough, and the reactions go to dodging beams."""
        ship = view.board.ships[view.decision.ship]
        wanted = "off" if reactions_for(ship.initiative) < 3 and ship.armour >= THICK_ARMOUR else "on"
        return (
            super().decide(view)
            if ship.standing.point_defence == wanted or view.decision.kind == "aboard"
            else f"standing point defence {wanted}"
        )

    def hint(self, view: ActingView[CepheusBoard]) -> tuple[str, str]:
        """An order, and its reason in one sentence."""
        order = super().decide(view)
        return order, self._reason(view, order)

    def _reason(self, view: ActingView[CepheusBoard], order: str) -> str:
        board, index, parts = view.board, view.decision.ship, order.split(", ")
        target, band = (
            Plan(board, index).target,
            next((BANDS.index(part[6:]) for part in parts if part[6:] in BANDS), None),
        )
        if view.decision.kind != "orders":
            return (
                "Whoever holds the bridge holds the ship."
                if order == "resolve"
                else "A reaction that is not spent this turn is lost."
            )
        if "board" in parts or band == ADJACENT:
            return "Boarding and docking need adjacent range."
        if target is None or band is None:
            return "There is more to gain by leaving this fight than by staying in it."
        dealt, taken = firepower(board, index, target)[band], firepower(board, target, index)[band]
        posts = ", and idle hands fill the empty posts" * any(part.startswith("post") for part in parts)
        return f"At {BANDS[band]} range you deal {dealt:.1f} hits a turn and take {taken:.1f}{posts}."
