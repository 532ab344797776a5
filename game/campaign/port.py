"""What can be done in port, and what it costs in credits and days."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.campaign import crew
from game.campaign.crew import Recruit, level_of
from game.campaign.run import Run, Stage, money, rounded
from game.campaign.staging import CONSORTS_SHARE
from game.campaign.vessel import Vessel
from game.engine.board import Board, Status
from game.people.character import Character
from game.people.skills import Post
from game.words import listed, plural

LONGEST_REPAIR = 60  # days
REFITS_ON_OFFER = 3
RECRUITS_ON_OFFER = 3
RECRUITS_TERMS = 5
WRECK = 0.3  # the share of its worth that a prize keeps with no health at all


class Deal(NamedTuple):
    """Something on offer. It is good until the run next changes."""

    title: str
    about: str
    price: int  # less than 0 for what earns
    days: int
    carry_out: Callable[[], str]  # returns the log's line

    @property
    def terms(self) -> str:
        return terms(abs(self.price), self.days)


def terms(price: int, days: int) -> str:
    """Such as "Cr24,000, 2 days"."""
    words = money(price) if price else "free"
    return f"{words}, {plural(days, 'day')}" if days else words


def accept(run: Run, deal: Deal) -> None:
    run.expect(Stage.PORT, Stage.ENCOUNTER)
    run.pay(deal.price)
    run.note(f"{deal.carry_out()} ({deal.terms}).")
    spend_days(run, deal.days)


def spend_days(run: Run, days: int) -> None:
    delay = run.delay
    run.days_in_port += days
    if run.delay > delay:
        run.note(f"After {plural(run.days_in_port, 'day')} in port, the enemies ahead have grown stronger.")


def fleet_of(run: Run) -> list[Vessel]:
    return [run.ship, run.consort] if run.consort else [run.ship]


# Repairs


def _work_a_day(run: Run, vessel: Vessel, board: Board[Any], day: int, in_port: bool) -> None:
    vessel.upkeep.pass_a_day(board, 0, run.dice("repairs", vessel.name, run.day + day), in_port)


def _days_of_work(run: Run, vessel: Vessel) -> int:
    """Until the yard has mended all that it can. The dice are those that the work itself will have."""
    board = vessel.board()
    for day in range(LONGEST_REPAIR):
        before = vessel.upkeep.damage(board.ships[0])
        _work_a_day(run, vessel, board, day, in_port=True)
        if vessel.upkeep.damage(board.ships[0]) == before:
            return day
    return LONGEST_REPAIR


def mend(run: Run, days: int, in_port: bool = True) -> None:
    """Do some days of repairs and healing on each ship. The caller adds them to the run's days, with `spend_days`."""
    for vessel in fleet_of(run):
        with vessel.changing() as board:
            for day in range(days):
                _work_a_day(run, vessel, board, day, in_port)


def days_until_fit(run: Run, vessel: Vessel) -> int:
    """The days that a yard needs to get a disabled ship moving."""
    board = vessel.board()
    ship = board.ships[0]
    for day in range(LONGEST_REPAIR):
        if ship.fitness is Status.FIGHTING:
            return day
        _work_a_day(run, vessel, board, day, in_port=True)
    return LONGEST_REPAIR


def _repairs(run: Run, title: str, about: str, days: int, in_port: bool) -> Deal:
    def carry_out() -> str:
        mend(run, days, in_port)
        return "The yard made repairs" if in_port else "The crew made repairs"

    ships = sum(bool(each.condition.damage) for each in fleet_of(run))
    return Deal(title, about, run.campaign.prices.yard * days * ships if in_port else 0, days, carry_out)


def full_repair(run: Run) -> Deal | None:
    days = max(_days_of_work(run, each) for each in fleet_of(run))
    return _repairs(run, "Repair everything", "The crew's wounds heal meanwhile.", days, True) if days else None


def _crew_can_mend(run: Run, vessel: Vessel) -> bool:
    board = vessel.board()
    before = vessel.upkeep.damage(board.ships[0])
    _work_a_day(run, vessel, board, 0, in_port=False)
    return vessel.upkeep.damage(board.ships[0]) != before


def day_in_the_yard(run: Run) -> Deal:
    return _repairs(run, "One day in the yard", "The worst is mended first.", 1, in_port=True)


def day_by_the_crew(run: Run) -> Deal | None:
    if not any(_crew_can_mend(run, each) for each in fleet_of(run)):
        return None
    return _repairs(run, "One day's work by the crew", "It does less than a yard.", 1, in_port=False)


def repairs(run: Run) -> list[Deal]:
    if (full := full_repair(run)) is None:
        return []
    return list(filter(None, (full, day_in_the_yard(run) if full.days > 1 else None, day_by_the_crew(run))))


def hospital(run: Run, wounded: list[Character] | None = None) -> Deal | None:
    """For everyone who is hurt, unless they are named."""
    people = run.ship.condition.people
    patients = [each for each in (people if wounded is None else wounded) if any(each.wounds) or each.rads]
    if not patients:
        return None
    names = listed([each.name for each in patients])

    def carry_out() -> str:
        whole = {"wounds": (0, 0, 0), "rads": 0, "state": None}
        crew.set_people(run, [replace(each, **whole) if any(each.wounds) or each.rads else each for each in people])
        return f"The hospital healed {names}"

    points = sum(sum(each.wounds) + math.ceil(each.rads / 100) for each in patients)
    return Deal("Heal the wounded", f"{names}. It takes no time.", run.campaign.prices.hospital * points, 0, carry_out)


def restocking(run: Run) -> Deal | None:
    wanted: dict[str, float] = {}
    for vessel in fleet_of(run):
        for store, gauge in vessel.stores().items():
            if gauge.now < gauge.full:
                wanted[store] = wanted.get(store, 0) + gauge.full - gauge.now
    if not wanted:
        return None
    stores = listed([f"{store} {math.ceil(amount)}" for store, amount in wanted.items()])

    def carry_out() -> str:
        for vessel in fleet_of(run):
            with vessel.changing() as board:
                vessel.upkeep.restock(board, 0)
        return f"Took on {stores}"

    price = sum(run.campaign.prices.of_store(store) * math.ceil(amount) for store, amount in wanted.items())
    return Deal("Restock", f"{stores.capitalize()}.", price, 0, carry_out)


def making_ready(run: Run) -> list[Deal]:
    """All that an ordinary visit needs. The hospital takes those whom the days in the yard would not heal."""
    repair = full_repair(run)
    board = run.ship.board()
    for day in range(repair.days if repair else 0):
        _work_a_day(run, run.ship, board, day, in_port=True)
    still_hurt = run.ship.upkeep.characters(board, 0)
    return [deal for deal in (repair, hospital(run, still_hurt), restocking(run)) if deal]


def make_ready(run: Run) -> None:
    run.check_means(sum(deal.price for deal in making_ready(run)))
    for service in (full_repair, hospital, restocking):
        if deal := service(run):
            accept(run, deal)


# Refits


def _fit(run: Run, number: int, refitted: Vessel) -> str:
    refit = run.campaign.refits[number]
    run.ship = refitted
    run.hold += refit.hold
    run.refits.append(number)
    return f"Refitted: {refit.title}"


def refit_deal(run: Run, number: int) -> Deal:
    """Raises ValueError if the refit does not suit the ship."""
    refit = run.campaign.refits[number]
    return Deal(refit.title, refit.about, refit.price, refit.days, partial(_fit, run, number, run.ship.refitted(refit)))


def refits(run: Run) -> list[Deal]:
    """The refits on offer here, less any that are fitted already or do not suit the ship."""
    numbers = range(len(run.campaign.refits))
    deals = []
    for number in sorted(run.dice("refits", run.route[-1]).sample(numbers, min(len(numbers), REFITS_ON_OFFER))):
        with suppress(ValueError):
            if number not in run.refits:
                deals.append(refit_deal(run, number))
    return deals


# Hiring


def _weakest_at(run: Run, post: str) -> Character:
    return min(
        (each for each in run.ship.condition.people if each.duty == post), key=lambda each: (each.named, level_of(each))
    )


def _sign_on(run: Run, character: Character, leaving: Character) -> str:
    run.signed.append(character.name)
    joining = replace(character, mount=leaving.mount)
    crew.set_people(run, [joining if each is leaving else each for each in run.ship.condition.people])
    return f"{character.name} signed on as {character.duty}, in place of {leaving.name}"


def _hiring(run: Run, recruit: Recruit) -> Deal:
    character = recruit.character
    leaving = _weakest_at(run, character.duty)
    skill = crew.skill_of(character.duty).capitalize()
    title = f"{character.name}, {character.duty}: {skill} {level_of(character)}"
    about = f"{recruit.career}. In place of {leaving.name}, {skill} {level_of(leaving)}."
    price = run.campaign.prices.recruit * level_of(character) * (level_of(character) + 1) // 2
    return Deal(title, about, price, 0, partial(_sign_on, run, character, leaving))


def _recruits(run: Run) -> Iterator[Recruit]:
    """Someone for each post, in a random order. For a post that a deckhand holds, it is someone cheap."""
    dice = run.dice("recruits", run.route[-1])
    posts = list(dict.fromkeys(each.duty for each in run.ship.condition.people if each.duty != "passenger"))
    all_names = crew.unused_names(run.campaign.people, "Spacer", (), run.dice("names", run.route[-1]))
    names = list(islice(all_names, len(posts) * (len(run.signed) + 1)))
    for number, post in enumerate(dice.sample(posts, len(posts))):
        name = next(each for each in names[number :: len(posts)] if each not in run.signed)
        own_dice = run.dice("recruit", run.route[-1], post)
        if _weakest_at(run, post).named:
            yield crew.roll_recruit(name, post, RECRUITS_TERMS, crew.MOST_HIRED, own_dice)
        else:
            yield crew.roll_recruit(name, post, 2, own_dice.randint(1, 2), own_dice)


def empty_posts(run: Run) -> list[Post]:
    """The stations that only deckhands hold."""
    people = run.ship.condition.people
    return list(
        dict.fromkeys(each.duty for each in people if not each.named and each.duty not in ("marine", "passenger"))
    )


def hirings(run: Run) -> list[Deal]:
    """Only those who are better than the one they would replace. Empty posts come first."""
    recruits = [(each, _weakest_at(run, each.character.duty)) for each in _recruits(run)]
    looked_for = [each for each in recruits if each[1].duty in empty_posts(run)]
    offered = looked_for + [each for each in recruits[:RECRUITS_ON_OFFER] if each not in looked_for]
    better = [recruit for recruit, leaving in offered if level_of(recruit.character) > level_of(leaving)]
    return [_hiring(run, recruit) for recruit in better[: max(RECRUITS_ON_OFFER, len(looked_for))]]


# Prizes


def worth(run: Run, kind: str, health: float) -> int:
    prices = run.campaign.prices
    return rounded(prices.prizes.get(kind, prices.prize) * (WRECK + (1 - WRECK) * health))


def _sell(run: Run, vessel: Vessel) -> str:
    run.prizes = [each for each in run.prizes if each is not vessel]
    if run.consort is vessel:
        run.consort = None
    return f"Sold {vessel.name}"


def sale_of(run: Run, vessel: Vessel) -> Deal:
    ship = vessel.board().ships[0]
    about = f"{ship.design.title}, with {ship.health:.0%} of its hull."
    if vessel is not run.consort and keeping_of(run, vessel) is None:
        about += " It is no warship, or is past fighting, so it cannot be a consort."
    return Deal(f"Sell {vessel.name}", about, -worth(run, vessel.kind, ship.health), 0, partial(_sell, run, vessel))


def _keep(run: Run, prize: Vessel) -> str:
    run.prizes = [each for each in (*run.prizes, run.consort) if each and each is not prize]
    run.consort = prize
    return f"Put a prize crew aboard {prize.name}, to fly as consort"


def keeping_of(run: Run, prize: Vessel) -> Deal | None:
    """A consort must be able to fly and fight."""
    ship = prize.board().ships[0]
    if not (ship.fighting and ship.design.armed and prize.kind in run.campaign.fleet_classes):
        return None
    about = f"It fights beside you, and its crew takes {CONSORTS_SHARE:.0%} of all pay."
    if run.consort:
        about += f" {run.consort.name} is then for sale."
    return Deal(f"Keep {prize.name} as a consort", about, 0, 0, partial(_keep, run, prize))


def prize_deals(run: Run) -> list[Deal]:
    deals = [deal for prize in run.prizes for deal in (sale_of(run, prize), keeping_of(run, prize)) if deal]
    return [*deals, sale_of(run, run.consort)] if run.consort else deals
