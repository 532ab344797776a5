"""A puzzle in words: its goal, who plots first, and what went wrong with a try."""

from game.engine import events
from game.puzzles.attempt import Attempt, Played
from game.puzzles.fights import Goal, is_on_the_nose
from game.puzzles.puzzle import ENEMY, PLAYER, Puzzle, Theme
from game.rules.vector.board import VectorBoard
from game.rules.vector.gunnery import aim
from game.space.hexes import FACINGS, length, offset_in_words
from game.space.plot import HEXSIDES
from game.words import listed, plural, sentence

_RULES = {
    Theme.NOSE: "A nose arc is the 60° ahead, with its edges.",
    Theme.ROCKS: "A path may run along a rock's edge, but not through it. A rock with an arrow drifts as you move.",
    Theme.ORBIT: "Each arrowed hex that your path enters pulls your next marker one hex toward the planet.",
    Theme.DOCK: "Your last move must be the same as the station's. If it drifts, its arrow shows that move.",
}
_ARCS = {
    "fixed": "the 60° ahead",
    "turret": "all but the 60° astern",
    "port": "the port side",
    "starboard": "the starboard side",
    "broadside": "both sides",
}


def _hexes(count: int) -> str:
    return plural(count, "hex", "hexes")


def goal_in_words(puzzle: Puzzle) -> str:
    when = "After this move" if puzzle.turns == 1 else f"By the end of turn {puzzle.turns}"
    match puzzle.theme:
        case Theme.NOSE:
            within = _hexes(Goal.of(puzzle).range)
            return f"{when}, have {puzzle.ships[ENEMY].name} in your nose arc within {within}, with his nose off you."
        case Theme.EVADE:
            return f"{when}, be where none of {puzzle.ships[ENEMY].name}'s guns bears on you."
        case Theme.ROCKS:
            return f"{when}, end a move on the hex marked Ring, without striking a rock."
        case Theme.ORBIT:
            return f"{when}, orbit {puzzle.landmark.name}: make a move from one arrowed hex to the next."
        case Theme.DOCK:
            speed = "at rest" if puzzle.landmark.velocity == (0, 0) else "moving just as it does"
            return f"{when}, be in a hex beside {puzzle.landmark.name}, {speed}."


def order_in_words(puzzle: Puzzle, turn: int) -> str:
    """Say who plots first in this turn and in any that follows."""
    name = puzzle.ships[ENEMY].name
    now = f"You plot first, and {name} answers." if puzzle.first[turn - 1] == PLAYER else f"{name} has plotted."
    if turn == puzzle.turns:
        return now
    return f"{now} In turn {turn + 1}, {'you plot' if puzzle.first[turn] == PLAYER else 'he plots'} first."


def helm_in_words(puzzle: Puzzle, ship: int) -> str:
    """Such as "Harrier (frigate) can burn 4 and turn 1, and sideslip 1 fore"."""
    design = puzzle.design(ship)
    slips = [f"{hexes} {name}" for name, hexes in zip(HEXSIDES, design.sideslip, strict=True) if hexes]
    sideslip = f", and sideslip {listed(slips, len(slips))}" if slips else ""
    helm = f"can burn {design.acceleration} and turn {design.manoeuvre}{sideslip}"
    return f"{puzzle.ships[ship].name} ({design.title.lower()}) {helm}."


def enemys_helm_in_brief(puzzle: Puzzle) -> str:
    design = puzzle.design(ENEMY)
    steps = [f"burn {design.acceleration}", f"turn {design.manoeuvre}"]
    if any(design.sideslip):
        steps.append("sideslip")
    return f"He can {listed(steps)}."


def rule_in_words(puzzle: Puzzle) -> str:
    """Give the rule that the goal turns on."""
    if puzzle.theme is not Theme.EVADE:
        return _RULES[puzzle.theme]
    guns = sorted(puzzle.design(ENEMY).guns, key=lambda gun: gun.ranges[-1])
    ranges = {gun.mount: gun.ranges[-1] for gun in guns}
    covered = [f"{_ARCS[mount]} to {_hexes(hexes)}" for mount, hexes in ranges.items()]
    return f"His guns cover {listed(covered, len(covered))}."


def _faults_in_a_fight(puzzle: Puzzle, board: VectorBoard) -> list[str]:
    name = board.ships[ENEMY].name
    ours = aim(board, PLAYER, ENEMY)
    his = aim(board, ENEMY, PLAYER)
    if puzzle.theme is Theme.EVADE:
        guns = [gun.name.lower() for gun in puzzle.design(ENEMY).guns if not Goal(Theme.EVADE, (gun,)).is_met_on(board)]
        return [f"{name}'s {listed(guns)} {'bears' if len(guns) == 1 else 'bear'} on you"]
    faults = []
    if ours.range > Goal.of(puzzle).range:
        faults.append(f"{name} is {_hexes(ours.range)} away")
    if not is_on_the_nose(ours.bearing):
        faults.append(f"{'he' if faults else name} is outside your nose arc")
    if is_on_the_nose(his.bearing):
        faults.append("his nose is on you" if faults else f"{name}'s nose is on you")
    return faults


def _fault_in_a_flight(puzzle: Puzzle, board: VectorBoard) -> str:
    q, r = board.fleet.position_of(PLAYER)
    if puzzle.ring is not None:
        return f"you end {_hexes(length(q - puzzle.ring[0], r - puzzle.ring[1]))} from the ring"
    landmark = board.terrain[0]
    if (distance := length(*landmark.offset((q, r), 0))) > 1:
        return f"you end {_hexes(distance)} from {landmark.name}, and not beside it"
    if puzzle.theme is Theme.DOCK:
        dq, dr = board.fleet.velocity_of(PLAYER)
        slip = length(dq - landmark.velocity[0], dr - landmark.velocity[1])
        return f"you are beside {landmark.name}, but still moving {_hexes(slip)} a turn relative to it"
    return f"you are beside {landmark.name}, but did not come there from the next arrowed hex"


def _what_is_wrong(attempt: Attempt) -> str:
    board = attempt.board
    if attempt.puzzle.has_enemy:
        return listed(_faults_in_a_fight(attempt.puzzle, board))
    for crash in attempt.history.latest(events.Crash, 1, len(attempt.history.events)):
        return crash.text
    return _fault_in_a_flight(attempt.puzzle, board)


def _move_in_words(played: Played) -> str:
    """Such as "thrusts 3 hexes N and 1 NE, to end facing NE"."""
    shift = played.end[0] - played.coasted[0], played.end[1] - played.coasted[1]
    facing = FACINGS[played.facing]
    if any(shift):
        return f"thrusts {offset_in_words(*shift)}, to end facing {facing}"
    return "just coasts" if played.facing == played.faced else f"turns to face {facing}"


def _answer_in_words(name: str, plots: list[Played]) -> str:
    first, *others = plots
    later = [f"In turn {each.turn} he {_move_in_words(each)}." for each in others]
    return " ".join([f"{name} {_move_in_words(first)}.", *later])


def refutation(attempt: Attempt) -> str:
    """Say why a try failed, once it has been played out."""
    later = attempt.after_the_mistake
    his = [each for each in later if each.ship == ENEMY]
    ours = [each for each in later if each.ship == PLAYER]
    fault = _what_is_wrong(attempt)
    if not later:
        return sentence(fault)
    if not his:
        return sentence(f"No way is left after that plot. The map shows one try at going on: {fault}")
    answer = _answer_in_words(attempt.board.ships[ENEMY].name, his)
    if not ours:
        return f"{answer} {sentence(fault)}"
    if later[-1].ship == PLAYER:
        return f"{answer} No plot of yours then gets there. The map shows one try: {fault}."
    return f"Whatever you plot next, he has an answer. To the try on the map, {answer} {sentence(fault)}"


def _plot_in_words(attempt: Attempt, played: Played) -> str:
    who = "you plot" if played.ship == PLAYER else f"{attempt.board.ships[ENEMY].name} plots"
    return f"{who} “{played.plot}”"


def solution_in_words(attempt: Attempt) -> list[str]:
    """Return a sentence for each turn, with the plots in the order in which they were made."""
    sentences = []
    for turn in range(1, attempt.board.turn + 1):
        plots = [_plot_in_words(attempt, each) for each in attempt.played if each.turn == turn]
        sentences.append(f"Turn {turn}: {', and '.join(plots)}.")
    return sentences
