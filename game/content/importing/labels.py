"""The labels that start the lines of a stat block, and what each says that its line is about."""

import re

from game.content.importing.patterns import MOUNT_NOUN, NUMBERS

_TOPICS = {
    "name": r"(?:ship(?:'s)? |class |vessel )?name|ship|(?:ship )?class|vessel|title",
    "crew": r"(?:standard |ship's )?crew|complement|personnel",
    "weapons": rf"weapon(?:s|ry)?|armaments?|guns|{MOUNT_NOUN}s?(?: ?{NUMBERS})?",
    "fuel": r"fuel(?: tanks?| tankage| capacity)?",
    "cargo": r"cargo(?: hold| capacity| space| bay)?|hold",
    "craft": r"(?:small |carried |sub-?|auxiliary )?craft|hang[ae]rs?|vehicles?|auxiliaries|boats",
    "electronics": r"sensors?(?: suite)?|electronics|avionics",
    "tons": r"d?tons|tonnage|(?:hull )?size|displacement|mass",
    "armour": r"armou?r",
    "thrust": r"m[- ]?drive|thrust|accel(?:eration)?|man[oe]+uv(?:re|er)(?: drive)?",
    "jump": r"j[- ]?drive|jump(?: drive)?",
    "computer": r"(?:main |ship's )?computers?",
    "systems": r"hull(?: points)?|structure|drives?|engines|propulsion|performance|software|screens?|defen[cs]es|ammo"
    r"|ammunition|ordnance|magazines?|missiles|sand|systems|fittings|extras|options|(?:special )?features|equipment"
    r"|stores|stats|specs|specifications?|other|misc(?:ellaneous)?|damage",
    "nothing": r"power(?: plant)?|p-plant|bridge|staterooms?|low berths?|common areas?|accommodations?|tl"
    r"|tech(?:nology)? level|(?:total |purchase |maintenance |running )?costs?|price|totals?|passengers|other items"
    r"|(?:build|construction) time|life support|configuration|endurance",
    "power needs": r"power requirements?",
    "freight": r"freight aboard",
    "left out": r"left out",
    "prose": r"notes?|description|role|type",
}
_LABELS = {topic: re.compile(rf"(?:{words})(?:\s*[:=]\s*|\s*$|(?:\s+-)?\s+)", re.I) for topic, words in _TOPICS.items()}
ANY_LABEL = f"(?:{'|'.join(_TOPICS.values())})"
_STARTS_A_FIELD = re.compile(rf"(?:[a-z][\w #/'-]{{0,24}}|{ANY_LABEL})[:=]", re.I)
POST_LABEL = r"(?:captain|pilot|navigator|astrogator|engineer|gunner|marine|troop|steward|medic)s?"


def label_of(line: str) -> tuple[str, int]:
    """The topic of the label that starts a line, and where the label ends. The topic is empty if there is none."""
    found = [(topic, label.end()) for topic, pattern in _LABELS.items() if (label := pattern.match(line))]
    return max(found, key=lambda each: each[1], default=("", 0))


def is_label(cell: str) -> bool:
    topic, end = label_of(cell)
    return bool(topic) and end == len(cell)


def is_field(line: str) -> bool:
    """Whether a line is laid out as a label and a value, or in columns."""
    return bool(_STARTS_A_FIELD.match(line) or re.search(r"\t|\|| {3,}", line))
