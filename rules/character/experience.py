"""Spending XP. A character's XP is a ledger, and the balance is its sum."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules import data
from rules.book.careers import AdvancePlan, Career
from rules.book.profile import DEFAULTS, MAIN, RANGES, STATS, Stat
from rules.book.skills import (
    MAX_MASTERY,
    SKILLS,
    TALENTS,
    Skill,
    skill_as_listed,
    skill_named,
    talent_as_listed,
    talent_named,
)
from rules.book.specialities import SPECIALITIES, likely_slip
from rules.book.talents import TalentEffect, bonuses
from rules.character.career_choices import Choice, choices_in, unmet
from rules.character.editing import RACES
from rules.character.sheet import Sheet, require_alive, within_limits
from rules.character.spells import why_no_spells
from rules.errors import Refusal, counted, listed
from rules.text.names import Index, split_brackets, valid_name
from rules.text.polish import POLISH

COST = 100
STARTING_XP = 100
MAX_AWARD = 100_000


@dataclass(frozen=True, slots=True)
class Purchase:
    """What XP bought, exactly enough to take it back."""

    kind: Literal["characteristic", "skill", "talent", "career"]
    name: str
    # What a characteristic gained, from its advance or from a talent, or the mastery that a skill reached.
    amount: int = 0

    def __str__(self) -> str:
        if self.kind == "career":
            return f"career: {self.name}"
        if not self.amount or self.kind == "talent":
            return self.name
        if self.kind == "characteristic" and self.amount > 1:
            return f"{self.name} +{self.amount}%"
        return f"{self.name} +{self.amount}"


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a ledger: an award, a purchase (negative) or the refund of one."""

    amount: int
    # The GM's own words.
    reason: str = ""
    purchase: Purchase | None = None
    # start: a new character's XP. damaged: it stands in for a stored entry that cannot be read.
    cause: Literal["start", "refund", "damaged"] | None = None

    @property
    def is_refund(self) -> bool:
        """Whether this entry takes back a purchase."""
        # An export has no `cause`, and marks a refund by giving its purchase a reason.
        return self.purchase is not None and (self.cause == "refund" or bool(self.reason))


def balance(ledger: Sequence[Entry]) -> int:
    """The XP that is left to spend."""
    return sum(entry.amount for entry in ledger)


def earned(ledger: Sequence[Entry]) -> int:
    """The XP that has been awarded, whether it is spent or not."""
    return sum(entry.amount for entry in ledger if not entry.purchase)


def buyable(sheet: Sheet) -> Index[Stat | Skill | str]:
    """All that XP can buy, by name: characteristics, skills and talents."""
    own = [(name, skill) for name in sheet.trained if (skill := skill_named(name))]
    return Index("characteristic, skill or talent", [*STATS, *own, *SKILLS, *TALENTS], POLISH)


def choose(text: str, sheet: Sheet, plan: AdvancePlan | None) -> Purchase:
    """The purchase that `text` names, or a refusal if the sheet may not have it."""
    if named := re.fullmatch(r"(?is)\s*talent\s*:(.*)", text):
        return _talent(sheet, talent_named(named[1]) or named[1])
    text = re.sub(r"\s*\+\s*\d+\s*%?\s*$", "", text)
    if (named := re.fullmatch(r"(?is)\s*skill\s*:(.*)", text)) and (skill := skill_named(named[1])):
        return _skill(sheet, skill)
    index = buyable(sheet)
    found = index.exact(text) or skill_named(text) or talent_named(text)
    if not found:
        found = index.find(text, "For a talent from another book, write talent: and its name.")
    if isinstance(found, Stat):
        return _characteristic(sheet, found, plan)
    if isinstance(found, Skill):
        if found.name not in sheet.trained and (slip := likely_slip(found.name)):
            raise Refusal(f"{slip} If it is as you typed it, write skill: before it.")
        return _skill(sheet, found)
    if found in SPECIALITIES:
        raise Refusal(f"{found} needs a speciality in brackets, as in {SPECIALITIES[found][0]}.")
    if why := why_no_spells(found) or likely_slip(found):
        raise Refusal(f"{why} For one from another book, write talent: and its name.")
    return _talent(sheet, found)


def _characteristic(sheet: Sheet, stat: Stat, plan: AdvancePlan | None) -> Purchase:
    if plan is None:
        raise Refusal(f"{sheet.name} has no known career to advance in. Choose one with /advance career.")
    offer = plan.on_offer(sheet.advances)
    if stat not in offer:
        rest = "The career is complete: /advance career moves on."
        if offer:
            rest = f"Still open: {listed(offer)}."
        raise Refusal(f"{sheet.career} has no {stat} advance left for {sheet.name}. {rest}")
    return Purchase("characteristic", stat, plan.next_gain(sheet.advances, stat))


def _skill(sheet: Sheet, skill: Skill) -> Purchase:
    _, speciality = split_brackets(skill.name)
    if skill.has_specialities and not speciality and skill.name not in sheet.trained:
        raise Refusal(f"{skill.name} needs a speciality in brackets, as in Trade (Cook).")
    mastery = 0
    if skill.name in sheet.trained:
        mastery = sheet.trained[skill.name] + 10
    if mastery > MAX_MASTERY:
        raise Refusal(f"{sheet.name} has {skill.name} +{MAX_MASTERY}, which is as high as a skill goes.")
    return Purchase("skill", valid_name(skill.name, "skill's name"), mastery)


def _talent(sheet: Sheet, name: str) -> Purchase:
    if sheet.has_talent(name):
        raise Refusal(f"{sheet.name} already has {name.strip()}.")
    gain = sum(bonus.amount for bonus in bonuses((name,), TalentEffect.PROFILE))
    return Purchase("talent", valid_name(name, "talent's name"), gain)


def _is_exit(current: Career | None, goal: Career) -> bool:
    return current is not None and current.leads_to(goal)


def move_cost(current: Career | None, goal: Career) -> int:
    """The XP that entering a career costs: double for a basic one that is no exit of the current one."""
    if goal.basic and not _is_exit(current, goal):
        return 2 * COST
    return COST


def still_to_learn(sheet: Sheet, career: Career) -> list[Choice]:
    """The career's skills and talents that the book wants before it is left. What is owned already counts."""
    return [*unmet(choices_in(career.skills), sheet.skills), *unmet(choices_in(career.talents), sheet.talents)]


def describe_choice(choice: Choice) -> str:
    """A choice in words, such as `Drive or Ride`, or `any Trade`."""
    named = [option for option in choice.options if split_brackets(option)[0] not in choice.any_of]
    free = [f"any {base}" for base in choice.any_of]
    return " or ".join(named + free)


def lies_outside(purchase: Purchase, career: Career | None) -> bool:
    """Whether a skill or talent is none of the career's. A career with no lists cannot tell."""
    if career is None or not (career.skills or career.talents):
        return False
    if purchase.kind == "skill":
        entries = career.skills
    elif purchase.kind == "talent":
        entries = career.talents
    else:
        return False
    return not any(choice.allows(purchase.name) for choice in choices_in(entries))


def is_the_gms_to_grant(talent: str, career: Career | None) -> bool:
    """Whether this is a magic talent that a career does not give."""
    return bool(bonuses((talent,), TalentEffect.MAGIC)) and lies_outside(Purchase("talent", talent), career)


def earlier_advances(sheet: Sheet, earlier: Sequence[Career]) -> dict[Stat, int]:
    """The advances of someone who has been through these careers, as far as their profile can hold them."""
    advances = {}
    for stat in Stat:
        cap = max((career.scheme.get(stat, 0) for career in earlier), default=0)
        room = sheet.profile[stat] - _lowest_at_the_start(sheet.race, stat)
        if stat in MAIN:
            room -= room % 5
        if min(cap, room) > 0:
            advances[stat] = min(cap, room)
    return advances


def _lowest_at_the_start(race: str, stat: Stat) -> int:
    """The least that a new character of this race can have, or one of any race if it is not listed."""
    if stat in (Stat.A, Stat.MAG):
        return DEFAULTS[stat]
    listed_race = RACES.exact(race)
    rows = [listed_race] if listed_race else [row for _, row in RACES]
    if stat is Stat.W:
        return min(int(wounds) for row in rows for wounds in data.items(row["wounds"]))
    two_ones = 2 if stat in MAIN else 0
    return min(int(row[stat.lower()]) for row in rows) + two_ones


def obstacle(
    sheet: Sheet, current: Career | None, plan: AdvancePlan | None, goal: Career, *, by_the_book: bool = False
) -> str:
    """Why only the GM can allow this move; empty if nothing is in its way."""
    if plan and (left := plan.left(sheet.advances)):
        return f"{sheet.name} has {counted(left, 'advance')} left to buy as {sheet.career}"
    if by_the_book and current and (lacking := still_to_learn(sheet, current)):
        return f"{sheet.name} has yet to learn {listed(map(describe_choice, lacking))} as {sheet.career}"
    if not goal.basic and not _is_exit(current, goal):
        return f"{goal.name} is an advanced career and no exit of {sheet.career or 'any career of theirs'}"
    return ""


def buy(sheet: Sheet, ledger: Sequence[Entry], purchase: Purchase, cost: int) -> tuple[Sheet, Entry]:
    """Make a purchase, and return the sheet and the entry for its ledger. Refuse the dead, and those short of XP."""
    require_alive(sheet)
    if cost > max(0, balance(ledger)):
        raise Refusal(
            f"That costs {cost} XP, and {sheet.name} has {balance(ledger)}. The GM gives more with /xp award."
        )
    match purchase.kind:
        case "characteristic":
            sheet = _advanced(sheet, Stat(purchase.name), purchase.amount)
        case "skill":
            sheet = replace(sheet, skills={**sheet.trained, purchase.name: purchase.amount})
        case "talent":
            sheet = sheet.with_talents((*sheet.talents, purchase.name)).with_gains_of((purchase.name,))
        case "career":
            sheet = replace(sheet, careers=(*sheet.careers, purchase.name))
    return within_limits(sheet), Entry(-cost, purchase=purchase)


def standing_purchases(ledger: Sequence[Entry]) -> list[tuple[Purchase, int]]:
    """Each purchase that has not been refunded, with its cost; oldest first."""
    standing: list[tuple[Purchase, int]] = []
    for entry in ledger:
        if entry.is_refund:
            del standing[-1:]
        elif entry.purchase:
            standing.append((entry.purchase, -entry.amount))
    return standing


def refund(sheet: Sheet, ledger: Sequence[Entry]) -> tuple[Sheet, Entry]:
    """Take back the latest purchase that still stands, and return the sheet and the entry for its ledger."""
    standing = standing_purchases(ledger)
    if not standing:
        raise Refusal(f"{sheet.name} has bought nothing that could be refunded.")
    purchase, cost = standing[-1]
    match purchase.kind:
        case "characteristic":
            # The sheet may have been edited since: never take off more than it still counts as bought.
            stat = Stat(purchase.name)
            lowest, _ = RANGES[stat]
            most = min(sheet.advances.get(stat, 0), sheet.profile[stat] - lowest)
            sheet = _advanced(sheet, stat, -min(purchase.amount, most))
        case "skill":
            skills = dict(sheet.skills)
            # An edit since may have given the skill its listed spelling.
            name = purchase.name if purchase.name in skills else skill_as_listed(purchase.name)
            if purchase.amount == 0 and split_brackets(name)[1] and skills.get(name):
                # It has been merged with another spelling of its speciality, which stays.
                skills[name] -= 10
            elif purchase.amount == 0:
                skills.pop(name, None)
            elif name in skills:
                skills[name] = min(skills[name], purchase.amount - 10)
            sheet = replace(sheet, skills=skills)
        case "talent":
            # A stored purchase with no amount added nothing to the profile, whatever the talent gives.
            kept = [name for name in sheet.talents if name != purchase.name]
            if len(kept) == len(sheet.talents):
                kept = [name for name in sheet.talents if name != talent_as_listed(purchase.name)]
            if purchase.amount and len(kept) < len(sheet.talents):
                sheet = sheet.with_gains_of((purchase.name,), -1)
            sheet = sheet.with_talents(kept)
        case "career":
            # Only the refund of a free first career may leave a sheet without any.
            if len(sheet.careers) > 1 or not cost:
                sheet = replace(sheet, careers=sheet.careers[:-1])
    return sheet, Entry(cost, purchase=purchase, cause="refund")


def _advanced(sheet: Sheet, stat: Stat, amount: int) -> Sheet:
    """The sheet with an amount added to a characteristic, and to what counts as bought of it."""
    advances = {**sheet.advances, stat: sheet.advances.get(stat, 0) + amount}
    sheet = sheet.with_profile({stat: sheet.profile[stat] + amount})
    return replace(sheet, advances={stat: value for stat, value in advances.items() if value})
