"""The opaque screen between one side's player and the next."""

from game.drawing.rect import Rect

from game.play.sitting import Sitting
from game.window.controls import Action, Controls

MOST_NEWS = 5


def draw_hand_over(ui: Controls, sitting: Sitting, sit_down: Action, menu: Action) -> None:
    battle = sitting.battle
    assert sitting.decision
    side = sitting.decision.side
    x, y = ui.area.center
    width = ui.area.w - 80
    name = battle.board.sides[side]
    theme = ui.theme
    ui.box(ui.area, theme.ground)
    ui.text(f"Turn {battle.board.turn}", (x, y - 130), 16, theme.dim, anchor="center")
    ui.text(f"Hand over to {name}", (x, y - 80), 40, theme.side(side), "bold", "center", width)
    if battle.by_file and battle.recorder:
        ui.text(
            f"Send this file to whoever plays {name}. If that is you, play on.",
            (x, y - 28),
            16,
            anchor="center",
            width=width,
        )
        ui.text(str(battle.recorder.path), (x, y), 13, theme.dim, anchor="center", width=width)
    else:
        ui.text("Plots are secret. Everyone else, look away.", (x, y - 20), 16, anchor="center")
    button = Rect(x - 140, y + 36, 280, 46)
    ui.button(button, f"I play {name}", sit_down, key="Space", style="primary", size=17, name="Sit down")
    ui.text("or press Space", (x, y + 100), 13, theme.dim, anchor="center")
    ui.button(Rect(x - 60, y + 140, 120, 32), "Menu", menu, key="Esc", size=13)
    for number, line in enumerate(sitting.last_blows()[-MOST_NEWS:]):
        ui.text(line, (x, y + 200 + 19 * number), 13, theme.dim, anchor="center", width=width)


def draw_reveal(ui: Controls, go_on: Action) -> None:
    x, y = ui.area.center
    ui.box(ui.area, ui.theme.ground)
    ui.text("All plots are in", (x, y - 80), 40, face="bold", anchor="center")
    ui.text("Everyone may look.", (x, y - 20), 16, anchor="center")
    ui.button(Rect(x - 140, y + 36, 280, 46), "Reveal", go_on, key="Space", style="primary", size=17)
    ui.text("or press Space", (x, y + 100), 13, ui.theme.dim, anchor="center")
