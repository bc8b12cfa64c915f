"""The pages of pages.md, found by topic, by command, or by any word that someone might try."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from itertools import pairwise

from rules.errors import listed
from rules.text.names import Index


@dataclass(frozen=True, slots=True)
class HelpPage:
    """One page of the help: a heading of pages.md, and the lines under it."""

    topic: str
    title: str
    text: str


_SOURCE = files(__package__).joinpath("pages.md").read_text(encoding="utf-8")
PAGES = [HelpPage(*parts) for parts in re.findall(r"(?m)^# (\w+): (.+)\n((?:.+\n)+)", _SOURCE)]
_TOPICS = Index("topic", [(page.topic, page) for page in PAGES])

# What people call things, where a page has another word or another page has that word too.
OTHER_WORDS = {
    "start": "begin, getting started, new, tutorial, commands, help",
    "checks": "test, skill, secret, blind, opposed, reroll, luck, chance, probability",
    "difficulty": "bonus, penalty, hard, easy, success, failure, threshold, target number, mastery, advantage",
    "dice": "roll, d100, d10, 2d6, 2d12, percentile, explode",
    "fights": "combat, battle, melee",
    "brawl": "flee, muster, death, dead, die, fate",
    "blows": "magic, spell, miscast, initiative, round, damage, parry, dodge, shoot, ranged, charge",
    "conditions": "healing, status, madness, poison, disease",
    "encounters": "ambush, ally, surprise",
    "characters": "sheet, pc, stats, money, gold, gear, inventory, equipment, shop, weapon, armour, armor, wounds, hp",
    "foes": "monster, enemy, npc, creature, bestiary, boss",
    "careers": "experience, level, level up, talent, class",
    "table": "gm, dm, game master, party, rest, sleep",
    "campaign": "log, history, diary, session, captive, captured, random table, crit table, critical table, "
    "miscast table, crit",
    "settings": "rules, house rules, options, config, setup",
    "privacy": "data, gdpr",
}
# The best match first.
_KEYWORD_PATTERNS = (
    r"(?m)^`/(\w+(?: \w+)?)",  # a command that starts a line, with its subcommand
    r"(?m)^`/(\w+)",  # the same, without
    r"`/(\w+ \w+)",  # a command anywhere, with its subcommand
    r"`/(\w+)",  # the same, without
    r"\*\*([\w\\]+):?\*\*",  # a bold word
)
_MOST_WORDS = 8
# Words of a question that say nothing of its subject.
_FILLER = re.compile(
    r"\b(?:how|what|who|why|when|where|does|can|the|and|for|are|you|with|work|use|make|get"
    r"|(?!gm|dm|xp|hp|pc)\w\w?)\b"
)


def _keywords() -> Iterator[tuple[str, HelpPage]]:
    """Words that are topics too. A word's first page here is the one that it opens."""
    for topic, words in OTHER_WORDS.items():
        for word in words.split(", "):
            yield word, _TOPICS[topic]
    # The pages that only touch on what others explain come last.
    pages = sorted(PAGES, key=lambda page: page.topic in ("start", "difficulty", "dice", "fights"))
    for pattern in _KEYWORD_PATTERNS:
        for page in pages:
            for word in re.findall(pattern, page.text):
                yield word.replace("\\", ""), page


_ANY = Index("topic", [*_TOPICS, *_keywords()])


def _most_about(word: str) -> HelpPage | None:
    """The page that uses a word most often, if any does."""
    pattern = re.compile(rf"\b{re.escape(word)}s?\b", re.IGNORECASE)
    best = max(PAGES, key=lambda page: len(pattern.findall(page.text)))
    if pattern.search(best.text):
        return best
    return None


def find_page(typed: str) -> HelpPage:
    """The page for a topic, a command, a word or a short question."""
    if page := _ANY.exact(typed) or _TOPICS.get(typed) or _ANY.get(typed):
        return page
    words = re.findall(r"\w+", _FILLER.sub("", typed.lower()))
    # A question's subject tends to come last: "how do I start a fight".
    words = words[::-1][:_MOST_WORDS]
    pairs = [f"{first} {second}" for second, first in pairwise(words)]
    for search, terms in ((_ANY.exact, [*pairs, *words]), (_most_about, words)):
        for term in terms:
            if page := search(term):
                return page
    return _ANY.find(typed, f"The topics are {listed(page.topic for page in PAGES)}.")


def suggestions(typed: str) -> list[str]:
    """The topics at first, and any known word once something is typed."""
    if not typed.strip():
        return [page.topic for page in PAGES]
    return _ANY.suggest(typed)
