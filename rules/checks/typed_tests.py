"""Reading what a player types for a test: skills, characteristics, numbers, difficulties and modifiers."""

from functools import lru_cache

from rules.book.profile import FULL_NAMES, STATS, Stat
from rules.book.skills import OTHER_NAMES, SKILLS, Skill, skill_named
from rules.book.specialities import speciality_named, telling_words
from rules.character.sheet import Sheet
from rules.checks.rating import specialities_of
from rules.dice import Dice, Rating
from rules.errors import Refusal, listed, quote
from rules.text.amounts import Signed, read_percent
from rules.text.names import Index, fold, split_brackets
from rules.text.polish import POLISH

MAX_PERCENT = 200
# Steps above the table's standard task.
DIFFICULTIES = Index(
    "difficulty",
    zip(
        ("Very Easy", "Easy", "Routine", "Average", "Challenging", "Hard", "Very Hard"),
        range(-3, 4),
        strict=True,
    ),
)
_TESTABLE = [(name, stat) for name, stat in STATS if stat not in (Stat.A, Stat.W)]
_WITHOUT_SHEET: Index[Skill | Stat | str] = Index("skill or characteristic", [*_TESTABLE, *SKILLS], POLISH)


class WhichSpeciality(Refusal):
    """A name fits several specialities of one skill on a sheet."""

    def __init__(self, sheet: Sheet, choices: list[str]) -> None:
        super().__init__(f"{sheet.name} has {listed(choices)}. Which one?")
        self.choices = choices


class NotTestable(Refusal):
    """A name is that of no skill or characteristic."""


def read_number(text: str, dice: Dice) -> Rating | None:
    """Read a bare number as a rating; None if the text is no number.

    It is an attribute up to the top of the scale, and else a percentile value.
    """
    typed, is_percent = read_percent(text)
    if typed is None:
        return None
    number = int(typed)
    if not 0 <= number <= MAX_PERCENT:
        raise Refusal(f"A number to roll runs from 0 to {MAX_PERCENT}%, so it cannot be {quote(text)}.")
    if not dice.is_percentile and number <= dice.top and not is_percent:
        return Rating(f"attribute {number}", "attribute", number * dice.advance)
    return Rating(f"{number}%", f"{number}%", number)


def testable(sheet: Sheet | None) -> Index[Skill | Stat | str]:
    """What can be tested, the sheet's own skills first. Those appear as their names."""
    if sheet is None:
        return _WITHOUT_SHEET
    return _testable_with(tuple(sheet.trained))


@lru_cache(maxsize=128)
def _testable_with(own: tuple[str, ...]) -> Index[Skill | Stat | str]:
    # With Trade (Cook) on the sheet, “trade” means that one.
    specialised = {name.partition(" (")[0] for name in own}
    others = [(name, skill) for name, skill in SKILLS if name not in specialised]
    by_own_name = [(name, name) for name in own]
    return Index(_WITHOUT_SHEET.what, [*by_own_name, *_TESTABLE, *others], POLISH)


def find_testable(text: str, sheet: Sheet | None) -> Skill | Stat:
    """The one skill or characteristic that a name means. Nothing is guessed, and no bracket is dropped."""
    if (stat := STATS.exact(text)) in (Stat.A, Stat.W):
        message = f"{FULL_NAMES[stat]} cannot be tested. Name a skill or another characteristic."
        if stat is Stat.A:
            message += " To strike someone, use /attack."
        raise Refusal(message)
    index = testable(sheet)
    base, bracketed = split_brackets(text)
    if found := index.exact(text):
        return _listed(found)
    if bracketed and not index.get(text):
        return _with_bracket(_named(base, _WITHOUT_SHEET, None), bracketed, sheet)
    return _named(text, index, sheet)


def _listed(found: Skill | Stat | str) -> Skill | Stat:
    """The skill or characteristic behind what an index found, which for a sheet's own skill is only its name."""
    if isinstance(found, Skill | Stat):
        return found
    if skill := skill_named(found):
        return skill
    raise Refusal(f"{quote(found)} is not a listed skill, so its characteristic is unknown. Roll that instead.")


def _named(text: str, index: Index[Skill | Stat | str], sheet: Sheet | None) -> Skill | Stat:
    """Find a skill or characteristic by its name, part of it, or another name that people have for it."""
    if meanings := OTHER_NAMES.exact(text):
        if len(meanings) > 1:
            raise Refusal(f"{quote(text)} could be {listed(meanings, 'or')}. Which one?")
        text = meanings[0]
    names = index.candidates(text)
    bases = {split_brackets(name)[0] for name in names}
    if sheet and len(names) > 1 and len(bases) == 1:
        raise WhichSpeciality(sheet, names)
    try:
        return _listed(index.find(text))
    except Refusal as refusal:
        if names:
            raise
        raise NotTestable(str(refusal)) from None


def _with_speciality(skill: Skill, typed: str, sheet: Sheet | None) -> Skill | Stat:
    """The skill with the sheet's own speciality that was typed in whole or in part, or else with the typed one."""
    listed_as = speciality_named(skill.name, typed)
    if sheet:
        own = specialities_of(sheet, skill)
        index = Index("speciality", [(telling_words(split_brackets(name)[1]), name) for name in own])
        names = [index[name] for name in index.candidates(telling_words(listed_as))]
        if len(names) > 1:
            raise WhichSpeciality(sheet, names)
        if names:
            return _listed(names[0])
    return _listed(f"{skill.name} ({listed_as})")


def _with_bracket(what: Skill | Stat, bracketed: str, sheet: Sheet | None) -> Skill | Stat:
    """What a name means with the bracket that follows it, or a refusal if the bracket means nothing."""
    if isinstance(what, Skill):
        if what.has_specialities:
            return _with_speciality(what, bracketed, sheet)
        name = what.name
        stat = what.stat
    else:
        name = FULL_NAMES[what]
        stat = what
    # The book prints a skill's characteristic after it, as in Perception (Int).
    if STATS.exact(bracketed) is stat:
        return what
    raise Refusal(
        f"{name} has no specialities, and {quote(bracketed)} is no difficulty or modifier, such as (hard) or (-20). "
        "What the roll is for goes in reason."
    )


def opposed_by(what: Skill | Stat) -> Skill | Stat:
    """What usually resists a skill or characteristic. Where the book names nothing, it is the same one."""
    if isinstance(what, Skill) and what.opposed_by:
        return _WITHOUT_SHEET[what.opposed_by]  # type: ignore[return-value]
    return what


def read_modifier(modifier: int) -> int:
    """Read a modifier as steps, whether it is given in steps or as the book's percentage."""
    if abs(modifier) <= 9:
        return modifier
    if modifier % 10 == 0 and abs(modifier) <= 100:
        return modifier // 10
    raise Refusal(
        f"A modifier is −9 to 9 steps, or the book's percentage in tens up to 100, such as -20. {modifier} is neither."
    )


def read_difficulty(text: str | None, standard: int) -> int:
    """Read `6`, `-20%` or `Hard` as a difficulty from 0 to 10. None is the table's standard task."""
    if text is None or fold(text) == "standard":
        return standard
    advice = f"Give 0 to 10, the book's signed +10 or -20, or {listed((name for name, _ in DIFFICULTIES), 'or')}."
    number, is_percent = read_percent(text)
    if number is None:
        return standard + DIFFICULTIES.find(split_brackets(text)[0], advice)
    if isinstance(number, Signed):
        difficulty = standard - number // 10
        well_formed = number % 10 == 0
    else:
        difficulty = number
        well_formed = not is_percent
    if not well_formed or not 0 <= difficulty <= 10:
        raise Refusal(f"{quote(text)} is no difficulty. {advice}")
    return difficulty


def name_difficulty(difficulty: int, standard: int) -> str:
    """A difficulty in words: `Hard (6)`, or `difficulty 9` where it has no name."""
    for name, steps in DIFFICULTIES:
        if standard + steps == difficulty:
            return f"{name} ({difficulty})"
    return f"difficulty {difficulty}"
