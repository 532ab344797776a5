"""The whole review of a battle for one side."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import fsum
from typing import NamedTuple

from game.captains import HUMAN
from game.engine import events
from game.engine.board import Status
from game.engine.ruleset import PlayedOn
from game.engine.view import Account, revealed
from game.play.seats import is_a_person
from game.records.figures import Shooting, ordinary_hit, shooting_of_sides, turn_ends
from game.records.format import Record
from game.review.fortunes import Fortune, fortunes
from game.review.plots import MOST_PLOTS, Mistake, mistakes
from game.rules import rules_called
from game.words import listed, plural, sentence

COSTLIEST = 3
A_STROKE = 0.9  # of luck, in ordinary hits
A_SWING = 0.1  # in the chance to win
A_LEAD = 0.2  # in the chance to win, over the next side's
A_HULL = 150  # losing a ship's whole hull divides its side's odds by about this
SUREST = 0.97  # no chance is taken as surer, so that plots still differ in a battle that is settled


class Dice(NamedTuple):
    """One turn's rolls to hit and for damage, as one side saw them."""

    ours: Shooting
    theirs: Shooting

    @property
    def were_rolled(self) -> bool:
        return self.ours.has_rolled or self.theirs.has_rolled

    @property
    def luck(self) -> float:
        return self.ours.luck - self.theirs.luck

    def __str__(self) -> str:
        parts = [
            f"{who} {shooting}"
            for who, shooting in (("you", self.ours), ("the enemy", self.theirs))
            if shooting.has_rolled
        ]
        return "; ".join(parts)


def first_person(record: Record) -> int:
    """Return the side whose review is most likely wanted."""
    return next((side for side, name in enumerate(record.seating.players) if name.lower() == HUMAN), 0)


class Review:
    """It is empty until `work` has been run through, and can be shown at any point on the way."""

    def __init__(self, record: Record, side: int, known: list[Fortune] | None = None) -> None:
        """Another side's review of the same record may have found the fortunes already."""
        self.record = record
        self.side = side
        self.history = revealed(record.history)
        rules = rules_called(record.header.rules)
        self.has_plots = rules.played_on is PlayedOn.HEXES
        account = Account(self.history)
        self.board = rules.board.from_picture(account.picture_at(len(account)))
        self.fortunes = known or []
        self.mistakes: list[Mistake] = []
        self.weighed = 0  # plots
        self.done = False
        self._ordinary_hit = ordinary_hit(account)
        self.dice = [self._dice(account, start, end) for start, end in pairwise([0, *turn_ends(account)])]
        """For each turn, from the set-up."""
        self.all_dice = self._dice(account, 0, len(account))
        yielded = [ship.side == side and ship.status is Status.SURRENDERED for ship in self.board.ships]
        self._surrenders = [each.turn for each in account if isinstance(each, events.Out) and yielded[each.ships[0]]]

    def _dice(self, account: Account, start: int, end: int) -> Dice:
        sides = shooting_of_sides(account.between(start, end), self.board, self._ordinary_hit)
        return Dice(sides[self.side], Shooting.together(sides[: self.side] + sides[self.side + 1 :]))

    def work(self, most_plots: int = MOST_PLOTS) -> Iterator[None]:
        """Do the review, and yield after each small piece."""
        if not self.fortunes:
            for so_far in fortunes(self.record, self.history):
                self.fortunes = so_far
                yield
        if self.has_plots:
            for mistake in mistakes(self.history, self.side, most_plots):
                self.weighed += 1
                if mistake:
                    self.mistakes = sorted([*self.mistakes, mistake], key=self._chance_lost, reverse=True)[:COSTLIEST]
                yield
        self.done = True

    def finished(self, most_plots: int = MOST_PLOTS) -> "Review":
        for _ in self.work(most_plots):
            pass
        return self

    def chance_before(self, turn: int) -> float:
        """Return the side's chance as a turn began."""
        earlier = [each.chances[self.side] for each in self.fortunes if each.turns < turn]
        return earlier[-1] if earlier else 0.5

    def _chance_lost(self, mistake: Mistake) -> float:
        """The same damage costs less once the battle is as good as lost."""
        chance = min(max(self.chance_before(mistake.board.turn), 1 - SUREST), SUREST)
        odds: float = chance / (1 - chance) / A_HULL**mistake.cost
        return chance - odds / (1 + odds)

    def about_the_dice(self, turn: int) -> str:
        """Say whether a turn went as it did by the dice, or in spite of them."""
        dice = self.dice[turn]
        if not dice.were_rolled:
            return "Nobody fired that turn."
        if abs(dice.luck) < A_STROKE:
            return f"The dice were fair: {dice}."
        return f"The dice {'let you off' if dice.luck > 0 else 'made it worse'}: {dice}."

    def _standing(self, fortune: Fortune) -> str:
        second, best = sorted([0, *fortune.chances])[-2:]
        return f"{self.board.sides[fortune.chances.index(best)]} led" if best - second >= A_LEAD else "it was close"

    def who_led(self) -> str:
        """Say, for example, "It was close at the start; Red led after turns 1 to 6." A lone side has no such line."""
        spells = []
        for standing, spell in groupby(self.fortunes, self._standing):
            turns = [fortune.turns for fortune in spell]
            first, last = turns[0], turns[-1]
            if first:
                when = f"after turn {first}" if first == last else f"after turns {first} to {last}"
            else:
                when = f"from the start to turn {last}" if last else "at the start"
            spells.append(f"{standing} {when}")
        return sentence("; ".join(spells)) if spells and len(self.board.sides) > 1 else ""

    def chances_in_words(self) -> list[str]:
        """Return all that the chart shows: the side's chance turn by turn, and the turns of luck."""
        chances = [
            f"{each.chances[self.side]:.0%} {f'after turn {each.turns}' if each.turns else 'at the start'}"
            for each in self.fortunes
        ]
        lines = [f"The chance of {self.board.sides[self.side]}: {', '.join(chances)}."]
        for kind, sign in (("Good", 1), ("Bad", -1)):
            if turns := [f"turn {turn}" for turn, dice in enumerate(self.dice) if sign * dice.luck >= A_STROKE]:
                lines.append(f"{kind} dice in {listed(turns, 12)}.")
        return lines

    def turning_point(self) -> str:
        """Return the turn in which the side's chances fell most, and whether a plot or the dice did it."""
        falls = [
            (before.chances[self.side] - after.chances[self.side], before, after)
            for before, after in pairwise(self.fortunes)
        ]
        if not falls or max(falls)[0] < A_SWING:
            return "No turn went badly against you."
        _, before, after = max(falls)
        turns = range(before.turns + 1, after.turns + 1)
        when = f"Turn {after.turns}" if len(turns) <= 1 else f"Turns {turns[0]} to {turns[-1]}"
        fall = f"{when} hurt most, from {before.chances[self.side]:.0%} to {after.chances[self.side]:.0%}"
        if any(turn in turns for turn in self._surrenders):
            return f"{fall}: a ship of yours surrendered."
        erred = any(mistake.board.turn in (before.turns, *turns) for mistake in self.mistakes)
        unlucky = fsum(self.dice[turn].luck for turn in turns) <= -A_STROKE
        fired = any(self.dice[turn].were_rolled for turn in turns)
        causes = {
            (True, True): "a costly plot, and bad dice as well",
            (True, False): "a costly plot did it, and not the dice",
            (False, True): "bad dice, and none of your costliest plots" if self.has_plots else "bad dice",
            (False, False): "the dice were not against you" if fired else "nobody fired, so it was the manoeuvring",
        }
        return f"{fall}: {causes[erred, unlucky]}."

    def summary(self) -> list[str]:
        lines = [self.turning_point()]
        dice = self.all_dice
        if dice.were_rolled:
            lines.append(f"Over the battle {dice}.")
        if self.has_plots and not self.mistakes:
            lines.append(f"The admiral weighed {plural(self.weighed, 'plot')} of yours, and found none to regret.")
        return lines


def reviews_for_people(record: Record) -> list[Review]:
    """Review each side that a person played, or else the first side.

    The chances are worked out once, and the sides share the plots that are weighed, to keep it quick.
    """
    sides = [side for side, player in enumerate(record.seating.players) if is_a_person(player)] or [0]
    reviews: list[Review] = []
    for side in sides:
        known = reviews[0].fortunes if reviews else None
        reviews.append(Review(record, side, known).finished(MOST_PLOTS // len(sides)))
    return reviews
