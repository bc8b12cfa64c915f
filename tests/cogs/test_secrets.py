"""Fortune, the group check and secret rolls."""

import pytest

from tests.dice import AVERAGE
from tests.table import at_once, everything, refused


async def test_fortune_replays_a_check_once_for_its_owner_after_a_restart(party):
    party.dice.load(1, 2)
    reply = await party.anna("check", what="Perception", difficulty="hard", modifier=1)
    await party.gm("table rules", dice="d100")
    await party.anna("character edit", profile="Int 90")
    await party.restart()
    for other in (party.bert, party.gm):
        refused(await other.press(reply, "Fortune"), "owner")
    party.dice.load(2, 2)
    press = party.anna.snapshot(reply, "Fortune")
    await at_once(press, press)
    assert all(text in reply for text in ("= 10", "= 14", "first roll was 1 + 2"))
    assert (reply.buttons, (await party.sheet("Gerda")).fortune) == ([], 1)


async def test_fortune_needs_a_point_when_it_is_pressed(party):
    party.dice.load(1, 1, 1, 1, 1, 1, 1, 1)
    assert not (await party.bert("check", what="Ag")).buttons
    *spent, last = [await party.anna("check", what="Ag") for _ in range(3)]
    for reply in spent:
        await party.anna.press(reply, "Fortune")
    refused(await party.anna.press(last, "Fortune"), "no Fortune left")


async def test_a_group_check_is_one_message_and_one_press_each(party):
    refused(await party.anna("check", what="Perception", character="party"), "Only the GM")
    reply = await party.gm("check", what="Perception", character="party")
    party.dice.load(1, 1, 6, 6, 5, 5)
    await party.anna.press(reply, "Roll")
    refused(await party.anna.press(reply, "Roll"), "already")
    refused(await party.admin.press(reply, "Roll"), "no character")
    refused(await party.anna.press(reply, "Roll for the rest"), "Only the GM")
    await party.restart()
    await party.gm.press(reply, "Roll for the rest")
    assert all(text in reply for text in ("Gerda: Failure", "Pip: Success"))
    await party.anna.press(reply, "Fortune")
    assert ("Gerda: Success" in reply, reply.buttons) == (True, ["Details"])


async def test_whoever_lacks_an_advanced_skill_is_left_out_of_a_group_check(party):
    reply = await party.gm("check", what="Trade (Cook)", character="party")
    assert "that Gerda lacks" in reply
    assert "⏳ Pip" in reply


@pytest.mark.parametrize("secret", ["gm", "blind"])
@pytest.mark.parametrize(
    ("command", "options"),
    [("check", {"what": "Perception"}), ("oppose", {"what": "Charm", "against": "Pip"}), ("roll", {"dice": "2d6"})],
)
async def test_a_secret_looks_the_same_whatever_was_rolled(party, secret, command, options):
    party.dice.load(1, 1, 6, 6)
    low, high = [await party.anna(command, secret=secret, reason="the duke lies", **options) for _ in range(2)]
    again = await party.bert("last")
    looks = [(r.message.embeds[0].to_dict(), [{**c, "custom_id": ""} for c in r.controls]) for r in (low, high, again)]
    (mark,) = looks[2][0].pop("fields")
    assert "An earlier result" in mark["value"]
    assert looks[0] == looks[1] == looks[2]
    assert "duke" not in low
    assert (low.first.private, "1 + 1" in low.first, low.followups) == (True, secret == "gm", [])
    await party.restart()
    refused(await party.bert.press(low, "Open"), "GM can open")
    for reader in (party.gm, party.anna)[: 1 + (secret == "gm")]:
        opened = await reader.press(low, "Open")
        assert opened.private
        assert "1 + 1" in opened
    if secret == "blind":
        refused(await party.anna.press(low, "Open"), "Only the GM")


async def test_fortune_on_a_secret_check_stays_private(party):
    party.dice.load(1, 1, 6, 6)
    reply = await party.anna("check", what="Ag", secret="gm")
    before = reply.text
    assert "Success" in await party.anna.press(reply.first, "Fortune")
    assert reply.text == before


async def test_what_the_gm_rolls_in_secret_for_a_character_is_kept_from_its_player(party):
    party.dice.load(1, 1)
    reply = await party.gm("check", what="Perception", character="Gerda", secret="gm")
    refused(await party.anna.press(reply, "Open"), "roller and the GM")


async def test_secret_group_checks(party):
    party.dice.load(1, 1, 6, 6, 1, 1, 6, 6)
    blind = await party.gm("check", what="Perception", character="party", secret="blind")
    assert (blind.buttons, "Perception" in blind) == (["Open"], False)
    assert "Pip: Success" in await party.gm.press(blind, "Open")
    sealed = await party.gm("check", what="Perception", character="party", secret="gm")
    await party.anna.press(sealed, "Roll")
    (own,) = (await party.bert.press(sealed, "Roll")).followups
    assert (own.private, "Pip: Success" in own, "Gerda" in own) == (True, True, False)
    assert (sealed.buttons, "Success" in sealed, "Failure" in sealed) == (["Open"], False, False)


@pytest.mark.parametrize("secret", ["gm", "blind"])
async def test_the_details_of_a_secret_party_check_are_for_the_gm_alone(party, secret):
    called = await party.gm("check", what="Perception", character="party", secret=secret)
    press = party.anna.snapshot(called, "Open")
    refused(await press(press.custom_id.replace("check.open", "check.details")), "GM can open")


def public(reply):
    """All that the table can read of an answer."""
    return "\n".join(each.text for each in (reply.first, *reply.first.followups) if not each.private)


async def test_a_secret_party_checks_reason_is_for_the_gm(party):
    check = await party.gm("check", what="Perception", character="party", secret="gm", reason="the poison")
    assert (check.first.private, "poison" in public(check)) == (True, False)
    await party.anna.press(check, "Roll")
    assert "poison" not in await party.anna.press(check, "Open")
    assert "poison" in await party.gm.press(check, "Open")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("check", {"what": "WP", "character": "Necromancer"}),
        ("oppose", {"what": "WP", "character": "Gerda", "against": "Necromancer"}),
        ("attack", {"target": "Gerda", "character": "Necromancer"}),
        ("attack", {"target": "Necromancer", "character": "Gerda"}),
        ("cast", {"spell": "8", "character": "Necromancer"}),
    ],
)
async def test_an_unseen_foes_true_name_means_that_foe_and_is_not_posted(party, command, options):
    await party.gm("encounter add", foes="Necromancer (hidden, as Beggar)")
    reply = await party.gm(command, **options)
    assert reply.first.private
    assert public(reply)
    assert "Necromancer" not in public(reply)
    assert "Necromancer" not in await party.fighters()


async def test_a_sheets_notes_are_not_posted(party):
    edit = await party.anna("character edit", notes="a mutant")
    assert (edit.first.private, public(edit)) == (True, "Gerda\nNotes: changed\nChanged by anna")
    assert "mutant" not in await party.anna.press(edit, "Undo")
    assert "mutant" not in public(await party.bert("character create", name="Ulli", notes="a mutant"))
    assert "mutant" in await party.bert("character show")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("check", {"what": "Ag", "secret": "blind"}),
        ("roll", {"dice": "d6", "secret": "gm"}),
        ("encounter add", {"foes": "ghoul", "hidden": True}),
        ("encounter add", {"foes": "ghoul (as Beggar)"}),
        ("foe save", {"name": "Horror", "profile": AVERAGE}),
    ],
)
async def test_an_empty_seat_that_guards_a_secret_is_filled_by_manage_server(party, command, options):
    await (party.anna if "secret" in options else party.gm)(command, **options)
    await party.gm.press(await party.gm("erase me"), "Erase for good")
    refused(await party.bert("table rules"), "Manage Server")
    refused(await party.bert("table gm", user=party.bert), "Manage Server")
    assert "Manage Server" in await party.bert("table show")
    assert "run by bert" in await party.admin("table gm", user=party.bert)


async def test_an_empty_seat_that_guards_nothing_is_anyones(party):
    await party.gm("brawl", foes="orc", now=True)
    await party.gm.press(await party.gm("erase me"), "Erase for good")
    assert "GM: bert" in await party.bert("table rules")


async def test_an_unseen_foe_is_edited_unseen(party):
    await party.gm("encounter add", foes="2 ghouls (hidden), orc")
    edit = await party.gm("encounter edit", fighter="ghoul", wounds=3, modifier=-1)
    assert ("Ghoul: 3/" in edit, public(edit), list(await party.fighters())) == (True, "", ["Orc"])
    await party.gm("encounter reveal")
    assert [(f.sheet.wounds, f.modifier) for f in (await party.fighters()).values()][1:] == [(3, -1)] * 2


@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_a_fresh_foe_does_not_give_a_disguise_away(party, in_a_thread):
    await party.gm("encounter add", foes="Necromancer (hidden, as Beggar)")
    at = await party.thread() if in_a_thread else None
    refused(await party.gm("brawl", at=at, foes="Necromancer"), "know Necromancer as Beggar", "1 Necromancer")
    if in_a_thread:
        refused(await party.gm("check", at=at, what="WP", character="Necromancer"), "know Necromancer as Beggar")
    assert "Beggar" not in await party.anna("oppose", at=at, what="WP", against="Necromancer")
    assert "Necromancer" in await party.gm("brawl", at=at, foes="1 Necromancer")


async def test_a_name_that_one_prisoner_shows_and_another_hides_frees_only_the_first(party):
    muster = await party.gm("brawl", foes="Necromancer, Necromancer (as Beggar)")
    await party.gm.press(await party.gm.pick(muster, "The foes surrender"), "Capture")
    assert "Freed: Necromancer." in await party.gm("prisoners", free="Necromancer")


async def test_an_empty_seat_is_guarded_while_undo_could_bring_a_secret_back(party):
    await party.gm("encounter add", foes="orc, ghoul (hidden)")
    await party.gm("encounter end")
    await party.gm("table gm", user=party.bert)
    await party.bert.press(await party.bert("erase me"), "Erase for good")
    refused(await party.anna("table rest"), "Manage Server")


async def test_erasing_leaves_no_condition_in_the_undo_of_a_removal(party):
    await party.gm("encounter add", foes="2 orcs, party")
    await party.anna("condition", name="Itchy Feet", lasts="3 rounds")
    for orc in ("Orc 1", "Orc 2"):
        await party.gm("encounter edit", fighter=orc, state="dead")
    await party.gm("encounter remove", fighter="Orc 1")
    await party.anna.press(await party.anna("erase me"), "Erase for good")
    assert "Itchy Feet" not in await everything(party)
