"""The buttons above a live battle."""

from typing import Any

from game.screens.stage.mode import Mode
from game.ui.nodes import Action, Node
from game.ui.parts import out_of_sight
from game.ui.room import Room
from game.ui.widgets import Child, button


def corner_buttons(room: Room, extras: Child, open_help: Action, open_menu: Action) -> Child:
    return (
        extras if room.wide else out_of_sight(extras),
        button("Help", "Help", open_help, key="F1"),
        button("Menu", "Menu", open_menu, key="Esc"),
    )


def referee_button(toggle: Action | None, is_at_work: bool) -> Node:
    tip = "Give a modifier, overrule a hit, end the battle, change any ship or person, and choose who rolls real dice."
    return button("Referee", "Referee", toggle, key="F8", tip=tip, chosen=is_at_work)


def usual_extras(mode: Mode[Any], referee: Node | None, open_standing_orders: Action | None) -> Child:
    """A beginner sees a button that reveals them."""
    orders = button("Orders", "Orders", open_standing_orders, key="F4", tip="What this ship does without asking.")
    buttons = [referee, orders] if referee else [orders]
    if show_all := mode.show_all:
        tip = "Plot step by step, use the autopilot, aim for a part of the enemy, and more."
        return button("All controls", "All controls", show_all, tip=tip), mode.for_the_seasoned(buttons)
    return buttons
