"""/odds: what a check or a spell is asked about, without rolling it."""

import re
from dataclasses import dataclass

from bot.game import access, lookup
from bot.game.rolling.asking import Ask, build_test, roller_and_opponent
from bot.game.scene import Call, read_unless_dm
from rules import checks
from rules.combat import magic
from rules.dice import table_dice
from rules.errors import Refusal
from rules.nerve import trial_named
from rules.odds import Question, SpellTest
from rules.settings import Settings
from rules.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Asked:
    """What /odds was asked, and about whom."""

    question: Question
    settings: Settings
    # Empty where a number stands in. A spell with nobody to cast it has Mag 0.
    roller: str
    opponent: str
    # A foe's numbers are in it, so it is for the GM's eyes.
    private: bool


def _means_spell(what: str, sheet: Sheet | None) -> bool:
    spells, testable = magic.spells(sheet), checks.testable(sheet)
    if testable.exact(what) or trial_named(what):
        return False
    if re.search(r"(?i)\bCN\s*\d", what):
        return True
    # "Move" is Movement to anyone who does not know the spell.
    if spell := spells.exact(what):
        return spell in magic.own_spells(sheet) or testable.get(what) is None
    return testable.get(what) is None and (magic.likely_spell(what, sheet) or spells.get(what)) is not None


async def ask(call: Call, asked: Ask) -> Asked:
    if lookup.means_party(asked.character):
        raise Refusal("The odds are for one character at a time. Name one.")
    if asked.against and asked.difficulty:
        raise Refusal("An opposed check has no difficulty. Give against or difficulty, and modifier for anything else.")
    if asked.their_skill and not asked.against:
        raise Refusal("their_skill needs someone to resist with it. Give against too.")
    async with read_unless_dm(call) as scene:
        settings = scene.settings if scene else Settings()
        roller, opponent = await roller_and_opponent(scene, asked, table_dice(settings))
    private = any(fighter and not fighter.is_character for fighter in (roller, opponent))
    if private and not access.sees_foes(scene):
        raise Refusal(
            "A foe's numbers are for the GM, and the odds would give them away. Guess one, as in against: 35%."
        )
    sheet = roller.sheet if roller else None
    question: Question
    if _means_spell(asked.what, sheet):
        if asked.against or asked.difficulty:
            raise Refusal("A spell's casting number is its difficulty. Leave against and difficulty out.")
        mag, channelling = magic.magic_of(sheet) if sheet else (0, True)
        steps = checks.read_modifier(asked.modifier)
        if sheet:
            steps += sum(condition.modifier for condition in sheet.conditions)
        question = SpellTest(magic.find_spell(asked.what, sheet), mag, channelling, steps)
    else:
        question = build_test(asked, roller, opponent, settings)
    return Asked(question, settings, roller.name if roller else "", opponent.name if opponent else "", private)
