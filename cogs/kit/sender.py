"""The one way that anything reaches Discord."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord

from cogs.kit.card import Card, fit
from cogs.kit.client import Interaction, call_of
from cogs.kit.controls import Row, view_of
from cogs.kit.text import safe


@dataclass(frozen=True, slots=True)
class Reply:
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
    notes, call.notes = call.notes, []
    return [safe(note) for note in dict.fromkeys(notes)]


async def send(interaction: Interaction, *replies: Reply) -> None:
    """Answer with the first, and follow up with the others. The first carries the game's notes."""
    for reply in replies:
        if notes := _take_notes(interaction):
            reply = replace(reply, card=replace(reply.card, sections={**reply.card.sections, "Note": notes}))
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


async def redraw(interaction: Interaction, reply: Reply, *followups: Reply) -> None:
    """Replace the message that was clicked. The game's notes follow it."""
    embed, files = _parts(reply)
    await interaction.response.edit_message(embed=embed, attachments=files, view=view_of(reply.rows))
    if not followups and (notes := _take_notes(interaction)):
        followups = (say("Note", *notes, private=True),)
    await send(interaction, *followups)


async def revise(interaction: Interaction, card: Card) -> None:
    """Replace an answer that has been sent or deferred, and drop its controls."""
    embed, files = _parts(Reply(card))
    await interaction.edit_original_response(embed=embed, attachments=files, view=None)
