"""Edit: a reading, or a paste that was refused, as text in boxes."""

from typing import NamedTuple

from bot.game.importing import drafts
from bot.game.importing.unreadable import Unreadable
from bot.importer.plain_block import BlockText
from bot.ui.boxes import MAX_BOXES, LongText, open_form
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, Style, on
from bot.ui.sender import redraw
from cogs.imports import cards, several
from cogs.imports.flow import read_paste
from cogs.imports.pastes import not_read


class _Form(NamedTuple):
    """A block and the text beneath it, which share a form's boxes."""

    block: LongText
    beneath: LongText

    @classmethod
    def of(cls, text: BlockText, label: str, label_beneath: str) -> "_Form":
        block = LongText(label, "text", text.block, MAX_BOXES - 1)
        return cls(block, LongText(label_beneath, "beneath", text.beneath, MAX_BOXES - len(block.boxes())))

    async def open(self, interaction: Interaction, verb: str, *ids: int) -> None:
        beneath = self.beneath.boxes() if self.beneath.text else []
        await open_form(interaction, "Edit", verb, ids, [*self.block.boxes(), *beneath])

    def as_edited(self, interaction: Interaction) -> BlockText:
        return BlockText(self.block.as_edited(interaction), self.beneath.as_edited(interaction))


def _for_a_reading(text: BlockText) -> _Form:
    return _Form.of(text, "As the bot read it", "Not read: mend it, or move it up")


async def _for_a_paste(interaction: Interaction, id: int) -> _Form:
    text = await drafts.refused_paste(call_of(interaction), id)
    return _Form.of(text, "Fill this in, or mend your text below", "Your text")


@on("import.fill")
async def edit_the_only_one(interaction: Interaction, id: int) -> None:
    await edit_one(interaction, id, 0)


@on("import.fill_one")
async def edit_one(interaction: Interaction, id: int, at: int) -> None:
    """Open a reading as plain text."""
    text = await drafts.open_edit(call_of(interaction), id, at)
    await _for_a_reading(text).open(interaction, "import.edited", id, at)


@on("import.edit_again")
async def edit_again(interaction: Interaction, id: int, at: int) -> None:
    """Open an edit that was refused."""
    text = await drafts.text_in_edit(call_of(interaction), id, at)
    await _for_a_reading(text).open(interaction, "import.edited", id, at)


@on("import.edited")
async def take_edits(interaction: Interaction, id: int, at: int) -> None:
    """Read what the boxes now hold, and redraw the preview."""
    call = call_of(interaction)
    edited = _for_a_reading(await drafts.text_in_edit(call, id, at)).as_edited(interaction)
    result = await drafts.edit(call, id, at, edited)
    if isinstance(result, Unreadable):
        again = Button("Edit", "import.edit_again", (id, at), Style.primary)
        await redraw(interaction, not_read(result, again, Button("Back", "import.list", (id,))))
    elif len(result.action.record.readings) > 1:
        await redraw(interaction, several.one(result, at))
    else:
        await redraw(interaction, cards.preview(result))


@on("import.mend")
async def mend(interaction: Interaction, id: int) -> None:
    """Open a paste that was refused, beneath a block to fill in."""
    await (await _for_a_paste(interaction, id)).open(interaction, "import.mended", id)


@on("import.mended")
async def take_mended(interaction: Interaction, id: int) -> None:
    text = (await _for_a_paste(interaction, id)).as_edited(interaction)
    draft = await drafts.draft(call_of(interaction), id)
    await redraw(interaction, await read_paste(interaction, draft, id, text.beneath, text.block))
