"""A character's sheet, and the list of who sits at a table."""

from bot.game.characters import Shown
from bot.storage.characters import Seat
from cogs.kit import blows, sheets
from cogs.kit.card import Card, Colour
from cogs.kit.sender import Reply
from cogs.kit.text import bold, safe
from rules.sheet import Sheet


def sheet(shown: Shown, news: str = "", *, private: bool = False) -> Reply:
    character, sheet = shown.character, shown.character.sheet
    points = [
        f"Wounds {sheets.wounds(sheet)}",
        f"Fortune **{sheet.fortune}**",
        f"Fate **{sheet.fate}**",
        f"XP **{shown.xp}**",
    ]
    card = Card(
        f"{'💀 ' * sheet.dead}{safe(sheet.name)}{' (dead)' * sheet.dead}",
        [
            news,
            " · ".join(filter(None, (sheets.origin(sheet), f"played by {safe(character.player)}"))),
            *sheets.profile(sheet, shown.settings),
            " · ".join([*points, f"Insanity **{sheet.insanity}**"] if sheet.insanity else points),
        ],
        sheets.lists(sheet),
        colour=Colour.VOID if sheet.dead else Colour.NEUTRAL,
    )
    fate = [blows.fate_button(sheet.name, character.id)] if sheet.dead and sheet.fate else []
    return Reply(card, [fate], private)


def roster(seats: list[Seat], table: int) -> Card:
    def lines(here: bool, active: bool) -> list[str]:
        chosen = (seat for seat in seats if (seat.table == table) is here and (seat.active is active or not here))
        return [f"{bold(seat.name)} · {safe(seat.player)}" for seat in chosen]

    sections = {
        "The party": lines(True, True),
        "Not playing": lines(True, False),
        "Yours at other tables": lines(False, True),
    }
    return Card("Characters", [] if seats else ["None yet. /character create makes one."], sections)


def wounds(before: Sheet, after: Sheet, change: int) -> Card:
    was = f"{before.wounds} → " if before.wounds != after.wounds else ""
    lines = [f"Wounds {was}{sheets.wounds(after)}", "Criticals cleared." if before.criticals != after.criticals else ""]
    if before.wounds + change < 0:
        lines.append(f"That is {-change - before.wounds} past 0. Any critical is for the GM to roll.")
    return Card(safe(after.name), lines, {"Criticals": sheets.lists(after)["Criticals"]})
