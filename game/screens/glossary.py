"""What the screens call the rule sets and the players."""

from game.folders import asset


def about_rules(rules: str) -> tuple[str, str]:
    """A rule set's name for players, and what sets it apart."""
    label, about = asset("glossary")["rules"][rules]
    return label, about


def player_label(name: str) -> str:
    """As the seats' buttons have it. A player of the user's own keeps its name."""
    label: str = asset("glossary")["players"].get(name.lower(), [name])[0]
    return label
