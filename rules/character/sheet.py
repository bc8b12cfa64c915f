"""A character's or foe's sheet. It keeps the book's percentile profile, whatever dice the table rolls."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules.book import talents
from rules.book.armour import NO_ARMOUR, Armour, Hindrance, Location, hindrance_of
from rules.book.careers import Career
from rules.book.conditions import MAX_CONDITIONS, Conditions, after_days
from rules.book.diseases import DISEASES
from rules.book.profile import INSANITY, RANGES, Profile, Stat
from rules.book.skills import same_talent, skill_names_as_listed, skills_as_listed
from rules.book.talents import TalentEffect
from rules.book.weapons import Weapon
from rules.errors import Refusal

MAX_SKILLS = 100
MAX_TALENTS = 60
MAX_WEAPONS = 20
MAX_TRAPPINGS = 100
MAX_COUNT = 9999
MAX_NOTES = 2000
MAX_SCHEMES = 20
HEAVILY_WOUNDED = 3


@dataclass(frozen=True, slots=True)
class Critical:
    """A critical hit: its value, the d100, and the effect that the two give."""

    value: int
    roll: int
    effect: int
    location: Location | None


@dataclass(frozen=True, slots=True)
class Dealings:
    """What a character had before each use of /purse, by which an old copy of their sheet is known. Newest last."""

    purses: tuple[int, ...] = ()
    # Each thing, with the fewest and the most of it that they have had.
    things: tuple[tuple[str, int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Sheet:
    """All that the rules know about one character or foe."""

    name: str
    profile: Profile = field(default_factory=dict)
    # Wounds left; the profile's W is the most there can be.
    wounds: int = 0
    fate: int = 0
    fortune: int = 0
    insanity: int = 0
    race: str = ""
    # Each trained skill, with its mastery: 0, 10 or 20.
    skills: Mapping[str, int] = field(default_factory=dict)
    talents: tuple[str, ...] = ()
    armour: Armour = field(default_factory=lambda: NO_ARMOUR)
    weapons: tuple[Weapon, ...] = ()
    criticals: tuple[Critical, ...] = ()
    dead: bool = False
    # Oldest first.
    careers: tuple[str, ...] = ()
    # The part of the profile that was bought: percent for main characteristics, points for the others.
    advances: Profile = field(default_factory=dict)
    # The weapon or spell that was last chosen, by name. Empty leaves it to the default.
    in_hand: str = ""
    # The pieces of armour, as far as they are known. `armour` has the points, whether they come from these or not.
    worn: tuple[str, ...] = ()
    pennies: int = 0
    # All else that they own, and how many of each.
    trappings: Mapping[str, int] = field(default_factory=dict)
    notes: str = ""
    # Whether they have had their career's skills, talents and trappings.
    has_kit: bool = False
    # Their careers from other books, as an export brought them, for a server that does not know those.
    schemes: tuple[Career, ...] = ()
    conditions: Conditions = ()
    # The Insanity Points that the last disorder test left. Only a point beyond them calls for another.
    insanity_tested: int = 0
    # Whether Heal has been tried on them since they were last wounded, or last rested.
    tended: bool = False
    # The days of rest that count towards the week which a heavily wounded character needs.
    days_rested: int = 0
    prisoner: bool = False
    # The kinds of ammunition that they have used or parted with, and so are counted even when none is left.
    counted_ammunition: tuple[str, ...] = ()
    # Whether a Blessing of Healing has been laid on them since they were last wounded.
    blessed: bool = False
    dealings: Dealings = field(default=Dealings(), compare=False)

    def sickness(self, stat: Stat) -> dict[str, int]:
        """What each of their diseases adds to a characteristic, by its name."""
        diseases = (each for each in self.conditions if each.is_disease)
        return {
            each.name: DISEASES[each.name].change_to(stat, self.profile[stat], each.failed_tests) for each in diseases
        }

    def current(self, stat: Stat) -> int:
        """A characteristic as their diseases leave it. None takes the last point."""
        value = self.profile[stat]
        if not self.conditions:
            return value
        return max(min(value, 1), value + sum(self.sickness(stat).values()))

    @property
    def sb(self) -> int:
        """The Strength Bonus."""
        return self.current(Stat.S) // 10

    @property
    def tb(self) -> int:
        """The Toughness Bonus."""
        return self.current(Stat.T) // 10

    @property
    def career(self) -> str:
        """The current career; empty if there is none."""
        if not self.careers:
            return ""
        return self.careers[-1]

    @property
    def trained(self) -> Mapping[str, int]:
        """The skills and their mastery, by their listed names even where they are stored in another spelling."""
        return skills_as_listed(self.skills)

    @property
    def max_fortune(self) -> int:
        """The Fortune that a rest gives back: Fate, and what Luck adds."""
        return self.fate + self.bonus(TalentEffect.FORTUNE)

    def knows(self, skill: str) -> bool:
        """Whether a skill is among those `trained`."""
        return skill in self.skills or skill in skill_names_as_listed(tuple(self.skills))

    def bonus(self, effect: TalentEffect, subject: str = "") -> int:
        """The sum of the sheet's talents' bonuses of one kind and subject."""
        return talents.total(self.talents, effect, subject)

    def has(self, effect: TalentEffect) -> bool:
        """Whether any of the sheet's talents has this effect."""
        return bool(talents.bonuses(self.talents, effect))

    def with_talents(self, names: Iterable[str]) -> "Sheet":
        """The sheet with these talents. Fortune moves with Luck; the profile is taken to include them already."""
        sheet = replace(self, talents=tuple(names))
        return replace(sheet, fortune=max(0, self.fortune + sheet.max_fortune - self.max_fortune))

    def with_gains_of(self, names: tuple[str, ...], sign: int = 1) -> "Sheet":
        """Add to the profile what these talents give, or with a sign of −1 take it off again."""
        gains = {Stat(bonus.subject): sign * bonus.amount for bonus in talents.bonuses(names, TalentEffect.PROFILE)}
        changes = {}
        for stat, gain in gains.items():
            lowest, _ = RANGES[stat]
            changes[stat] = max(lowest, self.profile[stat] + gain)
        return self.with_profile(changes)

    def has_talent(self, name: str) -> bool:
        """Whether the sheet has a talent, in any spelling."""
        return any(same_talent(name, owned) for owned in self.talents)

    def with_wounds(self, wounds: int) -> "Sheet":
        """The sheet with so many Wounds left, held between 0 and W."""
        return replace(self, wounds=max(0, min(self.profile[Stat.W], wounds)))

    def unhurt(self) -> "Sheet":
        """The sheet alive and whole, with no critical and no condition."""
        sheet = replace(self, wounds=self.profile[Stat.W], criticals=(), conditions=(), dead=False)
        return replace(sheet, tended=False, blessed=False, days_rested=0)

    def with_harm_of(self, other: "Sheet") -> "Sheet":
        """The sheet with as many Wounds lost as another, and with all else that ails that one."""
        sheet = replace(self, criticals=other.criticals, conditions=other.conditions, dead=other.dead)
        sheet = replace(sheet, tended=other.tended, blessed=other.blessed, days_rested=other.days_rested)
        return sheet.with_wounds(self.profile[Stat.W] - other.profile[Stat.W] + other.wounds)

    def wounded(self, lost: int) -> "Sheet":
        """The sheet with fresh Wounds lost, which can be tended anew."""
        return replace(self, wounds=max(0, self.wounds - lost), tended=False, blessed=False)

    @property
    def hindrance(self) -> Hindrance:
        """What their armour costs them, after Sturdy."""
        cost = hindrance_of(self.worn)
        if cost.movement and self.has(TalentEffect.UNHINDERED_BY_PLATE):
            return cost._replace(movement=0)
        return cost

    def with_insanity(self, change: int) -> "Sheet":
        """The sheet with Insanity Points added or taken away, held within their range."""
        low, high = RANGES[INSANITY]
        tested = self.insanity_tested
        if change > 0:
            # An edit may have taken points away since the last test.
            tested = min(tested, self.insanity)
        return replace(self, insanity=max(low, min(high, self.insanity + change)), insanity_tested=tested)

    def with_profile(self, changes: Profile) -> "Sheet":
        """The sheet with these characteristics set. A change to W keeps the harm already taken."""
        profile = {**self.profile, **changes}
        gained = profile[Stat.W] - self.profile.get(Stat.W, 0)
        return replace(self, profile=profile).with_wounds(self.wounds + gained)


def rest(sheet: Sheet, days: int, *, heals: bool = True) -> Sheet:
    """Let some days pass. Fortune refills, conditions run down, and if it `heals`, so do Wounds.

    They heal 1 a week while the character is heavily wounded, and then 1 a day.
    """
    if sheet.dead:
        return sheet
    wounds = sheet.wounds
    spare_days = days if heals else 0
    if wounds <= HEAVILY_WOUNDED:
        spare_days += sheet.days_rested
        weeks = min(spare_days // 7, HEAVILY_WOUNDED + 1 - wounds)
        wounds += weeks
        spare_days -= 7 * weeks
    if wounds > HEAVILY_WOUNDED or wounds >= sheet.profile[Stat.W]:
        wounds += spare_days
        spare_days = 0
    return replace(
        sheet.with_wounds(wounds),
        fortune=sheet.max_fortune,
        conditions=after_days(sheet.conditions, days),
        tended=sheet.tended and not days,
        days_rested=spare_days,
    )


def require_alive(sheet: Sheet) -> None:
    if sheet.dead:
        raise Refusal(f"{sheet.name} is dead. /character show offers Fate, if any is left.")


def spend_fortune(sheet: Sheet) -> Sheet:
    """Spend a Fortune point, or refuse if the character is dead or has none."""
    require_alive(sheet)
    if not sheet.fortune:
        raise Refusal(f"{sheet.name} has no Fortune left. It comes back with /table rest.")
    return replace(sheet, fortune=sheet.fortune - 1)


def spend_fate(sheet: Sheet) -> Sheet:
    """Escape death, for one Fate point and the Fortune that went with it."""
    if not sheet.dead:
        raise Refusal(f"{sheet.name} is alive, so no Fate is needed.")
    if not sheet.fate:
        raise Refusal(f"{sheet.name} has no Fate left.")
    return replace(sheet, dead=False, fate=sheet.fate - 1, fortune=min(sheet.fortune, sheet.max_fortune - 1))


def within_limits(sheet: Sheet) -> Sheet:
    """The sheet as it is, or a refusal if one of its lists or its notes is too long."""
    for what, have, most in (
        ("skills", sheet.skills, MAX_SKILLS),
        ("talents", sheet.talents, MAX_TALENTS),
        ("weapons and spells", sheet.weapons, MAX_WEAPONS),
        ("kinds of trapping", sheet.trappings, MAX_TRAPPINGS),
        ("characters of notes", sheet.notes, MAX_NOTES),
        ("careers from other books", sheet.schemes, MAX_SCHEMES),
        ("conditions", sheet.conditions, MAX_CONDITIONS),
    ):
        if len(have) > most:
            raise Refusal(f"A sheet holds {most} {what}; {sheet.name} would have more.")
    return sheet
