"""Who may cast what, and what a spell does."""

import json

import pytest

from bot.game.records import SpellRecord
from bot.storage import actions, documents
from rules.dice import CastingTest, Term
from tests.table import refused

CAST = (6, 6)


@pytest.fixture
async def party(party):
    """Gerda has Mag 3, and the Petty Magic that the GM has granted."""
    await grant(party, "Petty Magic (Arcane)", profile="Mag 3", skills="+Channelling")
    return party


async def grant(table, talents, **more):
    await table.gm("character edit", character="Gerda", talents=talents, **more)


async def conditions(table, name):
    return [str(condition) for condition in (await table.fighters())[name].sheet.conditions]


async def test_a_player_casts_only_listed_spells_that_the_character_knows(party):
    for spell in ("Lightning Bolt", "Lightning Bolt (CN 3)"):
        refused(await party.anna("cast", spell=spell), "does not know Lightning Bolt", "Arcane Lore (Heavens)")
    assert "Lightning Bolt" not in await party.anna.suggest("cast", "spell", "li")
    assert "by its casting number" in await party.anna("cast", spell="10")
    assert "home-made" in await party.anna("cast", spell="Zap (CN 10, damage 5)")
    assert "casts Lightning Bolt" in await party.gm("cast", spell="Lightning Bolt", character="Gerda")


async def test_a_magic_talent_outside_the_career_is_the_gms_to_grant(party):
    await party.gm("xp award", amount=300)
    refused(await party.anna("advance", buy="Arcane Lore (Fire)"), "the GM's to grant")
    refused(await party.anna("character edit", talents="+Dark Magic"), "the GM's to grant")
    assert "100 XP spent" in await party.gm("advance", buy="Arcane Lore (Fire)", character="Gerda")
    await party.bert("character edit", career="Apprentice Wizard")
    assert "100 XP spent" in await party.bert("advance", buy="Petty Magic (Arcane)")


async def test_shadow_knives_ignore_armour(party):
    await grant(party, "Arcane Lore (Shadow)")
    party.dice.load(6, 5, *(50, 4) * 3)
    reply = await party.anna("cast", spell="Shadow Knives", target="Chaos Warrior")
    assert (await party.fighters())["Chaos Warrior"].sheet.wounds == 14 - 3 * (4 + 3 - 4)
    assert "The GM rules on magical armour" in reply


@pytest.mark.parametrize(
    ("faces", "told", "left"),
    [((99,), "is not touched", []), ((5, 6, 6), "resists", []), ((5, 1, 2, 7), "Helpless", ["Helpless (7 rounds)"])],
)
async def test_sleep_takes_a_touch_and_a_failed_test_and_has_undo(party, faces, told, left):
    await party.gm("encounter add", foes="orc")
    party.dice.load(*CAST, *faces)
    reply = await party.anna("cast", spell="Sleep", target="orc")
    assert told in reply
    assert await conditions(party, "Orc") == left
    await party.gm.press(reply, "Undo")
    assert await conditions(party, "Orc") == []


async def test_an_area_takes_everyone_named_and_prone_needs_no_test(party):
    await grant(party, "Arcane Lore (Heavens)")
    party.dice.load(*CAST, 6, 6, 1, 2)
    await party.anna("cast", spell="Wind Blast", target="orc, goblin")
    assert await conditions(party, "Orc") == ["Prone"]
    assert await conditions(party, "Goblin") == ["Prone", "Stunned (1 round)"]


async def test_steal_life_heals_its_caster_and_spares_the_undead(party):
    await grant(party, "Arcane Lore (Death), Mighty Missile")
    await party.anna("character wounds", change=-8)
    party.dice.load(*CAST, 1, 2, 50, 6)
    stolen = await party.anna("cast", spell="Steal Life", target="Chaos Warrior")
    assert [fighter.sheet.wounds for fighter in (await party.fighters()).values()] == [10, 8]
    await party.gm.press(stolen, "Undo")
    assert (await party.sheet("Gerda")).wounds == 4
    party.dice.load(*CAST)
    assert "is immune" in await party.anna("cast", spell="Steal Life", target="zombie")


@pytest.mark.parametrize(("target", "lost"), [("Cultist", 5), ("Zombie", 7), ("Daemon Imp", 7)])
async def test_soulfire_burns_the_unholy_more(party, target, lost):
    await grant(party, "Divine Lore (Sigmar)")
    party.dice.load(*CAST, 50, 5)
    assert f"{lost} Wounds" in await party.anna("cast", spell="Soulfire", target=target)


@pytest.mark.parametrize(("d100", "left"), [(80, []), (81, ["Helpless (3 rounds)"])])
async def test_bewilder_makes_helpless_only_on_a_high_d100(party, d100, left):
    await grant(party, "Arcane Lore (Shadow)")
    party.dice.load(*CAST, 1, 2, d100)
    assert "The GM rules on any lower d100" in await party.anna("cast", spell="Bewilder", target="orc")
    assert await conditions(party, "Orc") == left


async def test_dread_aspect_sends_all_but_the_fearless_running(party):
    await grant(party, "Arcane Lore (Shadow)")
    party.dice.load(*CAST, 1, 2)
    await party.anna("cast", spell="Dread Aspect", target="goblin, troll")
    assert await party.states() == {"Gerda": "standing", "Goblin": "fled", "Troll": "standing"}


async def test_a_spell_whose_limit_is_not_played_is_left_to_the_gm(party):
    await grant(party, "Divine Lore (Shallya)")
    party.dice.load(*CAST)
    assert "The GM narrates" in await party.anna("cast", spell="Purify", target="orc")


async def test_healing_hand_heals_also_after_fortune_and_has_undo(party):
    await grant(party, "Divine Lore (Sigmar)")
    await party.bert("character wounds", change=-9)
    party.dice.load(1, 2, *CAST, 7)
    reply = await party.anna("cast", spell="Healing Hand", target="Pip")
    await party.restart()
    assert "Pip: Wounds 3 → 10/12" in await party.anna.press(reply, "Fortune")
    refused(await party.anna.press(reply, "Undo"), "Only the GM")
    await party.gm.press(reply, "Undo")
    assert (await party.sheet("Pip")).wounds == 3


async def test_fortune_does_not_heal_on_top_of_later_healing(party):
    await grant(party, "Divine Lore (Sigmar)")
    await party.bert("character wounds", change=-9)
    party.dice.load(1, 2)
    reply = await party.anna("cast", spell="Healing Hand", target="Pip")
    await party.bert("character wounds", change=2)
    refused(await party.anna.press(reply, "Fortune"), "has changed since")


async def test_a_blessing_of_healing_works_once_until_new_wounds(party):
    await grant(party, "Petty Magic (Divine)")
    for _ in range(2):
        await party.anna("character wounds", change=-3)
        party.dice.load(*CAST)
        assert "💚 Gerda" in await party.anna("cast", spell="Blessing of Healing")
        refused(await party.anna("cast", spell="Blessing of Healing"), "already")


@pytest.mark.parametrize(
    ("system", "faces", "told"),
    [
        ("2d6", (2, 5, 6), "5 + 6 + 3"),
        ("2d6", (1, 6, 1, 44), "miscast, d100 44"),
        ("d100", (9, 2, 8, 2, 44), "9 + 8 + 2 = 19 against 6\nDark Magic drops 2\n⚡ minor miscast"),
    ],
)
async def test_dark_magic_drops_the_lowest_die_but_for_a_miscast(party, system, faces, told):
    await party.gm("table rules", dice=system)
    refused(await party.anna("cast", spell="6", dark_magic=True), "lacks the talent Dark Magic")
    await grant(party, "Dark Magic")
    party.dice.load(*faces)
    assert told in await party.anna("cast", spell="6", dark_magic=True)


async def test_a_hedge_wizards_extra_die_counts_only_for_a_miscast(party):
    await grant(party, "Hedge Magic")
    party.dice.load(1, 3, 1, 44)
    reply = await party.anna("cast", spell="6")
    assert all(text in reply for text in ("1 + 3 + 3", "Hedge Magic's die shows 1", "miscast"))
    await party.anna("character edit", skills="+Speak Arcane Language (Magick)")
    assert "Hedge" not in await party.anna("cast", spell="6")


@pytest.mark.parametrize("target", [{}, {"target": "orc"}])
async def test_all_ones_test_will_power_and_fortune_leaves_the_miscast_standing(party, target):
    party.dice.load(1, 1, 44, 2, 2, 2, 1)
    reply = await party.anna("cast", spell="Magic Dart", **target)
    assert "+1 Insanity" in reply
    assert "stands: ⚡ miscast, d100 44" in await party.anna.press(reply, "Fortune")
    assert (await party.sheet("Gerda")).insanity == 1
    await party.gm.press(reply, "Undo")
    assert (await party.sheet("Gerda")).insanity == 0


async def test_on_d100_fortune_does_not_reroll_a_casting(party):
    await party.gm("table rules", dice="d100")
    party.dice.load(1, 2, 3)
    assert (await party.anna("cast", spell="20")).buttons == []


async def test_a_brawl_casts_on_the_tables_dice(party):
    party.dice.load(20, 99, *CAST, 50, 5)
    await party.gm("encounter edit", fighter="Gerda", weapon="Magic Dart")
    party.dice.rolled.clear()
    assert "1 of 1 cast" in await party.gm("brawl", foes="orc", who="Gerda", now=True)
    assert [sides for sides, _ in party.dice.rolled] == [100, 100, 6, 6, 100, 10]


async def test_a_casting_of_format_3_keeps_what_it_was_rolled_with(party):
    await party.anna("character edit", armour="full plate")
    party.dice.load(2, 3)
    await party.anna("cast", spell="20", modifier=1)
    async with party.call().read() as scene:
        body = json.loads(documents.dump((await actions.load(scene.db, scene.place, None, SpellRecord)).record))["body"]
    del body["cast"]["test"]
    body["cast"] |= {"modifier": 1, "ingredient": 2, "before_fortune": body["cast"]["casting"]["roll"]}
    cast = documents.load(SpellRecord, json.dumps({"version": 3, "body": body})).cast
    assert cast.test == CastingTest(3, True, 20, (Term("modifier", 1),), ingredient=2)
    assert cast.before_fortune.roll.dice == (2, 3)


async def test_a_friend_who_is_caught_in_an_area_stays_a_friend(party):
    await grant(party, "Arcane Lore (Heavens)")
    await party.anna("cast", spell="Wind Blast", target="Pip, orc")
    sides = {name: fighter.side for name, fighter in (await party.fighters()).items()}
    assert sides == {"Pip": "party", "Gerda": "party", "Orc": "foes"}


async def test_terror_does_not_move_one_who_cannot_flee(party):
    await grant(party, "Arcane Lore (Shadow)")
    await party.gm("encounter add", foes="goblin (cannot_flee)")
    party.dice.load(*CAST, 1, 2)
    assert "cannot flee" in await party.anna("cast", spell="Dread Aspect", target="goblin")
