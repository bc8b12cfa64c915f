"""/advance and /xp refund: spending XP, and taking a purchase back."""

from dataclasses import dataclass, replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.characters.careers import known_careers, require_may_gain
from bot.storage import characters
from bot.storage.characters import Character
from rules.book.careers import AdvancePlan, Career, exits, plan
from rules.campaign.journal import Kind, Line
from rules.character import experience
from rules.character.career_choices import Choice
from rules.character.experience import COST, Entry, Purchase, balance
from rules.character.remarks import notes_on_gains
from rules.character.sheet import Sheet, require_alive
from rules.errors import Refusal, listed
from rules.settings import Settings
from rules.text.names import Index


@dataclass(frozen=True, slots=True)
class Progress:
    """A character's place in their career."""

    character: Character
    ledger: list[Entry]
    careers: Index[Career]
    settings: Settings

    @property
    def career(self) -> Career | None:
        return self.careers.exact(self.character.sheet.career)

    @property
    def plan(self) -> AdvancePlan | None:
        if self.career is None:
            return None
        return plan(self.career, self.settings)

    @property
    def exits(self) -> list[Career]:
        if self.career is None:
            return []
        return exits(self.career, self.careers)

    @property
    def to_learn(self) -> list[Choice]:
        """What the table's rules want learnt before this career is left."""
        if self.career is None or self.settings.leaving == "house":
            return []
        return experience.still_to_learn(self.character.sheet, self.career)

    @property
    def xp(self) -> int:
        return balance(self.ledger)


async def progress_of(scene: Scene, character: Character) -> Progress:
    """Load a character's ledger and careers. A sheet that lists no advances is given its earlier careers'."""
    ledger = await characters.read_ledger(scene.db, character.id)
    sheet = character.sheet
    known = await known_careers(scene, sheet)
    moves = [purchase for purchase, cost in experience.standing_purchases(ledger) if purchase.kind == "career" and cost]
    # Someone who arrived with a history, and said nothing of its advances, must not buy them all again.
    arrived_with = sheet.careers[: max(0, len(sheet.careers) - len(moves) - 1)]
    earlier = [career for name in arrived_with if (career := known.exact(name))]
    if not sheet.advances and (assumed := experience.earlier_advances(sheet, earlier)):
        character = replace(character, sheet=replace(sheet, advances=assumed))
        scene.call.note(
            f"Which advances does {sheet.name} own? The sheet does not say, so those of "
            f"{listed(career.name for career in earlier)} count. /character edit advances: corrects that."
        )
    return Progress(character, ledger, known, scene.settings)


async def _enter(scene: Scene, before: Progress, sheet: Sheet, entry: Entry) -> Progress:
    """Store a sheet with the ledger entry that changed it. A change of career goes in the journal too."""
    character = replace(before.character, sheet=sheet)
    await characters.save_sheets(scene.db, {character.id: sheet})
    await characters.append_ledger(scene.db, character.id, len(before.ledger), [entry])
    if entry.purchase and entry.purchase.kind == "career":
        kind: Kind = "career_undone" if entry.cause == "refund" else "career"
        await scene.tell(Line(kind, (character.name,), words=entry.purchase.name, owner=character.owner))
    return replace(before, character=character, ledger=[*before.ledger, entry])


async def progress(call: Call, name: str | None) -> Progress:
    async with call.read() as scene:
        return await progress_of(scene, await directory.character(scene, name))


async def progress_by_id(call: Call, id: int) -> Progress:
    async with call.read() as scene:
        return await progress_of(scene, await directory.by_id(scene, id))


async def advance(call: Call, name: str | None, buy: str | None, career: str | None) -> Progress:
    """Buy an advance, or move to another career."""
    if buy and career:
        raise Refusal("Give buy or career, not both: each is a purchase of its own.")
    async with call.write() as scene:
        before = await progress_of(scene, await directory.character(scene, name))
        return await _purchase(scene, before, buy, career)


async def advance_from_menu(call: Call, id: int, entries: int, buy: str | None, career: str | None) -> Progress:
    """Make a purchase that was picked from a menu.

    `entries` is the ledger's length when the menu was drawn, so that one choice never buys twice.
    """
    async with call.write() as scene:
        character = await directory.by_id(scene, id)
        before = await progress_of(scene, character)
        if len(before.ledger) != entries or character.table != scene.table.id:
            raise Refusal(f"{character.name} has changed since this menu was drawn. Run /advance again.")
        return await _purchase(scene, before, buy, career)


async def _purchase(scene: Scene, before: Progress, buy: str | None, career: str | None) -> Progress:
    sheet = before.character.sheet
    require_alive(sheet)
    if career is None:
        purchase = experience.choose(buy or "", sheet, before.plan)
        cost = COST
        if purchase.kind == "talent":
            await require_may_gain(scene, sheet, [purchase.name])
    else:
        goal = before.careers.find(career)
        _require_free_to_move(scene, before, goal)
        purchase = Purchase("career", goal.name)
        # Nobody pays for their first career.
        cost = experience.move_cost(before.career, goal) if sheet.career else 0
    sheet, entry = experience.buy(sheet, before.ledger, purchase, cost)
    scene.call.outbox.notes += notes_on_gains(before.character.sheet, sheet)
    return await _enter(scene, before, sheet, entry)


def _require_free_to_move(scene: Scene, before: Progress, goal: Career) -> None:
    """Refuse a change of career that the rules bar, unless the GM makes it."""
    sheet = before.character.sheet
    if goal.name == sheet.career:
        raise Refusal(f"{sheet.name} is in that career already.")
    by_the_book = scene.settings.leaving == "book"
    if obstacle := experience.obstacle(sheet, before.career, before.plan, goal, by_the_book=by_the_book):
        if not access.overrules(scene):
            raise Refusal(f"{obstacle}. The GM can allow the move by running /advance for them.")
        scene.call.note(f"{obstacle}, but the GM allows the move.")


async def refund(call: Call, name: str | None) -> Progress:
    """Take back a character's last purchase."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "refund a purchase")
        before = await progress_of(scene, await directory.character(scene, name))
        sheet, entry = experience.refund(before.character.sheet, before.ledger)
        return await _enter(scene, before, sheet, entry)
