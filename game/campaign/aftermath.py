"""What a battle leaves behind: damage, wounds, experience, pay, prizes and grudges."""

from typing import Any

from msgspec.structs import replace

from game.campaign import crew, encounters, port
from game.campaign.campaign import CONSORT, OWN
from game.campaign.run import Enemies, Run, Stage, rounded
from game.campaign.staging import US, in_berth, ransom
from game.engine.board import Status
from game.engine.condition import Condition
from game.engine.money import money
from game.engine.upkeep import roll
from game.fleet.skirmish import CREWS
from game.fleet.vessel import Vessel
from game.people.character import Character
from game.people.person import Person
from game.play.match import Match
from game.records.ending import why_it_ended
from game.words import listed, plural

SALVAGE = 0.5  # of a wreck's worth
REVIVAL = 7  # on 2d6

_BEATEN = (Status.DISABLED, Status.SURRENDERED, Status.CAPTURED)
_GONE = (Status.LEFT, Status.ESCAPED)


def settle(run: Run, battle: Match) -> None:
    """Take the result of the run's battle into it."""
    run.expect(Stage.BATTLE)
    Aftermath(run, battle).settle()


class Aftermath:
    def __init__(self, run: Run, battle: Match) -> None:
        own = in_berth(battle.scenario, OWN)
        assert run.fight and battle.result and own is not None
        self.run = run
        self.fight = run.fight
        self.battle = battle
        self.board = battle.board
        self.upkeep = battle.rules.upkeep
        self.at_the_start = battle.rules.set_up(battle.scenario).ships
        self.index = own
        self.ship = battle.board.ships[own]
        self.won = battle.result.winner == US
        self.enemy_has_the_field = not self.won and bool(self.board.sides_present() - {US})

    def settle(self) -> None:
        run = self.run
        self._tell_the_result()
        run.fight = None
        if loss := self._loss():
            self._end(Stage.LOST, loss)
            return
        self._take_stock()
        self._bring_home_the_crew()
        self._see_to_the_consort()
        self._pay_ransom()
        if self.won:
            self._collect()
        self._deal_with_the_enemy()
        if run.is_the_finale(self.fight):
            self._end(Stage.WON if self.won else Stage.LOST)
            return
        for service in (port.rescue, port.towing):
            if deal := service(run):
                port.go_through_with(run, deal)
        if self.fight.for_contract:
            run.stage = Stage.PORT
        else:
            encounters.go_to_the_contract(run)

    def _tell_the_result(self) -> None:
        run = self.run
        run.battles += 1
        if self.won:
            run.victories += 1
        assert self.board.result
        why = why_it_ended(self.board, self.battle.history.events)
        verdict = "won" if self.won else "drawn" if self.board.result.winner is None else "lost"
        run.note(f"{self.battle.scenario.title}: {verdict} in turn {self.board.turn}. {why}", self.fight.record)

    def _end(self, stage: Stage, why: str = "") -> None:
        run = self.run
        run.stage = stage
        run.note(f"{why} {run.campaign.victory if stage is Stage.WON else run.campaign.defeat}".strip())

    # Our own ships

    def _is_in_their_hands(self, ship: Any) -> bool:
        return self.enemy_has_the_field and (ship.status in _BEATEN or ship.side != US)

    def _loss(self) -> str:
        """How the ship was lost, if it was. One that surrenders is always let go, for whatever it can pay."""
        ship = self.ship
        price = ransom(self.run, self.fight.threat)
        if ship.status is Status.DESTROYED:
            return f"{ship.name} was destroyed."
        if ship.status is Status.REMOVED and ship.departure:
            return f"{ship.name} {ship.departure}, and was never seen again."
        if self._is_in_their_hands(ship) and ship.status is not Status.SURRENDERED and price > self.run.credits:
            return f"{ship.name} fell to the enemy, and there was not the {money(price)} to ransom it."
        return ""

    def _pay_ransom(self) -> None:
        run = self.run
        if self._is_in_their_hands(self.ship):
            run.pay(price := min(run.credits, ransom(run, self.fight.threat)))
            cargo = " and all its cargo" if run.cargo else ""
            run.cargo = {}
            run.note(f"The enemy let {self.ship.name} go for {money(price)}{cargo}.")

    def _state_of(self, index: int) -> Condition:
        """Its damage and its stores."""
        self.upkeep.refit(self.board, index)
        condition = self.upkeep.condition(self.board, index)
        return Condition(id=condition.id, damage=condition.damage, stores=condition.stores, full=condition.full)

    def _cargo_kept(self, index: int) -> float:
        return self.upkeep.cargo_kept(self.at_the_start[index], self.board.ships[index])

    def _take_stock(self) -> None:
        run = self.run
        state = self._state_of(self.index)
        run.ship.condition = replace(run.ship.condition, damage=state.damage, stores=state.stores)
        share = self._cargo_kept(self.index)
        kept = min(round(run.tons_aboard * share), run.room) if share < 1 else run.tons_aboard
        if lost := run.lose_cargo(run.tons_aboard - kept):
            run.note(f"Hits on the hold cost {_in_tons(lost)}.")

    def _find(self, name: str) -> Person | None:
        """One of the crew, on their own ship or on one that they have gone to."""
        others = range(len(self.board.ships)) if self.upkeep.people_change_ships else ()
        for index in (self.index, *others):
            ship = self.board.ships[index]
            people = () if ship.status is Status.DESTROYED else self.upkeep.people(self.board, index)
            for person in people:
                ours = not self.upkeep.people_change_ships or self.upkeep.side_of(ship, person) == US
                if ours and person.name == name:
                    return person
        return None

    def _revives(self, fallen: Character) -> bool:
        """The dying are frozen, and brought round afterwards with the best Medicine among the living."""
        living = [each for each in self.upkeep.own_people(self.board, self.index) if each.state != "dead"]
        medicine = max([0, *(each.level("medicine") for each in living)])
        return roll(self.run.dice("low berth", self.run.battles, fallen.name), 2) + medicine >= REVIVAL

    def _on_their_feet(self, character: Character, person: Person) -> Character:
        """The character with the wounds that they took as `person`, healed just enough to stand. Rads stay."""
        patient = replace(person, rads=0, trance=None)
        while self.upkeep.is_felled_by_wounds(patient):
            patient.heal(1)
        return replace(
            character,
            wounds=patient.wounds,
            further_wounds=patient.further_wounds,
            injuries=() if person.state == "dead" else person.injuries,
            rads=person.rads,
            state=None,
        )

    def _bring_home_the_crew(self) -> None:
        run = self.run
        people = list(run.ship.condition.people)
        dead: list[str] = []
        revived: list[str] = []
        wounded: list[str] = []
        promoted: list[str] = []
        for number, before in enumerate(people):
            person = self._find(before.name)
            if person is None or (person.state == "dead" and not self._revives(before)):
                dead.append(f"{before.name} ({before.duty})")
                people[number] = crew.deckhand_for(before, people)
                continue
            if person.state == "dead":
                revived.append(before.name)
            elif person.points_lost > crew.as_person(before).points_lost:
                wounded.append(before.name)
            after = people[number] = crew.season(run, self._on_their_feet(before, person), 2 if self.won else 1)
            if crew.level_of(after) > crew.level_of(before):
                promoted.append(f"{after.name} to {crew.skill_of(after.duty).capitalize()} {crew.level_of(after)}")
        crew.set_people(run, people)
        news = {"Killed": dead, "Saved by the low berths": revived, "Wounded": wounded, "Gained in skill": promoted}
        for heading, names in news.items():
            if names:
                run.note(f"{heading}: {listed(names, 8)}.")

    def _see_to_the_consort(self) -> None:
        run = self.run
        index = in_berth(self.battle.scenario, CONSORT)
        if index is None or run.consort is None:
            return
        ship = self.board.ships[index]
        if ship.status in (Status.DESTROYED, Status.REMOVED) or self._is_in_their_hands(ship):
            run.consort = None
            run.note(f"The consort {ship.name} was lost.")
        else:
            run.consort.condition = replace(self._state_of(index), name=ship.name)

    # Theirs

    def _collect(self) -> None:
        run = self.run
        if self.fight.pay:
            repaid = run.earn(self.fight.pay)
            earned = f"Earned {money(self.fight.pay)}{'' if self.fight.for_contract else ' in bounty'}"
            run.note(f"{earned}, of which the yard took {money(repaid)}." if repaid else f"{earned}.")
        ships = enumerate(self.board.ships[: len(self.at_the_start)])
        beaten = [index for index, ship in ships if ship.side != US and ship.status in _BEATEN]
        left = max(map(self._cargo_kept, beaten), default=0)  # their cargo is in whichever hold came through best
        for goods, tons in self.fight.plunder.items():
            if taken := min(round(tons * left), run.free_tons):
                run.stow(goods, taken, 0)
                run.note(f"Took {_in_tons({goods: taken})}.")

    def _deal_with_the_enemy(self) -> None:
        """Prizes and wrecks go to whoever has the field. A class that is worth nothing is neither.

        Of the enemies that were rolled, any that fled will be back.
        """
        run = self.run
        ours_is_the_field = self.board.sides_present() == {US} or (self.won and self.ship.status not in _GONE)
        fled: dict[str, str] = {}
        for index, (side, entry) in enumerate(self.battle.scenario.entries()):
            ship = self.board.ships[index]
            if side == US or ship.status is Status.DESTROYED:
                continue
            is_ours = ours_is_the_field and port.worth(run, entry.ship_class, 1) > 0
            if is_ours and ship.status is Status.DISABLED:
                run.credits += (price := rounded(SALVAGE * port.worth(run, entry.ship_class, 0)))
                run.note(f"Stripped the wreck of {ship.name} for {money(price)}.")
            elif is_ours and (ship.status in _BEATEN or ship.side == US):
                run.prizes.append(Vessel.of(ship.name, entry.ship_class, ship.design, self._state_of(index)))
                run.note(f"Took {ship.name} as a prize.")
            elif ship.status in _GONE and ship.name in self.fight.enemies.names:
                fled[ship.name] = entry.ship_class
        if fled and not self.fight.enemies.returning:
            self._bear_a_grudge(fled)

    def _bear_a_grudge(self, fled: dict[str, str]) -> None:
        run = self.run
        earlier = run.rivals or Enemies(names=[], classes=[])
        better = CREWS[min(len(CREWS) - 1, CREWS.index(self.fight.enemies.crew) + 1)]
        run.rivals = Enemies(
            names=[*earlier.names, *fled], classes=[*earlier.classes, *fled.values()], crew=better, returning=True
        )
        run.note(f"{listed(list(fled))} got away, and will not forget us.")


def _in_tons(cargo: dict[str, int]) -> str:
    return listed([f"{plural(tons, 'ton')} of {goods}" for goods, tons in cargo.items()])
