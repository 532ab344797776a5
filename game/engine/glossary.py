"""What the rules' terms mean, in words for players."""

from game.folders import asset


def meaning(rules: str, term: str) -> str:
    """A term's explanation, from the rule set's table in `assets/glossary.toml`."""
    return str(asset("glossary")[rules][term])
