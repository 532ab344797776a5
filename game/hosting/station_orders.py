"""What guests who each play one character have ordered for their own stations."""

from game.play.battle import Battle


class StationOrders:
    """They go into the draft of the ship's own seat, and last only as long as the decision that they are for."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._decision = self._now()
        self._orders: dict[str, str] = {}

    def _now(self) -> tuple[int, int, str] | None:
        """A referee's edit leaves the same decision open."""
        decision = self._battle.decision
        return (self._battle.board.turn, decision.ship, decision.kind) if decision else None

    @property
    def by_character(self) -> dict[str, str]:
        return self._orders if self._decision == self._now() else {}

    def take(self, character: str, order: str) -> None:
        self._orders = self.by_character | {character: order}
        self._decision = self._now()
