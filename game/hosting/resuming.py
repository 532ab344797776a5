"""Hosting a battle again from its record."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.captains import GUEST, PEOPLE
from game.engine.view import first_unrevealed
from game.errors import BadFile, Refusal
from game.hosting.places import SavedTable
from game.play.battle import Battle
from game.records.library import Listing, look_at, recorded


def check_seals(battle: Battle) -> None:
    if any(step.sealed for step in battle.history.steps[first_unrevealed(battle.history) :]):
        raise Refusal("Its plots are under seal. Finish this turn's movement by file, and then host it.")


def _latest_of(rematches: list[str]) -> Listing | None:
    """Return the last of these battles that still has a record in the player's folder."""
    found: dict[str, Listing] = {}
    for path in recorded() if rematches else []:
        with suppress(BadFile):
            listing = look_at(path)
            found.setdefault(listing.header.id, listing)
        if rematches[-1] in found:
            break
    return next((found[each] for each in reversed(rematches) if each in found), None)


def resume_with_guests(path: Path, players: Sequence[str] | None = None) -> Battle:
    """Go on with a record or, if its table has gone on to a rematch, with that.

    A record that has guests keeps its seats. In any other, each person becomes a guest.
    """
    named = look_at(path)
    table = SavedTable(named.header.id)
    table.claim()  # so that a second host is refused before it touches the first one's record
    table.release()
    rematches = table.arrangements.rematches
    later = rematches[rematches.index(named.header.id) + 1 :] if named.header.id in rematches else rematches
    listing = _latest_of(later) or named
    battle = Battle.resume(listing.path, players or None)
    if not players and GUEST not in listing.players:
        check_seals(battle)
        battle.seat([GUEST if seat.name in PEOPLE else seat for seat in battle.seats])
    if listing is not named:
        battle.notices.append(f"That table has gone on to a rematch, so it goes on with {listing.path.name}.")
    return battle
