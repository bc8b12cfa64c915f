"""Putting each entry on the list that it belongs to, and under the name that the bot knows it by."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.importer.block import Block
from bot.importer.doubts import Doubt, DoubtKind, Excerpt
from bot.importer.entries import offers_choice, read_weapon_entry, split_entries, split_trappings, split_weapons
from bot.importer.weapon_words import weapon_in_english
from bot.importer.words import CARRIED, LOOSE, HeadedText
from bot.importer.worn import is_armour
from rules.book.skills import SKILLS, TALENTS, skill_named, talent_named
from rules.book.typed_armour import piece_named, unwrapped
from rules.book.weapons import Kind
from rules.character.wares import read_count
from rules.combat.fighter import TRAITS
from rules.errors import Refusal
from rules.text.names import fold, split_brackets

_AFTER_NAME = re.compile(r"[(+\d]")
_PUT_AWAY = re.compile(r"(?i)\((?:not worn|unworn|carried|stowed|spare|in (?:\w+ )?(?:back)?pack)\)")
_ENDING = re.compile(r"(?:ations?|ions?|ments?|ing|ers?|ate|e|s)$")
# Far past what any list may hold, so the sheet will be refused: the rest would only cost time.
_MOST_ENTRIES = 400


def _root(name: str) -> str:
    """A name without its ending: the same for Intimidate and Intimidation, and for Swim and Swimming."""
    return re.sub(r"(.)\1$", r"\1", _ENDING.sub("", fold(name)))


# Each root's listed name, and the list that it is on.
_BY_ROOT = {_root(name): (name, "skills") for name, _ in SKILLS}
_BY_ROOT |= {_root(name): (name, "talents") for name, _ in TALENTS}
_BY_ROOT |= dict.fromkeys(map(_root, ("Specialist Weapon", "SWG")), ("Specialist Weapon Group", "talents"))


def _listed_under(name: str) -> str | None:
    if skill_named(name):
        return "skills"
    if talent_named(name):
        return "talents"
    return None


def _is_weapon(entry: str) -> bool:
    try:
        return read_weapon_entry(entry).kind is not Kind.UNKNOWN
    except Refusal:
        return False


def _place_of_loose(entry: str, name: str) -> str | None:
    """The list that an entry with no heading belongs on, if any."""
    if TRAITS.exact(entry):
        return "traits"
    if is_armour(entry):
        return "armour"
    if _is_weapon(entry):
        return "weapons"
    return _listed_under(name)


def _name_in(entry: str) -> str:
    return _AFTER_NAME.split(entry, maxsplit=1)[0].strip()


def _sorted_traits(text: str) -> list[HeadedText]:
    """Each entry as a trait or as a talent, since other tools call a creature's talents its traits."""
    entries = split_entries(text)[:_MOST_ENTRIES]
    if text and not entries:
        entries = [text]
    found = []
    for entry in entries:
        if not TRAITS.exact(entry) and talent_named(entry):
            found.append(HeadedText("talents", "traits", entry))
        else:
            found.append(HeadedText("traits", "traits", entry))
    return found


def _sorted_entry(entry: str, heading: str, renamed: list[Excerpt]) -> HeadedText:
    """A skill or a talent on its own list. A near name gives way to the listed one, and is added to `renamed`."""
    name = _name_in(entry)
    place = _listed_under(name)
    if place is None and len(name) > 2 and _root(name) in _BY_ROOT:
        listed, place = _BY_ROOT[_root(name)]
        renamed.append(Excerpt(name, listed))
        entry = listed + entry[len(name) :]
    return HeadedText(place or heading, heading, entry)


def sort_entries(block: Block, doubts: list[Doubt]) -> None:
    """Move each skill, talent and trait to its own list, and find a list for what follows a profile."""
    kept = [found for found in block.headed_texts if found.heading not in ("skills", "talents", "traits", LOOSE)]
    kept += _sorted_traits(block.text("traits"))
    renamed: list[Excerpt] = []
    for heading in ("skills", "talents", LOOSE):
        text = re.sub(r"(?i)\bread (?:and|&) write\b", "Read/Write", block.text(heading))
        entries = split_entries(text)
        if heading != LOOSE and offers_choice(text):
            doubts.append(Doubt(DoubtKind.CHOICE))
        if text and not entries:
            # “None” says that there are none.
            kept.append(HeadedText(heading, heading, text))
        for entry in entries[:_MOST_ENTRIES]:
            if heading != LOOSE:
                kept.append(_sorted_entry(entry, heading, renamed))
            elif place := _place_of_loose(entry, _name_in(entry)):
                kept.append(HeadedText(place, heading, entry))
    block.headed_texts = kept
    if renamed:
        doubts.append(Doubt(DoubtKind.READ_AS, tuple(renamed)))


def _take_out(block: Block, heading: str, fits: Callable[[str], bool]) -> list[str]:
    """Remove the entries that fit from a list, and return them. A list with none stays as it was written."""
    split = split_trappings if heading == "trappings" else split_entries
    taken = []
    for at, found in enumerate(block.headed_texts):
        if found.heading != heading or found.word == CARRIED:
            continue
        entries = split(found.text)
        if fitting := [entry for entry in entries[:_MOST_ENTRIES] if fits(entry)]:
            taken += fitting
            moved = set(fitting)
            rest = [entry for entry in entries if entry not in moved]
            block.headed_texts[at] = replace(found, text=", ".join(rest))
    return taken


def _is_listed_weapon(entry: str) -> bool:
    """Whether an entry is a weapon by its name alone: in `Torch (3)` the number is no damage."""
    name = split_brackets(entry)[0]
    return _is_weapon(name) and read_weapon_entry(name).kind is not Kind.SPELL


def _is_piece(entry: str) -> bool:
    return all(map(piece_named, unwrapped(entry)))


def _has_count(entry: str) -> bool:
    _, count = read_count(entry)
    return bool(count)


def sort_gear(block: Block, doubts: list[Doubt]) -> None:
    """Move weapons and armour to their own lists. Among the trappings they stay, unless there is no such list."""
    if offers_choice(block.text("weapons")):
        doubts.append(Doubt(DoubtKind.CHOICE))
    for entry in _take_out(block, "armour", lambda entry: bool(_PUT_AWAY.search(entry))):
        block.headed_texts.append(HeadedText("trappings", CARRIED, entry))
    weapons = _take_out(block, "armour", _is_listed_weapon)
    armour = _take_out(block, "weapons", _is_piece)
    assumed = []
    if not block.text("weapons"):
        found = _take_out(block, "trappings", lambda entry: _is_listed_weapon(entry) and not _has_count(entry))
        weapons += found
        assumed += [Excerpt(entry, "weapons") for entry in found]
    if not (armour or block.text("armour") or block.text("points")):
        armour = _take_out(block, "trappings", lambda entry: _is_piece(entry) and not _has_count(entry))
        assumed += [Excerpt(entry, "armour") for entry in armour]
    listed, over = split_weapons(block.text("weapons"))
    if listed or over:
        block.headed_texts = [headed for headed in block.headed_texts if headed.heading != "weapons"]
        block.below += over
    for entry, foreign in map(weapon_in_english, [*listed, *weapons][:_MOST_ENTRIES]):
        block.headed_texts.append(HeadedText("weapons", "weapons", entry))
        block.spent += foreign
    block.headed_texts += [HeadedText("armour", "armour", entry) for entry in armour]
    if assumed:
        doubts.append(Doubt(DoubtKind.READ_AS, tuple(assumed)))
