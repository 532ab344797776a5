"""The dialogs in which the referee gives a modifier, calls for a check, or ends the battle."""

from collections.abc import Sequence
from functools import partial

from game.engine.checks import signed
from game.engine.rulings import LONGEST_ENDING, LONGEST_REASON, MOST_MODIFIER, NOBODY, improvised_check
from game.people.person import CHARACTERISTICS, Person
from game.people.skill_names import skill_title
from game.play.battle import Battle
from game.screens.app import App
from game.screens.battle.placing import Send
from game.screens.dialogs import Dialog
from game.screens.forms import figure, one_of
from game.ui.nodes import Node
from game.ui.parts import choice, labelled
from game.ui.room import Room
from game.ui.widgets import button, field, row, text

USUAL_MODIFIERS = (-2, -1, 1, 2)
DIFFICULTIES = {
    "Simple": 6,
    "Easy": 4,
    "Routine": 2,
    "Average": 0,
    "Difficult": -2,
    "Very difficult": -4,
    "Formidable": -6,
}


class GiveModifier(Dialog):
    """It is for the dice that are being waited for, or else for the next check of a ship or one of its characters."""

    def __init__(self, app: App, battle: Battle, index: int, send: Send) -> None:
        super().__init__(app)
        self.send = send
        self.wanted = battle.dice_wanted
        self.index = self.wanted.ship if self.wanted else index
        self.ship: str = battle.board.ships[self.index].name
        people = battle.rules.upkeep.people(battle.board, self.index)
        self.characters = {number: each.name for number, each in enumerate(people, 1) if each.named}
        self.who: int | None = None
        self.amount = 1
        self.reason = ""

    def _choose_who(self, who: int | None) -> None:
        self.who = who

    def _choose_amount(self, amount: float) -> None:
        self.amount = int(amount)

    def _type_reason(self, reason: str) -> None:
        self.reason = reason

    def _give(self) -> None:
        who = [] if self.who is None else [self.who]
        self.close_for(partial(self.send, ["modifier", self.index + 1, *who, f"{self.amount:+d}", self.reason]))

    def _name_of(self, who: int | None) -> tuple[str, str]:
        return self.ship if who is None else self.characters[who], ""

    def view(self, room: Room) -> Node:
        whose = one_of(self.app, "Next check of", self.who, [None, *self.characters], self._choose_who, self._name_of)
        usual = {signed(amount): amount for amount in USUAL_MODIFIERS}
        body = [
            text("It counts on the dice that are now wanted.", "dim") if self.wanted else whose,
            labelled("Reason", field("Reason", "Reason", self.reason, self._type_reason, longest=LONGEST_REASON)),
            labelled("Modifier", choice("Modifier", usual, self.amount, self._choose_amount)),
            figure("Or any amount", self.amount, self._choose_amount, (-MOST_MODIFIER, MOST_MODIFIER)),
        ]
        barred = "" if self.amount else "A modifier of 0 would change nothing."
        give = button("Give it", f"Give {signed(self.amount)}", self._give, key="Enter", kind="primary", barred=barred)
        return self.frame(room, "A modifier", body, foot=give, leave="Cancel")


class CallForACheck(Dialog):
    def __init__(self, app: App, people: Sequence[Person], index: int, send: Send) -> None:
        super().__init__(app)
        self.send = send
        self.index = index
        self.people = people
        self.numbers = sorted(range(len(people)), key=lambda number: not people[number].named)
        self.characteristic: int | None = None
        self.difficulty = "Average"
        self.purpose = ""
        self._choose_who(self.numbers[0])

    def _choose_who(self, who: int) -> None:
        self.who = who
        self.skill = skill_title(min(self.people[who].skills, default=""))

    def _type_skill(self, skill: str) -> None:
        self.skill = skill

    def _choose_characteristic(self, characteristic: int | None) -> None:
        self.characteristic = characteristic

    def _choose_difficulty(self, difficulty: str) -> None:
        self.difficulty = difficulty

    def _type_purpose(self, purpose: str) -> None:
        self.purpose = purpose

    def _roll(self) -> None:
        characteristic = [] if self.characteristic is None else [CHARACTERISTICS[self.characteristic]]
        modifier = f"{DIFFICULTIES[self.difficulty]:+d}"
        words = ["check", self.index + 1, self.who + 1, self.skill, *characteristic, modifier, self.purpose]
        self.close_for(partial(self.send, words))

    def _skills(self) -> Node:
        skills = {skill_title(skill): level for skill, level in sorted(self.people[self.who].skills.items())}
        own = [
            button(f"Skill: {skill}", f"{skill} {level}", partial(self._type_skill, skill), chosen=skill == self.skill)
            for skill, level in skills.items()
        ]
        return row(own, gap=4, wrap=True)

    def view(self, room: Room) -> Node:
        app = self.app
        people = self.people
        skill = self.skill.strip()
        characteristics: dict[str, int | None] = {"None": None} | {name: n for n, name in enumerate(CHARACTERISTICS)}
        check = improvised_check(people[self.who], skill, self.characteristic, DIFFICULTIES[self.difficulty], "")
        body = [
            one_of(app, "Who", self.who, self.numbers, self._choose_who, lambda n: (people[n].name, people[n].post)),
            labelled(
                "To do what", field("Purpose", "To do what", self.purpose, self._type_purpose, longest=LONGEST_REASON)
            ),
            labelled(
                "Skill", field("Skill", "Skill", self.skill, self._type_skill, longest=LONGEST_REASON, focus=False)
            ),
            self._skills(),
            labelled(
                "Characteristic",
                choice("Characteristic", characteristics, self.characteristic, self._choose_characteristic),
            ),
            one_of(
                app, "Difficulty", self.difficulty, list(DIFFICULTIES), self._choose_difficulty, _difficulty_in_words
            ),
            text(f"{check}: {check.chance():.0%}." if skill else "Choose a skill, or type any.", "dim", live=True),
        ]
        roll = button("Roll it", "Roll it", self._roll if skill else None, key="Enter", kind="primary")
        return self.frame(room, "A check", body, foot=roll, width=560, leave="Cancel")


def _difficulty_in_words(difficulty: str) -> tuple[str, str]:
    return difficulty, signed(DIFFICULTIES[difficulty])


class EndTheBattle(Dialog):
    def __init__(self, app: App, sides: Sequence[str], send: Send) -> None:
        super().__init__(app)
        self.send = send
        self.winners = [*sides, NOBODY]
        self.winner = NOBODY
        self.words = ""

    def _choose_winner(self, winner: str) -> None:
        self.winner = winner

    def _type(self, words: str) -> None:
        self.words = words

    def _end(self) -> None:
        self.close_for(partial(self.send, ["end", self.winner, self.words]))

    def view(self, room: Room) -> Node:
        body = [
            text("Say how it ends, such as “They take the cargo and leave.”", "dim"),
            field("Ending", "How it ends", self.words, self._type, longest=LONGEST_ENDING),
            one_of(self.app, "Who wins", self.winner, self.winners, self._choose_winner),
        ]
        end = button("End it", "End it", self._end, key="Enter", kind="primary")
        return self.frame(room, "End the battle", body, foot=end, width=560, leave="Cancel")
