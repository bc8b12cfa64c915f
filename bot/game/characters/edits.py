"""Changing sheets so that the reply can say what changed, and the change can be undone."""

from dataclasses import replace

from bot.game import access, asides, directory
from bot.game.call import Call, Scene
from bot.game.characters.careers import in_career, known_careers, require_may_gain
from bot.game.characters.creation import require_free_name
from bot.game.records import Edited, EditRecord
from bot.storage import characters
from bot.storage.actions import Action
from bot.storage.characters import Character
from rules.book.talents import TalentEffect, bonuses
from rules.character import editing, starting_kit
from rules.character.editing import Typed
from rules.character.remarks import notes_on_gains
from rules.character.sheet import Sheet, require_alive, within_limits
from rules.errors import Refusal, listed, quote
from rules.text.amounts import Signed, read_integer


async def apply(scene: Scene, *changes: tuple[Character, Sheet], loot_of: int = 0) -> Action[EditRecord]:
    """Store each character's new sheet. An edit that changes nothing is not kept, and has id 0."""
    edits = tuple(Edited(character.id, character.owner, character.sheet, sheet) for character, sheet in changes)
    record = EditRecord(scene.call.caller.name, edits, loot_of=loot_of)
    if all(edit.before == edit.after for edit in edits):
        return Action(0, scene.user, record)
    for edit in edits:
        scene.call.outbox.notes += notes_on_gains(edit.before, edit.after)
    await characters.save_sheets(scene.db, {edit.character: within_limits(edit.after) for edit in edits})
    return await scene.begin(record)


async def change(
    call: Call, name: str | None, typed: Typed, career: str | None, dead: bool | None, fortune: str | None = None
) -> Action[EditRecord]:
    """Make the changes of a /character edit."""
    if typed == Typed() and career is None and dead is None and fortune is None:
        raise Refusal("Say what to change, such as profile: WS 45 or skills: +Swim.")
    asides.reasons_for_money(call, typed.trappings or "")
    asides.notes(call, typed.notes)
    async with call.write() as scene:
        character = await directory.character(scene, name)
        sheet, notes = editing.edit(character.sheet, typed)
        call.outbox.notes += notes
        if typed.name is not None:
            require_free_name(sheet.name, await directory.listings(scene, character.owner), character.id)
        if typed.profile is None:
            _note_gains(call, character.sheet, sheet)
        if dead is not None:
            access.require_gm(scene, "declare a character dead or alive")
            sheet = replace(sheet, dead=dead)
        if fortune is not None:
            access.require_gm(scene, "set or award Fortune")
            sheet = _with_fortune(sheet, fortune)
        sheet = await in_career(scene, sheet, career)
        await require_may_gain(scene, sheet, [new for new in sheet.talents if not character.sheet.has_talent(new)])
        return await apply(scene, (character, sheet))


def _with_fortune(sheet: Sheet, text: str) -> Sheet:
    """Set a sheet's Fortune to a typed number, or change it by one with a sign."""
    typed = read_integer(text)
    if typed is None:
        raise Refusal(f"{quote(text)} is no Fortune. Give a number to set it, or +1 to award a point.")
    fortune = int(typed)
    if isinstance(typed, Signed):
        fortune += sheet.fortune
    if not 0 <= fortune <= sheet.max_fortune:
        raise Refusal(
            f"{sheet.name} has {sheet.fortune} Fortune, and their Fate allows 0 to {sheet.max_fortune}, not {fortune}."
        )
    return replace(sheet, fortune=fortune)


def _note_gains(call: Call, before: Sheet, after: Sheet) -> None:
    """Say that a talent which was just added has not raised the profile.

    A typed profile is taken to include its talents.
    """
    old = bonuses(before.talents, TalentEffect.PROFILE)
    if new := [bonus for bonus in bonuses(after.talents, TalentEffect.PROFILE) if bonus not in old]:
        gains = ", ".join(f"{bonus.subject} +{bonus.amount}" for bonus in new)
        call.note(
            f"The profile is taken to include {listed(bonus.talent for bonus in new)} already. "
            f"If it does not: /character edit profile: {gains}."
        )


async def add_kit(call: Call, id: int) -> Action[EditRecord]:
    """Give a typed or pasted sheet what it lacks of its race's and its career's lists."""
    async with call.write() as scene:
        character = await directory.by_id(scene, id)
        sheet = character.sheet
        require_alive(sheet)
        if sheet.has_kit:
            raise Refusal(f"{sheet.name} has had their kit already.")
        career = (await known_careers(scene, sheet)).exact(sheet.career)
        if career is None or not (career.skills or career.talents or career.trappings):
            raise Refusal(f"The bot has no lists for {sheet.name}'s career. /character edit adds things by hand.")
        after = starting_kit.complete(sheet, career, scene.rng)
        _note_gains(call, sheet, after)
        if any(sheet.armour.values()):
            call.note("The armour on the sheet stands, and the kit's is not added to it.")
        return await apply(scene, (character, after))
