from dataclasses import replace
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.game.combat import setup, turns
from bot.game.combat.questions import Answer
from bot.game.combat.setup import Edit
from bot.game.scene import Call
from cogs.encounter import cards
from cogs.kit import blows, suggest
from cogs.kit.card import Card
from cogs.kit.client import Interaction, call_of
from cogs.kit.controls import Button, on
from cogs.kit.options import described
from cogs.kit.sender import Reply, send
from cogs.kit.text import names, safe
from cogs.kit.which_fight import FightCommand
from rules.combat.encounter import Encounter
from rules.combat.fighter import Reach, Side, State

SideName = Literal["party", "foes"]


async def _add(call: Call, foes: str, side: SideName, answer: Answer | None = None) -> Encounter:
    return await setup.add(call, foes, Side(side), answer)


async def _post_roster(interaction: Interaction, encounter: Encounter) -> None:
    await send(interaction, Reply(cards.roster(encounter)))


_ADD = FightCommand("encounter add", _add, _post_roster)


@app_commands.guild_only()
class Encounters(commands.GroupCog, name="encounter", description="This channel's fight"):
    @app_commands.command()
    @described(side="Their side: foes, or party for allies")
    @app_commands.autocomplete(foes=suggest.foes)
    async def add(self, interaction: Interaction, foes: str, side: SideName = "foes") -> None:
        """GM: bring foes, allies or characters into the fight"""
        await _ADD.run(interaction, foes=foes, side=side)

    @app_commands.command()
    @described(
        fighter="Who",
        side="Their side",
        weapon="What they have in hand, or default",
        modifier="On their attack rolls: steps (-2) or the book's percentage (-20)",
        wounds="Wounds left",
        state="Standing or not",
        reach="What can get at them",
        leader="Whether they make their side's Command test",
    )
    @app_commands.choices(
        reach=[
            app_commands.Choice(name="within reach", value=Reach.ANY.value),
            app_commands.Choice(name="out of melee reach", value=Reach.RANGED.value),
            app_commands.Choice(name="out of all reach", value=Reach.NONE.value),
        ]
    )
    @app_commands.autocomplete(fighter=suggest.fighters, weapon=suggest.fighters_weapon, traits=suggest.traits)
    async def edit(
        self,
        interaction: Interaction,
        fighter: str,
        side: SideName | None = None,
        weapon: str | None = None,
        modifier: int | None = None,
        wounds: int | None = None,
        state: Literal["standing", "out", "fled", "captured", "dead"] | None = None,
        reach: str | None = None,
        leader: bool | None = None,
        traits: str | None = None,
    ) -> None:
        """GM: change a fighter's side, weapon, Wounds, state, reach or traits"""
        change = Edit(
            Side(side) if side else None,
            weapon,
            modifier,
            wounds,
            State(state) if state else None,
            Reach(reach) if reach else None,
            leader,
            traits,
        )
        encounter, before, after = await setup.edit(call_of(interaction), fighter, change)
        await send(
            interaction, Reply(cards.roster(encounter, f"{safe(after.name)} is changed", numbers=True), private=True)
        )
        if after.is_character and (after.state, after.sheet) != (before.state, before.sheet):
            card = Card("The GM rules", [cards.fighter_line(encounter, after, numbers=False)])
            await send(interaction, Reply(card, [blows.fate_buttons([after])]))

    @app_commands.command()
    @described(fighter="Who: one name, or a list")
    @app_commands.autocomplete(fighter=suggest.fighters)
    async def remove(self, interaction: Interaction, fighter: str) -> None:
        """GM: take fighters out of the fight"""
        encounter, gone = await setup.remove(call_of(interaction), fighter)
        card = cards.roster(encounter)
        await send(interaction, Reply(replace(card, lines=[f"Removed: {names(gone)}.", *card.lines])))

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Who stands, fell, fled or was taken"""
        encounter, is_gm = await setup.show(call_of(interaction))
        if is_gm:
            share = Button("Show the table, in words", "encounter.show")
            await send(interaction, Reply(cards.roster(encounter, numbers=True), [[share]], private=True))
        else:
            await _post_roster(interaction, encounter)

    @app_commands.command()
    async def initiative(self, interaction: Interaction) -> None:
        """GM: roll Ag + d10 for everyone, and start the turns"""
        await send(interaction, Reply(cards.turn(await turns.roll_initiative(call_of(interaction)))))

    @app_commands.command(name="next")
    async def next_(self, interaction: Interaction) -> None:
        """GM: pass the turn on, or without initiative begin the next round"""
        await send(interaction, Reply(cards.turn(await turns.next_turn(call_of(interaction)))))

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """GM: close the fight. Wounds, criticals and deaths stay on the sheets"""
        card = cards.roster(await setup.end(call_of(interaction)), "The encounter is over")
        await send(
            interaction, Reply(replace(card, lines=["Wounds, criticals and deaths stay on the sheets."], footer=""))
        )


@on("encounter.show")
async def show_the_table(interaction: Interaction) -> None:
    encounter, _ = await setup.show(call_of(interaction))
    await _post_roster(interaction, encounter)
