"""Settles a ship's mounts, once all its turrets and weapons have been read."""

from collections import Counter
from dataclasses import replace

from game.content.importing.facts import LooseWeapons, Mounts
from game.content.importing.findings import Findings
from game.rules.bands.cepheus.classes import MOST_MOUNTS
from game.rules.bands.cepheus.engineering import mount_job
from game.rules.bands.cepheus.sheet import DISABLED, STATES


def settle_mounts(found: Findings) -> tuple[list[Mounts], dict[str, int]]:
    """The ship's armed mounts, and the hits on each one that is damaged."""
    armed = [
        (claim.fact, claim.hits) for claim in found.claims if isinstance(claim.fact, Mounts) and claim.fact.weapons
    ]
    armed += _mount_loose_weapons(found)
    each_mount = [hits for mounts, hits in armed for _ in range(min(mounts.count, MOST_MOUNTS))]
    damage = {mount_job(number): hits for number, hits in enumerate(each_mount) if hits}
    return [mounts for mounts, _ in armed if mounts.count], damage


def _mount_loose_weapons(found: Findings) -> list[tuple[Mounts, int]]:
    """Put weapons that came with no mount into the empty turrets, and any others into a single turret each."""
    loose: list[tuple[str, int]] = []
    empty: list[tuple[Mounts, int]] = []
    for claim in found.claims:
        if isinstance(claim.fact, LooseWeapons):
            loose += [(claim.fact.name, claim.hits)] * claim.fact.count
        elif isinstance(claim.fact, Mounts) and not claim.fact.weapons:
            empty += [(claim.fact, claim.hits)] * claim.fact.count
    loose.sort(key=lambda weapon: weapon[1] >= DISABLED)
    turrets = Counter[tuple[Mounts, int]]()
    while loose:
        turret, turret_hits = empty.pop(0) if empty else (Mounts(1, "turret", ()), 0)
        weapons = _those_that_count(loose[: turret.room], found)
        del loose[: turret.room]
        hits = max(turret_hits, *(hits for _, hits in weapons))
        turrets[Mounts(1, turret.kind, tuple(name for name, _ in weapons)), hits] += 1
    mounted = [(replace(turret, count=count), hits) for (turret, hits), count in turrets.items()]
    if mounted:
        told = (f"{mounts}, {STATES[hits]}" if hits else str(mounts) for mounts, hits in mounted)
        found.notes.append(f"Some weapons came with no mount. They are taken as {'; '.join(told)}.")
    if empty:
        found.notes.append(f"Turrets that are mentioned with no weapon that could be read are not added: {len(empty)}.")
    return mounted


def _those_that_count(weapons: list[tuple[str, int]], found: Findings) -> list[tuple[str, int]]:
    """Damage is kept for a whole turret, so a weapon that is out cannot share one with a weapon that works."""
    working = [weapon for weapon in weapons if weapon[1] < DISABLED]
    if not working:
        return weapons
    found.notes += [
        f"A {name} that does not work is left out of its turret." for name, hits in weapons if hits >= DISABLED
    ]
    return working
