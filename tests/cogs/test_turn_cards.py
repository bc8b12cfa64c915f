"""A fight from its turn cards."""

import pytest

from tests.table import at_once, refused


@pytest.fixture
async def card(party):
    """Gerda's, in the order Gerda, Goblin 1, Goblin 2, Orc (major), Pip."""
    await party.bert("character edit", profile="Ag 10")
    await party.gm("encounter add", foes="2 goblins, orc (major)")
    party.dice.load(10, 1, 9, 8, 1)
    return await party.gm("encounter initiative")


async def ended(user, card):
    return (await user.press(card, "End turn")).followups[-1]


def pinged(table):
    """Whom the bot's last message with a mention was allowed to ping."""
    sent = [request.json for request in table.env.backend.http_requests if request.json]
    bodies = [body.get("data", body) for body in sent if isinstance(body, dict)]
    return next(body["allowed_mentions"] for body in reversed(bodies) if body.get("content"))


async def test_a_characters_card_pings_its_player_and_nobody_else(party, card):
    assert (
        card.text
        == f"<@{party.anna.id}>\nRound 1: Gerda's turn\nSword at Goblin 1 (unhurt)\n12/12 Wounds · Next: Goblin 1"
    )
    assert pinged(party)["users"] == [party.anna.id]
    assert pinged(party)["parse"] == []
    assert not (await ended(party.anna, card)).message.content


async def test_musters_and_party_checks_ping_those_they_wait_for_until_pings_are_off(party):
    both = f"<@{party.anna.id}> <@{party.bert.id}>"
    check, muster = await party.gm("check", what="Ag", character="party"), await party.gm("brawl", foes="orc")
    assert (check.message.content, muster.message.content) == (both, both)
    assert (await party.anna.press(muster, "Roll")).message.content == f"<@{party.bert.id}>"
    assert not (await party.anna("last")).message.content
    await party.gm.press(muster, "Cancel")
    await party.gm("table rules", pings=False)
    assert not (await party.gm("check", what="Ag", character="party")).message.content
    await party.gm("encounter add", foes="orc")
    assert not (await party.gm("encounter initiative")).message.content


async def test_attack_is_one_tap_and_the_next_card_remembers_weapon_and_target(party, card):
    await party.anna.pick(card, "At Orc")
    await party.anna.pick(card, "Charge")
    party.dice.load(55, 99, 9)
    await party.anna.press(card, "Attack")
    assert "Round 1: Gerda, Sword, charge\n✅ 55 vs 60 (charge +10) ↳ Orc, left arm: 8 Wounds" in card
    card = await ended(party.anna, card)
    for _ in range(2):
        party.dice.load(99, 99)
        card = (await party.gm.press(card, "Foes act")).followups[-1]
        party.dice.faces.clear()
    assert "Sword at Orc (hurt)" in await ended(party.bert, card)


async def test_two_taps_strike_once_and_an_old_card_changes_nothing(party, card):
    attack, end = party.anna.snapshot(card, "Attack"), party.anna.snapshot(card, "End turn")
    party.dice.load(99)
    replies = await at_once(attack, attack)
    refused(next(reply for reply in replies if reply.private), "has acted")
    await end()
    refused(await end(), "That turn is over", "Goblin 1's turn")


async def test_foes_act_up_to_a_major_foe_as_one_message_with_one_undo(party, card):
    card = await ended(party.anna, card)
    before = await party.fighters()
    party.dice.load(5, 9, 99)
    following = (await party.gm.press(card, "Foes act")).followups[-1]
    assert card.text.splitlines() == [
        "Round 1: Goblin 1, Goblin 2",
        "✅ Goblin 1 (charge) ↳ Gerda, left arm: 9 Wounds",
        "❌ Goblin 2 misses",
        "🩸 Gerda: 3/12 Wounds",
    ]
    assert "Orc's turn" in following
    assert "vs 35" not in await party.anna.press(card, "Details")
    again = (await party.gm.press(card, "Undo")).followups[-1]
    assert "Goblin 1's turn" in again
    assert await party.fighters() == before
    refused(await party.gm.press(following, "Foes act"), "That turn is over")


async def test_the_gm_takes_a_foe_by_hand_in_private(party, card):
    card = await ended(party.anna, card)
    assert card.options == []
    panel = await party.gm.press(card, "By hand")
    await party.gm.pick(panel, "Shortbow")
    await party.gm.pick(panel, "At Pip")
    await party.gm.press(panel, "Long range −20")
    party.dice.load(11)
    shot, following = (await party.gm.press(panel, "Attack")).followups
    assert (panel.private, shot.private) == (True, False)
    assert "11 misses Pip" in shot
    assert "Goblin 2's turn" in following


async def test_on_auto_ordinary_foes_act_when_a_turn_ends_until_the_gm_stops_it(party, card):
    await party.gm("encounter edit", fighter="orc", traits="-major")
    card = await ended(party.anna, card)
    party.dice.load(99, 99, 99)
    pips = (await party.gm.press(card, "Auto")).followups[-1]
    gerdas = await ended(party.bert, pips)
    party.dice.load(99, 99, 99)
    foes, pips = (await party.anna.press(gerdas, "End turn")).followups
    assert "Goblin 1, Goblin 2, Orc miss" in foes
    await party.gm.press(foes, "Stop auto")
    assert "Foes act" in (await ended(party.anna, await ended(party.bert, pips))).buttons


async def test_a_typed_attack_uses_up_the_turn_but_the_gm_can_still_strike_out_of_turn(party, card):
    party.dice.load(99, 99)
    assert "End turn" not in (await party.gm("attack", character="Orc", target="Pip")).buttons
    typed = await party.anna("attack", target="Orc")
    refused(await party.anna.press(card, "Attack"), "has acted")
    assert "Goblin 1's turn" in await ended(party.anna, typed)


async def test_with_half_of_a_side_down_the_card_offers_the_brawls_ending(party, card):
    assert "The foes break" not in card.buttons
    await party.gm("encounter edit", fighter="Goblin 1", state="dead")
    await party.gm("encounter edit", fighter="Orc", state="out")
    card = await ended(party.anna, card)
    assert "Half of the foes' strength is down" in card
    await party.gm.press(card, "The foes break")
    assert "The party wins\nThe foes will fight no more.\nWho flees\n🏃 Goblin 2" in card
    assert card.buttons == ["Capture", "Kill", "Pursue", "Hold", "Loot", "Undo"]
    await party.anna.press(card, "Capture")
    assert [(await party.states())[name] for name in ("Goblin 2", "Orc")] == ["fled", "captured"]
    assert "Goblin 2's turn" in (await party.gm.press(card, "Undo")).followups[-1]
    assert (await party.states())["Orc"] == "out"


async def test_a_button_finishes_the_fight_as_a_brawl_and_cancel_brings_the_card_back(party, card):
    card = await ended(party.anna, card)
    muster = (await party.gm.press(card, "Finish as a brawl")).followups[0]
    assert "Goblin 2" in muster
    assert "Goblin 1's turn" in (await party.gm.press(muster, "Cancel")).followups[-1]


async def test_a_crossbow_must_be_reloaded_before_the_card_shoots_it_again(party, card):
    await party.anna("character edit", weapons="crossbow")
    party.dice.load(99)
    assert "Crossbow takes a full action to reload" in await party.anna.press(card, "Attack")
    for _ in range(5):
        card = await party.gm("encounter next")
    assert "Crossbow needs reloading" in card
    assert "ready for the next turn" in await party.anna.press(card, "Reload")


async def test_the_afraid_test_again_on_their_card_and_then_act(party, card):
    await party.gm("condition", name="Afraid", character="Gerda")
    card = await party.gm("encounter initiative")
    assert card.buttons == ["Fear test", "End turn", "Order"]
    party.dice.load(1, 2)
    assert (await party.anna.press(card, "Fear test")).buttons == ["End turn", "Fortune (2 left)"]
    party.dice.load(6, 6)
    (again,) = (await party.anna.press(card, "Fortune")).followups
    assert "no longer Afraid" in card
    assert "Attack" in again.buttons


async def test_erasing_a_player_takes_the_blows_at_her_out_of_the_foes_turn(party, card):
    card = await ended(party.anna, card)
    party.dice.load(5, 9, 5, 9)
    await party.gm.press(card, "Foes act")
    await party.anna.press(await party.anna("erase me"), "Erase for good")
    left = await party.gm("last")
    assert ("Gerda" in left, "Pip" in left) == (False, True)


async def test_a_command_that_changes_what_the_card_can_do_posts_it_anew(party, card):
    assert "Cannot act" in (await party.gm("condition", name="Stunned", character="Gerda")).followups[-1]
    assert "Attack" in (await party.gm("condition", name="-Stunned", character="Gerda")).followups[-1].buttons
    assert not (await party.gm("condition", name="Stunned", character="Pip")).followups


async def test_stunned_for_a_round_after_acting_costs_the_next_turn(party, card):
    party.dice.load(99)
    await party.anna.press(card, "Attack")
    await party.gm("condition", name="Stunned, 1 round", character="Gerda")
    cards = [await party.gm("encounter next") for _ in range(6)]
    assert ("Cannot act" in cards[4], "Over: Gerda's Stunned" in cards[5]) == (True, True)


async def test_a_stance_that_was_picked_is_taken_with_end_turn_too(party, card):
    await party.anna.pick(card, "Defensive stance")
    assert "Gerda: defensive" in await ended(party.anna, card)
    assert (await party.fighters())["Gerda"].stance == "defensive"


async def test_a_fight_that_goes_on_after_a_side_broke_goes_on_at_the_same_turn(party, card):
    await party.gm("encounter edit", fighter="Pip", state="out")
    card = await ended(party.anna, card)
    await party.gm.press(card, "The party breaks")
    assert "Round 1: Goblin 1's turn" in (await party.gm.pick(card, "Fight on blow by blow")).followups[-1]


async def test_end_the_fight_does_not_rout_a_foe_who_has_appeared_since(party, card):
    await party.gm("encounter add", foes="thug", hidden=True)
    for foe in ("Goblin 1", "Goblin 2", "Orc"):
        edited = await party.gm("encounter edit", fighter=foe, state="dead")
    over = edited.followups[-1]
    assert "at Thug" in (await party.gm("encounter reveal")).followups[-1]
    refused(await party.gm.press(over, "End the fight"), "standing again")


async def test_undo_of_the_foes_gives_them_their_turn_back_whatever_was_picked_or_passed_since(party, card):
    await party.gm("encounter remove", fighter="Pip, Orc")
    foes = await ended(party.anna, card)
    party.dice.load(99, 99)
    gerdas = (await party.gm.press(foes, "Foes act")).followups[-1]
    await party.anna.pick(gerdas, "Defensive stance")
    await ended(party.anna, gerdas)
    again = (await party.gm.press(foes, "Undo")).followups[-1]
    assert "Round 1: Goblin 1's turn" in again
    party.dice.load(99, 99)
    assert "Goblin 1, Goblin 2 miss" in await party.gm.press(again, "Foes act")


async def test_standing_up_leaves_only_a_standard_attack(party, card):
    await party.anna("character edit", profile="A 2")
    card = (await party.anna("condition", name="Prone")).followups[-1]
    assert "Swift attack" in card.options
    await party.anna.press(card, "Stand up")
    assert ("swift" in card, "Charge" in card.options, "Prone" in card) == (False, False, False)


@pytest.mark.parametrize(("fallen", "breaks"), [(["Cultist 1", "Cultist 2"], False), (["Chaos Warrior"], True)])
async def test_a_side_can_break_at_half_of_its_worth_and_not_of_its_heads(party, fallen, breaks):
    await party.gm("encounter add", foes="chaos warrior, 2 cultists")
    for name in fallen:
        await party.gm("encounter edit", fighter=name, state="dead")
    assert ("The foes break" in (await party.gm("encounter initiative")).buttons) is breaks
