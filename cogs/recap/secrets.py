"""The GM's secrets: the replies that keep, reveal and strike one out, and their controls."""

from bot.game.records import SecretRecord
from bot.game.table import recap, secrets
from bot.game.table.recap import Bookmark
from bot.storage.actions import Action
from bot.ui.card import Card, Colour, undone_card
from bot.ui.client import Interaction, call_of
from bot.ui.conditions import explained
from bot.ui.controls import Button, Style, in_rows, number_in, on, page_picked, picked, undo_button
from bot.ui.sender import Reply, redraw, send, use_up
from cogs.recap import cards
from cogs.turn.card import fresh_card

# Four rows of buttons, which leaves room for Undo.
_MOST_BUTTONS = 20


def kept(action: Action[SecretRecord]) -> Reply:
    """The reply to a private note or a hidden condition, or to striking one out."""
    record = action.record
    lines = [cards.in_words(line) for line in record.secrets.values()]
    undo = undo_button("secret.undo", action.id)
    if record.deed == "struck":
        return Reply(Card("🔒 Struck out", lines, colour=Colour.VOID), [undo], private=True)
    buttons = []
    for id, line in record.secrets.items():
        label = "Reveal" if len(record.secrets) == 1 else f"Reveal: {line.names[0]}"
        buttons.append(Button(label, "secret.reveal", (id,), Style.primary))
    footer = "Only a GM sees this. The GM's journal on /recap can reveal it at any time."
    first = next(iter(record.secrets.values()))
    if first.condition:
        when = (
            "you press **Reveal**. Days in `lasts` would let it set in by itself" if first.day is None else "that day"
        )
        lines.append(f"It does nothing until {when}. Then: {explained(first.condition)}")
    return Reply(Card("🔒 Kept secret", lines, footer=footer), in_rows([*buttons[:_MOST_BUTTONS], *undo]), private=True)


def _revealed(action: Action[SecretRecord]) -> Reply:
    (line,) = action.record.secrets.values()
    lines = []
    for effect in action.record.effects:
        line = secrets.as_told(line, effect.after.name)
    if line.condition:
        lines.append(explained(line.condition))
    return Reply(Card("👁️ Revealed", [cards.in_words(line), *lines]), [undo_button("secret.undo", action.id)])


@on("secret.reveal")
async def reveal(interaction: Interaction, id: int) -> None:
    call = call_of(interaction)
    await use_up(interaction, _revealed(await secrets.reveal(call, id)), *await fresh_card(call))


async def _gms_page(interaction: Interaction, until: int, back: int, menu_page: int = 0) -> Reply:
    call = call_of(interaction)
    return cards.for_the_gm(
        await recap.page(call, Bookmark(until, back) if until else None, for_gm=True), call.server, menu_page
    )


@on("secret.pick")
async def reveal_picked(interaction: Interaction, until: int, back: int) -> None:
    """Reveal what was picked from the GM's journal, or turn the menu's page."""
    call = call_of(interaction)
    if menu_page := page_picked(interaction):
        await redraw(interaction, await _gms_page(interaction, until, back, menu_page))
        return
    action = await secrets.reveal(call, number_in(picked(interaction)))
    await redraw(interaction, await _gms_page(interaction, until, back), _revealed(action), *await fresh_card(call))


@on("secret.strike")
async def strike_picked(interaction: Interaction, until: int, back: int) -> None:
    """Strike out what was picked from the GM's journal, or turn the menu's page."""
    if menu_page := page_picked(interaction):
        await redraw(interaction, await _gms_page(interaction, until, back, menu_page))
        return
    action = await secrets.strike_picked(call_of(interaction), number_in(picked(interaction)))
    await redraw(interaction, await _gms_page(interaction, until, back), kept(action))


@on("secret.undo")
async def undo(interaction: Interaction, id: int) -> None:
    call = call_of(interaction)
    record = await secrets.undo(call, id)
    now = "It is out of the journal." if record.deed == "kept" else "It is back among the GM's secrets."
    await redraw(interaction, Reply(undone_card(now)), *await fresh_card(call))


@on("recap.gm")
async def open_the_gms_journal(interaction: Interaction) -> None:
    await send(interaction, await _gms_page(interaction, 0, 0))


@on("recap.gm_back")
async def turn_page(interaction: Interaction, until: int, back: int) -> None:
    await redraw(interaction, await _gms_page(interaction, until, back))
