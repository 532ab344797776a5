"""What a player is told before choosing: a contract's odds, the cost of making ready, and the answers to strangers."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.campaign import days, encounters, port, staging
from game.campaign.run import Run
from game.engine.money import money
from game.play.estimate import Estimate
from game.play.risks import Risk

Step = Callable[[Run], object]
_STRENGTHS = {-1: " Weaker enemies, for less pay.", 0: "", 1: " Stronger enemies, for more pay."}


def about_system(run: Run, number: int) -> str:
    system = run.systems[number]
    return f"{system.name}: {run.contract_of(system).title}.{_STRENGTHS[system.risk]}" if number else system.name


class Offer:
    """A contract's battle, as the run's ships would now fight it."""

    def __init__(self, run: Run, number: int) -> None:
        self.system = run.systems[number]
        self.contract = run.contract_of(self.system)
        self.fight = staging.contract_fight(run, number)
        self.enemies = staging.opposition(run, self.fight)
        self.estimate = Estimate.of_captains(staging.scenario_of(run, self.fight))

    def odds(self) -> str:
        odds = self.estimate.odds
        words = self.estimate.first_sides_chance()
        if self.estimate.first_sides_share is None:
            return words
        deaths = sum(
            count
            for (ship, risk), count in odds.risks.items()
            if ship.has_characters and (ship.side, risk) == (staging.US, Risk.DEATH)
        )
        return f"{words}; crew fall in {deaths / len(odds.outcomes):.0%}" if deaths else words


class Departure:
    """The ways out of a port, and what the ships need first."""

    def __init__(self, run: Run) -> None:
        arriving = days.on_arrival(run)
        self.offers = {number: Offer(arriving, number) for number in run.here.ahead}  # by system
        self.fitting = port.fitting_to_jump(run)
        self.needs = port.making_ready(run)
        price = sum(deal.price for deal in self.needs)
        stay = sum(deal.days for deal in self.needs)
        self.terms = port.terms(price, stay)
        self.lack = f"You have {money(run.credits)}. The Shipyard can do part of it." if price > run.credits else ""
        if self.fitting:
            self.warning = f"{self.fitting.about} The least that it takes: {self.fitting.terms}."
        elif not port.making_ready(arriving):
            self.warning = "The week in jump will do all of that for nothing."
        elif stay > run.days_to_spare and not self.lack:
            self.warning = "That long a stay makes your enemies stronger. The Shipyard can do less."
        else:
            self.warning = self.lack

    def update(self, seconds: float) -> bool:
        """Return whether the odds have changed."""
        news = [offer.estimate.update(seconds) for offer in self.offers.values()]
        return any(news)


class Answer(NamedTuple):
    name: str
    terms: str
    step: Step | None  # if it can be given


class Answers:
    """What can be done about the run's strangers. An answer that has been given keeps its place."""

    def __init__(self, run: Run) -> None:
        assert run.encounter
        self.run = run
        self.encounter = run.encounter
        self._fighting = self._estimate(running=False)
        self._running = self._estimate(running=True) if run.encounter.attacks else None

    def _estimate(self, running: bool) -> Estimate:
        return Estimate.of_captains(staging.scenario_of(self.run, encounters.fight_with(self.run, running)))

    def update(self, seconds: float) -> bool:
        """Return whether the odds have changed."""
        news = [estimate.update(seconds) for estimate in (self._fighting, self._running) if estimate]
        return any(news)

    def __iter__(self) -> Iterator[Answer]:
        run = self.run
        encounter = self.encounter
        talks = encounters.can_talk(encounter)
        if talks and encounter.hailed:
            yield Answer("Hail", "They have heard you.", None)
        elif talks:
            terms = f"{encounters.chance_to_charm(run):.0%} to win them over. If it goes badly, they like you less."
            yield Answer("Hail", terms, encounters.hail)
        if encounters.offers_help(encounter) or encounter.helped:
            take_help = None if encounter.helped else encounters.take_help
            yield Answer("Take their help", "A day's repairs and healing, free.", take_help)
        if talks and encounter.attacks:
            toll = encounters.toll(run)
            pay = encounters.pay_toll if toll <= run.credits else None
            yield Answer("Pay", f"{money(toll)}, and they let you by.", pay)
        fight = partial(encounters.engage, running=False)
        odds = self._fighting.first_sides_chance()
        if self._running:
            run_away = partial(encounters.engage, running=True)
            yield Answer("Run", f"A chase to the jump point. {self._running.first_sides_chance()}.", run_away)
            yield Answer("Fight", f"For a bounty of {money(encounters.bounty(run))}. {odds}.", fight)
        else:
            yield Answer("Attack", f"For their cargo. Other strangers will hear of it. {odds}.", fight)
