"""What a Heal test or a Healing Draught does for its patient."""

import re
from dataclasses import replace

from rules.book.profile import Stat
from rules.book.skills import SKILLS
from rules.book.talents import TalentEffect
from rules.character.gear import with_trapping
from rules.character.sheet import HEAVILY_WOUNDED, Sheet, require_alive
from rules.dice import Rng
from rules.errors import Refusal
from rules.text.names import Index, split_brackets

HEAL = SKILLS["Heal"]
DRAUGHT_HEALS = 4
_DRAUGHTS = Index("", [(name, name) for name in ("Healing Draught", "Healing Draft", "Healing Potion")])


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


def draught_of(sheet: Sheet) -> str | None:
    """The trapping that is a Healing Draught, if the sheet has one."""
    return next((name for name in sheet.trappings if _DRAUGHTS.exact(split_brackets(name)[0])), None)


def why_no_draught(patient: Sheet) -> str:
    """Why a Healing Draught would be wasted on someone. Empty if it would not."""
    if patient.wounds == patient.profile[Stat.W]:
        return f"{patient.name} is unhurt."
    if patient.wounds <= HEAVILY_WOUNDED:
        return f"A Healing Draught does nothing for one with {HEAVILY_WOUNDED} Wounds or fewer, as {patient.name} has."
    return ""


def without_a_draught(sheet: Sheet) -> Sheet:
    """The sheet with one Healing Draught fewer, or a refusal if it has none."""
    draught = draught_of(sheet)
    if draught is None:
        raise Refusal(f"{sheet.name} has no Healing Draught. /purse buys one.")
    sheet = with_trapping(sheet, draught, -1)
    name, doses = split_brackets(draught)
    if bundle := re.fullmatch(r"[x×]?([1-9]\d?)(?: doses?)?", doses):
        # `Healing Draught (3)` is three.
        return with_trapping(sheet, name, int(bundle[1]) - 1)
    return sheet


def after_a_draught(patient: Sheet) -> Sheet:
    """The sheet of one who has drunk a Healing Draught, or a refusal if it would be wasted."""
    require_alive(patient)
    if why := why_no_draught(patient):
        raise Refusal(why)
    return patient.with_wounds(patient.wounds + DRAUGHT_HEALS)
