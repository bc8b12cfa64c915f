"""Forms with boxes to type in. Like a button, a form is a verb and some ids, so it works after a restart too."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

import discord

from bot.ui.answer import answer_to
from bot.ui.card import clip, length
from bot.ui.client import Interaction
from bot.ui.controls import custom_id

# Discord's limits.
MAX_BOXES = 5
MAX_TYPED = 4000
# A box that opens with text in it has room left to type more.
_FILLED_TO = 3500


@dataclass(frozen=True, slots=True)
class Box:
    """One box of a form."""

    label: str
    name: str = "text"
    text: str = ""
    hint: str = ""
    most: int = MAX_TYPED
    required: bool = False

    def item(self) -> discord.ui.Label[Any]:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=self.name,
            style=discord.TextStyle.paragraph,
            default=self.text or None,
            max_length=self.most,
            placeholder=self.hint or None,
            required=self.required,
        )
        return discord.ui.Label(text=clip(self.label, 45), component=box)


@dataclass(frozen=True, slots=True)
class FileBox:
    """A form's place for one file."""

    label: str

    def item(self) -> discord.ui.Label[Any]:
        return discord.ui.Label(text=self.label, component=discord.ui.FileUpload(custom_id="file", required=False))


async def open_form(
    interaction: Interaction, title: str, verb: str, ids: Sequence[int], boxes: Sequence[Box | FileBox]
) -> None:
    """Open a form. Its answer goes to the handler of `verb`."""
    modal = discord.ui.Modal(title=clip(title, 45), custom_id=custom_id(verb, ids))
    for box in boxes:
        modal.add_item(box.item())
    modal.stop()
    await answer_to(interaction).open_box(modal)


async def ask(
    interaction: Interaction, title: str, label: str, verb: str, *ids: int, most: int, hint: str, required: bool = True
) -> None:
    """Open a form with one empty box."""
    await open_form(interaction, title, verb, ids, [Box(label, hint=hint, most=most, required=required)])


def _answers(interaction: Interaction) -> dict[str, str]:
    data = cast(dict[str, Any], interaction.data or {})
    parts = [part.get("component", {}) for part in data.get("components", ())]
    return {str(part.get("custom_id")): str(part.get("value") or "") for part in parts}


def typed_text(interaction: Interaction) -> str:
    """What was typed into a form's one box."""
    return _answers(interaction).get("text", "")


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that was put into a form."""

    filename: str
    size: int
    url: str
    client: discord.Client

    async def read(self) -> bytes:
        return await self.client.http.get_from_cdn(self.url)


def uploaded(interaction: Interaction) -> Upload | None:
    """The file in a form's `FileBox`, if one was put there."""
    data = cast(dict[str, Any], interaction.data or {})
    for file in data.get("resolved", {}).get("attachments", {}).values():
        return Upload(file["filename"], file["size"], file["url"], interaction.client)
    return None


@dataclass(frozen=True, slots=True)
class LongText:
    """A text to edit in up to `most_boxes` boxes. What does not fit them is not shown, and is kept as it is."""

    label: str
    name: str
    text: str
    most_boxes: int
    hint: str = ""

    def _split(self) -> tuple[list[str], str]:
        """The text of each box, broken at the ends of lines where it can be, and the rest."""
        pages: list[str] = []
        rest = self.text
        while not pages or (rest and len(pages) < self.most_boxes):
            page = rest[:_FILLED_TO]
            if length(page) > _FILLED_TO:
                # Discord counts an emoji as two.
                page = rest[: _FILLED_TO // 2]
            if len(page) < len(rest):
                page = page[: page.rfind("\n") + 1 or page.rfind(" ") + 1 or len(page)]
            pages.append(page)
            rest = rest[len(page) :]
        return pages, rest

    def _name_of(self, at: int) -> str:
        return f"{self.name}{at + 1}" if at else self.name

    def boxes(self) -> list[Box]:
        pages, rest = self._split()
        boxes = []
        for at, page in enumerate(pages):
            label = self.label
            if rest and at == len(pages) - 1:
                label = f"{label[:24].rstrip()} (the rest is kept)"
            elif len(pages) > 1:
                label = f"{label} ({at + 1} of {len(pages)})"
            boxes.append(Box(label, self._name_of(at), page.rstrip("\n"), self.hint))
        return boxes

    def as_edited(self, interaction: Interaction) -> str:
        """The text with what its boxes now hold."""
        pages, rest = self._split()
        answers = _answers(interaction)
        edited = []
        for at, page in enumerate(pages):
            # A box loses the line end or the space that it was broken at.
            gap = page[len(page.rstrip()) :]
            edited.append(answers.get(self._name_of(at), page).rstrip() + gap)
        return "".join(edited) + rest
