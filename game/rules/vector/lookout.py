"""The hex map in sentences, as seen from one ship, for someone who cannot see it."""

from collections.abc import Sequence

from game.engine.board import MOST_TOLD, Board, spoken, the_rest_in_words
from game.rules.vector.landmarks import landmarks, next_place
from game.rules.vector.missiles import Missile
from game.rules.vector.sheet import VectorShip
from game.space.fleet import Fleet
from game.space.hexes import DIRECTIONS, FACINGS, Hex, length, offset_in_words
from game.space.plot import HEXSIDES
from game.space.terrain import Feature
from game.words import listed, plural, sentence_case


def _offset(start: Hex, end: Hex) -> Hex:
    return end[0] - start[0], end[1] - start[1]


def _hexes(count: int) -> str:
    return plural(count, "hex", "hexes")


def _moves(velocity: Hex) -> str:
    return "is at rest" if velocity == (0, 0) else f"moves {offset_in_words(*velocity)} each turn"


class Lookout:
    """Distances and directions are from the counter of the ship `index`. The marker of `hidden` is never told."""

    def __init__(
        self, board: Board[VectorShip], fleet: Fleet, index: int, hidden: int | None, last_move: Hex | None
    ) -> None:
        self.board = board
        self.fleet = fleet
        self.index = index
        self.hidden = hidden
        self.last_move = last_move  # of the hidden ship
        self.ship = board.ships[index]
        self.here = fleet.position_of(index)

    def _distance(self, place: Hex) -> int:
        return int(length(*_offset(self.here, place)))

    def _where(self, place: Hex) -> str:
        """Such as "at hex (2, -5), 5 hexes away: 3 hexes N and 2 NE"."""
        if place == self.here:
            return f"at hex {place}, the same hex as {self.ship.name}"
        return f"at hex {place}, {_hexes(self._distance(place))} away: {offset_in_words(*_offset(self.here, place))}"

    def _from_the_marker(self, what: str, place: Hex) -> list[str]:
        """The sentence gives the shift that a plot would need to put the marker on a place."""
        if self.index == self.hidden:
            return []
        marker = self.fleet.marker_of(self.index)
        if marker == place:
            return [f"{self.ship.name}'s marker is on {what}."]
        return [f"From {self.ship.name}'s marker, {what} is {offset_in_words(*_offset(marker, place))}."]

    def _motion(self, index: int) -> list[str]:
        """A hidden marker's last move and this turn's thrust are told apart, and left for the pupil to add."""
        facing = FACINGS[self.fleet.facing.item(index)]
        velocity = self.fleet.velocity_of(index)
        thrust = self.fleet.thrust.item(index, 0), self.fleet.thrust.item(index, 1)
        adds = [] if thrust == (0, 0) else [f"The plot adds {offset_in_words(*thrust)}."]
        if index == self.hidden and self.last_move is not None:
            last = f"Its last move was {offset_in_words(*self.last_move)}." if any(self.last_move) else "It is at rest."
            return [f"It faces {facing}.", last, *adds]
        if index != self.hidden or not adds:
            return [f"It faces {facing} and {_moves(velocity)}."]
        return [f"It faces {facing}.", f"Without this turn's plot it {_moves(_offset(thrust, velocity))}.", *adds]

    def own_ship(self) -> list[str]:
        words = [f"{self.board.standing_in_words(self.index)}."]
        if not self.ship.on_the_board:
            return [*words, f"Distances are from hex {self.here}."]
        words += [f"It is at hex {self.here}.", *self._motion(self.index)]
        if self.index != self.hidden:
            words.append(f"Its marker is {self._where(self.fleet.marker_of(self.index))}.")
        return words + self._helm() if self.ship.fighting else words

    def _helm(self) -> list[str]:
        acceleration, manoeuvre, sideslip = self.fleet.budgets(self.index)
        facing = self.fleet.facing.item(self.index)
        words = [f"It can burn {_hexes(acceleration)} and turn {plural(manoeuvre, 'hexside')} in a plot."]
        slips = [
            f"{hexes} {FACINGS[(facing + hexside) % 6]} ({name})"
            for (name, hexside), hexes in zip(HEXSIDES.items(), sideslip, strict=True)
            if hexes
        ]
        if slips:
            words.append(f"It can sideslip {listed(slips, len(slips))}.")
        if self.ship.fuel is not None:
            words.append(f"It has {self.ship.fuel} fuel.")
        return words

    def objectives(self) -> list[str]:
        """The place that the ship must reach next comes first, and then the nearest."""
        words = self.board.goals_in_words(self.ship.side)
        ahead = next_place(self.board, self.index)
        marks = landmarks(self.board)
        in_order = sorted(marks, key=lambda mark: (mark[0] != ahead, self._distance(mark[0])))
        for place, radius in in_order[:MOST_TOLD]:
            label = marks[place, radius]
            words.append(f"{label} is {self._where(place)}.")
            if radius:
                words.append(f"It reaches {_hexes(radius)} from there.")
            if place == ahead:
                words += ["It is the next place to reach.", *self._from_the_marker("it", place)]
        return words + the_rest_in_words(len(marks), "marked place")

    def other_ships(self) -> list[str]:
        """A ship that an objective says to reach comes first, and then the nearest."""
        ships = self.board.ships
        ranges = length(*(self.fleet.position - self.here).T).tolist()
        others = [other for other, ship in enumerate(ships) if other != self.index and ship.on_the_board]
        sought = self._sought()
        words = []
        for other in sorted(others, key=lambda other: (other not in sought, ranges[other]))[:MOST_TOLD]:
            words += [f"{self.board.standing_in_words(other)}.", f"It is {self._where(self.fleet.position_of(other))}."]
            words += self._motion(other)
            if other in sought and other != self.hidden:
                words += self._from_the_marker(f"{ships[other].name}'s marker", self.fleet.marker_of(other))
        return words + the_rest_in_words(len(others), "ship")

    def _sought(self) -> set[int]:
        goals = self.board.goals_naming(self.ship.side, self.index, "dock", "meet", "bear")
        if not (names := {spoken(goal.objective.target or "") for goal in goals}):
            return set()
        return {other for other, ship in enumerate(self.board.ships) if spoken(ship.name) in names}

    def missiles(self, missiles: Sequence[Missile]) -> list[str]:
        """Those that are aimed at this ship come first, and then the nearest."""
        words = []
        in_order = sorted(missiles, key=lambda each: (each.target != self.index, self._distance(each.position)))
        for missile in in_order[:MOST_TOLD]:
            words += [
                f"A missile aimed at {self.board.ships[missile.target].name} is {self._where(missile.position)}.",
                f"It {_moves(_offset(missile.position, missile.marker))}.",
            ]
        return words + the_rest_in_words(len(missiles), "missile")

    def terrain(self, terrain: Sequence[Feature]) -> list[str]:
        words = []
        for feature in sorted(terrain, key=lambda each: self._distance(each.position) - each.radius)[:MOST_TOLD]:
            title = f"The {feature.kind} {feature.name}" if feature.name else sentence_case(feature.title)
            words.append(f"{title} is {self._where(feature.position)}.")
            if feature.radius:
                words.append(f"It reaches {_hexes(feature.radius)} from there.")
            if feature.velocity != (0, 0):
                words.append(f"It {_moves(feature.velocity)}.")
            if feature.kind == "planet":
                words.append("Each hex beside it that a ship enters pulls the next marker 1 hex toward it.")
        return words + the_rest_in_words(len(terrain), "terrain feature")

    def boundary(self, radius: int | None) -> list[str]:
        if radius is None:
            return []
        words = [
            f"The boundary is {_hexes(radius)} from the middle of the map.",
            f"The middle is {self._where((0, 0))}.",
        ]
        room = radius - length(*self.here)
        if room < 0:
            return [*words, f"{self.ship.name} is {_hexes(-room)} outside the boundary."]
        if self.here == (0, 0):
            return words
        outward = max(range(6), key=lambda facing: _outwardness(self.here, facing))
        return [*words, f"The nearest hex outside is {_hexes(room + 1)} {FACINGS[outward]}."]


def _outwardness(place: Hex, facing: int) -> int:
    """It is greatest for a facing in which each step takes a ship one hex further from the middle."""
    q, r = DIRECTIONS[facing]
    return q * (2 * place[0] + place[1]) + r * (place[0] + 2 * place[1])
