"""A skirmish while it is being built: its fleets and their points, chance encounters, evening up and undo."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from game.content.catalogue import built_in_classes, duel_of, load_scenario, name_of_file, own_folder, own_ships
from game.content.pirates import pirate_classes
from game.engine.dice import fresh_seed
from game.engine.scenario import ShipClass
from game.errors import Refusal
from game.fleet.bouts import Bout
from game.fleet.encounter import roll_encounter
from game.fleet.evening import Evening, Finding
from game.fleet.likeness import nearest_built_in, ratings_with
from game.fleet.raids import PirateSearch, raid_on
from game.fleet.skirmish import PRIZE, RAID, Force, Skirmish, boarders, stock_classes
from game.rules import RULE_SETS
from game.words import plural

ENCOUNTERS = 10_000  # that the dice choose among


def _classes_under(rules: str) -> dict[str, ShipClass]:
    own = {name_of_file(path, rules): design for path, design in own_ships(own_folder(), rules).items()}
    return stock_classes(rules) | own


def _duel_under(rules: str) -> Skirmish:
    return Skirmish(rules, [Force([entry.ship_class]) for _, entry in load_scenario(duel_of(rules)).entries()])


class Builder:
    """A change that is refused, as for a broken ship file, changes nothing."""

    def __init__(self, notify: Callable[[str], object]) -> None:
        """`notify` is told whatever the builder does unasked, and how evening up ends."""
        self.notify = notify
        self._earlier: list[Skirmish] = []
        self._players = ["captain"] * 2  # in the battles that even a match up
        self._strangers: Force | None = None  # the last fleet that the game chose for Red
        self._take_up(_duel_under("vector"), _classes_under("vector"))

    def _take_up(self, skirmish: Skirmish, classes: dict[str, ShipClass] | None = None) -> None:
        if classes is None:
            classes = self.classes if skirmish.rules == self.skirmish.rules else _classes_under(skirmish.rules)
        stock = stock_classes(skirmish.rules)
        own = {name: design for name, design in classes.items() if design != stock.get(name)}
        skirmish = replace(skirmish, own=own)
        self.scenario = skirmish.scenario()
        self.skirmish: Skirmish = skirmish
        self.classes: dict[str, ShipClass] = classes  # the built-in ones and the player's own
        self.rated = ratings_with(skirmish.rules, classes)
        self.evening: Evening | None = None  # while Red's fleet is being evened up
        self._bout: Bout | None = None
        self.given_up: Evening | None = None  # the search that led here, if it ran out of time

    def _go_on_to(self, skirmish: Skirmish, classes: dict[str, ShipClass] | None = None) -> None:
        before = self.skirmish
        self._take_up(skirmish, classes)
        self._earlier.append(before)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def undo(self) -> None:
        self._take_up(self._earlier.pop())

    def follow_the_hangar(self) -> None:
        """Take up any changes to the player's own ships. If one in a fleet has gone, begin again."""
        rules = self.skirmish.rules
        classes = _classes_under(rules)
        if not all(name in classes for force in self.skirmish.forces for name in force.ships):
            self._earlier = []
            self._take_up(_duel_under(rules), classes)
        elif classes != self.classes:
            self._take_up(self.skirmish, classes)

    @property
    def points(self) -> list[int]:
        return [self.rated.points(force) for force in self.skirmish.forces]

    # Choosing

    def choose_rules(self, rules: str) -> None:
        if rules != self.skirmish.rules:
            self._go_on_to(_duel_under(rules))

    def choose_terrain(self, terrain: str) -> None:
        self._go_on_to(replace(self.skirmish, terrain=terrain))

    def choose_objective(self, objective: str) -> None:
        """Strangers who were peaceful then fight, and a briefing that no longer holds is dropped."""
        skirmish = self.skirmish
        forces = list(skirmish.forces)
        red_was_rolled = forces[1:] == [self._strangers]
        if objective in (PRIZE, RAID) and not skirmish.lacks_red:
            forces[1] = self._with_marines(forces[1])
        briefing = skirmish.briefing if skirmish.peaceful is None and skirmish.objective != RAID else ""
        self._go_on_to(replace(skirmish, forces=forces, objective=objective, peaceful=None, briefing=briefing))
        if red_was_rolled:
            self._even_up_the_strangers()

    def _boarders(self) -> list[str]:
        staging = RULE_SETS[self.skirmish.rules].staging
        return [name for name, design in self.classes.items() if staging.can_board(design)]

    def _with_marines(self, force: Force) -> Force:
        """A fleet that has none changes its first ship for the boarder that is nearest in price."""
        if force.boarders or set(force.ships) & set(self._boarders()):
            return force
        first, *others = force.ships
        prices = self.rated.prices
        boarder = min(boarders(self.skirmish.rules), key=lambda name: abs(prices[name] - prices[first]))
        self.notify(f"Red had no marines, so its first ship is now of the {self.classes[boarder].title} class.")
        return replace(force, ships=[boarder, *others])

    def _put_fleets(self, side: int, *fleets: Force, names: dict[tuple[int, int], str] | None = None) -> None:
        """Put any number of fleets in the place of one side's. The ships keep their names, unless given `names`."""
        forces = self.skirmish.forces
        names = self.skirmish.names if names is None else names
        self._go_on_to(replace(self.skirmish, forces=[*forces[:side], *fleets, *forces[side + 1 :]], names=names))

    def add_side(self) -> None:
        """Its fleet is like the last side's."""
        self._put_fleets(len(self.skirmish.forces), self.skirmish.forces[-1])

    def remove_side(self, side: int) -> None:
        names = {
            (other - 1 if other > side else other, number): name
            for (other, number), name in self.skirmish.names.items()
            if other != side
        }
        self._put_fleets(side, names=names)

    def choose_boarders(self, side: int, count: float) -> None:
        if count != int(count):
            raise Refusal("A boarding party is a whole number of people.")
        self._put_fleets(side, replace(self.skirmish.forces[side], boarders=int(count)))

    def choose_crew(self, side: int, crew: str) -> None:
        self._put_fleets(side, replace(self.skirmish.forces[side], crew=crew))

    def choose_class(self, side: int, number: int, kind: str) -> None:
        """The number after a fleet's last adds a ship. One of the player's own brings its own name."""
        force = self.skirmish.forces[side]
        names = dict(self.skirmish.names)
        if kind in self.skirmish.own:
            names.pop((side, number), None)
        ships = [*force.ships[:number], kind, *force.ships[number + 1 :]]
        self._put_fleets(side, replace(force, ships=ships), names=names)

    def add_ship(self, side: int) -> None:
        """It is of the same class as the fleet's last."""
        ships = self.skirmish.forces[side].ships
        self.choose_class(side, len(ships), ships[-1])

    def remove_ship(self, side: int, number: int) -> None:
        force = self.skirmish.forces[side]
        names = {
            (owner, other - 1 if owner == side and other > number else other): name
            for (owner, other), name in self.skirmish.names.items()
            if (owner, other) != (side, number)
        }
        self._put_fleets(side, replace(force, ships=force.ships[:number] + force.ships[number + 1 :]), names=names)

    def name_ship(self, side: int, number: int, name: str) -> None:
        """With no name, it has its usual one again. A search for an even match goes on."""
        search = self.evening, self._bout
        self._go_on_to(replace(self.skirmish, names=self.skirmish.names | {(side, number): name}))
        self.evening, self._bout = search

    # Encounters

    def meet(self, number: int | None = None) -> None:
        """Roll an encounter, or bring one back by its number. Blue's fleet stays if it has a ship of the player's."""
        self._meet(self.skirmish.rules, self.classes, self.skirmish.forces[0], number)

    def meet_with(self, rules: str, ship: Path) -> None:
        """Begin again, with an encounter for one of the player's own ships."""
        self._meet(rules, _classes_under(rules), Force([name_of_file(ship, rules)]), None)
        self._earlier = []

    def _blues_names(self) -> dict[tuple[int, int], str]:
        return {(side, number): name for (side, number), name in self.skirmish.names.items() if side == 0}

    def meet_a_pirate(self) -> None:
        """Blue's fleet stays, and `update` looks for the pirate that is a fair match for it."""
        self._go_on_to(replace(raid_on(self.skirmish.rules, self.skirmish.forces[0]), names=self._blues_names()))
        self.even_up(of_strangers=True)

    def meet_nobody(self) -> None:
        """Blue's fleet stays, in open space, and Red's is left for the player to choose."""
        self._go_on_to(Skirmish(self.skirmish.rules, [self.skirmish.forces[0], Force([])], names=self._blues_names()))

    def _meet(self, rules: str, classes: dict[str, ShipClass], ours: Force, number: int | None) -> None:
        seed = fresh_seed() % ENCOUNTERS if number is None else number
        like = [name if name in built_in_classes(rules) else nearest_built_in(classes[name]) for name in ours.ships]
        if like == ours.ships:
            self._go_on_to(roll_encounter(rules, seed), classes)
        else:
            self._go_on_to(roll_encounter(rules, seed, ours, Force(like, ours.crew)), classes)
        self._even_up_the_strangers()

    # Evening up

    def even_up(self, of_strangers: bool = False) -> None:
        """From now on, `update` looks for a fleet for Red. There must be just two sides."""
        skirmish = self.skirmish
        red = skirmish.forces[1]
        if skirmish.objective == RAID and len(red.ships) == 1 and red.ships[0] in pirate_classes(skirmish.rules):
            self.evening = PirateSearch(skirmish, self.rated, self._players, of_strangers=of_strangers)
        else:
            needs_marines = skirmish.objective in (PRIZE, RAID) and not red.boarders
            marines = self._boarders() if needs_marines else []
            self.evening = Evening(skirmish, self.rated, self._players, marines, of_strangers)
        self._bout = None
        self.given_up = None

    def keep_looking(self) -> None:
        assert self.given_up
        self.evening = self.given_up
        self.given_up = None
        self.evening.keep_looking()

    def _even_up_the_strangers(self) -> None:
        """The dice choose by the ratings alone, which know nothing of the objective, the terrain or a ship's scars."""
        self._strangers = self.skirmish.forces[1]
        self.even_up(of_strangers=True)

    def stop_evening(self) -> None:
        self.evening = None

    def update(self, players: Sequence[str]) -> bool:
        """Go on evening up, for these computer players, and return whether there is anything new to show."""
        if self.evening and self.evening.players != list(players):
            self._players = list(players)
            self.even_up(self.evening.of_strangers)
        evening = self.evening
        if evening is None or (self._bout and not self._bout.is_done):
            return False
        if self._bout:
            self.evening = None  # in case the battles were refused
            evening.take(self._bout.tally())
        if evening.finding:
            self._settle(evening)
        else:
            self._bout = Bout(evening.skirmish.scenario(), players, evening.seeds)
            self.evening = evening
        return True

    def _settle(self, evening: Evening) -> None:
        """One Undo takes back strangers together with their evening up."""
        self.evening = None
        self._bout = None
        if evening.red != self.skirmish.forces[1]:
            go_on = self._take_up if evening.of_strangers else self._go_on_to
            go_on(replace(evening.skirmish, names=self.skirmish.names))
            self._strangers = evening.red
        self.given_up = None if evening.finding is Finding.EVEN else evening
        if evening.finding is Finding.EVEN:
            fleet = ", ".join(self.classes[name].title.lower() for name in evening.red.ships)
            article = "one " if len(evening.red.ships) == 1 else ""
            has_a_party = evening.red.boarders and self.skirmish.takes_boarders(1)
            party = f" and {plural(evening.red.boarders, 'boarder')}" if has_a_party else ""
            self.notify(f"The match is even. Red has {article}{fleet}, with {evening.red.crew} crews{party}.")
        elif evening.finding is Finding.ONLY_A_COPY:
            self.notify("No other fleet proved even in the time, so Red has the same as Blue.")
        else:
            self.notify("No even match was found. This one came nearest: see its odds, or change Blue's fleet.")
