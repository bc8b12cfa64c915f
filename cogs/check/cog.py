"""/check, /oppose and /heal, and the controls under their results."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.game.characters import draughts
from bot.game.records import Secret
from bot.game.rolling import check_buttons, checks, trials
from bot.game.rolling.asking import Ask
from bot.ui import suggest
from bot.ui.client import Interaction, call_of
from bot.ui.controls import number_in, on, page_picked, picked
from bot.ui.options import described, in_dms_too
from bot.ui.sealed import for_the_roller
from bot.ui.sender import Reply, close, redraw, send
from cogs.character.edits import edited
from cogs.check import cards
from cogs.turn.card import card_again, fresh_card
from rules.checks.fear import Trial


class Checks(commands.Cog):
    @app_commands.command()
    @in_dms_too
    @described(character="Who, if not your active character. For the GM: anyone, a list such as Borri, Gerda, or party")
    @app_commands.autocomplete(what=suggest.testable, difficulty=suggest.difficulty, character=suggest.actor_or_party)
    async def check(
        self,
        interaction: Interaction,
        what: str,
        difficulty: str | None = None,
        modifier: int = 0,
        character: str | None = None,
        secret: Secret | None = None,
        reason: str | None = None,
    ) -> None:
        """Roll a skill, a characteristic or a number against a difficulty"""
        await _roll(interaction, Ask(what, difficulty, modifier=modifier, character=character), reason, secret)

    @app_commands.command()
    @in_dms_too
    @described(character="Who, if not your active character. For the GM: anyone, a list such as Borri, Gerda, or party")
    @app_commands.autocomplete(
        what=suggest.testable,
        against=suggest.anyone,
        their_skill=suggest.their_testable,
        character=suggest.actor_or_party,
    )
    async def oppose(
        self,
        interaction: Interaction,
        what: str,
        against: str,
        their_skill: str | None = None,
        modifier: int = 0,
        character: str | None = None,
        secret: Secret | None = None,
        reason: str | None = None,
    ) -> None:
        """Roll against someone who resists"""
        await _roll(interaction, Ask(what, None, against, their_skill, modifier, character), reason, secret)

    @app_commands.command()
    @app_commands.guild_only()
    @described(
        patient="Any character here or foe in the fight, a list, or party. Without it, the healer",
        character="The healer, if not your active character",
        draught="Use up one of the healer's Healing Draughts, in the place of the test",
    )
    @app_commands.autocomplete(patient=suggest.bearers, character=suggest.actor)
    async def heal(
        self,
        interaction: Interaction,
        patient: str | None = None,
        modifier: int = 0,
        character: str | None = None,
        draught: bool = False,
    ) -> None:
        """Test Heal or use a Healing Draught, and give the patient their Wounds"""
        if draught:
            await send(interaction, edited(await draughts.drink(call_of(interaction), patient, character)))
            return
        actions = await trials.heal(call_of(interaction), patient, modifier, character)
        await send(interaction, *map(cards.public, actions))


async def _opened(interaction: Interaction, id: int) -> Reply:
    action, is_gm = await check_buttons.open_secret(call_of(interaction), id)
    return cards.opened(action, call_of(interaction), is_gm)


async def _roll(interaction: Interaction, ask: Ask, reason: str | None, secret: Secret | None) -> None:
    action = await checks.check(call_of(interaction), ask, reason, secret)
    replies = [cards.public(action), *await fresh_card(call_of(interaction))]
    if call_of(interaction).outbox.answers_a_call:
        # The others were pinged when it was called.
        replies[0] = replace(replies[0], pings=())
        has_secret_result = bool(action.record.secret)
    else:
        # Players who are to roll for themselves are told what they roll, and there is no result yet.
        players_roll = action.record.group and secret == "gm"
        has_secret_result = bool(secret) and not players_roll
    if has_secret_result:
        replies.insert(0, await for_the_roller(_opened(interaction, action.id)))
    await send(interaction, *replies)


@on("check.roll")
async def roll_in_group(interaction: Interaction, id: int) -> None:
    action = await check_buttons.roll_in_group(call_of(interaction), id, for_the_rest=False)
    await redraw(interaction, cards.public(action), *await fresh_card(call_of(interaction)))
    if action.record.secret:
        await send(interaction, await _opened(interaction, id))


@on("check.rest")
async def roll_for_the_rest(interaction: Interaction, id: int) -> None:
    call = call_of(interaction)
    action = await check_buttons.roll_in_group(call, id, for_the_rest=True)
    await redraw(interaction, cards.public(action), *await fresh_card(call))


@on("check.which")
async def roll_speciality(interaction: Interaction, id: int) -> None:
    call = call_of(interaction)
    if (page := page_picked(interaction)) is not None:
        await redraw(interaction, cards.public(await check_buttons.called(call, id), page))
        return
    character, _, choice = picked(interaction).partition(":")
    action = await check_buttons.roll_speciality(call, id, number_in(character), number_in(choice))
    await redraw(interaction, cards.public(action))
    if action.record.secret:
        await send(interaction, await _opened(interaction, id))


@on("check.details", only_looks=True)
async def details(interaction: Interaction, id: int) -> None:
    action, for_gm = await check_buttons.details(call_of(interaction), id)
    await send(interaction, cards.details(action, for_gm))


@on("check.open", only_looks=True)
async def open_secret(interaction: Interaction, id: int) -> None:
    await send(interaction, await _opened(interaction, id))


async def show_check(interaction: Interaction, action: cards.Stored) -> None:
    """Redraw the message that was clicked as this check, and post a turn card after it if one is due."""
    call = call_of(interaction)
    record = action.record
    if record.secret:
        # A secret roll's Fortune and talent buttons are only ever on its private copy.
        await redraw(interaction, await _opened(interaction, action.id))
    elif record.turn and cards.all_passed(record):
        # The Fear test took the place of a turn card, and passing it leaves a turn to take.
        await redraw(interaction, cards.public(action), *await card_again(call, record.turn))
    elif record.turn:
        await redraw(interaction, cards.public(action))
    else:
        await redraw(interaction, cards.public(action), *await fresh_card(call))


@on("check.fortune")
async def fortune(interaction: Interaction, id: int) -> None:
    await show_check(interaction, await check_buttons.fortune(call_of(interaction), id))


@on("check.talent")
async def count_talent(interaction: Interaction, id: int, talent: int) -> None:
    """Judge the same dice again, with the bonus of a talent whose condition holds."""
    await show_check(interaction, await check_buttons.count_talent(call_of(interaction), id, talent))


@on("check.nerve")
async def call_for_nerve(interaction: Interaction, encounter: int, terror: int, foe: int) -> None:
    """Call for the party's Fear test against a foe, or its Terror test if `terror` is set."""
    trial = Trial.TERROR if terror else Trial.FEAR
    action = await checks.call_for_nerve(call_of(interaction), encounter, trial, foe)
    await close(interaction, cards.public(action))


@on("check.disorder")
async def face_disorder(interaction: Interaction, character: int) -> None:
    await send(interaction, cards.public(await trials.face_disorder(call_of(interaction), character)))
