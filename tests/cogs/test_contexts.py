"""Where Discord is told to offer each command, and how the bot is installed."""

from urllib.parse import parse_qs, urlsplit

from tests.table import refused, seen

SERVER, BOT_DM = 0, 1
SERVER_INSTALL = 0
IN_DMS = {"check", "oppose", "odds", "roll", "help", "erase"}


async def test_every_synced_command_is_for_servers_and_only_some_for_dms(table):
    bot = table.env.bot
    synced = await bot.http.get_global_commands(bot.application_id)
    assert {command["name"] for command in synced} > IN_DMS | {"brawl", "character", "Import foe"}
    for command in synced:
        in_dms = command["name"] in IN_DMS
        assert command["integration_types"] == [SERVER_INSTALL], command["name"]
        assert command["contexts"] == ([SERVER, BOT_DM] if in_dms else [SERVER]), command["name"]
        assert command["dm_permission"] == in_dms, command["name"]


async def test_what_is_offered_in_a_dm_works_there(table):
    user = table.anna.actor.user
    for command, options in [
        ("check", {"what": "4"}),
        ("oppose", {"what": "4", "against": "3"}),
        ("odds", {"what": "4"}),
        ("roll", {"dice": "d6"}),
        ("help", {}),
        ("erase me", {}),
    ]:
        assert "⚠" not in seen(await user.slash(command, **options))
    refused(seen(await user.slash("erase server")), "needs a server")


async def test_the_invite_adds_the_bot_and_its_commands_to_a_server_without_permissions(table):
    bot = table.env.bot
    assert parse_qs(urlsplit(bot.invite_link).query) == {
        "client_id": [str(bot.application_id)],
        "scope": ["bot applications.commands"],
        "permissions": ["0"],
        "integration_type": [str(SERVER_INSTALL)],
    }
