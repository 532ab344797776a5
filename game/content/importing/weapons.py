"""Reads turrets, bays and the weapons in them."""

import re
from collections import deque
from dataclasses import replace

from game.content.importing.arming import IN_A_BAY, NAME, SIZE, SIZES, WEAPON, WEAPONS, Group, items_of, readings_of
from game.content.importing.condition import STATE
from game.content.importing.facts import LooseWeapons, MountKind, Mounts
from game.content.importing.findings import Findings
from game.content.importing.numbering import Numbering, numberings_in, with_numberings
from game.content.importing.passages import Passage
from game.content.importing.patterns import COUNT, MOUNT_NOUN, NUMBERS, PLACE, TIMES, count_of, which
from game.rules.bands.cepheus.classes import MOST_MOUNTS

_AND = r"(?:,? and |,? plus |, ?| ?[/+&] ?)"
_ARMED_WITH = (
    r"(?:(?:is |are )?(?:armed |fitted |equipped )?(?:with|w/)|mount(?:ing|s)?|hold(?:ing|s)?|carr(?:ying|ies|y)"
    r"|contain(?:ing|s)?|has|have)"
)
# The words before the noun are few, or a long run of weapons would be tried in every way that it can be split.
_MOUNT = re.compile(
    rf"(?:{COUNT} ?|\b)(?P<before>"
    rf"(?:(?:{SIZE}|{PLACE}|fixed|mount(?:ed)?|pop-?up|mixed|empty|small|50[- ]ton|{NAME})"
    r"[ /-]){0,8})(?P<noun>turrets?|bays?|(?<=fixed )mount(?:ing)?s?"
    rf"|^(?:hard ?point|mount)s?(?= ?{NUMBERS}:(?<!s \d:)))"
    rf"(?:\b ?\(?x ?(?P<times>\d{{1,3}})\b(?:(?<=\(x\d)\))?| ?{NUMBERS}(?=:| \(| - )|\b)"
    rf"(?:(?:: | \()(?:(?P<later>\d{{1,3}})(?: ?x)? )?(?P<size>{SIZE})(?:\)|(?= *(?:[,;.(]|$))))?"
    # The noun may be left to be understood, as in "two with beam lasers" and "three triple pulse lasers".
    rf"|\b(?<![\d./-])(?P<share>\d{{1,7}}|an?\b)(?: ?x)?"
    rf"(?:(?: of (?:them|which))?(?: (?P<own>{SIZE}))?(?= {_ARMED_WITH} (?:(?:\d|an?|{SIZE}) )?{NAME}\b)"
    rf"| ?(?P<sized>{SIZE}) (?={NAME}\b))"
)
_HOLDING = rf"(?:[,:]| each(?: of which)?| both| all| {_ARMED_WITH}| of| -)* ?[(\[]?(?:each(?: with|:)? )?"
_GAPS = rf"(?:{_AND}(?:\d (?:x )?)?empty(?: slots?)?(?=[,/)]|$))*"
_CONTENTS = re.compile(rf"{_HOLDING}(?P<list>{WEAPON}(?:{_AND}{WEAPON})*){_GAPS}(?: each\b| apiece)?(?P<shut>[)\]])?")
_ONE_WEAPON = re.compile(rf"(?P<list>{NAME}\b(?:/{NAME}\b){{0,2}})(?P<shut>)")


def read_weapons(passage: Passage, found: Findings) -> None:
    if passage.topic == "cargo":  # weapons in the hold are goods
        return
    passage.take(r"(?:cargo|vehicle|medical|med|sick|docking|boat|repair|craft) bays?")
    numberings = numberings_in(passage)
    _take_labels(passage, numberings)
    passage.take(r"\b(?:the|its|her|these) (?:turret|bay)s?(?= *(?:[,.;]|$))")
    heads = list(_MOUNT.finditer(passage.words))
    limits = [*(head.start() for head in heads), len(passage.words)][1:]
    groups = [_group(passage, head, limit) for head, limit in zip(heads, limits, strict=True)]
    for group in with_numberings(passage, _shared_out(passage, groups), numberings):
        _claim(passage, group)
    if passage.topic != "nothing":
        _read_loose_weapons(passage)


def _take_labels(passage: Passage, numberings: list[Numbering]) -> None:
    """A label is not a turret itself if the words after it name one."""
    names_a_mount = r"(?=[^:;]*(?:turret|bay|fixed))"
    for numbering in numberings:
        is_a_label = numbering.start == 0 or re.search(r"[,;:.] $", passage.whole[: numbering.start])
        gap = re.compile(rf"(?: ?[:=]| -|(?: each)? {_ARMED_WITH})?{names_a_mount}").match(passage.words, numbering.end)
        if is_a_label and gap:
            passage.take_span(numbering.start, gap.end())
    passage.take(rf"^{MOUNT_NOUN}s?:(?=.*(?:turret|bay|fixed))|^hardpoint #?\d+\b(?= [a-z]|, [a-z]| - [a-z]| \()")


def _group(passage: Passage, head: re.Match[str], limit: int) -> Group:
    words = passage.words
    before = head["before"] or ""
    noun = head["noun"] or ""
    contents = (_ONE_WEAPON if head["sized"] else _CONTENTS).match(words, head.end(), limit)
    if re.search(NAME, before) and contents and not re.search(r"\(|with", contents[0]):
        contents = None  # "a beam laser turret, a sandcaster"
    times = re.compile(TIMES).match(words, contents.end() if contents else head.end(), limit)
    assert times
    count = count_of(head[1], head["times"], head["later"], head["share"], times[1])
    sizes = re.findall(SIZE, before) or [head["size"] or head["own"] or head["sized"]]
    if contents and "empty" in contents[0]:
        sizes = [""]  # so that no weapon is repeated to fill it
    kind: MountKind = "fixed" if "fixed" in before else "turret"
    if contents:
        goes_on = bool(re.search(r"[(\[]", contents[0])) and not contents["shut"]
    else:
        goes_on = not re.search(NAME, before) and bool(
            re.match(rf",? (?:each )?{_ARMED_WITH} \w|[:,]? ?\(\w|: \w", words[head.end() : limit])
        )
    return Group(
        start=head.start(),
        end=times.end(),
        count=1 if count is None and not noun.endswith("s") else count,
        kind="bay" if noun.startswith("bay") else kind,
        size=SIZES.get(sizes[0]),
        listed=contents["list"] if contents else " ".join(re.findall(NAME, before)),
        has_noun=bool(noun),
        is_cut_short=goes_on,
    )


def _shared_out(passage: Passage, groups: list[Group]) -> list[Group]:
    """Replace a total, as in "five triple turrets: three with lasers and two with missiles", by its parts."""
    shared: list[Group] = []
    waiting = deque(groups)
    while waiting:
        group = waiting.popleft()
        if waiting and _is_a_total(passage, group, waiting[0]):
            shared += _parts_of(passage, group, waiting)
        elif shared and not group.has_noun:
            shared.append(replace(group, size=group.size or shared[-1].size, kind=shared[-1].kind))
        elif group.has_noun or group.size:
            shared.append(group)
    return shared


def _is_a_total(passage: Passage, group: Group, following: Group) -> bool:
    gap = r":? ?[(-]? ?" if following.has_noun else _HOLDING
    return bool(following.listed and not group.listed and re.fullmatch(gap, passage.words[group.end : following.start]))


def _parts_of(passage: Passage, total: Group, waiting: deque[Group]) -> list[Group]:
    """Take from those that are waiting the groups that make up a total."""
    if waiting[0].count == 1 and "each" in passage.words[total.end : waiting[0].start]:
        waiting[0] = replace(waiting[0], count=total.count)
    passage.take_span(total.start, waiting[0].start)
    parts: list[Group] = []
    counted = 0
    while waiting and (not parts or total.count is None or counted < total.count):
        part = waiting.popleft()
        parts.append(replace(part, size=part.size or total.size, kind=part.kind if part.has_noun else total.kind))
        counted += part.count or 0
    if total.count in (None, counted):
        return parts
    passage.cannot_read(total.start, parts[-1].end, "the weapon", "The list does not add up to its total.")
    return []


def _claim(passage: Passage, group: Group) -> None:
    readings = [] if group.is_cut_short or _breaks_off(passage, group) else readings_of(passage, group)
    if not readings or (group.count or 1) > MOST_MOUNTS:
        rest = re.match(r"(?:[^;.\0]|\.\d)*", passage.words[group.end :])
        following = _MOUNT.search(passage.words, group.end)
        end = min(group.end + (rest.end() if rest else 0), following.start() if following else len(passage.words))
        clause = re.sub(r"(,? and|[,;.])? *$", "", passage.words[:end])
        passage.cannot_read(group.start, max(group.end, len(clause)), "the weapon")
        return
    assumed = (
        "Its list may count turrets or weapons. Give each kind of turret a phrase of its own."
        if len(readings) > 1
        else ""
    )
    for mounts in readings[0]:
        passage.claim((group.start, group.end), mounts, assumed)


def _breaks_off(passage: Passage, group: Group) -> bool:
    """Whether a turret that is not yet full is followed by an item that may be an unknown weapon in it."""
    items = items_of(group.listed)
    is_open = passage.whole[group.end - 1] not in ")]" and passage.whole[: group.end].endswith(group.listed)
    is_filled = passage.is_prose and group.listed.endswith("s")
    if not (items and is_open) or is_filled or sum(item.least for item in items) >= (group.size or 3):
        return False
    item = rf"{_AND}(?:\d+ (?:x )?|an? )" if passage.is_prose else rf"{_AND}(?:\d+ (?:x )?|an? )?"
    following = re.compile(rf"{item}(?=[a-z])(?!an? |and )").match(passage.words, group.end)
    if not following or _MOUNT.search(passage.words[group.end :].split(".")[0][: following.end() - group.end + 40]):
        return False
    return not re.match(rf"(?:{PLACE}|{STATE}|{NAME}|pop-?up|fixed|tons?|empty)\b", passage.words[following.end() :])


def _read_loose_weapons(passage: Passage) -> None:
    if passage.is_prose and not passage.says("armed with|armament|weapon|mounts|carries|fitted|has|turret"):
        return
    for match in re.finditer(rf"{WEAPON}(?:: (\d{{1,3}})$)?", passage.words):
        name = which(match[3], WEAPONS)
        count = count_of(match[1], match[4], match[5])
        is_named_in_full = re.search("laser|caster|rack|launcher|particle ?[ba]|bank|meson gun", match[3])
        uncounted = count is None and not match[2] and (match[3].endswith("s") or passage.is_prose)
        if not is_named_in_full or uncounted or (count or 1) > 3 * MOST_MOUNTS:
            continue
        count = 1 if count is None else count
        if re.search("bank|meson", match[3]):
            passage.claim(match.span(), Mounts(count, "bay", (IN_A_BAY[name],)))
        elif match[2]:
            passage.claim(match.span(), Mounts(count, "turret", (name,) * SIZES[match[2]]))
        else:
            passage.claim(match.span(), LooseWeapons(count, name))
