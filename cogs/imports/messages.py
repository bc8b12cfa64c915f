"""A message's context menu: import the stat block or the file that someone posted."""

import mimetypes
import re
from collections.abc import Iterable, Iterator

import discord
from discord import app_commands

from bot.game.records import Purpose
from bot.ui.client import Interaction, call_of
from bot.ui.text import plain
from cogs.imports import flow
from cogs.imports.pastes import text_of
from rules.errors import Refusal, listed, quote

# A fence, with its language if it has one. A word with a capital there is more likely a name.
_FENCE = re.compile(r"```(?:[a-z]+(?=\n))?")


def _is_media(file: discord.Attachment) -> bool:
    kind = mimetypes.guess_type(file.filename)[0] or file.content_type or ""
    return kind.startswith(("image/", "video/", "audio/"))


def _embed_text(embed: discord.Embed) -> str:
    """An embed's text, as it would be copied from the screen. A link's preview gives none."""
    if embed.type != "rich":
        return ""
    parts = [embed.title, embed.description]
    for field in embed.fields:
        parts += [field.name, field.value]
    lines = (plain(_FENCE.sub("", part or "")) for part in parts)
    return "\n".join(line for line in lines if line.strip())


def _content_text(content: str, notes: list[str]) -> str:
    """A message's text without its code fences. Words around fenced JSON are left out, with a note."""
    pieces = _FENCE.split(content)
    # Words around JSON would make it unreadable. Around a profile they may be its name and its lists.
    if len(pieces) == 3 and re.match(r"\s*(\[\s*)?\{\s*\"", pieces[1]):
        if around := f"{pieces[0]} {pieces[2]}".strip():
            notes.append(f"Not read, as it is outside the JSON: {quote(around)}.")
        return pieces[1]
    return "\n".join(piece.strip("\n") for piece in pieces if piece.strip())


def _within(components: Iterable[object]) -> Iterator[object]:
    """Every component of a message, however deep in its containers and sections, in the order of reading."""
    for component in components:
        yield component
        yield from _within(getattr(component, "children", ()))


async def _import(interaction: Interaction, message: discord.Message, purpose: Purpose) -> None:
    # A forwarded message has its contents in a snapshot.
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    attached = [file for part in parts for file in part.attachments]
    files = [file for file in attached if not _is_media(file)]
    if len(files) > 1:
        named = listed(quote(file.filename) for file in files)
        raise Refusal(f"That message has several files: {named}. Give one at a time to /{purpose} import.")
    notes: list[str] = []
    texts = []
    for part in parts:
        shown = [each.content for each in _within(part.components) if isinstance(each, discord.TextDisplay)]
        texts += [*(_content_text(words, notes) for words in (part.content, *shown)), *map(_embed_text, part.embeds)]
    text = "\n".join(filter(None, texts))
    if files:
        notes.clear()
        if text:
            notes.append(f"Read {quote(files[0].filename)}, and not the message's own text.")
        text = await text_of(interaction, files[0])
    elif not text.strip():
        if any(isinstance(each, discord.FileComponent) for part in parts for each in _within(part.components)):
            raise Refusal(f"That message's file is part of its layout. Download it, and give it to /{purpose} import.")
        pictures = " The bot cannot read pictures." if attached else ""
        raise Refusal(f"That message has no text or text file to read.{pictures} Pick one with a stat block in it.")
    if media := [quote(file.filename) for file in attached if _is_media(file)]:
        notes.append(f"Not read, as the bot reads only text: {listed(media)}.")
    call_of(interaction).outbox.notes += notes
    await flow.show(interaction, purpose, text)


def _menu(purpose: Purpose) -> app_commands.ContextMenu:
    @app_commands.guild_only()
    async def callback(interaction: Interaction, message: discord.Message) -> None:
        await _import(interaction, message, purpose)

    return app_commands.ContextMenu(name=f"Import {purpose}", callback=callback)


def menus() -> list[app_commands.ContextMenu]:
    """The two context menus. A cog cannot hold them, so they are added to the client's tree."""
    return [_menu("character"), _menu("foe")]
