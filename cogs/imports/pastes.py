"""Taking a text from the paste box or from a file, and answering one that could not be read."""

import math
from collections.abc import Callable
from typing import TypeVar

import discord

from bot.game.importing.unreadable import Unreadable
from bot.ui.answer import UNDELIVERED
from bot.ui.boxes import MAX_TYPED, Box, FileBox, Upload, open_form, typed_text, uploaded
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button
from bot.ui.errors import refusal_card
from bot.ui.sender import Reply, think
from bot.ui.text import safe
from bot.ui.worker import compute
from rules.errors import Refusal, quote

T = TypeVar("T")

MAX_UPLOAD = 256 * 1024


async def ask_for_text(interaction: Interaction, title: str, label: str, hint: str, verb: str, id: int) -> None:
    """Open the form that takes a paste or a file."""
    await open_form(interaction, title, verb, (id,), [Box(label, hint=hint), FileBox("Or give a file")])


async def pasted_text(interaction: Interaction) -> str:
    """The text that the form was given, in its box or as a file."""
    typed = typed_text(interaction)
    file = uploaded(interaction)
    if file is None:
        if not typed.strip():
            raise Refusal("The form was empty. Paste a text into its box, or give it a file.")
        return typed
    if typed.strip():
        call_of(interaction).note(f"Read {quote(file.filename)}, and not the text in the box.")
    return await text_of(interaction, file)


async def text_of(interaction: Interaction, file: discord.Attachment | Upload) -> str:
    """An upload's text, or a refusal if it is too large or not UTF-8. The answer that follows is private."""
    if file.size > MAX_UPLOAD:
        raise Refusal(f"An upload can have {MAX_UPLOAD // 1024} KiB, and that has {math.ceil(file.size / 1024)}.")
    await think(interaction)
    try:
        contents = await file.read()
    except UNDELIVERED:
        raise Refusal(
            f"Discord did not hand over {quote(file.filename)}. Upload it again, or paste its text."
        ) from None
    try:
        text = contents.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal(
            "That file is not UTF-8 text. Save it as UTF-8 (in a spreadsheet, “CSV UTF-8”), or paste its text."
        )
    return text


async def read_text(interaction: Interaction, read: Callable[[str], T], text: str) -> T:
    """Run a reader on a text. What fits one box takes milliseconds, and more goes to the worker process."""
    if len(text) <= MAX_TYPED:
        return read(text)
    return await compute(interaction, read, text)


def not_read(unreadable: Unreadable, *buttons: Button) -> Reply:
    """The private error for a text that was refused, with the buttons to mend it."""
    return Reply(refusal_card(f"{safe(unreadable.cause)} **Edit** opens your text."), [buttons], private=True)
