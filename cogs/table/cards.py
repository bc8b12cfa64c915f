"""A table: its GM, its party and its rules."""

from collections.abc import Collection
from dataclasses import asdict

from bot.game.tables import Overview
from cogs.kit import sheets
from cogs.kit.card import Card
from cogs.kit.text import bold, safe
from rules.errors import counted
from rules.sheet import Sheet

SETTINGS = {
    "dice": "How checks are rolled",
    "tone": "The base on 2d6: standard 8, heroic 7, grimdark 9",
    "standard": "The difficulty of a standard task",
    "lineball": "Equal opponents win exactly half the time",
    "fives": "What becomes of a career's +5% advances on 2d6",
    "combat_dice": "Fights use d100, or the table's dice",
    "degrees": "A bare d100 success or failure is 0 degrees (book) or 1",
    "scoring": "Whether failures count against a side (net) or not",
    "locations": "Hit locations. Off: every hit meets body armour",
}


def _word(value: object) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def overview(view: Overview, title: str = "This table", changed: Collection[str] = ()) -> Card:
    table = view.table
    gms = " and ".join(map(bold, table.gms.values())) or "nobody yet. The first to use a GM command takes the seat."
    channels = ", ".join(f"<#{channel}>" for channel in view.channels) or "all that have no table of their own"
    rules = [
        f"{'✏️ ' * (name in changed)}{safe(name)}: {bold(_word(value))}"
        for name, value in asdict(table.settings).items()
    ]
    party = [
        f"{bold(c.name)} · {'dead' if c.sheet.dead else f'{sheets.wounds(c.sheet)} Wounds'} · {safe(c.player)}"
        for c in view.party
    ]
    return Card(
        title,
        [f"GM: {gms}", f"Channels: {channels}"],
        {"The party": party or ["Nobody yet. Players join with /character create."], "Rules": rules},
        "/help settings explains the rules, and /table rules changes them.",
    )


def rest(rested: list[tuple[Sheet, Sheet]], days: int) -> Card:
    lines = [
        f"{bold(after.name)}: Wounds {f'{before.wounds} → ' * (before.wounds != after.wounds)}{sheets.wounds(after)}"
        f" · Fortune {after.fortune}"
        for before, after in rested
    ]
    footer = (
        "With 3 Wounds or fewer, healing takes a week for each." if any(0 <= s.wounds <= 3 for _, s in rested) else ""
    )
    return Card(f"The party rests for {counted(days, 'day')}" if days else "Fortune is refilled", lines, footer=footer)
