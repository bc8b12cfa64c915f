"""People: everyone whom the party has met, holds or has let escape."""

import math

from bot.game.table.people import Acquaintances
from bot.ui.card import Card
from bot.ui.controls import Button
from bot.ui.sender import Reply
from bot.ui.text import bold, crowd, dotted, said
from rules.campaign.survivors import Survivor, unnumbered
from rules.combat.fighter import Status

HEADINGS: dict[Status, str] = {
    "met": "🤝 Met",
    "captor": "🗝️ Their captors",
    "captured": "⛓️ The party's prisoners",
    "at large": "🏃 At large",
    "dead": "💀 Dead",
}
HELD = "⛓️ Characters who are held"
_A_PAGE = 12


def _facts(one: Survivor, known: Acquaintances) -> str:
    facts = []
    if one.status != "dead" and (one.status != "met" or one.health != "unhurt"):
        facts.append(one.health)
    if one.met:
        facts.append(f"last met on day {one.met.day + 1} (<t:{one.met.at // 1_000_000}:d>)")
    return dotted(said(known.lines.get(one.id, "")) if one.met else "", *facts)


def _entries(known: Acquaintances) -> list[tuple[Status, str]]:
    """A line for each person, or for several of one kind of whom the same is to be said."""
    alike: dict[tuple[Status, str, str], list[Survivor]] = {}
    for one in known.people:
        alike.setdefault((one.status, unnumbered(one.name), one.health), []).append(one)
    entries = []
    for (status, _, _), group in alike.items():
        names = crowd(one.name for one in sorted(group, key=lambda one: one.id))
        entries.append((status, dotted(f"**{names}**", _facts(group[0], known))))
    return entries


def drawn(known: Acquaintances, page: int = 0) -> Reply:
    """One page of the list, for whoever asked."""
    entries = _entries(known)
    if not (entries or known.held):
        nobody = "The party has met nobody yet. The GM rolls someone with /foe save, and presses Introduce."
        return Reply(Card("People", [nobody]), private=True)
    pages = max(1, math.ceil(len(entries) / _A_PAGE))
    page %= pages
    shown = entries[page * _A_PAGE : (page + 1) * _A_PAGE]
    sections = {HELD: [bold(character.name) for character in known.held]}
    for status, heading in HEADINGS.items():
        sections[heading] = [line for its_status, line in shown if its_status == status]
    footer = f"It is day {known.day + 1}"
    buttons = []
    if pages > 1:
        footer = dotted(footer, f"Page {page + 1} of {pages}, the most lately met first")
        buttons.append(Button("More", "people.page", (page + 1,)))
    return Reply(Card("People", [], sections, footer), [buttons], private=True)
