"""A rolled character, their panel, their talents and their career's lists."""

import json

import pytest

from rules.book.profile import Stat
from tests.dice import AVERAGE
from tests.table import everything, refused


async def test_a_troll_slayer_is_ready_to_play(table):
    reply = await table.anna("character create", name="Grim", race="Dwarf", career="Troll Slayer")
    assert "Dodge Blow" in reply
    assert "Choices" in reply.buttons
    assert reply.followups[0].private
    await table.gm("table rules")
    assert "Great Weapon" in await table.anna("attack", target="orc")


async def test_a_career_that_the_race_cannot_roll_has_a_note(table):
    assert "not on the Elf table" in await table.anna("character create", name="Ael", race="Elf", career="Troll Slayer")


async def test_an_apprentice_buys_mag_and_casts(table):
    (panel,) = (await table.anna("character create", name="Ulla", career="Apprentice Wizard")).followups
    assert "buy Mag 1" in panel
    await table.anna.pick(panel, "Magic 0 → 1")
    assert "Magic Dart" in await table.anna.suggest("cast", "spell")
    assert "Ulla casts Magic Dart" in await table.anna("cast", spell="magic dart")
    assert "Ulla" in await table.anna("odds", what="Sleep")


async def test_the_panel_switches_career_and_swaps_a_choice(table):
    (panel,) = (await table.anna("character create", name="Hans")).followups
    switch = next(label for label in panel.buttons if label.startswith("Switch to "))
    panel = await table.anna.press(panel, switch)
    before = await table.sheet("Hans")
    assert before.career == switch.removeprefix("Switch to ")
    changed = await table.anna.pick(panel, panel.options[0])
    assert "Just changed" in changed
    assert await table.sheet("Hans") != before


async def test_the_panel_does_not_undo_a_later_edit(table):
    (panel,) = (await table.anna("character create", name="Hans")).followups
    await table.anna("purse", change="+1 gc")
    refused(await table.anna.pick(panel, panel.options[0]), "has changed since")


async def test_a_typed_sheet_is_left_as_given_until_its_kit_is_asked_for(party):
    before = await party.sheet("Gerda")
    assert "Dodge Blow" not in before.skills
    shown = await party.anna("character show")
    assert "Dodge Blow" in await party.anna.press(shown, "Add the Soldier's kit")
    after = await party.sheet("Gerda")
    assert after.profile == before.profile
    assert after.skills["Perception"] == 10
    refused(await party.anna.press(shown, "Add the Soldier's kit"), "already")


@pytest.mark.parametrize(("talent", "stat", "gain"), [("Hardy", Stat.W, 1), ("Very Strong", Stat.S, 5)])
async def test_a_bought_talent_changes_the_profile_and_a_refund_changes_it_back(party, talent, stat, gain):
    before = await party.sheet("Gerda")
    receipt = await party.anna("advance", buy=talent)
    assert f"{stat} is now {before.profile[stat] + gain}" in receipt
    assert "outside the Soldier career" in receipt
    await party.gm("xp refund", character="Gerda")
    assert await party.sheet("Gerda") == before


async def test_a_bonus_without_a_condition_is_named(party):
    await party.anna("character edit", talents="+Keen Senses (+20)")
    assert "Keen Senses" in await party.anna("check", what="Perception")


async def test_a_conditional_talent_counts_on_the_same_dice_once(party):
    await party.anna("character edit", talents="+Alley Cat", skills="+Silent Move")
    party.dice.load(4, 3)
    failed = await party.anna("check", what="Silent Move")
    assert "❌" in failed
    press = party.anna.snapshot(failed, "Alley Cat, in towns")
    counted = await press()
    assert "✅" in counted
    assert "Alley Cat, in towns" not in counted.buttons
    refused(await press(), "counted already")


async def test_a_blind_roll_offers_no_talent(party):
    await party.anna("character edit", talents="+Alley Cat")
    assert (await party.anna("check", what="Silent Move", secret="blind")).buttons == ["Open"]


async def test_a_note_in_brackets_leaves_a_talent_on(party):
    await party.anna("character edit", talents="+Strike Mighty Blow (+1 damage)")
    await party.gm("foe save", name="Shade", profile=AVERAGE, talents="Ethereal (see above)")
    party.dice.load(5, 5)
    assert "Strike Mighty Blow" in await party.anna("attack", target="Pip")
    await party.gm("encounter add", foes="Shade")
    party.dice.load(5)
    assert "Ethereal" in await party.anna("attack", target="Shade")


async def test_advance_offers_the_careers_skills_and_talents(party):
    menu = await party.anna("advance")
    assert {"Dodge Blow", "Perception +20", "Quick Draw"} <= set(menu.options)
    await party.anna.pick(menu, "Quick Draw")
    assert "Quick Draw" in (await party.sheet("Gerda")).talents
    assert "Dodge Blow" in await party.anna("career show", name="Soldier")


async def test_by_the_book_a_career_is_left_with_its_skills_and_talents(party):
    await party.gm("xp award", amount=500)
    await party.anna("character edit", advances="WS 10, BS 10, Ag 20, WP 10, S 5, A 1, W 2", profile="A 2")
    await party.gm("table rules", leaving="book")
    refused(await party.anna("advance", career="Veteran"), "yet to learn", "Dodge Blow")
    await party.gm("table rules", leaving="house")
    assert "becomes Veteran" in await party.anna("advance", career="Veteran")


async def test_an_advance_stops_at_the_cap(party):
    await party.anna("character edit", advances="WS 5")
    await party.anna("advance", buy="WS")
    assert (await party.sheet("Gerda")).advances[Stat.WS] == 10


async def test_the_dead_cannot_advance(party):
    await party.gm("character edit", character="Gerda", dead=True)
    refused(await party.anna("advance", buy="WS"), "dead")


async def test_a_pasted_veteran_is_asked_what_they_own(table):
    text = f"Otto\nCareer: Veteran (ex-Soldier)\n{AVERAGE}"
    preview = await table.anna("character import", file=("otto.txt", text.encode()))
    assert "Which advances does Otto own?" in preview
    answered = await table.anna.edit(preview, "Advances: WS 10", "Advances: WS 20")
    await table.anna.press(answered, "Save")
    refused(await table.anna("advance", buy="WS"), "no WS advance left")


async def test_an_export_carries_an_imported_career_and_all_belongings(party):
    scheme = "Eel Warden\nWS +10 S +5 W +2\nSkills: Swim, Row or Sail\nTalents: Hardy"
    await party.gm.press(await party.gm("career import", file=("eel.txt", scheme.encode())), "Save")
    await party.anna("character edit", career="Eel Warden", trappings="+rope, +3 gc", notes="Owes *Pip*")
    contents = await (await party.anna("character export")).file()
    assert json.loads(contents)["sheet"]["schemes"]
    await party.gm("career delete", name="Eel Warden")
    await party.anna.press(await party.anna("character delete"), "Delete")
    await party.anna.press(await party.anna("character import", file=("gerda.json", contents)), "Save")
    sheet = await party.sheet("Gerda")
    assert (sheet.pennies, sheet.notes, len(sheet.trappings)) == (720, "Owes *Pip*", 1)
    assert {"Swim", "Hardy"} <= set((await party.anna("advance")).options)


async def test_a_lores_spells_are_in_the_brawls_panel(party):
    await party.gm(
        "character edit", character="Gerda", profile="Mag 2", skills="+Channelling", talents="+Arcane Lore (Fire)"
    )
    (panel,) = (await party.anna.press(await party.gm("brawl", foes="orc"), "Weapon")).followups
    assert "Fire Ball" in panel.options


async def test_erasure_takes_edits_gifts_and_the_panel(party):
    await party.bert("purse", give="dagger to Gerda")
    await party.anna("character edit", notes="A secret")
    await party.anna("character create", name="Grim")
    await party.anna.press(await party.anna("erase me"), "Erase for good")
    left = await everything(party)
    assert [trace for trace in ("Gerda", "Grim", "A secret", str(party.anna.id)) if trace in left] == []


@pytest.mark.parametrize(
    ("talent", "cause"),
    [
        ("Lesser Magic", "needs a speciality"),
        ("Specialist Weapon Group", "needs a speciality"),
        ("Arcane Lore (Fyre)", "gives no spells"),
        ("Lesser Magic (Aethyric Armor)", "gives no spells"),
    ],
)
async def test_a_talent_that_would_give_nothing_costs_no_xp(party, talent, cause):
    refused(await party.anna("advance", buy=talent), cause)


async def test_a_lore_is_found_in_the_plural_and_an_unknown_one_is_noted(party):
    assert "gives no spells" not in await party.gm(
        "character edit", character="Gerda", talents="+Arcane Lore (Shadows)"
    )
    assert "Spells of their lores" in await party.anna("character show")
    assert "gives no spells" in await party.gm("character edit", character="Gerda", talents="+Arcane Lore (Ice)")


@pytest.mark.parametrize("talents", ["", "\nTalents: Luck"])
async def test_an_old_copy_of_a_sheet_and_a_refund_take_a_talents_gain_only_once(party, talents):
    await party.anna("advance", buy="Very Strong")
    text = f"Gerda\n{AVERAGE.replace(' S 30', ' S 40')}{talents}"
    await party.anna.press(await party.anna("character import", file=("gerda.txt", text.encode())), "Save")
    await party.gm("xp refund", character="Gerda")
    assert (await party.sheet("Gerda")).profile[Stat.S] == 40


async def test_an_imported_careers_armour_is_worn(table):
    scheme = "Eel Warden\nWS +10 S +5 W +2\nTrappings: Spear, Light Armour (Leather Jack and Leather Skullcap)"
    await table.gm.press(await table.gm("career import", file=("eel.txt", scheme.encode())), "Save as basic")
    await table.anna("character create", name="Hans", career="Eel Warden")
    assert (await table.sheet("Hans")).worn == ("Leather Jack", "Leather Skullcap")
