"""What the keys of other people's JSON mean. All of them are folded."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum, auto

from bot.importer.json.nodes import Node
from bot.importer.words import ENGLISH, FORTUNE, FRENCH, HEADINGS, LEFT, POLISH, refuse_another_language
from rules.book.profile import FATE, INSANITY, MAIN, SB, TB, Stat
from rules.text.names import fold

Labels = Mapping[str, str]


class Stage(Enum):
    """Which of a characteristic's numbers a value is."""

    PLAIN = auto()
    START = auto()
    BOUGHT = auto()
    # What the career offers, bought or not.
    SCHEME = auto()
    # From talents and the like: part of the value, but no advance.
    EXTRA = auto()
    CURRENT = auto()
    TOTAL = auto()
    MAX = auto()
    LEFT = auto()


def words(text: str) -> tuple[str, ...]:
    """The words of a text, as a short way to write a tuple of keys."""
    return tuple(text.split())


STAGES = {
    word: stage
    for stage, text in {
        Stage.PLAIN: "value score wartosc valeur",
        Stage.START: "start starting initial base basic rolled poczatkowa poczatkowe bazowa bazowe initiale depart",
        Stage.BOUGHT: "adv advance advances advanced advancement advancements bought taken rozwoj rozwiniecia "
        "avance avances avancement",
        Stage.SCHEME: "scheme advancescheme career schemat schematrozwoju",
        Stage.EXTRA: "talent talents misc modifier mod",
        Stage.CURRENT: "current cur actual aktualna aktualne obecna obecne actuel actuelle",
        Stage.TOTAL: "total final",
        Stage.MAX: "max maximum",
        Stage.LEFT: "left remaining",
    }.items()
    for word in words(text)
}
_PROFILES = words("profile stats statistics characteristics attributes cechy statystyki profil")
# Keys that only group what belongs to one character.
GROUPS = frozenset(
    (
        *_PROFILES,
        *(kind + word for kind in ("main", "primary", "secondary", "character") for word in _PROFILES),
        *words("main primary secondary system data sheet character postac details personaldetails personal info"),
        *words("basics basicinfo characterinfo general identity bio status combat dane glowne drugorzedne"),
        *words("cechyglowne cechydrugorzedne statblock caracteristiques"),
    )
)
# Keys whose contents are about someone or something else, whatever they are called inside.
ELSEWHERE = frozenset(
    words(
        "player gracz joueur owner user author creator gm campaign meta metadata flags token prototypetoken "
        "ownership permission effects experience xp encumbrance settings mount companion companions pet pets"
    )
)

_MORE_LABELS = {
    **dict.fromkeys(words("fortune fortunepoints punktyszczescia"), FORTUNE),
    **dict.fromkeys(words("movecharacteristic speed"), Stat.M),
    **dict.fromkeys(words("hp hitpoints"), Stat.W),
    **dict.fromkeys(words("att attack"), Stat.A),
    **dict.fromkeys(words("tou tgh tough"), Stat.T),
    **dict.fromkeys(words("wil will"), Stat.WP),
    "weaponskills": Stat.WS,
    "ballisticskills": Stat.BS,
    "mov": Stat.M,
    "woundsleft": LEFT,
    "insanitypoint": INSANITY,
    "fatepoint": FATE,
    "sbonus": SB,
    "tbonus": TB,
}
LANGUAGES: tuple[Labels, ...] = tuple({**_MORE_LABELS, **labels} for labels in (ENGLISH, POLISH, FRENCH))

_MORE_HEADINGS = {
    **dict.fromkeys(words("fullname charname displayname firstname forename prenom"), "name"),
    **dict.fromkeys(words("profesje"), "career"),
    **dict.fromkeys(words("previouscareerstext careerhistory poprzednieprofesje"), "past"),
    **dict.fromkeys(words("inventory items belongings"), "trappings"),
    **dict.fromkeys(words("coins currency"), "money"),
    **dict.fromkeys(words("armours armors"), "armour"),
    **dict.fromkeys(words("abilities"), "talents"),
}
_NUMBERED = {"skill": "skills", "talent": "talents", "weapon": "weapons", "trapping": "trappings"}
SURNAMES = words("surname lastname familyname nazwisko")


def heading_of(word: str) -> str | None:
    """The heading that a key stands for, such as `skills`, if any."""
    if word[-1:].isdigit():
        # A form's numbered boxes: `skill1`, `weapon2`.
        return _NUMBERED.get(word.rstrip("0123456789"))
    return HEADINGS.get(word) or _MORE_HEADINGS.get(word)


def stage_of(word: str) -> Stage | None:
    """The stage that a whole profile is at, by a key such as `starting` or `currentProfile`."""
    for ending in _PROFILES:
        word = word.removesuffix(ending)
    return STAGES.get(word)


def _splits(word: str) -> Iterator[tuple[str, Stage | None]]:
    """A key whole, and then each way to part it into a stage and the rest."""
    yield word, None
    if len(word) >= 40:
        return
    for cut in range(1, len(word)):
        # `talents` and `advances` are plurals, and say nothing of Strength.
        if (stage := STAGES.get(word[:cut])) and word[cut:] != "s":
            yield word[cut:], stage
        if stage := STAGES.get(word[cut:]):
            yield word[:cut], stage


def label_of(word: str, labels: Labels) -> tuple[str, Stage | None] | None:
    """The label in a key, with the stage if it names one too, as `maxWounds` and `ws_advance` do."""
    for rest, stage in _splits(word):
        # Initiative is not on a 2nd-edition sheet, and tells no edition apart.
        if labels.get(rest, "I") != "I":
            return labels[rest], stage
    return None


def naming(node: Node) -> Node | None:
    """The child that stands for the key of a node in a list, as `name` does in `{"name": "WS", "value": 41}`."""
    if node.key:
        return None
    return node.filled(*words("name nazwa key abbreviation abbr stat characteristic label type"))


def word_of(node: Node) -> str:
    """A node's folded key, or in a list the name that stands for one."""
    if name := naming(node):
        return fold(name.text)
    if node.word[:-1] in STAGES and re.search(r"(?:[a-z]S|[ _.-][sS])$", node.key):
        # `base_s` would fold into a plural.
        return "s" + node.word[:-1]
    return node.word


def language_of(record: Node) -> Labels:
    """The labels of the language that explains most of a record's keys. The languages disagree on `S`."""
    found = {word_of(node) for node in record.descendants()}

    def explained(labels: Labels) -> int:
        return len({meaning[0] for word in found if (meaning := label_of(word, labels))})

    labels = max(LANGUAGES, key=explained)
    if explained(labels) <= len(MAIN) // 2:
        refuse_another_language("", found)
    return labels
