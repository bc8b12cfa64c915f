"""The report of a rest or a journey, and the Undo that it shares with a release of prisoners."""

from bot.game.characters.undoing import InTheWay
from bot.game.table import changes
from bot.game.table.rest import Rested
from bot.ui import blows, sheets
from bot.ui.card import Card, Colour
from bot.ui.client import Interaction, call_of
from bot.ui.controls import on, undo_button
from bot.ui.differences import differences
from bot.ui.sender import Reply, redraw
from bot.ui.text import bold, dotted, names, safe
from cogs.character.edits import in_the_way
from rules.book.conditions import ended
from rules.book.diseases import DISEASES
from rules.campaign.days import Stay
from rules.character.sheet import HEAVILY_WOUNDED
from rules.errors import counted


def _passed(tests: list[bool]) -> str:
    return f"{sum(tests)} of {len(tests)} passed"


def _events(stay: Stay, first_day: int) -> list[str]:
    """What was rolled for someone, and what befell them."""
    facts = []
    if stay.heals:
        facts.append(f"Heal by {names(stay.healers)}: {_passed(stay.heals)}")
    elif stay.was_tended:
        facts.append("Heal had been tried that day already")
    if stay.wounds_lost:
        facts.append(f"{counted(stay.wounds_lost, 'Wound')} lost to conditions")
    facts += [f"{bold(onset.condition.name)} sets in on day {first_day + onset.after + 1}" for onset in stay.onsets]
    facts += [f"Toughness against {safe(name)}: {_passed(tests)}" for name, tests in stay.tests.items()]
    return facts


def _line(stay: Stay, first_day: int) -> str:
    after = stay.after
    if stay.died_of:
        return dotted(f"💀 {bold(after.name)} dies of {safe(stay.died_of)}", *_events(stay, first_day))
    facts = [f"{bold(after.name)}: {sheets.wounds_change(stay.before, after)}"]
    if after.prisoner:
        facts.append("a prisoner")
    if after.days_rested:
        facts.append(f"{after.days_rested} of 7 days to the next")
    facts += [f"Fortune {after.fortune}", *_events(stay, first_day), blows.ailments(after)]
    had = (*stay.before.conditions, *(onset.condition for onset in stay.onsets))
    if over := ended(had, after.conditions):
        facts.append(f"over: {names(dict.fromkeys(over))}")
    return dotted(*facts)


def _reminders(stays: list[Stay]) -> list[str]:
    """What the GM is to play of each disease that anyone has had in these days."""
    had = [each for stay in stays for each in (*stay.before.conditions, *(onset.condition for onset in stay.onsets))]
    diseases = [DISEASES[name] for name in dict.fromkeys(each.name for each in had if each.is_disease)]
    return [f"{bold(disease.name)}: {disease.for_the_gm}" for disease in diseases if disease.for_the_gm]


def _title(rested: Rested) -> str:
    if not rested.days:
        return "Fortune is refilled"
    return f"The party {'travels' if rested.travelling else 'rests'} for {counted(rested.days, 'day')}"


def report(rested: Rested) -> Reply:
    """The one message for a whole stay: the party, and whoever else it has changed."""
    first_day = rested.day - rested.days
    lines = [_line(stay, first_day) for stay in rested.party.values()]
    foes = [f"{bold(foe.name)}: {foe.health}" for foe in rested.foes]
    sections = {
        "Not in the party just now": [_line(stay, first_day) for stay in rested.others.values()],
        "Prisoners and other people": foes,
        "Left to the GM": _reminders([*rested.party.values(), *rested.others.values()]) if rested.days else [],
    }
    remarks = [f"It is day {rested.day + 1}."]
    if rested.travelling:
        remarks.append("Nobody heals on the road.")
    elif any(stay.after.wounds <= HEAVILY_WOUNDED for stay in rested.party.values()):
        remarks.append(f"With {HEAVILY_WOUNDED} Wounds or fewer, healing takes a week for each. The days add up.")
    everyone = rested.party | rested.others
    fate = [blows.fate_button(stay.after.name, id) for id, stay in everyone.items() if stay.died_of and stay.after.fate]
    buttons = [*undo_button("table.undo", rested.undo), *fate[: blows.MAX_FATE_BUTTONS - 1]]
    return Reply(Card(_title(rested), lines, sections, " ".join(remarks)), [buttons])


@on("table.undo")
async def undo(interaction: Interaction, id: int) -> None:
    try:
        record = await changes.undo(call_of(interaction), id)
    except InTheWay as obstacle:
        raise in_the_way(obstacle.later) from None
    lines = []
    held = [one.name for one in record.people_before if one.status == "captured"]
    if record.deed == "release" and held:
        lines.append(f"Prisoners again: **{names(held)}**")
    if record.deed != "release":
        lines.append(f"It is day {record.days[0] + 1} again.")
    sections = {safe(edit.after.name): differences(edit.before, edit.after) for edit in record.edits}
    await redraw(interaction, Reply(Card(f"↩️ Undone: the {record.deed}", lines, sections, colour=Colour.VOID)))
