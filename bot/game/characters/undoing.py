"""Undo of a change to sheets: an edit, a purchase, a gift or an import."""

from dataclasses import replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.characters.creation import require_free_name
from bot.game.combat.fight import Fight
from bot.game.records import Edited, EditRecord
from bot.storage import actions, characters
from bot.storage.actions import Action
from bot.storage.characters import Character
from rules.character.dealings import with_dealings_noted
from rules.character.experience import Entry, balance, standing_purchases
from rules.character.sheet import within_limits
from rules.errors import Refusal
from rules.undo.sheets import SheetChangedSince, undone

# How far back among the table's later edits the one in the way is looked for.
_LATER_EDITS = 50


class InTheWay(Refusal):
    """A later change to a sheet keeps an earlier one from being undone."""

    def __init__(self, later: EditRecord) -> None:
        super().__init__("A later change is in the way.")
        # Its `by` is empty where it came about in play, and so has no Undo of this kind.
        self.later = later


async def undo(call: Call, id: int) -> Action[EditRecord]:
    """Take an edit back, on each sheet that it changed."""
    async with call.write() as scene:
        action = await scene.action(id, EditRecord)
        access.require_editor(scene, action)
        if action.record.undone:
            raise Refusal("This has been undone.")
        if action.record.loot_of:
            await _put_loot_back(scene, action)
        reversals = []
        for number, edited in enumerate(action.record.edits):
            if number == 0 and not action.record.loot_of:
                character = await directory.by_id(scene, edited.character)
            else:
                # Whoever was given something need not be the giver's to handle.
                character = await directory.at_this_table(scene, edited.character)
            reversals.append(await take_back(scene, action.id, edited, character))
        return await scene.amend(action, replace(action.record, undone=True, reversals=tuple(reversals)))


async def _put_loot_back(scene: Scene, action: Action[EditRecord]) -> None:
    fight = await Fight.load(scene)
    encounter = fight.encounter
    if encounter.id != action.record.loot_of:
        raise Refusal("That fight is closed, so its loot cannot be put back. /purse change drops a thing.")
    fight.encounter = replace(encounter, looted={id: haul for id, haul in encounter.looted.items() if id != action.id})
    await fight.save()
    scene.call.note("It is among the loot again.")


async def take_back(scene: Scene, id: int, edited: Edited, character: Character) -> Edited:
    """Undo one character's part of an edit, and return what that has changed."""
    now = character.sheet
    try:
        sheet = within_limits(undone(now, edited.before, edited.after))
    except SheetChangedSince as clash:
        raise InTheWay(await _later_change(scene, id, edited, character, clash)) from None
    if edited.before.dealings != edited.after.dealings:
        sheet = with_dealings_noted(now, sheet)
    if sheet.name != character.name:
        require_free_name(sheet.name, await directory.listings(scene, character.owner), character.id)
    await characters.save_sheets(scene.db, {character.id: sheet})
    ledgers = None
    if edited.ledgers:
        ledgers = await _put_ledger_back(scene, character, *edited.ledgers)
    return Edited(character.id, character.owner, now, sheet, ledgers)


async def _put_ledger_back(
    scene: Scene, character: Character, before: tuple[Entry, ...], after: tuple[Entry, ...]
) -> tuple[tuple[Entry, ...], tuple[Entry, ...]]:
    """Put back the XP ledger that an import replaced, with the awards since. Returns it before and after that."""
    now = tuple(await characters.read_ledger(scene.db, character.id))
    since = now[len(after) :]
    if now[: len(after)] != after:
        raise Refusal(f"A later import has replaced {character.name}'s XP, and is in the way. Undo that first.")
    if bought := standing_purchases(since):
        purchase, _ = bought[-1]
        raise Refusal(f"{character.name} has bought {purchase} since, which is in the way. The GM can /xp refund it.")
    if standing_purchases(now) != standing_purchases(after):
        raise Refusal(f"A purchase of {character.name}'s has been refunded since, which is in the way.")
    restored = (*before, *(entry for entry in since if not entry.purchase))
    if balance(restored) < 0:
        raise Refusal(f"XP has been taken from {character.name} since, which is in the way: it would go below 0.")
    await characters.replace_ledger(scene.db, character.id, restored)
    return now, restored


async def _later_change(
    scene: Scene, id: int, edited: Edited, character: Character, clash: SheetChangedSince
) -> EditRecord:
    """Find the newest edit that has changed the part in the way. Without one, return that change alone."""
    for later in await actions.since(scene.db, scene.guild, scene.table.id, id, EditRecord, _LATER_EDITS):
        own = (each for each in later.record.edits if each.character == character.id)
        if not later.record.undone and any(clash.is_changed(each.before, each.after) for each in own):
            return later.record
    then = replace(character.sheet, **{clash.field: getattr(edited.after, clash.field)})
    return EditRecord("", (Edited(character.id, character.owner, then, character.sheet),))
