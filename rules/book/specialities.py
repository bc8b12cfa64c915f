"""What stands in a skill's or a talent's brackets, and how to tell that two spellings are one speciality."""

import re

from rules import data
from rules.errors import listed, quote
from rules.text.names import Index, fold, split_brackets
from rules.text.polish import english_speciality

LESSER_MAGIC = "Lesser Magic"
_WEAPON_GROUP = "Specialist Weapon Group"
# As in `Trade (any two)`, which leaves the choice to the player.
ANY = re.compile(r"(?ai)any(?: (one|two|three|four|five|six|[1-6]))?")
# Words that people put in or leave out.
_OPTIONAL = re.compile(r"(?i)\b(?:the|of|and|lore|college|order|wind|magic(?= *$)|tongue|weapons?|group)\b")
_LIKENESS_OF_A_SLIP = 80


def _in_the_book() -> dict[str, list[str]]:
    """Every speciality that the book's lists name, by its skill or talent."""
    rows = [*data.rows("race_lists"), *data.rows("career_lists")]
    entries = [entry for row in rows for column in ("skills", "talents") for entry in data.entries(row[column])]
    names = [name.strip() for entry in entries for name in entry.split("|")]
    names += [f"Trade ({row['name']})" for row in data.rows("trades")]
    for spell in data.rows("spells"):
        # Lesser Magic is learnt spell by spell.
        names.append(f"{LESSER_MAGIC} ({spell['name']})" if spell["lore"] == LESSER_MAGIC else spell["lore"])
    found: dict[str, list[str]] = {}
    for base, speciality in map(split_brackets, sorted(set(names))):
        if speciality and not ANY.fullmatch(speciality):
            found.setdefault(base, []).append(f"{base} ({speciality})")
    return found


SPECIALITIES = _in_the_book()
_ALSO_CALLED = {row["name"]: data.items(row["also_called"]) for row in data.rows("speciality_names")}


def telling_words(speciality: str) -> str:
    """A speciality without the words that make no difference: `the Lore of Fire` is `Fire`."""
    return _OPTIONAL.sub("", speciality).strip() or speciality


def _index(names: list[str]) -> Index[str]:
    entries = []
    for name in names:
        _, speciality = split_brackets(name)
        spellings = [speciality, *_ALSO_CALLED.get(name, ())]
        if "/" in speciality or " and " in speciality:
            spellings += re.split("/| and ", speciality)
        entries += [(telling_words(spelling), speciality) for spelling in spellings]
    return Index("speciality", entries)


_INDEXES = {base: _index(names) for base, names in SPECIALITIES.items()}
_NONE_LISTED: Index[str] = Index("speciality", ())


def speciality_named(base: str, typed: str) -> str:
    """A skill's or a talent's speciality as the book spells it. One that is not listed stays as it was typed."""
    english = english_speciality(base, typed)
    return _INDEXES.get(base, _NONE_LISTED).exact(telling_words(english)) or english


def other_names(name: str) -> list[str]:
    """What else the speciality of a listed skill or talent is called."""
    return _ALSO_CALLED.get(name, [])


def _root(speciality: str) -> str:
    return re.sub(r"(?:ing|ery|ers?|y)$", "", fold(speciality))


def likely_slip(name: str) -> str:
    """For a speciality that is nearly a listed one, a sentence that asks if that was meant. Else an empty text."""
    base, speciality = split_brackets(name)
    index = _INDEXES.get(base, _NONE_LISTED)
    words = telling_words(speciality)
    if not speciality or index.exact(words) or ANY.fullmatch(speciality):
        return ""
    listed_names = [listed_name for listed_name, _ in index]
    if base == _WEAPON_GROUP and not any(fold(group) in fold(words) for group in listed_names):
        groups = [split_brackets(group)[1] for group in SPECIALITIES[base]]
        return f"{quote(name)} is for no weapon. The groups are {listed(groups)}."
    # As Mining is to Miner.
    same_start = [listed_name for listed_name in listed_names if _root(listed_name) == _root(words)]
    near = same_start or index.nearest(words, 1, cutoff=_LIKENESS_OF_A_SLIP)
    if not near:
        return ""
    return f"{quote(name)} is not in the book. Did you mean {base} ({index[near[0]]})?"
