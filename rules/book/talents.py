"""What talents do. Every effect is a row of `talent_effects.csv`, and no other code knows a talent by name."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from rules import data
from rules.book.skills import talent_as_listed
from rules.text.names import fold, split_brackets


class TalentEffect(StrEnum):
    """A kind of thing that a talent does. The comments say what its subject is, where it has one."""

    # A characteristic, which gains the amount once, when the talent is rolled or bought.
    PROFILE = "profile"
    # A skill or a characteristic's full name. A skill with no speciality stands for all of its kind.
    TEST = "test"
    # The race of the target of a melee attack.
    ATTACK_ON = "attack on"
    UNARMED_ATTACK = "unarmed attack"
    # A kind of weapon, or `unarmed`.
    DAMAGE = "damage"
    ARMOUR_IGNORED = "armour ignored"
    CRITICAL_VALUE = "critical value"
    FREE_PARRY = "free parry"
    TOUGHNESS_AGAINST_THE_MUNDANE = "toughness against the mundane"
    HARMED_ONLY_BY_MAGIC = "harmed only by magic"
    TERRIFYING = "terrifying"
    FRIGHTENING = "frightening"
    FEARLESS = "fearless"
    FORTUNE = "fortune"
    # Points added to those at which a disorder threatens, and is certain.
    INSANITY_BORNE = "insanity borne"
    HEAVY_WOUNDS_HEALED = "heavy wounds healed"
    # A kind of weapon.
    AIM = "aim"
    # Half actions saved. The subject is `gunpowder`, or empty for every weapon.
    RELOAD = "reload"
    # An action in a fight, which only those with the talent can take.
    ACTION = "action"
    # On the attack that begins a grapple, and on each test of Strength in one.
    GRAPPLING = "grappling"
    # Movement added when running from a fight.
    FLIGHT = "flight"
    UNHINDERED_BY_PLATE = "unhindered by plate"
    # Trains its bearer in the group of weapons that its brackets name.
    WEAPON_GROUP = "weapon group"
    # Gives spells, or a way to cast them.
    MAGIC = "magic"
    DARK_MAGIC = "dark magic"
    HEDGE_MAGIC = "hedge magic"
    # Points taken off armour's penalty to divine and Chaos spells.
    CASTING_IN_ARMOUR = "casting in armour"
    # On the attack that lays a touch spell on someone.
    TOUCH = "touch"
    RESISTING_MAGIC = "resisting magic"
    UNDEAD = "undead"
    DAEMON = "daemon"
    # The bot does not play it. The subject is where it comes up, if anywhere: a skill, or `in a fight`.
    LEFT_TO_THE_GM = "left to the GM"


@dataclass(frozen=True, slots=True)
class Bonus:
    """One effect of one talent."""

    talent: str
    effect: TalentEffect
    subject: str
    amount: int
    # A condition that only the table can judge. Empty where the bonus always counts.
    when: str


_ALL = [
    Bonus(row["talent"], TalentEffect(row["effect"]), row["subject"], int(row["amount"]), row["when"])
    for row in data.rows("talent_effects")
]


@lru_cache(maxsize=1024)
def _by_effect(talents: tuple[str, ...]) -> dict[TalentEffect, list[Bonus]]:
    # A note in brackets does not make it another talent.
    owned = {fold(split_brackets(talent_as_listed(name))[0]) for name in talents}
    found: dict[TalentEffect, list[Bonus]] = {}
    for bonus in _ALL:
        if fold(bonus.talent) in owned:
            found.setdefault(bonus.effect, []).append(bonus)
    return found


def bonuses(talents: tuple[str, ...], effect: TalentEffect) -> list[Bonus]:
    """Every bonus of one kind that these talents give, whatever its subject or condition."""
    return _by_effect(talents).get(effect, [])


def total(talents: tuple[str, ...], effect: TalentEffect, subject: str = "") -> int:
    """The sum of these talents' bonuses of one kind and subject."""
    found = bonuses(talents, effect)
    # Most sheets have none, and a fight asks this for every hit.
    if not found:
        return 0
    return sum(bonus.amount for bonus in found if bonus.subject == subject)


def on_test(talents: tuple[str, ...], tested: str) -> list[Bonus]:
    """The bonuses to one skill or characteristic, with or without a condition."""
    without_speciality = tested.partition(" (")[0]
    return [bonus for bonus in bonuses(talents, TalentEffect.TEST) if bonus.subject in (tested, without_speciality)]


def left_to_the_gm(talents: tuple[str, ...], where: str | None = None) -> list[str]:
    """The names of the talents that the bot does not play: all of them, or those that come up `where`."""
    found = bonuses(talents, TalentEffect.LEFT_TO_THE_GM)
    return [bonus.talent for bonus in found if where in (None, bonus.subject)]
