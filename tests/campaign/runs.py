"""Runs that stand where a test wants them."""

import re
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from game.campaign import aftermath, staging, voyage
from game.campaign.reading import load_campaign
from game.captains import HUMAN

campaign = cache(load_campaign)
MANUAL = Path(__file__).parent.parent.parent / "docs" / "campaigns.md"
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]


def under(rules, ours, theirs, folder):
    """The manual's campaign, with other rules and classes."""
    text = EXAMPLE.replace('"lite"', f'"{rules}"').replace('"cutter"', f'"{theirs}"')
    path = folder / "own.toml"
    path.write_text(
        text.replace('"free-trader"', f'"{theirs}"').replace('class = "scout"', f'class = "{ours}"'), "utf-8"
    )
    return load_campaign(path)


def before_a_fight(title="The lookout", name="frontier", seed=1):
    """A run that has jumped to a contract of this title."""
    run = voyage.set_out(replace(campaign(name), encounters=None), seed)
    ahead = run.here.ahead[0]
    run.systems[ahead].contract = [each.title for each in run.campaign.contracts].index(title)
    run.systems[ahead].risk = 0
    voyage.jump(run, ahead)
    return run


def fought(run, *edits):
    """Settle the run's battle as the referee's edits leave it, with everyone then doing nothing."""
    battle = staging.begin_battle(run, HUMAN)
    battle.seat([HUMAN] * len(battle.seats))
    for edit in edits:
        battle.act(edit)
    while battle.decision:
        battle.act(battle.decision.options[0])
    aftermath.settle(run, battle)
    return battle


def gives_up(run, side, *edits):
    battle = staging.begin_battle(run, HUMAN)
    battle.seat([HUMAN, HUMAN])
    for edit in edits:
        battle.act(edit)
    while battle.decision:
        battle.act("surrender all" if battle.decision.side == side else battle.decision.options[0])
    aftermath.settle(run, battle)
