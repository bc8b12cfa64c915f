from bot.game.table import library
from tests.cogs.test_imports import upload
from tests.dice import AVERAGE
from tests.importer.test_statblocks import sample
from tests.table import refused


async def test_a_saved_foe_shadows_the_stock_one_for_the_gm_alone(party):
    assert (await party.gm("foe save", name="goblin", profile=AVERAGE, traits="major")).private
    await party.gm.press(await party.gm("foe import", file=upload(sample("bestiary-creature.txt"))), "Save")
    assert "Saved\nChimney Shrike, goblin" in await party.gm("foe list")
    for command, options in [
        ("foe show", {"name": "goblin"}),
        ("foe list", {}),
        ("foe import", {}),
        ("foe delete", {"name": "goblin"}),
    ]:
        refused(await party.anna(command, **options), "Only the GM")
    for command, option in [
        ("oppose", "against"),
        ("brawl", "foes"),
        ("foe show", "name"),
        ("foe delete", "name"),
        ("check", "character"),
    ]:
        assert "Chimney Shrike" in await party.gm.suggest(command, option, "chim")
        assert "Chimney Shrike" not in await party.anna.suggest(command, option, "chim")
    assert "Shrike" not in await party.anna("oppose", what="WS", against="chimney shrik")
    party.dice.load(3, 3)
    assert "effect +1" in await party.anna("oppose", what="WS", against="goblin")
    await party.gm("encounter add", foes="goblin, 2 thugs (WS 40, W 14)")
    refused(await party.gm("foe delete", name="gob"), "whole name")
    await party.gm("foe delete", name="Goblin")
    fighters = await party.fighters()
    assert (fighters["goblin"].sheet.profile["WS"], fighters["Thug 2"].sheet.wounds) == (40, 14)
    assert "Shortbow" in await party.gm("foe show", name="goblin")


async def test_a_server_keeps_only_so_many_foes(party, monkeypatch):
    monkeypatch.setattr(library, "MAX_FOES", 200)
    rows = "".join(f"\nFoe {n},1,1,1,1,1,1,1,1,1" for n in range(200))
    await party.gm.press(await party.gm("foe import", file=upload("Name,WS,BS,S,T,Ag,Int,WP,Fel,W" + rows)), "Save")
    refused(await party.gm("foe save", name="One more", profile=AVERAGE), "200 foes")
    assert "Foe 199" in await party.gm("foe list")
