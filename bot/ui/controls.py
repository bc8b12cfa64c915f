"""Buttons and menus. Each is a verb and some ids: its state is in the database, so it never expires."""

import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import discord

from bot.ui.card import clip
from bot.ui.client import Interaction
from rules.errors import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

Style = discord.ButtonStyle
MAX_OPTIONS = 25
BUTTONS_A_ROW = 5
UNKNOWN_CONTROL = "That button is out of date, or is not one of this bot's controls. Nothing changed."

# Verbs are on old messages for good: never rename one, or change the ids that it takes.
HANDLERS: dict[str, Callable[..., Awaitable[None]]] = {}
ONLY_LOOK: set[str] = set()


def on(verb: str, *, only_looks: bool = False) -> Callable[[Handler], Handler]:
    """Handle a control. The handler takes the interaction and then the control's ids.

    One that `only_looks` does not redraw its message, so the dispatcher does that for it when the message is stale.
    """
    if only_looks:
        ONLY_LOOK.add(verb)

    def register(handler: Handler) -> Handler:
        HANDLERS[verb] = handler
        return handler

    return register


def custom_id(verb: str, ids: Sequence[int]) -> str:
    """The text by which Discord names a control when it is used: `wfrp:verb:1:2`."""
    return ":".join(["wfrp", verb, *map(str, ids)])


@dataclass(frozen=True, slots=True)
class Button:
    """A button that calls the handler of `verb` with `ids`."""

    label: str
    verb: str
    ids: Sequence[int] = ()
    style: Style = Style.secondary

    def item(self, row: int) -> discord.ui.Item[Any]:
        return discord.ui.Button(
            label=clip(self.label, 80), custom_id=custom_id(self.verb, self.ids), style=self.style, row=row
        )


@dataclass(frozen=True, slots=True)
class Option:
    """One choice in a menu."""

    label: str
    value: str
    detail: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    """A drop-down menu. With more options than Discord shows, the last one turns the page: see `page_picked`."""

    placeholder: str
    verb: str
    ids: Sequence[int]
    options: Sequence[Option]
    page: int = 0
    # Added to the value of More…, for a menu that shows one of several lists.
    list_name: str = ""
    # How many can be picked together.
    most: int = 1

    def item(self, row: int) -> discord.ui.Item[Any]:
        options = [_select_option(option) for option in self._options_shown()]
        return discord.ui.Select(
            placeholder=clip(self.placeholder, 150),
            custom_id=custom_id(self.verb, self.ids),
            row=row,
            max_values=min(self.most, len(options)),
            options=options,
        )

    def _options_shown(self) -> Sequence[Option]:
        """All the options if they fit, or else this page of them and More…."""
        if len(self.options) <= MAX_OPTIONS:
            return self.options
        size = MAX_OPTIONS - 1
        pages = math.ceil(len(self.options) / size)
        page = self.page % pages
        more = Option("More…", f"page:{page + 1}{self.list_name}", f"This is page {page + 1} of {pages}")
        return [*self.options[page * size : (page + 1) * size], more]


def _select_option(option: Option) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(option.label, 100),
        value=option.value,
        description=clip(option.detail, 100) or None,
        default=option.chosen,
    )


Row = Sequence[Button | Menu]


def undo_button(verb: str, id: int) -> list[Button]:
    """A row with Undo. It is empty for id 0, which stands for a change that was not kept."""
    if not id:
        return []
    return [Button("Undo", verb, (id,))]


def in_rows(buttons: Sequence[Button]) -> list[Sequence[Button]]:
    """Split buttons into rows as wide as Discord allows."""
    return [buttons[start : start + BUTTONS_A_ROW] for start in range(0, len(buttons), BUTTONS_A_ROW)]


def view_of(rows: Sequence[Row]) -> discord.ui.View:
    """Rows of controls as a discord.py view. Empty rows are dropped."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for control in row:
            view.add_item(control.item(number))
    # discord.py does not keep a stopped view, so nothing is held in memory, times out or is unregistered.
    view.stop()
    return view


def _data(interaction: Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data or {})


def picked(interaction: Interaction) -> str:
    """The value of the option that was picked from a menu."""
    return next(iter(all_picked(interaction)), "")


def all_picked(interaction: Interaction) -> list[str]:
    """The values of all the options that were picked from a menu."""
    return [str(value) for value in _data(interaction).get("values") or ()]


def number_in(text: str) -> int:
    """Read a number from a control's id or value. Anything but digits that the database can hold is refused."""
    is_number = text.isascii() and text.isdigit() and len(text) <= 19
    if not is_number or int(text) >= 2**63:
        raise Refusal(UNKNOWN_CONTROL)
    return int(text)


def page_picked(interaction: Interaction) -> int | None:
    """The page asked for, if the option picked was a long menu's More…."""
    for value in all_picked(interaction):
        kind, _, rest = value.partition(":")
        if kind == "page":
            return number_in(rest.partition(":")[0])
    return None
