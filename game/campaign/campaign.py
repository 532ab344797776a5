"""A campaign, as its file gives it."""

from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from game.content.catalogue import built_in_classes, find
from game.engine.ruleset import RuleSet
from game.engine.scenario import ShipClass
from game.engine.supplies import OPEN_SPACE
from game.fleet.skirmish import Crew
from game.people.skills import Post
from game.rules import RULE_SETS
from game.words import Name, Prose

MOST_JUMPS = 30
MOST_THREAT = 30

OWN, CONSORT, ENEMY = BERTHS = "own", "consort", "enemy"
"""In a campaign's battle these stand where a class would, for the ships that a run supplies."""

Credits = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Jump = Annotated[int, Meta(ge=1, le=MOST_JUMPS)]
Threat = Annotated[int, Meta(ge=1, le=MOST_THREAT)]
Shift = Annotated[int, Meta(ge=-MOST_THREAT, le=MOST_THREAT)]
Tons = Annotated[int, Meta(ge=0, le=100_000)]
Stores = dict[str, Annotated[int, Meta(ge=0, le=1000)]]
Names = Annotated[list[Name], Meta(max_length=500)]
Kind = Literal["escort", "hunt", "rescue", "blockade", "prize", "race", "battle"]


class StartingShip(Struct, frozen=True, kw_only=True):
    name: Name
    ship_class: str = field(name="class")
    about: Prose = ""
    hold: Tons | None = None  # by default, what its class carries
    stores: Stores = {}
    posts: Annotated[list[Post], Meta(min_length=1, max_length=12)] = field(
        default_factory=lambda: ["captain", "pilot", "sensors", "gunner", "engineer"]
    )


class Fleet(Struct, frozen=True, kw_only=True):
    """Enemies, to fill a battle's berths."""

    threat: Threat
    ships: Annotated[list[str], Meta(min_length=1, max_length=12)]
    crew: Crew = "regular"


class Setting(Struct, frozen=True, kw_only=True):
    """A battle with berths in it."""

    battle: dict[str, Any]  # the keys of a scenario
    terrains: Annotated[list[str], Meta(min_length=1, max_length=20)] = field(default_factory=lambda: [OPEN_SPACE])
    threat: Shift = 0

    def berths(self, kind: str) -> int:
        return sum(ship["class"] == kind for side in self.battle["sides"] for ship in side.get("ships", []))

    @property
    def has_enemies(self) -> bool:
        """Whether any are rolled for it."""
        return self.berths(ENEMY) > 0


class Contract(Setting, frozen=True, kw_only=True):
    title: Name
    kind: Kind = "battle"
    text: Prose = ""
    pay: Credits = 0
    idea: Name | None = None  # the title of the idea at whose jump it is first offered
    last_jump: Jump = MOST_JUMPS


class Idea(Struct, frozen=True):
    title: Name
    text: Prose


class Stranger(Struct, frozen=True, kw_only=True):
    title: Name
    text: Prose = ""
    reaction: Annotated[int, Meta(ge=-10, le=10)] = 0
    ships: Annotated[list[str], Meta(max_length=12)] = []  # by default, a fleet of the jump's threat


class Encounters(Struct, frozen=True, kw_only=True):
    chance: Annotated[float, Meta(ge=0, le=1)] = 0.4  # on each jump
    first_jump: Jump = 2
    strangers: Annotated[list[Stranger], Meta(min_length=1, max_length=100)]
    fight: Setting
    run: Setting

    @property
    def berths(self) -> int:
        """The most strangers that both battles have room for: the fight, and the run."""
        return min(self.fight.berths(ENEMY), self.run.berths(ENEMY))


class Refit(Struct, frozen=True, kw_only=True):
    title: Name
    about: Prose = ""
    price: Credits
    days: Annotated[int, Meta(ge=0, le=100)] = 1
    adds: dict[str, Any] = {}  # to the keys of the ship's class
    stores: Stores = {}  # added to its full loads
    hold: Tons = 0  # by default, what `adds` adds to the class's cargo


class Prices(Struct, frozen=True, kw_only=True):
    yard: Credits = 12_000  # a day
    hospital: Credits = 1_000  # a point of wounds
    recruit: Credits = 20_000  # a level of skill
    toll: Credits = 15_000  # these three are for each level of threat
    ransom: Credits = 40_000
    bounty: Credits = 20_000
    prize: Credits = 100_000  # for a class that `prizes` leaves out
    prizes: dict[str, Credits] = {}
    stores: dict[str, Credits] = {}  # for one of each; any other is free

    def of_store(self, store: str) -> int:
        return find(store, self.stores) or 0


class Campaign(Struct, frozen=True, kw_only=True, dict=True):
    """Once read, `classes` holds every class that it names, so it needs no other file."""

    version: Literal[1] = 1
    title: Name
    rules: str = "vector"
    opening: Prose = ""
    victory: Prose = "The run is won."
    defeat: Prose = "The run is over."
    credits: Credits = 100_000
    jumps: tuple[Jump, Jump] = (8, 10)  # the fewest and the most, with the last
    threat: tuple[Threat, Threat] = (1, 5)  # at the first jump, and at the last
    patience: Annotated[int, Meta(ge=1, le=1000)] = 10  # the days in port that add a level of threat
    flees_at: Annotated[float, Meta(ge=0, le=1)] = 0.45
    systems: Names = []  # the first is where a run starts, and the last where it ends
    people: Names = []
    enemies: Names = []
    prices: Prices = Prices()
    ships: Annotated[list[StartingShip], Meta(min_length=1, max_length=3)]
    fleets: Annotated[list[Fleet], Meta(min_length=1, max_length=200)]
    ideas: Annotated[list[Idea], Meta(max_length=MOST_JUMPS)] = []  # one for each of the first jumps
    contracts: Annotated[list[Contract], Meta(min_length=2, max_length=100)]
    finale: Contract
    encounters: Encounters | None = None
    refits: Annotated[list[Refit], Meta(max_length=50)] = []
    classes: dict[str, dict[str, Any]] = {}

    def __post_init__(self) -> None:
        if not 2 <= self.jumps[0] <= self.jumps[1]:
            raise ValueError("jumps is the fewest and then the most, and a route has at least 2")

    @property
    def rule_set(self) -> RuleSet[Any]:
        return RULE_SETS[self.rules]

    @cached_property
    def designs(self) -> dict[str, ShipClass]:
        """With the built-in classes, for a referee to add."""
        own = {name: msgspec.convert(data, self.rule_set.ship_class) for name, data in self.classes.items()}
        return built_in_classes(self.rules) | own

    @property
    def fleet_classes(self) -> set[str]:
        return {name for fleet in self.fleets for name in fleet.ships}

    def length_in_words(self) -> str:
        fewest, most = self.jumps
        return f"{fewest} to {most} jumps" if fewest < most else f"{most} jumps"

    def summary(self) -> dict[str, Any]:
        """For lists and `sideslip check`."""
        return {
            "title": self.title,
            "rules": self.rules,
            "length": self.length_in_words(),
            "ships": [each.name for each in self.ships],
            "contracts": len(self.contracts),
            "refits": len(self.refits),
        }

    def idea_at(self, jump: int) -> Idea | None:
        return self.ideas[jump - 1] if jump <= len(self.ideas) else None

    def contracts_at(self, jump: int) -> list[int]:
        """The numbers of those that suit a jump: the ones for its idea, or any once all are taught."""
        open_now = [(number, each) for number, each in enumerate(self.contracts) if jump <= each.last_jump]
        if idea := self.idea_at(jump):
            return [number for number, each in open_now if each.idea == idea.title]
        return [number for number, _ in open_now]
