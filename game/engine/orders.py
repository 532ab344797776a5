"""An order is a small value. Its text is its form for people and records. These are the orders of every rule set."""

from msgspec import Struct


class Order(Struct, frozen=True):
    """The procedure that an order answers reads `str(order)` back as an equal order."""

    def __str__(self) -> str:
        raise NotImplementedError


class Pass(Order, frozen=True):
    def __str__(self) -> str:
        return "pass"


class Surrender(Order, frozen=True):
    whole_side: bool = False

    def __str__(self) -> str:
        return "surrender all" if self.whole_side else "surrender"


class SetStanding(Order, frozen=True):
    topic: str  # a field of the ship's standing orders
    choice: str

    def __str__(self) -> str:
        return f"standing {self.topic.replace('_', ' ')} {self.choice}"


class Concentrate(Order, frozen=True):
    words: str = "off"  # or "on" and a ship's number or name

    @classmethod
    def on(cls, target: int | None) -> "Concentrate":
        """With no target, it ends the order."""
        return cls() if target is None else cls(f"on {target + 1}")

    def __str__(self) -> str:
        return f"concentrate {self.words}"


class RefereeEdit(Order, frozen=True):
    words: str

    def __str__(self) -> str:
        return f"referee {self.words}"


class Sealed(Order, frozen=True):
    """Stands in for a hidden order until all are in. With no digest, the order is not chosen until then."""

    digest: str | None = None

    def __str__(self) -> str:
        return f"sealed {self.digest}" if self.digest else "sealed"


class Unsealed(Order, frozen=True):
    """The order that a seal stood for, with the salt that proves it."""

    salt: str
    order: str

    def __str__(self) -> str:
        return f"unseal {self.salt} {self.order}"


def read_common(text: str) -> Order | None:
    """The order that a text gives, if it is one that does not depend on the rule set."""
    verb, _, rest = text.partition(" ")
    match verb.lower():
        case "surrender" if rest.lower() in ("", "all"):
            return Surrender(whole_side=bool(rest))
        case "standing":
            topic, _, choice = rest.lower().rpartition(" ")
            return SetStanding(topic.replace(" ", "_"), choice)
        case "concentrate":
            return Concentrate(rest)
        case "referee":
            return RefereeEdit(rest)
        case "sealed":
            return Sealed(rest or None)
        case "unseal":
            salt, _, order = rest.partition(" ")
            return Unsealed(salt, order)
    return None
