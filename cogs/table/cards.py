"""A table: its GM, its party and its rules."""

from collections.abc import Collection
from dataclasses import asdict

from bot.game.table.rest import Rested
from bot.game.table.settings import Overview, idle_rules
from bot.ui import blows, sheets
from bot.ui.card import Card
from bot.ui.text import bold, dotted, names, percent, safe
from rules.book.conditions import ended
from rules.character.sheet import HEAVILY_WOUNDED, Sheet
from rules.checks.odds import between_equals
from rules.errors import counted
from rules.settings import Settings

SETTINGS = {
    "dice": "How checks are rolled",
    "tone": "The base on 2d6: standard 8, heroic 7, grimdark 9. Not for d100",
    "standard": "The difficulty of a standard task",
    "lineball": "An opposed roll that is one short wins on a coin toss. Not for d100",
    "fives": "What becomes of a career's +5% advances on 2d6",
    "combat_dice": "Fights use d100, or the table's dice",
    "degrees": "A bare d100 success or failure is 0 degrees (book) or 1",
    "scoring": "Brawls: net degrees with a head start that keeps the book's odds, net alone, or only successes",
    "locations": "Hit locations. Off: every hit meets body armour",
    "leaving": "To leave a career: its advances (house), or its skills and talents too (book)",
    "pings": "Mention the players whom a turn, a muster or a party check waits for",
}


def _remark(name: str, settings: Settings, changed: bool) -> str:
    """What a setting that someone chose comes to at this table."""
    chosen = changed or getattr(settings, name) != getattr(Settings(), name)
    if not chosen:
        return ""
    if name in idle_rules(settings):
        return f"no effect while this table rolls {settings.dice}"
    if name in ("tone", "lineball"):
        return f"against an equal, the roller wins {percent(between_equals(settings))}"
    return ""


def _setting_line(name: str, settings: Settings, changed: bool) -> str:
    value = getattr(settings, name)
    if isinstance(value, bool):
        value = "on" if value else "off"
    line = dotted(f"{safe(name)}: {bold(str(value))}", _remark(name, settings, changed))
    if changed:
        return f"✏️ {line}"
    return line


def _health(sheet: Sheet) -> str:
    if sheet.dead:
        return "dead"
    return f"{sheets.wounds(sheet)} Wounds"


def who_takes_the_seat(view: Overview) -> str:
    """Say how an empty seat is filled."""
    if view.seat_is_locked:
        return "It holds a GM's secrets, so someone with Manage Server must name the next, with /table gm."
    return "The first to use a GM command takes the seat."


def overview(view: Overview, title: str = "This table", changed: Collection[str] = ()) -> Card:
    """A table's GMs, channels, party and rules. The settings that were just `changed` are marked."""
    table = view.table
    gms = " and ".join(map(bold, table.gm_names)) or f"nobody yet. {who_takes_the_seat(view)}"
    channels = ", ".join(f"<#{channel}>" for channel in view.channels) or "all that have no table of their own"
    rules = [_setting_line(name, table.settings, name in changed) for name in asdict(table.settings)]
    party = [f"{bold(member.name)} · {_health(member.sheet)} · {safe(member.player)}" for member in view.party]
    return Card(
        title,
        [f"GM: {gms}", f"Channels: {channels}"],
        {"The party": party or ["Nobody yet. Players join with /character create."], "Rules": rules},
        "/help settings explains the rules, and /table rules changes them.",
    )


def _rested(before: Sheet, after: Sheet) -> str:
    over = ended(before.conditions, after.conditions)
    facts = [f"{bold(after.name)}: {sheets.wounds_change(before, after)}"]
    if after.prisoner:
        facts.append("a prisoner")
    if after.days_rested:
        facts.append(f"{after.days_rested} of 7 days to the next")
    facts += [f"Fortune {after.fortune}", blows.ailments(after)]
    if over:
        facts.append(f"over: {names(over)}")
    return dotted(*facts)


def rest(rested: Rested, days: int) -> Card:
    """The card for a rest: the party, and whoever else it has changed."""
    title = "Fortune is refilled"
    if days:
        title = f"The party rests for {counted(days, 'day')}"
    lines = [_rested(before, after) for before, after in rested.party]
    sections = {
        "Not in the party just now": [_rested(before, after) for before, after in rested.others],
        "Prisoners and other foes who have healed": [f"{bold(foe.name)}: {foe.fighter.health}" for foe in rested.foes],
    }
    footer = ""
    if any(after.wounds <= HEAVILY_WOUNDED for _, after in rested.party):
        footer = f"With {HEAVILY_WOUNDED} Wounds or fewer, healing takes a week for each. The days add up."
    return Card(title, lines, sections, footer)
