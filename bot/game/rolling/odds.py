"""/odds: what a check or a spell is asked about, without rolling it."""

import re
from dataclasses import dataclass, replace

from bot.game import access, directory
from bot.game.call import Call, read_unless_dm
from bot.game.rolling.asking import Ask, build_test, names_several, readings, roller_and_opponent, spelled_out
from rules.book.craftsmanship import as_a_label
from rules.book.profile import Stat
from rules.book.skills import OTHER_NAMES, SKILLS
from rules.book.weapons import Kind, Weapon
from rules.character.gear import packed_weapon
from rules.character.sheet import Sheet
from rules.checks import rating, typed_tests
from rules.checks.fear import trial_named
from rules.checks.odds import Question, SpellTest
from rules.combat import magic
from rules.combat.fighter import Fighter
from rules.combat.hands import SKILL_OF, usable
from rules.combat.weapon_skill import skill_with
from rules.dice import table_dice
from rules.errors import Refusal
from rules.settings import Settings
from rules.text.names import Index

_NOBODY = Sheet("", {Stat.MAG: 0})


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
    # An advanced skill that the roller lacks, and is taken to have learnt.
    supposed: str = ""


def _means_spell(what: str, sheet: Sheet | None) -> bool:
    """Whether what was typed names a spell, and not a skill or a characteristic."""
    spells = magic.spells(sheet)
    testable = typed_tests.testable(sheet)
    if testable.exact(what) or trial_named(what):
        return False
    if re.search(r"(?i)\bCN\s*\d", what):
        return True
    is_testable = bool(testable.get(what) or OTHER_NAMES.exact(what) or SKILLS.exact(what))
    # "Move" is Movement to anyone who does not know the spell.
    if spell := spells.exact(what):
        return spell in magic.own_spells(sheet) or not is_testable
    if is_testable:
        return False
    return (magic.likely_spell(what, sheet) or spells.get(what)) is not None


def _spell_test(asked: Ask, sheet: Sheet | None) -> SpellTest:
    if asked.against or asked.difficulty:
        raise Refusal("A spell's casting number is its difficulty. Leave against and difficulty out.")
    spell = magic.find_spell(asked.what, sheet)
    steps = typed_tests.read_modifier(asked.modifier)
    test = magic.casting_test(sheet or _NOBODY, spell, steps)
    if not test.mag:
        # One who cannot cast yet is shown each Mag that they might gain.
        test = replace(test, channelling=True)
    return SpellTest(spell, test)


def _weapon_meant(what: str, sheet: Sheet) -> Weapon | None:
    """The weapon that was typed, if it names no skill: the sheet's own, or else a listed one."""
    if typed_tests.testable(sheet).exact(what):
        return None
    own = Index("", [(weapon.name, weapon) for weapon in usable(sheet) if weapon.kind is not Kind.SPELL])
    return own.exact(as_a_label(what)) or packed_weapon(what)


def _name_of(fighter: Fighter | None) -> str:
    return fighter.name if fighter else ""


def _having_learnt(roller: Fighter, skill: str) -> Fighter:
    return replace(roller, sheet=replace(roller.sheet, skills={**roller.sheet.skills, skill: 0}))


async def ask(call: Call, asked: Ask) -> Asked:
    """Work out the test or the spell whose odds are wanted."""
    if directory.means_party(asked.character) or await names_several(call, asked.character):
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
    call.outbox.notes += readings(asked, roller, opponent)
    asked = spelled_out(asked, roller, settings)
    supposed = ""
    question: Question
    if _means_spell(asked.what, sheet):
        question = _spell_test(asked, sheet)
    elif roller and (weapon := _weapon_meant(asked.what, roller.sheet)):
        plain = build_test(replace(asked, what=SKILL_OF[weapon.kind]), roller, opponent, settings)
        question = replace(plain, rating=replace(skill_with(roller, weapon), steps=plain.rating.steps))
    else:
        try:
            question = build_test(asked, roller, opponent, settings)
        except rating.CannotTry as refusal:
            if roller is None or refusal.why != "untrained":
                raise
            supposed = refusal.lacks
            question = build_test(asked, _having_learnt(roller, supposed), opponent, settings)
    return Asked(question, settings, _name_of(roller), _name_of(opponent), private, supposed)
