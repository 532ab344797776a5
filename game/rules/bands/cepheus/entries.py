"""What a Cepheus ship's record sheet says, on a screen and on paper."""

from collections import Counter, defaultdict
from functools import partial

from game.engine.glossary import meaning
from game.engine.sheets import Entry, Section, Sheet, Soundness, Tally, left_in_words, store_entry, track_entry
from game.engine.upkeep import Gauge
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.damage import EFFECTS
from game.rules.bands.cepheus.sheet import DESTROYED, DISABLED, STATES, SYSTEMS, CepheusShip
from game.rules.bands.cepheus.upkeep import CepheusUpkeep
from game.rules.bands.entries import track_sheet
from game.rules.boarding.parties import people_as_they_stand
from game.words import plural, sentence_case

LISTED_MOUNTS = 8  # a ship with more has an entry for each kind
_about = partial(meaning, "cepheus")
_UPKEEP = CepheusUpkeep()


def record_sheet(board: CepheusBoard, index: int) -> Sheet:
    ship = board.ships[index]
    layers = [
        track_entry(name, full - getattr(ship, name), full, _about(name)) for name, full in ship.design.layers.items()
    ]
    systems = [_system(ship, name) for name in SYSTEMS if ship.design.has(name) or ship.hits.get(name)]
    sections = [
        Section("Flying", _flying(ship)),
        Section("Weapons", _mounts(ship)),
        Section("Systems", systems),
        Section("Stores", _stores(ship)),
        Section("Ship and crew", [*_crew(board, index), *_build(ship)]),
    ]
    return track_sheet(board, index, layers, sections)


def _flying(ship: CepheusShip) -> list[Entry]:
    rated = ship.design.thrust
    thrust = str(rated) if ship.thrust == rated else left_in_words(ship.thrust, rated)
    return [
        Entry("Thrust", thrust, about=_about("thrust")),
        Entry("Speed", str(ship.speed), about=_about("speed")),
        Entry("Initiative", str(ship.initiative), about=_about("initiative")),
        Entry("Reactions", str(ship.reactions), about=_about("thrust")),
    ]


def _effects(part: str) -> str:
    first, second, third = EFFECTS[part]
    return f"First hit: {first}. Second: {second}. Third: {third}."


def _soundness(hits: int, out: bool) -> Soundness:
    if out:
        return Soundness.OUT
    return Soundness.DAMAGED if hits else Soundness.SOUND


def _system(ship: CepheusShip, name: str) -> Entry:
    hits = ship.hits.get(name, 0)
    full = DESTROYED * ship.copies(name)
    title = sentence_case(name)
    return Entry(
        title,
        ship.state_of(name),
        max(0, 1 - hits / full),
        _soundness(hits, ship.is_out(name)),
        f"{left_in_words(max(0, full - hits), full, 'hits')}. {_effects(name)}",
        tallies=(Tally(title, full, hits, unit="hits"),),
    )


def _mounts(ship: CepheusShip) -> list[Entry]:
    mounts = ship.design.each_mount
    tallies = [
        Tally(f"Mount {number + 1}", DESTROYED, hits, mounts[number].title, unit="hits")
        for number, hits in enumerate(ship.mount_hits)
    ]
    entries = []
    if len(mounts) <= LISTED_MOUNTS:
        for number, hits in enumerate(ship.mount_hits):
            name = sentence_case(ship.mount_name(number))
            state = STATES[hits] if hits else "sound"
            soundness = _soundness(hits, hits >= DISABLED)
            entries.append(
                Entry(name, state, 1 - hits / DESTROYED, soundness, _about("mounts"), tallies=(tallies[number],))
            )
    else:
        kinds = defaultdict(list)
        for mount, tally in zip(mounts, tallies, strict=True):
            kinds[mount.title].append(tally)
        entries = [_kind_of_mount(title, alike) for title, alike in kinds.items()]
    if ship.spent:
        entries.append(Entry("To reload", plural(len(ship.spent), "weapon"), about=_about("reload")))
    return entries


def _kind_of_mount(title: str, mounts: list[Tally]) -> Entry:
    working = sum(each.gone < DISABLED for each in mounts)
    hit = sum(each.gone > 0 for each in mounts)
    damaged = hit - (len(mounts) - working)
    return Entry(
        sentence_case(title),
        left_in_words(working, len(mounts)),
        working / len(mounts),
        _soundness(hit, not working),
        f"Damaged but working: {damaged}. {_about('mounts')}" if damaged else _about("mounts"),
        tallies=tuple(mounts),
    )


def _stores(ship: CepheusShip) -> list[Entry]:
    """The craft are those that are ready to launch, whether or not they have flown before."""
    craft = {name: Gauge(ready, ship.design.craft.get(name, 0)) for name, ready in ship.craft.items()}
    return [
        store_entry(name.replace("-", " "), gauge, _about("stores"), "" if gauge.whole else "tons")
        for name, gauge in (_UPKEEP.stores(ship) | craft).items()
        if gauge.now or gauge.full
    ]


def _crew(board: CepheusBoard, index: int) -> list[Entry]:
    crew = people_as_they_stand(board, index)
    able = Counter([person.post for person in crew if person.able])
    posts = ", ".join(
        f"{post} {count}" if able[post] == count else f"{post} {able[post]} of {count}"
        for post, count in Counter([person.post for person in crew]).items()
    )
    return [
        Entry("Crew", f"{able.total()} of {len(crew)} able", detail=sentence_case(posts)),
        Entry("Skill of the unnamed crew", str(board.ships[index].skill)),
    ]


def _build(ship: CepheusShip) -> list[Entry]:
    design = ship.design
    entries = [
        Entry("Size", plural(design.tons, "ton")),
        Entry("Jump", str(design.jump)),
        Entry("Electronics", design.electronics),
    ]
    if fitted := [*design.screens, *design.fittings]:
        entries.append(Entry("Fitted", detail=sentence_case(", ".join(fitted))))
    return entries
