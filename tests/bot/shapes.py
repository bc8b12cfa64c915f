"""The shape of each stored kind, as text. `python -m tests.bot.shapes` writes those of new versions."""

import dataclasses
import enum
import typing
from pathlib import Path

from bot.game import records
from bot.storage.formats import kind_of, version_of
from bot.storage.tables import Table
from rules.careers import Career
from rules.combat.encounter import Encounter
from rules.combat.survivors import Survivor
from rules.experience import Entry
from rules.foes import Foe
from rules.journal import Line
from rules.lookups import Lookup
from rules.sheet import Sheet

FOLDER = Path(__file__).with_name("frozen") / "shapes"
STORED = (Table, Sheet, Entry, Encounter, Foe, Career, Line, Survivor, Lookup, *records.KINDS)


def shape(stored):
    """One line for each class that a document can hold, however deep."""
    lines = {}

    def name(kind):
        if dataclasses.is_dataclass(kind):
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

    name(stored)
    return "".join(f"{kind} = {fields}\n" for kind, fields in sorted(lines.items()))


def snapshot(stored):
    kind = kind_of(stored)
    return FOLDER / f"{kind}-{version_of(kind)}.txt"


if __name__ == "__main__":
    for stored in STORED:
        if not snapshot(stored).exists():
            snapshot(stored).write_text(shape(stored), encoding="utf-8")
            print(f"Wrote {snapshot(stored)}")
