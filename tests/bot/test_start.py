import re
import subprocess
from pathlib import Path

import pytest

from bot.demo import table as demo
from bot.settings import Environment
from tests.load.process import CLEAN, COMMAND, SETTINGS
from tests.table import text_of


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "s3cret", "DATABASE_URL": "wfrp.db"}, "not a database URL"),
        ({"DISCORD_TOKEN": "s3cret", "DATABASE_URL": "mysql://me:s3cret@127.0.0.1/x"}, "not supported"),
        ({"DISCORD_TOKEN": "s3cret", "DATABASE_URL": "sqlite:///no/such/folder.db"}, "No such file"),
        ({"DISCORD_TOKEN": "s3cret", "DATABASE_URL": "sqlite:///.env"}, "not a database"),
        ({"DISCORD_TOKEN": "s3cret", "SHARD_IDS": "0,5"}, "SHARD_IDS"),
    ],
)
def test_a_bad_setting_gets_one_line_and_no_secret(tmp_path, settings, cause):
    (tmp_path / ".env").write_text("\n".join(f"{name}={value}" for name, value in settings.items()))
    done = subprocess.run([COMMAND], cwd=tmp_path, env=CLEAN, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert cause in line
    assert "s3cret" not in line + done.stdout


def test_the_example_explains_every_setting_and_holds_the_defaults(monkeypatch):
    example = Path(__file__).parents[2] / ".env.example"
    assert re.findall(r"(?m)^# .*\n(\w+)=", example.read_text(encoding="utf-8")) == SETTINGS
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    assert Environment(_env_file=example) == Environment(_env_file=None)


async def test_the_demo_has_a_gm_a_party_of_four_and_a_first_message(table):
    channel, members = await demo.set_up(table.env, table.env.bot)
    assert "3 goblins, orc" in text_of(channel.last_message)
    report = text_of((await members[0].slash(channel, "brawl", foes="3 goblins, orc", now=True)).response)
    assert all(name in report for name in ("Gerda", "Pip", "Borri", "Ilse", "Casualties"))
