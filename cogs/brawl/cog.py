"""/brawl, and the controls of its muster, panels and report."""

import random
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.game.brawl import calling, ending, players, ways_out
from bot.game.brawl.muster import Board
from bot.ui import suggest
from bot.ui.boxes import ask, typed_text
from bot.ui.client import Interaction, call_of
from bot.ui.controls import UNKNOWN_CONTROL, number_in, on, page_picked, picked
from bot.ui.options import described
from bot.ui.sender import Reply, redraw, say, send, think
from bot.ui.which_fight import FightCommand
from bot.ui.worker import compute
from cogs.brawl import forecast as forecast_cards
from cogs.brawl import muster as muster_cards
from cogs.brawl.details import details
from cogs.brawl.ending import reported
from cogs.brawl.panel import HITS_A_PAGE, panel
from cogs.turn.card import card_again
from rules.combat.attacks import Aim
from rules.combat.fighter import Side, State
from rules.errors import Refusal
from rules.forecast.simulate import forecast

_WAYS: dict[str, Literal[-1, 1]] = {"-": -1, "+": 1}


class Brawls(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @described(
        who="Who fights them, if not the party: characters, and foes as allies",
        now="Roll for everyone at once",
        fists="Everyone fights Unarmed, and nobody dies",
    )
    @app_commands.autocomplete(foes=suggest.foes, who=suggest.who)
    async def brawl(
        self,
        interaction: Interaction,
        foes: str | None = None,
        who: str | None = None,
        now: bool = False,
        fists: bool = False,
    ) -> None:
        """GM: call a fight that is over in one roll each"""
        await _BRAWL.run(interaction, foes=foes, who=who, now=now, fists=fists)


def drawn(board: Board) -> Reply:
    """The public message of a brawl: its report once it is fought, and its muster until then."""
    if board.action.record.brawl:
        return reported(board.action)
    return muster_cards.muster(board)


def called(board: Board) -> list[Reply]:
    """The message of a brawl that has just been called, and any news of the table's scoring for its GM."""
    if not board.moved_from_net:
        return [drawn(board)]
    news = say(
        "Brawls here now have a head start",
        "This table's scoring has changed from **net** to **head start**. Net degrees still decide, but one side may "
        "begin with some, so that a brawl has the odds of the book's fight. Without them, numbers hurt a side.",
        "To go back to the rule as written: `/table rules scoring: net`",
        private=True,
    )
    return [drawn(board), news]


async def _post(interaction: Interaction, board: Board) -> None:
    await send(interaction, *called(board))


_BRAWL = FightCommand("brawl", calling.call_brawl, _post)


@on("brawl.roll")
async def roll(interaction: Interaction, id: int) -> None:
    """Roll for the caller's characters, and open a panel for each who has something to decide."""
    board, panels, rolled = await players.roll(call_of(interaction), id)
    if rolled:
        panels = [choices for choices in panels if choices.has_choice]
    else:
        call_of(interaction).note("You have rolled already, and that roll stands.")
    await redraw(interaction, drawn(board), *map(panel, panels))


@on("brawl.weapon")
async def weapon(interaction: Interaction, id: int) -> None:
    """Open the panels of the caller's characters."""
    board, panels = await players.panels(call_of(interaction), id)
    await redraw(interaction, drawn(board), *map(panel, panels))


@on("brawl.join")
async def join(interaction: Interaction, id: int) -> None:
    await redraw(interaction, drawn(await players.join(call_of(interaction), id)))


@on("brawl.sit_out")
async def sit_out(interaction: Interaction, id: int) -> None:
    await redraw(interaction, drawn(await players.sit_out(call_of(interaction), id)))


@on("brawl.resolve")
async def resolve(interaction: Interaction, id: int) -> None:
    await redraw(interaction, drawn(await calling.resolve(call_of(interaction), id)))


@on("brawl.cancel")
async def cancel(interaction: Interaction, id: int) -> None:
    call = call_of(interaction)
    await redraw(interaction, drawn(await calling.cancel(call, id)), *await card_again(call))


@on("brawl.forecast", only_looks=True)
async def show_forecast(interaction: Interaction, id: int) -> None:
    lineup, start = await calling.to_forecast(call_of(interaction), id)
    await think(interaction)
    result = await compute(interaction, forecast, lineup, start, random.Random(), is_forecast=True)
    await send(interaction, forecast_cards.forecast(result))


@on("brawl.way_out")
async def way_out(interaction: Interaction, id: int) -> None:
    """Settle a muster without a brawl: play it out by the book, or have a side run or surrender."""
    call = call_of(interaction)
    match picked(interaction).split(":"):
        case ["play", _]:
            board = await ways_out.play_out_muster(call, id)
        case ["ran", Side.PARTY | Side.FOES as side]:
            board = await ways_out.give_up_in_muster(call, id, Side(side), "ran")
        case ["surrendered", Side.PARTY | Side.FOES as side]:
            board = await ways_out.give_up_in_muster(call, id, Side(side), "surrendered")
        case _:
            raise Refusal(UNKNOWN_CONTROL)
    await redraw(interaction, drawn(board))


async def _show_panel(interaction: Interaction, id: int, fighter: int, first_hit: int, page: int) -> None:
    _, (choices,) = await players.panels(call_of(interaction), id, fighter)
    await redraw(interaction, panel(choices, first_hit, page))


@on("brawl.wield")
async def wield(interaction: Interaction, id: int, fighter: int) -> None:
    """Choose a fighter's weapon, or turn the menu's page."""
    if (page := page_picked(interaction)) is not None:
        await _show_panel(interaction, id, fighter, 0, page)
        return
    choices = await players.choose(call_of(interaction), id, fighter, weapon=picked(interaction))
    await redraw(interaction, panel(choices))


@on("brawl.target")
async def target(interaction: Interaction, id: int, fighter: int) -> None:
    """Choose a fighter's first target, or turn the menu's page."""
    if (page := page_picked(interaction)) is not None:
        await _show_panel(interaction, id, fighter, 0, page)
        return
    choices = await players.choose(call_of(interaction), id, fighter, target=number_in(picked(interaction)))
    await redraw(interaction, panel(choices))


@on("brawl.aim")
async def aim(interaction: Interaction, id: int, fighter: int, n: int) -> None:
    """Choose where hit `n` lands, or turn the menu's page."""
    first_hit = n - n % HITS_A_PAGE
    if (page := page_picked(interaction)) is not None:
        await _show_panel(interaction, id, fighter, first_hit, page)
        return
    at, _, way = picked(interaction).partition(":")
    wish = Aim(number_in(at), _WAYS.get(way))
    choices = await players.aim(call_of(interaction), id, fighter, n, wish)
    await redraw(interaction, panel(choices, first_hit))


@on("brawl.hits")
async def other_hits(interaction: Interaction, id: int, fighter: int, first_hit: int) -> None:
    """Show the panel's menus for the hits from `first_hit` on."""
    await _show_panel(interaction, id, fighter, first_hit, 0)


@on("brawl.fortune")
async def fortune(interaction: Interaction, id: int, fighter: int) -> None:
    await redraw(interaction, panel(await players.fortune(call_of(interaction), id, fighter)))


@on("brawl.fear_fortune")
async def fortune_on_fear(interaction: Interaction, id: int, fighter: int) -> None:
    await redraw(interaction, panel(await players.fortune_on_fear(call_of(interaction), id, fighter)))


@on("brawl.details", only_looks=True)
async def show_details(interaction: Interaction, id: int) -> None:
    action, is_gm = await ending.report(call_of(interaction), id)
    assert action.record.brawl
    await send(interaction, Reply(details(action.record, action.record.brawl, is_gm), private=True))


@on("brawl.hold")
async def hold(interaction: Interaction, id: int) -> None:
    await redraw(interaction, reported(await ending.hold(call_of(interaction), id)))


@on("brawl.hold_again")
async def hold_again(interaction: Interaction, id: int) -> None:
    """Spend Fortune on a failed Command test."""
    await redraw(interaction, reported(await ending.hold_with_fortune(call_of(interaction), id)))


@on("brawl.pursue")
async def pursue(interaction: Interaction, id: int) -> None:
    await redraw(interaction, reported(await ending.pursue(call_of(interaction), id)))


@on("brawl.hide")
async def hide(interaction: Interaction, id: int) -> None:
    await redraw(interaction, reported(await ending.hide(call_of(interaction), id)))


@on("brawl.run_again")
async def run_again(interaction: Interaction, id: int) -> None:
    """Spend Fortune on a chase that was lost."""
    await redraw(interaction, reported(await ending.run_with_fortune(call_of(interaction), id)))


@on("brawl.capture")
async def capture(interaction: Interaction, id: int) -> None:
    await redraw(interaction, reported(await ending.deal_with(call_of(interaction), id, State.CAPTURED)))


@on("brawl.kill")
async def kill(interaction: Interaction, id: int) -> None:
    await redraw(interaction, reported(await ending.deal_with(call_of(interaction), id, State.DEAD)))


@on("brawl.one")
async def one_by_one(interaction: Interaction, id: int) -> None:
    """Capture or kill the one loser who was picked, or turn the menu's page."""
    call = call_of(interaction)
    page = page_picked(interaction) or 0
    fate, _, loser = picked(interaction).partition(":")
    if fate in (State.CAPTURED, State.DEAD):
        action = await ending.deal_with(call, id, State(fate), number_in(loser))
    else:
        action, _ = await ending.report(call, id)
    await redraw(interaction, reported(action, page))


@on("brawl.ruling")
async def ruling(interaction: Interaction, id: int) -> None:
    """Apply what the GM picked from the Ruling menu, or show another list or page of it."""
    call = call_of(interaction)
    page = page_picked(interaction) or 0
    match picked(interaction).split(":"):
        case ["round", _]:
            action, board = await ending.another_round(call, id)
            await redraw(interaction, reported(action), *called(board))
            return
        case ["blows", _]:
            action = await ending.fight_on(call, id)
            await redraw(interaction, reported(action), *await card_again(call))
            return
        case ["break", _]:
            action = await ending.break_off(call, id)
        case ["winner", Side.PARTY | Side.FOES as side]:
            action = await ending.name_winner(call, id, Side(side))
        case ["trapped", flag]:
            action = await ending.bar_flight(call, id, flag == "1")
        case ["precautions", flag]:
            action = await ending.take_precautions(call, id, flag == "1")
        case [State.CAPTURED | State.DEAD | State.FLED as fate, loser]:
            action = await ending.rule_fate(call, id, number_in(loser), State(fate))
        case ["fate", fate] | ["page", _, fate] if fate in (State.CAPTURED, State.DEAD, State.FLED):
            action = await ending.report_to_rule_on(call, id)
            await redraw(interaction, reported(action, page, State(fate)))
            return
        case _:
            action = await ending.report_to_rule_on(call, id)
    await redraw(interaction, reported(action, page))


@on("brawl.run")
async def where_i_run(interaction: Interaction, id: int) -> None:
    """Ask a player whose character fled where they run."""
    await ending.require_runner(call_of(interaction), id)
    hint = "Over the wall and down to the docks"
    await ask(interaction, "You flee", "Where do you run?", "brawl.ran", id, most=ending.MAX_WORDS, hint=hint)


@on("brawl.ran")
async def ran(interaction: Interaction, id: int) -> None:
    """Add what a player typed about their flight to the report."""
    action = await ending.say_where(call_of(interaction), id, typed_text(interaction))
    await redraw(interaction, reported(action))
