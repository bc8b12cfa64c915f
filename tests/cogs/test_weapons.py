"""Specialist weapons, ammunition, repeaters, craftsmanship, and weapons in the pack."""

import json
import random
from statistics import fmean

import pytest

from bot.storage import documents
from rules.book.weapons import WEAPONS
from rules.brawl.estimate import book_chance
from rules.character.sheet import Sheet
from rules.combat.fighter import Side
from rules.settings import Settings
from rules.strength.threats import Threats
from rules.turns.whole_fight import fight
from tests.dice import hero, sheet, stock
from tests.table import refused

GUNNER = "Specialist Weapon Group (Gunpowder), Specialist Weapon Group (Engineer)"


async def things(table, name="Pip"):
    return dict((await table.sheet(name)).trappings)


async def test_a_specialist_weapon_halves_the_skill_and_buying_one_says_so(party):
    await party.anna("purse", change="+50 gc")
    assert "lacks Specialist Weapon Group (Flail), so has half WS" in await party.anna("purse", buy="flail")
    party.dice.load(99)
    assert "25 (half of WS 50, without Specialist Weapon Group (Flail)) + 10" in await party.anna(
        "attack", target="orc", modifier=1
    )
    await party.anna("character edit", talents="+Specialist Weapon Group (Flail)")
    party.dice.load(99)
    assert "against 50 (WS 50)" in await party.anna("attack")


async def test_a_foe_is_trained_in_what_it_is_given(party):
    party.dice.load(99)
    blow = await party.gm("attack", character="Black Orc", target="Pip")
    assert "against 42" in await party.gm.press(blow, "Details")


@pytest.mark.parametrize(
    ("weapons", "needed"), [("sword, buckler", 50), ("rapier, buckler", 35), ("rapier, shield", 60)]
)
async def test_a_parry_is_made_with_the_best_thing_in_hand(party, weapons, needed):
    await party.anna("character edit", weapons=weapons)
    party.dice.load(5, 1)
    assert f"parry 1 vs {needed} succeeds" in await party.gm("attack", character="goblin", target="Gerda")


async def test_shots_spend_arrows_until_the_gm_says_otherwise_and_undo_gives_them_back(party):
    await party.bert("character edit", trappings="2 arrows")
    party.dice.load(99, 99)
    assert "Arrow: 1 left" in await party.bert("attack", target="orc")
    last = await party.bert("attack")
    refused(await party.bert("attack"), "no Arrow left for Bow")
    await party.bert("purse", change="+3 arrows")
    await party.gm.press(last, "Undo")
    assert sum((await things(party)).values()) == 4
    await party.bert("purse", change="-4 arrows")
    assert "no Arrow left for Bow" in await party.gm("brawl")
    assert "the GM lets Bow shoot" in await party.gm("encounter edit", fighter="Pip", weapon="bow")
    assert "Pip, Bow" in await party.gm("brawl")


@pytest.mark.parametrize("trappings", ["rope", "arrows", "10 bolts"])
async def test_a_sheet_that_never_counted_arrows_is_not_counted(party, trappings):
    await party.bert("character edit", trappings=trappings)
    before = await things(party)
    party.dice.load(99, 99)
    for _ in range(2):
        assert "Miss" in await party.bert("attack", target="orc")
    assert await things(party) == before


async def test_half_the_arrows_come_back_once(party):
    await party.bert("character edit", trappings="10 arrows")
    party.dice.load(*[99] * 5)
    for _ in range(5):
        await party.bert("attack", target="orc")
    assert "Pip's arrows 5 → 7" in await party.gm("encounter edit", fighter="Orc", state="dead")
    await party.gm("encounter edit", fighter="Orc", state="standing")
    await party.gm("encounter edit", fighter="Orc", state="dead")
    assert await things(party) == {"arrows": 7}


async def test_a_brawl_spends_an_arrow_a_hit_and_undo_gives_all_back(party):
    await party.bert("character edit", trappings="10 arrows")
    party.dice.load(10, 99, 1, 1, 1)
    report = await party.gm("brawl", foes="troll", who="Pip", now=True)
    assert "Shot: Pip's arrows 10 → 7" in report
    assert await things(party) == {"arrows": 8}
    await party.gm.press(report, "Undo")
    assert await things(party) == {"arrows": 10}


async def test_a_gun_spends_shot_and_powder_for_good(party):
    await party.bert("character edit", weapons="pistol, pistol", talents=GUNNER, trappings="5 shot, 3 gunpowder")
    party.dice.load(90, 90)
    assert "1 shot still loaded. Shot: 4 left. Gunpowder: 2 left" in await party.bert("attack", target="orc")
    assert "takes 2 full actions to reload" in await party.bert("attack")
    await party.gm("encounter edit", fighter="Orc", state="dead")
    assert await things(party) == {"shot": 3, "gunpowder": 1}


async def test_a_repeater_empties_and_a_swift_attack_stops_there(party):
    await party.bert("character edit", profile="A 4", weapons="repeater pistol", talents=GUNNER)
    party.dice.load(*[90] * 5, 99)
    assert "2 shots still loaded" in await party.bert("attack", target="orc", action="swift")
    emptied = await party.bert("attack", action="swift")
    assert all(text in emptied for text in ("takes 6 full actions to reload", "It explodes! The GM rules"))
    assert not party.dice.faces


@pytest.mark.parametrize(
    ("typed", "left", "needed"),
    [("Sword (Best)", "0", 55), ("best sword", "0", 55), ("good sword", "70 gc", 50), ("Sword (poor)", "95 gc", 45)],
)
async def test_craftsmanship_has_its_price_and_its_five(party, typed, left, needed):
    await party.anna("purse", change="+100 gc")
    assert f"100 gc → {left}" in await party.anna("purse", buy=typed)
    party.dice.load(99)
    assert f"against {needed}" in await party.anna("attack", target="orc")


async def test_a_weapon_in_the_pack_can_be_used_and_listing_it_makes_no_second(party):
    await party.anna("character edit", trappings="crossbow, teeth, Torch (3)")
    assert await party.anna.suggest("attack", "weapon") == ["Sword", "Crossbow", "Unarmed"]
    party.dice.load(99)
    assert "Crossbow" in await party.anna("attack", target="orc", weapon="crossbow")
    await party.anna("character edit", weapons="+crossbow")
    assert "crossbow" not in await things(party, "Gerda")


async def test_a_quality_that_is_not_played_is_left_to_the_gm_in_so_many_words(party):
    party.dice.load(90)
    await party.bert("character edit", weapons="blunderbuss")
    assert "The GM rules on Shrapnel" in await party.bert("attack", target="orc")
    assert "does not play Quick Draw" in await party.bert("character edit", talents="+Quick Draw")


def test_a_stored_weapon_gains_the_qualities_that_the_tables_lacked():
    body = json.loads(documents.dump(sheet(weapons="staff, whip, Ice Storm")))["body"]
    body["weapons"][0]["qualities"].remove("Pummelling")
    body["weapons"][1]["qualities"] = []
    body["weapons"][2]["damage"] = None
    loaded = documents.load(Sheet, json.dumps({"version": 3, "body": body}))
    assert loaded.weapons == (WEAPONS["Staff"], WEAPONS["Whip"], WEAPONS["Ice Storm"])


@pytest.mark.parametrize(
    "gear",
    [
        {"weapons": "flail"},
        {"weapons": "bow, dagger", "trappings": "1 arrow"},
        {"weapons": "bow, dagger", "trappings": "3 arrows"},
        {"weapons": "bow, dagger", "trappings": "30 arrows"},
        {"weapons": "pistol, pistol", "talents": GUNNER},
        {"weapons": "Steal Life", "skills": "Channelling", "armour": "leather jack"},
    ],
    ids=str,
)
def test_the_books_chance_counts_the_gear(gear):
    fighters = [
        hero(profile="BS 50 Mag 3", **gear),
        hero(profile="BS 50 Mag 3", **gear),
        stock("Mutant"),
        stock("Mutant"),
    ]
    rng = random.Random(1)
    played = fmean(fight(fighters, Settings(), rng).winner is Side.PARTY for _ in range(300))
    assert book_chance(fighters, Threats(Settings())) == pytest.approx(played, abs=0.12)


@pytest.mark.parametrize("typed", ["Arrows (20)", "quiver with 20 arrows", "20 strzał", "arrow x20"])
async def test_arrows_are_counted_however_they_are_written(party, typed):
    await party.bert("character edit", trappings=typed)
    party.dice.load(99)
    assert "Arrow: 19 left" in await party.bert("attack", target="orc")
    body = json.loads(documents.dump(sheet()))["body"] | {"trappings": {"Arrows (20)": 2}}
    assert documents.load(Sheet, json.dumps({"version": 3, "body": body})).trappings == {"Arrows": 40}


async def test_one_arrow_makes_one_hit_in_a_brawl(party):
    await party.bert("character edit", trappings="1 arrow")
    party.dice.load(1, 99, 5)
    report = await party.gm("brawl", foes="troll", who="Pip", now=True)
    assert report.text.count("↳ Troll") == 1


async def test_the_odds_of_a_weapon_count_its_talent_and_craftsmanship(party):
    assert "d100: 30.0%" in await party.anna("odds", what="best flail")
