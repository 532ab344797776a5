"""Rolls a star map: a column of systems for each jump, each leading to two or three of the next."""

import random
from collections import Counter
from itertools import pairwise
from typing import Literal

from game.campaign.campaign import Campaign
from game.campaign.crew import unused_names
from game.campaign.market import roll_market
from game.campaign.run import System

WIDEST = 4  # systems in a column
_RISKS: tuple[Literal[-1, 0, 1], ...] = (-1, 0, 1, 0)


def _contracts(campaign: Campaign, jump: int, used: Counter[int], dice: random.Random) -> list[int]:
    """Those that have come up least, and of different kinds as far as may be."""
    suited = campaign.contracts_at(jump)
    dice.shuffle(suited)
    chosen: list[int] = []
    for _ in range(min(len(suited), 3 if jump == 1 else dice.randint(3, WIDEST))):
        kinds = [campaign.contracts[each].kind for each in chosen]
        best = min(suited, key=lambda each: (campaign.contracts[each].kind in kinds, used[each]))
        suited.remove(best)
        chosen.append(best)
    used.update(chosen)
    return dice.sample(chosen, len(chosen))


def _link(systems: list[System], column: list[int], following: list[int], dice: random.Random) -> None:
    """Each system leads to the two that are nearest. One that nothing leads to, and a few others, make a third."""

    def nearest(to: int, among: list[int]) -> list[int]:
        return sorted(among, key=lambda each: abs(systems[each].height - systems[to].height))

    for number in column:
        systems[number].ahead = nearest(number, following)[: 3 if dice.random() < 0.2 else 2]
    for number in following:
        if not any(number in systems[each].ahead for each in column):
            with_room = [each for each in column if len(systems[each].ahead) < 3] or column
            systems[nearest(number, with_room)[0]].ahead.append(number)
    for number in column:
        systems[number].ahead.sort()


def roll_map(campaign: Campaign, dice: random.Random) -> list[System]:
    """The first system is the start, and the last the finale's."""
    ends = (campaign.systems[0], campaign.systems[-1]) if len(campaign.systems) > 1 else ("Home", "Journey's End")
    names = unused_names(campaign.systems, "System", ends, dice)
    jumps = dice.randint(*campaign.jumps)
    systems = [System(name=ends[0], jump=0, height=0.5, market=roll_market(dice))]
    used = Counter[int]()
    for jump in range(1, jumps):
        contracts = _contracts(campaign, jump, used, dice)
        risks = dice.sample(_RISKS[: max(3, len(contracts))], len(contracts))
        for row, (contract, risk) in enumerate(zip(contracts, risks, strict=True)):
            system = System(
                name=next(names),
                jump=jump,
                height=round((row + dice.uniform(0.35, 0.65)) / len(contracts), 3),
                contract=contract,
                risk=risk if campaign.contracts[contract].has_enemies else -1,
                market=roll_market(dice),
            )
            systems.append(system)
    systems.append(System(name=ends[1], jump=jumps, height=0.5, market=roll_market(dice)))
    columns = [[number for number, each in enumerate(systems) if each.jump == jump] for jump in range(jumps + 1)]
    for column, following in pairwise(columns):
        _link(systems, column, following, dice)
    return systems
