"""Which enemy to fly against, and which to spare."""

from game.rules.vector.board import VectorBoard

WANTED = 3  # times the worth of a hit, on a ship that an objective turns on


def named(board: VectorBoard, index: int, kind: str) -> list[int]:
    """The ships in one kind of objective of a ship's side."""
    goals = (goal for goal in board.goals if (goal.side, goal.objective.kind) == (board.ships[index].side, kind))
    return [each for goal in goals for each in goal.ships]


def spared(board: VectorBoard, index: int, enemy: int) -> bool:
    """Whether to hold fire on an enemy, because it is a prize and there are people to take it."""
    side = board.ships[index].side
    has_boarders = any(board.ships[each].has_aboard(side) for each in (index, enemy))
    return has_boarders and enemy in named(board, index, "capture")


def wanted(board: VectorBoard, index: int, enemy: int) -> bool:
    """Whether an objective, of either side, turns on an enemy."""
    side = board.ships[index].side
    return any(
        goal.state == "open" and enemy in goal.ships and (goal.side == side or goal.side == board.ships[enemy].side)
        for goal in board.goals
    )


def locks_on(board: VectorBoard, enemy: int, side: int) -> int:
    """How many ships of a side hold an enemy, and so may fire at it."""
    return len([ship for ship in board.ships if enemy in ship.locks and ship.side == side and ship.fighting])


def quarry(board: VectorBoard, index: int) -> int | None:
    """The enemy to fly against: wanted, near, hurt, and already locked."""
    enemies = board.enemies(index)
    enemies = [each for each in enemies if not spared(board, index, each)] if board.goals else enemies
    if len(enemies) < 2:
        return enemies[0] if enemies else None
    locks = board.ships[index].locks
    remoteness: dict[int, float] = {}
    for enemy, distance in board.fleet.marker_ranges(index, enemies).items():
        remoteness[enemy] = (
            distance
            + 6 * board.ships[enemy].health
            - (3 if enemy in locks else 0)
            - (15 if board.goals and wanted(board, index, enemy) else 0)
        )
    return min(remoteness, key=remoteness.__getitem__)
