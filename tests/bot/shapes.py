"""The shape of all that is stored, as text. `python -m tests.bot.shapes` writes the snapshot of a new format."""

import dataclasses
import enum
import typing
from pathlib import Path

from bot.game import records
from bot.storage.formats import FORMAT, kind_of
from bot.storage.tables import Table
from rules.book.careers import Career
from rules.campaign.gm_tables import Lookup
from rules.campaign.journal import Line
from rules.campaign.survivors import Survivor
from rules.character.experience import Entry
from rules.character.sheet import Sheet
from rules.combat.encounter import Encounter
from rules.combat.foes import Foe

SNAPSHOT = Path(__file__).with_name("frozen") / f"format-{FORMAT}.txt"
STORED = (Table, Sheet, Entry, Encounter, Foe, Career, Line, Survivor, Lookup, *records.KINDS)


def shapes():
    """One line for each kind of document, and one for each class that any can hold, however deep."""
    lines, classes = {}, {}

    def name(kind):
        if dataclasses.is_dataclass(kind):
            assert classes.setdefault(kind.__name__, kind) is kind, f"two stored classes are named {kind.__name__}"
            if kind.__name__ not in lines:
                lines[kind.__name__] = ""
                hints = typing.get_type_hints(kind)
                lines[kind.__name__] = ", ".join(f"{f.name}: {name(hints[f.name])}" for f in dataclasses.fields(kind))
        elif isinstance(kind, enum.EnumType):
            lines[kind.__name__] = " | ".join(repr(member.value) for member in kind)
        elif origin := typing.get_origin(kind):
            parts = list(map(name, typing.get_args(kind)))
            if origin.__name__ in ("Union", "UnionType", "Literal"):
                return " | ".join(sorted(parts))
            return f"{origin.__name__}[{', '.join(parts)}]"
        return getattr(kind, "__name__", repr(kind))

    for stored in STORED:
        lines[f"document {kind_of(stored)}"] = name(stored)
    return "".join(f"{kind} = {fields}\n" for kind, fields in sorted(lines.items()))


if __name__ == "__main__":
    if SNAPSHOT.exists():
        raise SystemExit(f"{SNAPSHOT} exists. Raise FORMAT in bot/storage/formats.py first.")
    SNAPSHOT.write_text(shapes(), encoding="utf-8")
    print(f"Wrote {SNAPSHOT}")
