"""Reads the entries of version 1, which logged Show me as an attempt, and every answer to a prediction."""

from collections import defaultdict

from game.school.entries import RIGHT, SHOWN, Entry


def bring_up_to_date(entries: list[Entry]) -> None:
    """Give each old entry the kind that it would have today. None is dropped."""
    answers: dict[tuple[str, str], list[Entry]] = defaultdict(list)  # since a learner's last attempt at a lesson
    for entry in entries:
        if entry.version != 1:
            continue
        if entry.kind == "prediction":
            answers[entry.learner, entry.lesson].append(entry)
        elif entry.kind == "attempt" and entry.outcome == SHOWN:
            entry.kind = "watched"
            entry.hints = entry.wrong = None
        elif entry.kind == "attempt":
            _mark_repeats(answers.pop((entry.learner, entry.lesson), []), entry)


def _mark_repeats(answers: list[Entry], attempt: Entry) -> None:
    """Mark the answers that an attempt gave after an Undo.

    The earliest answers may be those of attempts that were never logged. This one's begin at an answer for turn 1,
    from which the first answers of each turn hold as many wrong ones as the attempt says.
    """
    for start in (number for number, answer in enumerate(answers) if answer.turn == 1):
        firsts = {answer.turn: answer for answer in reversed(answers[start:])}
        if sum(answer.outcome != RIGHT for answer in firsts.values()) == attempt.wrong:
            for answer in answers[start:]:
                if answer is not firsts[answer.turn]:
                    answer.kind = "repeat"
            return
