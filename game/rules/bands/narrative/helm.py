"""The helm: manoeuvres, evasion, ramming, boarding, disengaging and chases."""

from collections.abc import Callable, Iterator
from functools import partial

from game.engine import events
from game.engine.board import Decision, Status
from game.engine.orders import Order
from game.rules.bands.board import move_to
from game.rules.bands.narrative.board import HALF_TURN, NarrativeBoard, NarrativeTable
from game.rules.bands.narrative.boarding import board_ship
from game.rules.bands.narrative.classes import EXTREME, LONG, SHORT
from game.rules.bands.narrative.damage import harm
from game.rules.bands.narrative.dice import AVERAGE, EASY, HARD
from game.rules.bands.narrative.injuries import SECOND_MANOEUVRE
from game.rules.bands.narrative.orders import Verb
from game.rules.bands.narrative.sheet import PILOTS_STRAIN, Chase, NarrativeShip
from game.rules.bands.narrative.stations import Challenge, Post, is_manned
from game.rules.offers import Action, Bar, Barred, Choice, Offer, bar_if
from game.words import plural

STRAIN = Action(Verb.STRAIN)
MANOEUVRES = {STRAIN, *map(Action, (Verb.ADVANCE, Verb.BREAK, Verb.TURN_PORT, Verb.TURN_STARBOARD))}
DRIVE_POWER = 2
SEAM = 2  # the successes that a plotted course saves in a chase
SLOW = 2  # the Speed up to which a band beyond long range takes two Manoeuvres
CLEAR_EDGE = 2  # in Handling, which makes disengaging easier or harder


def bands_for(speed: int) -> int:
    """How far one Manoeuvre goes."""
    if speed >= 7:
        return 3
    return 2 if speed >= 5 else 1


def ram_damage(ship: NarrativeShip, enemy: NarrativeShip) -> int:
    """The ship that rams takes half as much."""
    return max(0, ship.design.scale + ship.speed - enemy.design.armour)


def _escape(table: NarrativeTable, index: int) -> None:
    table.board.ships[index].chase = None
    table.put_out(index, Status.ESCAPED, "gets clean away")


class Helm(Post):
    station = "helm"

    def __init__(self, board: NarrativeBoard, index: int, target: int) -> None:
        super().__init__(board, index, target)
        self.gap = board.gap(index, target)
        self.quarry = board.quarry(index)
        self.in_a_chase = self.ship.chase is not None or self.quarry is not None
        self.too_late = bar_if(self.ship.has_attacked, Barred.TOO_LATE, "movement comes before attacks")

    def rules_out(self, order: Order) -> bool:
        """A Manoeuvre may need no Action."""
        return self.too_late is not None if order in MANOEUVRES else super().rules_out(order)

    def _offer_evasion(self) -> Offer:
        return self._offer_flying(
            Verb.EVADE,
            "Attacks on this ship and by it gain a Bane die. On a failure it also drifts a band toward the target.",
            self._flying("an Evasive Manoeuvre"),
            self._evade,
            self.too_late or bar_if(self.ship.evading, Barred.DONE, "it is evading already"),
        )

    def _offer_hard_turn(self) -> Offer:
        barred = self.unmanned or self.too_late
        return Offer("Helm", Action(Verb.HARD_TURN), "Face the other way.", self._hard_turn, barred=barred)

    def _flying(self, name: str, difficulty: int = AVERAGE) -> Challenge:
        return Challenge(name, difficulty, banes=self.ship.jamming)

    def _offer_flying(
        self, verb: Verb, about: str, challenge: Challenge, then: Callable[[NarrativeTable, int], None], bar: Bar | None
    ) -> Offer:
        return self.offer_check(verb, about, challenge, then, bar, power=DRIVE_POWER)

    # Manoeuvres

    def _offer_advance(self) -> Offer:
        bands = bands_for(self.ship.speed)
        about = f"Close {plural(bands, 'band')}, nose first."
        engaged = bar_if(not self.gap, Barred.POSITION, "it is engaged already")
        return self._offer_range(Verb.ADVANCE, about, max(0, self.gap - bands), engaged)

    def _offer_break(self) -> Offer:
        bands = bands_for(self.ship.speed)
        about = f"Open {plural(bands, 'band')}, stern first."
        furthest = bar_if(self.gap >= EXTREME, Barred.POSITION, "it is at extreme range")
        return self._offer_range(Verb.BREAK, about, min(EXTREME, self.gap + bands), furthest)

    def _offer_turn(self, verb: Verb, way: int) -> Offer:
        return self._offer_manoeuvre(verb, "Turn by one facing.", partial(self._turn, way))

    def _offer_strain(self) -> Offer | None:
        if self.ship.manoeuvres != 1 or not self._has_its_pilot or self.ship.has_done(STRAIN):
            return None
        about = f"The pilot takes 2 Strain of {PILOTS_STRAIN} for a second Manoeuvre, and keeps the Action."
        worn_out = bar_if(self.ship.strain + SECOND_MANOEUVRE > PILOTS_STRAIN, Barred.COST, "the pilot is worn out")
        return Offer("Manoeuvre", STRAIN, about, self._strain, barred=self.too_late or worn_out, label="Take Strain")

    @property
    def _has_its_pilot(self) -> bool:
        return is_manned(self.ship, "helm") and "helm" not in self.ship.overrun

    def _strain(self, table: NarrativeTable) -> None:
        self.ship.strain += SECOND_MANOEUVRE
        self.say(table, f"strains for a second Manoeuvre: the pilot is at {self.ship.strain} Strain")

    def _offer_range(self, verb: Verb, about: str, new_gap: int, bar: Bar | None) -> Offer:
        crawling = self.ship.speed <= SLOW and max(self.gap, new_gap) > LONG
        bar = self.ship.stranded or bar_if(self.in_a_chase, Barred.POSITION, "a chase sets the range") or bar
        return self._offer_manoeuvre(verb, about, partial(self._change_range, new_gap), bar, 2 if crawling else 1)

    def _offer_manoeuvre(
        self, verb: Verb, about: str, do: Callable[[NarrativeTable], None], bar: Bar | None = None, manoeuvres: int = 1
    ) -> Offer:
        """A pilot's first Manoeuvre is free. A second costs Strain, or the helm's Action, and there is no third."""
        allowed = 2 if self.ship.has_done(STRAIN) else 1
        free = max(0, allowed - self.ship.manoeuvres) if self._has_its_pilot else 0
        actions = max(0, manoeuvres - free)
        actions_left = 0 if self.unmanned or self.ship.manoeuvres + manoeuvres > 2 else 1
        if actions:
            about += " This costs the pilot's Action."

        def make(table: NarrativeTable) -> None:
            self.ship.manoeuvres += manoeuvres
            if actions:
                self.spend_action()
            do(table)

        spent = bar_if(actions > actions_left, Barred.CREW, "the pilot has no Manoeuvre or Action left for it")
        return Offer("Manoeuvre", Action(verb), about, make, barred=self.too_late or bar or spent)

    def _change_range(self, gap: int, table: NarrativeTable) -> None:
        away = gap > self.gap
        toward = self.board.bearing(self.index, self.target)
        self.ship.heading = (toward + HALF_TURN) % 4 if away else toward
        self.ship.drawn += DRIVE_POWER
        move_to(table, self.index, self.target, gap, "breaks away" if away else "advances")

    def _turn(self, way: int, table: NarrativeTable) -> None:
        self.ship.heading = (self.ship.heading + way) % 4
        self.say(table, f"turns, with {self.enemy.name} in its {self.board.facing(self.index, self.target)} facing")

    def _hard_turn(self, table: NarrativeTable) -> None:
        self.spend_action()
        self._turn(HALF_TURN, table)

    def _evade(self, table: NarrativeTable, successes: int) -> None:
        self.ship.evading = True
        if not successes and self.gap and not self.in_a_chase:
            move_to(table, self.index, self.target, self.gap - 1, "evades, but drifts")

    # Ramming and boarding

    def _offer_ram(self) -> Offer | None:
        if self.gap:
            return None
        damage = ram_damage(self.ship, self.enemy)
        about = f"Deal {damage} Hull Damage, and take {damage // 2}."
        bar = self.too_late or self.ship.stranded
        return self._offer_flying(Verb.RAM, about, self._flying("to ram"), self._ram, bar)

    def _offer_boarding(self) -> Offer | None:
        if self.gap:
            return None
        party = self.board.boarding_party(self.index)
        about = f"Send {len(party)} through its airlock. They fight from next round."
        bar = bar_if(not party, Barred.CREW, "there is nobody to send")
        if self.enemy.out_of_control:
            return Offer("Helm", Action(Verb.BOARD), about, self._dock, barred=self.unmanned or bar)
        challenge = self._flying("to clamp on", HARD)
        return self._offer_flying(Verb.BOARD, about, challenge, self._board, self.ship.stranded or bar)

    def _ram(self, table: NarrativeTable, successes: int) -> None:
        table.board.break_the_peace(self.index, self.target)
        if successes:
            damage = ram_damage(self.ship, self.enemy)
            table.tell(
                events.Crash(f"{self.ship.name} rams {self.enemy.name}.", callout=f"Rammed {self.enemy.name}"),
                self.index,
                self.target,
            )
            harm(table, self.target, "the ram", damage)
            harm(table, self.index, "the ram", damage // 2)

    def _dock(self, table: NarrativeTable) -> None:
        self.spend_action()
        board_ship(table, self.index, self.target)

    def _board(self, table: NarrativeTable, successes: int) -> None:
        if successes:
            board_ship(table, self.index, self.target)

    # Disengaging and chases

    @property
    def _held(self) -> Bar | None:
        return self.ship.stranded or bar_if(self.ship.aboard, Barred.CREW, "there are boarders aboard")

    def _offer_run(self) -> Offer | None:
        if not self.ship.chase:
            return None
        about = f"Add the net successes to the chase. With {self._needed_to_escape()} in all, it is away."
        challenge = self._chasing("to run", self.ship.chase.pursuer)
        return self._offer_flying(Verb.RUN, about, challenge, self._run, self._held)

    def _offer_pursuit(self) -> Offer | None:
        if self.quarry is None or self.ship.chase:
            return None
        about = f"Add the net successes to the chase. With {self.board.chase} in all, it catches its quarry."
        challenge = self._chasing("to pursue", self.quarry)
        return self._offer_flying(Verb.PURSUE, about, challenge, self._pursue, self.ship.stranded)

    def _offer_disengaging(self) -> Offer | None:
        if self.in_a_chase:
            return None
        nearest = self.board.nearest_enemies(self.index)[0]
        too_near = self.board.gap(self.index, nearest) < LONG
        return self._offer_flying(
            Verb.DISENGAGE,
            "Leave the fight, unless an enemy follows and starts a chase.",
            self._flying("to disengage", self._difficulty_of_leaving(nearest)),
            self._disengage,
            self._held or bar_if(too_near, Barred.POSITION, "it needs long range from every enemy"),
        )

    def _difficulty_of_leaving(self, enemy: int) -> int:
        edge = self.ship.design.handling - self.board.ships[enemy].design.handling
        if edge >= CLEAR_EDGE:
            return EASY
        return HARD if edge <= -CLEAR_EDGE else AVERAGE

    def _chasing(self, name: str, rival: int) -> Challenge:
        faster_by = max(0, self.ship.speed - self.board.ships[rival].speed)
        return self._flying(name)._replace(bonus=faster_by, opposed=True)

    def _disengage(self, table: NarrativeTable, successes: int) -> None:
        if not successes:
            return
        board = self.board
        hunters = [
            enemy
            for enemy in board.enemies(self.index)
            if board.ships[enemy].speed and board.quarry(enemy) is None and not board.ships[enemy].chase
        ]
        if hunters:
            table.then(Follow(min(hunters, key=partial(board.gap, self.index)), self.index))
        else:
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

    MAKERS = {
        Action(Verb.ADVANCE): _offer_advance,
        Action(Verb.BREAK): _offer_break,
        Action(Verb.TURN_PORT): partial(_offer_turn, verb=Verb.TURN_PORT, way=-1),
        Action(Verb.TURN_STARBOARD): partial(_offer_turn, verb=Verb.TURN_STARBOARD, way=1),
        STRAIN: _offer_strain,
        Action(Verb.EVADE): _offer_evasion,
        Action(Verb.HARD_TURN): _offer_hard_turn,
        Action(Verb.RAM): _offer_ram,
        Action(Verb.BOARD): _offer_boarding,
        Action(Verb.RUN): _offer_run,
        Action(Verb.PURSUE): _offer_pursuit,
        Action(Verb.DISENGAGE): _offer_disengaging,
    }


class Follow(Choice[NarrativeBoard], tag="follow"):
    """An enemy of a ship that has disengaged may start a chase."""

    KIND = "follow"

    quarry: int

    def run(self, table: NarrativeTable) -> Decision | None:
        follower = table.board.ships[self.ship]
        quarry = table.board.ships[self.quarry]
        if quarry.fighting and not follower.fighting:
            _escape(table, self.quarry)
        return super().run(table) if quarry.fighting else None

    def prompt(self, board: NarrativeBoard) -> str:
        return f"{board.ships[self.quarry].name} is leaving. Follow it?"

    def offers(self, board: NarrativeBoard) -> Iterator[Offer]:
        yield Offer("Helm", Action(Verb.LET_IT_GO), "It escapes.", partial(_escape, index=self.quarry), again=False)
        about = f"Start a chase. With {board.chase} successes before it has them, you catch it at short range."
        yield Offer("Helm", Action(Verb.FOLLOW), about, self._follow, again=False)

    def _follow(self, table: NarrativeTable) -> None:
        board = table.board
        board.ships[self.quarry].chase = Chase(self.ship)
        board.ships[self.ship].heading = board.bearing(self.ship, self.quarry)
        table.tell(events.Action(f"{board.ships[self.ship].name} gives chase."), self.ship, self.quarry)
