"""What a condition does, in words."""

from bot.ui.text import signed
from rules.book.conditions import AFRAID, BOOK, GRAPPLED, BookCondition, Condition
from rules.book.diseases import DISEASES, WORSE_BY, Disease
from rules.book.profile import MAIN, Stat
from rules.errors import listed


def _effects(row: BookCondition) -> list[str]:
    """What one of the book's conditions does, a sentence for each thing."""
    facts = []
    if row.name == AFRAID:
        facts.append("Cannot act, parry or dodge until they pass a Fear test, one each round.")
    elif row.name == GRAPPLED:
        facts.append("Can only try to break free, and cannot parry or dodge.")
    elif row.cannot_act:
        facts.append("Cannot act, parry or dodge.")
    elif row.cannot_defend:
        facts.append("Cannot parry or dodge.")
    if row.profile:
        facts.append(f"{listed(f'{stat} {signed(10 * steps)}' for stat, steps in row.profile.items())}.")
    if row.hit_without_a_test:
        facts.append("Is hit without a test, for an extra d10.")
    modifiers = {"Melee attackers": row.melee_against, "Shooters": row.missiles_against}
    if row.melee_against == row.missiles_against:
        modifiers = {"Attackers": row.melee_against}
    modifiers |= {"Their own attacks": row.own_attacks, "Their dodges": row.dodges}
    return facts + [f"{whose} have {signed(10 * steps)}." for whose, steps in modifiers.items() if steps]


def _symptoms(disease: Disease) -> list[str]:
    """What one of the book's diseases does, a sentence for each thing."""
    facts = []
    penalties = dict(disease.penalties)
    if set(MAIN) <= penalties.keys():
        facts.append(f"Every main characteristic has {signed(penalties[Stat.WS])}.")
        penalties = {stat: amount for stat, amount in penalties.items() if stat not in MAIN}
    if penalties:
        facts.append(f"{listed(f'{stat} {signed(amount)}' for stat, amount in penalties.items())}.")
    if disease.halves:
        facts.append("Every main characteristic is halved.")
    if disease.worsens:
        facts.append(
            f"/table rest tests Toughness each day. A failure takes {WORSE_BY} off every main characteristic, "
            "and at Toughness 0 they die."
        )
    if disease.for_the_gm:
        facts.append(f"Left to the GM: {disease.for_the_gm}")
    return facts


def explained(condition: Condition) -> str:
    """What a condition does, and when it ends if it has no set time."""
    facts = []
    if condition.name in BOOK:
        facts = _effects(BOOK[condition.name])
    if condition.is_disease:
        facts = _symptoms(DISEASES[condition.name])
    if condition.modifier:
        facts.append("Its modifier counts on every test.")
    if condition.on:
        facts.append("It counts on the tests that it names, and on a characteristic's skills.")
    if condition.wounds_a_round or condition.wounds_a_day:
        facts.append("It takes Wounds down to 0, with no critical.")
    if not facts and condition.name not in BOOK:
        facts.append("It changes no number.")
    if condition.rounds is None and condition.days is None:
        if condition.ends_with_the_fight:
            facts.append("It lasts until removed, or the fight ends.")
        else:
            facts.append("It lasts until removed.")
    return " ".join(filter(None, facts))
