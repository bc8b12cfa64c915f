"""What autocomplete offers. It names only what the caller could use."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from bot.game import people
from bot.game.careers import known_careers
from bot.game.checks import anywhere
from bot.game.fight import Fight
from bot.game.scene import Call, Scene
from bot.storage import library
from bot.storage.characters import Seat
from rules import checks, experience
from rules.careers import plan
from rules.combat.hands import usable
from rules.combat.magic import spells as spell_names
from rules.errors import Refusal
from rules.foes import STOCK
from rules.names import Index
from rules.profile import FULL_NAMES, Stat
from rules.sheet import Sheet
from rules.weapons import Kind

_LAST_ENTRY = re.compile(r"(?is)(.*(?:[,;&]|\band\b))?(\s*(?:[-+]|\d+\s*[x×]?\s)?\s*)(.*)")


def among(names: Iterable[str], typed: str) -> list[str]:
    return Index("", ((name, name) for name in names)).suggest(typed)


def in_list(index: Index[Any], typed: str) -> list[str]:
    """Complete the last entry of a list, and keep all that came before it."""
    match = _LAST_ENTRY.fullmatch(typed)
    assert match
    if typed.count("(") > typed.count(")") or "(" in match[3]:
        return [typed]
    return [f"{match[1] or ''}{match[2]}{name}" for name in index.suggest(match[3])]


async def _cast(scene: Scene) -> people.Cast:
    return await people.Cast.load(scene, (await Fight.load(scene)).encounter)


async def _sheet(scene: Scene | None, name: str | None) -> Sheet | None:
    if scene and not name:
        return mine.sheet if (mine := await people.active(scene)) else None
    with suppress(Refusal):
        if scene:
            return (await (await _cast(scene)).actor(name)).sheet
    return None


async def rollable(call: Call, typed: str, character: str | None, *, or_spell: bool = False) -> list[str]:
    async with anywhere(call) as scene:
        sheet = await _sheet(scene, character)
    index: Index[Any] = checks.testable(sheet)
    if or_spell:
        index = Index("", [*index, *spell_names(sheet)])
    full = (FULL_NAMES[found] if isinstance(found := index[name], Stat) else name for name in index.suggest(typed))
    return list(dict.fromkeys(full))


async def spells(call: Call, typed: str, character: str | None) -> list[str]:
    async with anywhere(call) as scene:
        return spell_names(await _sheet(scene, character)).suggest(typed)


async def weapons(call: Call, typed: str, character: str | None, *, spells: bool) -> list[str]:
    async with call.read() as scene:
        sheet = await _sheet(scene, character)
    return among((w.name for w in usable(sheet) if spells or w.kind is not Kind.SPELL), typed) if sheet else []


async def characters(call: Call, typed: str) -> list[str]:
    async with call.read() as scene:
        return among(
            (seat.name for seat in await people.seats(scene) if scene.is_gm or seat.owner == scene.user), typed
        )


async def actors(call: Call, typed: str, *, party: bool = False) -> list[str]:
    async with call.read() as scene:
        if scene.is_gm:
            return among([people.PARTY] * party + [name for name, _ in (await _cast(scene)).names], typed)
        seats = await people.seats(scene)
        return among((seat.name for seat in seats if (seat.owner, seat.table) == (scene.user, scene.table.id)), typed)


async def anyone(call: Call, typed: str) -> list[str]:
    async with call.read() as scene:
        return (await _cast(scene)).names.suggest(typed)


async def fighters(call: Call, typed: str) -> list[str]:
    async with call.read() as scene:
        return in_list((await Fight.load(scene)).encounter.names, typed)


async def recruits(call: Call, typed: str, *, foes_first: bool) -> list[str]:
    async with call.read() as scene:
        cast = await people.Cast.load(scene)
    entries = sorted(cast.names, key=lambda entry: isinstance(entry[1], Seat) is foes_first)
    return in_list(Index("", entries), typed)


async def foes(call: Call, typed: str, *, stock: bool) -> list[str]:
    async with call.read() as scene:
        saved = await library.foe_names(scene.db, scene.guild, scene.table.id) if scene.is_gm else []
    return among([*saved, *(name for name, _ in STOCK if stock)], typed)


async def careers(call: Call, typed: str, character: str | None) -> list[str]:
    """The character's exits first."""
    async with call.read() as scene:
        known, sheet = await known_careers(scene), await _sheet(scene, character)
    current = known.exact(sheet.career) if sheet else None
    return sorted(known.suggest(typed), key=lambda name: not (current and current.leads_to(known[name])))


async def purchases(call: Call, typed: str, character: str | None) -> list[str]:
    async with call.read() as scene:
        known, sheet = await known_careers(scene), await _sheet(scene, character)
    if sheet is None:
        return []
    career = known.exact(sheet.career)
    offer = plan(career, scene.settings).on_offer(sheet.advances) if career else []
    index = experience.buyable(sheet)
    found = ((name, index[name]) for name in index.suggest(typed) if name not in sheet.talents)
    names = (
        FULL_NAMES[it] if isinstance(it, Stat) else name
        for name, it in found
        if not isinstance(it, Stat) or it in offer
    )
    return list(dict.fromkeys(names))
