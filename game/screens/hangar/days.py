"""The Hangar's card for the time between fights: treatment, repairs, a port's prices, and the rolls that were made."""

from collections.abc import Sequence
from functools import partial

from game.engine.condition import Condition
from game.engine.dice import fresh_seed
from game.engine.glossary import meaning
from game.engine.money import Charge, money
from game.engine.stay import Treatment
from game.fleet import bills, downtime
from game.fleet.downtime import Report, Rollers, Task, Work
from game.fleet.hangar import OwnShips
from game.fleet.vessel import Vessel
from game.screens import forms
from game.screens.app import App
from game.screens.hangar.rolls import DiceForWork, deed_lines
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.parts import Folds, card, choice, labelled
from game.ui.widgets import Child, button, column, grid, heading, restyled, row, text

MOST_DAYS = 60
MOST_DEEDS = 10  # at a time
_ROLLERS = {each.value: each for each in Rollers}


def _charge_line(charge: Charge) -> Node:
    what = f"{charge.what}: {round(charge.amount, 3):,g}"
    price = "no price"
    if charge.each is not None:
        what += f" at {money(charge.each)}"
        price = money(charge.price)
    return row(text(what, "dim", grow=1), text(price, align="end", width=100))


class DaysCard:
    def __init__(self, app: App, ships: OwnShips) -> None:
        self.app = app
        self.ships = ships
        self.days = 1
        self.in_port = False
        self.rollers = Rollers.NOBODY
        self._folds = Folds[str]()
        self._pages = Pages("rolls", MOST_DEEDS)
        self._looked_at: tuple[Condition, bool, int] | None = None

    def _set_days(self, days: float) -> None:
        self.days = int(days)

    def _set_in_port(self, in_port: bool) -> None:
        self.in_port = in_port

    def _set_rollers(self, rollers: Rollers) -> None:
        self.rollers = rollers

    def _begin(self, title: str, task: Task) -> None:
        assert self.ships.draft
        vessel = self.ships.draft.vessel
        work = Work(vessel, task, self.in_port, self.rollers, fresh_seed())
        if work.wanted:
            self.app.open(DiceForWork(self.app, title, vessel.board(), work, self._finish))
        else:
            self._finish(work)

    def _pass_days(self) -> None:
        self._begin("Repair and heal", partial(downtime.pass_days, self.days))

    def _finish(self, work: Work) -> None:
        self._pages.turn_to(0)
        self.ships.keep(work)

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
        settings = labelled("Where", where), labelled("Real dice", dice, "Whose dice you roll and type in."), days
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
            row(button("Repair and heal", "Repair and heal", self._pass_days), restock, wrap=True),
            self._report(self.ships.report),
        )

    def _treatment(self, treatment: Treatment) -> Node:
        begin = partial(self._begin, treatment.name, partial(downtime.treat, treatment.name))
        lines = column(text(treatment.name, face="bold"), text(treatment.about, "dim"), gap=0, grow=1)
        return button(treatment.name, "", begin, lines, align="start")

    def _bill(self, id: str, words: str, charges: Sequence[Charge]) -> Node | None:
        if not charges:
            return None
        lines = [_charge_line(each) for each in charges]
        return self._folds.fold(id, id, f"{words} {bills.total_in_words(charges)}", lines)

    def _report(self, report: Report) -> Child:
        return (
            text(report.news, "thrust", live=True),
            self._bill("Bill", "The bill is", report.bill),
            deed_lines(self._pages.shown(report.deeds)),
            self._pages.turner(len(report.deeds), by_keys=False),
        )
