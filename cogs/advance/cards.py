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
    """An advance's size: `+10%` for a main characteristic, `+1` for another."""
    if stat in MAIN:
        return f"+{amount}%"
    return f"+{amount}"


def scheme(plan: AdvancePlan, advances: Profile) -> list[str]:
    """An advance scheme as lines, with a dot for each advance that is filled once it is owned."""
    lines = []
    for stat, cap in plan.fixed.items():
        if cap:
            owned = min(cap, plan.owned(advances, stat))
            lines.append(f"{_dots(owned, cap)} **{stat}** {gain(stat, cap * plan.amount(stat))}")
    if plan.free:
        used = plan.free - plan.free_left(advances)
        choices = []
        for stat in plan.choices:
            if plan.owned(advances, stat) > plan.fixed[stat]:
                choices.append(f"~~{stat}~~")
            else:
                choices.append(stat)
        lines.append(f"{_dots(used, plan.free)} **free**, one each at most: {', '.join(choices)}")
    return lines


def _dots(filled: int, total: int) -> str:
    return "●" * filled + "○" * (total - filled)


def _standing(progress: Progress) -> str:
    """A sentence on how far a character is through their career."""
    sheet = progress.character.sheet
    plan = progress.plan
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
    sheet = progress.character.sheet
    plan = progress.plan
    if plan is None:
        return []
    options = []
    for stat in plan.on_offer(sheet.advances):
        now = sheet.profile[stat]
        raised = now + plan.next_gain(sheet.advances, stat)
        # A menu keeps its pick while that value is in it, and would not send the same one again.
        options.append(Option(f"{FULL_NAMES[stat]} {now} → {raised}", f"buy {raised}:{stat}"))
    return options


def _moves(progress: Progress) -> list[Option]:
    """The career's exits, once it is complete."""
    if progress.plan is None or progress.plan.left(progress.character.sheet.advances) or progress.to_learn:
        return []
    return [Option(f"Become {career.name}", f"career:{career.name}") for career in progress.exits]


def _skill_options(progress: Progress) -> list[Option]:
    """The career's new skills, then mastery: first of its own skills, then of the others."""
    sheet = progress.character.sheet
    choices = []
    if progress.career:
        choices = choices_in(progress.career.skills)
    own = [Option(name, f"buy:{name}") for name in on_offer(choices, sheet.skills)]
    outside = []
    for name, mastery in sheet.skills.items():
        if mastery < MAX_MASTERY and skill_named(name):
            label = f"{name} +{mastery + 10}"
            if not choices or any(choice.allows(name) for choice in choices):
                own.append(Option(label, f"buy {mastery + 10}:{name}"))
            else:
                outside.append(Option(label, f"buy {mastery + 10}:{name}", "Outside the career"))
    # A skill that is both on offer and owned is there once, as its mastery.
    by_skill = {option.value.partition(":")[2]: option for option in own + outside}
    return list(by_skill.values())


def _talent_options(progress: Progress) -> list[Option]:
    if progress.career is None:
        return []
    choices = choices_in(progress.career.talents)
    return [Option(name, f"buy:talent: {name}") for name in on_offer(choices, progress.character.sheet.talents)]


def _shop(progress: Progress, page: int) -> list[Row]:
    """The menus of what a character can buy. The dead, and those who are short of XP, get none."""
    if progress.xp < COST or progress.character.sheet.dead:
        return []
    ids = (progress.character.id, len(progress.ledger))
    menus = [
        Menu(f"Buy for {COST} XP…", "advance.buy", ids, advance_options(progress) + _moves(progress), page),
        Menu("A skill, or mastery of one…", "advance.skill", ids, _skill_options(progress), page),
        Menu("A talent…", "advance.talent", ids, _talent_options(progress), page),
    ]
    return [[menu] for menu in menus if menu.options]


def career_sheet(progress: Progress, page: int = 0) -> Reply:
    """The private card of a character's progress in their career, with menus to buy from."""
    sheet = progress.character.sheet
    advances = []
    if progress.plan:
        advances = scheme(progress.plan, sheet.advances)
    to_learn = ""
    if progress.career:
        to_learn = names(map(describe_choice, still_to_learn(sheet, progress.career)))
    card = Card(
        f"{safe(sheet.name)}: {safe(sheet.career) or 'no career'}",
        [f"**{progress.xp} XP** to spend. {_standing(progress)}"],
        {
            f"Advances on {progress.settings.dice}": advances,
            "Skills and talents not yet learnt": [to_learn],
            "Exits": [names(career.name for career in progress.exits)],
            "Earlier careers": [names(sheet.careers[:-1])],
        },
        f"Each costs {COST} XP; a basic career that is no exit, {2 * COST}. For anything else: /advance buy.",
    )
    return Reply(card, _shop(progress, page), private=True)


def purchase(progress: Progress) -> Reply:
    """The public news of the ledger's last entry, which is a purchase or a refund."""
    sheet = progress.character.sheet
    entry = progress.ledger[-1]
    bought = entry.purchase
    assert bought
    if entry.is_refund:
        title = f"{sheet.name} gives back {bought}"
    elif bought.kind == "career":
        title = f"{sheet.name} becomes {bought.name}"
    else:
        title = f"{sheet.name} buys {bought}"

    changed = []
    if bought.kind == "characteristic":
        changed = [bought.name]
    elif bought.kind == "talent" and bought.amount:
        changed = [bonus.subject for bonus in bonuses((bought.name,), TalentEffect.PROFILE)]
    sentences = [f"{stat} is now **{sheet.profile[Stat(stat)]}**." for stat in changed]
    if entry.is_refund:
        paid = f"{entry.amount} XP refunded"
    else:
        paid = f"{-entry.amount} XP spent"
        if lies_outside(bought, progress.career):
            sentences.append(f"It lies outside the {safe(sheet.career)} career.")
    sentences.append(f"{paid}, **{progress.xp} XP** left.")
    return Reply(Card(safe(title), [" ".join(sentences), _standing(progress)], colour=Colour.GOOD))


def award(entry: Entry, balances: list[tuple[str, int]]) -> Card:
    """The card for an award of XP, with what each character has after it."""
    lines = [
        said(entry.reason),
        *(f"{bold(name)} has {xp} XP" for name, xp in balances),
    ]
    return Card(f"{signed(entry.amount)} XP", lines, colour=Colour.GOOD)


def ledger(progress: Progress) -> Card:
    """The card of a character's awards and purchases, newest first."""

    def cause(entry: Entry) -> str:
        if entry.is_refund:
            return f"refund of {entry.purchase}"
        return str(entry.purchase or reason_of(entry) or "award")

    lines = [f"**{signed(entry.amount)}** {safe(cause(entry))}" for entry in reversed(progress.ledger)]
    return Card(f"{safe(progress.character.name)}: {progress.xp} XP", lines or ["Nothing yet."], footer="Newest first.")
