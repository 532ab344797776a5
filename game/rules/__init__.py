"""The rule sets, by the names that scenarios use."""

from typing import Any

from game.engine.ruleset import RuleSet
from game.errors import Refusal
from game.on_demand import OnDemand

RULE_SETS = OnDemand[RuleSet[Any]](
    vector="game.rules.vector:VECTOR",
    cepheus="game.rules.bands.cepheus:CEPHEUS",
    lite="game.rules.bands.lite:LITE",
    command="game.rules.bands.command:COMMAND",
    narrative="game.rules.bands.narrative:NARRATIVE",
)


def rules_called(name: str) -> RuleSet[Any]:
    """The rule set that a record names."""
    if name not in RULE_SETS:
        raise Refusal(f"The '{name}' rules need a newer Sideslip.")
    return RULE_SETS[name]
