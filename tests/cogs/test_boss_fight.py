"""A whole boss fight from its turn cards: how much it asks of the GM, and how much it posts."""

import pytest

from bot import demo
from tests.table import User

ROUNDS = 4


class Evening:
    """The demo's party against its boss fight. It counts every line that was ever shown, those of cards too."""

    def __init__(self, table, members):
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
            return await self.press(self.gm, card, "Foes act")
        player = self.players[card.message.content]
        for label in ("Attack", "Reload"):
            if label in card.buttons:
                card = await self.press(player, card, label)
        return await self.press(player, card, "End turn")


@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.parametrize("foes", [demo.BOSS_FIGHT, "8 cultists, Cult Magus (major)"])
async def test_thirteen_fighters_for_four_rounds_take_15_taps_of_the_gms_and_250_lines(table, foes, seed):
    table.channel, members = await demo.set_up(table.env, table.env.bot)
    evening = Evening(table, members)
    # With Wounds to spare, every character takes all four of their turns.
    await evening.gm("encounter add", foes=foes)
    for name in ("Gerda", "Pip", "Borri", "Ilse"):
        await evening.gm("character edit", character=name, profile="W 90")
    table.dice.spare.seed(seed)
    card = evening.read(await evening.gm("encounter initiative"))
    assert len((await evening.gm.press(card, "Order")).text.splitlines()) == 1 + 13
    while not card.text.count(f"Round {ROUNDS + 1}"):
        card = await evening.take_turn(card)
    print(seed, evening.touches, evening.lines, card.text)
    assert evening.touches <= 15
    assert evening.lines <= 250
