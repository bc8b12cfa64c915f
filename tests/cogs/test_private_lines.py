"""The GM's private notes and hidden conditions."""

from bot.game.table import secrets
from bot.storage import journal
from tests.table import everything, refused

SECRET = "The baron did it"


async def public_words(party):
    recap = await party.anna("recap")
    file = await (await party.anna("recap", file=True)).file()
    return f"{recap}{file.decode()}{await party.anna('character show')}"


async def gms_journal(party):
    return await party.gm.press(await party.anna("recap"), "GM's journal")


async def conditions_of(party, name="Gerda"):
    return [str(condition) for condition in (await party.sheet(name)).conditions]


async def test_a_private_note_is_the_gms_until_revealed_and_again_after_undo(party):
    kept = await party.gm("recap", note=SECRET, private=True)
    assert kept.private
    assert not kept.followups
    assert "Nothing has happened yet" in await public_words(party)
    refused(await party.anna.press(await party.anna("recap"), "GM's journal"), "Only the GM")
    refused(await party.anna("recap", private=True, file=True), "Only the GM")
    assert SECRET.encode() in await (await party.gm("recap", private=True, file=True)).file()
    await party.restart()

    own = await gms_journal(party)
    assert own.private
    assert f"🔒 📝 {SECRET}" in own
    (told,) = (await party.gm.pick(own, SECRET, "Reveal")).followups
    assert SECRET in told
    assert not told.private
    assert SECRET in await public_words(party)
    refused(await party.gm.press(kept, "Reveal"), "no longer a secret")

    await party.gm.press(told, "Undo")
    assert SECRET not in told
    assert SECRET not in await public_words(party)
    assert SECRET in await gms_journal(party)


async def test_a_secret_can_be_taken_back_or_struck_out(party):
    await party.gm.press(await party.gm("recap", note="A slip", private=True), "Undo")
    await party.gm.fill(await party.gm.press(await gms_journal(party), "Add a secret"), SECRET)
    own = await gms_journal(party)
    assert own.options == [SECRET, SECRET]
    (struck,) = (await party.gm.pick(own, SECRET, "Strike")).followups
    assert struck.private
    assert SECRET not in await gms_journal(party)
    await party.gm.press(struck, "Undo")
    assert SECRET in await gms_journal(party)


async def test_secrets_have_a_limit_and_are_never_pruned(party, monkeypatch):
    monkeypatch.setattr(secrets, "MAX_SECRETS", 1)
    monkeypatch.setattr(journal, "MAX_LINES", 2)
    await party.gm("recap", note=SECRET, private=True)
    refused(await party.gm("recap", note="More", private=True), "keeps 1 private")
    for note in "abc":
        await party.gm("recap", note=note)
    async with party.env.bot.database.write(party.guild.id) as db:
        await journal.prune(db)
    own = await gms_journal(party)
    assert SECRET in own
    assert "📝 a" not in own


async def test_a_secret_locks_an_emptied_seat(table):
    seat = (await table.gm("recap", note=SECRET, private=True)).followups[-1]
    await table.gm.press(seat, "Give it back")
    refused(await table.anna("recap", note="Mine now"), "Manage Server")


async def test_a_hidden_condition_does_nothing_until_revealed(party):
    refused(await party.anna("condition", name="Cursed, -20", private=True), "Only the GM")
    kept = await party.gm("condition", name="Cursed, -20", character="Gerda", private=True)
    assert kept.private
    await party.gm("table rest", days=30)
    assert await conditions_of(party) == []
    assert "Cursed" not in await public_words(party)
    assert await party.anna.suggest("condition", "name", "Cur") == ["Cur"]
    (told,) = (await party.gm.press(kept, "Reveal")).followups
    assert "Gerda: Cursed (−20)" in told
    assert await conditions_of(party) == ["Cursed (−20)"]
    await party.gm.press(told, "Undo")
    assert await conditions_of(party) == []


async def test_a_disease_incubates_for_the_days_given_and_then_runs_its_course(party):
    kept = await party.gm("condition", name="galloping trots", character="party", lasts="3 days", private=True)
    assert "Pip: Galloping Trots (5 days), from day 4" in kept
    await party.gm("condition", name="trots", character="Pip", private=True, remove=True)
    assert "Trots" not in await party.gm("table rest", days=2)
    rest = await party.gm("table rest", days=3)
    assert "Galloping Trots sets in on day 4" in rest
    assert await conditions_of(party) == ["Galloping Trots (3 days)"]
    assert await conditions_of(party, "Pip") == []
    assert "Gerda: Galloping Trots" in await party.anna("recap")

    await party.gm.press(rest, "Undo")
    assert "Trots" not in await public_words(party)
    assert "from day 4" in await gms_journal(party)


async def test_erasure_takes_secrets_with_their_author_or_their_bearer(party):
    await party.gm("recap", note=SECRET, private=True)
    await party.gm("condition", name="Cursed", character="Gerda", private=True)
    await party.anna.press(await party.anna("erase me"), "Erase for good")
    assert "Cursed" not in await everything(party)
    await party.gm.press(await party.gm("erase me"), "Erase for good")
    assert SECRET not in await everything(party)
