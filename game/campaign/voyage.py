"""Setting out on a run, and jumping from port to port."""

import random
from collections.abc import Sequence

from game.campaign import crew, days, encounters, port
from game.campaign.campaign import Campaign
from game.campaign.route import roll_map
from game.campaign.run import DAYS_IN_JUMP, Difficulty, Run, Stage
from game.campaign.staging import enemies_in_words
from game.engine.condition import Condition
from game.errors import Refusal
from game.fleet.vessel import Vessel
from game.people.character import Character
from game.words import listed

USUAL_HOLD = 20  # tons, where neither the campaign nor the class gives any


def new_vessel(campaign: Campaign, ship: int, people: Sequence[Character], name: str = "") -> Vessel:
    """Raises ValueError if its stores or its people do not suit its class."""
    start = campaign.ships[ship]
    name = name or start.name
    condition = Condition(id=name, stores=dict(start.stores), people=list(people))
    vessel = Vessel.of(name, start.ship_class, campaign.designs[start.ship_class], condition)
    with vessel.changing():
        pass  # which writes out its whole condition, with any stock crew
    return vessel


def first_hold(campaign: Campaign, ship: int) -> int:
    """In tons."""
    given = campaign.ships[ship].hold
    if given is not None:
        return given
    return new_vessel(campaign, ship, []).built_hold() or USUAL_HOLD


def first_crew(campaign: Campaign, ship: int, seed: int, attempt: int = 0) -> list[crew.Recruit]:
    return crew.roll_crew(campaign, ship, random.Random(f"{seed} crew {attempt}"))


def set_out(
    campaign: Campaign, seed: int, ship: int = 0, difficulty: Difficulty = "normal", attempt: int = 0, name: str = ""
) -> Run:
    """`attempt` counts the crews that were rolled and turned down."""
    people = [each.character for each in first_crew(campaign, ship, seed, attempt)]
    run = Run(
        seed=seed,
        difficulty=difficulty,
        route=[0],
        credits=campaign.credits,
        hold=first_hold(campaign, ship),
        ship=new_vessel(campaign, ship, people, name),
        signed=[each.name for each in people],
        systems=roll_map(campaign, random.Random(f"{seed} map")),
        campaign=campaign,
    )
    crew.set_people(run, run.ship.condition.people)
    run.note(f"{run.ship.name} set out from {run.here.name}, with {listed(run.signed, 12)} aboard.")
    return run


def _spend_the_week(run: Run) -> list[str]:
    """Return what came of it, in words."""
    before = run.to_try_out()
    days.work(run, DAYS_IN_JUMP)
    news = []
    if any(old.condition.damage != new.condition.damage for old, new in zip(before.fleet, run.fleet, strict=True)):
        news.append("the crew made repairs")
    people = zip(before.ship.condition.people, run.ship.condition.people, strict=True)
    if healed := [new.name for old, new in people if crew.as_person(new).points_lost < crew.as_person(old).points_lost]:
        news.append(f"time healed {listed(healed, 8)}")
    return news


def jump(run: Run, number: int) -> None:
    """Take the contract at one of the systems ahead. Any prize that is left is sold first."""
    run.expect(Stage.PORT)
    if number not in run.here.ahead:
        raise Refusal("That system is not one jump ahead.")
    if why := run.cannot_jump():
        raise Refusal(why)
    for prize in list(run.prizes):
        port.accept(run, port.sale_of(run, prize))
    news = _spend_the_week(run)
    run.route.append(number)
    run.note(f"Jumped to {run.here.name}, for the contract “{run.contract_of(run.here).title}”.")
    if news:
        run.note(f"In the week in jump, {listed(news)}.")
    if encounter := encounters.roll_encounter(run):
        run.encounter = encounter
        run.stage = Stage.ENCOUNTER
        ships = enemies_in_words(run.campaign, encounter.enemies)
        run.note(f"{encounter.title}: {listed(encounter.enemies.names)} ({ships}). {encounters.mood(encounter)}")
    else:
        encounters.go_to_the_contract(run)
