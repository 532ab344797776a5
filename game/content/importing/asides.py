"""Sets aside the words of a passage that are not about the ship as she is: plans, her past, and other craft."""

import re

from game.content.importing.arming import NAME
from game.content.importing.findings import Findings
from game.content.importing.passages import TAKEN, Passage
from game.content.importing.patterns import A_CRAFT, OF_A_FIGHT, SMALL_CRAFT, TONS

_STRUCK_OUT = r"~~[^~]+~~ ?|<(s|del|strike)>.*?</\1> ?|\[s\].*?\[/s\] ?"
_CONDITION = r"^\(?if\b.*|\(if\b(?=[^)]*(?:weapons|armed))[^)]*\)"
_TO_GAIN = (
    r" to (?:\w+ly )?(?:be \w+ed with|add|fit|refit|arm|get|give|buy|have|mount|carry|receive|install|gain|upgrade"
    r"|replace|swap|raise|increase|put|purchase|acquire|convert)"
)
_A_THING = r"(?= (?:an?|the|her|its|both|some|more|\d+|armou?r|thrust|jump)\b)"
# These words put in doubt what follows them.
_SUPPOSED = re.compile(
    r"\b(?:optional(?:ly)?|can be \w+ed|can (?:mount|take)|could|may|might|would|will|shall|should|\w+'ll"
    r"|(?<!deck )plan(?:s|ned|ning)?|propos\w+|dreams? of|considering|(?:thinking|talks?) (?:of|about)"
    r"|(?:intends?|hop(?:es?|ed|ing)|want(?:s|ed)?|wish\w*|saving(?: up)?|due|scheduled|slated|waiting|looking)"
    rf"(?:{_TO_GAIN}|(?: for| of)?{_A_THING})|options? (?:to|of|for)"
    rf"|(?:is|are|going|about|intend\w+|expects?|expected|means?|meant|aims?|needs?|yet|promised){_TO_GAIN}"
    r"|former(?:ly)?|once (?:\w+ed|bore)|(?:was|were) once|used to|originally|previously|initially|at 1 time"
    rf"|(?:had|lost|sold|removed|stripped of|scrapped|gave up|got rid of|took (?:out|off)|ordered|awaits|awaiting"
    rf"|replac(?:ing|e[sd])){_A_THING}"
    r"|(?:room|space|provision|hardpoints?) for(?= (?:up to )?(?:\w+ ){0,4}(?:turret|laser|weapon|bay))"
    r"|instead of|rather than|in place of"
    r"|sister ships?|(?:some|other|later|earlier|early|many) (?:models|versions|variants|owners|ships|examples))\b"
)
# These put in doubt their whole clause, wherever they stand in it.
_GONE_OR_TO_COME = (
    r"(?:removed|sold|stripped|scrapped|lost|replaced|taken (?:out|off)|planned|proposed|ordered|on order|wanted"
    r"|optional|an option|(?<!tons \()available|offered|considered|pending|former(?:ly)?)"
)
_OF_ANOTHER_TIME = re.compile(
    rf"\b(?:is|are|was|were|been|being) (?:\w+ )?{_GONE_OR_TO_COME}\b(?! of)"
    rf"|(?:[(\[]|, |- )(?:since |now |later )?{_GONE_OR_TO_COME}(?= *(?:[,;.)\]]|$)| (?:in|for|at|after|last|next)\b)"
    r"|\b(?:will|would|could|can|may|might|should|to) (?:\w+ )?be (?:fitted|added|installed|mounted|bought)\b(?! with)"
    r"|(?:turrets?|bays?|lasers?|racks?|casters?|\)) (?:would|could|might)\b"
    r"|\b(?:next (?:year|month|refit|overhaul)|in (?:the )?future|some ?day|1 day|eventually|as an option|years ago"
    r"|when (?:new|built|launched)|as (?:built|designed|launched)|in the past|(?:during|in) the (?:\w+ )?war"
    r"|in (?:her|its) (?:\w+ )?(?:days|youth)|(?:before|until) (?:her|its|the) (?:\w+ )?(?:refit|sale|conversion)"
    r"|until (?:last|recently|\d{3}))\b"
)
_HAS = r"(?:is|are|has|have|carries|carry|mounts?|makes?|keeps|retains)"
_NOW = r"(?:now(?:adays)?|currently|today|at present|these days)"
_BACK_TO_THE_SHIP = re.compile(
    rf";|\.(?!\d)|(?:,|,? (?:but|and|while|whereas|though|although|yet)) "
    rf"(?=(?:for )?{_NOW}\b(?! \w+ed)|(?:she|the ship)(?: herself| itself)? (?:{_NOW} |still |only )?{_HAS}\b(?! to))"
    rf"|,? but (?=(?:it )?(?:{_NOW} |still |only )?{_HAS}\b(?! to| been))"
)
_NEW_CLAUSE = r"(?:,? and|,) (?=(?:an?|the|her|its|she|it|\d+) (?!of\b))"
_OTHER = (
    rf"(?:{SMALL_CRAFT}|tenders?|escorts?|consorts?|sisters?|predecessors?|successors?|prototypes?|mother ?ship"
    r"|pirates?|raiders?|corsairs?|enem(?:y|ies)|rivals?|(?:war)?ships(?!')|variants?|versions?)"
)
_DESCRIBED = rf"(?:\d+ (?!ton))?(?:(?P<tons>\d{{1,7}}){TONS} )?(?:(?!{_HAS}\b|and\b|with\b|of\b)[a-z'-]+ ){{0,3}}?"
_AS_SUBJECT = re.compile(
    rf"(?:^|(?<=[,;] )|(?<=\band )|(?<=\bbut )|(?<=\bwhile ))"
    r"(?P<whose>the|an?|each|both|every|its|her|their|\d+) "
    rf"{_DESCRIBED}(?P<noun>{_OTHER})"
    rf"(?:'s?| (?:each |also |both )?(?:{_HAS}|can|does|comes?|had|was|were)\b"
    r"| [a-z]+s (?=an? |\d))"
)
_AS_OBJECT = re.compile(
    r"\b(?:carr(?:ies|y|ying)|has|holds?|holding|houses|tows|hunts?|hunting|fights?|against|aboard|by|and|with|including"
    rf"|there is|there are) (?:an? |the |her |its )?{_DESCRIBED}(?P<noun>{_OTHER})\b"
)
_WHAT_IT_HAS = re.compile(
    r",? (?:each |both |all )?(?:armed|fitted|equipped|with(?! her| its)"
    r"|capable|which|that|whose|mounting|carrying)\b| ?\("
)
_IS_CARRIED = re.compile(r" (?:carried|stowed|housed|kept|docked|berthed|aboard)")
_EQUIPMENT = rf"\b{NAME}\b|turret|armou?r|thrust|\d[- ]?g\b|jump|computer|sensor|cargo|fuel|stealth|reflec|screen"
_ANOTHER_CRAFT = "It is about a craft other than this ship, so it is left out."


def set_aside_other_times(passage: Passage, found: Findings) -> None:
    """Set aside what is planned, wished for, on offer, or gone."""
    why = "It is not clear that this ship has it, so it is left out."
    for struck in passage.take(_STRUCK_OUT):
        passage.cannot_read(*struck.span(), why="It is struck out.")
    for condition in passage.take(_CONDITION):
        if re.search(rf"\b{NAME}\b|(?:armou?r|thrust|jump)\W+\d|\d[- ]?g\b", condition[0]):
            passage.cannot_read(*condition.span(), why=why)
    for marker in _OF_ANOTHER_TIME.finditer(passage.words):
        start = _start_of_clause(passage, marker.start())
        gives_the_role = re.search(r"^using |\bis an? \d", passage.whole[start : marker.start()])
        is_bracketed = marker[0][0] in "(["
        end = _end_of_bracket(passage, marker.end()) if is_bracketed else _end_of_clause(passage, marker.end())
        if passage.words[marker.start()] != TAKEN:
            _set_aside(passage, marker.start() if gives_the_role else start, end, why)
    for marker in _SUPPOSED.finditer(passage.words):
        is_in_a_name = marker.start() > 0 and passage.is_prose and passage.quote(*marker.span()).istitle()
        if passage.words[marker.start()] != TAKEN and not is_in_a_name:
            _set_aside(passage, marker.start(), _end_of_clause(passage, marker.end()), why)


def set_aside_other_subjects(passage: Passage, found: Findings) -> None:
    """Set aside a clause whose subject is another craft, as in "Her boat has a missile rack"."""
    follows_another, found.last_spoke_of = found.last_spoke_of, ""
    if passage.topic == "name" or "tons" not in found.figures:
        found.called.update(_noun(word) for word in re.findall(_OTHER, _role_in(passage)))
    if not passage.is_prose:
        return
    it_is_another = follows_another == "subject" or found.is_a_she
    pronoun = re.match(r"(?:(its?)|they|each|both|these) (?!turret|bay|hardpoint)", passage.words)
    if follows_another and pronoun and (it_is_another or not pronoun[1]):
        _set_aside(passage, 0, _end_of_clause(passage, 0), "It may be about another craft, so it is left out.")
        found.last_spoke_of = follows_another
    for subject in _AS_SUBJECT.finditer(passage.words):
        if passage.words[subject.start()] != TAKEN and _is_another(subject, found):
            found.last_spoke_of = "subject"
            if not _IS_CARRIED.match(passage.words, subject.end()):
                _set_aside(passage, subject.start(), _end_of_clause(passage, subject.end()), _ANOTHER_CRAFT)
    found.is_a_she = found.is_a_she or passage.says(r"\b(?:she|her)\b")


def set_aside_what_craft_have(passage: Passage, found: Findings) -> None:
    """Set aside what is said of a craft after its name, as in "a boat with a missile rack"."""
    if not passage.is_prose:
        _set_aside_the_rest_of_its_row(passage, found)
        return
    for other in _AS_OBJECT.finditer(passage.whole):
        found.others.add(_noun(other["noun"]))
        if re.search(SMALL_CRAFT, other["noun"]):
            found.last_spoke_of = found.last_spoke_of or "object"
        if _WHAT_IT_HAS.match(passage.words, other.end()):
            bracket = re.compile(r" ?\((?:[^()]|\([^()]*\))*\)").match(passage.words, other.end())
            end = bracket.end() if bracket else _end_of_clause(passage, other.end())
            if re.search(_EQUIPMENT, passage.words[other.end() : end]):
                passage.cannot_read(other.end(), end, why=_ANOTHER_CRAFT)


def _set_aside_the_rest_of_its_row(passage: Passage, found: Findings) -> None:
    named = re.search(rf"\b{SMALL_CRAFT}\b(?! (?:tube|pilot|bay|crew|hang)|(?<=craft):)", passage.whole)
    starts_the_row = passage.topic == "systems" and "tons" in found.figures and re.match(A_CRAFT, passage.whole)
    if named and (passage.topic == "craft" or starts_the_row):
        for rest in re.compile(r"[^\0]+").finditer(passage.words, named.end()):
            if re.search(_EQUIPMENT, rest[0]):
                passage.cannot_read(*rest.span(), why=_ANOTHER_CRAFT)


def _role_in(passage: Passage) -> str:
    """The words that may say what kind of ship this is."""
    return re.split(r"\b(?:carr(?:ies|ying)|with|that|which|has)\b", passage.whole)[0]


def _noun(words: str) -> str:
    return re.sub(r"(?<=ch)es$|s$", "", words.split()[-1])


def _is_another(subject: re.Match[str], found: Findings) -> bool:
    """The words "the boat" may mean the ship herself, but "her boat" cannot."""
    noun = _noun(subject["noun"])
    if subject["whose"] in ("her", "its", "their"):
        return True
    tons = found.figures.get("tons")
    if tons is None:
        return False
    if subject["tons"]:
        return bool(int(subject["tons"]) != tons)
    if noun in found.others:
        return True
    may_be_the_ship = noun in ("boat", "craft") or (tons < 100 and re.search(SMALL_CRAFT, noun))
    return noun not in found.called and (not may_be_the_ship or bool(found.tallies["craft"]))


def _start_of_clause(passage: Passage, at: int) -> int:
    """A list is one clause, so "and" or a comma starts another only after a verb. In a row, any item is a clause."""
    before = passage.whole[:at]
    start = max((gap.end() for gap in re.finditer(r"; |\. |\b(?:but|while|though|although) ", before)), default=0)
    if passage.is_prose:
        verb = re.compile(rf"\b{_HAS}\b").search(before, start)
        gaps = list(re.compile(_NEW_CLAUSE).finditer(passage.whole, verb.end(), at + 1)) if verb else []
    else:
        gaps = list(re.compile(r"(?<=\)), (?=\w)").finditer(before, start))
    return gaps[-1].end() if gaps else start


def _end_of_clause(passage: Passage, at: int) -> int:
    end = _BACK_TO_THE_SHIP.search(passage.whole, at)
    return end.start() if end else len(passage.whole)


def _end_of_bracket(passage: Passage, at: int) -> int:
    end = re.compile(r"[)\]]").search(passage.whole, at)
    return end.end() if end else len(passage.whole)


def _set_aside(passage: Passage, start: int, end: int, why: str) -> None:
    """The words are named if they have any bearing on a fight."""
    if re.search(rf"{OF_A_FIGHT}|\d|{SMALL_CRAFT}", passage.words[start:end]):
        passage.cannot_read(start, end, why=why)
    passage.take_span(start, end)
