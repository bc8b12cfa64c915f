"""Foes whom the players cannot see, or know by another name."""

import pytest

from tests.table import refused


def public(*replies):
    return "\n".join(each.text for reply in replies for each in (reply, *reply.followups) if not each.private)


async def test_an_unseen_foe_is_in_nothing_that_players_see_until_it_is_revealed(party):
    await party.gm("encounter add", foes="orc")
    added = await party.gm("encounter add", foes="3 thugs (name Assassin)", hidden=True)
    assert (added.private, "Assassin ×3" in added) == (True, True)
    card = await party.gm("encounter initiative")
    sneak = await party.gm("oppose", what="Silent Move", character="Assassin", against="Gerda")
    assert sneak.first.private
    told = public(added, card, sneak, await party.anna("encounter show"), await party.anna("last"))
    assert "Assassin" not in told + (await party.anna.press(card, "Order")).text
    assert await party.anna.suggest("attack", "target", "assassin") == []
    refused(await party.anna("attack", target="Assassin"), "no character or foe")
    assert "Assassin comes into sight" in await party.gm("encounter reveal", foes="1 assassin")
    (news,) = (await party.gm.pick(await party.gm("encounter show"), "Assassin ×2")).followups
    assert "Assassin 2, Assassin 3 come into sight" in news


async def test_striking_reveals_and_undo_hides_again(party):
    await party.gm("encounter add", foes="ghoul (hidden, WS 60)")
    party.dice.load(99)
    blow = await party.gm("attack", character="ghoul", target="Pip")
    assert (await party.fighters())["Ghoul"].sheet.profile["WS"] == 60
    assert "Call a Fear test" in blow.followups[-1].buttons
    await party.gm.press(blow, "Undo")
    assert "Unseen\nGhoul" in await party.gm("encounter show")
    assert "Removed while unseen: Ghoul" in await party.gm("encounter remove", fighter="ghoul")


async def test_a_foe_goes_by_another_name_until_it_is_unmasked(party):
    added = await party.gm("encounter add", foes="Cult Magus (as Hooded Figure)")
    blow = await party.gm("attack", character="Cult Magus", target="Pip")
    assert (added.first.private, blow.first.private) == (True, True)
    told = public(added, blow, await party.anna("encounter show"))
    assert ("Hooded Figure" in told, "Magus" in told) == (True, False)
    assert "Burning Blood" not in await party.anna("encounter show")
    assert "in truth Cult Magus" in await party.gm("encounter show")
    assert "Hooded Figure is Cult Magus" in await party.gm("encounter reveal")
    refused(await party.gm("encounter reveal"), "Nobody here is hidden")


async def test_a_foe_on_no_wounds_who_still_stands_says_so(party):
    await party.gm("encounter add", foes="orc")
    await party.gm("encounter edit", fighter="orc", wounds=0)
    assert "Orc: on 0 Wounds, still standing" in await party.anna("encounter show")


async def test_revealing_the_unseen_leaves_a_disguised_one_of_their_kind_disguised(party):
    await party.gm("encounter add", foes="orc (as Beggar), 2 orcs (hidden)")
    assert "Beggar" not in await party.gm("encounter reveal", foes="orcs")
    assert (await party.gm("encounter remove", fighter="Beggar")).first.private


@pytest.mark.parametrize(
    ("command", "option"),
    [("encounter edit", "fighter"), ("encounter remove", "fighter"), ("encounter reveal", "foes")],
)
async def test_autocomplete_offers_an_unseen_foe_to_the_gm_alone(party, command, option):
    await party.gm("encounter add", foes="orc, ghoul (hidden)")
    assert await party.gm.suggest(command, option, "ghoul")
    assert await party.anna.suggest(command, option, "ghoul") == []


async def test_a_player_cannot_find_a_disguised_foe_by_its_true_name(party):
    await party.gm("encounter add", foes="thug (name Etelka, as Beggar)")
    assert await party.gm.suggest("attack", "target", "etel") == ["Etelka"]
    assert await party.anna.suggest("attack", "target", "etel") == []
    refused(await party.anna("attack", target="Etelka"), "no character or foe")
