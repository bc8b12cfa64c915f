"""One answer to “can they act, and on whom?”."""

import pytest

from tests.table import refused


@pytest.fixture
async def surgeon(party):
    """Gerda can heal and cast, and Pip is hurt."""
    await party.anna("character edit", skills="+Heal", profile="Mag 1")
    await party.bert("character wounds", change=-5)
    return party


async def knock_gerda_out(party):
    await party.gm("encounter add", foes="orc")
    await party.gm("encounter edit", fighter="Gerda", state="out", wounds=0)
    return await party.gm.pick(await party.gm("brawl"), "The foes surrender")


async def test_one_who_is_out_does_nothing_in_any_channel_but_can_resist(surgeon):
    report = await knock_gerda_out(surgeon)
    refused(await surgeon.anna.press(report, "Capture"), "who still stand")
    await surgeon.gm.press(report, "Capture")
    for at in (surgeon.channel, await surgeon.thread()):
        refused(await surgeon.anna("heal", at=at, patient="Pip"), "out")
        refused(await surgeon.anna("heal", at=at, patient="Gerda"), "out")
        refused(await surgeon.anna("cast", at=at, spell="6"), "out")
        refused(await surgeon.anna("attack", at=at, target="goblin"), "out")
        assert "Gerda is out: they can resist, but not act" in await surgeon.anna("check", at=at, what="T")


@pytest.mark.parametrize("cure", ["a Wound healed", "a rest"])
async def test_one_who_is_out_comes_round_after_the_fight(surgeon, cure):
    await surgeon.gm.press(await knock_gerda_out(surgeon), "Capture")
    await (surgeon.gm("table rest") if cure == "a rest" else surgeon.anna("character wounds", change=1))
    assert "Gerda: Heal" in await surgeon.anna("heal", patient="Pip")


async def test_a_prisoner_reaches_only_other_prisoners(surgeon):
    await surgeon.anna("purse", change="+1 gc")
    await surgeon.gm("encounter add", foes="orc")
    await surgeon.gm("encounter edit", fighter="Gerda", state="captured")
    refused(await surgeon.anna("heal", patient="Pip"), "Gerda is held prisoner")
    refused(await surgeon.anna("cast", spell="6", target="Pip"), "Gerda is held prisoner")
    refused(await surgeon.anna("purse", give="1 gc to Pip"), "Gerda is held prisoner")
    await surgeon.gm("encounter edit", fighter="Pip", state="captured")
    assert "Gerda: Heal" in await surgeon.anna("heal", patient="Pip")


async def test_the_free_do_not_reach_a_prisoner(surgeon):
    await surgeon.gm("encounter add", foes="orc")
    await surgeon.gm("encounter edit", fighter="Pip", state="captured")
    refused(await surgeon.anna("heal", patient="Pip"), "Pip is held prisoner")


async def test_afraid_ends_with_a_won_fight_and_is_back_if_it_goes_on(surgeon):
    muster = await surgeon.gm("brawl", foes="orc")
    await surgeon.gm("condition", name="Afraid", character="Gerda")
    report = await surgeon.gm.pick(muster, "The foes surrender")
    assert "Over with the fight: Gerda's Afraid" in report.followups[0]
    assert "Gerda: Heal" in await surgeon.anna("heal", patient="Pip")
    again = await surgeon.gm.pick(report, "Another round")
    assert "Back, as the fight goes on: Gerda's Afraid" in again.followups[0]


async def test_a_fear_test_that_is_rolled_after_its_fight_leaves_nobody_afraid(party):
    muster = await party.gm("brawl", foes="orc")
    test = await party.gm("check", what="Fear", character="party")
    await party.gm.pick(muster, "The foes run")
    party.dice.load(1, 1)
    assert "Pip has nothing left to fear" in await party.bert.press(test, "Roll")
    assert not (await party.sheet("Pip")).conditions


@pytest.mark.parametrize("state", ["dead", "fled"])
async def test_the_turn_passes_on_from_a_foe_who_is_set_down_in_it(party, state):
    await party.gm("encounter add", foes="orc (Ag 90), goblin (Ag 70)")
    await party.gm("encounter initiative")
    edit = await party.gm("encounter edit", fighter="Orc", state=state)
    assert "Goblin's turn" in edit.followups[-1]


async def test_days_pass_for_prisoners_and_for_characters_who_are_not_being_played(party):
    await party.bert("character wounds", change=-5)
    await party.bert.create("Ulli")
    await party.gm("encounter add", foes="thug (name Etelka)")
    await party.gm("encounter edit", fighter="Etelka", wounds=5, state="captured")
    rest = await party.gm("table rest", days=30)
    assert "Not in the party just now\nPip" in rest
    assert "Etelka: unhurt" in rest
    assert (await party.sheet("Pip")).wounds == 12
    assert "Etelka: unhurt" in await party.anna("prisoners")
    assert (await party.fighters())["Etelka"].sheet.wounds > 5


async def test_a_fight_that_is_long_over_does_not_end_the_fear_of_another_channels(surgeon):
    await surgeon.gm.pick(await surgeon.gm("brawl", foes="orc"), "The foes run")
    thread = await surgeon.thread()
    await surgeon.gm("encounter add", at=thread, foes="party, ghoul")
    await surgeon.gm("encounter edit", at=thread, fighter="Gerda", side="party")
    await surgeon.gm("condition", at=thread, name="Afraid", character="Gerda")
    await surgeon.gm("encounter edit", fighter="Orc", wounds=1)
    refused(await surgeon.anna("heal", patient="Pip"), "Afraid")


async def test_a_spell_at_an_undone_brawls_foe_does_not_shake_off_fear(surgeon):
    await surgeon.gm.pick(await surgeon.gm("brawl", foes="orc"), "The foes run")
    await surgeon.gm.press(await surgeon.gm.pick(await surgeon.gm("brawl", foes="goblin"), "The foes run"), "Undo")
    thread = await surgeon.thread()
    await surgeon.gm("encounter add", at=thread, foes="ghoul")
    await surgeon.gm("condition", at=thread, name="Afraid", character="Gerda")
    refused(await surgeon.anna("cast", spell="6", target="Goblin"), "Afraid")


async def test_one_who_lies_out_in_a_fight_that_goes_on_is_not_called_to_another(party):
    await party.gm("encounter add", foes="orc, party", side="party")
    await party.gm("encounter add", foes="goblin")
    await party.gm("encounter edit", fighter="Gerda", state="out", wounds=0)
    muster = await party.gm("brawl", at=await party.thread(), foes="goblin")
    assert "Left out, lying out in another channel's fight: Gerda" in muster


async def test_conditions_that_ended_with_a_fight_do_not_come_back_after_a_rest(party):
    await party.gm("encounter add", foes="orc")
    await party.gm("encounter add", foes="party", side="party")
    await party.gm("condition", name="Afraid", character="Gerda")
    await party.gm("encounter edit", fighter="Orc", state="out")
    await party.gm("table rest", days=7)
    await party.gm("encounter edit", fighter="Orc", state="standing")
    assert (await party.sheet("Gerda")).conditions == ()
