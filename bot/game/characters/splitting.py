"""/purse split: sharing money, or a bill, among several characters."""

import re
from collections.abc import Sequence

from bot.game import access, asides, directory
from bot.game.call import Call, Scene
from bot.game.characters.purse import deal, require_can_give, with_dice_rolled
from bot.game.records import EditRecord
from bot.storage.actions import Action
from bot.storage.characters import Character
from rules.character import gear
from rules.character.shares import shares
from rules.character.sheet import Sheet
from rules.errors import Refusal, listed
from rules.text.money import describe_money, read_money, without_reason

_EACH = re.compile(r"(?i)\s*\b(?:each|apiece|a head|per head|per person)\b")


async def split(call: Call, amount: str, who: str | None) -> Action[EditRecord]:
    """Share a sum among the party, or among a list. One name in `who` says from whose purse it comes."""
    async with call.write() as scene:
        amount = with_dice_rolled(scene, amount)
        amount, is_for_each = _EACH.subn("", amount)
        asides.reasons_for_money(call, amount)
        pennies = read_money(without_reason(amount))
        if not pennies:
            raise Refusal("That is nothing to share. Write a sum such as 23 gc 7 s, or -4 gc for a bill.")
        named = await directory.seated(scene, who) if who else []
        is_one_name = len(named) == 1 and not directory.means_party(who)
        among = named if named and not is_one_name else await directory.living_party(scene)
        if is_for_each:
            pennies *= len(named if named and pennies < 0 else among)
        if pennies < 0:
            await access.act_as_gm(scene, "share out a bill. /purse change pays your own part")
            return await deal(scene, *shared(scene, pennies, named or among))
        payer = named[0] if is_one_name else await _whose_purse(scene)
        if payer is None:
            return await deal(scene, *shared(scene, pennies, among))
        access.require_handler(scene, payer)
        return await _from_a_purse(scene, payer, pennies, among)


async def _whose_purse(scene: Scene) -> Character | None:
    """The caller's own character, or None for the GM, who hands out new money."""
    if not access.overrules(scene) and (own := await directory.active(scene)):
        return own
    await access.act_as_gm(scene, "hand out new money")
    return None


async def _from_a_purse(scene: Scene, payer: Character, pennies: int, among: list[Character]) -> Action[EditRecord]:
    if apart := [one for one in among if one.sheet.prisoner != payer.sheet.prisoner]:
        scene.call.note(f"No share for {listed(one.name for one in apart)}, whom {payer.name} cannot reach.")
    among = [one for one in among if one not in apart]
    others = [one for one in among if one.id != payer.id]
    if not others:
        raise Refusal(f"{payer.name} has nobody to share with.")
    await require_can_give(scene, payer, *others)
    if payer.sheet.pennies < pennies:
        has = describe_money(payer.sheet.pennies)
        raise Refusal(f"This split comes out of {payer.name}'s own purse, and {payer.name} has {has}.")
    poorer = gear.with_money(payer.sheet, -pennies)
    scene.call.note(f"It comes out of {payer.name}'s own purse.")
    given = [(one, sheet) for one, sheet in shared(scene, pennies, among) if one.id != payer.id]
    kept = pennies - sum(sheet.pennies - one.sheet.pennies for one, sheet in given)
    return await deal(scene, (payer, gear.with_money(poorer, kept)), *given)


def shared(scene: Scene, pennies: int, among: Sequence[Character]) -> list[tuple[Character, Sheet]]:
    """Each character with their sheet after their share. It refuses a bill that anyone cannot pay."""
    parts = shares(pennies, [one.sheet.pennies for one in among])
    pairs = list(zip(among, parts, strict=True))
    if short := [
        f"{one.name} has {describe_money(one.sheet.pennies)}" for one, part in pairs if one.sheet.pennies < -part
    ]:
        raise Refusal(f"That is {describe_money(max(parts))} each, and {listed(short)}. Nothing has changed.")
    each = describe_money(min(map(abs, parts))) if all(parts) else "less than a penny"
    said = f"{'A bill of ' if pennies < 0 else ''}{describe_money(pennies)}, shared by {len(among)}: {each} each"
    if len(set(parts)) > 1:
        said += ", and the odd pence from the richest" if pennies < 0 else ", and the odd pence to the poorest"
    scene.call.note(f"{said}.")
    return [(one, gear.with_money(one.sheet, part)) for one, part in pairs if part]
