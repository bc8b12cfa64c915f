"""Conditions, Fear, Terror, Insanity and healing."""

import json

import pytest

from tests.table import refused, text_of


async def conditions(table):
    return [str(condition) for condition in (await table.sheet("Gerda")).conditions]


@pytest.mark.parametrize(
    ("options", "read"),
    [
        ({"name": "Galloping Trots, −10, 5 days"}, "Galloping Trots (−10, 5 days)"),
        ({"name": "Galloping Trots (-10%, 1 week)"}, "Galloping Trots (−10, 7 days)"),
        ({"name": "stunned for 2 rounds"}, "Stunned (2 rounds)"),
        ({"name": "STUN", "lasts": "1d10 rounds"}, "Stunned (4 rounds)"),
        ({"name": "Half-blind -2; until removed"}, "Half-blind (−20)"),
    ],
)
async def test_a_condition_is_read_as_people_type_it(party, options, read):
    party.dice.load(4)
    assert read in await party.gm("condition", character="Gerda", **options)
    assert read in await party.anna("character show")


async def test_an_unclear_condition_is_refused(party):
    for options, cause in [
        ({"name": "Stuned"}, "Did you mean Stunned"),
        ({"name": "Stunned 3"}, "rounds or days"),
        ({"name": "prone, stunned"}, "one condition at a time"),
        ({"name": "Broken arm, -20 to waving"}, "no skill or characteristic"),
        ({"name": "Drunk, 3 hours"}, "not hours"),
        ({"name": "Drunk", "lasts": "3"}, "no duration"),
        ({"name": "Drunk", "character": "orc"}, "not in this fight"),
        ({"name": "Drunk", "remove": True}, "no condition on Gerda"),
    ]:
        refused(await party.gm("condition", **{"character": "Gerda", **options}), cause)


async def test_the_gms_own_counts_in_checks_blows_spells_and_brawls_and_runs_out_with_rest(party):
    await party.anna("character edit", profile="Mag 1")
    await party.gm("condition", name="Trots, -10, 5 days", character="party")
    assert "− 1 (Trots)" in await party.anna("check", what="Perception")
    assert "− 1 (Trots)" in await party.anna("cast", spell="5")
    party.dice.load(99)
    assert "− 10 (Trots) = 40" in await party.anna("attack", target="orc")
    assert "Trots −1" in await party.anna.press(await party.gm("brawl", now=True), "Details")
    assert "Trots (−10, 2 days)" in await party.gm("table rest", days=3)
    exported = await (await party.anna("character export")).file()
    assert json.loads(exported)["sheet"]["conditions"][0]["days"] == 2
    assert "over: Trots" in await party.gm("table rest", days=2)


@pytest.mark.parametrize(("name", "number"), [("Stunned", 70), ("Prone", 60), ("Unaware", 80), ("Afraid", 50)])
async def test_what_attackers_gain(party, name, number):
    await party.gm("encounter add", foes="thug")
    await party.gm("condition", name=name, character="thug")
    party.dice.load(number)
    blow = await party.anna("attack", target="thug")
    assert ("❌ Miss" in blow, f"{number}" in blow) == (False, True)
    assert ("dodge" in blow) == (name in ("Prone", "Unaware"))


async def test_the_helpless_are_hit_without_a_test_for_an_extra_die_in_a_brawl_too(party):
    await party.gm("encounter add", foes="orc (W 90)")
    await party.gm("condition", name="Helpless", character="orc")
    party.dice.load(10, 5, 7)
    assert "without a test" in await party.anna("attack", target="orc")
    assert (await party.fighters())["Orc"].sheet.wounds == 90 - (5 + 7 + 4 - 4 - 1)
    party.dice.load(99, 5, 7)
    report = await party.gm("brawl", who="Gerda", now=True)
    assert ("1 hit on the Helpless" in report, "Orc is Helpless" in report) == (True, True)


async def test_a_round_is_a_whole_one_from_the_turn_in_which_it_began(party):
    await party.gm("encounter add", foes="orc")
    party.dice.load(9, 5, 1)
    await party.gm("encounter initiative")
    await party.gm("encounter next")
    await party.gm("condition", name="Stunned, 1 round", character="Gerda")
    await party.gm("encounter next")
    assert "Stunned (1 round)\nCannot act." in await party.gm("encounter next")
    refused(await party.anna("attack", target="orc"), "Gerda is Stunned")
    assert "Over: Gerda's Stunned" in await party.gm("encounter next")


async def test_undo_takes_a_condition_back_however_far_it_has_run_down(party):
    await party.gm("encounter add", foes="orc")
    given = await party.gm("condition", name="Dazed, -10, 3 rounds", character="orc")
    await party.gm("encounter next")
    assert "Dazed (−10, 2 rounds)" in await party.anna("encounter show")
    await party.gm.press(given, "Undo")
    assert "Dazed" not in await party.anna("encounter show")


async def test_a_fights_conditions_end_with_it_and_come_back_with_it(party):
    await party.gm("encounter add", foes="goblin (W 1)")
    await party.gm("condition", name="Prone", character="Gerda")
    party.dice.load(5, 9, 1)
    blow = await party.anna("attack", target="goblin")
    assert "Over with the fight: Gerda's Prone" in blow
    await party.gm("condition", name="Unaware", character="Gerda")
    muster = await party.gm("brawl", foes="orc")
    assert await conditions(party) == ["Unaware"]
    await party.gm.press(muster, "Cancel")
    await party.gm.press(blow, "Undo")
    assert sorted(await conditions(party)) == ["Prone", "Unaware"]


async def test_a_frightening_foe_gives_the_gm_a_button_for_all_but_the_fearless(party):
    await party.bert("character edit", talents="+Fearless")
    await party.anna("character edit", talents="+Stout-hearted")
    (offer,) = (await party.gm("encounter add", foes="2 ghouls")).followups
    (check,) = (await party.gm.press(offer, "Call a Fear test")).followups
    assert (offer.private, check.private, check.message.content) == (True, False, f"<@{party.anna.id}>")
    assert "Pip is Fearless" in check
    party.dice.load(1, 2)
    await party.anna.press(check, "Roll")
    assert "+ 1 (Stout-hearted)" in await party.anna.press(check, "Details")
    assert await conditions(party) == ["Afraid"]
    assert "⏳ Gerda, Sword (Afraid)" in await party.gm("brawl")
    await party.gm.press(check, "Undo")
    assert await conditions(party) == []


async def test_terror_costs_a_point_and_the_fight_and_fortune_takes_both_back(party):
    await party.gm("encounter add", foes="giant spider")
    party.dice.load(1, 2)
    check = await party.anna("check", what="terror")
    assert "Gerda flees the fight. Insanity 0 → 1" in check
    assert await party.states() == {"Gerda": "fled", "Pip": "standing", "Giant Spider": "standing"}
    party.dice.load(6, 6)
    await party.anna.press(check, "Fortune")
    gerda = (await party.fighters())["Gerda"]
    assert (gerda.state, gerda.sheet.insanity, gerda.sheet.fortune) == ("standing", 0, 1)


async def test_a_critical_costs_a_point_and_from_six_the_disorder_test_is_offered_once(party):
    await party.anna("character edit", profile="Insanity 5, W 1")
    party.dice.load(5, 1, 99)
    blow = await party.gm("attack", character="orc", target="Gerda")
    assert "Insanity 5 → 6" in blow
    await party.gm.press(blow, "Undo")
    assert (await party.sheet("Gerda")).insanity == 5
    party.dice.load(5, 1, 99, 1, 2, 37)
    blow = await party.gm("attack", character="orc", target="Gerda")
    assert "d100 37" in await party.anna.press(blow, "Disorder test: Gerda")
    assert ((await party.sheet("Gerda")).insanity, await conditions(party)) == (0, ["Disorder 37"])
    refused(await party.anna.press(blow, "Disorder test: Gerda"), "No disorder test is due")


@pytest.mark.parametrize(("talents", "points", "rolled"), [("none", 12, False), ("Strong-minded", 12, True)])
async def test_at_twelve_points_a_disorder_is_certain(party, talents, points, rolled):
    await party.anna("character edit", profile=f"Insanity {points}", talents=talents)
    test = await party.anna.press(await party.anna("character show"), "Disorder test: Gerda")
    assert ("allow no test" not in test) == rolled


async def test_a_surgeon_heals_another_players_character_in_one_command_once_a_day(party):
    refused(await party.bert("heal", patient="Gerda"), "unhurt")
    await party.anna("character wounds", change=-10)
    refused(await party.bert("heal", patient="Gerda"), "advanced skill")
    await party.bert("character edit", skills="+Heal", talents="+Surgery", profile="Fate 1")
    party.dice.load(6, 6)
    assert "Wounds 2 → 4/12" in await party.bert("heal", patient="Gerda")
    refused(await party.bert("heal", patient="Gerda"), "already")
    await party.gm("table rest")
    party.dice.load(1, 1, 6, 6, 3)
    failed = await party.bert("heal", patient="Gerda")
    assert "Wounds 5 → 8/12 (d10 3)" in await party.bert.press(failed, "Fortune")
    await party.gm.press(failed, "Undo")
    assert ((await party.sheet("Gerda")).wounds, (await party.sheet("Gerda")).tended) == (5, False)


async def test_nightly_rests_add_up_to_the_week_that_the_heavily_wounded_need(party):
    await party.anna("character wounds", change=-9)
    nights = [await party.gm("table rest") for _ in range(8)]
    assert "Wounds 3/12 · 6 of 7 days" in nights[5]
    assert ("Wounds 3 → 4/12" in nights[6], "Wounds 4 → 5/12" in nights[7]) == (True, True)


async def test_harm_by_hand_past_zero_offers_its_critical_once(party):
    harm = await party.anna("character wounds", change=-17)
    press = party.anna.snapshot(harm, "Roll the +5 critical")
    party.dice.load(10, 1)
    (critical,) = (await press()).followups
    assert "Gerda: dead, critical effect 10 (head), Insanity 0 → 1" in critical
    refused(await press(), "has been rolled")
    await party.gm.press(critical, "Undo")
    sheet = await party.sheet("Gerda")
    assert (sheet.dead, sheet.criticals, sheet.insanity, sheet.wounds) == (False, (), 0, 0)


async def test_a_critical_is_not_rolled_for_one_who_has_been_healed_since(party):
    harm = await party.anna("character wounds", change=-17)
    await party.anna("character wounds", change=12)
    refused(await party.anna.press(harm, "Roll the +5 critical"), "healed")


async def test_the_gms_button_calls_its_test_once_and_nobody_flees_a_later_fight_for_it(party):
    (offer,) = (await party.gm("encounter add", foes="giant spider")).followups
    press = party.gm.snapshot(offer, "Call a Terror test")
    (check,) = (await press()).followups
    refused(await press(), "has been called")
    await party.gm("encounter end")
    await party.gm("brawl", foes="orc")
    party.dice.load(1, 2)
    assert "Insanity 0 → 1" in await party.anna.press(check, "Roll")
    assert (await party.states())["Gerda"] == "standing"
    refused(await party.gm("check", what="Fear", character="party", secret="blind"), "for all to see")


async def test_fortune_on_a_heal_reaches_no_foe_of_a_later_fight(party):
    await party.anna("character edit", skills="+Heal")
    for foe in ("orc", "thug"):
        await party.gm("encounter end")
        await party.gm("encounter add", foes=foe)
        await party.gm("encounter edit", fighter=foe, wounds=5)
        if foe == "orc":
            party.dice.load(1, 1)
            failed = await party.anna("heal", patient="orc")
    party.dice.load(6, 6)
    refused(await party.anna.press(failed, "Fortune"), "too late")


async def test_terror_is_not_undone_from_under_the_disorder_that_it_led_to(party):
    await party.bert("character edit", profile="Insanity 5")
    party.dice.load(1, 1, 1, 1, 64)
    terror = await party.bert("check", what="Terror")
    pressed = await party.bert.press(terror, "Disorder test: Pip")
    (disorder,) = (reply for reply in (pressed, *pressed.followups) if "64" in reply)
    refused(await party.gm.press(terror, "Undo"), "undo that test first")
    await party.gm.press(disorder, "Undo")
    await party.gm.press(terror, "Undo")
    assert ((sheet := await party.sheet("Pip")).insanity, sheet.conditions) == (5, ())


async def test_a_healing_is_undone_only_once(party):
    await party.anna("character wounds", change=-7)
    await party.bert("character edit", skills="+Heal")
    party.dice.load(6, 6, 3)
    undo = party.gm.snapshot(await party.bert("heal", patient="Gerda"), "Undo")
    await undo()
    refused(await undo(), "has been undone")
    assert (await party.sheet("Gerda")).wounds == 5


async def test_undoing_a_condition_reaches_no_foe_of_a_later_fight(party):
    await party.gm("encounter add", foes="orc")
    earlier = await party.gm("condition", name="Prone", character="orc")
    await party.gm("encounter end")
    await party.gm("encounter add", foes="thug")
    await party.gm("condition", name="Prone", character="thug")
    await party.gm.press(earlier, "Undo")
    assert "Prone" in await party.anna("encounter show")


async def test_undoing_terror_does_not_raise_one_who_has_died_since(party):
    await party.gm("encounter add", foes="giant spider")
    party.dice.load(1, 2)
    terror = await party.anna("check", what="terror")
    await party.gm("encounter edit", fighter="Gerda", state="dead")
    assert "Undone" in await party.gm.press(terror, "Undo")
    assert (await party.states())["Gerda"] == "dead"


async def test_a_conditions_name_stays_text_in_a_brawls_details(party):
    await party.gm("condition", name="*Soaked*, -10", character="Gerda")
    details = await party.gm.press(await party.gm("brawl", foes="orc", now=True), "Details")
    assert r"\*Soaked\* −1" in text_of(details.message)
