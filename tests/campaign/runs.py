"""Runs that stand where a test wants them."""

import re
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from game.campaign import aftermath, staging, voyage
from game.campaign.reading import load_campaign
from game.campaign.run import Enemies
from game.captains import HUMAN
from game.engine.condition import Condition
from game.fleet.vessel import Vessel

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


def worn():
    """A run in port, with damage, cargo, a debt, a consort and a prize."""
    run = voyage.set_out(campaign("frontier"), 1)
    run.ship.set_damage("hull", 300)
    run.ship.change_person(0, wounds=[0, 0, 1])
    run.stow("machinery", 2, 1000)
    run.debt = 5000
    run.consort, prize = (Vessel.of(name, "picket", run.campaign.designs["picket"], Condition()) for name in "AB")
    run.prizes = [prize]
    return run


def meeting():
    """A run that has met strangers who will trade and help."""
    run = voyage.set_out(campaign("trade-run"), 1)
    run.rivals = Enemies(names=["Lien"], classes=["skiff"])
    voyage.jump(run, run.here.ahead[0])
    run.encounter = replace(run.encounter, reaction=10, attacks=False)
    return run
