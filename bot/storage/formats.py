"""The version of each kind of document, and how an older one is brought up to it.

A kind's shape takes in every class that it holds, so a new field on `Sheet` is a new version of each kind with a sheet
in it. The version is what stops an older release from loading the document and dropping that field.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

Body = dict[str, Any]
Upgrade = Callable[[Body], Body]


def _new_fields_have_defaults(body: Body) -> Body:
    return body


def _entry_gains_its_cause(entry: Body) -> Body:
    """Version 1 marked a refund only by giving a purchase a reason."""
    if entry.get("purchase") and entry.get("reason"):
        return {**entry, "cause": "refund"}
    return entry


def _checks_lose_their_sentences(record: Body) -> Body:
    """Version 1 held the sentence that said why someone could not try."""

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


# The first upgrade of a kind takes version 1 to 2, and so on. Add to the end, and never edit a released one.
UPGRADES: Mapping[str, tuple[Upgrade, ...]] = {
    "table": (_new_fields_have_defaults, _new_fields_have_defaults),
    "sheet": (_new_fields_have_defaults, _new_fields_have_defaults),
    "entry": (_entry_gains_its_cause,),
    "encounter": (_new_fields_have_defaults, _new_fields_have_defaults),
    "foe": (_new_fields_have_defaults, _new_fields_have_defaults),
    "career": (_new_fields_have_defaults,),
    "check": (_checks_lose_their_sentences, _new_fields_have_defaults),
    "roll": (_new_fields_have_defaults,),
    "spell": (_new_fields_have_defaults, _new_fields_have_defaults),
    "brawl": (_new_fields_have_defaults, _new_fields_have_defaults),
    "strike": (_new_fields_have_defaults, _new_fields_have_defaults),
    "import": (_new_fields_have_defaults, _new_fields_have_defaults),
    "question": (),
    "edit": (_new_fields_have_defaults,),
    "newcomer": (_new_fields_have_defaults,),
    "turn": (),
    "condition": (),
    "critical": (),
    "line": (),
    "survivor": (),
    "lookup": (),
    "paste": (),
}


def kind_of(stored: type) -> str:
    """The name under which a class is stored."""
    return str(getattr(stored, "KIND", stored.__name__.lower()))


def version_of(kind: str) -> int:
    """The version that this release writes."""
    return 1 + len(UPGRADES.get(kind, ()))


def upgraded(kind: str, version: int, body: Body) -> Body:
    for upgrade in UPGRADES.get(kind, ())[version - 1 :]:
        body = upgrade(body)
    return body
