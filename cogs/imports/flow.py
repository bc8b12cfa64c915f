import discord

from bot.game.characters import imports
from bot.game.characters.imports import MAX_UPLOAD
from bot.game.records import ImportRecord, Purpose
from bot.game.scene import Person
from cogs.imports import cards
from cogs.kit.client import Interaction, call_of, client_of
from cogs.kit.controls import answer, ask, on
from cogs.kit.sender import redraw, say, send, think
from cogs.kit.text import names
from rules.errors import Refusal

# The most that Discord's box takes. Reading that much takes milliseconds; more goes to the worker.
MAX_PASTE = 4000


async def text_of(interaction: Interaction, file: discord.Attachment) -> str:
    """An upload's text. The answer that follows is private."""
    if file.size > MAX_UPLOAD:
        raise Refusal(f"An upload can have {MAX_UPLOAD // 1024} KiB, and that has {-(-file.size // 1024)}.")
    await think(interaction)
    return imports.decode(await file.read())


async def begin(
    interaction: Interaction, purpose: Purpose, file: discord.Attachment | None, player: Person | None = None
) -> None:
    call = call_of(interaction)
    if file is None:
        id = await imports.start(call, purpose, player)
        label = "Paste the advance scheme" if purpose == "career" else "Paste a stat block, or a table of them"
        hint = "As it is, from a PDF, a wiki or a spreadsheet"
        return await ask(interaction, f"Import a {purpose}", label, "import.pasted", id, most=MAX_PASTE, hint=hint)
    draft, text = ImportRecord(purpose, player or call.caller), await text_of(interaction, file)
    if len(text) <= MAX_PASTE:
        record = imports.read(draft, text)
    else:
        record = await client_of(interaction).compute(imports.read, draft, text)
    return await send(interaction, cards.preview(await imports.offer(call, record)))


@on("import.pasted")
async def pasted(interaction: Interaction, id: int) -> None:
    call, text = call_of(interaction), answer(interaction)
    record = imports.read(await imports.draft(call, id), text)
    await send(interaction, cards.preview(await imports.offer(call, record, id)))


@on("import.fill")
async def ask_for_the_rest(interaction: Interaction, id: int) -> None:
    record = await imports.draft(call_of(interaction), id)
    if not record.readings:
        raise Refusal("There is nothing to fill in.")
    reading = record.readings[imports.to_fill(record)]
    wanted = ", ".join(reading.lacking or reading.assumed) or "anything that was misread"
    await ask(
        interaction,
        reading.sheet.name,
        f"Give {wanted}",
        "import.filled",
        id,
        most=300,
        hint="Such as: W 12, Fel 30, name Hans",
    )


@on("import.filled")
async def filled(interaction: Interaction, id: int) -> None:
    await redraw(interaction, cards.preview(await imports.fill(call_of(interaction), id, answer(interaction))))


async def _save(interaction: Interaction, id: int, basic: bool) -> None:
    record, characters = await imports.save(call_of(interaction), id, basic=basic)
    replies = [say("Saved", names(record.names))]
    if characters:
        replies.append(cards.announced(record, characters))
    await redraw(interaction, *replies)


@on("import.save")
async def save(interaction: Interaction, id: int) -> None:
    await _save(interaction, id, basic=False)


@on("import.basic")
async def save_as_basic(interaction: Interaction, id: int) -> None:
    await _save(interaction, id, basic=True)


@on("import.discard")
async def discard(interaction: Interaction, id: int) -> None:
    await imports.discard(call_of(interaction), id)
    await redraw(interaction, say("Discarded", "Nothing was saved."))
