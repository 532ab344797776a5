"""The words that tooltips explain."""

from game.folders import asset


def meaning(rules: str, term: str) -> str:
    return str(asset("glossary")[rules][term])


def about_rules(rules: str) -> tuple[str, str]:
    """A rule set's name for players, and what sets it apart."""
    label, about = asset("glossary")["rules"][rules]
    return label, about
