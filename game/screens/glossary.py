"""What the screens call the rule sets and the players."""

from game.folders import asset


def about_rules(rules: str) -> tuple[str, str]:
    """A rule set's name for players, and what sets it apart."""
    label, about = asset("glossary")["rules"][rules]
    return label, about


def about_player(name: str) -> tuple[str, str]:
    """Return a player's label, and what it is like. A player of the user's own keeps its name."""
    label, about = asset("glossary")["players"].get(name.lower(), [name, ""])
    return label, about


def player_label(name: str) -> str:
    return about_player(name)[0]
