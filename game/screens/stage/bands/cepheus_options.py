"""What each station of a Cepheus ship can be told, in words and with its odds among the rest of the draft."""

from functools import cache, partial
from typing import NamedTuple

from game.engine.glossary import meaning
from game.rules.bands.cepheus.actions import why_not
from game.rules.bands.cepheus.advice import firepower, in_percent, odds_of
from game.rules.bands.cepheus.navigation import held, way_wanted
from game.rules.bands.cepheus.orders import RELOAD, CrewOrders, Part, Verb
from game.rules.bands.cepheus.tasks import COMPUTER, Task
from game.rules.bands.cepheus.weapons import BANDS
from game.screens.stage.bands.cepheus_draft import GUNNERY, Draft
from game.ui.nodes import Action
from game.words import listed, sentence_case

SINGLE_MOUNTS = 6  # with more than this, like mounts share a button
MOST_CHOICES = 24  # shown for one station
_ALWAYS_SHOWN = ("captain", "navigator", "pilot", "sensors")
_HELPED = {"security": "boarders", "gunner": "gunners", "engineer": "engineers"}


class Option(NamedTuple):
    id: str
    label: str
    chance: str
    about: str
    press: Action
    chosen: bool
    barred: str = ""


class Outlook(NamedTuple):
    """How a part would go, among the other parts of an order."""

    chance: str
    about: str
    refusal: str = ""


class Options:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.board = draft.board
        self.index = draft.index
        self.ship = draft.ship
        self._odds_of = cache(partial(odds_of, self.board, self.index))
        self._outlook = cache(self._work_out)

    def _work_out(self, part: Part, orders: CrewOrders) -> Outlook:
        about = meaning("cepheus", part.verb)
        if refusal := why_not(self.board, self.index, orders):
            return Outlook("", about, refusal)
        wanted = self.draft.tasks_of(part)[0]
        rolls = (each for each in self._odds_of(orders) if (each[0].action, each[0].mount) == (part.verb, wanted.mount))
        task, odds = next(rolls, (wanted, None))
        if part.verb is Verb.RANGE:
            about = self._about_range(task) + about
        if task.hand:
            about += f" By {'the computer' if task.hand.person == COMPUTER else self.ship.crew[task.hand.person].name}."
        if odds is None:
            return Outlook("", about)
        return Outlook(in_percent(self.board, [(task, odds)]), f"{about} {odds}.")

    def _about_range(self, task: Task) -> str:
        words = ""
        if task.detail in BANDS and task.target is not None:
            band = BANDS.index(task.detail)
            dealt = firepower(self.board, self.index, task.target)[band]
            taken = firepower(self.board, task.target, self.index)[band]
            words = f"There you would deal {dealt:.1f} hits a turn, and take {taken:.1f}. "
        if way_wanted(self.board, task) and (reason := held(self.board, task)):
            words += f"Not this turn: {reason}. "
        return words

    def _label(self, part: Part) -> str:
        if part.verb is Verb.COORDINATE:
            return f"Coordinate {_HELPED.get(part.detail, part.detail)}"
        if part.verb is Verb.RANGE:
            return f"To {part.detail}" if part.detail in BANDS else part.detail.capitalize()
        words = sentence_case(f"{part.verb} {part.detail}".strip())
        other = part.craft if part.target is None else part.target
        return words if other is None else f"{words}: {self.board.ships[other].name}"

    def _option(self, part: Part, station: str) -> Option:
        draft = self.draft
        chosen = part in draft.parts
        parts = draft.parts if chosen else draft.with_choice(part, station)
        chance, about, refusal = self._outlook(part, CrewOrders(parts, draft.target))
        if part.verb is Verb.COORDINATE:  # which always gives a point
            chance = ""
        return Option(
            str(part), self._label(part), chance, about, partial(draft.toggle, part, station), chosen, refusal
        )

    def ordered(self, station: str) -> list[Option]:
        """What a station has been told. A hint can name a ship in an order, which none of the choices does."""
        verbs = {part.verb for part in self.draft.choices[station]}
        return [self._option(part, station) for part in self.draft.parts if part.verb in verbs]

    def at(self, station: str) -> list[Option]:
        choices = self.draft.choices[station][:MOST_CHOICES]
        options = [self._option(part, station) for part in choices]
        options += [option for option in self.ordered(station) if option.id not in map(str, choices)]
        return [option for option in options if station in _ALWAYS_SHOWN or not option.barred]

    def at_the_guns(self) -> list[Option]:
        ship = self.ship
        options = [self._option(RELOAD, "gunner")] if ship.spent else []
        if self.draft.target is None:
            return options
        groups: dict[object, list[int]] = {}
        for number, mount in ship.working_mounts().items():
            groups.setdefault(number if len(ship.mount_hits) <= SINGLE_MOUNTS else mount, []).append(number)
        aims = self.draft.aims()
        return options + [self._mount_option(mounts, aims.get(mounts[0])) for mounts in groups.values()]

    def _mount_option(self, mounts: list[int], target: int | None) -> Option:
        draft = self.draft
        first = mounts[0]
        part = Part(Verb.FIRE, target=target, mounts=(first,))
        parts = (*draft.without(*GUNNERY), part) if target is None else draft.parts
        about = self._outlook(part, CrewOrders(parts, draft.target)).about
        rolls = self._odds_of(draft.orders)
        chance = in_percent(
            self.board, [each for each in rolls if each[0].action is Verb.FIRE and each[0].mount in mounts]
        )
        mount = self.ship.design.each_mount[first]
        label = f"{len(mounts)} × {mount.title}" if mounts[1:] else f"{mount.short_title.capitalize()} #{first + 1}"
        hands = (
            task.hand.person for task, _ in rolls if task.hand and task.action is Verb.FIRE and task.mount == first
        )
        gunner = next((self.ship.crew[each] for each in hands if each != COMPUTER), None)
        if gunner and gunner.named and not mounts[1:]:
            label = f"{gunner.name}, {label[:1].lower()}{label[1:]}"
        if target is None:
            label += ": holds"
        elif not chance:
            label += ": no shot"
        else:
            label += f": {chance}" if target == draft.target else f": {chance} at {self.board.ships[target].name}"
        press = partial(draft.aim_at_the_next, mounts)
        return Option(f"Mount {first + 1}", label, "", about, press, chosen=target is not None)

    def gunnery_in_words(self) -> tuple[str, str]:
        """What all the mounts are to do, and their chance."""
        aims = [target for target in self.draft.aims().values() if target is not None]
        mounts = len(self.ship.working_mounts())
        rolls = [each for each in self._odds_of(self.draft.orders) if each[0].action is Verb.FIRE]
        doings = []
        if aims:
            some = "" if len(aims) == mounts else f" {len(aims)} of {mounts}"
            names = [self.board.ships[target].name for target in dict.fromkeys(aims)]
            doings.append(f"fire{some} at {listed(names, 2)}")
        if self.draft.orders.find(Verb.RELOAD):
            doings.append("reload")
        chance = in_percent(self.board, rolls) or ("no shot" if aims else "")
        return sentence_case(", and ".join(doings) or ("hold fire" if mounts else "no working weapon")), chance

    @property
    def range_is_in_doubt(self) -> bool:
        return any(odds for task, odds in self._odds_of(self.draft.orders) if task.action is Verb.RANGE)
