"""Seeded battles and campaign runs, each boiled down to a digest that must be the same on every platform.

A case is a line such as "duel captain,cadet 7": a scenario or a campaign, its players and a seed.
This module also runs inside the site, so it imports nothing but the game and its libraries.
"""

import hashlib
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from game.campaign import steward, voyage
from game.campaign.reading import built_in_campaigns, load_campaign
from game.content.catalogue import built_in_scenarios, load_scenario
from game.play.battle import Battle
from game.records.reading import read_record


def battles(players, seeds):
    """Return a case for each built-in scenario and seed. The players take the sides in turn."""
    return [
        f"{name} {','.join(islice(cycle(players), len(load_scenario(name).sides)))} {seed}"
        for name in built_in_scenarios()
        for seed in seeds
    ]


def runs(player, seeds):
    """Return a case for each built-in campaign and seed."""
    return [f"{name} {player} {seed}" for name in built_in_campaigns() for seed in seeds]


def _battle(case):
    name, players, seed = case.split()
    return Battle(name, int(seed), players=players.split(","))


def _story(case):
    """Return all that a case gives: every step of a battle with its odds and snapshots, or a run as it ends."""
    name, player, seed = case.split()
    if name in built_in_campaigns():
        campaign = load_campaign(name)
        return steward.play_run(voyage.set_out(campaign, int(seed), int(seed) % len(campaign.ships), "normal"), player)
    battle = _battle(case)
    battle.play()
    return battle.history.steps


def digests(cases):
    """Play each case, and return its digest by its line."""
    return {case: hashlib.sha256(msgspec.json.encode(_story(case))).hexdigest()[:16] for case in cases}


def record_of(case):
    """Play a battle, and return the text of its record."""
    battle = _battle(case)
    battle.play()
    with TemporaryDirectory() as folder:
        return battle.record(Path(folder, "same.battle")).path.read_text(encoding="utf-8")


def checks(text):
    """Return whether a record's text re-runs here with nothing to remark on. A step that differs raises BadFile."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "same.battle")
        path.write_text(text, encoding="utf-8")
        findings = Battle.check(read_record(path))
    return findings.was_rerun and not findings.notices
