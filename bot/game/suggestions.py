"""What autocomplete offers. It names only what the caller could use."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from bot.game import access, directory
from bot.game.call import Call, Scene, read_unless_dm
from bot.game.characters import new_foes
from bot.game.characters.careers import known_careers, own_names
from bot.game.combat.fight import Fight
from bot.game.directory import Directory
from bot.game.rolling.asking import may_be_list
from bot.game.table import prisoners
from bot.storage.characters import Listing
from rules.book.careers import plan
from rules.book.conditions import BOOK
from rules.book.diseases import DISEASES
from rules.book.profile import FULL_NAMES, Stat
from rules.book.skills import OTHER_NAMES
from rules.book.weapons import Kind
from rules.character import experience
from rules.character.career_choices import choices_in, on_offer
from rules.character.gear import possessions
from rules.character.sheet import Sheet
from rules.checks import typed_tests
from rules.checks.fear import Trial
from rules.checks.qualifiers import split_qualifiers
from rules.combat.foes import STOCK
from rules.combat.hands import usable
from rules.combat.magic import own_spells
from rules.combat.magic import spells as spell_names
from rules.errors import Refusal
from rules.text.amounts import MINUS
from rules.text.names import Index, OtherNames, fold
from rules.text.polish import POLISH

_LAST_ENTRY = re.compile(rf"(?is)(.*(?:[,;&]|\band\b))?(\s*(?:\+|{MINUS}|\d+\s*[x×]?\s)?\s*)(.*)")
# What may follow a name in a list: a count, as in `goblin x3`, or a mastery, as in `Dodge Blow +20`.
_AFTER_NAME = re.compile(r"(?i)(?<=\S)(?:\s+x\s*\d+|\s*×\s*\d*|\s*\+\s*\d+%?|\s+\+)\s*$")


def among(names: Iterable[str], typed: str, other_names: OtherNames | None = None) -> list[str]:
    """Those of `names` that fit what was typed."""
    return Index("", ((name, name) for name in names), other_names).suggest(typed)


def in_list(index: Index[Any], typed: str) -> list[str]:
    """Complete the last entry of a list, and keep all that came before it."""
    match = _LAST_ENTRY.fullmatch(typed)
    assert match
    earlier, sign_or_count, entry = match.groups("")
    if typed.count("(") > typed.count(")") or "(" in entry:
        return [typed]
    after = ""
    if (tail := _AFTER_NAME.search(entry)) and index.exact(entry) is None:
        entry = entry[: tail.start()]
        after = tail[0]
    return [f"{earlier}{sign_or_count}{name}{after}" for name in index.suggest(entry)]


def keeping(typed: str, offered: list[str]) -> list[str]:
    """Put what was typed first, if the first suggestion would drop a number, a bracket or a word of it.

    Enter takes the first choice.
    """
    if not offered or fold(typed) in fold(offered[0]):
        return offered
    first = offered[0]
    drops_number = not set(re.findall(r"\d+", typed)) <= set(re.findall(r"\d+", first))
    drops_word = len(typed.split()) > len(first.split())
    drops_bracket = any(fold(inside) not in fold(first) for inside in re.findall(r"\(([^()]*)", typed))
    if drops_number or drops_word or drops_bracket:
        return [typed, *offered]
    return offered


async def _directory(scene: Scene) -> Directory:
    return await Directory.load(scene, (await Fight.load(scene)).encounter)


async def _sheet(scene: Scene | None, name: str | None) -> Sheet | None:
    """The sheet of whoever the caller would act for, if there is one."""
    if scene is None:
        return None
    with suppress(Refusal):
        if not name:
            return (await directory.character(scene, None)).sheet
        everyone = await _directory(scene)
        return (await everyone.actor(name)).sheet
    return None


def _full_names(index: Index[Any], names: Iterable[str]) -> list[str]:
    """Spell characteristics out, so that Ag and Agility are one suggestion."""
    full = []
    for name in names:
        found = index[name]
        if isinstance(found, Stat):
            full.append(FULL_NAMES[found])
        else:
            full.append(name)
    return list(dict.fromkeys(full))


@lru_cache(maxsize=64)
def _with_trials(testable: Index[Any]) -> Index[Any]:
    """Add the tests of nerve to an index. It is cached, as each key that is pressed asks for it again."""
    return Index("", [*testable, *((trial.value, trial) for trial in Trial)], POLISH)


async def rollable(call: Call, typed: str, character: str | None, *, or_spell: bool = False) -> list[str]:
    """Skills, characteristics and tests of nerve, each with whatever was typed after its name."""
    async with read_unless_dm(call) as scene:
        sheet = await _sheet(scene, character)
    index = _with_trials(typed_tests.testable(sheet))
    if or_spell:
        index = Index("", [*index, *spell_names(sheet)], POLISH)
    name, _ = split_qualifiers(typed)
    if not typed.startswith(name):
        return [typed]
    meanings = [meaning for meaning in OTHER_NAMES.exact(name) or () if index.exact(meaning)]
    qualifiers = typed[len(name) :].rstrip()
    return [full + qualifiers for full in _full_names(index, [*meanings, *index.suggest(name)])]


async def spells(call: Call, typed: str, character: str | None) -> list[str]:
    """The spells that a character knows, and for the GM every listed one too."""
    async with read_unless_dm(call) as scene:
        sheet = await _sheet(scene, character)
    if scene and access.overrules(scene):
        return spell_names(sheet).suggest(typed)
    return among((spell.name for spell in own_spells(sheet)), typed)


async def weapons(call: Call, typed: str, character: str | None, *, spells: bool) -> list[str]:
    """The weapons that a character can use, and with `spells` their spells too."""
    async with call.read() as scene:
        sheet = await _sheet(scene, character)
    if sheet is None:
        return []
    return among((w.name for w in usable(sheet) if spells or w.kind is not Kind.SPELL), typed, POLISH)


async def characters(call: Call, typed: str, *, many: bool = False) -> list[str]:
    """The characters that the caller may handle. With `many`, the GM is offered the party and lists too."""
    async with call.read() as scene:
        names = [listing.name for listing in await directory.listings(scene) if access.handles(scene, listing)]
    if many and access.acts_for_anyone(scene):
        names.append(directory.PARTY)
        if _is_list(typed, names):
            return in_list(Index("", [(name, name) for name in names]), typed)
    return among(names, typed)


async def actors(call: Call, typed: str, *, party: bool = False) -> list[str]:
    """Those whom the caller may act for. With `party`, the GM is offered the party and lists too."""
    async with call.read() as scene:
        if not access.acts_for_anyone(scene):
            here = [listing for listing in await directory.listings(scene) if listing.table == scene.table.id]
            return among((listing.name for listing in here if access.owns(scene, listing)), typed)
        names = [name for name, _ in (await _directory(scene)).names]
    if party:
        names.insert(0, directory.PARTY)
        if _is_list(typed, names):
            return in_list(Index("", [(name, name) for name in names]), typed)
    return among(names, typed)


def _is_list(typed: str, names: list[str]) -> bool:
    """Whether what was typed is a list, and not the start of one name with a comma or an “and” in it."""
    if not may_be_list(typed):
        return False
    return not any(fold(name).startswith(fold(typed)) for name in names if may_be_list(name))


async def anyone(call: Call, typed: str, *, many: bool = False) -> list[str]:
    """Everyone whom the caller can name. With `many`, what was typed is a list."""
    async with call.read() as scene:
        names = (await _directory(scene)).names
    if many:
        return in_list(names, typed)
    return names.suggest(typed)


async def fighters(call: Call, typed: str) -> list[str]:
    """Those in the channel's fight, and for the GM its unseen foes."""
    async with call.read() as scene:
        encounter = (await Fight.load(scene)).encounter
    names = [(fighter.name, fighter) for fighter in (*encounter.rematch, *encounter.fighters)]
    if access.sees_foes(scene):
        names += [(f"{foe.name} (unseen)", foe) for foe in encounter.unseen]
    return in_list(Index("", names), typed)


async def hidden(call: Call, typed: str) -> list[str]:
    """The foes who are unseen or disguised, for the GM alone."""
    async with call.read() as scene:
        if not access.sees_foes(scene):
            return []
        encounter = (await Fight.load(scene)).encounter
    foes = [*encounter.unseen, *(fighter for fighter in encounter.fighters if fighter.true_name)]
    return in_list(Index("", [(foe.name, foe) for foe in foes]), typed)


async def left_at_the_table(call: Call, typed: str, *, held: bool) -> list[str]:
    """The foes from earlier fights, or with `held` the prisoners of both sides."""
    people = await prisoners.show(call)
    offered = people.prisoners if held else people.foes
    return in_list(Index("", [(one.name, one) for one in offered]), typed)


async def present(call: Call, typed: str) -> list[str]:
    """Those in the fight, the table's characters and the party, as a list."""
    async with call.read() as scene:
        everyone = await _directory(scene)
    names = [*(fighter.name for fighter in everyone.fighters.values()), *everyone.character_names]
    return in_list(Index("", [(name, name) for name in (*names, directory.PARTY)]), typed)


async def conditions(call: Call, typed: str, who: str | None) -> list[str]:
    """The conditions that someone has, then the book's.

    If none fits, what was typed: it may be the GM's own, or say how long it lasts.
    """
    async with call.read() as scene:
        sheet = await _sheet(scene, who)
    known = [*BOOK, *(name for name, _ in DISEASES)]
    if sheet:
        known = [condition.name for condition in sheet.conditions] + known
    matching = [name for name in dict.fromkeys(known) if fold(name).startswith(fold(typed))]
    return matching or [typed]


async def recruits(call: Call, typed: str, *, foes_first: bool) -> list[str]:
    """The characters and foes who could join a fight."""
    async with call.read() as scene:
        everyone = await Directory.load(scene)
    characters = [(name, found) for name, found in everyone.names if isinstance(found, Listing)]
    foes = [(name, found) for name, found in everyone.names if not isinstance(found, Listing)]
    if foes_first:
        return in_list(Index("", [*foes, *characters]), typed)
    return in_list(Index("", [*characters, *foes]), typed)


async def foes(call: Call, typed: str, *, stock: bool) -> list[str]:
    """The saved foes. With `stock` the stock ones too, and for the GM those whom the table keeps."""
    async with call.read() as scene:
        everyone = await Directory.load(scene)
    if not stock:
        return among(everyone.saved_foes, typed)
    kept = [one.real_name for one in everyone.survivors if access.sees_foes(scene)]
    return among([*everyone.saved_foes, *kept, *(name for name, _ in STOCK)], typed)


async def models(call: Call, typed: str) -> list[str]:
    """The careers and the foes that a new foe can be like."""
    async with call.read() as scene:
        return new_foes.models(await directory.saved_foe_names(scene), await known_careers(scene)).suggest(typed)


async def careers(call: Call, typed: str, character: str | None) -> list[str]:
    """The known careers, with the character's exits first."""
    async with call.read() as scene:
        known = await known_careers(scene)
        sheet = await _sheet(scene, character)
    names = known.suggest(typed)
    if sheet and (current := known.exact(sheet.career)):
        return sorted(names, key=lambda name: not current.leads_to(known[name]))
    return names


async def imported_careers(call: Call, typed: str) -> list[str]:
    async with call.read() as scene:
        return among(await own_names(scene), typed)


async def purchases(call: Call, typed: str, character: str | None) -> list[str]:
    """What a character could buy with XP, with their career's offers first."""
    async with call.read() as scene:
        sheet = await _sheet(scene, character)
        if sheet is None:
            return []
        career = (await known_careers(scene, sheet)).exact(sheet.career)
    offer = []
    own = []
    if career:
        offer = plan(career, scene.settings).on_offer(sheet.advances)
        own = [FULL_NAMES[stat] for stat in offer]
        own += on_offer(choices_in(career.skills), sheet.skills)
        own += on_offer(choices_in(career.talents), sheet.talents)
    index = experience.buyable(sheet)
    barred = [stat for stat in Stat if stat not in offer]
    names = [name for name in index.suggest(typed) if name not in sheet.talents and index[name] not in barred]
    return list(dict.fromkeys([*among(own, typed, POLISH), *_full_names(index, names)]))


async def gifts(call: Call, typed: str, character: str | None) -> list[str]:
    """A possession, and once ` to` is typed, someone to give it to."""
    async with call.read() as scene:
        sheet = await _sheet(scene, character)
        here = [listing.name for listing in await directory.listings(scene) if listing.table == scene.table.id]
    if sheet is None:
        return []
    if addressed := re.fullmatch(r"(?is)(.+) to\b(.*)", typed):
        return [f"{addressed[1]} to {name}" for name in among(here, addressed[2]) if name != sheet.name]
    return [f"{name} to " for name in possessions(sheet).suggest(typed)]
