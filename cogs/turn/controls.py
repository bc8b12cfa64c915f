"""The turn card's buttons and menus. Their first three ids are a `Key`."""

from collections.abc import Sequence
from typing import TypeVar

from bot.game.combat import turn_card as turns
from bot.game.combat.turn_card import Key, Passed, TurnCard
from bot.ui.client import Interaction, call_of
from bot.ui.controls import UNKNOWN_CONTROL, all_picked, number_in, on, page_picked, picked
from bot.ui.sender import Reply, close, redraw, say, send
from cogs.attack.cog import drawn
from cogs.brawl import cog as brawl
from cogs.check.cog import show_check
from cogs.encounter import cards as encounter_cards
from cogs.turn.card import SIDES, SITUATIONS, turn_card
from rules.combat.actions import CombatAction
from rules.combat.magic import MAX_INGREDIENT
from rules.errors import Refusal

T = TypeVar("T")


def _one_of(choices: Sequence[T], number: int) -> T:
    """The choice that a control names by its place. A number past the end is refused."""
    if number >= len(choices):
        raise Refusal(UNKNOWN_CONTROL)
    return choices[number]


async def _show_choices(interaction: Interaction, card: TurnCard, page: int = 0) -> None:
    await redraw(interaction, turn_card(card, by_hand=True, page=page))


@on("turn.act")
async def act(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    """Do what the card says that the fighter is about to do."""
    action, following = await turns.act(call_of(interaction), Key(encounter, round, fighter))
    if following is None:
        await redraw(interaction, drawn(action))
    elif action.record.owners:
        await redraw(interaction, drawn(action), turn_card(following))
    else:
        await redraw(interaction, say("Done"), drawn(action), turn_card(following))


@on("turn.delayed")
async def act_after_delay(interaction: Interaction, id: int) -> None:
    await send(interaction, drawn(await turns.act_after_delay(call_of(interaction), id)))


def _told(passed: Passed) -> list[Reply]:
    """The messages for a turn that has passed on: any delay, what any foes did, and the next card."""
    return [*map(drawn, filter(None, (passed.delay, passed.foes))), turn_card(passed.turn)]


async def _foes_act(interaction: Interaction, key: Key, from_now_on: bool) -> None:
    passed = await turns.foes_act(call_of(interaction), key, from_now_on)
    if passed.foes:
        await redraw(interaction, *_told(passed))
    else:
        await close(interaction, *_told(passed))


@on("turn.foes")
async def foes_act(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    await _foes_act(interaction, Key(encounter, round, fighter), from_now_on=False)


@on("turn.auto")
async def foes_always_act(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    await _foes_act(interaction, Key(encounter, round, fighter), from_now_on=True)


@on("turn.wait")
async def wait_for_the_gm(interaction: Interaction) -> None:
    """Stop the foes from acting by themselves."""
    await turns.wait_for_the_gm(call_of(interaction))
    await send(interaction, say("The foes wait for you again", "**Auto** on their card switches back.", private=True))


@on("turn.hand")
async def by_hand(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    """Give the GM a private card for steering a foe."""
    card = await turns.look(call_of(interaction), Key(encounter, round, fighter))
    await send(interaction, turn_card(card, by_hand=True))


@on("turn.end")
async def end_turn(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    passed = await turns.end_turn(call_of(interaction), Key(encounter, round, fighter))
    await close(interaction, *_told(passed))


@on("turn.done")
async def end_turn_after(interaction: Interaction, id: int) -> None:
    """End the turn from the button under its result."""
    action, passed = await turns.end_turn_after(call_of(interaction), id)
    await redraw(interaction, drawn(action), *_told(passed))


@on("turn.target")
async def pick_targets(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    call = call_of(interaction)
    key = Key(encounter, round, fighter)
    page = page_picked(interaction)
    if page is None:
        targets = [number_in(value) for value in all_picked(interaction)]
        await _show_choices(interaction, await turns.pick_targets(call, key, targets))
    else:
        await _show_choices(interaction, await turns.look(call, key), page)


@on("turn.weapon")
async def pick_weapon(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    call = call_of(interaction)
    key = Key(encounter, round, fighter)
    page = page_picked(interaction)
    if page is None:
        await _show_choices(interaction, await turns.pick_weapon(call, key, picked(interaction)))
    else:
        await _show_choices(interaction, await turns.look(call, key), page)


@on("turn.action")
async def pick_action(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    name, _, bonus = picked(interaction).partition(":")
    if name not in list(CombatAction):
        raise Refusal(UNKNOWN_CONTROL)
    ingredient = _one_of(range(MAX_INGREDIENT + 1), number_in(bonus))
    card = await turns.pick_action(call_of(interaction), Key(encounter, round, fighter), CombatAction(name), ingredient)
    await _show_choices(interaction, card)


@on("turn.switch")
async def switch(interaction: Interaction, encounter: int, round: int, fighter: int, situation: int) -> None:
    """Switch a situation, such as long range, on or off."""
    key = Key(encounter, round, fighter)
    card = await turns.switch(call_of(interaction), key, _one_of(SITUATIONS, situation))
    await _show_choices(interaction, card)


@on("turn.dark")
async def switch_dark_magic(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    await _show_choices(
        interaction, await turns.switch_dark_magic(call_of(interaction), Key(encounter, round, fighter))
    )


@on("turn.stand")
async def stand_up(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    await _show_choices(interaction, await turns.stand_up(call_of(interaction), Key(encounter, round, fighter)))


@on("turn.fear")
async def test_fear(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    await show_check(interaction, await turns.test_fear(call_of(interaction), Key(encounter, round, fighter)))


@on("turn.order")
async def show_order(interaction: Interaction) -> None:
    card = await turns.current(call_of(interaction))
    await send(interaction, Reply(encounter_cards.order(card.encounter), private=True))


async def _break(interaction: Interaction, key: Key, side: int, wiped_out: bool) -> None:
    board = await turns.break_side(call_of(interaction), key, _one_of(SIDES, side), wiped_out=wiped_out)
    await redraw(interaction, brawl.drawn(board))


@on("turn.break")
async def break_side(interaction: Interaction, encounter: int, round: int, fighter: int, side: int) -> None:
    await _break(interaction, Key(encounter, round, fighter), side, wiped_out=False)


@on("turn.over")
async def end_the_fight(interaction: Interaction, encounter: int, round: int, fighter: int, side: int) -> None:
    await _break(interaction, Key(encounter, round, fighter), side, wiped_out=True)


@on("turn.brawl")
async def finish_as_brawl(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    board = await turns.finish_as_brawl(call_of(interaction), Key(encounter, round, fighter))
    await close(interaction, *brawl.called(board))


@on("turn.play_out")
async def play_out(interaction: Interaction, encounter: int, round: int, fighter: int) -> None:
    board = await turns.play_out(call_of(interaction), Key(encounter, round, fighter))
    await redraw(interaction, brawl.drawn(board))
