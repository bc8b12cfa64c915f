"""Loot: looking at what a won fight has left, taking things, and sharing the coins."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from zlib import crc32

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.characters.purse import deal
from bot.game.characters.splitting import shared
from bot.game.combat import acting, effects
from bot.game.combat.fight import Fight
from bot.game.records import EditRecord
from bot.storage.actions import Action
from bot.storage.characters import Character
from rules.campaign import loot
from rules.campaign.loot import Find
from rules.character import gear
from rules.character.sheet import Sheet
from rules.combat.encounter import Encounter, Taken
from rules.combat.fighter import Side
from rules.errors import Refusal


def id_of(find: Find) -> int:
    """A number that stands for a kind of thing in a menu."""
    numbers = "" if isinstance(find.thing, str) else f" ({find.thing.numbers})"
    return crc32(f"{find.name}{numbers}".encode())


async def _won(scene: Scene, id: int) -> Fight:
    fight = await Fight.load(scene)
    if fight.encounter.id != id:
        raise Refusal("That fight is closed, and its loot is left behind. The GM can hand things out with /purse.")
    if fight.encounter.victor is not Side.PARTY:
        raise Refusal("There is loot only once the party has won.")
    return fight


async def look(call: Call, id: int) -> Encounter:
    async with call.read() as scene:
        return (await _won(scene, id)).encounter


async def take(call: Call, id: int, wanted: Collection[int]) -> tuple[Encounter, Action[EditRecord]]:
    """Give the things that were picked to the caller's active character."""
    async with call.write() as scene:
        fight = await _won(scene, id)
        taker = await directory.active(scene)
        if taker is None:
            raise Refusal("You have no active character to take that. Each player picks for their own.")
        await _require_able(fight, taker)
        finds = [find for find in loot.finds(fight.encounter) if id_of(find) in wanted]
        if not finds:
            raise Refusal("That has been taken already.")
        if len(finds) < len(set(wanted)):
            call.note("Some of what you picked had been taken already.")
        sheet = taker.sheet
        for find in finds:
            sheet = gear.acquire(sheet, find.thing, find.handful.count)
        return await _store(fight, [find.handful for find in finds], (taker, sheet))


async def share_coins(call: Call, id: int) -> tuple[Encounter, Action[EditRecord]]:
    """Split all the coins among those of the party who are free."""
    async with call.write() as scene:
        fight = await _won(scene, id)
        if not access.overrules(scene):
            await _require_able(fight, await directory.character(scene, None))
        purses = loot.coins(fight.encounter)
        if not purses:
            raise Refusal("The coins have been shared already.")
        free = [member for member in await directory.living_party(scene) if not member.sheet.prisoner]
        if not free:
            raise Refusal("Nobody of the party is free to take a share.")
        return await _store(fight, purses, *shared(scene, sum(purse.pennies for purse in purses), free))


async def _require_able(fight: Fight, character: Character) -> None:
    if character.sheet.prisoner:
        raise Refusal(f"{character.name} is held prisoner, and can take nothing.")
    await acting.require_can_act(fight, await effects.character_now(fight, character.id))


async def _store(
    fight: Fight, haul: Sequence[Taken], *changes: tuple[Character, Sheet]
) -> tuple[Encounter, Action[EditRecord]]:
    action = await deal(fight.scene, *changes, loot_of=fight.encounter.id)
    fight.encounter = replace(fight.encounter, looted={**fight.encounter.looted, action.id: tuple(haul)})
    await fight.save()
    return fight.encounter, action
