"""A character's sheet, and the list of who sits at a table."""

from bot.game.characters.harm import Harmed
from bot.game.characters.sheets import Shown
from bot.game.records import CriticalRecord, Edited
from bot.storage.actions import Action
from bot.storage.characters import Listing
from bot.ui import blows, cites, sheets
from bot.ui.card import Card, Colour, undone_card
from bot.ui.controls import Button, Style, in_rows, undo_button
from bot.ui.sender import Reply
from bot.ui.text import bold, dotted, safe
from rules.checks.fear import disorder_due
from rules.combat.impacts import Hit

# As many buttons as fit a message, beside Undo.
_MOST_CRITICALS = 24


def sheet(shown: Shown, news: str = "", *, private: bool = False) -> Reply:
    """A character's whole sheet, under a line of `news`."""
    character = shown.character
    sheet = character.sheet
    points = [
        f"Wounds {sheets.wounds(sheet)}",
        f"Fortune **{sheet.fortune}**",
        f"Fate **{sheet.fate}**",
        f"XP **{shown.xp}**",
    ]
    if sheet.insanity:
        points.append(f"Insanity **{sheet.insanity}**")
    lines = [
        news,
        dotted(sheets.origin(sheet), f"played by {safe(character.player)}"),
        *sheets.profile(sheet, shown.settings),
        dotted(*points),
    ]
    title = safe(sheet.name)
    colour = Colour.NEUTRAL
    if sheet.prisoner:
        title = f"⛓️ {title} (prisoner)"
    if sheet.dead:
        title = f"💀 {title} (dead)"
        colour = Colour.VOID
    wounded = [cites.of_critical(sheet.name, wound) for wound in sheet.criticals]
    lists = sheets.lists(sheet)
    if news:
        # Nobody asked for this to be shown to the table.
        del lists["Notes"]
    card = Card(title, lines, lists, colour=colour, cites=wounded)
    return Reply(card, [_sheet_buttons(shown)], private)


def _sheet_buttons(shown: Shown) -> list[Button]:
    """What is still open for a character: Fate, a newcomer's choices or kit, and a disorder test."""
    character = shown.character
    sheet = character.sheet
    buttons = []
    if sheet.dead:
        if sheet.fate:
            buttons.append(blows.fate_button(sheet.name, character.id))
    elif shown.panel:
        buttons.append(Button("Choices", "newcomer.open", (shown.panel,)))
    elif sheet.career and not sheet.has_kit:
        buttons.append(Button(f"Add the {sheet.career}'s kit", "character.kit", (character.id,)))
    if disorder_due(sheet):
        buttons.append(blows.disorder_button(sheet.name, character.id))
    return buttons


def roster(listings: list[Listing], table: int) -> Card:
    """The characters at this table, and the caller's own at others."""
    if not listings:
        return Card("Characters", ["None yet. /character create makes one."])
    party = []
    idle = []
    elsewhere = []
    for listing in listings:
        line = f"{bold(listing.name)} · {safe(listing.player)}"
        if listing.table != table:
            elsewhere.append(line)
        elif listing.active:
            party.append(line)
        else:
            idle.append(line)
    sections = {"The party": party, "Not playing": idle, "Yours at other tables": elsewhere}
    return Card("Characters", sections=sections)


def _harm(edit: Edited, change: int) -> list[str]:
    lines = [sheets.wounds_change(edit.before, edit.after)]
    if edit.before.criticals != edit.after.criticals:
        lines.append("Criticals cleared.")
    if edit.before.wounds + change < 0:
        lines.append(f"That is {-change - edit.before.wounds} past 0.")
    return lines


def wounds(harmed: Harmed, change: int) -> Reply:
    """The reply to a change of Wounds by hand."""
    edits = harmed.edit.record.edits
    first, *others = edits
    card = Card(safe(first.after.name), _harm(first, change), {"Criticals": sheets.lists(first.after)["Criticals"]})
    if others:
        card = Card("Wounds", [dotted(bold(edit.after.name), *_harm(edit, change)) for edit in edits])
    buttons = []
    for edit in edits:
        if offer := harmed.criticals.get(edit.character):
            label = f"+{offer.record.value} critical"
            label = f"{edit.after.name}: {label}" if others else f"Roll the {label}"
            buttons.append(Button(label, "critical.roll", (offer.id,), Style.danger))
    return Reply(card, in_rows([*buttons[:_MOST_CRITICALS], *undo_button("edit.undo", harmed.edit.id)]))


def critical(action: Action[CriticalRecord]) -> Reply:
    """The reply to a critical that was rolled by hand, or a notice that it was undone."""
    (effect,) = action.record.effects
    victim = effect.after
    wound = victim.sheet.criticals[-1]
    title = f"{safe(victim.name)} takes a +{wound.value} critical"
    if action.record.undone:
        return Reply(undone_card(f"~~{title}~~", "The Wounds stay lost."))
    hit = Hit(victim.id, critical=wound, insanity=victim.sheet.insanity - effect.before.sheet.insanity)
    lines = [blows.casualty(victim, [hit]), f"🎲 d100 `{wound.roll}`"]
    rows = [[Button("Undo", "effect.undo", (action.id,))], blows.aftermath_buttons([victim])]
    return Reply(Card(title, lines, colour=Colour.BAD, cites=[cites.of_critical(victim.name, wound)]), rows)
