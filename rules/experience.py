"""Spending XP. A character's XP is a ledger, and the balance is its sum."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.careers import Career, Plan
from rules.errors import Refusal, counted, listed
from rules.names import Index, fold, split_brackets, valid_name
from rules.profile import RANGES, STATS, Stat
from rules.sheet import Sheet, within_limits
from rules.skills import MAX_MASTERY, SKILLS, TALENTS, Skill, skill_named, talent_named

COST = 100
STARTING_XP = 100
MAX_AWARD = 100_000


@dataclass(frozen=True, slots=True)
class Purchase:
    """What XP bought, exactly enough to take it back."""

    kind: Literal["characteristic", "skill", "talent", "career"]
    name: str
    # What a characteristic gained, or the mastery that a skill reached.
    amount: int = 0

    def __str__(self) -> str:
        if self.kind == "career":
            return f"career: {self.name}"
        if not self.amount:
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
        # An export has no `cause`, and marks a refund by giving its purchase a reason.
        return self.purchase is not None and (self.cause == "refund" or bool(self.reason))


def balance(ledger: Sequence[Entry]) -> int:
    return sum(entry.amount for entry in ledger)


def buyable(sheet: Sheet) -> Index[Stat | Skill | str]:
    """Characteristics, skills, and talents by name."""
    own = [(name, skill) for name in sheet.skills if (skill := skill_named(name))]
    return Index("characteristic, skill or talent", [*STATS, *own, *SKILLS, *TALENTS])


def choose(text: str, sheet: Sheet, plan: Plan | None) -> Purchase:
    """The purchase that `text` names, if the sheet may have it."""
    if named := re.fullmatch(r"(?is)\s*talent\s*:(.*)", text):
        return _talent(sheet, talent_named(named[1]) or named[1])
    text = re.sub(r"\s*\+\s*\d+\s*%?\s*$", "", text)
    index = buyable(sheet)
    found = index.exact(text) or skill_named(text) or talent_named(text)
    found = found or index.find(text, "For a talent from another book, write talent: and its name.")
    if isinstance(found, Stat):
        return _characteristic(sheet, found, plan)
    return _skill(sheet, found) if isinstance(found, Skill) else _talent(sheet, found)


def _characteristic(sheet: Sheet, stat: Stat, plan: Plan | None) -> Purchase:
    if plan is None:
        raise Refusal(f"{sheet.name} has no known career to advance in. Choose one with /advance career.")
    offer = plan.on_offer(sheet.advances)
    if stat not in offer:
        rest = f"Still open: {listed(offer)}." if offer else "The career is complete: /advance career moves on."
        raise Refusal(f"{sheet.career} has no {stat} advance left for {sheet.name}. {rest}")
    return Purchase("characteristic", stat, plan.amount(stat))


def _skill(sheet: Sheet, skill: Skill) -> Purchase:
    if skill.has_specialities and not split_brackets(skill.name)[1] and skill.name not in sheet.skills:
        raise Refusal(f"{skill.name} needs a speciality in brackets, as in Trade (Cook).")
    mastery = sheet.skills.get(skill.name, -10) + 10
    if mastery > MAX_MASTERY:
        raise Refusal(f"{sheet.name} has {skill.name} +{MAX_MASTERY}, which is as high as a skill goes.")
    return Purchase("skill", valid_name(skill.name, "skill's name"), mastery)


def _talent(sheet: Sheet, name: str) -> Purchase:
    if fold(name) in map(fold, sheet.talents):
        raise Refusal(f"{sheet.name} already has {name.strip()}.")
    return Purchase("talent", valid_name(name, "talent's name"))


def move_cost(current: Career | None, goal: Career) -> int:
    return 2 * COST if goal.basic and not (current and current.leads_to(goal)) else COST


def obstacle(sheet: Sheet, current: Career | None, plan: Plan | None, goal: Career) -> str:
    """Why only the GM can allow this move; empty if nothing is in its way."""
    if plan and (left := plan.left(sheet.advances)):
        return f"{sheet.name} has {counted(left, 'advance')} left to buy as {sheet.career}"
    if not goal.basic and not (current and current.leads_to(goal)):
        return f"{goal.name} is an advanced career and no exit of {sheet.career or 'any career of theirs'}"
    return ""


def buy(sheet: Sheet, ledger: Sequence[Entry], purchase: Purchase, cost: int) -> tuple[Sheet, Entry]:
    if cost > max(0, balance(ledger)):
        raise Refusal(
            f"That costs {cost} XP, and {sheet.name} has {balance(ledger)}. The GM gives more with /xp award."
        )
    match purchase.kind:
        case "characteristic":
            sheet = _advanced(sheet, Stat(purchase.name), purchase.amount)
        case "skill":
            sheet = replace(sheet, skills={**sheet.skills, purchase.name: purchase.amount})
        case "talent":
            sheet = replace(sheet, talents=(*sheet.talents, purchase.name))
        case "career":
            sheet = replace(sheet, careers=(*sheet.careers, purchase.name))
    return within_limits(sheet), Entry(-cost, purchase=purchase)


def refund(sheet: Sheet, ledger: Sequence[Entry]) -> tuple[Sheet, Entry]:
    """Take back the latest purchase that still stands."""
    standing: list[tuple[Purchase, int]] = []
    for entry in ledger:
        if entry.is_refund:
            del standing[-1:]
        elif entry.purchase:
            standing.append((entry.purchase, -entry.amount))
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
            if purchase.amount == 0:
                skills.pop(purchase.name, None)
            elif purchase.name in skills:
                skills[purchase.name] = min(skills[purchase.name], purchase.amount - 10)
            sheet = replace(sheet, skills=skills)
        case "talent":
            sheet = replace(sheet, talents=tuple(name for name in sheet.talents if name != purchase.name))
        case "career":
            # Only the refund of a free first career may leave a sheet without any.
            if len(sheet.careers) > 1 or not cost:
                sheet = replace(sheet, careers=sheet.careers[:-1])
    return sheet, Entry(cost, purchase=purchase, cause="refund")


def _advanced(sheet: Sheet, stat: Stat, amount: int) -> Sheet:
    advances = {**sheet.advances, stat: sheet.advances.get(stat, 0) + amount}
    sheet = sheet.with_profile({stat: sheet.profile[stat] + amount})
    return replace(sheet, advances={stat: value for stat, value in advances.items() if value})
