"""How fair the scenarios are, and how strong the captains."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import game


def _initiative_and_victory(seed):
    """Whether the side that won initiative more often won the duel, or None if that does not apply."""
    battle, won, winner = game.Battle("duel", seed, players=["captain"] * 2), Counter(), None
    result = battle.play()
    for event in battle.history.events:
        winner = event.table_changes.get("rolled_order", [winner])[-1]
        won[winner] += event.kind == "move"
    return None if won[0] == won[1] or result.winner is None else (won[1] > won[0]) == result.winner


def duels():
    with ProcessPoolExecutor() as pool:
        for name in ("duel", "band-duel"):
            report = game.simulate(name, 1000, executor=pool).report()
            print(f"  {name}: {report['wins']}, {report['draws']} draws, median {report['median_turns']:g} turns")
            for other in ("random", "coast"):
                wins = sum(
                    game.simulate(name, 200, ["captain", other][:: 1 - 2 * seat], executor=pool).wins(seat)
                    for seat in (0, 1)
                )
                print(f"    captain beats {other} in {wins} of 400")
        luck = Counter(pool.map(_initiative_and_victory, range(1000), chunksize=50))
    print(f"  the side that won initiative more often wins {luck[True] / (luck[True] + luck[False]):.1%} of duels")
