"""The shots that follow a plot and the enemy's best answer to it, and what could still change them."""

from functools import cached_property

from game.rules.vector.answers import fire_after, with_answers
from game.rules.vector.board import VectorBoard
from game.rules.vector.gunnery import Aim, aim
from game.rules.vector.hits import FACE_NAMES, outcomes
from game.rules.vector.locks import lock_check
from game.rules.vector.motion import plot_in_words
from game.rules.vector.movement import check_plot
from game.rules.vector.preview import after_move, shots_from
from game.rules.vector.seizing import is_worth_firing_first
from game.words import listed, plural, roughly


def _able_guns(sight: Aim) -> list[tuple[int, int]]:
    """Return each gun that can fire, with its tactics points. The first has them all."""
    able = [number for number in sight.bearing_guns() if not sight.barred(number)]
    return [(number, sight.shooter.tactics if number == able[0] else 0) for number in able]


def _most_harm(sight: Aim) -> int:
    guns = sight.shooter.design.guns
    shots = (outcomes(sight, guns[number], points) for number, points in _able_guns(sight))
    return sum(max(damage for damage, chance in shot if chance) for shot in shots)


class Gunfire:
    def __init__(self, board: VectorBoard, index: int, target: int | None, is_named: bool) -> None:
        """The ship has plotted on the `board`. A target that the player has not named is only the nearest enemy."""
        self.board = board
        self.index = index
        self.ship = board.ships[index]
        self.fire = fire = fire_after(board, index)
        self.answered = with_answers(board, fire)
        self._later = after_move(self.answered)
        self.ours = shots_from(self._later, index, [*fire.trades] if target is None else [target, *fire.trades])
        worst_first = sorted(fire.trades, key=lambda enemy: -fire.trades[enemy].taken)
        self.theirs = {enemy: aim(self._later, enemy, index) for enemy in worst_first if fire.trades[enemy].taken}
        """The shot of each enemy that has one, from the worst."""
        shots = [enemy for enemy in self.chances if enemy in fire.trades]
        best = max(shots, key=lambda enemy: fire.trades[enemy].dealt, default=None)
        self.aimed_at = target if is_named and target in shots else best
        """A named target at which the ship has a shot, or else the enemy that it would harm most."""

    @cached_property
    def chances(self) -> dict[int, float]:
        """The best chance to hit each enemy at which the ship would have a shot."""
        guns = range(len(self.ship.design.guns))
        shots = {enemy: shot.aim for enemy, shot in self.ours.items() if not shot.barred}
        chances = {enemy: sight.best_chance(guns, self.ship.tactics) for enemy, sight in shots.items()}
        return {enemy: chance for enemy, chance in chances.items() if chance}

    def in_brief(self) -> str:
        """Such as "After Harrier's best answer you deal about 80 and take about 370"."""
        fire = self.fire
        if not fire.trades:
            return ""
        dealt = 0 if self.aimed_at is None else fire.trades[self.aimed_at].dealt
        figures = f"you deal {roughly(dealt)} and take {roughly(fire.taken)}"
        if not (dealt or fire.taken):
            figures = "nobody has a shot"
        elif self.theirs and len(self.board.enemies(next(iter(self.theirs)))) > 1:
            figures += ", if all fire at you"
        if not fire.answers:
            return f"After this plot {figures}."
        names = [self.board.ships[enemy].name for enemy in fire.answers]
        if self.board.secret_plotting:
            return f"Should {names[0] if len(names) == 1 else 'the enemy'} guess this plot, {figures}."
        whose = f"{names[0]}'s best answer" if len(names) == 1 else "the enemy's best answers"
        return f"After {whose} {figures}."

    def ghosts_in_words(self) -> list[str]:
        """Say what the map shows of the enemies' answers and shots."""
        ships = self.board.ships
        plots = {enemy: check_plot(self.board, enemy, answer).plot for enemy, answer in self.fire.answers.items()}
        title = "plot, if it guesses yours" if self.board.secret_plotting else "best answer"
        lines = [f"{ships[enemy].name}'s {title}: {plot_in_words(plot)}." for enemy, plot in plots.items()]
        return lines + [
            f"{ships[enemy].name} has a shot at your {FACE_NAMES[sight.face]}, at range {sight.range}."
            for enemy, sight in self.theirs.items()
        ]

    def at_worst(self) -> str:
        most = sum(map(_most_harm, self.theirs.values()))
        after = "After that answer, the" if self.fire.answers else "The"
        return f"{after} enemy's best dice would cost you {most:,}." if most else ""

    def guns_in_words(self, target: int) -> list[tuple[str, bool]]:
        """Return a line for each gun, and whether it could fire."""
        sight, barred = self.ours[target]
        able = {} if barred else dict(_able_guns(sight))
        lines = []
        for number, gun in enumerate(self.ship.design.guns):
            if number in able:
                helped = f", with {plural(able[number], 'tactics point')}" if able[number] else ""
                lines.append((f"{gun.name}: {sight.check(gun, able[number]).chance():.0%} to hit{helped}", True))
            else:
                lines.append((f"{gun.name}: {sight.barred(number) or barred}", False))
        return lines

    def what_may_change(self, target: int) -> list[str]:
        """Say whatever could make the odds when firing differ from these."""
        board = self.board
        other = board.ships[target]
        doubts = []
        if target in self.fire.answers:
            doubts.append(f"{other.name} may make another plot, anywhere in its outline.")
        if target not in self.chances:
            return doubts
        if target not in self.ship.locks:
            doubts.append(f"You must first win a lock: {lock_check(self._later, self.index, target).chance():.0%}.")
        earlier = board.rolled_order[: board.rolled_order.index(self.index)] if self.index in board.rolled_order else []
        hurried = [enemy for enemy in self.theirs if is_worth_firing_first(self.ship, board.ships[enemy])]
        if first := [board.ships[enemy].name for enemy in self.theirs if enemy in earlier or enemy in hurried]:
            doubts.append(f"{listed(first, 3)} may fire first, and a hit can spoil your shot.")
        if set(hurried) & set(earlier) and self.ship.tactics and self.ship.standing.seize != "never":
            doubts.append("A try to fire first would cost you a tactics point.")
        if board.missiles or len(board.in_the_fight()) > 2:
            doubts.append("Other hits before you fire may change the odds.")
        return doubts
