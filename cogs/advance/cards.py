"""A career sheet with its menu, a purchase, and the XP ledger."""

from bot.game.characters.advancement import Progress
from bot.game.characters.exports import reason_of
from cogs.kit.card import Card, Colour
from cogs.kit.controls import Menu, Option, Row
from cogs.kit.sender import Reply
from cogs.kit.text import bold, names, safe, said, signed
from rules.careers import Plan
from rules.errors import counted
from rules.experience import COST, Entry
from rules.profile import FULL_NAMES, MAIN, Profile, Stat
from rules.skills import MAX_MASTERY, skill_named


def gain(stat: Stat, amount: int) -> str:
    """`+10%` for a main characteristic, `+1` for another."""
    return f"+{amount}%" if stat in MAIN else f"+{amount}"


def scheme(plan: Plan, advances: Profile) -> list[str]:
    """A dot for each advance, filled once it is owned."""
    lines = []
    for stat, cap in plan.fixed.items():
        if cap:
            owned = min(cap, plan.owned(advances, stat))
            lines.append(f"{'●' * owned}{'○' * (cap - owned)} **{stat}** {gain(stat, cap * plan.amount(stat))}")
    if plan.free:
        left = plan.free_left(advances)
        taken = [stat for stat in plan.choices if plan.owned(advances, stat) > plan.fixed[stat]]
        choices = ", ".join(f"~~{stat}~~" if stat in taken else stat for stat in plan.choices)
        lines.append(f"{'●' * (plan.free - left)}{'○' * left} **free**, one each at most: {choices}")
    return lines


def _standing(progress: Progress) -> str:
    sheet, plan = progress.character.sheet, progress.plan
    if not sheet.career:
        return "Choose a career with /advance career."
    if plan is None:
        return f"{safe(sheet.career)} is not known in this server. Choose a career with /advance career."
    if left := plan.left(sheet.advances):
        return f"{counted(left, 'advance')} left as {safe(sheet.career)}."
    return f"{safe(sheet.career)} is complete."


def career_sheet(progress: Progress, page: int = 0) -> Reply:
    sheet, plan = progress.character.sheet, progress.plan
    options = []
    if plan:
        options += [
            Option(
                f"{FULL_NAMES[stat]} {sheet.profile[stat]} → {sheet.profile[stat] + plan.amount(stat)}", f"buy:{stat}"
            )
            for stat in plan.on_offer(sheet.advances)
        ]
        if not plan.left(sheet.advances):
            options += [Option(f"Become {career.name}", f"career:{career.name}") for career in progress.exits]
    options += [
        Option(f"{name} +{mastery + 10}", f"buy:{name}")
        for name, mastery in sheet.skills.items()
        if mastery < MAX_MASTERY and skill_named(name)
    ]
    rows: list[Row] = []
    if options and progress.xp >= COST:
        rows.append(
            [Menu(f"Buy for {COST} XP…", "advance.buy", (progress.character.id, len(progress.ledger)), options, page)]
        )
    card = Card(
        f"{safe(sheet.name)}: {safe(sheet.career) or 'no career'}",
        [f"**{progress.xp} XP** to spend. {_standing(progress)}"],
        {
            f"Advances on {progress.settings.dice}": scheme(plan, sheet.advances) if plan else [],
            "Exits": [names(career.name for career in progress.exits)],
            "Earlier careers": [names(sheet.careers[:-1])],
        },
        f"Each costs {COST} XP; a basic career that is no exit, {2 * COST}. For a new skill or talent: /advance buy.",
    )
    return Reply(card, rows, private=True)


def purchase(progress: Progress) -> Reply:
    sheet, entry = progress.character.sheet, progress.ledger[-1]
    bought = entry.purchase
    assert bought
    now, paid = "", f"{-entry.amount} XP spent"
    if bought.kind == "characteristic":
        now = f"{bought.name} is now **{sheet.profile[Stat(bought.name)]}**. "
    if entry.is_refund:
        title, paid = f"{sheet.name} gives back {bought}", f"{entry.amount} XP refunded"
    elif bought.kind == "career":
        title = f"{sheet.name} becomes {bought.name}"
    else:
        title = f"{sheet.name} buys {bought}"
    return Reply(
        Card(safe(title), [f"{now}{paid}, **{progress.xp} XP** left.", _standing(progress)], colour=Colour.GOOD)
    )


def award(entry: Entry, balances: list[tuple[str, int]]) -> Card:
    lines = [
        said(entry.reason),
        *(f"{bold(name)} has {xp} XP" for name, xp in balances),
    ]
    return Card(f"{signed(entry.amount)} XP", lines, colour=Colour.GOOD)


def ledger(progress: Progress) -> Card:
    def cause(entry: Entry) -> str:
        if entry.is_refund:
            return f"refund of {entry.purchase}"
        return str(entry.purchase or reason_of(entry) or "award")

    lines = [f"**{signed(entry.amount)}** {safe(cause(entry))}" for entry in reversed(progress.ledger)]
    return Card(f"{safe(progress.character.name)}: {progress.xp} XP", lines or ["Nothing yet."], footer="Newest first.")
