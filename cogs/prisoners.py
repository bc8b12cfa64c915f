"""/prisoners, and its menus for freeing and forgetting."""

from discord import app_commands
from discord.ext import commands

from bot.game.table import prisoners
from bot.game.table.prisoners import People
from bot.ui import suggest
from bot.ui.card import Card
from bot.ui.client import Interaction, call_of
from bot.ui.controls import Menu, Option, number_in, on, page_picked, picked, undo_button
from bot.ui.options import described
from bot.ui.sender import Reply, redraw, send
from bot.ui.text import bold, crowd
from cogs.recap.people import HEADINGS, HELD
from rules.campaign.survivors import Survivor
from rules.combat.fighter import Status
from rules.errors import Refusal


def _foes(foes: list[Survivor], status: Status) -> list[str]:
    """The foes with this status, in a line for each state of health."""
    by_health: dict[str, list[str]] = {}
    for foe in foes:
        if foe.status == status:
            by_health.setdefault(foe.health, []).append(foe.name)
    return [f"**{crowd(names)}**: {health}" for health, names in by_health.items()]


def _drawn(people: People, page: int = 0, undo_verb: str = "library.undo") -> Reply:
    undo = undo_button(undo_verb, people.undo)
    foes = [foe for foe in people.foes if foe.is_left_by_a_fight]
    if not people.held and not foes:
        return Reply(Card("Prisoners", ["Nobody is held, and nobody is at large."]), [undo])
    captors = _foes(foes, "captor")
    sections = {HELD: [bold(character.name) for character in people.held]}
    sections |= {heading: _foes(foes, status) for status, heading in HEADINGS.items()}
    advice = "Name a foe in /oppose to question them, or in /brawl to fight again."
    if captors:
        advice += " /brawl foes: captors is a rescue."
    to_free = [Option(prisoner.name, str(prisoner.id)) for prisoner in people.prisoners]
    to_forget = [Option(foe.name, str(foe.id)) for foe in {foe.id: foe for foe in foes}.values()]
    menus = [
        Menu("Free… (GM)", "prisoners.free", (), to_free, page),
        Menu("Forget… (GM)", "prisoners.forget", (), to_forget, page),
    ]
    return Reply(Card("Prisoners", [], sections, advice), [undo, *([menu] for menu in menus if menu.options)])


class Prisoners(commands.Cog):
    @app_commands.command(name="prisoners")
    @app_commands.guild_only()
    @described(
        free="For the GM: whom to let go: a list, party or all",
        forget="For the GM: whom to drop for good, from People too, or all who are here",
    )
    @app_commands.autocomplete(free=suggest.prisoner, forget=suggest.survivor)
    async def show(self, interaction: Interaction, free: str | None = None, forget: str | None = None) -> None:
        """Who is held prisoner, and who got away"""
        call = call_of(interaction)
        if free and forget:
            raise Refusal("Give free or forget, not both.")
        if free:
            people = await prisoners.free(call, free)
        elif forget:
            people = await prisoners.forget(call, forget)
        else:
            people = await prisoners.show(call)
        await send(interaction, _drawn(people, undo_verb="table.undo" if free else "library.undo"))


@on("prisoners.free")
async def free(interaction: Interaction) -> None:
    """Free the prisoner who was picked, or turn the menu's page."""
    call = call_of(interaction)
    page = page_picked(interaction)
    if page:
        people = await prisoners.show(call)
    else:
        people = await prisoners.free(call, number_in(picked(interaction)))
    await redraw(interaction, _drawn(people, page or 0, "table.undo"))


@on("prisoners.forget")
async def forget(interaction: Interaction) -> None:
    """Forget the foe who was picked, or turn the menu's page."""
    call = call_of(interaction)
    page = page_picked(interaction)
    if page:
        people = await prisoners.show(call)
    else:
        people = await prisoners.forget(call, number_in(picked(interaction)))
    await redraw(interaction, _drawn(people, page or 0))
