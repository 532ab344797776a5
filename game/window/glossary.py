"""The words that tooltips explain."""

from game.folders import asset


def meaning(rules: str, term: str) -> str:
    return str(asset("glossary")[rules][term])


def about_rules(rules: str) -> tuple[str, str]:
    """A rule set's name for players, and what sets it apart."""
    label, about = asset("glossary")["rules"][rules]
    return label, about


def player_label(name: str) -> str:
    """As the seats' buttons have it. A player of the user's own keeps its name."""
    label: str = asset("glossary")["players"].get(name.lower(), [name])[0]
    return label
