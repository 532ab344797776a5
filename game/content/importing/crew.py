"""Reads the crew."""

import re
from collections import Counter

from game.content.importing.facts import Figure, Mounts, Stock
from game.content.importing.findings import Findings
from game.content.importing.passages import Passage
from game.content.importing.patterns import COUNT, CRAFT, any_of, which

# The first that fits is taken, so a fighter pilot does not fly the ship and a gunnery commander does not command it.
_POSTS = {
    "passenger": r"flight|craft|fighter|(?:boat|shuttle|cutter|launch|pinnace) pilot",
    "pilot": r"(?<!co)(?<!co-)pilot|helms",
    "gunner": r"gunne|screens? op|weapons? o",
    "marine": r"marine|troop|soldier",
    "security": r"security",
    "engineer": r"engineer|mechanic",
    "navigator": r"navigat|astrogat",
    "captain": r"command|captain|executive|skipper|\bmaster\b|\b[cx]o\b|first officer",
    "sensors": r"sensor|\bcomm|computer|co-?pilot",
    "steward": r"steward|purser|cook",
    "medic": r"medic|doctor|surgeon|nurse",
}
_NO_POST = r"scien|support|service|frozen|admin|maintenance|deck ?hand|passenger|officer|broker"
_OF_A_POST = (
    r"\b(?:an?|x|the|of|as|also|who|is|doubles|chief|senior|junior|assistant|first|second|third|head|ship'?s?|small"
    r"|turret|bay|drive|operators?|technicians?|techs?|crew(?:m[ae]n|members?)?|personnel|staff|members?|guards?"
    r"|reserves?|watch|owner|specialists?|leader|sergeant|plus|including|with)\b"
)
_HEADING = (
    r"\b(?:crew(?:ed|s)?|complement|manned)\b(?! (?:stateroom|quarters|cabin|lounge|bunk))"
    r"(?: by| of| is| are| numbers| consists of| comprises| size)*(?: ?[:=])? ?"
    r"(?:x?\(?(?P<size>\d{1,7})(?: people| in all| total|\)(?=:))?"
    r"(?= ?[:(,.;]| ?- ?\D| ?$| and| consisting| including))?"
    r"(?P<opening>[ :,(-]*)(?:consisting of |including |comprising )?"
    r"|\b(?P<before>\d{1,7})(?: |-(?:man|person) )crew\b(?P<then>[ :(]*)"
)
_OF_SOMETHING_ELSE = (
    rf"\b(?:each|every|turrets?|bays?|guns?|{any_of(CRAFT)})\b(?: (?:is|are|has|needs|requires|an?))* $"
)
_ITEM = r"(?!\B[a-z])(?:(?!\band\b)(?:[^,;.()\0&+]|\([^()]*\)))+"
_EQUIPMENT = (
    r"\btons?\b|model|\bm?cr(?![a-z])|stateroom|quarters|drone|robot"
    r"|(?:drive|turret|laser|bay|sensor)s?\b(?! (?:gunn|o|eng|tech)|:| ?x| *$)"
)


def read_crew(passage: Passage, found: Findings) -> None:
    heading = re.search(_HEADING, passage.words)
    listed = passage.topic == "crew"
    if not (heading or listed):
        return
    if heading and _is_an_aside(passage, heading):
        aside = re.search(r"[^.;,(\0]*$", passage.words[: heading.start()])
        end = re.compile(r"[^.;\0]*").match(passage.words, heading.start())
        assert aside and end
        passage.cannot_read(aside.start(), end.end(), why="It is not the crew of the whole ship.")
        return
    if heading and (size := heading["size"] or heading["before"]):
        passage.claim(heading.span(), Figure("crew of", int(size)))
        listed = listed or bool(re.search("[:(]", heading["opening"] or heading["then"] or ""))
    for total in re.finditer(r"\((\d{1,7}) (?:total|in all)\)", passage.words):
        passage.claim(total.span(), Figure("crew of", int(total[1])))
    _read_list(passage, heading.end() if heading else 0, listed)


def _is_an_aside(passage: Passage, heading: re.Match[str]) -> bool:
    """Whether the crew that is spoken of is that of a turret, a craft or a room."""
    in_another_row = passage.topic in ("weapons", "craft", "nothing")
    return in_another_row or bool(re.search(_OF_SOMETHING_ELSE, passage.words[: heading.start()]))


def _read_list(passage: Passage, start: int, listed: bool) -> None:
    """A list with anyone in it who cannot be counted is not the crew."""
    items = []
    for item in re.compile(_ITEM).finditer(passage.words, start):
        names_a_post = re.search(f"{any_of(_POSTS)}|{_NO_POST}", item[0])
        is_equipment = re.search(_EQUIPMENT, item[0]) and not re.search(r"\bper\b", item[0])
        if re.search("[a-z]", item[0]) and not is_equipment and (listed or names_a_post):
            items.append(item)
        elif not listed and not items:
            return
        if re.match(r"\.| ?\)" if passage.topic != "crew" else r"\. ", passage.words[item.end() :]):
            break
    counts = [_count(item[0]) for item in items]
    if None in counts:
        passage.cannot_read(items[0].start(), items[-1].end(), "how many there are of", "The list is left out.")
        return
    for item, count in zip(items, counts, strict=True):
        post = _post(item[0])
        span = item.start() + len(item[0]) - len(item[0].lstrip()), item.start() + len(item[0].rstrip())
        passage.claim(span, Stock("crew", post or "passenger", count or 0), "" if post else "The post is not known.")


def _count(words: str) -> int | None:
    if re.search(r"\b(?:per|each|every|or|to|some|several|many|few|squad|platoon|section|team)\b", words):
        return None
    if words.rstrip().endswith(":"):  # a heading, or a post that was left blank
        return None
    figures = re.findall(r"\d+", words)
    if not figures:
        return None if _post(words) and re.search(r"(?<!sensor)(?<!comm)(?<!s)s *(?:\(.*)?$", words) else 1
    is_a_count = re.search(rf"^ *{COUNT} ?[a-z]|(?:\bx ?|: |\(|[a-z] )\d{{1,7}}\)? *(?:\(\D*)?$", words)
    return int(figures[0]) if len(figures) == 1 and is_a_count else None


def _post(words: str) -> str:
    """The post that some words name. It is empty unless all the words outside brackets are known."""
    words = re.sub(r"\([^()]*\)|: \D.*|\d+ ?x?", " ", words)
    if re.search(r"\w", re.sub(rf"[\w'-]*(?:{any_of(_POSTS)}|{_NO_POST})\w*|{_OF_A_POST}", " ", words)):
        return ""
    return which(words, _POSTS) or which(words, {"passenger": _NO_POST})


def settle_crew(found: Findings, mounts: list[Mounts]) -> dict[str, int]:
    """The crew by post. A ship has one captain and one pilot, and one of its marines leads the rest."""
    crew = Counter(+found.tallies["crew"])
    size = found.figures.pop("crew of", None)
    stock = "a pilot, a navigator, an engineer and a gunner a mount"
    if not crew:
        found.notes.append(f"Could not read the crew's posts. The ship gets {stock}.")
        return {}
    if size not in (None, crew.total()):
        found.notes.append(f"The crew is said to be {size}, but those listed, and kept, are {crew.total()}.")
    if not crew["pilot"] and size != crew.total():
        found.notes.append(f"The crew has no pilot, so the list is not taken as whole. The ship has at least {stock}.")
        crew |= Counter(pilot=1, navigator=1, engineer=1, gunner=sum(each.count for each in mounts))
    if not crew["pilot"]:
        found.notes.append("The crew has no pilot, so the ship flies at −2.")
    served = sum(each.count for each in mounts if each.kind != "fixed")
    if crew["gunner"] < served:
        found.notes.append(f"The crew has fewer gunners ({crew['gunner']}) than turrets and bays ({served}).")
    for post in ("captain", "pilot"):
        if crew[post] > 1:
            crew["sensors"] += crew[post] - 1
            crew[post] = 1
    if crew["marine"] and not crew["security"]:
        crew.update(marine=-1, security=1)
    return dict(+crew)
