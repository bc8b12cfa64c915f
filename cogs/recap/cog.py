"""/recap, and the buttons of the journal."""

from discord import app_commands
from discord.ext import commands

from bot.game.table import people as acquaintances
from bot.game.table import recap as journal
from bot.game.table.recap import MAX_NOTE, Bookmark
from bot.ui.boxes import ask, typed_text
from bot.ui.card import Card, undone_card
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, on
from bot.ui.options import described
from bot.ui.sender import Reply, redraw, send
from bot.ui.text import safe
from cogs.recap import cards, people, secrets


async def _add_note(interaction: Interaction, text: str) -> None:
    id, words = await journal.add_note(call_of(interaction), text)
    await send(interaction, Reply(Card("📝 In the journal", [safe(words)]), [[Button("Undo", "recap.undo", (id,))]]))


async def _add_secret(interaction: Interaction, text: str) -> None:
    await send(interaction, secrets.kept(await journal.add_private_note(call_of(interaction), text)))


async def _send_file(interaction: Interaction, for_gm: bool = False, days: int | None = None) -> None:
    call = call_of(interaction)
    text = cards.markdown(await journal.whole(call, for_gm, days), call.server)
    title = "📜 The journal, with your secrets" if for_gm else "📜 The journal"
    await send(interaction, Reply(Card(title), private=True, file=("journal.md", text.encode())))


class Recaps(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @described(
        note="For the GM: add this to the journal",
        private="For the GM: only you read the note. Without a note, read the journal with your secrets",
        days="Start so many real days ago",
        file="Get the whole journal as Markdown",
    )
    async def recap(
        self,
        interaction: Interaction,
        note: str | None = None,
        private: bool = False,
        file: bool = False,
        days: app_commands.Range[int, 1, 3650] | None = None,
    ) -> None:
        """What happened last time, and whom the party has met"""
        call = call_of(interaction)
        if note is not None:
            await (_add_secret if private else _add_note)(interaction, note)
        if file:
            await _send_file(interaction, private, days)
        if note is not None or file:
            return
        page = await journal.page(call, days=days, for_gm=private)
        await send(interaction, (cards.for_the_gm if private else cards.recap)(page, call.server))


async def _turn_to(interaction: Interaction, bookmark: Bookmark) -> None:
    call = call_of(interaction)
    await redraw(interaction, cards.recap(await journal.page(call, bookmark), call.server))


@on("recap.back")
async def turn_page(interaction: Interaction, until: int, back: int) -> None:
    await _turn_to(interaction, Bookmark(until, back))


@on("recap.page")
async def turn_to_a_numbered_page(interaction: Interaction, number: int) -> None:
    """Only older messages have this button."""
    await _turn_to(interaction, await journal.bookmark_of_number(call_of(interaction), number))


@on("recap.file")
async def as_a_file(interaction: Interaction) -> None:
    await _send_file(interaction)


@on("recap.gm_file")
async def as_a_file_with_secrets(interaction: Interaction) -> None:
    await _send_file(interaction, for_gm=True)


@on("people.show")
async def show_people(interaction: Interaction) -> None:
    await send(interaction, people.drawn(await acquaintances.everyone(call_of(interaction))))


@on("people.page")
async def show_more_people(interaction: Interaction, page: int) -> None:
    await redraw(interaction, people.drawn(await acquaintances.everyone(call_of(interaction)), page))


@on("recap.secret")
async def ask_for_a_secret(interaction: Interaction) -> None:
    await journal.require_scribe(call_of(interaction))
    hint = "The baron paid the magus"
    await ask(interaction, "The journal", "A note for your eyes only", "recap.secret_noted", most=MAX_NOTE, hint=hint)


@on("recap.secret_noted")
async def secret_noted(interaction: Interaction) -> None:
    await _add_secret(interaction, typed_text(interaction))


@on("recap.note")
async def ask_for_a_note(interaction: Interaction) -> None:
    await journal.require_scribe(call_of(interaction))
    hint = "The magus named the baron"
    await ask(interaction, "The journal", "A note, for all to read", "recap.noted", most=MAX_NOTE, hint=hint)


@on("recap.noted")
async def noted(interaction: Interaction) -> None:
    """Add the note that was typed into the box."""
    await _add_note(interaction, typed_text(interaction))


@on("recap.undo")
async def undo(interaction: Interaction, id: int) -> None:
    await journal.strike_note(call_of(interaction), id)
    await redraw(interaction, Reply(undone_card("The note is out of the journal.")))
