"""The Hangar's card for the time between fights: treatment, repairs, a port's prices, and the rolls that were made."""

from collections.abc import Sequence
from functools import partial

from game.engine.condition import Condition
from game.engine.dice import fresh_seed
from game.engine.glossary import meaning
from game.engine.money import Charge
from game.engine.stay import Treatment
from game.fleet import bills, downtime
from game.fleet.downtime import Report, Task, WhoRolls, Work
from game.fleet.hangar import OwnShips
from game.fleet.vessel import Vessel
from game.screens import forms
from game.screens.app import App
from game.screens.hangar.rolls import DiceForWork, ReportDialog, charge_lines
from game.ui.nodes import Node
from game.ui.parts import Folds, card, choice, labelled
from game.ui.widgets import Child, button, column, grid, heading, restyled, row, text

MOST_DAYS = 60
_ROLLERS = {each.value: each for each in WhoRolls}


class DaysCard:
    def __init__(self, app: App, ships: OwnShips) -> None:
        self.app = app
        self.ships = ships
        self.days = 1
        self.in_port = False
        self.rollers = WhoRolls.NOBODY
        self._folds = Folds[str]()
        self._looked_at: tuple[Condition, bool, int] | None = None

    def _set_days(self, days: float) -> None:
        self.days = int(days)

    def _set_in_port(self, in_port: bool) -> None:
        self.in_port = in_port

    def _set_rollers(self, rollers: WhoRolls) -> None:
        self.rollers = rollers

    def _begin(self, title: str, task: Task) -> None:
        assert self.ships.draft
        self.app.notify("")
        vessel = self.ships.draft.vessel
        work = Work(vessel, task, self.in_port, self.rollers, fresh_seed())
        if work.wanted:
            self.app.open(DiceForWork(self.app, title, vessel.board(), work, self.ships.keep, self._show_report))
        else:
            self.ships.keep(work)
            self._show_report()

    def _pass_days(self) -> None:
        self._begin("Repair and heal", partial(downtime.pass_days, self.days))

    def _show_report(self) -> None:
        if self.ships.report.deeds:
            self.app.open(ReportDialog(self.app, self.ships.report))

    def _look_at(self, vessel: Vessel) -> None:
        """Work out the treatments and the prices, unless nothing that they depend on has changed."""
        if self._looked_at != (vessel.condition, self.in_port, self.days):
            self._looked_at = vessel.condition, self.in_port, self.days
            self._treatments = vessel.treatments(self.in_port)
            self._work_ahead = bills.work_ahead(vessel, self.days) if self.in_port else []
            self._stores = bills.stores(vessel) if self.in_port else []

    def view(self, vessel: Vessel) -> Node:
        self._look_at(vessel)
        tip = meaning("repairs", vessel.design["rules"])
        days = forms.figure("Days", self.days, self._set_days, (1, MOST_DAYS), tip=tip)
        where = choice("Where", {"In space": False, "In port": True}, self.in_port, self._set_in_port)
        dice = choice("Real dice", _ROLLERS, self.rollers, self._set_rollers)
        settings = labelled("Where", where), labelled("Real dice", dice, "Whose dice you roll and type in.")
        mend = button("Repair and heal", "Repair and heal", self._pass_days)
        restock = button(
            "Restock",
            "Restock",
            partial(self._begin, "Restock", downtime.restock),
            tip="Fill every store, and replace craft that have gone and dead crew who had no names.",
            barred="" if self.in_port else "Stores and new hands are only to be had in port.",
        )
        return card(
            heading("Between fights", 3, "accent"),
            row([restyled(each, width=370) for each in settings], gap=10, wrap=True),
            grid(map(self._treatment, self._treatments), least=300, gap=4) if self._treatments else None,
            self._bill("Price of the work", "The port's work would cost at most", self._work_ahead),
            self._bill("Price of the stores", "Restocking would cost", self._stores),
            row(restyled(days, width=370), mend, restock, gap=10, wrap=True),
            self._report(self.ships.report),
        )

    def _treatment(self, treatment: Treatment) -> Node:
        begin = partial(self._begin, treatment.name, partial(downtime.treat, treatment.name))
        lines = column(text(treatment.name, face="bold"), text(treatment.about, "dim"), gap=0, grow=1)
        return button(treatment.name, "", begin, lines, align="start")

    def _bill(self, id: str, words: str, charges: Sequence[Charge]) -> Node | None:
        if not charges:
            return None
        return self._folds.fold(id, id, f"{words} {bills.total_in_words(charges)}", charge_lines(charges))

    def _report(self, report: Report) -> Child:
        return (
            text(report.news, "thrust", live=True),
            self._bill("Bill", "The bill is", report.bill),
            row(button("Show the rolls", "Show the rolls", self._show_report)) if report.deeds else None,
        )
