"""Reads the crew."""

import re
from collections import Counter

from game.content.importing.findings import COUNT, Findings, which
from game.content.importing.passages import Passage

# The first that fits is taken, so a fighter pilot does not fly the ship and a gunnery commander does not command it.
_POSTS = {
    "passenger": r"flight|craft|fighter|(?:boat|shuttle|cutter) pilot",
    "pilot": r"(?<!co)(?<!co-)pilot|helms",
    "gunner": r"gunne|screens? op",
    "marine": r"marine|troop|soldier",
    "security": r"security",
    "engineer": r"engineer|mechanic",
    "navigator": r"navigat|astrogat",
    "captain": r"command|captain|executive|skipper|\bmaster\b|\b[cx]o\b|first officer",
    "sensors": r"sensor|\bcomm|computer|co-?pilot",
}
_NO_POST = (
    r"steward|medic|doctor|surgeon|nurse|scien|support|service|frozen|cook|purser|admin|maintenance|deck ?hand"
    r"|passenger|officer|broker"
)
_HEADING = (
    r"\b(?:crew(?:ed|s)?|complement|manned)\b(?: by| of| is| are| numbers| consists of| comprises)*:? ?"
    r"(?:(?P<size>\d{1,7})(?: people| in all| total)?(?= ?[:(,.;-]| ?$| and| consisting| including))?"
    r"(?P<opening>[ :,(-]*)(?:consisting of |including |comprising )?"
)
_ITEM = r"(?!\B[a-z])(?:(?!\band\b)(?:[^,;.()\0&]|\([^()]*\)))+"


def read_crew(passage: Passage, found: Findings) -> None:
    heading = re.search(_HEADING, passage.words)
    if not heading and passage.topic != "crew":
        return
    listed = passage.topic == "crew"
    if heading and heading["size"]:
        found.crew_size = int(heading["size"])
        passage.gave.append(f"crew of {found.crew_size}")
        passage.take_span(*heading.span())
        listed = listed or bool(re.search("[:(]", heading["opening"]))
    for item in re.compile(_ITEM).finditer(passage.words, heading.end() if heading else 0):
        if re.search("[a-z]", item[0]):
            _read_post(passage, found, item, listed)
        if passage.words[item.end() :].startswith(")") and passage.topic != "crew":
            break


def _read_post(passage: Passage, found: Findings, item: re.Match[str], listed: bool) -> None:
    words = item[0]
    post = which(words, _POSTS) or ("passenger" if re.search(_NO_POST, words) else None)
    is_equipment = re.search(r"\btons?\b|sensors\b(?! o)|model|drive|(turret|laser|bay)s?\b(?! gunn)", words)
    if (is_equipment and words.strip() != "sensors") or not (post or listed):
        return
    counts = re.findall(rf"{COUNT} |(?:x ?|: |\()(\d{{1,7}})\b", words)
    figures = [int(each) for pair in counts for each in pair if each.isdigit()]
    uncounted = not figures and re.search(r"(?<!sensor)(?<!comm)(?<!s)s *$", words)
    if len(figures) > 1 or uncounted:
        passage.cannot_read(*item.span(), "how many there are of", "They are left out.")
        return
    count = figures[0] if figures else 1
    passage.take_span(*item.span())
    found.tallies["crew"][post or "passenger"] += count
    if post:
        passage.gave.append(f"{count} × {post}")
    else:
        passage.cannot_read(*item.span(), "the post of", "They travel as passengers.")


def settle_crew(found: Findings) -> dict[str, int]:
    """The crew by post. A ship has one captain and one pilot, and one of its marines leads the rest."""
    crew = Counter(+found.tallies["crew"])
    if not crew:
        found.notes.append(
            "Could not read the crew's posts. The ship gets a pilot, a navigator, an engineer and a gunner a mount."
        )
        return {}
    if found.crew_size not in (None, crew.total()):
        found.notes.append(f"The crew is said to be {found.crew_size}, but those listed, and kept, are {crew.total()}.")
    if not crew["pilot"]:
        found.notes.append("The crew has no pilot, so the ship flies at −2.")
    served = sum(mount["count"] for mount in found.mounts if mount["kind"] != "fixed")
    if crew["gunner"] < served:
        found.notes.append(f"The crew has fewer gunners ({crew['gunner']}) than turrets and bays ({served}).")
    for post in ("captain", "pilot"):
        if crew[post] > 1:
            crew["sensors"] += crew[post] - 1
            crew[post] = 1
    if crew["marine"] and not crew["security"]:
        crew.update(marine=-1, security=1)
    return dict(+crew)
