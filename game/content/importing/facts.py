"""What a reader can claim that some words say of a ship."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

from game.words import plural

MountKind = Literal["turret", "fixed", "bay"]


@dataclass(frozen=True)
class Figure:
    """A ship has only one of these, such as its Thrust. The key is that of a ship file."""

    key: str
    value: Any

    def __str__(self) -> str:
        return f"{self.key.replace('_', ' ')} {self.value}"


@dataclass(frozen=True)
class Stock:
    """These are things or people that add up, such as the `missiles` of the kind `smart`."""

    key: str
    kind: str
    count: int

    def __str__(self) -> str:
        wording = {"missiles": "{} missile", "sand": "{} canister", "backups": "backup {}"}.get(self.key, "{}")
        return self.kind if self.key == "fittings" else f"{self.count} × {wording.format(self.kind)}"


@dataclass(frozen=True)
class Mounts:
    """These are turrets or bays that are all alike. They have no weapons if the text gave none."""

    count: int
    kind: MountKind
    weapons: tuple[str, ...]
    room: int = 1

    def __str__(self) -> str:
        kind = "fixed mount" if self.kind == "fixed" else self.kind
        if not self.weapons:
            return f"{self.count} × {kind} with room for {self.room}"
        weapons = (name if count == 1 else plural(count, name) for name, count in Counter(self.weapons).items())
        return f"{self.count} × {kind} ({', '.join(weapons)})"


@dataclass(frozen=True)
class LooseWeapons:
    """These weapons came with no mount."""

    count: int
    name: str

    def __str__(self) -> str:
        return f"{self.count} × {self.name}"


@dataclass(frozen=True)
class System:
    """This part of the ship is named only to say that it is damaged."""

    name: str

    def __str__(self) -> str:
        return self.name


Fact = Figure | Stock | Mounts | LooseWeapons | System


@dataclass
class Claim:
    """A reader says that some words give a fact. It counts only if they prove to be a whole phrase."""

    start: int
    end: int
    fact: Fact
    assumed: str = ""  # what the player should check
    hits: int = 0
    left: float | None = None  # of a store or of the Hull, if it is not full
