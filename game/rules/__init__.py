"""The rule sets, by the names that scenarios use."""

from typing import Any

from game.engine.ruleset import RuleSet
from game.errors import Refusal
from game.rules.bands.cepheus import CEPHEUS
from game.rules.bands.command import COMMAND
from game.rules.bands.lite import LITE
from game.rules.bands.narrative import NARRATIVE
from game.rules.vector import VECTOR

RULE_SETS: dict[str, RuleSet[Any]] = {rules.name: rules for rules in (VECTOR, CEPHEUS, LITE, COMMAND, NARRATIVE)}


def rules_called(name: str) -> RuleSet[Any]:
    """The rule set that a record names."""
    if name not in RULE_SETS:
        raise Refusal(f"The '{name}' rules need a newer Sideslip.")
    return RULE_SETS[name]
