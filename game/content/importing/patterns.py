"""The pieces of pattern that the readers share."""

import re

COUNT = r"\b(?<![\d./-])(?<!\d,)(\d{1,7}|an?\b)(?: ?x)?"  # "3", "3 x", "a"
TIMES = r"(?:,? ?\(?x ?(\d{1,7})\b\)?)?"  # "x3", after the thing
TONS = r"[- ]?(?:(?:displacement |d-?)?ton(?:ne)?s?|d?t|td)\b"
HULL_FORM = (
    r"(?:(?:un|semi-?|partially )?streamlined|standard|distributed|(?:dispersed|close) structure|dispersed|wedge"
    r"|(?:flattened )?sphere|cylinder|needle|cone|box|slab|planetoid)"
)
CRAFT = {
    "fighter": r"fighters?",
    "cutter": r"cutters?",
    "ships-boat": r"ship'?s'? boats?",
    "launch": r"(?:life ?boat/)?launch(?:es)?|life ?boats?(?:/launch(?:es)?)?",
    "pinnace": r"pinnaces?",
    "shuttle": r"shuttles?",
}
SMALL_CRAFT = rf"(?:{'|'.join(CRAFT.values())}|boats?|gigs?|skiffs?|landers?|dropships?|air[/ -]?rafts?|atvs?|craft)"
A_CRAFT = (  # as an entry in a list, such as "2 x 10-ton light fighter"
    rf"(?:(?:\d+|an?|one|two) ?x? )?(?:\d+{TONS} )?(?:[a-z'-]+ ){{0,2}}{SMALL_CRAFT}\b(?! (?:tube|pilot|bay|crew))"
)
PLACE = "dorsal|ventral|forward|fore|aft|port|starboard|nose|chin|tail"
MOUNT_NOUN = r"(?:hard ?point|turret|bay|mount)"
RANGE = r"(?: ?(?:-+|~|\.\.) ?| to | through | thru )"
_NUMBER = r"(?:#|nos?\.? ?)?(?:\d+|(?<![a-z])[a-h])\b"
_ENTRY = rf"(?:{MOUNT_NOUN} ?)?{_NUMBER}(?:{RANGE}{_NUMBER})?"
NUMBERS = rf"{_ENTRY}(?:, ?{_ENTRY}){{0,30}}(?:(?:,? and |,? ?[&+/] ?){_ENTRY}){{0,30}}"  # "1-3", "#1, #2 & #4"
OF_A_FIGHT = (
    r"\b(?:turret|laser|missile|torpedo|weapon|armed|armament|gun|cannon|beam|barbette|spinal|plasma|meson|particle"
    r"|sand|armou?r|shield|screen|damper|globe|cloak|stealth|reflec|coating|thrust|accelerat|sensor|jamm|ecm\b"
    r"|countermeasure|computer|evade|back-?up|marine|troop|fighter|mines?\b|point defen|hardened|reinforced|ram\b"
    r"|destroyed|damaged|disabled|wrecked|inopera|broken|gunner|cann?ister)"
)


def count_of(*written: str | None) -> int | None:
    """The first count that was given."""
    return next((int(each) if each.isdigit() else 1 for each in written if each), None)


def amount_of(written: str) -> int | float:
    amount = float(written)
    return int(amount) if amount.is_integer() else amount


def which(words: str, kinds: dict[str, str]) -> str:
    """The first kind whose pattern is in the words. It is empty if there is none."""
    return next((kind for kind, pattern in kinds.items() if re.search(pattern, words)), "")


def any_of(kinds: dict[str, str]) -> str:
    return f"(?:{'|'.join(kinds.values())})"
