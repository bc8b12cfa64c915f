import pytest

from bot.ui.card import length
from tests.table import at_once, refused, text_of


async def test_five_against_five_is_one_command_one_click_each_and_one_by_the_gm(table):
    players = [table.member(f"player{n}") for n in range(5)]
    for n, player in enumerate(players):
        await player.create(f"Hero {n}", weapons="sword")
    muster = await table.gm("brawl", foes="5 cultists")
    for player, roll in zip(players, (41, 42, 43, 44, 45), strict=True):
        table.dice.load(roll)
        assert not (await player.press(muster, "Roll")).followups
    assert "⏳" not in muster
    table.dice.load(*[99] * 5)
    await table.gm.press(muster, "Resolve")
    assert "blood was drawn.\nDegrees rolled: Party 0 · Foes −30" in muster
    assert len(table.dice.rolled) == 10
    assert "Who flees" in await table.gm("brawl", foes="5 cultists", now=True)


async def test_a_player_picks_a_weapon_spends_fortune_and_aims_across_restarts(party):
    await party.anna("character edit", weapons="sword, rapier", talents="Specialist Weapon Group (Fencing)")
    muster = await party.gm("brawl", foes="2 mutants")
    panel = (await party.anna.press(muster, "Weapon")).followups[0]
    assert panel.private
    await party.restart()
    await party.anna.pick(panel, "Rapier")
    await party.anna.pick(panel, "At Mutant 2")
    party.dice.load(88)
    rolled = (await party.anna.press(muster, "Roll")).followups[0]
    refused(await party.anna.pick(panel, "Sword"), "fixed when you rolled")
    await party.restart()
    fortune = party.anna.snapshot(rolled, "Fortune")
    party.dice.load(23)
    await fortune()
    refused(await fortune(), "once")
    await party.anna.pick(rolled, "Hit 2: Mutant 1, left arm (42)")
    await party.restart()
    party.dice.load(99, 99, 99, 5, 6)
    await party.gm.press(muster, "Resolve")
    assert "Gerda, Rapier 23 🍀 +2\n↳ Mutant 2, right arm: 5 Wounds\n↳ Mutant 1, left arm: 6 Wounds" in muster
    assert (await party.sheet("Gerda")).fortune == 1


async def test_many_hits_and_many_targets_are_paged(party):
    await party.anna("character edit", profile="WS 70")
    muster = await party.gm("brawl", foes="30 goblins (W 20)")
    party.dice.load(5)
    panel = (await party.anna.press(muster, "Roll")).followups[0]
    await party.anna.press(panel, "Other hits")
    await party.anna.pick(panel, "More…", menu="Hit 6")
    await party.anna.pick(panel, "Hit 6: Goblin 30, left leg (100)")
    party.dice.load(*[99] * 31, *[1] * 6)
    await party.gm.press(muster, "Resolve")
    assert "Goblin 30, left leg: 2 Wounds" in muster


async def test_join_and_sit_out(party):
    muster = await party.gm("brawl", foes="orc", who="Gerda")
    refused(await party.bert.press(muster, "Roll"), "Join")
    assert "⏳ Pip" in await party.bert.press(muster, "Join")
    refused(await party.bert.press(muster, "Join"), "already")
    assert "Sitting out\nGerda" in await party.anna.press(muster, "Sit out")
    sit_out = party.bert.snapshot(muster, "Sit out")
    assert (await party.bert.press(muster, "Roll")).buttons[:3] == ["Roll", "Join", "Resolve"]
    refused(await sit_out(), "You have rolled")
    await party.gm.press(muster, "Resolve")
    assert "Gerda" not in muster


@pytest.mark.parametrize("label", ["Resolve", "Forecast", "Cancel"])
async def test_the_gms_buttons_are_refused_to_players(party, label):
    muster = await party.gm("brawl", foes="orc")
    refused(await party.anna.press(muster, label), "Only the GM")
    assert "⏳ Gerda" in muster


async def test_simultaneous_repeated_and_stale_clicks_roll_and_wound_once(party):
    muster = await party.gm("brawl", foes="orc")
    anna, bert = party.anna.snapshot(muster, "Roll"), party.bert.snapshot(muster, "Roll")
    resolve = party.gm.snapshot(muster, "Resolve")
    party.dice.load(99, 99)
    await at_once(anna, bert, anna, bert, anna)
    assert len(party.dice.rolled) == 2
    party.dice.load(25, 4)
    await at_once(resolve, resolve, resolve)
    refused(await anna(), "resolved already")
    assert (len(party.dice.rolled), (await party.sheet("Gerda")).wounds) == (4, 7)
    assert "Orc wins" in muster


async def test_cancel_takes_the_foes_away_and_gives_fortune_back(party):
    muster = await party.gm("brawl", foes="orc")
    refused(await party.gm("brawl", foes="goblin"), "Resolve or Cancel")
    assert "Orc" in await party.gm("brawl")
    party.dice.load(99)
    await party.anna.press((await party.anna.press(muster, "Roll")).followups[0], "Fortune")
    assert "called off" in await party.gm.press(muster, "Cancel")
    assert (await party.fighters(), (await party.sheet("Gerda")).fortune, muster.buttons) == ({}, 2, [])


async def test_a_channel_and_its_thread_fight_apart(party):
    thread = await party.thread()
    here = await party.gm("brawl", foes="orc", who="Gerda")
    refused(await party.gm("brawl", at=thread, foes="goblin", who="Gerda"), "open brawl already", str(party.channel.id))
    there = await party.gm("brawl", at=thread, foes="goblin")
    assert "Left out, being in another channel's brawl: Gerda" in there
    refused(await party.anna.press(there, "Join"), "open brawl already")
    refused(
        await party.gm.snapshot(there, "Resolve")(party.gm.snapshot(here, "Resolve").custom_id, at=thread),
        "this channel",
    )
    await party.gm.press(there, "Resolve")
    assert await party.states() == {"Gerda": "standing", "Orc": "standing"}
    assert list(await party.fighters(thread)) == ["Pip", "Goblin"]


async def test_a_deleted_thread_frees_its_brawlers(party):
    thread = await party.thread()
    await party.gm("brawl", at=thread, foes="goblin")
    await party.env.bot.get_channel(thread.id).delete()
    await party.env.settle()
    assert "⏳ Gerda" in await party.gm("brawl", foes="orc")


async def test_the_forecast_is_private_and_leaves_the_games_dice_alone(party):
    muster = await party.gm("brawl", foes="orc")
    reply = await party.gm.press(muster, "Forecast")
    assert reply.private
    assert all(text in reply for text in ("win", "tie", "lose", "Gerda: hurt", "killed", "2,000 runs", "±2.2%"))
    assert not party.dice.rolled


async def test_the_target_that_a_panel_shows_is_the_one_that_is_hit(party):
    await party.admin.create("Kurt")
    muster = await party.gm("brawl", foes="3 cultists")
    panel = (await party.bert.press(muster, "Weapon")).followups[0]
    assert [option["label"] for option in panel.controls[1]["options"] if option["default"]] == ["At Cultist 1"]
    party.dice.load(99, 99, 25, 99, 99, 99, 5)
    for player in (party.anna, party.admin, party.bert):
        await player.press(muster, "Roll")
    assert "Pip, Bow 25 +1\n↳ Cultist 1," in await party.gm.press(muster, "Resolve")


async def test_a_weapon_picked_in_a_muster_is_in_hand_in_the_next(party):
    muster = await party.gm("brawl", foes="snotling")
    await party.bert.pick((await party.bert.press(muster, "Weapon")).followups[0], "Dagger")
    party.dice.load(99, 99, 99)
    await party.gm.press(muster, "Resolve")
    second = await party.gm("brawl", foes="orc")
    assert ("Pip, Dagger" in second, "Ended with" in second) == (True, False)


async def test_details_keep_the_foes_numbers_from_players(party):
    party.dice.load(40, 99, 99, 88, 5)
    report = await party.gm("brawl", foes="orc (WS 37)", now=True)
    for_gm, for_player = await party.gm.press(report, "Details"), await party.bert.press(report, "Details")
    assert "parry 88 vs 47 fails (WS 37, Defensive +10) · damage 5 + 4 − 4 TB − 1 armour = 4" in for_gm
    assert "parry 88 fails · 4 Wounds" in for_player
    assert "damage" not in for_player
    assert ("vs 37" in for_gm, "vs 37" in for_player, for_player.private) == (True, False, True)


async def test_fifty_against_fifty_with_long_names_fits_and_loses_nothing(party):
    ally, enemy = "*_" * 29 + "Ab", "😀" * 58 + "Zy"
    muster = await party.gm("brawl", foes=f"50 orcs (name {enemy}, cannot_flee)", who=f"50 soldiers (name {ally})")
    names = [f"{name} {n}" for name in (ally, enemy) for n in range(1, 51)]

    async def check(reply):
        assert length(text_of(reply.message)) <= 6100
        whole = (await reply.file()).decode()
        assert all(name in whole for name in names)

    assert f"{ally} 1–50" in muster
    assert f"{enemy} 1–50" in muster
    await party.gm.press(muster, "Resolve")
    await check(muster)
    assert "Who flees" in muster
    await check(await party.gm.press(muster, "Details"))
    await check(await party.gm("encounter show"))
    await party.gm.pick(muster, "Capture one…")
    first_page = muster.options
    await party.gm.pick(muster, "More…", menu="Ruling")
    assert muster.options != first_page


async def test_a_forecast_of_massed_casters_is_refused(party):
    coven = "10 cult magus (WP 100, Mag 10, W 500, T 100)"
    refused(await party.gm.press(await party.gm("brawl", foes=coven, who=coven), "Forecast"), "too many to forecast")
