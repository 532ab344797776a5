"""What a Cepheus ship's gunners have been told, and a button for each mount."""

from functools import partial

from game.play.drafting.cepheus import CrewDraft
from game.rules.bands.cepheus.advice import in_percent
from game.rules.bands.cepheus.orders import Verb
from game.rules.bands.cepheus.tasks import COMPUTER
from game.ui.nodes import Node
from game.ui.widgets import button
from game.words import listed, sentence_case

SINGLE_MOUNTS = 6  # with more than this, like mounts share a button


def mount_buttons(draft: CrewDraft, only: int | None = None) -> list[Node]:
    if draft.target is None:
        return []
    if only is not None:
        return [_mount_button(draft, [only], draft.aims().get(only))] if only in draft.ship.working_mounts() else []
    groups: dict[object, list[int]] = {}
    for number, mount in draft.ship.working_mounts().items():
        groups.setdefault(number if len(draft.ship.mount_hits) <= SINGLE_MOUNTS else mount, []).append(number)
    aims = draft.aims()
    return [_mount_button(draft, mounts, aims.get(mounts[0])) for mounts in groups.values()]


def _mount_button(draft: CrewDraft, mounts: list[int], target: int | None) -> Node:
    first = mounts[0]
    rolls = [(task, odds) for task, odds in draft.rolls_to(Verb.FIRE) if task.mount in mounts]
    mount = draft.ship.design.each_mount[first]
    label = f"{len(mounts)} × {mount.title}" if len(mounts) > 1 else f"{mount.short_title.capitalize()} #{first + 1}"
    gunners = [draft.ship.crew[task.hand.person] for task, _ in rolls if task.hand and task.hand.person != COMPUTER]
    if gunners and gunners[0].named and len(mounts) == 1:
        label = f"{gunners[0].name}, {label[:1].lower()}{label[1:]}"
    chance = in_percent(draft.board, rolls)
    if target is None:
        chance = "holds"
    elif chance and target != draft.target:
        chance += f" at {draft.board.ships[target].name}"
    press = partial(draft.aim_at_the_next, mounts)
    tip = draft.about_mount(first, target)
    return button(f"Mount {first + 1}", f"{label}: {chance or 'no shot'}", press, tip=tip, chosen=target is not None)


def gunnery_in_words(draft: CrewDraft) -> tuple[str, str]:
    """Return what all the mounts are to do, and their chance."""
    aims = [target for target in draft.aims().values() if target is not None]
    mounts = len(draft.ship.working_mounts())
    doings = []
    if aims:
        some = "" if len(aims) == mounts else f" {len(aims)} of {mounts}"
        names = [draft.board.ships[target].name for target in dict.fromkeys(aims)]
        doings.append(f"fire{some} at {listed(names, 2)}")
    if draft.orders.find(Verb.RELOAD):
        doings.append("reload")
    chance = in_percent(draft.board, draft.rolls_to(Verb.FIRE)) or ("no shot" if aims else "")
    return sentence_case(", and ".join(doings) or ("hold fire" if mounts else "no working weapon")), chance
