"""The book's actions, named modifiers, and spells that are shared out."""

import pytest

from tests.table import refused


@pytest.mark.parametrize(
    ("options", "number", "steps"),
    [
        ({"action": "aim"}, 60, "+ 1 (aim)"),
        ({"action": "charge"}, 60, "+ 1 (charge)"),
        ({"action": "all-out"}, 70, "+ 2 (all-out)"),
        ({"action": "guarded"}, 40, "− 1 (guarded)"),
        ({"situation": "Outnumbering"}, 60, "+ 1 (outnumbering 2 to 1)"),
        ({"situation": "3:1", "action": "charge"}, 80, "+ 2 (outnumbering 3 to 1)"),
    ],
)
async def test_each_action_counts_ten_on_d100_and_a_step_on_the_tables_dice(party, options, number, steps):
    party.dice.load(99)
    assert f"= {number}" in await party.anna("attack", target="orc", **options)
    await party.gm("table rules", combat_dice="table")
    party.dice.load(1, 1)
    assert steps in await party.anna("attack", **options)


@pytest.mark.parametrize(
    ("action", "rolls", "told"),
    [("all-out", (5, 1), "vs"), ("guarded", (5, 65), "parry 65 vs 70 succeeds"), ("defensive", (16,), "= 15")],
)
async def test_a_stance_lasts_until_the_next_turn(party, action, rolls, told):
    await party.anna("character edit", weapons="sword, shield")
    party.dice.load(*[99] * (action != "defensive"))
    assert "until their next turn" in await party.anna("attack", target="orc", action=action)
    party.dice.load(*rolls)
    details = await party.gm.press(await party.gm("attack", character="orc", target="Gerda"), "Details")
    assert (told in details) == (action != "all-out")
    await party.gm("encounter next")
    party.dice.load(35, 60)
    details = await party.gm.press(await party.gm("attack", character="orc", target="Gerda"), "Details")
    assert "parry 60 vs 60 succeeds" in details


async def test_a_swift_attack_is_one_message_moves_on_when_its_target_falls_and_has_one_undo(party):
    await party.anna("character edit", profile="A 3")
    await party.gm("encounter add", foes="2 goblins (W 1)")
    party.dice.load(5, 9, 1, 99, 98)
    swift = await party.anna("attack", target="Goblin 1", action="swift")
    assert "❌ 99 vs 50 misses Goblin 2\n❌ 98 vs 50 misses Goblin 2\n💀 Goblin 1: dead" in swift
    party.dice.load(97, 96)
    await party.anna.press(swift, "Fortune")
    await party.anna.press(swift, "Fortune")
    assert ("97 vs 50 🍀" in swift, "96 vs 50 🍀" in swift, "Fortune" in str(swift.buttons)) == (True, True, False)
    await party.gm.press(swift, "Undo")
    assert ((await party.sheet("Gerda")).fortune, (await party.states())["Goblin 1"]) == (2, "standing")


async def test_what_cannot_be_done_says_why(party):
    refused(await party.anna("attack", target="orc", action="swift"), "A 2")
    refused(await party.bert("attack", target="orc", action="charge"), "Bow is no melee weapon")
    refused(await party.anna("attack", target="orc", situation="long range"), "missile weapon")
    refused(await party.anna("attack", target="orc", situation="uphill"), "long range")
    refused(await party.anna("attack"), "Name a target")
    await party.bert("character edit", profile="A 2")
    refused(await party.bert("attack", target="orc", action="swift"), "reloaded")
    await party.bert("character edit", talents="+Rapid Reload, +Sharpshooter")
    party.dice.load(99, 99)
    assert (await party.bert("attack", target="orc", action="swift")).text.count("misses") == 2
    party.dice.load(99)
    shot = await party.bert("attack", action="aim", situation="long range and into melee")
    assert "+ 20 (aim) − 20 (long range) − 20 (shooting into melee)" in shot


async def test_a_plain_attack_offers_the_outnumbering_that_would_turn_its_miss(party):
    party.dice.load(99, 45)
    await party.anna("attack", target="goblin")
    missed = await party.bert("attack", target="goblin", weapon="dagger")
    assert "Miss" in missed
    party.dice.load(9)
    assert "+ 10 (outnumbering 2 to 1) = 50" in await party.bert.press(missed, "Outnumbering 2 to 1")
    assert ("Hit" in missed, missed.buttons) == (True, ["Details", "Undo"])


async def test_a_spell_deals_its_hits_out_in_turn_and_an_ingredient_adds_to_its_roll(party):
    await party.gm("table rules", dice="d100")
    await party.anna("character edit", profile="Mag 3", weapons="Magic Dart, Fire Ball")
    await party.gm("encounter add", foes="orc (W 40), goblin (W 40)")
    refused(await party.anna("cast", spell="Magic Dart", target="orc, goblin"), "1 hit, too few for 2")
    party.dice.load(2, 3, 5, *[60, 9] * 3)
    cast = await party.anna("cast", spell="Fire Ball", target="orc and goblin", ingredient=2)
    assert [line.split(",")[0] for line in cast.text.splitlines() if line[0] == "↳"] == ["↳ Orc", "↳ Orc", "↳ Goblin"]
    assert "+2 (ingredient) = 12 against 12" in await party.anna.press(cast, "Details")
    await party.gm("table rules", dice="2d6")
    assert "+ 1 (ingredient)" in await party.anna("cast", spell="9", ingredient=2)
