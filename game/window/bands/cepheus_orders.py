"""Giving a Cepheus crew its orders: a row for each station, with last turn's choices already made."""

from functools import cache, partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.captains.cepheus import Plan
from game.drawing.canvas import Point
from game.engine.board import Decision
from game.rules.bands.cepheus.advice import firepower, in_percent, odds_of
from game.rules.bands.cepheus.navigation import held, way_wanted
from game.rules.bands.cepheus.orders import ACTIONS, carried_over, choices, read_order, read_part, split_order, why_not
from game.rules.bands.cepheus.tasks import COMPUTER, Task
from game.rules.bands.cepheus.weapons import BANDS
from game.window.controls import Action, Controls, Row
from game.window.glossary import meaning
from game.window.mode import Give, Prompt

if TYPE_CHECKING:
    from game.window.bands.cepheus_mode import CepheusMode

PITCH, SINGLE_MOUNTS = 29, 6
_ROWS = {
    "Captain": ("captain",),
    "Range": ("navigator",),
    "Pilot": ("pilot",),
    "Sensors": ("sensors",),
    "Gunners": (),
    "Others": ("engineer", "jump", "security", "hangar"),
}
_ALWAYS_SHOWN = ("captain", "navigator", "pilot", "sensors")
_LABELS = {"security": "Boarders", "gunner": "Gunners", "engineer": "Engineers"}


def _label(part: str) -> str:
    if part.startswith("coordinate "):
        return _LABELS.get(part[11:], part[11:].capitalize())
    return part.removeprefix("range ").capitalize()


class Stations(Prompt):
    """The draft is the parts of the order; Undo steps back through earlier drafts."""

    def __init__(self, mode: "CepheusMode", decision: Decision, give: Give) -> None:
        super().__init__(decision, give)
        self.mode, self.board, self.index = mode, mode.board, decision.ship
        self.ship, self.choices = self.board.ships[self.index], choices(self.board, self.index)
        standing = self.board.target_of(self.index), carried_over(self.board, self.index)
        self.drafts = [standing if self.ship.orders else self._suggestion()]
        self._odds_of = cache(partial(odds_of, self.board, self.index))
        self._buttons: dict[tuple[str, str], tuple[str, str, bool]] = {}

    def _suggestion(self) -> tuple[int | None, list[str]]:
        plan = Plan(self.board, self.index)
        return plan.target, [
            part
            for part in split_order(self.board, self.index, plan.order())
            if not part.startswith(("target", "surrender"))
        ]

    @property
    def target(self) -> int | None:
        return self.drafts[-1][0]

    @property
    def parts(self) -> list[str]:
        return self.drafts[-1][1]

    def _text(self, parts: list[str], target: int | None) -> str:
        return ", ".join(([] if target is None else [f"target {target + 1}"]) + parts) or "pass"

    def order(self) -> str:
        return self._text(self.parts, self.target)

    def line(self) -> str:
        source = (
            "Change any order"
            if self.edited
            else "Last turn's orders stand"
            if self.ship.orders
            else "These orders are suggested"
        )
        return f"{self.ship.name}: {source}. Commit when ready."

    @property
    def edited(self) -> bool:
        return len(self.drafts) > 1

    def undo(self) -> None:
        self.drafts.pop()

    def draft(self, target: int | None, parts: list[str]) -> None:
        """Parts that the change has made illegal drop out."""
        kept: list[str] = []
        for part in sorted(parts, key=lambda part: not part.startswith(("post", "speed"))):
            kept += [] if why_not(self.board, self.index, self._text([*kept, part], target)) else [part]
        self.drafts.append((target, kept))

    def adopt(self, order: str) -> None:
        if order != "surrender":
            parts = [part for part in split_order(self.board, self.index, order) if not part.startswith("target")]
            self.drafts.append((read_order(self.board, self.index, order)[0], parts))

    def _with(self, part: str, station: str) -> list[str]:
        return [each for each in self.parts if each not in self.choices[station]] + [part]

    def toggle(self, part: str, station: str) -> None:
        self.draft(
            self.target,
            [each for each in self.parts if each != part] if part in self.parts else self._with(part, station),
        )

    def _set_speed(self, speed: int) -> None:
        self.draft(
            self.target, [part for part in self._with(f"speed {speed}", "speed") if part != f"speed {self.ship.speed}"]
        )

    def click(self, point: Point) -> bool:
        """An enemy becomes the target. A column becomes the range to make for."""
        picked, space = self.mode.track.ship_at(point), self.mode.track.space_at(point)
        if picked in self.board.prizes(self.index):
            self.draft(picked, self.parts)
        elif picked is None and space is not None and self.target is not None:
            band = min(abs(space - self.board.ships[self.target].space), len(BANDS) - 1)
            self.draft(self.target, self._with(f"range {BANDS[band]}", "navigator"))
        return picked is None

    def _describe(self, part: str, parts: list[str]) -> tuple[str, str, bool]:
        """The odds, the tooltip and whether it is legal, for a part as it would be among others."""
        order = self._text(parts, self.target)
        if (part, order) not in self._buttons:
            self._buttons[part, order] = self._work_out(part, order)
        return self._buttons[part, order]

    def _work_out(self, part: str, order: str) -> tuple[str, str, bool]:
        name = max((name for name in ACTIONS if part.startswith(name)), key=len)
        about = meaning("cepheus", name)
        if refusal := why_not(self.board, self.index, order):
            return "", f"{refusal} {about}", False
        wanted = read_part(self.board, self.index, part, self.target)[0]
        task, odds = next(
            (each for each in self._odds_of(order) if (each[0].action, each[0].mount) == (name, wanted.mount)),
            (wanted, None),
        )
        if name == "range":
            about = self._about_range(task) + about
        if task.hand:
            about += f" By {'the computer' if task.hand.person == COMPUTER else self.ship.crew[task.hand.person].name}."
        return (f" {in_percent(self.board, [(task, odds)])}", f"{about} {odds}.", True) if odds else ("", about, True)

    def _about_range(self, task: Task) -> str:
        board, words = self.board, ""
        if task.detail in BANDS and self.target is not None:
            band = BANDS.index(task.detail)
            dealt, taken = (
                firepower(board, self.index, self.target)[band],
                firepower(board, self.target, self.index)[band],
            )
            words = f"There you would deal {dealt:.1f} hits a turn, and take {taken:.1f}. "
        return words + (
            f"Not this turn: {reason}. " if way_wanted(board, task) and (reason := held(board, task)) else ""
        )

    def draw_controls(self, ui: Controls, rect: FRect) -> None:
        for number, (title, stations) in enumerate(_ROWS.items()):
            row = Row(FRect(rect.x, rect.y + PITCH * number, rect.w, PITCH - 4))
            ui.text(title, row.take(58).midleft, 13, ui.theme.dim, anchor="midleft")
            self._draw_extras(ui, row, title)
            buttons = self._gun_buttons() if title == "Gunners" else self._station_buttons(stations)
            places = row.share((ui.measure(label, 12)[0] + 16 for label, *_ in buttons), 3)
            for (label, name, action, tip, chosen), place in zip(buttons, places, strict=True):
                ui.button(place, label, action, tip=tip, style="chosen" if chosen else "plain", size=12, name=name)

    def _station_buttons(self, stations: tuple[str, ...]) -> list[tuple[str, str, Action | None, str, bool]]:
        buttons: list[tuple[str, str, Action | None, str, bool]] = []
        for station in stations:
            for part in self.choices[station][:9]:
                odds, tip, legal = self._describe(part, self.parts if part in self.parts else self._with(part, station))
                if legal or station in _ALWAYS_SHOWN:
                    odds = "" if part.startswith("coordinate") else odds  # it always gives a point
                    action = partial(self.toggle, part, station) if legal else None
                    buttons.append((_label(part) + odds, part, action, tip, part in self.parts))
        return buttons

    def _held(self) -> str | None:
        task = Task(
            "range",
            self.index,
            self.target,
            detail=next((part[6:] for part in self.parts if part.startswith("range")), "hold"),
        )
        reason = held(self.board, task)
        return reason and f"The range cannot change, as {reason}."

    def _range_in_doubt(self) -> bool:
        return any(odds for task, odds in self._odds_of(self.order()) if task.action == "range")

    def _draw_extras(self, ui: Controls, row: Row, title: str) -> None:
        board = self.board
        if title == "Captain":
            ui.button(
                row.take_last(52, 3), "Delay", partial(self.give, "delay"), tip=meaning("cepheus", "delay"), size=12
            )
            ui.text("Coordinate", row.take(66, 3).midleft, 12, ui.theme.faint, anchor="midleft")
        elif title == "Range" and (reason := self._held()):
            ui.tip(
                ui.text("No change this turn", row.take_last(116).midright, 12, ui.theme.thrust, anchor="midright"),
                reason,
            )
        elif title == "Gunners":
            note = "if the range holds" if self._range_in_doubt() else "before bonuses and dodges"
            ui.text(note, row.take_last(140).midright, 11, ui.theme.faint, anchor="midright")
        elif title == "Pilot":
            speed = next((int(part[6:]) for part in self.parts if part.startswith("speed")), self.ship.speed)
            least, most = max(0, self.ship.speed - self.ship.thrust), self.ship.speed + self.ship.thrust
            ui.stepper(
                Row(row.take_last(124)),
                f"Speed {speed}",
                range(least, most + 1),
                speed,
                self._set_speed,
                meaning("cepheus", "speed"),
            )
        elif title == "Sensors" and self.target is not None:
            enemies = board.prizes(self.index)
            following = enemies[(enemies.index(self.target) + 1) % len(enemies)]
            label, tip = f"Target: {board.ships[self.target].name}", "Or click an enemy on the track."
            ui.button(
                row.take_last(150, 3),
                label,
                partial(self.draft, following, self.parts),
                key="F3",
                tip=tip,
                size=12,
                name="Target",
            )
        elif title == "Others":
            ui.button(
                row.take_last(66, 3),
                "Crew",
                partial(self.mode.show_crew, self),
                tip="See the crew, and change their posts.",
                size=12,
            )

    def _aims(self) -> dict[int, int | None]:
        """What each mount is ordered to fire at. A reloading mount fires at nothing."""
        ordered = (
            task
            for part in sorted(self.parts, key=lambda part: part != "fire")
            if part.startswith(("fire", "reload"))
            for task in read_part(self.board, self.index, part, self.target)
        )
        return {task.mount: task.target for task in ordered if task.mount is not None}

    def _aim(self, mounts: list[int]) -> None:
        """Step some mounts on: from the target, to holding fire, through the other enemies, and back."""
        aims = self._aims()
        cycle = [self.target, None, *(enemy for enemy in self.board.enemies(self.index) if enemy != self.target)]
        now = aims.get(mounts[0])
        aims |= dict.fromkeys(mounts, cycle[(cycle.index(now) + 1) % len(cycle)] if now in cycle else None)
        parts = [part for part in self.parts if not part.startswith("fire")]
        if any(map(self.ship.to_reload, mounts)) and aims[mounts[0]] is not None:
            parts = [part for part in parts if not part.startswith("reload")]
        firing = {mount: target for mount, target in aims.items() if target is not None}
        for target in dict.fromkeys(firing.values()):
            numbers = [str(mount + 1) for mount in sorted(firing) if firing[mount] == target]
            all_guns = len(numbers) == len(self.ship.working_mounts()) and target == self.target
            parts.append(
                "fire" if all_guns else f"fire {' '.join(numbers)}" + f" at {target + 1}" * (target != self.target)
            )
        self.draft(self.target, parts)

    def _gun_buttons(self) -> list[tuple[str, str, Action | None, str, bool]]:
        ship, aims, groups = self.ship, self._aims(), dict[object, list[int]]()
        for number, mount in ship.working_mounts().items():
            groups.setdefault(number if len(ship.mount_hits) <= SINGLE_MOUNTS else mount, []).append(number)
        buttons = self._station_buttons(("gunner",))[1:] if ship.spent else []
        for mounts in groups.values() if self.target is not None else ():
            target, title = aims.get(mounts[0]), ship.design.each_mount[mounts[0]].title
            part = f"fire {mounts[0] + 1}" + ("" if target is None else f" at {target + 1}")
            idle = [each for each in self.parts if not each.startswith(("fire", "reload"))]
            _, tip, _ = self._describe(part, [*idle, part] if target is None else self.parts)
            fire = (each for each in self._odds_of(self.order()) if each[0].action == "fire")
            odds = in_percent(self.board, [each for each in fire if each[0].mount in mounts])
            label = (
                f"{len(mounts)} × {title}"
                if len(mounts) > 1
                else f"{title.removeprefix('triple ').capitalize()} #{mounts[0] + 1}"
            )
            if target is None:
                label += ": holds"
            elif not odds:
                label += ": no shot"
            else:
                label += f" {odds}" + f" at {target + 1}" * (target != self.target)
            buttons.append((label, f"Mount {mounts[0] + 1}", partial(self._aim, mounts), tip, target is not None))
        return buttons

    def draw_over(self, ui: Controls) -> None:
        cards = self.mode.track.cards
        if self.target in cards and self.target is not None:
            ui.box(cards[self.target].inflate(6, 6), None, ui.theme.accent, 8)
        for task in (
            read_part(self.board, self.index, part, self.target)[0] for part in self.parts if part.startswith("range")
        ):
            if (way := way_wanted(self.board, task)) and not held(self.board, task):
                card = cards[self.index]
                start = (card.right + 4 if way > 0 else card.x - 4, card.y + 10)
                ui.arrow(start, (start[0] + 40 * way, start[1]), ui.theme.thrust)
