"""The last round of a ship whose Hull track is full, in which its people run for the pods."""

from game.engine import events
from game.engine.victory import is_decided
from game.people.person import Person
from game.rules.bands.narrative.board import NarrativeTable
from game.rules.bands.narrative.dice import EASY, Pool, roll_pool, tell_roll
from game.rules.bands.narrative.injuries import AGILITY, MIGHT, ranks, rating
from game.rules.boarding.combat import Site
from game.rules.boarding.parties import fighters_from, send_everyone_home

TRIES = 2  # in the last round: one for the Action, and one for the Manoeuvre


def _reaches_a_pod(table: NarrativeTable, index: int, side: int, person: Person) -> bool:
    best = max(rating(person, MIGHT), rating(person, AGILITY))
    pool = Pool(f"{person.name}'s run for the pods", best, ranks(person, "athletics"), EASY)
    for _ in range(TRIES):
        outcome = roll_pool(table, index, pool, side)
        words = "reaches a pod" if outcome.successes else "is held up on the way to the pods"
        tell_roll(
            table, events.Contest, f"{person.name}, aboard {table.board.ships[index].name}, {words}", outcome, index
        )
        if outcome.successes:
            return True
    return False


def _run_for_the_pods(table: NarrativeTable, index: int, side: int, people: list[Person]) -> int:
    """Each who gets there brings one of the fallen. Return how many are lost."""
    living = [each for each in people if each.state != "dead"]
    runners = [each for each in living if each.state != "unconscious"]
    lost = [each for each in runners if not _reaches_a_pod(table, index, side, each)]
    fallen = sorted((each for each in living if each.state == "unconscious"), key=lambda each: not each.named)
    lost += fallen[len(runners) - len(lost) :]
    for person in lost:
        person.state = "dead"
    return len(lost)


def break_up(table: NarrativeTable, index: int) -> None:
    """At the end of a round. If the battle is over, the last round is played at once."""
    board = table.board
    ship = board.ships[index]
    ship.breaks_up = ship.breaks_up or board.turn + 1
    if board.turn < ship.breaks_up and not is_decided(board):
        table.show(index)
        return
    ship.broken_up = True
    if ship.aboard:
        ship.COMBAT.tend_the_dying(Site(table, index))
    away = fighters_from(board, index)
    crews: dict[int, list[Person]] = {ship.side: [each for n, each in enumerate(ship.people) if n not in away]}
    for fighter in ship.aboard.people if ship.aboard else ():
        crews.setdefault(fighter.side, []).append(fighter)
    lost = sum(_run_for_the_pods(table, index, side, people) for side, people in crews.items())
    homes = send_everyone_home(board, index) if ship.aboard else [index]
    outcome = f"with {lost} still aboard" if lost else "with all its people in the pods"
    table.tell(events.Action(f"{ship.name} breaks up, {outcome}.", callout="Broken up"), *homes)
