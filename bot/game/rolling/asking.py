"""From a check as it was typed to who rolls, who resists, and the test between them."""

import re
from dataclasses import dataclass, replace

from bot.game.call import Call, Scene
from bot.game.combat.fight import Fight
from bot.game.directory import Directory, active, as_fighter, means_party
from bot.game.records import Secret
from rules.book.profile import Stat
from rules.book.skills import Skill
from rules.book.weapons import WEAPONS
from rules.character.sheet import Sheet
from rules.checks import fear
from rules.checks.qualifiers import read_qualified_name
from rules.checks.rating import rate, rate_to_start
from rules.checks.typed_tests import (
    DIFFICULTIES,
    NotTestable,
    WhichSpeciality,
    find_testable,
    opposed_by,
    read_difficulty,
    read_modifier,
    read_number,
)
from rules.combat import magic
from rules.combat.fighter import Fighter, Side
from rules.dice import Dice, Rating, Test, table_dice
from rules.errors import Refusal, quote
from rules.settings import Settings

_LIST_MARK = re.compile(r"(?i)[,;&+]|\band\b")


@dataclass(frozen=True, slots=True)
class Ask:
    """A check as it was typed."""

    what: str
    difficulty: str | None = None
    against: str | None = None
    their_skill: str | None = None
    modifier: int = 0
    character: str | None = None


def may_be_list(text: str | None) -> bool:
    """Whether a text has a comma, an “and” or another mark of a list in it, outside any brackets."""
    return _LIST_MARK.search(re.sub(r"\([^()]*\)", "", text or "")) is not None


async def names_several(call: Call, character: str | None) -> bool:
    """Whether `character` is a list, and not one name with a comma or an “and” in it."""
    if call.guild is None or character is None or not may_be_list(character):
        return False
    async with call.read() as scene:
        directory = await Directory.load(scene, (await Fight.load(scene)).encounter)
    return directory.names.get(character) is None


def trial_asked(ask: Ask) -> fear.Trial | None:
    """The test of nerve that a check names, if it names one."""
    return fear.trial_named(read_qualified_name(ask.what).name)


async def roller_and_opponent(scene: Scene | None, ask: Ask, dice: Dice) -> tuple[Fighter | None, Fighter | None]:
    """Find who rolls and who resists.

    Either is None where a number stands in, and the roller is None for the whole party.
    """
    opponent_name = ask.against
    if opponent_name and read_number(opponent_name, dice):
        opponent_name = None
    if means_party(opponent_name):
        raise Refusal("The party rolls, and one resists: put party in character, and the foe in against.")
    name = ask.character or opponent_name
    if scene is None:
        if name:
            raise Refusal(
                f"{quote(name)} is no number, and a DM has no characters or foes. Give a number, such as 35%."
            )
        return None, None
    if not name:
        return await _own_fighter(scene), None

    directory = await Directory.load(scene, (await Fight.load(scene)).encounter)
    opponent = None
    if opponent_name:
        opponent = directory.as_seen(await directory.find(opponent_name))
    if means_party(ask.character):
        return None, opponent
    if ask.character:
        return directory.as_seen(await directory.actor(ask.character)), opponent
    return await _own_fighter(scene), opponent


async def _own_fighter(scene: Scene) -> Fighter | None:
    if mine := await active(scene):
        return as_fighter(mine, Side.PARTY)
    return None


def _is_mastery(text: str, fighter: Fighter | None) -> bool:
    """Whether the +10 or +20 after a skill's name only repeats what the sheet says."""
    wording = read_qualified_name(text)
    if fighter is None or not wording.mastery:
        return False
    try:
        skill = find_testable(wording.name, fighter.sheet)
    except Refusal:
        return False
    return isinstance(skill, Skill) and fighter.sheet.trained.get(skill.name) == wording.mastery


def spelled_out(ask: Ask, roller: Fighter | None, settings: Settings) -> Ask:
    """Move a difficulty or a modifier that was typed in `what` to its own option.

    A group has no `roller` here: its +10 is a modifier for all, whatever mastery each has.
    """
    wording = read_qualified_name(ask.what)
    difficulty = ask.difficulty
    steps = wording.steps
    if _is_mastery(ask.what, roller):
        steps = 0
    if wording.difficulty and ask.against:
        # An opposed check has no difficulty, so it counts for as many steps.
        steps -= DIFFICULTIES[wording.difficulty]
    elif wording.difficulty:
        typed = read_difficulty(wording.difficulty, settings.standard)
        if difficulty and read_difficulty(difficulty, settings.standard) != typed:
            raise Refusal(f"{quote(ask.what)} has one difficulty, and the option says {quote(difficulty)}. Give one.")
        difficulty = wording.difficulty
    if steps and ask.modifier and read_modifier(ask.modifier) != steps:
        raise Refusal(f"{quote(ask.what)} has one modifier, and the option says {ask.modifier}. Give their sum, once.")
    if steps:
        ask = replace(ask, modifier=10 * steps)
    return replace(ask, what=wording.name, difficulty=difficulty)


def readings(ask: Ask, roller: Fighter | None, opponent: Fighter | None) -> list[str]:
    """What was made of each modifier that was typed after a name, for the reply to say."""
    notes = []
    for text, fighter in ((ask.what, roller), (ask.their_skill or "", opponent)):
        wording = read_qualified_name(text)
        amount = f"{10 * wording.steps:+}%"
        if wording.difficulty and ask.against:
            worth = -10 * DIFFICULTIES[wording.difficulty]
            notes.append(f"An opposed check has no difficulty, so {quote(wording.difficulty)} counts as {worth:+}%.")
        if wording.mastery and fighter and not fighter.is_character:
            # Saying which would give a foe's sheet away.
            notes.append(f"In {quote(text)}, {amount} counts once: as mastery if they have that, else as a modifier.")
        elif fighter and _is_mastery(text, fighter):
            notes.append(
                f"In {quote(text)}, {amount} is {fighter.name}'s own mastery, and counts once. "
                "For a bonus on top of it, use modifier."
            )
        elif wording.steps:
            notes.append(f"In {quote(text)}, {amount} counts as a modifier, on top of any mastery.")
    return notes


def note_readings(
    call: Call, ask: Ask, roller: Fighter | None, opponent: Fighter | None, secret: Secret | None
) -> None:
    """Add the `readings` to the reply. The public card of a secret roll must not say what was rolled."""
    notes = readings(ask, roller, opponent)
    if secret:
        call.outbox.asides += notes
    else:
        call.outbox.notes += notes


def _find_testable(text: str, sheet: Sheet | None) -> Skill | Stat:
    """Find a skill or a characteristic. For a spell or a weapon, the refusal points to its command."""
    try:
        return find_testable(text, sheet)
    except NotTestable:
        if magic.spells(sheet).exact(text) or magic.likely_spell(text, sheet) or re.search(r"(?i)\bCN\s*\d", text):
            raise Refusal(f"{quote(text)} is a spell. /cast casts it, and /odds gives its chance.") from None
        if WEAPONS.exact(text):
            raise Refusal(f"{quote(text)} is a weapon. /attack strikes with it.") from None
        raise


def build_test(ask: Ask, roller: Fighter | None, opponent: Fighter | None, settings: Settings) -> Test:
    """Turn a typed check into the test to roll."""
    ask = spelled_out(ask, roller, settings)
    dice = table_dice(settings)
    tested = None
    rating = read_number(ask.what, dice)
    if rating is None:
        tested, rating = _rate_by_name(ask, roller)
    elif not rating.percent:
        raise Refusal("A characteristic of 0 cannot start a test.")
    rating = rating.plus("modifier", read_modifier(ask.modifier))
    if ask.against is None:
        return Test(rating, read_difficulty(ask.difficulty, settings.standard))
    return Test(rating, against=_resistance(ask, tested, opponent, dice))


def _rate_by_name(ask: Ask, roller: Fighter | None) -> tuple[Skill | Stat, Rating]:
    """The skill or characteristic that a check names, and the roller's rating in it."""
    trial = fear.trial_named(ask.what)
    if trial and ask.against:
        raise Refusal(f"Nobody resists a {trial} test. Use /check, with a difficulty or a modifier.")
    if roller is None:
        if not trial:
            # A name that nobody could test is refused for that first.
            _find_testable(ask.what, None)
        raise Refusal(
            f"{quote(ask.what)} needs a sheet, and you have no active character here. "
            "Give a number such as 35%, name a character, or make one with /character create."
        )
    if trial:
        return Stat.WP, fear.nerve_to_start(roller.sheet, trial)
    tested = _find_testable(ask.what, roller.sheet)
    return tested, rate_to_start(roller.sheet, tested)


def _resistance(ask: Ask, tested: Skill | Stat | None, opponent: Fighter | None, dice: Dice) -> Rating | None:
    """The rating that resists in an opposed check: a number, the skill named, or the one that opposes `tested`."""
    if opponent is None:
        if read_number(ask.their_skill or "", dice):
            raise Refusal("against and their_skill are both numbers. Give only the one that resists.")
        return read_number(ask.against or "", dice)
    if ask.their_skill:
        return _their_skill(ask.their_skill, opponent, dice)
    if tested is None:
        raise Refusal(f"{quote(ask.what)} is only a number, so say what {opponent.name} resists with in their_skill.")
    resisting = opposed_by(tested)
    if isinstance(resisting, Skill) and "(" in resisting.name:
        # Their sheet may spell the speciality otherwise.
        return _their_skill(resisting.name, opponent, dice)
    return rate(opponent.sheet, resisting)


def _their_skill(text: str, opponent: Fighter, dice: Dice) -> Rating:
    """The opponent's rating in what was typed as `their_skill`, with any modifier after it."""
    wording = read_qualified_name(text)
    if wording.difficulty:
        raise Refusal(f"Whoever resists has no difficulty. Give their_skill a modifier, as in {wording.name} -20.")
    rating = read_number(wording.name, dice)
    if rating is None:
        try:
            rating = rate(opponent.sheet, _find_testable(wording.name, opponent.sheet))
        except WhichSpeciality as which:
            # A plain refusal, so that nobody takes the opponent's choices for the roller's.
            if opponent.is_character:
                raise Refusal(f"{which} Name it in their_skill.") from None
            raise Refusal(f"Name the speciality of {quote(wording.name)} in their_skill, in brackets.") from None
    if _is_mastery(text, opponent):
        return rating
    return rating.plus("modifier", wording.steps)
