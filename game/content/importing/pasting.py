"""What is typed or pasted into a ship's text."""

from game.content.importing import LONGEST_TEXT, ship_text
from game.errors import BadFile, Refusal


def _shared_start(one: str, other: str) -> str:
    differences = (place for place, (ours, theirs) in enumerate(zip(one, other, strict=False)) if ours != theirs)
    return one[: next(differences, len(other))]


def edited_text(old: str, new: str) -> str:
    """Return the new text, with a stat block in place of any twodsix export that has just been put into it."""
    before = _shared_start(old, new)
    after = _shared_start(old.removeprefix(before)[::-1], new.removeprefix(before)[::-1])[::-1]
    try:
        text = before + ship_text(new.removeprefix(before).removesuffix(after), "What was pasted") + after
    except BadFile as mistake:  # no file is at fault, so a browser may be told why
        raise Refusal(str(mistake)) from mistake
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"A ship's text is at most {LONGEST_TEXT:,} characters.")
    return text
