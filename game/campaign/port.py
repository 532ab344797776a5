"""What can be done in port, and what it costs in credits and days."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from game.campaign import crew, days
from game.campaign.crew import Recruit, level_of
from game.campaign.refits import refitted
from game.campaign.run import CONSORTS_SHARE, Run, Stage, rounded
from game.engine.money import money
from game.fleet.vessel import Vessel
from game.people.character import Character
from game.people.skills import Post
from game.words import listed, plural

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
    carry_out: Callable[[], str]  # once its days have passed. It returns the log's line
    in_the_yard: Sequence[int] = ()  # how many of the days each ship of the fleet spends there
    on_account: bool = False  # what cannot be paid is owed
    verb: str = "Repair"  # what its button does

    def is_open_to(self, run: Run) -> bool:
        return self.on_account or self.price <= run.credits

    @property
    def terms(self) -> str:
        return terms(abs(self.price), self.days)


def terms(price: int, days: int) -> str:
    """Such as "Cr24,000, 2 days"."""
    words = money(price) if price else "free"
    return f"{words}, {plural(days, 'day')}" if days else words


def accept(run: Run, deal: Deal) -> None:
    run.expect(Stage.PORT, Stage.ENCOUNTER)
    if not deal.on_account:
        run.check_means(deal.price)
    go_through_with(run, deal)


def go_through_with(run: Run, deal: Deal) -> None:
    """Pay for a deal, or owe for it, and let its days pass."""
    debt = run.debt
    delay = run.delay
    run.charge(deal.price)
    days.work(run, deal.days, deal.in_the_yard)
    run.note(f"{deal.carry_out()} ({deal.terms}).")
    if run.debt > debt:
        run.note(f"The yard is owed {money(run.debt)}, which it will take from our pay.")
    run.days_in_port += deal.days
    if run.delay > delay:
        run.note(f"After {plural(run.days_in_port, 'day')} in port, the enemies ahead have grown stronger.")


# Repairs


def _yard_work(run: Run, title: str, about: str, each_ship: list[int], line: str = "The yard made repairs") -> Deal:
    """The ships are worked on side by side, and each is charged for its own days."""
    return Deal(title, about, run.campaign.prices.yard * sum(each_ship), max(each_ship), lambda: line, each_ship)


def full_repair(run: Run) -> Deal | None:
    needed = [days.until_mended(run, each) for each in run.fleet]
    return _yard_work(run, "Repair everything", "The crew's wounds heal meanwhile.", needed) if any(needed) else None


def day_in_the_yard(run: Run) -> Deal:
    needed = [min(1, days.until_mended(run, each)) for each in run.fleet]
    return _yard_work(run, "One day in the yard", "The worst is mended first.", needed)


def day_by_the_crew(run: Run) -> Deal | None:
    if not any(days.crew_can_mend(run, each) for each in run.fleet):
        return None
    return Deal("One day's work by the crew", "It does less than a yard.", 0, 1, lambda: "The crew made repairs")


def towing(run: Run) -> Deal | None:
    """The least that gets a disabled ship moving."""
    needed = [days.until_fit_to_fight(run, each) for each in run.fleet]
    return _yard_work(run, "Tow", "", needed, "Towed in, and patched up enough to fly") if any(needed) else None


def fitting_to_jump(run: Run) -> Deal | None:
    """The least that lets the ships leave. It is on account, so that no run is ever stranded."""
    why = run.cannot_jump()
    if why is None:
        return None
    needed = [days.until_fit_to_jump(run, each) for each in run.fleet]
    repair = _yard_work(run, "Make fit to jump", f"{why} What you cannot pay comes out of your next pay.", needed)
    mended = run.to_try_out()
    days.work(mended, repair.days, needed)
    stores = sum(_price_of(run, each.wants()) for each in mended.fleet if each.cannot_jump())

    def carry_out() -> str:
        for vessel in run.fleet:
            if vessel.cannot_jump():
                vessel.restock()
        return "The yard worked on what we need to jump"

    return repair._replace(price=repair.price + stores, carry_out=carry_out, on_account=True)


def repairs(run: Run) -> list[Deal]:
    deals = [fitting_to_jump(run)]
    if full := full_repair(run):
        deals += [full, day_in_the_yard(run) if full.days > 1 else None, day_by_the_crew(run)]
    return list(filter(None, deals))


def _points_to_heal(patient: Character) -> int:
    """A hospital charges for a Critical Injury, or for 100 rads, as it does for a point of wounds."""
    return crew.as_person(patient).points_lost + len(patient.injuries) + math.ceil(patient.rads / 100)


def hospital(run: Run) -> Deal | None:
    patients = [each for each in run.ship.condition.people if _points_to_heal(each)]
    if not patients:
        return None
    names = listed([each.name for each in patients])

    def carry_out() -> str:
        with run.ship.changing() as board:
            for person in run.ship.upkeep.people(board, 0):
                person.restore()
        return f"The hospital healed {names}"

    points = sum(map(_points_to_heal, patients))
    price = run.campaign.prices.hospital * points
    return Deal("Heal the wounded", f"{names}. It takes no time.", price, 0, carry_out, verb="Heal")


def rescue(run: Run) -> Deal | None:
    """The hospital, if it is for want of a crew that no yard could get the ship moving."""
    return hospital(run) if days.until_fit_to_fight(run, run.ship) == days.LONGEST_REPAIR else None


def _price_of(run: Run, stores: Mapping[str, float]) -> int:
    return sum(run.campaign.prices.of_store(store) * math.ceil(amount) for store, amount in stores.items())


def restocking(run: Run) -> Deal | None:
    wanted: dict[str, float] = {}
    for vessel in run.fleet:
        for store, amount in vessel.wants().items():
            wanted[store] = wanted.get(store, 0) + amount
    if not wanted:
        return None
    stores = listed([f"{store} {math.ceil(amount)}" for store, amount in wanted.items()])

    def carry_out() -> str:
        for vessel in run.fleet:
            vessel.restock()
        return f"Took on {stores}"

    return Deal("Restock", f"{stores.capitalize()}.", _price_of(run, wanted), 0, carry_out, verb="Restock")


def services(run: Run) -> list[Deal]:
    """Return all that the shipyard offers but its refits."""
    return [*repairs(run), *filter(None, (hospital(run), restocking(run)))]


def _ordinary_visit(run: Run) -> list[Deal]:
    """Each service is reckoned after the one before, so the hospital takes only those whom the days have not healed."""
    taken = []
    for service in (full_repair, hospital, restocking):
        if deal := service(run):
            go_through_with(run, deal)
            taken.append(deal)
    return taken


def making_ready(run: Run) -> list[Deal]:
    """The bill for `make_ready`. These deals are only to be shown."""
    return _ordinary_visit(run.to_try_out())


def make_ready(run: Run) -> None:
    run.expect(Stage.PORT)
    run.check_means(sum(deal.price for deal in making_ready(run)))
    _ordinary_visit(run)


# Refits


def _fit(run: Run, number: int) -> str:
    refit = run.campaign.refits[number]
    ship = refitted(run.ship, refit)
    run.hold = max(0, run.hold + (refit.hold or ship.built_hold() - run.ship.built_hold()))
    run.ship = ship
    run.refits.append(number)
    return f"Refitted: {refit.title}"


def refit_deal(run: Run, number: int) -> Deal:
    """Raises ValueError if the refit does not suit the ship."""
    refit = run.campaign.refits[number]
    refitted(run.ship, refit)
    return Deal(refit.title, refit.about, refit.price, refit.days, partial(_fit, run, number), verb="Fit")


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
    return Deal(title, about, price, 0, partial(_sign_on, run, character, leaving), verb=f"Replace {leaving.name}")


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
    ship = vessel.ship()
    about = f"{ship.design.title}, with {ship.health:.0%} of its hull."
    if vessel is not run.consort and keeping_of(run, vessel) is None:
        about += " It is no warship, or is past fighting, so it cannot be a consort."
    price = -worth(run, vessel.kind, ship.health)
    return Deal(f"Sell {vessel.name}", about, price, 0, partial(_sell, run, vessel), verb="Sell")


def _keep(run: Run, prize: Vessel) -> str:
    run.prizes = [each for each in (*run.prizes, run.consort) if each and each is not prize]
    run.consort = prize
    return f"Put a prize crew aboard {prize.name}, to fly as consort"


def keeping_of(run: Run, prize: Vessel) -> Deal | None:
    """A consort must be able to fly and fight."""
    ship = prize.ship()
    if not (ship.fighting and ship.design.armed and prize.kind in run.campaign.fleet_classes):
        return None
    about = f"It fights beside you, and its crew takes {CONSORTS_SHARE:.0%} of all pay."
    if prize.cannot_jump():
        about += " It must be made fit to jump."
    if run.consort:
        about += f" {run.consort.name} is then for sale."
    return Deal(f"Keep {prize.name} as a consort", about, 0, 0, partial(_keep, run, prize), verb="Keep as a consort")


def prize_deals(run: Run) -> list[Deal]:
    deals = [deal for prize in run.prizes for deal in (sale_of(run, prize), keeping_of(run, prize)) if deal]
    return [*deals, sale_of(run, run.consort)] if run.consort else deals
