"""Attacks, the defences against them, and the spending of boons and banes."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from game.engine import events
from game.engine.board import Decision
from game.rules.bands.narrative.classes import BANDS, Weapon
from game.rules.bands.narrative.damage import critical_hit, harm
from game.rules.bands.narrative.dice import AVERAGE, EASY, HARD, SEVERE, Pool, roll_pool, tell_roll
from game.rules.bands.narrative.sheet import NarrativeBoard, NarrativeShip, NarrativeTable
from game.rules.bands.narrative.stations import Post, Task, assisted, with_ai
from game.rules.bands.offers import Choice, Offer

DIFFICULTY = (EASY, AVERAGE, AVERAGE, HARD, SEVERE, SEVERE)  # by band
SCREENED = ("beam", "plasma")
DISABLES_AT, SMALLER_BY, COST = 3, 2, 2


def attack(board: NarrativeBoard, index: int, target: int, weapon: Weapon) -> Task:
    ship, enemy = board.ships[index], board.ships[target]
    handling = ship.design.handling * (weapon.mount == "fore")
    boons = {"handling": max(0, handling), "accurate": weapon.accurate, "lock": int(ship.locked == target)}
    banes = {
        "deflection": enemy.deflection(board.facing(target, index)),
        "screens": enemy.screens * (weapon.kind in SCREENED),
        "ECM": enemy.design.ecm * weapon.guided,
        "its evasion": int(enemy.evasive),
        "our evasion": int(ship.evading),
        "handling": max(0, -handling),
        "heat": int(ship.hot),
        "scale": int(ship.design.scale - enemy.design.scale >= SMALLER_BY),
        "rattled": ship.rattled,
    }
    return Task(f"the {weapon.name}", DIFFICULTY[board.band(index, target)], boons, banes)


def through(enemy: NarrativeShip, weapon: Weapon, damage: int, pierce: int = 0) -> tuple[int, int]:
    """The Hull and System Damage of a hit."""
    armour = max(0, enemy.design.armour - weapon.pierce - pierce)
    screens = enemy.screens * (weapon.kind in SCREENED)
    return max(0, damage - armour - screens), max(0, weapon.system - armour // (2 if weapon.kind == "ion" else 1))


def _point_defence(ship: NarrativeShip, weapon: Weapon) -> Pool | None:
    """The round's one roll, if it is still to be made."""
    if ship.intercepts is not None or not ship.design.point_defence or ship.out_of_control:
        return None
    pool = Pool("point defence", ship.design.point_defence, 0, HARD if weapon.kind == "torpedo" else AVERAGE)
    return with_ai(pool) if assisted(ship, "defence") else pool


class Gunnery(Post):
    def offers(self) -> Iterator[Offer]:
        board, ship = self.board, self.ship
        for number, weapon in enumerate(ship.design.weapons):
            left, facing = weapon.ammunition - ship.shots.count(number), board.facing(self.index, self.target)
            barred = self.bar(
                (f"fire {number + 1}" in ship.done, "each weapon fires once a round"),
                (number in ship.silenced, "it needs a reset"),
                (weapon.ammunition and not left, "it has no ammunition left"),
                (weapon.mount not in ("turret", facing), f"the target is in the {facing} facing"),
                (board.band(self.index, self.target) > BANDS.index(weapon.range), f"it reaches {weapon.range} range"),
            )
            pool, label = self.pool(attack(board, self.index, self.target, weapon)), weapon.name
            if pool and weapon.guided:
                defence = _point_defence(self.enemy, weapon)
                pool = replace(pool, unopposed=1 - (defence.chance() if defence else bool(self.enemy.intercepts_left)))
            label += f" ({left})" * bool(weapon.ammunition)
            yield Offer("Gunnery", f"fire {number + 1}", f"{weapon}.", partial(self._fire, number), pool, barred, label)

    def _fire(self, number: int, table: NarrativeTable) -> None:
        ship, weapon = self.ship, self.ship.design.weapons[number]
        task = attack(self.board, self.index, self.target, weapon)  # before its own Heat
        ship.mark("heat", weapon.heat)
        ship.drawn += weapon.heat
        ship.shots += [number] * bool(weapon.ammunition)
        if weapon.guided and self._intercepted(table, weapon):
            self.spend()
            table.tell(
                events.Action(f"{self.enemy.name} shoots down {ship.name}'s {weapon.kind}."), self.target, self.index
            )
            return
        outcome = self.roll(table, task)
        boost, ship.boost, ship.rattled = ship.boost, 0, 0
        text = f"{ship.name} {'hits' if outcome.successes else 'misses'} {self.enemy.name} with its {weapon.name}"
        tell_roll(table, events.Shot, text, outcome, self.index, self.target)
        boons, breakthroughs = max(0, outcome.boons), outcome.breakthroughs
        table.then(
            SpendBoons(self.index, self.target, number, outcome.successes, boost, boons, breakthroughs),
            SpendBanes(self.target, self.index, number, -outcome.boons),
        )

    def _intercepted(self, table: NarrativeTable, weapon: Weapon) -> bool:
        """One roll a round, and each net success stops an attack."""
        enemy = self.enemy
        if pool := _point_defence(enemy, weapon):
            outcome = roll_pool(table, self.target, pool)
            enemy.intercepts, enemy.channels = outcome.successes, enemy.channels + assisted(enemy, "defence")
            tell_roll(table, events.Reaction, f"{enemy.name}'s point defence fires", outcome, self.target)
        if not enemy.intercepts_left:
            return False
        enemy.intercepts = enemy.intercepts_left - 1
        return True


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

    def prompt(self, board: NarrativeBoard) -> str:
        left = [f"{self.boons} boon{'s' * (self.boons > 1)}"] * bool(self.boons) + ["a breakthrough"] * bool(
            self.breakthroughs
        )
        return f"spend {' and '.join(left)}."

    def offers(self, board: NarrativeBoard) -> Iterator[Offer]:
        ship, enemy = board.ships[self.ship], board.ships[self.target]
        weapon, paid = ship.design.weapons[self.weapon], replace(self, boons=self.boons - COST)
        yield Offer("Spend", "done", "Spend no more.", self._land, again=False)
        wanted = self.successes and not (self.criticals or enemy.out_of_control)  # then it is one anyway
        if wanted and (self.breakthroughs or self.boons >= weapon.crit):
            after = (
                replace(self, breakthroughs=0) if self.breakthroughs else replace(self, boons=self.boons - weapon.crit)
            )
            about = f"For a breakthrough or {weapon.crit} boons: roll a Critical Hit."
            yield self._offer("critical", "Critical Hit", about, replace(after, criticals=1))
        if self.boons < COST:
            return
        now, best = (through(enemy, weapon, self._damage(weapon), self.pierce + n) for n in (0, self.boons // COST))
        if self.successes and best != now:
            about = "Two boons: ignore one more point of Armour."
            yield self._offer("pierce", "Pierce", about, replace(paid, pierce=self.pierce + 1))
        if self.successes and self.linked < weapon.linked:
            about, extra = "Two boons: one more hit, and its Heat.", through(enemy, weapon, weapon.damage, self.pierce)
            yield self._offer("linked", f"Linked: +{sum(extra)}", about, replace(paid, linked=self.linked + 1))
        if ship.taken("heat"):
            yield Offer("Spend", "cool", "Two boons: shed 1 Heat.", paid._cool, label="Cool: −1 Heat", again=False)

    def _damage(self, weapon: Weapon) -> int:
        return weapon.damage + self.successes - 1 + self.boost

    def _offer(self, order: str, label: str, about: str, after: "SpendBoons") -> Offer:
        return Offer("Spend", order, about, lambda table: table.then(after), label=label, again=False)

    def _cool(self, table: NarrativeTable) -> None:
        table.board.ships[self.ship].mark("heat", -1)
        table.tell(events.Action(f"{table.board.ships[self.ship].name} sheds 1 Heat."), self.ship)
        table.then(self)

    def _land(self, table: NarrativeTable) -> None:
        if not self.successes:
            return
        ship, enemy = table.board.ships[self.ship], table.board.ships[self.target]
        weapon = ship.design.weapons[self.weapon]
        criticals = self.criticals
        ship.mark("heat", weapon.heat * self.linked)
        for damage in (self._damage(weapon), *[weapon.damage] * self.linked):
            if enemy.out_of_control:
                criticals += 1
            enemy.mark("heat", bool(enemy.screens) and weapon.kind in SCREENED)
            harm(table, self.target, f"the {weapon.name}", *through(enemy, weapon, damage, self.pierce))
        if weapon.disable and self.successes >= DISABLES_AT and enemy.fighting and enemy.works("drive"):
            enemy.offline.append("drive")
            table.tell(events.Damage(f"{enemy.name}'s drive is down until the end of its next turn."), self.target)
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
        board, target = table.board, table.board.ships[self.ship]
        friends = [index for index in board.in_the_fight() if board.ships[index].side == target.side]
        if friends and not target.fighting:
            table.then(replace(self, ship=friends[0]))
            return None
        return super().run(table)

    def prompt(self, board: NarrativeBoard) -> str:
        return f"spend {board.ships[self.attacker].name}'s {self.banes} banes against it."

    def offers(self, board: NarrativeBoard) -> Iterator[Offer]:
        spends = {
            "heat": (COST, "Two banes: it gains 1 Heat."),
            "rattle": (COST, "Two banes: a Bane die on its next attack."),
            "jam": (COST + 1, "Three banes: the weapon needs a reset."),
        }
        for order, (cost, about) in spends.items():
            if self.banes >= cost and (order != "jam" or self.weapon not in board.ships[self.attacker].silenced):
                yield Offer("Spend", order, about, partial(self._spend, order, cost), again=False)

    def _spend(self, order: str, cost: int, table: NarrativeTable) -> None:
        ship = table.board.ships[self.attacker]
        ship.mark("heat", order == "heat")
        ship.rattled += order == "rattle"
        ship.silenced += [self.weapon] * (order == "jam")
        words = {"heat": "gains 1 Heat", "rattle": "is rattled", "jam": "has a jammed weapon"}[order]
        table.tell(events.Action(f"{ship.name} {words}."), self.attacker)
        table.then(replace(self, banes=self.banes - cost))
