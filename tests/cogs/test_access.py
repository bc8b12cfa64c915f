"""Who may do what. The table of commands and controls is access_rows.py."""

import ast
from pathlib import Path

import pytest
from discord import app_commands

from bot.ui.controls import HANDLERS
from tests.cogs import access_situations as when
from tests.cogs.access_kit import fault_in, fill_the_server, put_back, stored
from tests.cogs.access_rows import FILE, ROWS
from tests.dice import AVERAGE
from tests.table import refused, seen

ROOT = Path(__file__).parents[2]


@pytest.fixture
async def server(party):
    await fill_the_server(party)
    return party


@pytest.mark.parametrize("situation", ROWS, ids=lambda situation: situation.__name__)
async def test_who_may_act_when(server, situation):
    shown = await situation(server)
    senders = [(row, row.send(server, shown)) for row in ROWS[situation]]
    before, faults = await stored(server), []
    for row, send in senders:
        for name in row.users:
            result = await send(getattr(server, name), server.rivals_channel if row.away else server.channel)
            changed = await stored(server) != before
            if fault := fault_in(row, name, result, changed):
                faults.append(f"{row}: {name} {fault}")
            if changed:
                await put_back(server, before)
    assert not faults, "\n".join(faults)


async def test_every_command_and_control_has_a_row(table):
    commands = [each for each in table.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]
    existing = {f"/{command.qualified_name}" for command in commands} | set(HANDLERS)
    existing |= {each.name for each in table.env.bot.tree.get_commands() if isinstance(each, app_commands.ContextMenu)}
    named = {row.name for rows in ROWS.values() for row in rows}
    assert not existing - named, "these need a row in access_rows.py"
    assert not named - existing, "these rows name no command or control"


def test_only_access_asks_whether_someone_is_the_gm_or_a_manager():
    exempt = {"bot/game/access.py", "bot/game/call.py", "bot/ui/client.py"}
    modules = [path for package in ("bot/game", "bot/ui", "cogs") for path in (ROOT / package).rglob("*.py")]
    assert exempt < {path.relative_to(ROOT).as_posix() for path in modules}
    assert not [
        f"{path}:{node.lineno}"
        for path in modules
        if path.relative_to(ROOT).as_posix() not in exempt
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("is_gm", "manages_server", "manages_channels")
    ]


def announcement(reply):
    (news,) = (message for message in reply.followups if "Give it back" in message.buttons)
    assert not news.private
    return news


async def test_at_a_table_without_a_gm_nobody_reads_the_saved_foes_or_takes_the_seat_by_looking(table):
    await table.gm.press(announcement(await table.gm("foe save", name="Horror", profile=AVERAGE)), "Give it back")
    before = await stored(table)
    for user in (table.anna, table.gm, table.admin):
        listed = await user("foe list")
        assert ("Orc" in listed, "Horror" in listed, "only the stock foes" in listed) == (True, False, True)
        assert "Hand Weapon" in await user("foe show", name="orc")
        refused(await user("foe show", name="Horror"), "no foe")
        assert "Horror" not in await user.suggest("foe show", "name", "hor")
    assert await stored(table) == before


async def pastes_a_foe(table):
    return await table.anna.fill(await table.anna("foe import"), when.BLOCK)


async def imports_a_posted_foe(table):
    return await table.anna.menu("Import foe", await table.bert.post(when.BLOCK))


TAKES_THE_SEAT = {
    "table rules": lambda table: table.anna("table rules"),
    "table gm on herself": lambda table: table.anna("table gm", user=table.anna),
    "foe save": lambda table: table.anna("foe save", name="Horror", profile=AVERAGE),
    "an uploaded foe": lambda table: table.anna("foe import", file=FILE),
    "a pasted foe": pastes_a_foe,
    "a posted foe": imports_a_posted_foe,
    "a career": lambda table: table.anna("career import", file=("career.txt", when.SCHEME.encode())),
    "an import for a player": lambda table: table.anna("character import", file=FILE, player=table.bert),
}


@pytest.mark.parametrize("way", TAKES_THE_SEAT)
async def test_whoever_takes_the_seat_is_announced_and_can_give_it_back(table, way):
    news = announcement(await TAKES_THE_SEAT[way](table))
    assert "anna now runs this table" in news
    refused(await table.bert.press(news, "Give it back"), "Only whoever took the seat")
    assert "GM: anna" in await table.bert("table show")
    await table.anna.press(news, "Give it back")
    assert "GM: nobody yet" in await table.bert("table show")


@pytest.mark.parametrize("giver", ["anna", "server_manager"])
async def test_the_seat_is_given_back_after_a_restart(table, giver):
    await fill_the_server(table)
    news = announcement(await table.anna("foe save", name="Horror", profile=AVERAGE))
    await table.restart()
    for other in (table.bert, table.rival, table.channel_manager):
        refused(await other.press(news, "Give it back"), "Only whoever took the seat")
    assert "anna gives the seat back" in await getattr(table, giver).press(news, "Give it back")
    assert "GM: nobody yet" in await table.bert("table show")


async def test_being_asked_which_fight_takes_an_empty_seat(party):
    await when.gerda_missed_an_orc(party)
    await party.gm.press(await party.gm("erase me"), "Erase for good")
    question = await party.bert("brawl", foes="thug")
    assert "bert now runs this table" in announcement(question)
    assert "Same fight" in await party.bert.press(question, "Same fight")


async def test_a_refused_command_takes_no_seat(table):
    before = await stored(table)
    for command, options in [
        ("foe save", {"name": "Horror", "profile": "WS 30"}),
        ("foe delete", {"name": "Horror"}),
        ("foe import", {"file": ("foe.txt", b"no \xff text here")}),
        ("career delete", {"name": "Soldier"}),
        ("brawl", {"foes": "orc"}),
        ("encounter add", {"foes": "ork"}),
        ("xp award", {"amount": 100}),
        ("check", {"what": "Ag", "character": "party"}),
    ]:
        reply = await table.anna(command, **options)
        refused(reply)
        assert not any("seat" in message for message in (reply, *reply.followups))
        assert await stored(table) == before, command
    # A text that is refused is kept for Edit, and that takes no seat either.
    refused(await table.anna("foe import", file=("foe.txt", b"no numbers here")))
    assert "GM: nobody yet" in await table.anna("table show")


async def test_autocomplete_offers_only_those_whom_one_may_act_for(server):
    for command in ("character show", "attack"):
        for user, names in [(server.anna, {"Gerda"}), (server.gm, {"Gerda", "Pip"}), (server.rival, set())]:
            assert set(await user.suggest(command, "character")) & {"Gerda", "Pip"} == names
    assert await server.anna.suggest("attack", "character", "orc") == []


async def test_a_gm_who_seats_a_players_character_does_not_become_its_owner(party):
    assert "active character of anna" in await party.gm("character use", character="Gerda")


async def test_a_command_that_names_no_character_means_ones_own(party):
    for user, name in [(party.anna, "Gerda"), (party.bert, "Pip")]:
        assert f"{name} joins" in await user("character use")
        assert f"Delete {name}?" in await user("character delete")
    refused(await party.gm("character use"), "no character")
    refused(await party.gm("character delete"), "no active character")


async def test_of_two_characters_with_one_name_a_player_means_his_own(server):
    await server.bert.create("Gerda", at=server.rivals_channel)
    await server.bert.press(await server.bert("character delete", character="Gerda"), "Delete")
    assert "played by anna" in await server.anna("character show")


async def test_nobody_spends_fortune_on_a_foes_blow(party):
    party.dice.load(99)
    undo = party.gm.snapshot(await party.gm("attack", character="orc", target="Gerda"), "Undo")
    refused(await undo(undo.custom_id.replace("undo", "strike.fortune")), "Only the owner")


async def test_only_the_gm_is_pointed_to_resolve(party):
    muster = await party.gm("brawl", foes="orc", who="Gerda")
    refused(await party.gm.press(muster, "Roll"), "Resolve rolls")
    refused(await party.bert.press(muster, "Roll"), "Press Join")


async def test_a_gm_who_has_handed_a_character_on_cannot_spend_its_fortune(party):
    await party.gm.create("Hireling", "Fate 1")
    party.dice.load(1, 1)
    failed = await party.gm("check", what="Ag")
    await party.gm("character use", character="Hireling", player=party.bert)
    refused(await party.gm.press(failed, "Fortune"), "Only the owner")


async def test_in_a_secret_party_check_a_player_opens_only_her_own_roll(party):
    called = await party.gm("check", what="Ag", character="party", secret="gm")
    await party.gm.press(called, "Roll for the rest")
    assert "Pip" in await party.gm.press(called, "Open")
    opened = await party.anna.press(called, "Open")
    assert ("Gerda" in opened, "Pip" in opened) == (True, False)


async def test_a_question_about_erasing_one_server_erases_no_other(party):
    press = party.admin.snapshot(await party.admin("erase server"), "Erase for good")
    there = await party.elsewhere(party.admin)
    await there("table rules")
    before = await stored(party)
    refused(await there.snapshot(await there("erase server"), "Erase for good")(press.custom_id), "another server")
    assert await stored(party) == before


async def test_a_dm_has_no_gm_to_keep_a_secret_for(table):
    user = table.anna.actor.user
    refused(seen(await user.slash("roll", dice="d6", secret="gm")), "A DM has no GM")
