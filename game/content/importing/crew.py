"""A ship's crew."""

import re
from collections import Counter

from game.content.importing.findings import Findings
from game.content.importing.passages import Passage

_POSTS = {
    "passenger": "flight|craft|fighter|steward|medic|doctor|scien|support|service|frozen|admin|maint|purser|cook",
    "gunner": "gunne",
    "captain": "command|captain|executive|skipper",
    "pilot": "pilot|helm",
    "navigator": "navigat|astrogat",
    "engineer": "engineer|mechanic",
    "marine": "marine|troop|security",
    "sensors": "sensor|comm|computer",
}
_LIST = r"\bcrew(?: of| is|:|ed by| consists of)? (?:(\d{1,4})(?: people)?(?: ?[:,(-]|\.?$) ?)?(.*)"


def _post_of(words: str) -> str | None:
    return next((post for post, pattern in _POSTS.items() if re.search(pattern, words)), None)


def _people(listed: str, passage: Passage, found: Findings) -> Counter[str]:
    """Someone with two jobs, such as a pilot/navigator, takes the first."""
    crew = Counter[str]()
    for item in re.split(r"[,;]|\band\b", listed):
        if re.search("[a-z]", item):
            count = re.search(r"\d{1,4}", item)
            post = _post_of(item.partition("/")[0])
            crew[post or "passenger"] += int(count[0]) if count else 1
            if post is None:
                found.doubt(f"Could not read the post of '{item.strip(' .()')}', who travel as passengers.")
            elif not count and re.search(r"(?<!s)s\W*$", item) and post != "sensors":
                found.doubt(f"The number of {item.strip(' .()')} is not given, and is taken as 1: '{passage.text}'")
    return crew


def _at_their_posts(crew: Counter[str]) -> dict[str, int]:
    """A ship has one captain and one pilot, so any more work the sensors. One of the marines leads the rest."""
    for post in ("captain", "pilot"):
        if crew[post] > 1:
            crew["sensors"] += crew[post] - 1
            crew[post] = 1
    if crew["marine"]:
        crew.update(marine=-1, security=1)
    return dict(+crew)


def read_crew(passage: Passage, found: Findings) -> None:
    listed = re.search(_LIST, passage.left)
    if listed is None or "crew" in found.ship or not _post_of(listed[2]):
        return
    passage.take(_LIST)
    crew = _people(re.sub(r"\([a-z ]*\)(?=,| and)", "", listed[2]), passage, found)
    if listed[1] and int(listed[1]) != crew.total():
        found.doubt(f"The crew is said to be {listed[1]}, and {crew.total()} are listed: '{passage.text}'")
    found.ship["crew"] = _at_their_posts(crew)
    passage.gave.append("crew: " + ", ".join(f"{count} {post}" for post, count in found.ship["crew"].items()))
