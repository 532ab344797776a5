"""Buying and selling trade goods."""

from functools import partial

from game.campaign import market
from game.campaign.run import Market, Run, money
from game.drawing.rect import Rect
from game.screens.campaign.page import Do, Page, draw_caption
from game.screens.controls import Controls, Row
from game.words import plural

WIDTHS = (150, 140, 80, 80, 200, 210)
HEADINGS = ("Goods", "Price here", "They ask", "They pay", "On sale", "In your hold")
LEVELS = ("very cheap", "cheap", "below par", "above par", "dear", "very dear")
ADVICE = (
    "Prices are for a ton, and each market rolls its own. A lit button sells at a profit. Hits on the hold lose cargo."
)


class Stalls(Page):
    def __init__(self, run: Run, do: Do, stalls: Market) -> None:
        super().__init__(run, do)
        self.stalls = stalls
        self.asking = {goods: market.asking_price(run, stalls, goods) for goods in stalls.pips}
        self.paying = {goods: market.selling_price(run, stalls, goods) for goods in stalls.pips}
        self.most = {goods: market.most_to_buy(run, stalls, goods) for goods in stalls.pips}
        self.hold_is_full = not run.free_tons
        self.profits = {goods: market.profit(run, stalls, goods) for goods in run.cargo}

    def draw(self, ui: Controls, rect: Rect) -> None:
        for heading, place in zip(HEADINGS, Row(rect).share(WIDTHS, 10), strict=True):
            top = draw_caption(ui, heading, place.topleft)
        pitch = min(50, (rect.bottom - top - 24) / len(self.stalls.pips))
        for goods in self.stalls.pips:
            ui.line((rect.x, top), (rect.right, top), ui.theme.edge)
            self._draw_goods(ui, Rect(rect.x, top, rect.w, pitch).inflate(0, -max(4, pitch - 32)), goods)
            top += pitch
        ui.text(ADVICE, (rect.x, top + 4), 13, ui.theme.dim, width=rect.w)

    def _draw_goods(self, ui: Controls, rect: Rect, goods: str) -> None:
        theme = ui.theme
        name, level, asked, paid, on_sale, held = Row(rect).share(WIDTHS, 10)
        pips = self.stalls.pips[goods]
        colour = theme.accent if pips <= market.CHEAP else theme.thrust if pips >= market.DEAR else theme.dim
        ui.text(goods.capitalize(), name.midleft, 14, anchor="midleft", width=name.w)
        for pip in range(6):
            ui.circle((level.x + 4 + 10 * pip, level.centery), 3.5, colour if pip < pips else theme.edge)
        ui.text(LEVELS[pips - 1], (level.x + 68, level.centery), 12, colour, anchor="midleft")
        ui.text(money(self.paying[goods]), paid.midleft, 13, theme.dim, anchor="midleft", width=paid.w)
        if stock := self.stalls.stock.get(goods):
            ui.text(money(self.asking[goods]), asked.midleft, 13, anchor="midleft", width=asked.w)
            self._draw_buying(ui, Row(on_sale), goods, stock)
        if lot := self.run.cargo.get(goods):
            profit = self.profits[goods]
            label = f"Sell {lot.tons} for {money(lot.paid + profit)}"
            outcome = "profit" if profit >= 0 else "loss"
            tip = f"They cost you {money(lot.paid)}, so that is a {outcome} of {money(abs(profit))}."
            sell = self.doing(partial(market.sell, goods=goods))
            ui.button(
                held, label, sell, tip=tip, style="chosen" if profit > 0 else "plain", size=13, name=f"Sell {goods}"
            )

    def _draw_buying(self, ui: Controls, row: Row, goods: str, stock: int) -> None:
        most = self.most[goods]
        ui.text(plural(stock, "ton"), row.take(56).midleft, 13, ui.theme.dim, anchor="midleft")
        if not most:
            why = "No room" if self.hold_is_full else "Too dear"
            ui.text(why, row.rest.midleft, 13, ui.theme.faint, anchor="midleft")
            return
        amounts = sorted({max(1, most // 4), most})
        for tons, place in zip(amounts, row.share([68] * len(amounts), 4), strict=True):
            buy = self.doing(partial(market.buy, goods=goods, tons=tons))
            tip = f"For {money(tons * self.asking[goods])}."
            ui.button(
                place, f"Buy {tons}", buy, tip=tip, size=13, name=f"Buy {'all' if tons == most else 'some'} {goods}"
            )
