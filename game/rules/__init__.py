"""The rule sets, by the names that scenarios use."""

from typing import Any

from game.engine.ruleset import RuleSet
from game.rules.bands.cepheus import CEPHEUS
from game.rules.vector import VECTOR

RULE_SETS: dict[str, RuleSet[Any]] = {rules.name: rules for rules in (VECTOR, CEPHEUS)}
