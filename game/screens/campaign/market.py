"""Buying and selling trade goods."""

from functools import partial

from game.campaign import market
from game.campaign.run import Market, Run
from game.engine.money import money
from game.screens.campaign.situation import Doing
from game.ui.nodes import Node, Tone
from game.ui.parts import card
from game.ui.widgets import Child, button, grid, heading, meter, row, text
from game.words import plural

LEVELS = ("very cheap", "cheap", "below par", "above par", "dear", "very dear")


class Stalls:
    def __init__(self, run: Run, doing: Doing, stalls: Market) -> None:
        self.run = run
        self.doing = doing
        self.stalls = stalls
        self.hold_is_full = not run.free_tons
        self.most = {goods: market.most_to_buy(run, stalls, goods) for goods in stalls.stock}
        self.profits = {goods: market.profit(run, stalls, goods) for goods in run.cargo}

    def hint(self) -> str:
        """Say what is worth a look here, if anything is."""
        if any(profit > 0 for profit in self.profits.values()):
            return "a profit"
        is_cheap = any(most and self.stalls.pips[goods] <= market.CHEAP for goods, most in self.most.items())
        return "a bargain" if is_cheap else ""

    def view(self) -> Child:
        """The goods that are on sale come first."""
        kinds = sorted(self.stalls.pips, key=lambda goods: (goods not in self.stalls.stock, goods))
        advice = text("Prices are for a ton, and each market rolls its own. Hits on the hold lose cargo.", "dim")
        return grid(map(self._stall, kinds), least=280), advice

    def _stall(self, goods: str) -> Node:
        pips = self.stalls.pips[goods]
        tone: Tone = "accent" if pips <= market.CHEAP else "thrust" if pips >= market.DEAR else "dim"
        return card(
            row(heading(goods.capitalize(), 2, grow=1, width=110), text(LEVELS[pips - 1], tone), wrap=True),
            meter(pips / len(LEVELS), tone),
            text(f"They pay {money(market.selling_price(self.run, self.stalls, goods))}.", "dim"),
            self._selling(goods) if goods in self.profits else None,
            self._buying(goods) if self.stalls.stock.get(goods) else None,
        )

    def _selling(self, goods: str) -> Child:
        lot = self.run.cargo[goods]
        profit = self.profits[goods]
        label = f"Sell {lot.tons} for {money(lot.paid + profit)}"
        sell = button(f"Sell {goods}", label, self.doing(partial(market.sell, goods=goods)), spoken=f"{goods}: {label}")
        if profit >= 0:
            return sell, text(f"That is a profit of {money(profit)}.", "accent")
        return sell, text(f"That is a loss of {money(-profit)}.", "danger")

    def _buying(self, goods: str) -> Child:
        most = self.most[goods]
        price = market.asking_price(self.run, self.stalls, goods)
        offer = text(f"They ask {money(price)}, and have {plural(self.stalls.stock[goods], 'ton')}.")
        if not most:
            return offer, text("You have no room." if self.hold_is_full else "That is more than you have.", "dim")

        def buy(tons: int) -> Node:
            label = f"Buy {tons} for {money(tons * price)}"
            action = self.doing(partial(market.buy, goods=goods, tons=tons))
            return button(f"Buy {'all' if tons == most else 'some'} {goods}", label, action, spoken=f"{goods}: {label}")

        return offer, grid(map(buy, sorted({max(1, most // 4), most})), least=130, gap=4)
