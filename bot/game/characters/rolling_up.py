"""A rolled character's panel: the other career, each choice, Shallya's Mercy and the first advance."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.game import directory
from bot.game.call import Call, Scene
from bot.game.characters import advancement
from bot.game.characters.advancement import Progress
from bot.game.characters.sheets import Shown, shown
from bot.game.records import NewcomerRecord
from bot.storage import characters
from bot.storage.actions import Action
from rules.book.profile import Stat
from rules.character import experience, rolling_up
from rules.character.experience import Purchase
from rules.character.rolling_up import Newcomer
from rules.character.sheet import Sheet
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class NewcomerPanel:
    """What a rolled character's panel is drawn from."""

    id: int
    newcomer: Newcomer
    progress: Progress
    # The sheet before the press that this panel answers.
    before: Sheet


async def _load(scene: Scene, id: int) -> tuple[Action[NewcomerRecord], Progress]:
    action = await scene.action(id, NewcomerRecord)
    character = await directory.by_id(scene, action.record.character)
    return action, await advancement.progress_of(scene, character)


async def panel(call: Call, id: int) -> NewcomerPanel:
    async with call.read() as scene:
        action, progress = await _load(scene, id)
        return NewcomerPanel(id, action.record.newcomer, progress, progress.character.sheet)


async def finished(call: Call, id: int) -> Shown:
    """The sheet to show when the panel is closed."""
    async with call.read() as scene:
        action = await scene.action(id, NewcomerRecord)
        return await shown(scene, await directory.by_id(scene, action.record.character))


def _sheet(rolled: Newcomer, purchases: list[Purchase], now: Sheet) -> Sheet:
    """The sheet that a newcomer comes to, with what has been bought and what a fight has cost since."""
    sheet, _ = rolling_up.build(rolled)
    for purchase in purchases:
        if purchase.kind == "career" or (purchase.kind == "talent" and purchase.name in sheet.talents):
            raise Refusal(f"That clashes with buying {purchase.name}. The GM's /xp refund takes a purchase back.")
        if purchase.kind == "skill" and sheet.skills.get(purchase.name, -10) + 10 != purchase.amount:
            raise Refusal(f"That clashes with buying {purchase}. The GM's /xp refund takes a purchase back.")
        sheet, _ = experience.buy(sheet, (), purchase, 0)
    harm = now.profile[Stat.W] - now.wounds
    spent = now.max_fortune - now.fortune
    in_hand = ""
    if any(weapon.name == now.in_hand for weapon in sheet.weapons):
        in_hand = now.in_hand
    return replace(
        sheet.with_wounds(sheet.wounds - harm),
        fortune=max(0, sheet.max_fortune - spent),
        in_hand=in_hand,
    )


async def _rebuild(call: Call, id: int, change: Callable[[Newcomer], Newcomer]) -> NewcomerPanel:
    """Change one of a newcomer's choices and build their sheet again, unless it has been edited since."""
    async with call.write() as scene:
        action, progress = await _load(scene, id)
        old = action.record.newcomer
        now = progress.character.sheet
        purchases = [purchase for purchase, _ in experience.standing_purchases(progress.ledger)]
        if replace(_sheet(old, purchases, now), in_hand=now.in_hand) != now:
            raise Refusal(f"{now.name} has changed since being rolled, and this would undo that. Use /character edit.")
        new = change(old)
        if purchases and new.careers != old.careers:
            raise Refusal(f"{now.name} has spent XP as {now.career}. The GM's /xp refund takes that back.")
        character = replace(progress.character, sheet=_sheet(new, purchases, now))
        await characters.save_sheets(scene.db, {character.id: character.sheet})
        await scene.amend(action, replace(action.record, newcomer=new))
        return NewcomerPanel(id, new, replace(progress, character=character), now)


async def swap(call: Call, id: int, slot: int, option: int) -> NewcomerPanel:
    """Take another option for one of the newcomer's choices."""
    return await _rebuild(call, id, lambda rolled: rolling_up.swap(rolled, slot, option))


async def ask_mercy(call: Call, id: int, stat: Stat | None) -> NewcomerPanel:
    """Use Shallya's Mercy on a characteristic, or with None on none."""
    return await _rebuild(call, id, lambda rolled: rolling_up.with_mercy(rolled, stat))


async def take_career(call: Call, id: int, number: int) -> NewcomerPanel:
    """Take one of the rolled careers.

    `number` is its place in alphabetical order, so that pressing twice does not switch back.
    """

    def change(rolled: Newcomer) -> Newcomer:
        names = sorted(career.name for career in rolled.careers)
        if names.index(rolled.careers[0].name) == number:
            return rolled
        return rolling_up.in_other_career(rolled)

    return await _rebuild(call, id, change)


async def buy(call: Call, id: int, entries: int, what: str) -> NewcomerPanel:
    """Buy an advance from the panel."""
    before = await panel(call, id)
    after = await advancement.advance_from_menu(call, before.progress.character.id, entries, what, None)
    return replace(before, progress=after)
