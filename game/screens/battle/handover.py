"""The opaque screen between one side's player and the next."""

from functools import partial
from pathlib import Path

from game.play.sitting import Sitting
from game.screens.app import App
from game.screens.sharing import SAVE_TO_SEND, hand_out_file
from game.ui.nodes import Action, Node, Tone
from game.ui.widgets import Child, button, column, heading, scroller, spacer, text

MOST_NEWS = 5


def _in_the_middle(app: App, title: str, tone: Tone | None, *rest: Child) -> Node:
    content = column(heading(title, 1, tone, size=34, align="center", live=True), rest, gap=14, widest=560)
    return column(
        scroller("Hand-over", title, spacer(), content, spacer(), pad=16, grow=1), app.notices(), fill="ground"
    )


def _go_on(id: str, label: str, press: Action) -> Child:
    by_key = text("or press Space", "dim", align="center")
    return button(id, label, press, key="Space", kind="primary", height=48, widest=280), by_key


def _file_to_send(app: App, path: Path) -> Node:
    if app.site:
        return button(SAVE_TO_SEND, SAVE_TO_SEND, partial(hand_out_file, app, path), height=48, widest=280)
    return text(str(path), "dim", align="center")


def hand_over_view(app: App, sitting: Sitting, sit_down: Action, menu: Action) -> Node:
    battle = sitting.battle
    assert sitting.decision
    side = sitting.decision.side
    name = battle.board.sides[side]
    advice = [text("Plots are secret. Everyone else, look away.", size=16, align="center")]
    if battle.by_file and battle.recorder:
        advice = [
            text(f"Send the file to whoever plays {name}. If that is you, play on.", size=16, align="center"),
            _file_to_send(app, battle.recorder.path),
        ]
    return _in_the_middle(
        app,
        f"Hand over to {name}",
        side,
        text(f"Turn {battle.board.turn}", "dim", size=16, align="center"),
        advice,
        _go_on("Sit down", f"I play {name}", sit_down),
        button("Menu", "Menu", menu, key="Esc", widest=120),
        column([text(line, "dim", align="center") for line in sitting.last_blows()[-MOST_NEWS:]], gap=2),
    )


def reveal_view(app: App, go_on: Action) -> Node:
    advice = text("Everyone may look.", size=16, align="center")
    return _in_the_middle(app, "All plots are in", None, advice, _go_on("Reveal", "Reveal", go_on))
