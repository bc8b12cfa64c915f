import pytest

from tests.cogs.test_endings import won
from tests.table import everything, refused


@pytest.fixture
async def played(party):
    """Anna's name, id or character in every kind of row, and a character of hers in a second server."""
    await party.gm("table gm", user=party.anna, add=True)
    await party.bert("character edit", profile="Mag 1")
    await party.gm("brawl", foes="orc", now=True)
    await party.gm("encounter end")
    await party.gm("attack", character="Orc", target="Gerda", modifier=-9)
    await party.gm("check", what="Ag", character="party")
    await party.gm("character import", player=party.anna)
    await party.bert("oppose", what="Ag", against="Gerda", secret="gm")
    await party.bert("cast", spell="5", target="Gerda")
    await party.bert("roll", dice="d6", secret="gm", reason="his own")
    await party.anna("roll", dice="d6", secret="gm")
    await party.gm("foe save", name="Etelka", profile="WS 1 BS 1 S 1 T 1 Ag 1 Int 1 WP 1 Fel 1 W 1")
    await (await party.elsewhere(party.anna))("character create", name="Faraway")
    return party


async def test_a_user_erases_all_their_own_data_and_nobody_elses(played):
    question = await played.anna("erase me")
    refused(await played.bert.snapshot(question, "Erase for good")(), "someone else")
    assert "Gerda" in await everything(played)
    await played.anna.press(question, "Erase for good")
    assert ("is erased" in question, question.buttons) == (True, [])
    left = await everything(played)
    assert [trace for trace in ("Gerda", "Faraway", "anna", str(played.anna.id)) if trace in left] == []
    assert all(kept in left for kept in ("Pip", "his own", "Etelka"))
    assert "Casualties" in await played.gm("brawl", now=True)


async def test_what_is_erased_is_gone_from_the_files(played, sqlite_file):
    await played.anna.press(await played.anna("erase me"), "Erase for good")
    assert not any(b"Gerda" in file.read_bytes() for file in sqlite_file.parent.iterdir())


async def test_an_admin_erases_their_server_and_no_other(played):
    refused(await played.gm("erase server"), "Manage Server")
    question = await played.admin("erase server")
    refused(await played.gm.snapshot(question, "Erase for good")(), "Manage Server")
    await played.admin.press(question, "Erase for good")
    left = await everything(played)
    assert (str(played.guild.id) in left, "Faraway" in left, left.count('"start"')) == (False, True, 1)


async def test_erasing_takes_a_roll_in_an_open_muster_too(party):
    await party.anna("character edit", weapons="Heirloom (SB)")
    await party.anna.press(await party.gm("brawl", foes="orc"), "Roll")
    await party.anna.press(await party.anna("erase me"), "Erase for good")
    assert "Heirloom" not in await everything(party)


async def erase(user):
    await user.press(await user("erase me"), "Erase for good")


async def test_erasing_leaves_the_others_rolls_and_fortune_in_a_muster(party):
    await party.bert("character edit", weapons="bow, Heirloom (SB)")
    muster = await party.gm("brawl", foes="orc")
    await party.bert.pick((await party.bert.press(muster, "Weapon")).followups[0], "Heirloom")
    party.dice.load(77, 99, 88)
    await party.bert.press(muster, "Roll")
    await party.anna.press((await party.anna.press(muster, "Roll")).followups[0], "Fortune")
    await erase(party.bert)
    left = await everything(party)
    assert [trace for trace in ("Pip", "Heirloom", str(party.bert.id)) if trace in left] == []
    await party.gm.press(muster, "Resolve")
    assert ("88 🍀" in muster, "Pip" in muster) == (True, False)
    await party.gm.press(muster, "Undo")
    assert (await party.sheet("Gerda")).fortune == 2


@pytest.mark.parametrize("who", ["bert", "gm"])
async def test_erasing_leaves_the_others_part_of_a_party_check(party, who):
    check = await party.gm("oppose", what="Ag", against="Pip", character="party", reason="a wager")
    party.dice.load(1, 1, 6, 6)
    await party.anna.press(check, "Roll")
    await erase(getattr(party, who))
    await party.anna.press(check, "Fortune")
    assert ("Gerda: Success" in check, "Pip" in check, "a wager" in check) == (True, who == "gm", who == "bert")
    assert str(getattr(party, who).id) not in await everything(party)


async def test_erasing_leaves_a_report_for_the_others_to_finish(party):
    report = await won(party, "zombie", 1)
    await erase(party.bert)
    assert "Captured: Zombie" in await party.anna.press(report, "Capture")
    assert "Pip" not in await party.gm.press(report, "Details")
    assert "Pip" not in await everything(party)


async def test_a_number_that_only_looks_like_the_users_id_erases_nothing(party):
    sealed = await party.bert("roll", dice="d6", secret="gm", reason=f'"owner":{party.anna.id},')
    await erase(party.anna)
    assert "bert rolls" in await party.bert.press(sealed, "Open")


async def test_erasing_takes_a_waiting_question_that_names_the_character(party):
    await party.bert("attack", target="Troll")
    assert "New fight" in (await party.gm("brawl", foes="orc", who="Gerda")).buttons
    await erase(party.anna)
    assert "Gerda" not in await everything(party)
