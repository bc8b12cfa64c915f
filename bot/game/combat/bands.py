"""/encounter save: the foes of a fight, kept under one name."""

from bot.game import access
from bot.game.call import Call
from bot.game.characters import foes
from bot.game.characters.foes import Dossier
from bot.game.combat.fight import Fight
from bot.game.combat.recruits import means_captors
from bot.game.directory import Directory
from rules.campaign.bands import band_of
from rules.character.sheet import Sheet
from rules.combat.fighter import Side
from rules.combat.foes import STOCK, Foe
from rules.errors import Refusal, listed
from rules.text.names import Index, by_kind, valid_name


async def save(call: Call, name: str) -> Dossier:
    """Keep the foes of the channel's encounter among the saved foes."""
    name = valid_name(name)
    async with call.write() as scene:
        await access.act_as_gm(scene, "save an encounter")
        encounter = (await Fight.existing(scene)).encounter
        band = band_of(encounter)
        if not band:
            raise Refusal("This encounter has no foes to save. /encounter add brings them in.")
        taken = [*(await Directory.load(scene)).taken_names, *(member.fighter.name for member in band)]
        if means_captors(name) or STOCK.exact(name) or Index("", [(each, each) for each in taken]).exact(name):
            raise Refusal(f"In a list of foes, {name} means someone already. Take a name such as Mill ambush.")
        foe = Foe(Sheet(name), band=band)
        undo, replaced = await foes.keep(scene, [foe])
        if replaced:
            call.note("This replaces what was saved under that name.")
        everyone = (*encounter.fighters, *encounter.unseen)
        if allies := [f.name for f in everyone if f.side is Side.PARTY and not f.is_character]:
            call.note(f"Allies are not saved with it: {listed(by_kind(allies))}.")
        if encounter.stage != "open":
            call.note("They are saved as they came to this fight, without what it has done to them.")
        return Dossier(foe, scene.settings, undo)
