"""An import over a character whom its owner has already: what of the old sheet stays, and why."""

from dataclasses import dataclass, replace

from bot.game import access, directory
from bot.game.call import Scene
from bot.game.records import ImportRecord
from bot.importer.sheet.overlay import over
from bot.importer.sheet.reading import Reading
from bot.storage import characters
from bot.storage.characters import Character
from rules.character.dealings import belongings, with_dealings_kept
from rules.character.experience import Entry, balance, earned, standing_purchases
from rules.character.sheet import Dealings, Sheet
from rules.text.names import fold

# What only play and the GM change, each with the words for it.
_THE_GMS = {
    "fortune": "Fortune",
    "conditions": "conditions",
    "dead": "being alive",
    "prisoner": "being held or free",
    "tended": "whether Heal has been tried",
    "blessed": "whether a healing blessing has been used",
    "days_rested": "the days rested",
    "insanity_tested": "the disorder tests made",
}


@dataclass(frozen=True, slots=True)
class Namesake:
    """A stored character whom an import would update."""

    character: Character
    ledger: tuple[Entry, ...]
    # Whether the importer may overwrite what is the GM's.
    may_overrule: bool
    has_a_gm: bool

    @property
    def sheet(self) -> Sheet:
        return self.character.sheet

    def _is_a_players_export(self, reading: Reading) -> bool:
        """Whether a reading is an export, brought by a player at a table that has a GM."""
        return reading.ledger is not None and self.has_a_gm and not self.may_overrule

    def left_to_the_gm(self, reading: Reading) -> dict[str, str]:
        """By field, the words for what an export would change and its importer may not."""
        if not self._is_a_players_export(reading):
            return {}
        parts = _THE_GMS.items()
        return {name: words for name, words in parts if getattr(reading.sheet, name) != getattr(self.sheet, name)}

    def under(self, reading: Reading) -> Reading:
        """Return the reading as Save would leave this character."""
        purchases = [purchase for purchase, _ in standing_purchases(self.ledger)]
        laid = over(reading, self.sheet, purchases)
        sheet = replace(laid.sheet, **{name: getattr(self.sheet, name) for name in self.left_to_the_gm(reading)})
        if self._is_a_players_export(reading):
            sheet = with_dealings_kept(sheet, self.sheet)
        fortune = min(sheet.fortune, sheet.max_fortune)
        return replace(laid, sheet=replace(sheet, fortune=fortune, dealings=self.sheet.dealings))

    def kept_from_play(self, reading: Reading) -> list[str]:
        """Name what stays as play has left it, though the text says otherwise."""
        as_typed = over(reading, replace(self.sheet, dealings=Dealings())).sheet
        kept = self.under(reading).sheet
        names = [name for name, mastery in kept.trained.items() if as_typed.trained.get(name) != mastery]
        names += [name for name in kept.talents if name not in as_typed.talents]
        names += belongings(kept) - belongings(as_typed)
        names += [f"being without {name}" for name in belongings(as_typed) - belongings(kept)]
        if kept.pennies != as_typed.pennies:
            names.append("the purse")
        return names

    def would_be_raised(self, reading: Reading) -> bool:
        """Whether an export would bring them back from the dead, and its importer may not."""
        return reading.ledger is not None and not self.may_overrule and self.sheet.dead and not reading.sheet.dead

    def would_gain_xp(self, reading: Reading) -> bool:
        """Whether an export would award or refund XP, and its importer may not."""
        if reading.ledger is None or not self._is_a_players_export(reading):
            return False
        return balance(reading.ledger) > balance(self.ledger) or earned(reading.ledger) > earned(self.ledger)


async def find(scene: Scene, record: ImportRecord) -> dict[str, Namesake]:
    """Return the owner's characters at this table that the import would update, by folded name."""
    if record.purpose != "character":
        return {}
    names = set(map(fold, record.names))
    found = {}
    for listing in await directory.listings(scene):
        is_own = listing.owner == record.owner.id and listing.table == scene.table.id
        if is_own and fold(listing.name) in names:
            ledger = tuple(await characters.read_ledger(scene.db, listing.id))
            character = await directory.by_id(scene, listing.id)
            found[fold(listing.name)] = Namesake(character, ledger, access.overrules(scene), access.has_gm(scene))
    return found
