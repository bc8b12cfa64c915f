"""/foe save: a foe that is typed, rolled from a career, or made from another."""

from dataclasses import dataclass, replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.characters import foes
from bot.game.characters.careers import known_careers
from bot.game.characters.foes import Dossier
from bot.game.directory import Directory, SavedFoe
from rules.book.careers import Career
from rules.book.profile import MAIN, read_values
from rules.campaign.survivors import Survivor
from rules.character import editing, people
from rules.character.editing import Typed
from rules.combat.fighter import read_traits
from rules.combat.foes import STOCK, Foe, tweak
from rules.errors import Refusal, listed, quote
from rules.text.amounts import is_amendment, is_none
from rules.text.names import Index, fold, split_brackets
from rules.text.polish import POLISH

Model = Career | SavedFoe | Foe
_MOST_NAMED = 8


@dataclass(frozen=True, slots=True)
class _Made:
    """A foe that is ready to be saved, and the one that it is an adjustment of."""

    foe: Foe
    adjusts: Foe | None = None


async def save(call: Call, like: str | None, typed: Typed, traits: str | None) -> Dossier:
    """Make a foe, and keep it at this table."""
    async with call.write() as scene:
        await access.act_as_gm(scene, "save a foe")
        everyone = await Directory.load(scene)
        if like:
            made = await _made_like(everyone, like, typed)
        else:
            made = await _typed_or_adjusted(everyone, typed)
        foe = replace(made.foe, traits=read_traits(traits or "", made.foe.traits))
        undo, replaced = await foes.keep(scene, [foe])
        if replaced and not made.adjusts:
            call.note("This replaces the foe that had that name.")
        elif not replaced and STOCK.exact(foe.sheet.name):
            call.note("For you it now stands in for the stock foe of that name. Players still get the stock one.")
        before = made.adjusts.sheet if made.adjusts else None
        return Dossier(foe, scene.settings, undo, can_be_introduced=True, before=before)


def models(saved: list[str], careers: Index[Career]) -> Index[Model]:
    """All that `like` can name. A stock foe with a career's name is also there as `Thug (foe)`."""
    shadowed = [(f"{name} (foe)", foe) for name, foe in STOCK if careers.lists(name)]
    own = [(name, SavedFoe(name)) for name in saved]
    return Index("career or foe", [*own, *careers, *STOCK, *shadowed], POLISH)


async def _made_like(everyone: Directory, like: str, typed: Typed) -> _Made:
    """Roll a person of a career, or copy a foe, and adjust that by `like`'s tweaks and by what was typed."""
    scene = everyone.scene
    careers = await known_careers(scene)
    known = models(everyone.saved_foes, careers)
    tweaks = ""
    if not known.candidates(like):
        like, tweaks = split_brackets(like)
    race, _, career = like.partition(" ")
    if not known.candidates(like) and editing.RACES.exact(race) and careers.candidates(career):
        like, typed = career, replace(typed, race=typed.race or race)
    fitting = [name for name, _ in known if fold(like) in fold(name) and not name.endswith("(foe)")]
    if known.exact(like) is None and len(fitting) > 1:
        raise Refusal(f"{quote(like)} could be {listed(fitting[:_MOST_NAMED], 'or')}. Which one?")
    model = known.find(like, "/foe list shows the foes.")
    if isinstance(model, Career):
        foe = Foe(people.roll_person(model, typed.race, careers, scene.rng), person=True)
        if STOCK.exact(model.name):
            scene.call.note(f"Rolled from the career. For the stock foe, write “{model.name} (foe)”.")
    else:
        foe = replace(await _sheet_of(scene, model), person=False)
    kind = foe.sheet.name
    foe, notes = tweak(foe, tweaks)
    scene.call.outbox.notes += notes
    foe = _adjusted(scene, foe, typed)
    if typed.name is None and foe.sheet.name == kind:
        foe = _named(everyone, foe)
    elif editing.RACES.exact(foe.sheet.race) and not STOCK.exact(foe.sheet.name):
        foe = replace(foe, person=True)
    return _Made(foe)


def _named(everyone: Directory, foe: Foe) -> Foe:
    """Give a foe a name that nobody at the table has."""
    taken = {fold(name) for name, _ in everyone.names}
    if name := people.roll_name(foe.sheet.race, taken, everyone.scene.rng):
        return replace(foe, sheet=replace(foe.sheet, name=name), person=True)
    return replace(foe, sheet=replace(foe.sheet, name=people.another_name(foe.sheet.name, taken)))


async def _typed_or_adjusted(everyone: Directory, typed: Typed) -> _Made:
    """Make a foe of a whole profile. With less than that, adjust the foe who has the name."""
    scene = everyone.scene
    if typed.name is None:
        raise Refusal("Give like, such as Innkeeper or Orc, to roll someone. Or give a name and a profile.")
    people_known = [(one.real_name, one) for one in everyone.survivors]
    saved = [(name, SavedFoe(name)) for name in everyone.saved_foes]
    persons = [(name, one) for name, one in people_known if one.person]
    known: Index[SavedFoe | Survivor | Foe] = Index("foe", [*persons, *saved, *STOCK, *people_known])
    is_whole = typed.profile is not None and set(MAIN) <= read_values(typed.profile).keys()
    model = known.exact(typed.name)
    if is_whole or (model is None and typed.profile):
        sheet, notes = editing.create(typed, scene.rng)
        scene.call.outbox.notes += notes
        return _Made(Foe(sheet))
    if model is None:
        near = known.nearest(typed.name, limit=1, cutoff=75)
        guess = f" Did you mean {near[0]}?" if near else ""
        raise Refusal(f"There is no foe of that name to change.{guess} For a new one, give like or profile too.")
    old = await _sheet_of(scene, model)
    if old.sheet.notes and typed.notes and not typed.notes.lstrip().startswith("+"):
        scene.call.note(f"A + before the notes adds to them. These replace: {old.sheet.notes}")
    return _Made(_adjusted(scene, old, replace(typed, name=None)), old)


async def _sheet_of(scene: Scene, model: SavedFoe | Survivor | Foe) -> Foe:
    """The foe that a name has found, unhurt."""
    if isinstance(model, Survivor):
        return replace(model.foe, sheet=model.foe.sheet.unhurt(), person=True)
    if isinstance(model, SavedFoe):
        return (await directory.saved_foe(scene, model.name)).alone()
    return model


def _adjusted(scene: Scene, foe: Foe, typed: Typed) -> Foe:
    """Change a foe by what was typed. Skills, talents and trappings are added to those that it has."""
    lists = {part: _as_additions(getattr(typed, part)) for part in ("skills", "talents", "trappings")}
    sheet, notes = editing.edit(foe.sheet, replace(typed, **lists))
    scene.call.outbox.notes += notes
    return replace(foe, sheet=sheet)


def _as_additions(text: str | None) -> str | None:
    if text is None or is_amendment(text) or is_none(text):
        return text
    return f"+{text}"
