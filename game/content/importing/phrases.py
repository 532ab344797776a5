"""Decides whether a claim is a whole phrase. A claim that is only part of one is withdrawn, and the phrase is named.

Every reader's claims pass through here. "12 x sandcaster" is not a fact of "12 x sandcaster magazine", nor "Thrust 2"
of "Thrust 2-3", because something that nobody read is touching it.
"""

import re

from game.content.importing.facts import Claim, Figure, Mounts, System
from game.content.importing.labels import ANY_LABEL, POST_LABEL
from game.content.importing.passages import TAKEN, Passage
from game.content.importing.patterns import CRAFT, HULL_FORM, TONS, any_of

# These words can stand beside anything without changing what it is.
JOINING = (
    r"an?|the|it|its|this|these|there|she|her|is|are|has|have|with|of|on|in|at|to|for|as|by|and|also|but|all|both"
    r"|which|that|only|plus|using|mounts|mounted|giving|gives|makes?|carr(?:y|ies|ied|ying)|armed|fitted|equipped"
    r"|installed|possesses|requires?|needs|includes?|including|holds|holding|capable|can|yes|other than|except|total"
    r"|aboard|onboard|stored|stowed|loaded|operational|sits?|provides?|from|under|above|below|along|atop|beside"
    r"|dorsal|ventral|fore|forward|aft|port|starboard|bow|stern|nose|chin|tail|top|bottom|upper|lower|wing|main|primary"
)
# These can stand beside a figure such as "200 tons" or "Thrust 2", but would change a thing such as "a fighter".
_OF_THE_SHIP = (
    r"ship(?:'s)?|starship|vessel|hull|[mj][- ]?drive|drives?|jump|man[oe]+uv(?:re|er)|performance|acceleration"
    r"|capacity|tanks?|tankage|fuel|cargo|armou?r|points?|computer|software|sensors?|electronics|avionics|systems?"
    r"|titanium|steel|crystal ?iron|bonded|super-?dense|max(?:imum)?|refined|parsecs?|dm|grade|rating|rated"
    rf"|configuration|{HULL_FORM}"
)
_NUMBER_BEFORE = rf"\d(?:[.,']|{TONS}(?: of)? | ?[x*] ?| ?[-/+] ?| to | )?$"
_NUMBER_AFTER = r"(?:[.,']| ?[-/+*] ?| to | ?x ?| )?\d| ?[%?]|[a-z]|\+(?! ?\0)| (?:and )?(?:a )?half"
_HEDGE_BEFORE = (
    r"\b(?:or|per|(?<!other )than|half|extra|additional|another|more|less|back-?up|spare|reserve|emergency|drop"
    r"|against|versus|vs|former|dummy|fake|replica|enemy|were|was)\.? (?:an? |the )?$"
)
_HEDGE_AFTER = (
    r",? \(?(?:or|per|(?<!, )each|(?:in|for) (?:each|every)|apiece|vs|versus|against|when|if|unless|until|more|less"
    r"|short|planned|on order|for sale|as cargo|in (?:crates|storage)|was|were"
    rf"|for (?:the |its |her |each |an? )?{any_of(CRAFT)})\b|/[a-z]"
    r"| (?:ships|vessels|traders|merchants|raiders|pirates|freighters|couriers|targets|prey)\b"
)
_OF_EACH = r"\b(?:each|every)\b(?! (?:ship|vessel|one of the class))[^.;]*$"
_A_VERB = r"[a-z]+ (?:the|an?|its|her|it|both|them|over|from|along|atop|beneath|behind)\b"


def withdraw_part_read(passage: Passage) -> None:
    """Leave the passage with only those of its claims that are whole phrases."""
    under_a_strange_label = _has_a_strange_label(passage) or _has_an_unread_number(passage)
    doubted = [claim for claim in passage.claims if under_a_strange_label or not _is_whole(passage, claim)]
    phrases = [(0, len(passage.words)) if under_a_strange_label else _phrase(passage, claim) for claim in doubted]
    for start, end in phrases:
        passage.cannot_read(start, end, why="Only part of it is understood, so it is left out.")
    passage.claims = [claim for claim in passage.claims if claim not in doubted]


def _has_a_strange_label(passage: Passage) -> bool:
    """A row such as "Planned refit: Thrust 4" may not be about the ship as it is."""
    label = re.match(r"[a-z' -]{1,30}(?=:)", passage.words)
    if not label or passage.is_prose:
        return False
    return not are_known(re.sub(rf"\b(?:{ANY_LABEL}|{POST_LABEL}|batter(?:y|ies)|secondary)\b", " ", label[0]))


def _has_an_unread_number(passage: Passage) -> bool:
    """The numbers of a label such as "Hangars 1-2:" may multiply its row, but that of "Hangar 2:" does not."""
    label, colon, _ = passage.whole.partition(":")
    if not colon or passage.is_prose or re.fullmatch(rf"(?:{ANY_LABEL}|battery)(?<!s) #?\d+", label):
        return False
    unread = re.sub(rf"[\d.]+{TONS}", " ", passage.words[: len(label)])
    return bool(re.search(r"\d", unread)) and all(claim.end > len(label) for claim in passage.claims)


def are_known(words: str) -> bool:
    return not re.search(r"\w", re.sub(rf"\b(?:{JOINING}|{_OF_THE_SHIP})\b", " ", words))


def _is_whole(passage: Passage, claim: Claim) -> bool:
    before = passage.words[: claim.start][-200:]
    after = passage.words[claim.end :]
    said = passage.whole[claim.start : claim.end]
    if re.search(_NUMBER_BEFORE, before) or (re.match(_NUMBER_AFTER, after) and not said.endswith((" ", "/"))):
        return False
    if re.search(r"\d-$", passage.whole[: claim.start]) or after.startswith(f"-{TAKEN}"):
        return False  # it is one end of a range, whose other end may have been claimed too
    if re.search(_HEDGE_BEFORE, before) or re.match(_HEDGE_AFTER, after):
        return False
    if isinstance(claim.fact, Figure | System):
        return passage.is_prose or _touches_only(before, after, f"{JOINING}|{_OF_THE_SHIP}")
    if re.search(_OF_EACH, before) or _is_qualified(after, claim):
        return False
    if passage.is_prose:
        # A count starts a phrase, and a plural or a verb ends one.
        if re.match(r"\d|an? ", said):
            before = ""
        if said.endswith(("s", ")")) or re.match(f" ?{_A_VERB}", after):
            after = ""
    elif re.fullmatch(f"{ANY_LABEL}(?: -)? ", before):
        before = ""
    return _touches_only(before, after, JOINING)


def _touches_only(before: str, after: str, known: str) -> bool:
    """Whether the word on each side, if there is one, is among those that are known."""
    known_before = not re.search(r"[^\W\d][ -]?$", before) or re.search(rf"\b(?:{known})[ -]?$", before)
    known_after = not re.match(r"[ -]?\w", after) or re.match(rf"[ -]?(?:{known})\b", after)
    return bool(known_before and known_after)


def _is_qualified(after: str, claim: Claim) -> bool:
    """Whether a bracket that follows a thing says something of it that nobody read."""
    bracket = re.match(r" ?[(\[]([^()\[\]]*)", after)
    if not bracket:
        return False
    size_or_cost = rf"[\d.]+{TONS}(?: each)?|m?cr ?[\d.]+|tl ?\d+"
    if isinstance(claim.fact, Mounts):
        size_or_cost += r"|hardpoints?(?: #?\d+)?|pop-?up"
    return not are_known(re.sub(size_or_cost, " ", bracket[1]))


def _phrase(passage: Passage, claim: Claim) -> tuple[int, int]:
    """The claim, with the unread words on each side of it."""
    before = re.split(r"[,;.] |\0|\b(?:and|but) ", passage.words[: claim.start])[-1]
    after = re.split(r"[,;.](?: |$)|\0| (?:and|but)\b(?! a half)", passage.words[claim.end :])[0]
    return claim.start - len(before), claim.end + len(after)
