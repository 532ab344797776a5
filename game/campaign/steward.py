"""The computer's choices between battles, and whole runs played by it."""

import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple

from game.campaign import aftermath, days, encounters, market, port, staging, voyage
from game.campaign.campaign import Campaign
from game.campaign.run import Difficulty, Run, Stage
from game.errors import Refusal

MOST_RUNS = 100_000
SOUND = 0.85  # the health at which repairs can wait

Step = Callable[[], object]


def steps_on_offer(run: Run) -> list[Step]:
    """All that may be done in port or at an encounter. One of them at least leads on."""
    steps: list[Step] = []
    if stall := market.open_market(run):
        steps += [partial(market.sell, run, goods) for goods in run.cargo]
        lots = {goods: market.most_to_buy(run, stall, goods) for goods in stall.stock}
        steps += [partial(market.buy, run, goods, tons) for goods, tons in lots.items() if tons]
    if encounter := run.encounter:
        talks = encounters.can_talk(encounter)
        answers = {
            encounters.hail: talks and not encounter.hailed,
            encounters.take_help: encounters.offers_help(encounter),
            encounters.pay_toll: talks and encounter.attacks and encounters.toll(run) <= run.credits,
            encounters.go_on: not encounter.attacks,
        }
        steps += [partial(answer, run) for answer, allowed in answers.items() if allowed]
        return steps + [partial(encounters.engage, run, running) for running in {False, encounter.attacks}]
    services = filter(None, (port.hospital(run), port.restocking(run)))
    deals = [*port.repairs(run), *services, *port.refits(run), *port.hirings(run), *port.prize_deals(run)]
    steps += [partial(port.accept, run, deal) for deal in deals if deal.is_open_to(run)]
    if run.cannot_jump():
        return steps
    return steps + [partial(voyage.jump, run, number) for number in run.here.ahead]


def at_random(run: Run, dice: random.Random) -> None:
    dice.choice(steps_on_offer(run))()


def _is_battered(run: Run) -> bool:
    ships = [vessel.ship() for vessel in run.fleet]
    return any(ship.health < SOUND or ship.toll().damage for ship in ships)


class Steward:
    """Mends what the week in jump will not, trades on plain bargains, and keeps a ransom in hand.

    Its refits and route are by chance.
    """

    def __init__(self, run: Run, dice: random.Random) -> None:
        self.run = run
        self.dice = dice

    @property
    def reserve(self) -> int:
        run = self.run
        on_the_last_jump = run.here.jump + 1 >= run.jumps
        return 0 if on_the_last_jump else staging.ransom(run, run.threat_at(run.here.jump + 1))

    def _take(self, deal: port.Deal | None, reserve: int = 0) -> bool:
        if deal is None or deal.price > max(0, self.run.credits - reserve):
            return False
        port.accept(self.run, deal)
        return True

    def _mend_for_a_day(self) -> bool:
        run = self.run
        return bool(port.full_repair(run)) and (
            self._take(port.day_in_the_yard(run)) or self._take(port.day_by_the_crew(run))
        )

    def _sell(self) -> None:
        run = self.run
        stall = market.open_market(run)
        for goods in list(run.cargo):
            if stall and (stall.pips[goods] >= market.DEAR or not self.reserve):
                market.sell(run, goods)

    def _buy(self) -> None:
        run = self.run
        stall = market.open_market(run)
        if stall is None or run.here.jump + 3 > run.jumps:
            return
        for goods in sorted(stall.stock, key=stall.pips.__getitem__):
            if stall.pips[goods] <= market.CHEAP and (tons := market.most_to_buy(run, stall, goods)):
                market.buy(run, goods, tons)

    def in_port(self) -> None:
        run = self.run
        self._sell()
        for prize in list(run.prizes):
            if run.consort or not self._take(port.keeping_of(run, prize)):
                self._take(port.sale_of(run, prize))
        while fitting := port.fitting_to_jump(run):
            port.accept(run, fitting)
        for _ in range(days.LONGEST_REPAIR):
            if not (_is_battered(days.on_arrival(run)) and self._mend_for_a_day()):
                break
        if port.hospital(days.on_arrival(run)):
            self._take(port.hospital(run))
        self._take(port.restocking(run))
        for offers in (port.refits, port.hirings):
            while any(self._take(deal, self.reserve) for deal in self._shuffled(offers(run))):
                continue
        if not run.cannot_jump():  # a refit may have made it thirstier
            self._buy()
            voyage.jump(run, self.dice.choice(run.here.ahead))

    def _shuffled(self, deals: list[port.Deal]) -> list[port.Deal]:
        return self.dice.sample(deals, len(deals))

    def at_an_encounter(self) -> None:
        run = self.run
        encounter = run.encounter
        assert encounter
        if encounter.attacks and encounters.can_talk(encounter):
            encounters.hail(run)
        if encounters.offers_help(encounter):
            encounters.take_help(run)
        self._sell()
        self._buy()
        if not encounter.attacks:
            encounters.go_on(run)
        elif encounters.can_talk(encounter) and encounters.toll(run) <= run.credits - self.reserve:
            encounters.pay_toll(run)
        else:
            encounters.engage(run, running=_is_battered(run))


def take_a_step(run: Run, player: str, steward: Steward) -> None:
    """The `random` player makes every choice at random, and any other has the steward's."""
    if run.stage is Stage.BATTLE:
        battle = staging.begin_battle(run, player, logged=False)
        if battle.play() is None:
            raise Refusal("A simulation needs a computer player.")
        aftermath.settle(run, battle)
    elif player.lower() == "random":
        at_random(run, steward.dice)
    elif run.stage is Stage.PORT:
        steward.in_port()
    else:
        steward.at_an_encounter()


def play_run(run: Run, player: str) -> Run:
    steward = Steward(run, run.dice("steward"))
    while not run.over:
        take_a_step(run, player, steward)
    return run


class Outcome(NamedTuple):
    ship: str
    won: bool
    battles: int
    victories: int
    credits: int
    days_in_port: int


def _outcome(campaign: Campaign, player: str, difficulty: Difficulty, seed: int) -> Outcome:
    run = play_run(voyage.set_out(campaign, seed, seed % len(campaign.ships), difficulty), player)
    return Outcome(run.ship.name, run.stage is Stage.WON, run.battles, run.victories, run.credits, run.days_in_port)


def simulate(
    campaign: Campaign, runs: int, player: str, difficulty: Difficulty, seed: int, executor: Executor | None = None
) -> Iterator[Outcome]:
    """Run n has seed `seed + n`, and the ships take turns."""
    if not 1 <= runs <= MOST_RUNS:
        raise Refusal(f"The number of runs is 1 to {MOST_RUNS:,}.")
    job = partial(_outcome, campaign, player, difficulty)
    seeds = range(seed, seed + runs)
    return executor.map(job, seeds, chunksize=1 + runs // 1000) if executor else map(job, seeds)


def report(outcomes: list[Outcome]) -> dict[str, Any]:
    """As `sideslip campaign --simulate --json` gives it."""
    ships = Counter(each.ship for each in outcomes)
    return {
        "runs": len(outcomes),
        "won": sum(each.won for each in outcomes),
        "median_battles": statistics.median(each.battles for each in outcomes),
        "median_days_in_port": statistics.median(each.days_in_port for each in outcomes),
        "battles": sum(each.battles for each in outcomes),
        "battles_won": sum(each.victories for each in outcomes),
        "ships": [
            {"name": name, "runs": runs, "won": sum(each.won for each in outcomes if each.ship == name)}
            for name, runs in ships.items()
        ],
    }
