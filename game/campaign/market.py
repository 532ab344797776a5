"""Trade goods. Each is worth a die's roll times its base price, and the die is rolled anew in each market."""

import random

from game.campaign.crew import best_level
from game.campaign.run import Market, Run, Stage
from game.engine.money import money
from game.engine.upkeep import roll
from game.errors import Refusal
from game.fleet.encounter import TRADE_GOODS
from game.words import plural

ON_SALE = 3  # kinds of goods, in a port
LOT = 6000  # a lot is a die's roll of as many tons as have this base price
MARGIN = 12  # per cent, on either side of the price
MARGIN_A_LEVEL = 3  # that the crew's best Trade takes off it
LEAST_MARGIN = 3
CHEAP = 2  # pips, at most
DEAR = 4  # at least


def roll_market(dice: random.Random, on_sale: int = ON_SALE) -> Market:
    pips = {goods: roll(dice, 1) for goods in TRADE_GOODS}
    stock = {goods: roll(dice, 1) * (LOT // TRADE_GOODS[goods]) for goods in dice.sample(list(TRADE_GOODS), on_sale)}
    return Market(pips, stock)


def _margin(run: Run) -> int:
    return max(LEAST_MARGIN, MARGIN - MARGIN_A_LEVEL * max(0, best_level(run, "trade")))


def asking_price(run: Run, market: Market, goods: str) -> int:
    return market.pips[goods] * TRADE_GOODS[goods] * (100 + _margin(run)) // 100


def selling_price(run: Run, market: Market, goods: str) -> int:
    return market.pips[goods] * TRADE_GOODS[goods] * (100 - _margin(run)) // 100


def open_market(run: Run) -> Market | None:
    """The port's, or that of strangers who will trade."""
    if run.stage is Stage.PORT:
        return run.here.market
    return run.encounter.market if run.encounter and run.encounter.trades else None


def most_to_buy(run: Run, market: Market, goods: str) -> int:
    return min(market.stock.get(goods, 0), run.free_tons, run.credits // asking_price(run, market, goods))


def buy(run: Run, goods: str, tons: int) -> None:
    market = open_market(run)
    if market is None or not 0 < tons <= most_to_buy(run, market, goods):
        raise Refusal(f"You cannot buy {plural(tons, 'ton')} of {goods} here.")
    price = tons * asking_price(run, market, goods)
    run.pay(price)
    market.stock[goods] -= tons
    run.stow(goods, tons, price)
    run.note(f"Bought {plural(tons, 'ton')} of {goods} for {money(price)}.")


def profit(run: Run, market: Market, goods: str) -> int:
    """On all of some goods that are in the hold."""
    lot = run.cargo[goods]
    return lot.tons * selling_price(run, market, goods) - lot.paid


def sell(run: Run, goods: str) -> None:
    market = open_market(run)
    if market is None or goods not in run.cargo:
        raise Refusal(f"You cannot sell {goods} here.")
    tons = run.cargo[goods].tons
    gain = profit(run, market, goods)
    price = tons * selling_price(run, market, goods)
    run.credits += price
    run.unload(goods, tons)
    outcome = f"a profit of {money(gain)}" if gain >= 0 else f"a loss of {money(-gain)}"
    run.note(f"Sold {plural(tons, 'ton')} of {goods} for {money(price)}, {outcome}.")
