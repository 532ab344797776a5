"""Who does a job, and the check that they roll: 2D6 + skill + characteristic DM + others, for 8+."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from game.engine import events
from game.engine.checks import Check, Margin, Roll, foregone, opposed_odds, signed
from game.engine.table import IfItHits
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


class Hand(Struct, frozen=True, gc=False):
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


class Job(Struct, frozen=True, gc=False):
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


Roster = Callable[[Post | int], list[int]]
"""It gives those who are able at a post, or at a mount."""


def _roster(ship: CepheusShip) -> Roster:
    """It is quicker than `able_at`, for many jobs at once."""
    able: dict[Post | int, list[int]] = defaultdict(list)
    for number, person in enumerate(ship.crew):
        if person.state == "able":
            able[person.post].append(number)
            if person.mount is not None:
                able[person.mount].append(number)
    return able.__getitem__


def _own_hands(ship: CepheusShip, able_at: Roster, post: Post, mount: int | None) -> list[int]:
    if post == "gunner" and mount is not None:
        return able_at(mount) or (able_at("pilot")[:1] if ship.design.each_mount[mount].kind == "fixed" else [])
    if post == "security":
        return able_at("security") or able_at("captain") or able_at("marine")
    return able_at(post)[:1] if post == "pilot" else able_at(post)  # there is one helm


def _ability(person: CrewMember, skill: Skill | None) -> int:
    return person.level(skill) + person.dm(LEANS_ON[skill]) if skill else 0


def _ablest(ship: CepheusShip, hands: list[int], skill: Skill | None) -> int:
    if len(hands) == 1:
        return hands[0]
    abilities = [_ability(ship.crew[each], skill) for each in hands]
    return hands[abilities.index(max(abilities))]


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
    able_at = _roster(ship)
    own: dict[int, int] = {}  # who has each job, by its number
    for number, job in enumerate(jobs):
        if holders := _own_hands(ship, able_at, job.post, job.mount):
            own[number] = _give_one_more(ship, holders, job.skill, load)
    hands: list[Hand | None] = [None] * len(jobs)
    if len(own) < len(jobs):
        for number, hand in _cover(ship, {n: job for n, job in enumerate(jobs) if n not in own}, load).items():
            hands[number] = hand
    for number, person in own.items():
        hands[number] = Hand(person, SECOND_TASK * (load[person] - 1))
    return hands


def _cover(ship: CepheusShip, jobs: dict[int, Job], load: list[int]) -> dict[int, Hand]:
    """Find software or a stand-in for jobs that have no crew of their own. Another's post counts as a second task."""
    hands: dict[int, Hand] = {}
    covering: dict[int, int] = {}
    automated: list[Post] = []
    anyone = ship.at_post(*_SHIPHANDS)
    for number, job in jobs.items():
        if job.skill and (computer := _computer(ship, job.post, automated.count(job.post))):
            hands[number] = computer
            automated.append(job.post)
        elif anyone:
            covering[number] = _give_one_more(ship, anyone, job.skill, load)
    for number, person in covering.items():
        hands[number] = Hand(person, SECOND_TASK * max(load[person] - 1, 1))
    return hands


def hand_for(ship: CepheusShip, post: Post, skill: Skill, mount: int | None = None) -> Hand | None:
    """Who reacts or resists for a post. Neither takes an action, so neither counts as a second task."""
    if own := _own_hands(ship, ship.able_at, post, mount):
        return Hand(_ablest(ship, own, skill))
    return _cover(ship, {0: Job(post, skill, mount)}, [0] * len(ship.crew)).get(0)


def check(
    ship: CepheusShip,
    hand: Hand | None,
    name: str,
    skill: Skill,
    dms: dict[str, int] | None = None,
    leans_on: int | None = None,
    about: str = "",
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
    return Check(name, SUCCESS, own, who=who, about=about)


def task_check(
    board: CepheusBoard,
    task: Task,
    post: Post,
    skill: Skill,
    dms: dict[str, int] | None = None,
    leans_on: int | None = None,
    about: str = "",
) -> Check:
    """It has the task's share of the points from coordinating the crew."""
    ship = board.ships[task.ship]
    if ship.pool and ship.pool_for == post:
        dms = (dms or {}) | {"coordination": math.ceil(ship.pool / task.sharing)}
    hand = task.hand or hand_for(ship, post, skill, task.mount)
    return check(ship, hand, task.action, skill, dms, leans_on, about)


def _spend_points(ship: CepheusShip, rolled: Check) -> None:
    if ship.pool:
        ship.pool = max(0, ship.pool - rolled.modifiers.get("coordination", 0))


def attempt(
    table: CepheusTable, index: int, rolled: Check, margin: Margin = Margin.NEVER, damage: IfItHits | None = None
) -> Roll:
    """Roll a check, and spend the points that it counts on."""
    _spend_points(table.board.ships[index], rolled)
    return table.attempt(index, rolled, margin=margin, damage=damage)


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
        if table.logged:
            table.tell(events.Contest(f"{ships[index].name} tries to {what}.", ours.without_its_target()), index)
        theirs = table.attempt(match.other, match.theirs, against=f"{ours.total}, as it tries to {what}")
        if table.logged:
            table.tell(events.Contest(f"{ships[match.other].name} resists.", theirs.without_its_target()), match.other)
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
