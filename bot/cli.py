"""The `wfrp-bot` command. It imports late, because the worker process imports this module too."""

import argparse
import asyncio
import sys
from contextlib import suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wfrp-bot",
        description="A Discord bot for WFRP 2nd edition. With no command it runs on Discord, "
        "with DISCORD_TOKEN and DATABASE_URL from the environment or .env.",
    )
    parser.add_argument("--version", action="version", version=version("wfrp-bot"))
    commands = parser.add_subparsers(dest="command")
    demo = commands.add_parser("demo", help="try the bot in a browser, with no Discord token")
    demo.add_argument("--port", type=int, default=0, help="the loopback port (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--seed", type=int, help="roll the same dice every time")
    backup = commands.add_parser("backup", help="copy the SQLite database, also while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="a new file for the copy")
    return parser


def main() -> None:
    arguments = _parser().parse_args()
    from bot import serve
    from bot.storage.backup import back_up
    from bot.storage.urls import UnusableDatabase

    try:
        with suppress(KeyboardInterrupt):
            if arguments.command == "demo":
                if not find_spec("simcord"):
                    raise serve.CannotRun("The demo needs its extra: install wfrp-bot[demo].")
                from bot import demo

                asyncio.run(demo.run(arguments.port, not arguments.no_browser, arguments.seed))
            elif arguments.command == "backup":
                back_up(serve.read_environment().database_url.get_secret_value(), arguments.file)
                print(f"The backup is in {arguments.file}")
            else:
                asyncio.run(serve.run(serve.read_environment()))
    except (serve.CannotRun, UnusableDatabase) as problem:
        sys.exit(f"wfrp-bot: {problem}")
