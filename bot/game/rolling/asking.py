"""From a check as it was typed to who rolls, who resists, and the test between them."""

from dataclasses import dataclass

from bot.game import lookup
from bot.game.combat.fight import Fight
from bot.game.lookup import Directory
from bot.game.scene import Scene
from rules import checks, nerve
from rules.combat.fighter import Fighter, Side
from rules.dice import Dice, Rating, Test, table_dice
from rules.errors import Refusal, quote
from rules.profile import Stat
from rules.settings import Settings
from rules.skills import Skill


@dataclass(frozen=True, slots=True)
class Ask:
    """A check as it was typed."""

    what: str
    difficulty: str | None = None
    against: str | None = None
    their_skill: str | None = None
    modifier: int = 0
    character: str | None = None


async def roller_and_opponent(scene: Scene | None, ask: Ask, dice: Dice) -> tuple[Fighter | None, Fighter | None]:
    """Either is None where a number stands in, and the roller is None for the whole party."""
    opponent_name = ask.against
    if opponent_name and checks.read_number(opponent_name, dice):
        opponent_name = None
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
    opponent = directory.as_seen(await directory.find(opponent_name)) if opponent_name else None
    if lookup.means_party(ask.character):
        return None, opponent
    if ask.character:
        return directory.as_seen(await directory.actor(ask.character)), opponent
    return await _own_fighter(scene), opponent


async def _own_fighter(scene: Scene) -> Fighter | None:
    if mine := await lookup.active(scene):
        return lookup.as_fighter(mine, Side.PARTY)
    return None


def build_test(ask: Ask, roller: Fighter | None, opponent: Fighter | None, settings: Settings) -> Test:
    dice, tested = table_dice(settings), None
    rating = checks.read_number(ask.what, dice)
    if rating is None:
        trial = nerve.trial_named(ask.what)
        if trial and ask.against:
            raise Refusal(f"Nobody resists a {trial} test. Use /check, with a difficulty or a modifier.")
        tested = Stat.WP if trial else checks.find_testable(ask.what, roller.sheet if roller else None)
        if roller is None:
            raise Refusal(
                f"{quote(ask.what)} needs a sheet, and you have no active character here. "
                "Give a number such as 35%, name a character, or make one with /character create."
            )
        rating = nerve.nerve_to_start(roller.sheet, trial) if trial else checks.rate_to_start(roller.sheet, tested)
    elif not rating.percent:
        raise Refusal("A characteristic of 0 cannot start a test.")
    rating = rating.plus("modifier", checks.read_modifier(ask.modifier))
    if ask.against is None:
        return Test(rating, checks.read_difficulty(ask.difficulty, settings.standard))
    return Test(rating, against=_resistance(ask, tested, opponent, dice))


def _resistance(ask: Ask, tested: Skill | Stat | None, opponent: Fighter | None, dice: Dice) -> Rating | None:
    number = checks.read_number(ask.their_skill or "", dice)
    if opponent is None:
        if number:
            raise Refusal("against and their_skill are both numbers. Give only the one that resists.")
        return checks.read_number(ask.against or "", dice)
    if number:
        return number
    if ask.their_skill:
        return checks.rate(opponent.sheet, checks.find_testable(ask.their_skill, opponent.sheet))
    if tested is None:
        raise Refusal(f"{quote(ask.what)} is only a number, so say what {opponent.name} resists with in their_skill.")
    return checks.rate(opponent.sheet, checks.opposed_by(tested))
