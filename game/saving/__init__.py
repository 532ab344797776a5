"""The one way in which the game saves anything. No other code writes, moves or removes a player's file."""

from game.saving.autosave import Autosaved, Bulletin, announce, catch_up, still_unsaved, unsaved
from game.saving.batch import Batch
from game.saving.disk import (
    CannotSave,
    Stamp,
    amend,
    append,
    create,
    create_unused,
    is_read_only,
    move,
    refuse_to_overwrite,
    remove,
    replace_from,
    stamp_of,
    watchers,
    writing,
)
from game.saving.files import Overtaken, SavedFile
from game.saving.names import dated_name, dated_stem, file_stem, numbered_names, safe_stem, unused_name
from game.saving.scratch import scratch_folder

__all__ = [
    "Autosaved",
    "Batch",
    "Bulletin",
    "CannotSave",
    "Overtaken",
    "SavedFile",
    "Stamp",
    "amend",
    "announce",
    "append",
    "catch_up",
    "create",
    "create_unused",
    "dated_name",
    "dated_stem",
    "file_stem",
    "is_read_only",
    "move",
    "numbered_names",
    "refuse_to_overwrite",
    "remove",
    "replace_from",
    "safe_stem",
    "scratch_folder",
    "stamp_of",
    "still_unsaved",
    "unsaved",
    "unused_name",
    "watchers",
    "writing",
]
