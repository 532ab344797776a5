"""First aid, surgery and the healing of Cepheus crews between fights."""

from collections.abc import Sequence
from functools import partial

from game.engine.checks import Check
from game.engine.money import Charge, money
from game.engine.stay import Stay, Treatment
from game.engine.upkeep import CARE_IN_PORT, Healing
from game.people.person import EDU, END, Person, characteristic_dm
from game.rules.bands.cepheus.tasks import SUCCESS
from game.words import listed, plural

AID_ON_ONESELF = -2
SURGERY_ON_ONESELF = -4
PROMPTLY = 2  # times the Effect, for surgery and for first aid within five minutes
MEDICAL_CARE = 2  # points a day, before the patient's End DM and the doctor's Medicine
OPERATION = 5_000  # credits, to a port's surgeon


def _best_check(name: str, patient: Person, crew: Sequence[Person], on_oneself: int) -> Check | None:
    """Return the check of whoever has the best chance, and of two who are as good, a character's."""
    checks = []
    for medic in crew:
        if medic.able:
            modifiers = medic.modifiers("medicine", EDU) | {"on oneself": on_oneself if medic is patient else 0}
            checks.append(Check(f"{name} {patient.name}", SUCCESS, modifiers, who=medic))
    return max(checks, key=lambda check: (check.bonus, bool(check.who and check.who.named)), default=None)


def _medic(check: Check) -> str:
    return check.who.name if check.who else "The port's surgeon"


def _restore(patient: Person, points: int) -> str:
    """Heal someone, and say how much."""
    points = min(points, patient.points_lost)
    if points <= 0:
        return "nothing is restored"
    patient.heal(points)
    return f"{plural(points, 'point')} restored, now {patient.wounds_in_words()}"


def _give_first_aid(patients: Sequence[Person], crew: Sequence[Person], times: int, stay: Stay) -> None:
    for patient in patients:
        if check := _best_check("first aid to", patient, crew, AID_ON_ONESELF):
            roll = stay.attempt(check)
            outcome = _restore(patient, times * roll.margin)
            stay.tell(f"{_medic(check)} gives first aid to {patient.name}: {outcome}.", roll)


def _surgery_check(patient: Person, crew: Sequence[Person], in_port: bool) -> Check | None:
    """A port's surgeon operates unless one of the crew is as good."""
    own = _best_check("surgery on", patient, crew, SURGERY_ON_ONESELF)
    if in_port and (own is None or own.bonus < CARE_IN_PORT):
        return Check(f"surgery on {patient.name}", SUCCESS, {"the port's medicine": CARE_IN_PORT})
    return own


def _operate(patients: Sequence[Person], crew: Sequence[Person], stay: Stay) -> None:
    for patient in patients:
        if check := _surgery_check(patient, crew, stay.in_port):
            roll = stay.attempt(check)
            if roll.success:
                outcome = _restore(patient, PROMPTLY * roll.margin)
            else:
                patient.wound(-roll.margin)
                outcome = f"{plural(-roll.margin, 'point')} lost, now {patient.wounds_in_words()}"
            stay.tell(f"{_medic(check)} operates on {patient.name}: {outcome}.", roll)
            if check.who is None:
                stay.charge(Charge("Operations", 1, OPERATION))


def _first_aid(wounded: Sequence[Person], crew: Sequence[Person]) -> list[Treatment]:
    if not (wounded and any(each.able for each in crew)):
        return []
    names = listed([each.name for each in wounded])
    return [
        Treatment(name, f"Restores {gain} to {names}.", partial(_give_first_aid, wounded, crew, times), True)
        for name, gain, times in (
            ("First aid within 5 minutes", "twice the Effect", PROMPTLY),
            ("First aid within the hour", "the Effect", 1),
        )
    ]


def _surgery(patients: Sequence[Person], crew: Sequence[Person], in_port: bool) -> Treatment | None:
    check = _surgery_check(patients[0], crew, in_port) if patients else None
    if check is None:
        return None
    about = f"{_medic(check)} operates: {check.chance():.0%}. A failure wounds, and can kill."
    if check.who is None:
        about += f" {money(OPERATION)} an operation."
    return Treatment(f"Surgery on {listed([each.name for each in patients])}", about, partial(_operate, patients, crew))


def treatments(crew: Sequence[Person], in_port: bool) -> list[Treatment]:
    """Surgery is offered for each character, and for the stock crew all together."""
    wounded = [each for each in crew if each.hurt and each.state != "dead"]
    serious = [each for each in wounded if each.is_seriously_hurt]
    lists = [*([each] for each in serious if each.named), [each for each in serious if not each.named]]
    return [*_first_aid(wounded, crew), *filter(None, (_surgery(each, crew, in_port) for each in lists))]


def healing_in_a_day(patient: Person, crew: Sequence[Person], stay: Stay) -> Healing:
    """Rest heals 1D6 + End DM, and a doctor adds medical care. The seriously wounded have only their End DM."""
    endurance = characteristic_dm(patient.scores[END], patient.strict)
    if patient.is_seriously_hurt:
        return Healing(max(1, endurance), "is too badly hurt for rest or care to do much, and heals")
    modifiers = {"End": endurance}
    doctors = {each.name: each.level("medicine") for each in crew if each.able and each is not patient}
    if stay.in_port:
        doctors["the port"] = CARE_IN_PORT
    doctor = max(doctors, key=doctors.__getitem__, default=None)
    if doctor and doctors[doctor] >= 0:
        modifiers[f"medical care from {doctor}"] = max(0, MEDICAL_CARE + endurance + doctors[doctor])
    roll = stay.roll(1, "a day's healing", modifiers, patient)
    return Healing(max(1, roll.total), roll=roll)
