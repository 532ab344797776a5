"""Counts the mounts that a label such as "Hardpoints 1-3" stands for, and holds its turrets to that count."""

import re
from dataclasses import dataclass, replace

from game.content.importing.arming import NAME, Group
from game.content.importing.passages import Passage
from game.content.importing.patterns import MOUNT_NOUN, NUMBERS, PLACE, RANGE, TONS

_ORDINAL = r"(?:first|second|third|fourth|fifth|sixth|\d(?:st|nd|rd|th))"
_POSITION = rf"(?:{PLACE}|{_ORDINAL})"
_ENDS_A_LABEL = r"(?= ?[:=(),;]| - |\.?$)"
# In "Turret 1, 2 beam lasers" the 2 counts lasers, so only a plural or a tight range may run on into words.
_RUNS_ON = rf"(?= [a-z])(?! x\b|{TONS})"
_NUMBERING = re.compile(
    rf"^(?:\d+ (?:x )?hardpoints|hardpoints? ?\(?x ?\d+\)?|{MOUNT_NOUN}s ?(?:\(\d+\)|\d+))(?P<total>)(?=:)"
    rf"|\b(?P<positions>{_POSITION}(?:(?:,? and |, | ?[&/] ?){_POSITION}){{1,9}}) {MOUNT_NOUN}s?(?=:)"
    rf"|\b{MOUNT_NOUN}s?(?::(?= #?\d+(?:{RANGE}| ?&)))? ?(?P<label>{NUMBERS}){_ENDS_A_LABEL}"
    rf"|\b{MOUNT_NOUN}s ?(?P<plural>{NUMBERS}){_RUNS_ON}"
    rf"|\b{MOUNT_NOUN} ?(?P<singular>#?\d+(?:-#?\d+)?){_RUNS_ON}"
    rf"|(?:^(?=#|\d+(?:{RANGE}|, | ?&| and )#?\d)|(?=#\d))(?P<bare>{NUMBERS}){_ENDS_A_LABEL}"
    rf"|^{MOUNT_NOUN}s (?P<unknown>\w+(?:{RANGE}|, | ?& ?| and )[^:]{{1,20}})(?=:)"
)
_ENTRY = re.compile(rf"(\d+|\b[a-z]\b)(?:{RANGE}#?(\d+|[a-z]\b))?")


@dataclass(frozen=True)
class Numbering:
    """These words say which mounts are meant, or how many."""

    start: int
    end: int
    count: int | None  # None if the numbers run backwards, repeat or are not understood
    is_a_total: bool  # as in "3 hardpoints:", which does not say that all are alike, or in use


def numberings_in(passage: Passage) -> list[Numbering]:
    return [
        Numbering(*match.span(), _count(match), match["total"] is not None)
        for match in _NUMBERING.finditer(passage.words)
        if not match["bare"] or passage.topic == "weapons" or passage.says("turret")
    ]


def _count(match: re.Match[str]) -> int | None:
    if match["total"] is not None:
        return int(re.sub(r"\D", "", match[0])[:7])
    if match["unknown"]:
        return None
    if match["positions"]:
        return len(re.findall(_POSITION, match["positions"]))
    written = match["label"] or match["plural"] or match["singular"] or match["bare"]
    if "/" in written and not re.match(rf"{MOUNT_NOUN}s", match[0]):
        return None  # "Turret 1/2" may be the first of two
    numbers: list[int] = []
    for first, last in _ENTRY.findall(written):
        last = last or first
        if first.isdigit() != last.isdigit() or max(len(first), len(last)) > 3:
            return None
        low, high = (int(end) if end.isdigit() else ord(end) for end in (first, last))
        if high < low:
            return None
        numbers += range(low, high + 1)
    return len(numbers) if len(numbers) == len(set(numbers)) else None


def with_numberings(passage: Passage, groups: list[Group], numberings: list[Numbering]) -> list[Group]:
    """Give the groups the counts that their numberings give. Those that are at odds with them are named and dropped."""
    limits = [*(numbering.start for numbering in numberings), len(passage.words)][1:]
    for numbering, limit in zip(numberings, limits, strict=True):
        if numbering.count == 1:
            continue
        its_groups = [group for group in groups if numbering.start < group.end <= limit]
        earlier = [group for group in groups if group.end <= numbering.start]
        start = numbering.start
        if earlier and (not its_groups or re.search(r"(?:\b(?:on|in|at) |\()$", passage.whole[:start])):
            its_groups, limit = earlier[-1:], numbering.end  # as in "triple turrets on hardpoints 1-3"
        if not (its_groups or re.search(rf"\b{NAME}\b", passage.words[numbering.end : limit])):
            continue
        counted = _counted(passage, its_groups, numbering, limit)
        if counted:
            passage.take_span(start, numbering.end)
            if each := re.compile(r" each\b").match(passage.words, counted[-1].end):
                passage.take_span(*each.span())
        else:
            why = "It is not clear how many mounts there are. Write it as in '3 x triple turret (beam lasers)'."
            passage.cannot_read(min([start, *(group.start for group in its_groups)]), limit, "the weapon", why)
        groups = sorted([*(each for each in groups if each not in its_groups), *counted], key=lambda each: each.start)
    return groups


def _counted(passage: Passage, groups: list[Group], numbering: Numbering, limit: int) -> list[Group]:
    """The groups that a numbering stands for, with their counts. There are none if the two do not agree."""
    if not groups or numbering.count is None or re.search(rf"\b{NAME}\b", passage.words[groups[-1].end : limit]):
        return []
    total = sum(group.count or 0 for group in groups)
    says_each = "each" in passage.whole[numbering.end : limit]
    has_figures = all(re.match(r"\d|.*\) ?x ?\d", passage.whole[group.start : group.end]) for group in groups)
    if total == numbering.count and all(group.count for group in groups) and not (says_each and len(groups) > 1):
        return groups
    if numbering.is_a_total and not says_each:
        has_room = "hardpoint" in passage.whole[numbering.start : numbering.end] and total < numbering.count
        return groups if has_figures and has_room else []
    if len(groups) == 1 and total <= 1 and (says_each or not has_figures):
        return [replace(groups[0], count=numbering.count, is_numbered=True)]
    return []
