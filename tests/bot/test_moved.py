"""Every public name of a release still imports from its path, and takes what it took."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

from bot.moved import MOVED
from rules.errors import Refusal
from tests.bot.names import RELEASED

ROOT = Path(__file__).parents[2]


def problem_with(line):
    """A line is `module:name(needed, optional=)`."""
    module, path, parameters = re.fullmatch(r"([\w.]+):([\w.]+)(?:\((.*)\))?", line).groups()
    found = import_module(module)
    for name in path.split("."):
        found = getattr(found, name)
    if parameters is None:
        return None
    now = [p for p in inspect.signature(found).parameters.values() if p.name != "self"]
    if now and now[0].kind is now[0].VAR_POSITIONAL and not parameters.startswith("*"):
        return None
    then = [name.strip("*") for name in parameters.split(", ") if name]
    if [p.name for p in now[: len(then)]] != [name.rstrip("=") for name in then]:
        return f"{line} has other parameters"
    needed = {p.name for p in now if p.default is p.empty and p.kind is not p.VAR_KEYWORD}
    return f"{line} needs more" if needed - set(then) else None


def test_every_released_name_is_there_with_its_parameters():
    assert [problem for problem in map(problem_with, RELEASED) if problem] == []


async def test_a_program_written_for_the_first_release_runs(party):
    from bot.game import brawls, characters, people, undo

    board = await brawls.call_brawl(party.call(), "orc", None, True)
    assert (await undo.undo(party.call(), board.action.id)).record.trail.undone
    assert (await characters.show(party.call(), "Pip")).xp == 100
    async with party.call().write() as scene:
        await scene.act_as_gm("test")
        assert [seat.name for seat in (await people.Cast.load(scene)).seats] == ["Gerda", "Pip"]
        scene.user = party.anna.id
        with pytest.raises(Refusal, match="Only the GM can fly"):
            scene.require_gm("fly")


def test_nothing_else_uses_an_old_path():
    gone = {module for module in MOVED if import_module(module).__spec__.origin is None}
    uses = []
    for file in (file for package in ("bot", "cogs", "tests") for file in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and file != Path(__file__):
                named = {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
                uses += [f"{file.name}: {module}" for module in named & gone]
    assert uses == []
