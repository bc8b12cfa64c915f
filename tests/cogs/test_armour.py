"""Armour's layers, and what it costs to wear."""

import json

import pytest

from bot.storage import documents
from rules.book.armour import Location, describe_armour
from rules.character.editing import Typed, edit
from rules.character.sheet import Sheet
from tests.dice import sheet


def test_one_piece_of_each_material_counts():
    assert sheet(armour="leather jerkin, mail shirt, mail coat").armour[Location.BODY] == 3


@pytest.mark.parametrize(
    ("old", "new", "worn", "packed"),
    [
        ("mail shirt", "Mail Coat", ("Mail Coat",), ["Mail Shirt"]),
        ("mail coat", "Mail Shirt", ("Mail Coat",), ["Mail Shirt"]),
        ("sleeved mail shirt", "Mail Coat", ("Sleeved Mail Shirt", "Mail Coat"), []),
        ("leather jack, helmet", "Full Mail", ("Helmet", "Full Mail"), ["Leather Jack"]),
    ],
)
def test_a_piece_that_another_covers_goes_to_the_pack(old, new, worn, packed):
    after, _ = edit(sheet(armour=old), Typed(armour=f"+{new}"))
    assert (after.worn, list(after.trappings)) == (worn, packed)


@pytest.mark.parametrize(
    ("piece", "results"),
    [("Leather Jerkin", [1, 1, 3, 3, 5, 5]), ("Mail Shirt", [2, 3, 2, 3, 4, 5]), ("Breastplate", [2, 3, 4, 5, 4, 5])],
)
def test_bare_points_are_read_as_layers(piece, results):
    after = [edit(sheet(armour=f"body {points}"), Typed(armour=f"+{piece}"))[0] for points in range(6)]
    assert [each.armour[Location.BODY] for each in after] == results


def test_putting_on_a_piece_from_the_pack_makes_no_second_one():
    after, _ = edit(sheet(trappings="helmet"), Typed(armour="+helmet"))
    assert (after.worn, after.trappings) == (("Helmet",), {})


@pytest.mark.parametrize(("stored", "now"), [(5, 3), (4, 4)], ids=["added up", "typed"])
def test_a_stored_sheet_gets_the_right_points(stored, now):
    body = json.loads(documents.dump(sheet(armour="leather jerkin, mail shirt, mail coat")))["body"]
    body["armour"]["body"] = stored
    loaded = documents.load(Sheet, json.dumps({"version": 3, "body": body}))
    assert describe_armour(loaded.armour) == f"head 0, arms 0, body {now}, legs 2"


async def test_buying_a_coat_packs_the_shirt_and_undo_brings_it_out(party):
    await party.anna("character edit", armour="mail shirt", trappings="200 gc")
    before = await party.sheet("Gerda")
    bought = await party.anna("purse", buy="mail coat")
    assert all(text in bought for text in ("Armour lost: Mail Shirt", "Trappings gained: Mail Shirt", "legs 0 → 2"))
    await party.anna.press(bought, "Undo")
    assert await party.sheet("Gerda") == before


@pytest.mark.parametrize(
    ("system", "term"), [("2d6", "− 1 (armour)"), ("2d12", "− 2 (armour)"), ("d100", "− 10 (armour)")]
)
async def test_plate_hinders_agility_and_movement(party, system, term):
    await party.gm("table rules", dice=system)
    assert "−10 to Agility tests and −1 Movement" in await party.anna("character edit", armour="full plate")
    for what in ("Ag", "Silent Move", "M"):
        assert term in await party.anna("check", what=what)
        assert term in await party.anna("odds", what=what)
    await party.anna("character edit", talents="+Sturdy")
    assert "armour" not in await party.anna("odds", what="M")
    assert term in await party.anna("odds", what="Ag")


@pytest.mark.parametrize("armour", ["5", "full leather", "helmet, mail coif"])
async def test_points_leather_and_headgear_hinder_no_test(party, armour):
    await party.anna("character edit", armour=armour)
    assert "armour" not in await party.anna("odds", what="Ag")


async def test_mail_hinders_a_dodge_and_plate_a_flight(party):
    await party.anna("character edit", armour="full plate", skills="+Dodge Blow")
    party.dice.load(5, 20)
    blow = await party.gm("attack", character="goblin", target="Gerda")
    assert "dodge 20 vs 20 succeeds (Ag 30, armour −10)" in blow
    muster = await party.gm("brawl")
    assert "Gerda (M 3)" in await party.gm.pick(muster, "The party runs")


@pytest.mark.parametrize(
    ("gear", "spell", "on_d100", "on_2d6"),
    [
        ({"armour": "leather jack"}, "Magic Dart", 1, 1),
        ({"armour": "mail shirt"}, "Magic Dart", 3, 1),
        ({"armour": "mail shirt", "weapons": "shield"}, "Magic Dart", 4, 2),
        ({"armour": "helmet", "talents": "Armoured Casting"}, "Magic Dart", 5, 2),
        ({"armour": "helmet", "talents": "Armoured Casting"}, "Healing Hand", 2, 1),
    ],
)
async def test_armour_hinders_casting(party, gear, spell, on_d100, on_2d6):
    await party.anna("character edit", profile="Mag 2", **gear)
    assert f"armour −{on_2d6}" in await party.anna("odds", what=spell)
    assert f"− {on_2d6} (armour)" in await party.gm("cast", character="Gerda", spell=spell)
    await party.gm("table rules", dice="d100")
    assert f"−{on_d100} (armour)" in await party.gm("cast", character="Gerda", spell=spell)
