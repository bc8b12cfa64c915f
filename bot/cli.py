"""The `wfrp-bot` command. It imports late, because the worker process imports this module too."""

import argparse
import asyncio
import sys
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
    restore = commands.add_parser("restore", help="put a backup in the place of the SQLite database")
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup")
    return parser


def _demo(arguments: argparse.Namespace) -> None:
    from bot.serve import CannotRun

    if not find_spec("simcord"):
        raise CannotRun("The demo needs its extra: install wfrp-bot[demo].")
    from bot.demo.serve import run

    asyncio.run(run(arguments.port, not arguments.no_browser, arguments.seed))


def _database_url() -> str:
    from bot.serve import read_environment

    return read_environment().database_url.get_secret_value()


def _back_up(arguments: argparse.Namespace) -> None:
    from bot.storage.files import back_up

    back_up(_database_url(), arguments.file)
    print(f"The backup is in {arguments.file}")


def _restore(arguments: argparse.Namespace) -> None:
    from bot.storage.files import restore

    file, kept = restore(_database_url(), arguments.file)
    print(f"{file} now holds the games of {arguments.file}. Start or restart the bot.")
    if kept:
        print(f"What it held before is in {kept}")


def _serve(_: argparse.Namespace) -> None:
    from bot import serve

    # It is the default everywhere but on Windows, whose own loop psycopg cannot run on.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serve.run(serve.read_environment()))


def main() -> None:
    """Run the command that was typed, and end with one clear line if it cannot be done."""
    arguments = _parser().parse_args()
    from bot.serve import CannotRun
    from bot.storage.urls import UnusableDatabase

    commands = {"demo": _demo, "backup": _back_up, "restore": _restore, None: _serve}
    try:
        commands[arguments.command](arguments)
    except KeyboardInterrupt:
        if arguments.command in ("backup", "restore"):
            sys.exit(f"wfrp-bot: The {arguments.command} was interrupted. Run it again.")
    except (CannotRun, UnusableDatabase) as problem:
        sys.exit(f"wfrp-bot: {problem}")
