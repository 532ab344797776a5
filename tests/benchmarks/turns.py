"""How long a computer player takes over a turn. It runs inside the site, so it imports nothing but the game."""

import time
from collections import Counter

import game


def slowest_turn(player):
    """Return the most seconds that one side's orders for one turn took, in five duels."""
    seconds = Counter()
    for seed in range(5):
        battle = game.Battle("duel", seed, players=[player] * 2)
        while battle.decision:
            turn = seed, battle.board.turn, battle.decision.side
            start = time.perf_counter()
            battle.act(battle.computer_order())
            seconds[turn] += time.perf_counter() - start
    return max(seconds.values())
