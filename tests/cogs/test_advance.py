from tests.table import at_once, refused


async def test_a_camp_followers_seventh_purchase_can_be_an_exit(party):
    await party.gm("xp award", amount=600, reason="the siege")
    refused(await party.bert("advance", career="Spy"), "6 advances left")
    for stat in ("Ag", "fellowship", "Fel", "wp"):
        await party.bert("advance", buy=stat)
    refused(await party.bert("advance", buy="T"), "Still open: W")
    await party.bert("advance", buy="W")
    assert "Camp Follower is complete" in await party.bert("advance", buy="W")
    refused(await party.bert("advance", career="Noble"), "costs 200 XP", "has 100")
    refused(await party.bert("advance", career="Scholar"), "no exit", "GM")
    assert "Pip becomes Spy" in await party.bert("advance", career="spy")
    pip = await party.sheet("Pip")
    assert (pip.profile["Fel"], pip.wounds, pip.careers) == (50, 14, ("Camp Follower", "Spy"))
    assert "0 XP to spend" in await party.bert("advance")


async def test_the_gm_can_allow_any_move(party):
    reply = await party.gm("advance", career="Wizard Lord", character="Pip")
    assert "the GM allows the move" in reply
    assert "100 XP spent" in reply


async def test_on_d100_an_advance_is_5_percent(party):
    await party.gm("table rules", dice="d100")
    assert "Pip buys T +5%" in await party.bert("advance", buy="T")


async def test_skills_mastery_and_talents_are_bought_in_public(party):
    await party.gm("xp award", amount=300, character="Gerda")
    for typed, bought in [
        ("swim", "Swim"),
        ("Perception", "Perception +20"),
        ("luck", "Luck"),
        ("talent: Eel Whisperer", "Eel Whisperer"),
    ]:
        reply = await party.anna("advance", buy=typed)
        assert not reply.private
        assert f"Gerda buys {bought}\n" in reply
    refused(await party.anna("advance", buy="row"), "has 0")
    assert "100 XP to spend" in await party.bert("advance")


async def test_one_choice_in_the_menu_buys_once(party):
    await party.gm("xp award", amount=500)
    menu = await party.bert("advance")
    choose = party.bert.snapshot(menu, "Fellowship 30 → 40")
    first, second = sorted(await at_once(choose, choose), key=lambda reply: reply.text.startswith("⚠"))
    assert "Pip buys Fel +10%" in first.followups[0]
    refused(second, "changed since")
    assert (await party.sheet("Pip")).profile["Fel"] == 40


async def test_only_the_gm_awards_and_a_balance_stays_above_zero(party):
    refused(await party.anna("xp award", amount=100), "Only the GM")
    await party.bert("advance", buy="Ag")
    refused(await party.gm("xp award", amount=-50), "Pip has only 0")
    assert "100 XP to spend" in await party.anna("advance")


async def test_autocomplete_offers_what_is_left_and_the_exits_first(party):
    assert (await party.bert.suggest("advance", "buy"))[:3] == ["Toughness", "Agility", "Intelligence"]
    assert (await party.bert.suggest("advance", "career"))[:2] == ["Charcoal-Burner", "Charlatan"]


async def test_refunds_go_back_past_a_free_first_career(party):
    await party.admin.create("Hans")
    await party.admin("advance", buy="Swim")
    await party.admin("advance", career="Soldier")
    for _ in range(2):
        await party.gm("xp refund", character="Hans")
    hans = await party.sheet("Hans")
    assert (hans.careers, hans.skills) == ((), {})


async def test_someone_arriving_mid_campaign_is_offered_only_what_is_left(party):
    await party.anna.create("Old Hand", career="Camp Follower", advances="Ag 10, Fel 20, Int 10, W 1")
    await party.gm("xp award", amount=100)
    assert [option for option in (await party.anna("advance")).options if "→" in option] == ["Wounds 12 → 13"]


async def test_from_camp_follower_to_wizard_lord(party):
    await party.gm("xp award", amount=10_000, character="Pip")

    async def complete():
        menu, bought = await party.bert("advance"), 0
        while "→" in menu.options[0]:
            await party.bert.pick(menu, menu.options[0])
            bought += 1
        return bought

    advances = await complete()
    await party.bert("advance", career="Spy")
    advances += await complete()
    refused(await party.bert("advance", career="Scholar"), "no exit")
    await party.gm("advance", career="Scholar", character="Pip")
    assert advances + await complete() == 20
    for career in ("Apprentice Wizard", "Journeyman Wizard", "Master Wizard", "Wizard Lord"):
        await party.bert.pick(await party.bert("advance"), f"Become {career}")
        await complete()
    pip = await party.sheet("Pip")
    assert (pip.profile["Mag"], pip.advances["WP"], len(pip.careers)) == (4, 50, 7)


async def test_the_log_shows_a_refund(party):
    await party.bert("advance", buy="Fel")
    refused(await party.bert("xp refund"), "Only the GM")
    await party.gm("xp refund", character="Pip")
    refused(await party.gm("xp refund", character="Pip"), "nothing")
    assert "Pip: 100 XP\n+100 refund of Fel +10%\n−100 Fel +10%" in await party.bert("xp log")
    assert (await party.sheet("Pip")).profile["Fel"] == 30
