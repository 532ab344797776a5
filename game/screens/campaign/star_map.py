"""The star map, and the contracts that are one jump ahead."""

from collections.abc import Callable
from functools import partial

from game.campaign.prospects import Offer, about_system
from game.campaign.run import Run
from game.drawing.rect import Rect
from game.drawing.starmap import draw_star_map, still_open, upright_height
from game.engine.money import money
from game.ui.easel import Easel, Spot
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.widgets import board, button, column, row, text
from game.words import listed, sentence

LOW_RISK = 0.9  # a captain's chance to win, at least
FAIR_RISK = 0.7


def star_map(run: Run, room: Room, pick: Callable[[int], object], chosen: int | None = None) -> Node:
    """`pick` is given the number of a system that is clicked."""

    def draw(easel: Easel) -> None:
        for number, point in enumerate(draw_star_map(easel, easel.area, run, chosen)):
            name = f"System {run.systems[number].name}"
            easel.spot(Spot(Rect.at(point, (44, 40), "center"), name, partial(pick, number), about_system(run, number)))

    words = [f"The route so far: {listed([run.systems[each].name for each in run.route], len(run.route))}."]
    words += [f"Jump {run.systems[each].jump}, {about_system(run, each)}" for each in sorted(still_open(run))]
    return board("Map", "The star map", draw, words, grow=1, height=upright_height(run) if room.narrow else 200)


def _risk(chance: float | None) -> Node:
    if chance is None:
        return text("Unknown risk", "dim", face="bold")
    if chance >= LOW_RISK:
        return text("Low risk", "accent", face="bold")
    return text("Fair risk", "thrust", face="bold") if chance >= FAIR_RISK else text("High risk", "danger", face="bold")


def contract_card(offer: Offer, key: int, choose: Action, is_chosen: bool) -> Node:
    contract = offer.contract
    pay = text(money(offer.fight.pay), "thrust", face="bold") if offer.fight.pay else None
    lines = column(
        row(text(f"{contract.kind.capitalize()} at {offer.system.name}", "dim", grow=1, width=120), pay, wrap=True),
        text(contract.title, size=16, face="bold"),
        text(contract.text, "dim"),
        text(sentence(offer.enemies)),
        _risk(offer.estimate.first_sides_share),
        text(offer.odds(), "dim"),
        gap=2,
        grow=1,
    )
    tip = "".join(offer.estimate.risks()[:1])
    return button(f"Contract {key}", "", choose, lines, key=str(key), chosen=is_chosen, tip=tip, align="start")
