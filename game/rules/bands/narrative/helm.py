"""The helm: manoeuvres, evasion, ramming, boarding, disengaging and chases."""

from collections.abc import Callable, Iterator
from functools import partial

from game.engine import events
from game.engine.board import Decision, Status
from game.rules.bands.narrative.classes import EXTREME, LONG, SHORT
from game.rules.bands.narrative.damage import harm
from game.rules.bands.narrative.dice import AVERAGE
from game.rules.bands.narrative.sheet import Chase, NarrativeBoard, NarrativeTable
from game.rules.bands.narrative.stations import Post, Task, holds
from game.rules.bands.offers import Choice, Offer, first_of
from game.rules.bands.sheets import move_to, put_out

DRIVE_POWER, SEAM, SLOW = 2, 2, 2


def bands_for(speed: int) -> int:
    return 1 + (speed >= 5) + (speed >= 7)


def _escape(table: NarrativeTable, index: int) -> None:
    table.board.ships[index].chase = None
    put_out(table, index, Status.ESCAPED, "gets clean away")


class Helm(Post):
    def offers(self) -> Iterator[Offer]:
        ship = self.ship
        self.gap = self.board.gap(self.index, self.target)
        self.quarry = self.board.quarry(self.index)
        self.late = any(order.startswith("fire") for order in ship.done), "movement comes before attacks"
        self.stalled = ship.stranded, ship.stranded
        self.racing = ship.chase or self.quarry is not None, "a chase sets the range"
        yield from self._manoeuvres()
        about = "Attacks on this ship and by it gain a Bane die. On a failure it also drifts a band toward the target."
        task, again = self._flying("an Evasive Manoeuvre"), (ship.evading, "it is evading already")
        yield self.check("evade", about, task, self._evade, self.late, again, power=DRIVE_POWER)
        yield Offer("Helm", "hard turn", "Face the other way.", self._hard_turn, barred=self.bar(self.late))
        yield from self._at_close_quarters() if not self.gap else ()
        yield from self._getting_away()

    def _flying(self, name: str, difficulty: int = AVERAGE) -> Task:
        return Task(name, difficulty, banes=self.ship.jamming)

    def _manoeuvres(self) -> Iterator[Offer]:
        ship, gap, bands = self.ship, self.gap, bands_for(self.ship.speed)
        far = f"{bands} band{'s' * (bands > 1)}"
        for order, about, to, bar in (
            ("advance", f"Close {far}, nose first.", max(0, gap - bands), (not gap, "it is engaged already")),
            (
                "break",
                f"Open {far}, stern first.",
                min(EXTREME, gap + bands),
                (gap >= EXTREME, "it is at extreme range"),
            ),
        ):
            cost = 1 + (ship.speed <= SLOW and max(gap, to) > LONG)
            yield self._manoeuvre(order, about, cost, partial(self._move, to), self.stalled, self.racing, bar)
        for order, way in (("turn port", -1), ("turn starboard", 1)):
            yield self._manoeuvre(order, "Turn by one facing.", 1, partial(self._turn, way))

    def _manoeuvre(
        self, order: str, about: str, cost: int, do: Callable[[NarrativeTable], None], *bars: tuple[object, str]
    ) -> Offer:
        """The pilot has one free. A second costs the Action, as any does from an empty helm."""
        actions = cost - (holds(self.ship, "helm") and not self.ship.manoeuvres)

        def make(table: NarrativeTable) -> None:
            self.ship.manoeuvres += cost
            if actions:
                self.spend()
            do(table)

        spent = actions > (self.who is not None), "the pilot has no Manoeuvre or Action left for it"
        about += " This costs the pilot's Action." * bool(actions)
        return Offer("Manoeuvre", order, about, make, barred=first_of(self.late, *bars, spent))

    def _move(self, gap: int, table: NarrativeTable) -> None:
        away = gap > self.gap
        self.ship.heading = (self.board.bearing(self.index, self.target) + 2 * away) % 4
        self.ship.drawn += DRIVE_POWER
        move_to(table, self.index, self.target, gap, "breaks away" if away else "advances")

    def _turn(self, way: int, table: NarrativeTable) -> None:
        self.ship.heading = (self.ship.heading + way) % 4
        self.say(table, f"turns, with {self.enemy.name} in its {self.board.facing(self.index, self.target)} facing")

    def _hard_turn(self, table: NarrativeTable) -> None:
        self.spend()
        self._turn(2, table)

    def _evade(self, table: NarrativeTable, successes: int) -> None:
        self.ship.evading = True
        if not successes and self.gap and not self.racing[0]:
            move_to(table, self.index, self.target, self.gap - 1, "evades, but drifts")

    def _ram_damage(self) -> int:
        return max(0, self.ship.design.scale + self.ship.speed - self.enemy.design.armour)

    def _at_close_quarters(self) -> Iterator[Offer]:
        about = f"Deal {self._ram_damage()} Hull Damage, and take {self._ram_damage() // 2}."
        yield self.check("ram", about, self._flying("to ram"), self._ram, self.late, self.stalled, power=DRIVE_POWER)
        barred = self.bar((not self.enemy.out_of_control, "the target is still under control"))
        yield Offer("Helm", "board", "Take a ship that is out of control as a prize.", self._board, barred=barred)

    def _ram(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            damage = self._ram_damage()
            harm(table, self.target, "the ram", damage)
            harm(table, self.index, "the ram", damage // 2)

    def _board(self, table: NarrativeTable) -> None:
        self.spend()
        self.say(table, f"boards {self.enemy.name}")
        put_out(table, self.target, Status.CAPTURED, "is taken as a prize")

    def _getting_away(self) -> Iterator[Offer]:
        board, ship = self.board, self.ship
        if ship.chase:
            about = f"Add the net successes to the chase. With {self._needed_to_escape()} in all, it is away."
            task = self._chasing("to run", ship.chase.pursuer)
            yield self.check("run", about, task, self._run, self.stalled, power=DRIVE_POWER)
        elif self.quarry is not None:
            about = f"Add the net successes to the chase. With {board.chase} in all, it catches its quarry."
            task = self._chasing("to pursue", self.quarry)
            yield self.check("pursue", about, task, self._pursue, self.stalled, power=DRIVE_POWER)
        else:
            nearest = board.nearest_enemies(self.index)[0]
            edge = ship.design.handling - board.ships[nearest].design.handling
            task = self._flying("to disengage", AVERAGE + (edge <= -2) - (edge >= 2))
            near = board.gap(self.index, nearest) < LONG, "it needs long range from every enemy"
            about = "Leave the fight, unless an enemy follows and starts a chase."
            yield self.check("disengage", about, task, self._disengage, self.stalled, near, power=DRIVE_POWER)

    def _chasing(self, name: str, rival: int) -> Task:
        return self._flying(name)._replace(bonus=max(0, self.ship.speed - self.board.ships[rival].speed), opposed=True)

    def _disengage(self, table: NarrativeTable, successes: int) -> None:
        board = self.board
        free = [n for n in board.enemies(self.index) if board.quarry(n) is None and not board.ships[n].chase]
        hunters = [n for n in free if board.ships[n].speed]
        if successes and hunters:
            table.then(Follow(min(hunters, key=partial(board.gap, self.index)), self.index))
        elif successes:
            _escape(table, self.index)

    def _needed_to_escape(self) -> int:
        return max(1, self.board.chase - SEAM) if self.ship.plotted else self.board.chase

    def _run(self, table: NarrativeTable, successes: int) -> None:
        chase = self.ship.chase
        assert chase
        chase.ours += successes
        if successes and chase.ours >= self._needed_to_escape():
            _escape(table, self.index)

    def _pursue(self, table: NarrativeTable, successes: int) -> None:
        assert self.quarry is not None
        chase = self.board.ships[self.quarry].chase
        assert chase
        chase.theirs += successes
        if chase.theirs >= self.board.chase:
            self.board.ships[self.quarry].chase = None
            self.ship.heading = self.board.bearing(self.index, self.quarry)
            move_to(table, self.index, self.quarry, SHORT, "wins the chase")
        table.show(self.quarry)


class Follow(Choice[NarrativeBoard], tag="follow"):
    KIND = "follow"

    quarry: int

    def run(self, table: NarrativeTable) -> Decision | None:
        follower, quarry = table.board.ships[self.ship], table.board.ships[self.quarry]
        if quarry.fighting and not follower.fighting:
            _escape(table, self.quarry)
        return super().run(table) if quarry.fighting else None

    def prompt(self, board: NarrativeBoard) -> str:
        return f"{board.ships[self.quarry].name} is leaving. Follow it?"

    def offers(self, board: NarrativeBoard) -> Iterator[Offer]:
        yield Offer("Helm", "let it go", "It escapes.", partial(_escape, index=self.quarry), again=False)
        about = f"Start a chase. With {board.chase} successes before it has them, you catch it at short range."
        yield Offer("Helm", "follow", about, self._follow, again=False)

    def _follow(self, table: NarrativeTable) -> None:
        board = table.board
        board.ships[self.quarry].chase = Chase(self.ship)
        board.ships[self.ship].heading = board.bearing(self.ship, self.quarry)
        table.tell(events.Action(f"{board.ships[self.ship].name} gives chase."), self.ship, self.quarry)
