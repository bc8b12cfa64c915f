"""What a Heal test does for its patient."""

from dataclasses import replace

from rules.book.skills import SKILLS
from rules.book.talents import TalentEffect
from rules.character.sheet import HEAVILY_WOUNDED, Sheet
from rules.dice import Rng

HEAL = SKILLS["Heal"]


def tend(healer: Sheet, patient: Sheet, success: bool, rng: Rng) -> tuple[Sheet, int | None]:
    """Apply a Heal test, and return the patient and the d10 if one was rolled. A failure uses up the attempt too."""
    patient = replace(patient, tended=True)
    if not success:
        return patient, None
    if patient.wounds <= HEAVILY_WOUNDED:
        healed = 1 + healer.bonus(TalentEffect.HEAVY_WOUNDS_HEALED)
        return patient.with_wounds(patient.wounds + healed), None
    die = rng.randint(1, 10)
    return patient.with_wounds(patient.wounds + die), die
