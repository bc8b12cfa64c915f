"""/xp award, and its Undo."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.reasons import read_reason
from bot.game.records import AwardRecord
from bot.storage import characters, journal
from bot.storage.characters import Character
from rules.campaign.journal import Line
from rules.character.experience import MAX_AWARD, Entry, balance
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class Awarded:
    """An entry, each receiver's name with their XP after it, and the id for Undo, or 0."""

    entry: Entry
    balances: list[tuple[str, int]]
    undo: int = 0


async def award(call: Call, amount: int, who: str | None, reason: str | None) -> Awarded:
    """Give XP to those named, or to the party."""
    if not 0 < abs(amount) <= MAX_AWARD:
        raise Refusal(f"An award is 1 to {MAX_AWARD:,} XP, or a negative amount to correct one.")
    entry = Entry(amount, read_reason(reason))
    async with call.write() as scene:
        await access.act_as_gm(scene, "award XP")
        line = Line("xp", number=amount)
        if entry.reason:
            line = replace(line, words=entry.reason, author=scene.user)
        receivers = await directory.handled(scene, who or directory.PARTY)
        lines = [line]
        if who and not directory.means_party(who):
            lines = [replace(line, names=(one.name,), owner=one.owner) for one in receivers]
        balances = await _enter(scene, receivers, entry)
        record = AwardRecord(entry, {one.id: one.owner for one in receivers}, await scene.tell(*lines))
        return Awarded(entry, balances, (await scene.begin(record)).id)


async def _enter(scene: Scene, receivers: Sequence[Character], entry: Entry) -> list[tuple[str, int]]:
    balances = []
    ledgers = await characters.read_ledgers(scene.db, [character.id for character in receivers])
    for character, ledger in zip(receivers, ledgers, strict=True):
        if balance(ledger) + entry.amount < 0:
            raise Refusal(f"{character.name} has only {balance(ledger)} XP. /xp refund takes a purchase back.")
        await characters.append_ledger(scene.db, character.id, len(ledger), [entry])
        balances.append((character.name, balance(ledger) + entry.amount))
    return balances


async def undo(call: Call, id: int) -> Awarded:
    """Take an award back, by an opposite entry in each ledger."""
    async with call.write() as scene:
        access.require_gm(scene, "undo")
        action = await scene.action(id, AwardRecord)
        record = action.record
        if record.undone:
            raise Refusal("This has been undone.")
        entry = replace(record.entry, amount=-record.entry.amount)
        balances = await _enter(scene, await characters.by_ids(scene.db, scene.guild, record.receivers), entry)
        await journal.strike_out(scene.db, scene.guild, scene.table.id, record.told)
        await scene.amend(action, replace(record, undone=True))
        return Awarded(entry, balances)
