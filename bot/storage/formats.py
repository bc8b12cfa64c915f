"""The format number of stored documents, and how an older document is brought up to it.

The number is what stops an older release from loading a document and dropping the fields that it does not know.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from bot.storage.format_4 import gear_and_spells_by_the_book

# Raise it when any stored shape changes. Up to 3, each kind of document was numbered on its own.
FORMAT = 4

EVERY_KIND = "*"

Body = dict[str, Any]


class Upgrade(NamedTuple):
    """A change to every document of one kind whose format is older than `format`."""

    kind: str
    format: int
    change: Callable[[Body], Body]


def _entry_gains_its_cause(entry: Body) -> Body:
    """Mark a refund as one. Version 1 only gave the purchase a reason."""
    if entry.get("purchase") and entry.get("reason"):
        return {**entry, "cause": "refund"}
    return entry


def _checks_lose_their_sentences(record: Body) -> Body:
    """Turn the sentence that said why someone could not try into a code."""

    def upgraded(check: Body) -> Body:
        sentence = check.get("unable")
        if not sentence:
            return check
        if match := re.match(r"(.+) is an advanced skill that ", sentence):
            return {**check, "unable": "untrained", "lacks": match[1]}
        if match := re.search(r" has (\w+ 0), and a characteristic of 0", sentence):
            return {**check, "unable": "zero", "lacks": match[1]}
        typed = re.search("“(.*?)”", sentence)
        return {**check, "unable": "unclear", "lacks": typed[1] if typed else ""}

    return {**record, "checks": [upgraded(check) for check in record["checks"]]}


def _net_tables_get_a_head_start(table: Body) -> Body:
    """Move a table from `net`. That was the default, so nothing shows whether a GM chose it."""
    if table["settings"]["scoring"] != "net":
        return table
    return {**table, "settings": {**table["settings"], "scoring": "head_start"}, "moved_from_net": True}


def _open_musters_stay_on_net(record: Body) -> Body:
    on_net = record["settings"]["scoring"] == "net" and not record.get("head_start")
    return {**record, "called_on_net": on_net and not record.get("brawl")}


# Oldest first. A new field with a default needs none. Never edit a released one.
UPGRADES = (
    Upgrade("entry", 2, _entry_gains_its_cause),
    Upgrade("check", 2, _checks_lose_their_sentences),
    Upgrade("table", 4, _net_tables_get_a_head_start),
    Upgrade("brawl", 4, _open_musters_stay_on_net),
    Upgrade(EVERY_KIND, 4, gear_and_spells_by_the_book),
)


def kind_of(stored: type) -> str:
    """The name under which a class is stored."""
    return str(getattr(stored, "KIND", stored.__name__.lower()))


def upgraded(kind: str, format: int, body: Body) -> Body:
    """A document's body, brought from an older format to this release's."""
    for upgrade in UPGRADES:
        if upgrade.kind in (kind, EVERY_KIND) and format < upgrade.format:
            body = upgrade.change(body)
    return body
