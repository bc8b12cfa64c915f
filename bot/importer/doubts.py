"""What the reader of a stat block was unsure of: as data that can be stored, and as sentences."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.importer.entries import read_skill_entry, read_weapon_entry, with_belonging
from rules.book.profile import Stat, bonus_warning
from rules.book.skills import read_talent
from rules.character.editing import doubt_about_speciality, read_advances, unknown_note, with_near_miss
from rules.character.sheet import MAX_NOTES, Sheet
from rules.combat.fighter import read_traits
from rules.errors import Refusal, listed, quote
from rules.text.names import MAX_NAME

# How many unread pieces a doubt names.
MAX_NOT_READ = 500


class DoubtKind(StrEnum):
    """What is in doubt. The comment on each kind says what its `Doubt` holds."""

    # A list has an “or” in it. No excerpt.
    CHOICE = "choice"
    # The cell, under its label.
    BAD_VALUE = "bad_value"
    # The name.
    LONG_NAME = "long_name"
    # The entry, under its list.
    BAD_ENTRY = "bad_entry"
    # The text that has the numbers.
    BAD_ARMOUR_POINTS = "bad_armour_points"
    # Each piece.
    UNKNOWN_ARMOUR = "unknown_armour"
    # Their text. The numbers are the profile that they were held against, in the order of `Stat`.
    BAD_ADVANCES = "bad_advances"
    # The value as written, under SB or TB. The number is the S or T that it disagrees with.
    WRONG_BONUS = "wrong_bonus"
    # Each skill, talent or weapon, under its list.
    UNKNOWN_NAMES = "unknown_names"
    # Each piece, under `heading`, `line` or, for a key that no number rests on, `aside`.
    # The number is how many more there are.
    NOT_READ = "not_read"
    # No excerpt.
    LONG_NOTES = "long_notes"
    # Each value, under its label, that lacks the advances which the character has bought since.
    WITHOUT_ADVANCES = "without_advances"
    # The class as written. The number is its points.
    BASIC_ARMOUR = "basic_armour"
    # Each name as written, under the listed one that it was taken for, or the list that it was moved to.
    READ_AS = "read_as"
    # The name of each block of plus values that stood beside a whole profile.
    TEMPLATE = "template"
    # Each piece that is not listed, where the points are given by location.
    UNLISTED_PIECES = "unlisted_pieces"
    # The skill or talent.
    ODD_SPECIALITY = "odd_speciality"
    # Each value, under Wounds left or Fortune, that a stored sheet does not take. The numbers are the sheet's.
    AS_PLAYED = "as_played"


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A piece of the user's own text."""

    text: str
    # Where it stood: a label such as `WS`, or a list such as `skills`.
    under: str = ""
    # For a heading that was not read, the text after it.
    rest: str = ""


@dataclass(frozen=True, slots=True)
class Doubt:
    """One thing to check in a reading. Import drafts store it, so it holds no wording of ours."""

    kind: DoubtKind
    excerpts: tuple[Excerpt, ...] = ()
    numbers: tuple[int, ...] = ()

    @classmethod
    def about(cls, kind: DoubtKind, text: str, under: str = "", numbers: tuple[int, ...] = ()) -> "Doubt":
        """A doubt about one excerpt."""
        return cls(kind, (Excerpt(text, under),), numbers)

    @classmethod
    def unread(cls, lines: Iterable[str]) -> "Doubt":
        """The doubt that names these lines as not read."""
        excerpts = [Excerpt(line, "line") for line in lines if line]
        return cls(DoubtKind.NOT_READ, tuple(excerpts[:MAX_NOT_READ]), (max(0, len(excerpts) - MAX_NOT_READ),))


_ENTRY_READERS: Mapping[str, Callable[[str], object]] = {
    "skills": read_skill_entry,
    "talents": read_talent,
    "weapons": read_weapon_entry,
    "traits": read_traits,
    "trappings": lambda entry: with_belonging(Sheet("the sheet"), entry),
}
_MOVED_TO = {"weapons": "a weapon", "armour": "worn"}


def word_doubt(doubt: Doubt) -> str:
    """A doubt as a sentence of plain text."""
    excerpts = doubt.excerpts
    match doubt.kind:
        case DoubtKind.CHOICE:
            return "Where the text offers a choice with “or”, both are taken."
        case DoubtKind.BAD_VALUE:
            return f"{excerpts[0].under} cannot be {quote(excerpts[0].text)}."
        case DoubtKind.LONG_NAME:
            return f"A name can have {MAX_NAME} characters, so it cannot be {quote(excerpts[0].text)}."
        case DoubtKind.BAD_ENTRY:
            return f"Left out: {_cause(excerpts[0].text, _ENTRY_READERS[excerpts[0].under])}"
        case DoubtKind.BAD_ARMOUR_POINTS:
            return f"Not understood as armour points: {quote(excerpts[0].text)}."
        case DoubtKind.UNKNOWN_ARMOUR:
            pieces = listed(quote(piece.text) for piece in excerpts)
            return f"Not understood as armour, so it gives no points: {pieces}."
        case DoubtKind.BAD_ADVANCES:
            profile = dict(zip(Stat, doubt.numbers, strict=True))
            return f"Advances left out: {_cause(excerpts[0].text, lambda text: read_advances(text, profile))}"
        case DoubtKind.WRONG_BONUS:
            return bonus_warning(excerpts[0].under, int(excerpts[0].text), doubt.numbers[0])
        case DoubtKind.UNKNOWN_NAMES:
            (note,) = unknown_note([with_near_miss(name.text, name.under) for name in excerpts])
            return note
        case DoubtKind.LONG_NOTES:
            return f"Notes can have {MAX_NOTES:,} characters, so the rest is left out."
        case DoubtKind.WITHOUT_ADVANCES:
            values = listed(f"{value.under} {value.text}" for value in excerpts)
            return (
                f"The text's {values} would take away advances that were bought, so the sheet's values stay. "
                "To take the text's, press Edit and change Advances to those that it includes."
            )
        case DoubtKind.BASIC_ARMOUR:
            return f"{quote(excerpts[0].text)} names no piece, so it counts as {doubt.numbers[0]} on every location."
        case DoubtKind.READ_AS:
            readings = (f"{quote(name.text)} as {_MOVED_TO.get(name.under, name.under)}" for name in excerpts)
            return f"Read {listed(readings)}."
        case DoubtKind.TEMPLATE:
            blocks = listed(quote(name.text) for name in excerpts)
            return f"Left out, having only plus values, as a template or a career has: {blocks}."
        case DoubtKind.UNLISTED_PIECES:
            pieces = listed(quote(piece.text) for piece in excerpts)
            return f"The armour has the points that are given. Left off its pieces, as not in the book: {pieces}."
        case DoubtKind.ODD_SPECIALITY:
            return doubt_about_speciality(excerpts[0].text)
        case DoubtKind.AS_PLAYED:
            pairs = zip(excerpts, doubt.numbers, strict=True)
            values = listed(f"{value.under} {kept}, not the text's {value.text}" for value, kept in pairs)
            return f"The sheet stays as play has left it: {values}. /character wounds and /character edit change that."
        case DoubtKind.NOT_READ:
            return _not_read(excerpts, more=doubt.numbers[0])


def word_doubts(doubts: Iterable[Doubt]) -> tuple[str, ...]:
    """The sentences for some doubts. Two that read alike are said once."""
    return tuple(dict.fromkeys(map(word_doubt, doubts)))


def _cause(text: str, read: Callable[[str], object]) -> str:
    """Why a text was refused, found by reading it again."""
    try:
        read(text)
    except Refusal as refusal:
        return str(refusal)
    # The draft is from a release that could not read it.
    return f"{quote(text)}."


def _not_read(excerpts: tuple[Excerpt, ...], more: int) -> str:
    headings = [excerpt.text for excerpt in excerpts if excerpt.under == "heading"]
    lines = [f"“{excerpt.text}”" for excerpt in excerpts if excerpt.under == "line"]
    asides = ", ".join(excerpt.text for excerpt in excerpts if excerpt.under == "aside")
    rest = f", and {more} more lines" if more else ""
    if not (headings or lines):
        return f"Not read, and only bookkeeping or description: {asides}{rest}."
    sentence = f"Not read: {listed(headings + lines)}{rest}."
    if asides:
        sentence += f" Also not read, and only bookkeeping or description: {asides}."
    return sentence
