"""After an attack's roll, the attacker spends its boons and the target's side spends its banes."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.engine import events
from game.engine.board import Decision
from game.rules.bands.narrative.board import NarrativeBoard, NarrativeTable
from game.rules.bands.narrative.classes import Weapon
from game.rules.bands.narrative.damage import critical_hit, harm, reasons_for_a_hit, strike_system, through
from game.rules.bands.narrative.orders import Verb
from game.rules.bands.narrative.sheet import Aim
from game.rules.offers import Action, Choice, Offer
from game.words import plural

COST = 2  # in boons or banes, of most things
JAM_COST = 3
DISABLES_AT = 3  # successes


class SpendBoons(Choice[NarrativeBoard], tag="spend-boons"):
    """The attacker spends what the roll has left, and then the damage is done."""

    KIND = "boons"

    target: int
    weapon: int
    successes: int
    boost: int
    boons: int
    breakthroughs: int
    pierce: int = 0
    linked: int = 0
    criticals: int = 0
    aimed: Aim | None = None

    def prompt(self, board: NarrativeBoard) -> str:
        left = []
        if self.boons:
            left.append(plural(self.boons, "boon"))
        if self.breakthroughs:
            left.append("a breakthrough")
        return f"spend {' and '.join(left)}."

    def offers(self, board: NarrativeBoard) -> Iterator[Offer]:
        ship = board.ships[self.ship]
        yield Offer("Spend", Action(Verb.DONE), "Spend no more.", self._land, again=False)
        if self.successes:
            yield from self._critical(board)
        if self.successes and self.boons >= COST:
            yield from self._more_damage(board)
        if self.boons >= COST and ship.taken("heat"):
            yield Offer("Spend", Action(Verb.COOL), "Two boons: shed 1 Heat.", self._cool, cost=COST, again=False)

    def _critical(self, board: NarrativeBoard) -> Iterator[Offer]:
        """Once a hit. It is not for sale against a ship that is out of control, which takes one anyway."""
        weapon = board.ships[self.ship].design.weapons[self.weapon]
        cost = 0 if self.breakthroughs else weapon.crit
        if not self.criticals and not board.ships[self.target].out_of_control and self.boons >= cost:
            about = f"For a breakthrough or {weapon.crit} boons: roll a Critical Hit."
            buy = partial(self._buy, cost, breakthroughs=0, criticals=1)
            yield Offer("Spend", Action(Verb.CRITICAL), about, buy, cost=cost, label="Critical Hit", again=False)

    def _more_damage(self, board: NarrativeBoard) -> Iterator[Offer]:
        enemy = board.ships[self.target]
        weapon = board.ships[self.ship].design.weapons[self.weapon]
        as_it_is = through(enemy, weapon, self._damage(weapon), self.pierce)
        at_most = through(enemy, weapon, self._damage(weapon), self.pierce + self.boons // COST)
        if at_most != as_it_is:
            about = "Two boons: ignore one more point of Armour."
            buy = partial(self._buy, COST, pierce=self.pierce + 1)
            yield Offer("Spend", Action(Verb.PIERCE), about, buy, cost=COST, again=False)
        if self.linked < weapon.linked:
            extra = sum(through(enemy, weapon, weapon.damage, self.pierce))
            about = f"Two boons: one more hit, for {extra} damage, and its Heat."
            buy = partial(self._buy, COST, linked=self.linked + 1)
            yield Offer("Spend", Action(Verb.LINKED), about, buy, cost=COST, amount=extra, again=False)

    def _damage(self, weapon: Weapon) -> int:
        return weapon.damage + self.successes - 1 + self.boost

    def _buy(self, cost: int, table: NarrativeTable, **changes: int) -> None:
        """Pay, and go on spending."""
        table.then(replace(self, boons=self.boons - cost, **changes))

    def _cool(self, table: NarrativeTable) -> None:
        ship = table.board.ships[self.ship]
        ship.mark("heat", -1)
        table.tell(events.Action(f"{ship.name} sheds 1 Heat."), self.ship)
        self._buy(COST, table)

    def _land(self, table: NarrativeTable) -> None:
        if not self.successes:
            return
        ship = table.board.ships[self.ship]
        enemy = table.board.ships[self.target]
        weapon = ship.design.weapons[self.weapon]
        criticals = self.criticals
        ship.mark("heat", weapon.heat * self.linked)
        aimed = self.aimed
        linked_hits = [weapon.damage] * self.linked
        for damage in (self._damage(weapon), *linked_hits):
            if enemy.out_of_control:
                criticals += 1
            enemy.mark("heat", 1 if enemy.screens_against(weapon) else 0)
            hull, system = through(enemy, weapon, damage, self.pierce)
            reasons = reasons_for_a_hit(enemy, weapon, damage, self.pierce) if table.logged else ()
            if aimed and hull + system:
                reasons += (f"aimed for the {aimed}",)
                strike_system(table, self.target, aimed)
                hull //= 2
                system += 1
            aimed = None  # a Linked hit lands anywhere
            harm(table, self.target, f"the {weapon.name}", hull, system, reasons)
        if weapon.disable and self.successes >= DISABLES_AT and enemy.fighting and enemy.works("drive"):
            enemy.offline.append("drive")
            text = f"{enemy.name}'s drive is down until the end of its next turn."
            table.tell(events.Damage(text, callout="Drive down", part="drive"), self.target)
        table.show(self.ship, self.target)
        for _ in range(criticals):
            critical_hit(table, self.ship, self.target)


class SpendBanes(Choice[NarrativeBoard], tag="spend-banes"):
    """The target's side spends the attacker's banes."""

    KIND = "banes"

    attacker: int
    weapon: int
    banes: int

    def run(self, table: NarrativeTable) -> Decision | None:
        """If the target is lost, another ship of its side chooses."""
        if self.banes < COST:
            return None
        board = table.board
        target = board.ships[self.ship]
        friends = [index for index in board.in_the_fight() if board.ships[index].side == target.side]
        if friends and not target.fighting:
            table.then(replace(self, ship=friends[0]))
            return None
        return super().run(table)

    def prompt(self, board: NarrativeBoard) -> str:
        return f"spend {board.ships[self.attacker].name}'s {self.banes} banes against it."

    def offers(self, board: NarrativeBoard) -> Iterator[Offer]:
        yield Offer("Spend", Action(Verb.HEAT), "Two banes: it gains 1 Heat.", self._heat, cost=COST, again=False)
        about = "Two banes: a Bane die on its next attack."
        yield Offer("Spend", Action(Verb.RATTLE), about, self._rattle, cost=COST, again=False)
        if self.banes >= JAM_COST and self.weapon not in board.ships[self.attacker].silenced:
            about = "Three banes: the weapon needs a reset."
            yield Offer("Spend", Action(Verb.JAM), about, self._jam, cost=JAM_COST, again=False)

    def _heat(self, table: NarrativeTable) -> None:
        table.board.ships[self.attacker].mark("heat", 1)
        self._pay(table, COST, "gains 1 Heat")

    def _rattle(self, table: NarrativeTable) -> None:
        table.board.ships[self.attacker].rattled += 1
        self._pay(table, COST, "is rattled")

    def _jam(self, table: NarrativeTable) -> None:
        table.board.ships[self.attacker].silenced.append(self.weapon)
        self._pay(table, JAM_COST, "has a jammed weapon", callout="Weapon jammed")

    def _pay(self, table: NarrativeTable, cost: int, words: str, callout: str = "") -> None:
        table.tell(events.Action(f"{table.board.ships[self.attacker].name} {words}.", callout=callout), self.attacker)
        table.then(replace(self, banes=self.banes - cost))
