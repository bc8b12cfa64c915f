"""Polish names, wherever a name is typed."""

import pytest

from tests.dice import AVERAGE


async def test_a_sheet_keeps_the_english_names(party):
    await party.anna.create(
        "Zbyszek",
        race="krasnolud",
        career="żołnierz",
        skills="Unik +10, wiedza (Imperium)",
        talents="silny cios",
        weapons="broń jednoręczna (topór), tarcza",
        armour="skórzana kurta",
    )
    sheet = await party.sheet("Zbyszek")
    assert (sheet.race, sheet.career, sheet.worn) == ("Dwarf", "Soldier", ("Leather Jack",))
    assert sheet.skills == {"Dodge Blow": 10, "Common Knowledge (the Empire)": 0}
    assert [*sheet.talents, *(w.name for w in sheet.weapons)] == ["Strike Mighty Blow", "Hand Weapon (topór)", "Shield"]
    await party.anna(
        "character edit", skills="-unik", talents="-silny cios", weapons="-bron jednoreczna", armour="-skorzana kurta"
    )
    sheet = await party.sheet("Zbyszek")
    assert (len(sheet.skills), sheet.talents, len(sheet.weapons), sheet.worn) == (1, (), 1, ())


async def test_rolls(party):
    assert "Perception" in await party.anna("check", what="spostrzegawczość (hard)")
    assert "Trade (Cook)" in await party.bert("check", what="rzemiosło")
    assert "Gerda's Strength" in await party.bert("oppose", what="Zr", against="gerda", their_skill="krzepa")
    assert "Command" in await party.anna("odds", what="dowodzenie")


async def test_fights(party):
    await party.gm("foe save", name="Zbir", profile=AVERAGE, weapons="halabarda, włócznia")
    await party.gm("encounter add", foes="zbir (WW 44, skill unik)")
    await party.gm("encounter edit", fighter="zbir", weapon="wlocznia")
    zbir = (await party.fighters())["Zbir"]
    assert (zbir.sheet.profile["WS"], zbir.sheet.skills, zbir.weapon) == (44, {"Dodge Blow": 0}, "Spear")
    assert "Dagger" in await party.bert("attack", target="zbir", weapon="sztylet")


async def test_careers_and_advances(party):
    await party.gm("xp award", amount=500)
    await party.anna("advance", buy="unik")
    await party.anna("advance", buy="broń specjalna (palna)")
    sheet = await party.sheet("Gerda")
    assert "Dodge Blow" in sheet.skills
    assert sheet.talents == ("Specialist Weapon Group (Gunpowder)",)
    assert "Rat Catcher" in await party.anna("career show", name="szczurolap")
    assert "Veteran" in await party.anna("career path", goal="weteran")


async def test_the_purse(party):
    await party.anna("purse", change="+100 gc")
    await party.anna("purse", buy="włócznia")
    await party.anna("purse", give="wlocznia to Pip")
    assert (await party.sheet("Pip")).weapons[-1].name == "Spear"


@pytest.mark.parametrize(
    ("command", "option", "typed", "offered"),
    [
        ("check", "what", "spostrz", "Perception"),
        ("attack", "weapon", "miecz", "Sword"),
        ("career show", "name", "szczur", "Rat Catcher"),
        ("character edit", "skills", "+Swim, -unik", "+Swim, -Dodge Blow"),
        ("advance", "buy", "silny c", "Strike Mighty Blow"),
        ("purse", "buy", "halab", "Halberd"),
    ],
)
async def test_autocomplete_offers_the_english_name(party, command, option, typed, offered):
    assert await party.anna.suggest(command, option, typed) == [offered]
