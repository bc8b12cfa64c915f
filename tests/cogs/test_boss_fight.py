"""A whole boss fight from its turn cards: how much it asks of the GM, and how much it posts."""

import pytest

from bot.demo import table as demo
from tests.table import User

ROUNDS = 4


class Evening:
    """The demo's party against its boss fight. It counts every line that was ever shown, those of cards too."""

    def __init__(self, table, members, auto):
        self.auto = auto
        self.gm, *players = (User(table, member) for member in members)
        self.players = {f"<@{player.id}>": player for player in players}
        self.touches, self.lines, self.shown = 0, 0, {}

    def read(self, reply):
        """Returns the last public message."""
        public = [each for each in (reply, *reply.followups) if not each.private]
        for each in public:
            lines = each.text.splitlines()
            self.lines += len([line for line in lines if line not in self.shown.get(each.message.id, ())])
            self.shown[each.message.id] = lines
        return public[-1]

    async def press(self, user, card, label):
        self.touches += user is self.gm
        reply = await user.press(card, label)
        assert not reply.text.startswith("⚠"), reply
        return self.read(reply)

    async def take_turn(self, card):
        if "Foes act" in card.buttons:
            assert not card.message.content
            return await self.press(self.gm, card, "Auto" if self.auto and "Auto" in card.buttons else "Foes act")
        player = self.players[card.message.content]
        for label in ("Attack", "Reload"):
            if label in card.buttons:
                card = await self.press(player, card, label)
        return await self.press(player, card, "End turn")


async def boss_fight(table, foes, seed, *, auto=False):
    table.channel, members = await demo.set_up(table.env, table.env.bot)
    evening = Evening(table, members, auto)
    await evening.gm("encounter add", foes=foes)
    # With Wounds to spare, every character takes all four of their turns.
    for name in ("Gerda", "Pip", "Borri", "Ilse"):
        await evening.gm("character edit", character=name, profile="W 90")
    table.dice.spare.seed(seed)
    card = evening.read(await evening.gm("encounter initiative"))
    assert len((await evening.gm.press(card, "Order")).text.splitlines()) == 1 + 13
    while f"Round {ROUNDS + 1}" not in card:
        card = await evening.take_turn(card)
    return evening


@pytest.mark.parametrize("seed", [1, 2, 3])
async def test_thirteen_fighters_for_four_rounds_take_15_taps_of_the_gms_and_250_lines(table, seed):
    evening = await boss_fight(table, demo.BOSS_FIGHT, seed)
    assert (evening.touches <= 15, evening.lines <= 250) == (True, True), (evening.touches, evening.lines)


async def test_an_order_that_puts_foes_between_all_the_characters_takes_fewer_still_with_auto(table):
    evening = await boss_fight(table, "8 cultists, Cult Magus (major)", 3, auto=True)
    assert evening.touches <= 1 + ROUNDS
    assert evening.lines <= 250
