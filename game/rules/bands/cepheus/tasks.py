"""Who does a job, and the check that they roll: 2D6 + skill + characteristic DM + others, for 8+."""

import math
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from game.engine import events
from game.engine.checks import Check, Margin, Roll, foregone, opposed_odds, signed
from game.people.person import DEX, EDU, INT, SOC
from game.people.skills import Post, Skill
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable
from game.rules.bands.cepheus.crew import CrewMember
from game.rules.bands.cepheus.orders import Verb
from game.rules.bands.cepheus.sheet import CepheusShip

SUCCESS = 8
EXCEPTIONAL = 6  # the Effect of an exceptional success
EASY = 4
ROUTINE = 2
DIFFICULT = -2
SECOND_TASK = -2
HASTY = -1
COMPUTER = -1  # in place of a member of the crew

LEANS_ON: dict[Skill, int] = {
    "leadership": SOC, "tactics": INT, "piloting": DEX, "navigation": EDU, "comms": INT,
    "turret weapons": DEX, "bay weapons": DEX, "mechanics": EDU, "engineering": EDU,
}  # fmt: skip
_SHIPHANDS: tuple[Post, ...] = ("captain", "navigator", "sensors", "engineer", "pilot", "gunner")


class Hand(Struct, frozen=True):
    """The person who does a job, and what it costs them to cover a post or do several things."""

    person: int
    penalty: int = 0
    computer_skill: int = 0


class Task(Struct):
    """One action of an order, for one person to carry out."""

    action: Verb
    ship: int
    target: int | None = None
    mount: int | None = None
    detail: str = ""
    hand: Hand | None = None
    sharing: int = 1  # how many of this post's tasks, from this one on, share the captain's pool
    aid: int = 0  # from Auto-Repair
    automatic: bool = False  # the rules added it to the order
    speed: int | None = None
    person: int | None = None  # who changes post
    craft: int | None = None  # to recover


class Job(Struct, frozen=True):
    """A piece of work to be given to someone."""

    post: Post
    skill: Skill | None  # None for work by hand, which software cannot do
    mount: int | None = None


class ActionRule(NamedTuple):
    post: Post | None  # None for a minor or free action
    barred: Callable[[CepheusBoard, Task], str | None]
    perform: Callable[[CepheusTable, Task], None]
    odds: Callable[[CepheusBoard, Task], "Check | Opposed | None"] = lambda board, task: None
    targeted: bool = False
    carries_over: bool = False


def _own_hands(ship: CepheusShip, post: Post, mount: int | None) -> list[int]:
    if post == "gunner" and mount is not None:
        fixed = ship.design.each_mount[mount].kind == "fixed"
        return ship.gunners_of(mount) or (_own_hands(ship, "pilot", None) if fixed else [])
    if post == "security":
        return ship.at_post("security") or ship.at_post("captain") or ship.at_post("marine")
    return ship.at_post(post)[:1] if post == "pilot" else ship.at_post(post)  # there is one helm


def _ability(person: CrewMember, skill: Skill | None) -> int:
    return person.level(skill) + person.dm(LEANS_ON[skill]) if skill else 0


def _ablest(ship: CepheusShip, hands: list[int], skill: Skill | None) -> int:
    return hands[0] if len(hands) == 1 else max(hands, key=lambda each: _ability(ship.crew[each], skill))


def gunnery_skill(ship: CepheusShip, mount: int) -> Skill:
    return "bay weapons" if ship.design.each_mount[mount].kind == "bay" else "turret weapons"


def _computer(ship: CepheusShip, post: Post, used: int) -> Hand | None:
    software = ship.design.software
    expert = {"pilot": software.expert_pilot, "engineer": software.expert_engineer}.get(post, 0)
    if expert and not used:
        return Hand(COMPUTER, computer_skill=expert - 1)
    return Hand(COMPUTER) if post == "gunner" and used < software.fire_control else None


def _give_one_more(ship: CepheusShip, hands: list[int], skill: Skill | None, load: list[int]) -> int:
    """Of the least busy, the ablest takes a job."""
    person = hands[0]
    if len(hands) > 1:
        least = min([load[each] for each in hands])
        person = _ablest(ship, [each for each in hands if load[each] == least], skill)
    load[person] += 1
    return person


def assign(ship: CepheusShip, jobs: list[Job]) -> list[Hand | None]:
    """Give each job to its own crew, then to software, then to anyone."""
    load = [0] * len(ship.crew)
    own: dict[int, int] = {}  # who has each job, by its number
    for number, job in enumerate(jobs):
        if holders := _own_hands(ship, job.post, job.mount):
            own[number] = _give_one_more(ship, holders, job.skill, load)
    hands: list[Hand | None] = [None] * len(jobs)
    covering: dict[int, int] = {}
    automated: list[Post] = []
    anyone = ship.at_post(*_SHIPHANDS) if len(own) < len(jobs) else []
    for number, job in enumerate(jobs):
        if number in own:
            continue
        if job.skill and (computer := _computer(ship, job.post, automated.count(job.post))):
            hands[number] = computer
            automated.append(job.post)
        elif anyone:
            covering[number] = _give_one_more(ship, anyone, job.skill, load)
    for number, person in own.items():
        hands[number] = Hand(person, SECOND_TASK * (load[person] - 1))
    for number, person in covering.items():  # another's post counts as a second task
        hands[number] = Hand(person, SECOND_TASK * max(load[person] - 1, 1))
    return hands


def hand_for(ship: CepheusShip, post: Post, skill: Skill, mount: int | None = None) -> Hand | None:
    """Who reacts or resists for a post. Neither takes an action, so neither counts as a second task."""
    own = _own_hands(ship, post, mount)
    return Hand(_ablest(ship, own, skill)) if own else assign(ship, [Job(post, skill, mount)])[0]


def check(
    ship: CepheusShip,
    hand: Hand | None,
    name: str,
    skill: Skill,
    dms: dict[str, int] | None = None,
    leans_on: int | None = None,
) -> Check:
    who = None
    if hand is None:
        own = {"no crew": -12}
    elif hand.person == COMPUTER:
        own = {"software": hand.computer_skill}
    else:
        who = ship.crew[hand.person]
        own = who.modifiers(skill, LEANS_ON[skill] if leans_on is None else leans_on)
        own["second task"] = hand.penalty
    if dms:
        own.update(dms)
    if ship.hasty:
        own["haste"] = HASTY
    return Check(name, SUCCESS, own, who=who)


def pool_points(ship: CepheusShip, task: Task, post: Post) -> int:
    """This task's share of the points from coordinating the crew."""
    return math.ceil(ship.pool / task.sharing) if ship.pool_for == post else 0


def task_check(
    board: CepheusBoard,
    task: Task,
    post: Post,
    skill: Skill,
    dms: dict[str, int] | None = None,
    leans_on: int | None = None,
) -> Check:
    ship = board.ships[task.ship]
    dms = (dms or {}) | {"coordination": pool_points(ship, task, post)}
    return check(ship, task.hand or hand_for(ship, post, skill, task.mount), task.action.value, skill, dms, leans_on)


def _spend_points(ship: CepheusShip, rolled: Check) -> None:
    ship.pool = max(0, ship.pool - rolled.modifiers.get("coordination", 0))


def attempt(table: CepheusTable, index: int, rolled: Check, margin: Margin = Margin.NEVER) -> Roll:
    """Roll a check, and spend the points that it counts on."""
    _spend_points(table.board.ships[index], rolled)
    return table.attempt(index, rolled, margin=margin)


class Opposed(NamedTuple):
    """The higher Effect wins. A tie goes to the higher characteristic, and is otherwise rolled again."""

    ours: Check
    theirs: Check
    other: int
    edge: int  # our characteristic less theirs

    def chance(self) -> float:
        win, tie = opposed_odds(self.ours.bonus - self.theirs.bonus)
        if self.edge == 0:
            return win / (1 - tie)
        return win + tie if self.edge > 0 else win

    def __str__(self) -> str:
        return f"Opposed: {self.ours.bonus:+d} against {self.theirs.bonus:+d}"


def opposed(
    board: CepheusBoard,
    task: Task,
    other: int,
    post: Post,
    skill: Skill,
    ours: dict[str, int],
    theirs: dict[str, int],
) -> Opposed:
    ship = board.ships[task.ship]
    enemy = board.ships[other]
    hands = task.hand or hand_for(ship, post, skill), hand_for(enemy, post, skill)
    scores = [
        each.crew[hand.person].score(LEANS_ON[skill]) if hand and hand.person != COMPUTER else 7
        for each, hand in zip((ship, enemy), hands, strict=True)
    ]
    resisting = check(enemy, hands[1], f"resisting {ship.name}", skill, theirs)
    return Opposed(task_check(board, task, post, skill, ours), resisting, other, scores[0] - scores[1])


def contest(
    table: CepheusTable, index: int, match: Opposed, what: str, margin: Margin = Margin.NEVER
) -> tuple[bool, int]:
    """Whether the ship wins, and the winner's Effect if `margin` asks for it."""
    ships = table.board.ships
    _spend_points(ships[index], match.ours)
    if (won := foregone(match.chance(), margin)) is not None:
        text = f"{ships[index].name} tries to {what}, and cannot {'fail' if won else 'succeed'}. {match}."
        table.tell(events.Contest(text), index)
        return won, 0
    while True:
        ours = table.attempt(index, match.ours, against=f"{ships[match.other].name}, at {signed(match.theirs.bonus)}")
        table.tell(events.Contest(f"{ships[index].name} tries to {what}.", ours.without_its_target()), index)
        theirs = table.attempt(match.other, match.theirs, against=f"{ours.total}, as it tries to {what}")
        table.tell(
            events.Contest(f"{ships[match.other].name} resists.", theirs.without_its_target()),
            match.other,
        )
        if lead := ours.total - theirs.total or match.edge:
            return lead > 0, max(ours.margin, theirs.margin)


def succeeds(table: CepheusTable, task: Task, odds: Opposed | Check, what: str) -> bool:
    """Roll a task that may or may not be resisted, and log a failure."""
    name = table.board.ships[task.ship].name
    if isinstance(odds, Check):
        roll = attempt(table, task.ship, odds)
        table.tell(events.Contest(f"{name} tries to {what}.", roll), task.ship)
    won = roll.success if isinstance(odds, Check) else contest(table, task.ship, odds, what)[0]
    if not won:
        table.tell(events.Action(f"{name} fails to {what}."), task.ship)
    return won


def degree(roll: Roll) -> int:
    """0 for a failure, 1 for a success and 2 for an exceptional one."""
    if roll.margin >= EXCEPTIONAL:
        return 2
    return 1 if roll.success else 0


def foe(board: CepheusBoard, task: Task) -> CepheusShip:
    assert task.target is not None
    return board.ships[task.target]


def band_to(board: CepheusBoard, task: Task) -> int:
    assert task.target is not None
    return board.band(task.ship, task.target)
