"""A table: its GM, its party and its rules."""

from collections.abc import Collection
from dataclasses import asdict

from bot.game.table.settings import Overview, idle_rules
from bot.ui import sheets
from bot.ui.card import Card
from bot.ui.text import bold, dotted, percent, safe
from rules.character.sheet import Sheet
from rules.checks.odds import between_equals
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


def _value(name: str, settings: Settings) -> str:
    value = getattr(settings, name)
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def _setting_line(name: str, settings: Settings) -> str:
    return dotted(f"{safe(name)}: {bold(_value(name, settings))}", _remark(name, settings, changed=False))


def rules_changed(before: Settings, after: Settings, typed: Collection[str]) -> Card:
    """Each setting that was `typed`, from what to what, and any other whose effect that has changed."""
    lines = []
    for name in SETTINGS:
        old, new = _value(name, before), _value(name, after)
        if name in typed:
            change = f"{safe(old)} → {bold(new)}" if old != new else f"{bold(new)}, as it was"
            lines.append(dotted(f"{safe(name)}: {change}", _remark(name, after, changed=True)))
        elif _remark(name, before, changed=False) != _remark(name, after, changed=False):
            lines.append(_setting_line(name, after))
    title = "The rules stay as they are" if before == after else "The rules change"
    return Card(title, lines, footer="/table show lists all the rules.")


def _health(sheet: Sheet) -> str:
    if sheet.dead:
        return "dead"
    return f"{sheets.wounds(sheet)} Wounds"


def who_takes_the_seat(view: Overview) -> str:
    """Say how an empty seat is filled."""
    if view.seat_is_locked:
        return "It holds a GM's secrets, so someone with Manage Server must name the next, with /table gm."
    return "The first to use a GM command takes the seat."


def overview(view: Overview, title: str = "This table") -> Card:
    """A table's GMs, channels, party and rules."""
    table = view.table
    gms = " and ".join(map(bold, table.gm_names)) or f"nobody yet. {who_takes_the_seat(view)}"
    channels = ", ".join(f"<#{channel}>" for channel in view.channels) or "all that have no table of their own"
    rules = [_setting_line(name, table.settings) for name in asdict(table.settings)]
    party = [f"{bold(member.name)} · {_health(member.sheet)} · {safe(member.player)}" for member in view.party]
    return Card(
        title,
        [f"GM: {gms}", f"Channels: {channels}", f"Day {table.day + 1} in the game"],
        {"The party": party or ["Nobody yet. Players join with /character create."], "Rules": rules},
        "/help settings explains the rules, and /table rules changes them.",
    )
