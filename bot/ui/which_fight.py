"""Running a command that may first have to ask “A new fight, or the same one?”."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.game.combat import which_fight
from bot.game.combat.next_fight import with_states
from bot.game.combat.which_fight import FightChoice, WhichFight
from bot.game.records import Options
from bot.ui.card import Card, Colour
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Button, Style, on
from bot.ui.sender import Reply, replace_message, say, send
from bot.ui.text import names, safe
from rules.combat.encounter import Encounter
from rules.combat.fighter import Side
from rules.combat.stages import Which

T = TypeVar("T")

_COMMANDS: dict[str, "FightCommand[Any]"] = {}


@dataclass(frozen=True, slots=True)
class FightCommand(Generic[T]):
    """A command that brings newcomers. Questions are stored with its name and options, so never rename those."""

    name: str
    # Takes the call, the options by name, and any `FightChoice` as `answer`.
    play: Callable[..., Awaitable[T]]
    show: Callable[[Interaction, T], Awaitable[None]]

    def __post_init__(self) -> None:
        _COMMANDS[self.name] = self

    async def run(self, interaction: Interaction, **options: str | int | None) -> None:
        """Play the command and show its result, or ask which fight it is for."""
        try:
            result = await self.play(call_of(interaction), **options)
        except WhichFight:
            await self._ask(interaction, options)
        else:
            await self.show(interaction, result)

    async def _ask(self, interaction: Interaction, options: Options) -> None:
        call = call_of(interaction)
        call.outbox.forget()
        id, encounter = await which_fight.ask(call, self.name, options)
        await send(interaction, _question(id, encounter))


def _question(id: int, encounter: Encounter) -> Reply:
    here = {}
    for side in Side:
        members = [fighter for fighter in encounter.fighters if fighter.side is side]
        here[f"{side.capitalize()} in this one"] = [names(with_states(members))]
    lines = [
        "**New fight** closes the one here, and starts at round 1.",
        f"**Same fight** adds the newcomers to it, in round {encounter.round}.",
    ]
    card = Card("A new fight, or the same one?", lines, here, "Nothing is rolled until you choose.", Colour.WAITING)
    buttons = [Button("New fight", "fight.new", (id,), Style.primary), Button("Same fight", "fight.same", (id,))]
    return Reply(card, [buttons], private=True)


async def _choose(interaction: Interaction, id: int, which: Which) -> None:
    """Play the command that was waiting, in the fight that was chosen."""
    call = call_of(interaction)
    question = await which_fight.waiting(call, id)
    command = _COMMANDS[question.command]
    result = await command.play(call, **question.options, answer=FightChoice(id, which))
    # The question was private, so it can carry what is for the GM alone.
    asides = call.outbox.take_asides()
    await replace_message(interaction, say(f"{which.capitalize()} fight", *map(safe, asides)))
    await command.show(interaction, result)


@on("fight.new")
async def new_fight(interaction: Interaction, id: int) -> None:
    await _choose(interaction, id, "new")


@on("fight.same")
async def same_fight(interaction: Interaction, id: int) -> None:
    await _choose(interaction, id, "same")
