import pytest

from tests.cogs.test_endings import lost, won
from tests.table import refused


async def test_those_who_are_caught_go_to_capture_or_kill(party):
    report = await won(party, "2 goblins, giant wolf", 3)
    refused(await party.member("onlooker").press(report, "Pursue"), "Only the winners")
    pursue = party.anna.snapshot(report, "Pursue")
    party.dice.load(4, 4, 4, 4, 2, 1)
    await pursue()
    pursuit = (
        "Who flees\n✋ Goblin 1 is caught by Pip: Movement 4 + 4 → 12 vs 13\n"
        "💨 Goblin 2 gets away from Gerda: Movement 4 + 4 → 12 vs 12\n"
        "💨 Giant Wolf gets away from Gerda: Movement 2 + 1 → 12 vs 12\nWho stays\n"
    )
    assert f"{pursuit}❓ Capture or kill: Goblin 1" in report
    assert ("Pursue" in report.buttons, "Hold" in report.buttons) == (False, False)
    refused(await pursue(), "has been rolled")
    await party.restart()
    assert f"{pursuit}⛓️ Captured: Goblin 1" in await party.anna.press(report, "Capture")
    assert list((await party.states()).values())[2:] == ["captured", "fled", "fled"]


async def test_a_thief_can_hide_instead_and_spend_fortune_once(party):
    await party.anna("character edit", profile="Ag 50", skills="+Concealment")
    party.dice.load(99, 35, 35)
    report = await party.gm("brawl", foes="war dog, watchman", who="Gerda", now=True)
    assert "Gerda will hide" in await party.anna.press(report, "Hide")
    party.dice.load(1, 2)
    assert "Gerda is caught by Watchman: Concealment 1 + 2" in await party.gm.press(report, "Pursue")
    fortune = party.anna.snapshot(report, "Fortune")
    party.dice.load(3, 3)
    assert "Gerda gets away from Watchman: Concealment 3 + 3 → 12 vs 12 🍀" in await fortune()
    refused(await fortune(), "once")
    assert ((await party.states())["Gerda"], (await party.sheet("Gerda")).fortune) == ("fled", 1)
    assert (
        "Int 32" in await party.gm.press(report, "Details"),
        "Int 32" in await party.anna.press(report, "Details"),
    ) == (True, False)
    await party.gm.press(report, "Undo")
    assert ((await party.states())["Gerda"], (await party.sheet("Gerda")).fortune) == ("standing", 2)


async def test_hide_pressed_again_runs(party):
    report = await lost(party)
    for _ in range(2):
        await party.anna.press(report, "Hide")
    assert "Concealment" not in await party.gm.press(report, "Pursue")


@pytest.mark.parametrize(("faces", "state"), [((10, 90), "fled"), ((90, 90), "fled"), ((90, 10), "standing")])
async def test_on_d100_a_stalemate_keeps_the_runners_lead(party, faces, state):
    await party.gm("table rules", dice="d100")
    report = await won(party, "goblin", 1)
    party.dice.load(*faces)
    await party.gm.press(report, "Pursue")
    assert (await party.states())["Goblin"] == state


async def test_a_ruling_has_the_last_word_over_a_pursuit(party):
    report = await lost(party)
    party.dice.load(1, 1, 6, 6)
    await party.gm.press(report, "Pursue")
    for ruling in ("Let Gerda go", "Capture Pip"):
        await party.gm.pick(report, ruling)
    assert ("Let go: Gerda" in report, "Fortune" in str(report.buttons)) == (True, False)
    assert await party.states() == {"Gerda": "fled", "Pip": "captured", "Orc": "standing"}


async def test_one_who_was_let_go_is_not_pursued_and_one_without_movement_is_caught_unrolled(party):
    report = await won(party, "goblin, thug (M 0)", 2)
    await party.gm.pick(report, "Nobody can flee")
    for ruling in ("Let Goblin go", "They can flee after all"):
        await party.gm.pick(report, ruling)
    assert "Thug is caught by Pip: Movement 0, so no roll" in await party.gm.press(report, "Pursue")
    assert ((await party.states())["Goblin"], len(party.dice.rolled)) == ("fled", 4)


async def test_each_winner_catches_one_runner_at_most_and_the_slowest_is_chased_first(party):
    party.dice.load(50, 99, 99, 99)
    report = await party.gm("brawl", foes="2 goblins, thug (M 3)", who="Gerda", now=True)
    party.dice.load(1, 1)
    await party.gm.press(report, "Pursue")
    assert "Thug is caught by Gerda" in report
    assert "Got away while the winners chased others: Goblin 1, Goblin 2" in report
    assert (list((await party.states()).values())[1:], "Pursue" in report.buttons) == (
        ["fled", "fled", "standing"],
        False,
    )


async def test_a_stunned_winner_does_not_pursue(party):
    await party.gm("condition", name="Stunned", character="Pip")
    party.dice.load(50, 99)
    assert "Fastest winner: Gerda" in await party.gm("brawl", foes="goblin", now=True)
