"""The Cepheus rules in the window."""

from collections import Counter, defaultdict
from functools import partial
from typing import Any

from pygame import FRect

from game.engine.view import ActingView
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.reactions import reaction_check
from game.rules.bands.cepheus.sheet import CepheusShip
from game.rules.bands.cepheus.weapons import BAND_KM, BANDS, DISTANT, TURN_SECONDS
from game.window.bands.cepheus_crew import CrewList
from game.window.bands.cepheus_orders import Stations
from game.window.bands.cepheus_sheet import draw_sheet
from game.window.bands.track_mode import TrackMode
from game.window.controls import Controls
from game.window.mode import Give, Prompt
from game.window.playback import Playback
from game.window.prompts import Choose


class CepheusMode(TrackMode[CepheusBoard]):
    name = "cepheus"
    foot = 232
    options = {
        "strict": (
            "Strict rules",
            "As printed: each weapon rolls its own damage, and Thrust does not help to change range.",
        )
    }

    def __init__(self, playback: Playback[CepheusBoard]) -> None:
        super().__init__(playback)
        self._crew: CrewList | None = None

    def show_crew(self, prompt: Stations | None) -> None:
        self._crew = CrewList(prompt) if prompt else None

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        decision = view.decision
        if decision.kind == "orders":
            return Stations(self, decision, give)
        return Choose(
            decision, give, partial(_reaction, self.board.ships[decision.ship]), first=len(decision.options) - 1
        )

    def measurements(self, index: int) -> dict[str, object]:
        """Bands have no SI position or speed, so the table gives the outer edge of the nearest enemy's band."""
        board, ship = self.board, self.board.ships[index]
        band = board.nearest_band(index)
        return {
            "seconds": board.turn * TURN_SECONDS,
            "position": ship.space,
            "speed": ship.speed,
            "thrust": ship.thrust,
            "thrust_m_s2": round(9.81 * ship.thrust, 2),
            "nearest_enemy": "" if band is None else BANDS[band],
            "within_km": "" if band is None or band == DISTANT else BAND_KM[band],
            "hull": ship.hull,
            "structure": ship.structure,
        }

    def draw_sheet(self, ui: Controls, rect: FRect, index: int) -> float:
        return draw_sheet(ui, rect, self.board, index)

    def notes(self, index: int) -> list[str]:
        return _notes(self.board.ships[index])

    def alarms(self) -> dict[int, str]:
        board, incoming = self.board, defaultdict[int, Counter[int]](Counter)
        for salvo in (each for each in board.salvos if board.ships[each.target].fighting):
            incoming[salvo.target][salvo.arrives - board.turn] += salvo.count
        return {target: _countdown(waves) for target, waves in incoming.items()}

    def draw_board(self, ui: Controls, rect: FRect, prompt: Prompt | None) -> None:
        if self._crew and self._crew.prompt is prompt:
            self._crew.draw(ui, rect)
        else:
            super().draw_board(ui, rect, prompt)


def _countdown(waves: Counter[int]) -> str:
    when = ("now", "next turn", "in 2 turns")
    return "Missiles: " + ", ".join(f"{count} {when[max(0, min(wait, 2))]}" for wait, count in sorted(waves.items()))


def _notes(ship: CepheusShip) -> list[str]:
    doing = {
        f"evading −{ship.evading}": ship.evading,
        "jammed": ship.jammed_by is not None,
        f"pursuing {(ship.pursuing or 0) + 1}": ship.pursuing is not None,
        f"docked with {(ship.docked or 0) + 1}": ship.docked is not None,
        "jump plotted": ship.jump_plotted is not None,
        "launching": ship.launching,
        f"speed {ship.speed}": ship.speed,
    }
    return [
        f"Hull {ship.hull}, Struct. {ship.structure}",
        f"{ship.design.title}, Thrust {ship.thrust}",
        ", ".join(text for text, so in doing.items() if so).capitalize(),
    ]


def _reaction(ship: CepheusShip, option: str) -> tuple[str, str]:
    checks = {name: reaction_check(ship, name) for name in option.split(", ") if name != "pass"}
    label = " and ".join(f"{name} {check.chance():.0%}" if check else name for name, check in checks.items())
    return label.capitalize() or "No reaction", " ".join(
        f"{name.capitalize()}: {check}." for name, check in checks.items() if check
    )
