"""The one way that anything reaches Discord."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from cogs.kit.card import Card, fit
from cogs.kit.client import Interaction, call_of
from cogs.kit.controls import Button, Row, custom_id, view_of
from cogs.kit.text import bold, safe

_NOTE = "Note"


@dataclass(frozen=True, slots=True)
class Reply:
    """One message: a card, its controls, and who sees it."""

    card: Card
    rows: Sequence[Row] = ()
    private: bool = False
    # A name and its contents.
    file: tuple[str, bytes] | None = None


def say(title: str, *lines: str, private: bool = False) -> Reply:
    return Reply(Card(title, lines), private=private)


def _parts(reply: Reply) -> tuple[discord.Embed, list[discord.File]]:
    embed, whole = fit(reply.card)
    files = [reply.file] if reply.file else []
    if whole:
        files.append(("in-full.txt", whole.encode()))
    if reply.card.png:
        files.append(("chart.png", reply.card.png))
        embed.set_image(url="attachment://chart.png")
    return embed, [discord.File(io.BytesIO(contents), name) for name, contents in files]


def _take_notes(interaction: Interaction) -> list[str]:
    call = call_of(interaction)
    notes = [*call.notes, *call.damage]
    call.notes, call.damage = [], []
    return [safe(note) for note in dict.fromkeys(notes)]


def _take_announcement(interaction: Interaction) -> list[Reply]:
    """Nobody becomes the GM unseen, even through a command whose own answer is private."""
    call = call_of(interaction)
    table, call.seated_at = call.seated_at, None
    if table is None:
        return []
    card = Card("The GM's seat is taken", [f"{bold(call.caller.name)} now runs this table. /table gm hands it on."])
    return [Reply(card, [[Button("Give it back", "table.unseat", (table, call.user))]])]


async def send(interaction: Interaction, *replies: Reply) -> None:
    """Answer with the first, and follow up with the others. The first carries the game's notes."""
    for reply in (*replies, *_take_announcement(interaction)):
        if notes := _take_notes(interaction):
            reply = replace(reply, card=replace(reply.card, sections={**reply.card.sections, _NOTE: notes}))
        embed, files = _parts(reply)
        message: dict[str, Any] = {"embed": embed, "ephemeral": reply.private}
        if files:
            message["files"] = files
        if any(reply.rows):
            message["view"] = view_of(reply.rows)
        if interaction.response.is_done():
            await interaction.followup.send(**message)
        else:
            await interaction.response.send_message(**message)


async def think(interaction: Interaction) -> None:
    """Ask Discord to wait for a private answer."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=True)


async def replace_message(interaction: Interaction, reply: Reply) -> None:
    """Replace the message that was clicked, and leave the game's notes for whatever is sent next."""
    embed, files = _parts(reply)
    await interaction.response.edit_message(embed=embed, attachments=files, view=view_of(reply.rows))


async def redraw(interaction: Interaction, reply: Reply, *followups: Reply) -> None:
    """Replace the message that was clicked. The game's notes follow it."""
    await replace_message(interaction, reply)
    if not followups and (notes := _take_notes(interaction)):
        followups = (say(_NOTE, *notes, private=True),)
    await send(interaction, *followups)


async def revise(interaction: Interaction, card: Card) -> None:
    """Replace an answer that has been sent or deferred, and drop its controls."""
    embed, files = _parts(Reply(card))
    await interaction.edit_original_response(embed=embed, attachments=files, view=None)


def is_showing(message: discord.Message, reply: Reply) -> bool:
    """Whether a message says what this reply would, and has its controls. Its notes do not count."""
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    shown = [getattr(control, "custom_id", None) for row in rows for control in row.children]
    wanted = [custom_id(control.verb, control.ids) for row in reply.rows for control in row]
    return shown == wanted and [_words(embed) for embed in message.embeds] == [_words(fit(reply.card)[0])]


def _words(embed: discord.Embed) -> list[str]:
    parts = [embed.title, embed.description]
    for field in embed.fields:
        if field.name == _NOTE:
            break
        parts += [field.name, field.value]
    # Discord trims white space.
    return " ".join(part or "" for part in parts).split()
