"""Someone on the spot: rolled, noted, introduced, met again and remembered."""

import pytest

from bot.game.combat import aftermath
from bot.game.table import library
from tests.dice import AVERAGE
from tests.table import everything, refused


async def saved(party, name):
    return await party.sheet(name)


async def introduce(party, name="Grubel", line="The innkeeper of the Three Feathers", **options):
    sheet = await party.gm("foe save", like="Innkeeper", name=name, **options)
    return await party.gm.fill(await party.gm.press(sheet, "Introduce"), line)


async def people(user):
    return await user.press(await user("recap"), "People")


async def beat(party, foes):
    """A brawl in which the foes give up."""
    return await party.gm.pick(await party.gm("brawl", foes=foes), "The foes surrender")


async def test_a_career_rolls_a_whole_person_in_private_and_outside_the_party(party):
    reply = await party.gm("foe save", like="innkeeper")
    assert reply.private
    assert not reply.followups
    name = reply.text.splitlines()[0]
    sheet = await saved(party, name)
    assert (sheet.career, sheet.fate) == ("Innkeeper", 0)
    assert len(sheet.careers) > 1
    assert all((sheet.race, sheet.advances, sheet.talents, sheet.trappings, sheet.pennies, sheet.knows("Haggle")))
    assert name not in await party.anna("table show")


async def test_what_is_typed_adjusts_what_was_rolled(party):
    await party.gm(
        "foe save", like="Rat Catcher (T 50)", name="Ulf", profile="Fel 45", skills="Heal", race="dwarf", notes="Saw it"
    )
    sheet = await saved(party, "Ulf")
    assert (sheet.profile["Fel"], sheet.profile["T"], sheet.race, sheet.notes) == (45, 50, "Dwarf", "Saw it")
    assert sheet.knows("Heal")
    assert sheet.knows("Set Trap")


async def test_like_takes_a_stock_or_a_saved_foe_and_never_replaces_it(party):
    assert "Orc B" in await party.gm("foe save", like="orc", profile="W +3")
    assert "Orc B B" in await party.gm("foe save", like="Orc B")
    assert (await saved(party, "Orc B B")).wounds == (await saved(party, "Orc")).wounds + 3
    assert "For the stock foe, write “Thug (foe)”" in await party.gm("foe save", like="thug")
    await party.gm("foe save", like="Thug (foe)", name="Knuckles")
    assert (await saved(party, "Knuckles")).profile == (await saved(party, "Thug")).profile


async def test_an_unknown_career_or_name_gets_candidates(party):
    refused(await party.gm("foe save", like="Inkeper"), "Did you mean Innkeeper")
    await party.gm("foe save", like="Innkeeper", name="Grubel")
    refused(await party.gm("foe save", name="Grubl", notes="x"), "Did you mean Grubel")
    refused(await party.gm("foe save"), "Give like")
    refused(await party.gm("foe save", like="Wizard"), "Apprentice Wizard", "Which one")
    refused(await party.gm("brawl", foes="Rat Catcher"), "/foe save like")
    refused(await party.anna("foe save", like="Innkeeper"), "Only the GM")
    assert "Innkeeper" in await party.gm.suggest("foe save", "like", "inn")
    assert "Grubel" not in await party.anna.suggest("foe save", "like", "Gru")


async def test_a_name_alone_changes_that_foe_and_undo_changes_it_back(party):
    first = await party.gm("foe save", like="Innkeeper", name="Grubel", notes="Owes money.", profile="Fel 40")
    changed = await party.gm("foe save", name="grubel", notes="+To the baron.", profile="Fel +5")
    assert "Fel 40 → 45" in changed
    assert "Owes money. To the baron." in changed
    await party.gm.press(changed, "Undo")
    assert (await saved(party, "Grubel")).notes == "Owes money."
    await party.gm.press(first, "Undo")
    assert "Grubel" not in await party.gm("foe list")


async def test_players_can_name_someone_only_once_introduced(party):
    await party.gm("foe save", like="Innkeeper", name="Grubel", notes="A cultist")
    assert "Grubel" not in await party.anna.suggest("oppose", "against", "Gru")
    assert "Grubel" not in await party.anna("oppose", what="Fel", against="Grube")
    await party.restart()
    box = await party.gm.press(await party.gm("foe show", name="Grubel"), "Introduce")
    posted = await party.gm.fill(box, "Stout, and *sweating*")
    assert not posted.private
    assert posted.text.startswith("🤝 Grubel\nStout, and *sweating*")
    assert "Grubel" in await party.anna.suggest("oppose", "against", "Gru")
    assert "Grubel" in await party.anna("oppose", what="Fel", against="Grubel")
    assert "The party met Grubel" in await party.anna("recap")
    known = await people(party.anna)
    assert "Grubel · *“Stout, and *sweating*”* · last met on day 1" in known
    assert "cultist" not in known
    assert "Grubel" not in await party.anna("prisoners")

    await party.gm.press(posted, "Undo")
    assert "Grubel" not in posted
    assert "Grubel" not in await party.anna("recap")
    refused(await party.anna("oppose", what="Fel", against="Grubel"), "There is no")


async def test_an_introduction_needs_no_line(party):
    assert "🤝 Grubel" in await introduce(party, line="")


async def test_last_met_follows_open_dealings_only(party):
    await introduce(party)
    await party.gm("table rest", days=2)
    await party.gm("oppose", what="Perception", against="Grubel", character="Gerda", secret="blind")
    await party.gm("encounter add", at=await party.thread(), foes="Grubel")
    assert "last met on day 1" in await people(party.anna)
    await party.anna("oppose", what="Fel", against="Grubel")
    assert "last met on day 3" in await people(party.anna)
    await party.gm("table rest")
    await party.gm("oppose", what="Fel", against="Grubel", character="party")
    assert "last met on day 4" in await people(party.anna)


async def test_a_person_keeps_their_wounds_between_fights_and_heals_with_the_days(party):
    await introduce(party, profile="W 12")
    await party.gm("encounter add", foes="Grubel")
    await party.gm("encounter edit", fighter="Grubel", wounds=5)
    await party.gm("encounter end")
    await party.gm("foe save", name="Grubel", notes="Bears a grudge")
    await party.gm("table rest", days=3, travelling=True)
    await party.gm("encounter add", foes="Grubel")
    grubel = (await party.fighters())["Grubel"]
    assert (grubel.sheet.wounds, grubel.sheet.notes) == (8, "Bears a grudge")
    assert "met, 8/12 Wounds" in await party.gm("foe show", name="Grubel")


@pytest.mark.parametrize("is_introduced", [True, False])
async def test_a_person_stays_dead_until_the_killing_is_undone(party, is_introduced):
    if is_introduced:
        await introduce(party)
    else:
        await party.gm("foe save", like="Innkeeper", name="Grubel")
    report = await beat(party, "Grubel")
    await party.gm.press(report, "Kill")
    assert "💀 Dead\nGrubel" in await people(party.anna)
    refused(await party.gm("brawl", at=await party.thread(), foes="Grubel"), "Grubel is dead", "1 Grubel")
    await party.gm.press(report, "Undo")
    known = await people(party.anna)
    assert "Dead" not in known
    assert ("Grubel" in known) is is_introduced


async def test_people_lists_prisoners_and_forget_all_spares_those_only_met(party):
    await introduce(party)
    await party.gm.press(await beat(party, "5 thugs"), "Capture")
    assert "The party's prisoners\nThug 1–5 · unhurt · last met on day 1" in await people(party.bert)
    await party.gm("prisoners", forget="all")
    assert "Grubel" in await people(party.bert)
    await party.gm("prisoners", forget="Grubel")
    assert "met nobody" in await people(party.bert)


async def test_people_come_in_pages(party):
    for number in range(13):
        await introduce(party, name=f"Guest {chr(65 + number)}")
    first = await people(party.anna)
    assert "Guest M" in first
    assert "Guest A" not in first
    assert "Guest A" in await party.anna.press(first, "More")


async def test_notes_are_on_the_gms_panel_and_not_on_the_turn_card(party):
    await party.gm("foe save", like="orc", name="Gorbad", notes="Flees at 3 Wounds", profile="Ag 90")
    await party.gm("encounter add", foes="Gorbad")
    card = await party.gm("encounter initiative")
    assert "Flees" not in card
    assert "Flees at 3 Wounds" in await party.gm.press(card, "By hand")


async def test_an_import_keeps_special_rules_and_description_as_notes(party):
    text = f"""Bog Lurker
It waits under the weed for days on end, and
never blinks.
{AVERAGE}
Skills: Swim
Special Rules: Drags its prey under.
"""
    preview = await party.gm.fill(await party.gm("foe import"), text)
    assert "Not read" not in preview
    await party.gm.press(preview, "Save")
    assert (await saved(party, "Bog Lurker")).notes == (
        "Special Rules: Drags its prey under. It waits under the weed for days on end, and never blinks."
    )


async def test_tweaks_work_wherever_the_gm_names_a_foe(party):
    grubel = "Townsperson (name Grubel, Fel 45)"
    for reply in (
        await party.gm("check", what="Fel", character=grubel),
        await party.gm("oppose", what="Fel", character="Gerda", against=grubel),
        await party.gm("oppose", what="Fel", character="party", against=grubel),
        await party.gm("attack", character="Gerda", target=grubel),
    ):
        assert reply.first.private
        assert "Grubel" in reply
        assert "Fel 45" not in reply
    assert (await party.fighters())["Grubel"].sheet.profile["Fel"] == 45
    assert "45" in await party.gm("odds", what="Fel", character=grubel)
    assert "Grubel" in await party.gm("foe show", name=grubel)
    refused(await party.anna("oppose", what="Fel", against="orc (Fel 1)"), "Only the GM")
    refused(await party.gm("check", what="Fel", character="Gerda (Fel 90)"), "Tweaks are for a foe")


async def test_limits_are_refused_with_a_way_to_make_room(party, monkeypatch):
    monkeypatch.setattr(library, "MAX_SURVIVORS", 1)
    monkeypatch.setattr(aftermath, "MAX_SURVIVORS", 1)
    await introduce(party)
    refused(await introduce(party, name="Etelka"), "keeps 1 people", "/prisoners forget")


async def test_erasing_the_gm_takes_their_line_and_erasing_the_server_takes_everyone(party):
    await introduce(party)
    await party.gm.press(await party.gm("erase me"), "Erase for good")
    assert "Three Feathers" not in await everything(party)
    await party.admin.press(await party.admin("erase server"), "Erase for good")
    assert "Grubel" not in await everything(party)


async def test_a_saved_encounter_is_one_brawl_in_another_channel(party):
    prep = await party.thread()
    await party.gm(
        "encounter add", at=prep, foes="2 thugs (WS 44), Cult Magus (as Beggar, note Has the key), ghoul (hidden)"
    )
    await party.gm("encounter edit", at=prep, fighter="Beggar", leader=True)
    sheet = await party.gm("encounter save", at=prep, name="Mill ambush")
    assert sheet.private
    assert "2 × Thug" in sheet
    assert "Mill ambush" in await party.gm("foe list")
    assert "Has the key" in await party.gm("foe show", name="mill")
    assert "Mill ambush" not in await party.anna.suggest("attack", "target", "Mill")
    await party.restart()

    muster = await party.gm("brawl", foes="mill ambush, orc")
    assert muster.first.private
    assert not any(word in muster for word in ("Mill", "Magus", "Ghoul", "key"))
    here = await party.fighters()
    assert set(here) == {"Gerda", "Pip", "Thug 1", "Thug 2", "Beggar", "Orc"}
    assert here["Thug 2"].sheet.profile["WS"] == 44
    assert (here["Beggar"].true_name, here["Beggar"].leader, here["Beggar"].sheet.notes) == (
        "Cult Magus",
        True,
        "Has the key",
    )
    assert "Unseen\nGhoul" in await party.gm("encounter show")
    refused(await party.gm("oppose", what="Fel", against="Mill ambush", character="Gerda"), "saved encounter")

    deleted = await party.gm("foe delete", name="Mill ambush")
    await party.gm.press(deleted, "Undo")
    assert "Mill ambush" in await party.gm("foe list")


async def test_an_ambush_that_is_all_hidden_springs_in_a_brawl(party):
    await party.gm("encounter add", foes="2 ghouls", hidden=True)
    await party.gm("encounter save", name="Crypt")
    await party.gm("encounter end")
    assert "Ghoul 2" in await party.gm("brawl", foes="Crypt")


async def test_a_saved_encounter_brings_a_person_as_they_are_today(party):
    await party.gm("foe save", like="Innkeeper", name="Grubel")
    await party.gm("encounter add", foes="Grubel, thug")
    refused(await party.gm("encounter save", name="thugs"), "means someone already")
    await party.gm("encounter save", name="Cellar")
    await party.gm("encounter end")
    await party.gm.press(await beat(party, "Grubel"), "Kill")
    muster = await party.gm("brawl", foes="Cellar")
    assert "Grubel is dead, and so is not among them" in muster.first
    assert "Grubel" not in await party.fighters()


@pytest.mark.parametrize("guise", ["", " (hidden)"])
async def test_a_copy_that_waits_in_another_channel_does_not_raise_the_dead(party, guise):
    await introduce(party)
    prep = await party.thread()
    await party.gm("encounter add", at=prep, foes=f"Grubel{guise}, ghoul (hidden)")
    await party.gm.press(await beat(party, "Grubel"), "Kill")
    await party.gm("encounter end")
    await party.gm("encounter reveal", at=prep)
    await party.gm("brawl", at=prep, now=True)
    assert "💀 Dead\nGrubel" in await people(party.anna)


async def test_an_old_fights_loot_brings_nobody_back_and_doubles_nothing(party):
    await introduce(party)
    first = await beat(party, "Grubel")
    await party.gm.press(first, "Capture")
    cellar = await party.thread()
    second = await party.gm.pick(await party.gm("brawl", at=cellar, foes="Grubel"), "The foes surrender")
    await party.gm.press(second, "Kill")
    await party.gm("encounter end", at=cellar)
    refused(await party.anna.press(await party.anna.press(first, "Loot"), "Split the coins"), "in another fight since")
    await party.gm("prisoners", forget="Grubel")
    await party.anna.press(await party.anna.press(first, "Loot"), "Split the coins")
    assert "met nobody" in await people(party.anna)


@pytest.mark.parametrize("guise", ["as Hooded Figure", "name Hooded Figure"])
@pytest.mark.parametrize("fate", ["Capture", "Kill"])
async def test_a_known_persons_disguise_holds_until_it_is_revealed(party, guise, fate):
    await introduce(party)
    before = (await people(party.anna)).text
    await party.gm("encounter add", foes=f"Grubel ({guise})")
    await party.gm("encounter edit", fighter="Hooded Figure", wounds=2)
    await party.gm.press(await party.gm.pick(await party.gm("brawl"), "The foes surrender"), fate)
    assert "Grubel" not in await party.gm("encounter end")
    known = await people(party.anna)
    assert known.text.startswith(before.partition("\nIt is day")[0])
    assert "Hooded Figure" in known
    for reply in (await party.gm("table rest", days=7), await party.anna("prisoners")):
        assert "Grubel" not in reply
    assert "⚠" not in await party.anna("oppose", what="Fel", against="Grubel")
    if fate == "Capture":
        assert "Grubel" not in await party.anna("oppose", what="Intimidate", against="Hooded Figure")
        assert "Grubel" not in await party.gm("prisoners", free="Hooded Figure")
    assert "Hooded Figure is Grubel" in await party.gm("encounter reveal", foes="Hooded Figure")
    assert "Hooded" not in await people(party.anna)


async def test_one_who_fled_in_disguise_can_be_introduced_as_someone_else(party):
    await party.gm("foe save", like="Outlaw", name="Black Hans")
    await party.gm.pick(await party.gm("brawl", foes="Black Hans (as Stranger)"), "The foes run")
    await party.gm("encounter end")
    await party.gm.fill(await party.gm.press(await party.gm("foe show", name="Black Hans"), "Introduce"), "A locksmith")
    known = await people(party.anna)
    assert "Met\nBlack Hans · *“A locksmith”*" in known
    assert "At large\nStranger · unhurt\n" in known


async def test_a_saved_encounter_does_not_bring_an_old_sheet_back(party):
    await party.gm("foe save", like="dwarf noble", name="Baron", notes="Old")
    await party.gm("encounter add", foes="Baron")
    await party.gm("encounter save", name="Mill")
    await party.gm("encounter end")
    assert "These replace: Old" in await party.gm("foe save", name="Baron", notes="New")
    await party.gm("brawl", foes="Mill")
    baron = (await party.fighters())["Baron"].sheet
    assert (baron.notes, baron.race) == ("New", "Dwarf")


async def test_saving_or_introducing_someone_who_is_in_a_fight_keeps_one_of_them(party):
    sheet = await party.gm("foe save", name="Ulla", profile=AVERAGE)
    muster = await party.gm("brawl", foes="Ulla")
    await party.gm.fill(await party.gm.press(sheet, "Introduce"), "A poacher")
    await party.gm("encounter edit", fighter="Ulla", wounds=5)
    await party.gm("foe save", name="Ulla", profile="WS 66")
    await party.gm.press(await party.gm.pick(muster, "The foes surrender"), "Capture")
    known = await people(party.anna)
    assert (known.text.count("Ulla"), "A poacher" in known, "prisoners" in known) == (1, True, True)
    ulla = await saved(party, "Ulla")
    assert (ulla.profile["WS"], ulla.wounds) == (66, 5)


async def test_a_person_who_was_never_introduced_keeps_what_a_fight_did(party):
    await party.gm("foe save", like="Innkeeper", name="Grubel")
    await party.gm.press(await beat(party, "Grubel (as Hooded Figure)"), "Kill")
    refused(await party.gm("brawl", foes="Grubel (as Beggar)"), "is dead")


async def test_a_forgotten_mask_that_undo_would_bring_back_locks_an_emptied_seat(table):
    seat = (await table.gm("table rules", pings=False)).followups[-1]
    await table.anna.create("Gerda")
    for foes in ("Townsperson (name Grubel)", "Grubel (as Hooded Figure)"):
        await table.gm.pick(await table.gm("brawl", foes=foes), "The foes run")
        await table.gm("encounter end")
    await table.gm("table rest")
    assert "⚠" not in await table.gm("prisoners", forget="Grubel")
    await table.gm.press(seat, "Give it back")
    refused(await table.anna("recap", note="Mine now"), "Manage Server")
