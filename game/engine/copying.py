"""Quick copies of a board or a stack of procedures."""

from collections.abc import Callable
from copy import copy
from enum import Enum
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

T = TypeVar("T")
Frozen = Callable[[Any], Any]
"""What a copy has in place of a frozen struct, such as a ship's class."""

_UNCHANGING = frozenset({int, str, float, bool, tuple, type(None)})


def shared(frozen: T) -> T:
    return frozen


def copy_of(value: T, frozen: Frozen = shared) -> T:
    """Rules never change what is inside a tuple or a frozen struct. Any other kind of object needs a `__copy__`."""
    twin: Any
    if isinstance(value, list):
        twin = [each if type(each) in _UNCHANGING else copy_of(each, frozen) for each in value]
    elif isinstance(value, Struct):
        twin = frozen(value) if value.__struct_config__.frozen else _copy_of_struct(value, frozen)
    elif isinstance(value, dict):
        twin = {key: each if type(each) in _UNCHANGING else copy_of(each, frozen) for key, each in value.items()}
    else:
        twin = value if isinstance(value, tuple | Enum) else copy(value)
    result: T = twin
    return result


def _copy_of_struct(struct: Struct, frozen: Frozen) -> Struct:
    twin = copy(struct)
    for name, value in zip(struct.__struct_fields__, astuple(struct), strict=True):
        if type(value) not in _UNCHANGING:
            setattr(twin, name, copy_of(value, frozen))
    return twin


def renewed(old: Any, value: T) -> T:
    """A copy of a value, made quickly from an older copy by keeping the parts that are still equal."""
    twin: Any
    if old == value:
        twin = old
    elif isinstance(value, list) and isinstance(old, list) and len(old) == len(value):
        twin = [before if before == now else copy_of(now) for before, now in zip(old, value, strict=True)]
    elif isinstance(value, Struct) and type(old) is type(value) and not value.__struct_config__.frozen:
        twin = copy(value)
        for name in value.__struct_fields__:
            setattr(twin, name, renewed(getattr(old, name), getattr(value, name)))
    else:
        twin = copy_of(value)
    result: T = twin
    return result
