"""Faults that random evenings of play have found."""

import pytest

from bot.game.combat.fight import Fight


async def waiting(table):
    async with table.call().read() as scene:
        return [fighter.name for fighter in (await Fight.load(scene)).encounter.rematch]


@pytest.mark.parametrize(
    ("command", "options", "button"),
    [("attack", {"target": "orc", "character": "Gerda"}, "Undo"), ("brawl", {}, "Cancel")],
)
async def test_taking_back_a_rematch_leaves_its_fighters_waiting(party, command, options, button):
    await party.gm("encounter add", foes="goblin")
    await party.gm("encounter edit", fighter="goblin", state="dead")
    await party.gm.press(await party.gm("brawl", foes="orc", now=True), "Undo")
    assert await waiting(party) == ["Gerda", "Pip", "Orc"]
    await party.gm.press(await party.gm(command, **options), button)
    assert await waiting(party) == ["Gerda", "Pip", "Orc"]
