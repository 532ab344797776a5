"""Sets aside what a ship is said not to have, and names whatever no reader took."""

import re

from game.content.importing.findings import Findings
from game.content.importing.labels import ANY_LABEL
from game.content.importing.passages import Passage
from game.content.importing.patterns import OF_A_FIGHT, TONS
from game.content.importing.phrases import JOINING
from game.words import sentence

_OF_NO_FIGHT = (
    r"stateroom|berth|passenger|occupancy|\bcosts?\b|price|\bm?cr\b|\bm?cr\d|discount|to build|weeks?|months?|days?\b"
    r"|streamlin|standard|distributed|wedge|sphere|cylinder|needle|scoop|process|purif|refined|bridge|cockpit|cabin"
    r"|armou?ry|armories|detention|\bbrig\b|librar|laborator|\blabs?\b|workshop|luxur|lounge|galley|locker|vault"
    r"|air[/ -]?raft|\batvs?\b|probe|mining|escape pod|airlock|common area|office|briefing|medical|sick ?bay|barracks"
    r"|hardpoint|fire control|power|\bplant\b|\btl ?\d|tech level|man[oe]+uv|intellect|self-sealing|crane|docking space"
    r"|titanium|crystal ?iron|super-?dense|(?:jump |[mj]-)drive [a-z]{1,2}\b|\bjumps\b|operation|endurance"
    r"|cargo (?:crane|lock|door|net|belt)|smelter|avionics|configuration|^fusion$|^fission$"
)
_HARMLESS = r"armou?r(?:y|ies)|(?:radar|lidar)[- ]\w+|^(?:weapons?|armaments?|sensors|computer|armou?r|screens?)\b:?"
_FILLER = (
    rf"\b(?:{JOINING}|ship(?:'s)?|vessel|craft|boat|hull|each|mount|special|features|performance|ammunition|ammo|small|hold"
    r"|crew|systems?|software|fuel|tanks?|tons?|[mj]-?drive|drives?|jump|magazines?|fittings|extras|equipment|options"
    r"|electronics|defen[cs]es|vehicles?|stores|x|cargo|capacity|pop-?up|parsecs?|points?)\b"
)
_LISTS_EQUIPMENT = (
    r"equipped|fitted|installed|\bmounts\b|armed|features|hang[ae]r|turret|\b(?:has|carries) (?:an?|\d+) "
)
_CLAUSE = r"(?!\B[a-z])(?:(?!\b(?:and|but)\b)(?:[^,;:()\0.]|\.(?=\d)|(?<=\d),(?=\d)))+"

_ENDS_DENIAL = r"\b(?:and|but|except|other than|besides|apart|save|only|so|yet|though|although|while|with|beyond)\b"
_DENIED = rf"(?:(?!{_ENDS_DENIAL})[^,;:.()\0])*"
_DENIALS = (
    rf"\b(?:no|(?:does )?not|without|lacks?|lacking|neither|nor|never|cannot|\w+n't)\b(?! only| fewer| less| more|\.)"
    rf"(?: (?:been |be )?(?:fitted|equipped|armed|armou?red|come) with)?{_DENIED}"
    rf"(?:(?:,{_DENIED}){{0,5}} n?or {_DENIED})?"
)
_DENIED_AFTER = (
    r"(?:[^,;:.()\0]|\([^()\0]*\)){1,60}(?:(?::| -| is| are| was| were| has been| have been| \() ?"
    r"(?:none|no|nil|n/a|-|empty|absent|removed|stripped|sold|missing|optional"
    r"|(?:not|never) (?:fitted|installed|carried|included))"
    r"(?= *(?:[,;.)]|$)))"
)
_ROWS_OF_A_FIGURE = ("tons", "armour", "thrust", "jump", "computer", "fuel", "cargo", "electronics")
_NONE_OF = {
    "armour": r"armou?r(?:ed)?\b",
    "jump": r"\bjump(?! fuel| control)|j-? ?drive|starship",
    "cargo": r"cargo",
    "thrust": r"thrust|m-? ?drive|man[oe]+uv\w+ drive",
}


def set_aside_rows(passage: Passage, found: Findings) -> None:
    """Goods in the hold and the power that each system draws are not the ship's equipment."""
    if passage.topic == "left out" or (passage.topic == "freight" and passage.says(OF_A_FIGHT)):
        passage.unread.append(sentence(passage.text if passage.topic == "left out" else f"Left out: {passage.text}"))
    if passage.topic in ("left out", "freight", "power needs"):
        passage.take(r".+")


def read_denials(passage: Passage, found: Findings) -> None:
    for pattern in (_DENIED_AFTER, _DENIALS, r"\bun-?(?:armed|armou?red)\b|\bnon-(?:jump|starship|stealth)\w*"):
        for denial in passage.take(pattern):
            _deny(passage, found, denial)


def _deny(passage: Passage, found: Findings, denial: re.Match[str]) -> None:
    words = denial[0]
    keys = [key for key, pattern in _NONE_OF.items() if re.search(pattern, words)]
    if not keys and not re.search(OF_A_FIGHT + "|unarmed|pilot", words):
        return
    if re.search(r"\d", words) and not words.startswith(("hardpoint", "turret")):
        passage.cannot_read(*denial.span(), why="It is left out.")
        return
    passage.gave.append(f"none: '{passage.quote(*denial.span())}'")
    if re.search("weapon|armed|armament", words):
        found.said_unarmed = True
    if not re.search("back-? ?up|spare|reflec", words):
        for key in keys:
            if found.figures.setdefault(key, 0):
                passage.cannot_read(*denial.span(), why=f"It disagrees with {key} {found.figures[key]}, which is kept.")


def name_the_rest(passage: Passage) -> None:
    """In a list of equipment every unknown thing is named. In other prose, only talk of fighting and figures is."""
    if passage.gave and not passage.is_prose:
        passage.take(rf"^{ANY_LABEL}:(?: s?[a-z]\b)?|\([\d.]+{TONS}(?: each)?\)")
    gives_the_role = passage.says(r"^using |\bis an? ")
    lists_equipment = passage.topic not in ("prose", "name", "nothing") or (
        passage.says(_LISTS_EQUIPMENT) and not gives_the_role
    )
    for clause in list(re.finditer(_CLAUSE, passage.words)):
        words = re.sub(_HARMLESS, " ", clause[0]) if clause.start() == 0 else re.sub(_HARMLESS, " ", f" {clause[0]}")
        if clause.start() == 0 and not passage.gave and passage.words == clause[0] and passage.columns:
            words = clause[0]  # a row with only a label and figures
        rest = re.sub(_FILLER, " ", words)
        if not re.search(r"\w", rest):
            continue
        if re.search(OF_A_FIGHT, rest) and not (passage.topic == "nothing" and passage.says("^power")):
            passage.cannot_read(*clause.span())
        elif passage.topic != "nothing" and not re.search(_OF_NO_FIGHT, clause[0]):
            has_figure = re.search(r"\d", clause[0]) and not gives_the_role
            if lists_equipment or has_figure:
                passage.cannot_read(*clause.span())


def name_rows_that_gave_nothing(passages: list[Passage], found: Findings) -> None:
    """A row such as "Armour: Titanium" has a bearing on a fight, though it has no figure."""
    for passage in passages:
        is_needed = passage.topic in _ROWS_OF_A_FIGURE and passage.topic not in found.figures
        if is_needed and not (passage.gave or passage.unread):
            passage.cannot_read(0, len(passage.words), "a figure in")
