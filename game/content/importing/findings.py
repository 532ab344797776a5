"""What has been found of a ship so far."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal

from game.content.importing.facts import Claim, Fact, Figure, LooseWeapons, Mounts, Stock
from game.content.importing.passages import Passage
from game.rules.bands.cepheus.sheet import STATES


@dataclass
class Findings:
    figures: dict[str, Any] = field(default_factory=dict)  # by the keys of a ship file
    tallies: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    claims: list[Claim] = field(default_factory=list)  # all that were accepted
    said_unarmed: bool = False
    called: set[str] = field(default_factory=set)  # nouns for the ship herself, such as "boat"
    others: set[str] = field(default_factory=set)  # nouns for other craft
    is_a_she: bool = False  # so that "it" is something else
    last_spoke_of: Literal["", "subject", "object"] = ""  # the part that another craft had in the last sentence
    notes: list[str] = field(default_factory=list)
    _first_given: dict[object, Passage] = field(default_factory=dict)

    def accept(self, passage: Passage) -> None:
        """Add a passage's claims, and name any that is at odds with an earlier passage."""
        for claim in passage.claims:
            fact = claim.fact
            if objection := self._objection(passage, fact):
                passage.cannot_read(claim.start, claim.end, why=objection)
                continue
            if isinstance(fact, Stock):
                self.tallies[fact.key][fact.kind] += fact.count
            self.claims.append(claim)
            if claim.assumed:
                self.notes.append(f"'{passage.quote(claim.start, claim.end)}' is taken as {fact}. {claim.assumed}")
            if not (isinstance(fact, Figure) and _told(claim) in passage.gave):
                passage.gave.append(_told(claim))

    def _objection(self, passage: Passage, fact: Fact) -> str:
        if isinstance(fact, Figure):
            earlier = self.figures.setdefault(fact.key, fact.value)
            return "" if earlier == fact.value else f"It disagrees with {Figure(fact.key, earlier)}, which is kept."
        if thing := _thing(fact):
            first = self._first_given.setdefault(thing, passage)
            if first is not passage and (first.is_prose or passage.is_prose):
                return "It may be the same as was given before, so it is not added."
        return ""


def _thing(fact: Fact) -> object:
    """What a fact counts, where a second mention could count it twice."""
    match fact:
        case Stock(key, kind) if key != "fittings":
            return key, kind
        case Mounts(weapons=weapons) if weapons:
            return fact.kind == "bay", frozenset(weapons)
        case LooseWeapons(name=name):
            return False, frozenset([name])
    return None


def _told(claim: Claim) -> str:
    if claim.hits:
        return f"{claim.fact}, {STATES[claim.hits]}"
    return str(claim.fact) if claim.left is None else f"{claim.fact}, {claim.left} left"
