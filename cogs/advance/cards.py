"""A career sheet with its menu, a purchase, and the XP ledger."""

from bot.game.characters.advancement import Progress
from bot.game.importing.exports import reason_of
from bot.ui.card import Card, Colour
from bot.ui.controls import Menu, Option, Row
from bot.ui.sender import Reply
from bot.ui.text import bold, names, safe, said, signed
from rules.book.careers import AdvancePlan, Career
from rules.book.profile import FULL_NAMES, MAIN, Profile, Stat
from rules.book.skills import MAX_MASTERY, skill_named
from rules.book.talents import TalentEffect, bonuses
from rules.character.career_choices import choices_in, in_words, on_offer
from rules.character.experience import COST, Entry, describe_choice, lies_outside, still_to_learn
from rules.errors import counted


def gain(stat: Stat, amount: int) -> str:
    """`+10%` for a main characteristic, `+1` for another."""
    return f"+{amount}%" if stat in MAIN else f"+{amount}"


def scheme(plan: AdvancePlan, advances: Profile) -> list[str]:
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
    if progress.to_learn:
        return f"Left to learn as {safe(sheet.career)}: {names(map(describe_choice, progress.to_learn))}."
    return f"{safe(sheet.career)} is complete."


def career_lists(career: Career) -> dict[str, list[str]]:
    """A card's sections for what a career teaches and provides."""
    lists = {"Skills": career.skills, "Talents": career.talents, "Trappings": career.trappings}
    return {heading: [names(map(in_words, entries))] for heading, entries in lists.items()}


def advance_options(progress: Progress) -> list[Option]:
    """The characteristic advances that are still open."""
    sheet, plan = progress.character.sheet, progress.plan
    if plan is None:
        return []
    options = []
    for stat in plan.on_offer(sheet.advances):
        now = sheet.profile[stat]
        options.append(
            Option(f"{FULL_NAMES[stat]} {now} → {now + plan.next_gain(sheet.advances, stat)}", f"buy:{stat}")
        )
    return options


def _moves(progress: Progress) -> list[Option]:
    if progress.plan is None or progress.plan.left(progress.character.sheet.advances) or progress.to_learn:
        return []
    return [Option(f"Become {career.name}", f"career:{career.name}") for career in progress.exits]


def _skill_options(progress: Progress) -> list[Option]:
    """The career's new skills, then mastery: first of its own skills, then of the others."""
    sheet = progress.character.sheet
    choices = choices_in(progress.career.skills) if progress.career else []
    own, outside = [Option(name, f"buy:{name}") for name in on_offer(choices, sheet.skills)], []
    for name, mastery in sheet.skills.items():
        if mastery < MAX_MASTERY and skill_named(name):
            label = f"{name} +{mastery + 10}"
            if not choices or any(choice.allows(name) for choice in choices):
                own.append(Option(label, f"buy:{name}"))
            else:
                outside.append(Option(label, f"buy:{name}", "Outside the career"))
    return list({option.value: option for option in own + outside}.values())


def _talent_options(progress: Progress) -> list[Option]:
    choices = choices_in(progress.career.talents) if progress.career else []
    return [Option(name, f"buy:talent: {name}") for name in on_offer(choices, progress.character.sheet.talents)]


def career_sheet(progress: Progress, page: int = 0) -> Reply:
    sheet, plan = progress.character.sheet, progress.plan
    ids = (progress.character.id, len(progress.ledger))
    menus = [
        Menu(f"Buy for {COST} XP…", "advance.buy", ids, advance_options(progress) + _moves(progress), page),
        Menu("A skill, or mastery of one…", "advance.skill", ids, _skill_options(progress), page),
        Menu("A talent…", "advance.talent", ids, _talent_options(progress), page),
    ]
    rows: list[Row] = [[menu] for menu in menus if menu.options and progress.xp >= COST and not sheet.dead]
    to_learn = still_to_learn(sheet, progress.career) if progress.career else []
    card = Card(
        f"{safe(sheet.name)}: {safe(sheet.career) or 'no career'}",
        [f"**{progress.xp} XP** to spend. {_standing(progress)}"],
        {
            f"Advances on {progress.settings.dice}": scheme(plan, sheet.advances) if plan else [],
            "Skills and talents not yet learnt": [names(map(describe_choice, to_learn))],
            "Exits": [names(career.name for career in progress.exits)],
            "Earlier careers": [names(sheet.careers[:-1])],
        },
        f"Each costs {COST} XP; a basic career that is no exit, {2 * COST}. For anything else: /advance buy.",
    )
    return Reply(card, rows, private=True)


def purchase(progress: Progress) -> Reply:
    sheet, entry = progress.character.sheet, progress.ledger[-1]
    bought = entry.purchase
    assert bought
    now, paid = "", f"{-entry.amount} XP spent"
    if bought.kind == "characteristic":
        now = f"{bought.name} is now **{sheet.profile[Stat(bought.name)]}**. "
    elif bought.kind == "talent" and bought.amount:
        for bonus in bonuses((bought.name,), TalentEffect.PROFILE):
            now += f"{bonus.subject} is now **{sheet.profile[Stat(bonus.subject)]}**. "
    if not entry.is_refund and lies_outside(bought, progress.career):
        now += f"It lies outside the {safe(sheet.career)} career. "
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
