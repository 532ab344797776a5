"""A battle's events, sorted for a reader: what leads the log, what is only bookkeeping, and each ship's news."""

from bisect import bisect_left
from collections import Counter
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine import events
from game.engine.events import Event
from game.engine.harm import Cause
from game.engine.overruling import overruled
from game.engine.view import Account
from game.words import sentence_case

_LEADING = (
    events.Shot,
    events.Crash,
    events.Out,
    events.Capture,
    events.Wound,
    events.Range,
    events.Arrival,
    events.Course,
    events.Surprise,
    events.Objective,
    events.Result,
    events.Referee,
    events.Signal,
    events.LostSeal,
)
_HARM = (events.Damage, events.Out, events.Crash, events.Capture, events.Wound)
MOST_CHAPTERS = 40  # that are kept


def leads(event: Event) -> bool:
    """Whether the log shows a line without being opened."""
    if isinstance(event, events.Missile):
        return event.hits
    if isinstance(event, events.Damage):
        return not event.minor
    if isinstance(event, events.Harm) and event.people:
        return True
    if isinstance(event, events.Melee) and event.roll:
        return event.roll.success
    return bool(event.callout or event.cause) or isinstance(event, _LEADING)


def is_in_flight(event: Event) -> bool:
    return isinstance(event, events.Shot) and event.in_flight


def _replaces(event: Event, before: Event) -> bool:
    """Of several lines in a row about damage to one part, only the last need lead."""
    if not (isinstance(event, events.Damage) and isinstance(before, events.Damage)):
        return False
    return bool(event.part) and (event.ships, event.part) == (before.ships, before.part)


def struck_ship(event: Event) -> int:
    """Return the ship that an event's cause is about."""
    return event.ships[-1] if isinstance(event, events.Harm) else event.ships[0]


class Callout(NamedTuple):
    words: str
    harmful: bool


@dataclass
class News:
    """What befell one ship in one turn."""

    hit_by: list[int] = field(default_factory=list)  # the attacker, for each hit
    misses: int = 0  # of attacks on it
    amount: int = 0  # of damage
    causes: list[Cause] = field(default_factory=list)  # of that damage, the heaviest first
    _callouts: dict[str, Callout] = field(default_factory=dict)  # by what each is about
    _repeats: Counter[str] = field(default_factory=Counter)

    def note(self, event: Event) -> None:
        is_an_escape = isinstance(event, events.Out) and event.escaped
        callout = Callout(event.callout, isinstance(event, _HARM) and not is_an_escape)
        if event.cause:
            self.causes = sorted([*self.causes, event.cause], key=lambda cause: -cause.damage)
        if isinstance(event, events.Damage):
            self.amount += event.amount
            if event.callout:
                self._callouts[event.part] = callout
        elif isinstance(event, events.Repair) and (damage := self._callouts.get(event.part)):
            self._callouts[event.part] = damage._replace(words=f"{damage.words}, then {event.outcome}")
        elif event.people:
            self._callouts[f"person {event.people[0]}"] = callout
        elif event.callout:
            self._callouts[event.callout] = callout
            self._repeats[event.callout] += 1
        if isinstance(event, events.Out):  # nothing else matters then
            self._callouts = {event.callout: callout}

    @property
    def callouts(self) -> list[Callout]:
        """Harm comes first."""
        counted = [
            Callout(f"{words} ×{self._repeats[about]}" if self._repeats[about] > 1 else words, harmful)
            for about, (words, harmful) in self._callouts.items()
            if words
        ]
        return sorted(counted, key=lambda callout: not callout.harmful)

    @property
    def why(self) -> str:
        """Say why the heaviest blow did what it did, such as "Stern, raked, good roll: 640"."""
        return sentence_case(str(self.causes[0])) if self.causes else ""

    @property
    def is_one_blow(self) -> bool:
        """Whether `why` gives the whole amount, which then need not be told again."""
        return bool(self.causes) and (self.causes[0].damage, self.causes[0].where) == (self.amount, "")

    @property
    def is_harmed(self) -> bool:
        return bool(self.hit_by or self.amount) or any(callout.harmful for callout in self._callouts.values())


class Chapter:
    """One turn, as far as it has been read. Lines are known by their events' places in the account."""

    def __init__(self, turn: int, start: int, struck: frozenset[int]) -> None:
        """The events that the referee has `struck` out stay in the log, but are no ship's news."""
        self.turn = turn
        self.struck = struck
        self.start = start
        self.end = start
        self.last: Event | None = None  # that was read
        self.lines: list[int] = []
        self.leading: list[int] = []
        self.news: dict[int, News] = {}

    def read_on(self, account: Account, end: int) -> None:
        for number in range(self.end, end):
            event = self.last = account[number]
            if event.text and not isinstance(event, events.Turn):
                self.lines.append(number)
                if leads(event):
                    if self.leading and _replaces(event, account[self.leading[-1]]):
                        self.leading.pop()
                    self.leading.append(number)
                if number not in self.struck:
                    self._note(event)
        self.end = end

    def _note(self, event: Event) -> None:
        if isinstance(event, events.Attack) and not is_in_flight(event):
            attacker, target = event.ships[:2]
            news = self.news.setdefault(target, News())
            if event.hits:
                news.hit_by.append(attacker)
            else:
                news.misses += 1
        elif event.callout or event.cause or isinstance(event, events.Damage):
            self.news.setdefault(struck_ship(event), News()).note(event)

    @property
    def has_blows(self) -> bool:
        """Whether any ship has been attacked or damaged."""
        return any(news.hit_by or news.misses or news.causes or news.amount for news in self.news.values())


class Story:
    """It reads a turn only when asked for it, so a long battle costs no more than a short one."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self._chapters: dict[int, Chapter] = {}

    def turn_at(self, count: int) -> int:
        """The turn under way after so many events. The set-up is turn 0."""
        return bisect_left(self.account.turn_starts, count)

    def chapter(self, turn: int, count: int) -> Chapter:
        """A turn, as it stands after so many of the battle's events."""
        account = self.account
        starts = account.turn_starts
        start = starts[turn - 1] if turn else 0
        end = min(count, starts[turn] if turn < len(starts) else len(account))
        chapter = self._chapters.get(turn)
        struck = overruled(account, count)
        is_current = chapter and (chapter.start, chapter.struck) == (start, struck) and chapter.end <= end
        if not (chapter and is_current) or self._is_taken_back(chapter):
            if len(self._chapters) >= MOST_CHAPTERS:
                self._chapters.clear()
            chapter = self._chapters[turn] = Chapter(turn, start, struck)
        chapter.read_on(account, end)
        return chapter

    def _is_taken_back(self, chapter: Chapter) -> bool:
        return chapter.last is not None and chapter.last != self.account[chapter.end - 1]

    def latest_news(self, count: int) -> Chapter:
        """This turn once any ship has news in it, and until then the last.

        The last turn's harm stays until this turn's first blow, so that it is there while the next orders are given.
        """
        turn = self.turn_at(count)
        chapter = self.chapter(turn, count)
        if chapter.has_blows or turn <= 1:
            return chapter
        last = self.chapter(turn - 1, count)
        if not chapter.news:
            return last
        both = copy(chapter)
        both.news = dict(chapter.news)
        for ship, news in last.news.items():
            if news.is_harmed and not (ship in chapter.news and chapter.news[ship].is_harmed):
                both.news[ship] = news
        return both
