"""The files of which a folder has only one. Where two copies have both changed, one is made of them."""

from collections import Counter
from collections.abc import Callable

import msgspec
from msgspec.structs import asdict, replace

from game.captains import built_in
from game.play.progress import Best, Progress
from game.play.settings import Settings
from game.puzzles import solved
from game.school.logbook import read_entry


def _school_log(ours: bytes, theirs: bytes) -> bytes:
    """An entry's last line stands, so one of theirs is left out if we have written that entry since."""
    times = {(entry.learner, entry.id): entry.time for entry in map(read_entry, ours.splitlines()) if entry}
    shared = Counter(ours.splitlines())
    lines = [ours]
    for line in filter(bytes.strip, theirs.splitlines()):
        entry = read_entry(line)
        shared[line] -= 1
        if shared[line] < 0 and not (entry and times.get((entry.learner, entry.id), "") > entry.time):
            lines.append(line)
    return b"\n".join(lines)


def _rank(best: Best) -> tuple[int, int]:
    return best.rank(["", *built_in("vector")])  # every rule set has the same levels


def _best_results(ours: bytes, theirs: bytes) -> bytes:
    joined, other = (msgspec.json.decode(each.decode("utf-8-sig"), type=Progress) for each in (ours, theirs))
    for title, sides in other.best.items():
        kept = joined.best.setdefault(title, {})
        for side, best in sides.items():
            kept[side] = max(kept.get(side, best), best, key=_rank)
    return msgspec.json.format(msgspec.json.encode(joined))


def _settings(ours: bytes, theirs: bytes) -> bytes:
    """A setting that has been changed here stays as it is."""
    here, there = (msgspec.json.decode(each.decode("utf-8-sig"), type=Settings) for each in (ours, theirs))
    changed = {name: value for name, value in asdict(here).items() if value != getattr(Settings(), name)}
    return msgspec.json.format(msgspec.json.encode(replace(there, **changed)))


JOINS: dict[str, Callable[[bytes, bytes], bytes]] = {  # each raises ValueError if a copy cannot be read
    "school.jsonl": _school_log,
    "progress.json": _best_results,
    solved.FILE: solved.joined,
    "settings.json": _settings,
}
