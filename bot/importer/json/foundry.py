"""Actors of Foundry VTT's two WFRP2 systems: justanothermage's, under `system`, and moo-man's, under `data`."""

from bot.importer.block import Block
from bot.importer.json.general import FoundCharacter
from bot.importer.json.lists import ListItem, money_entry
from bot.importer.json.nodes import Node
from bot.importer.words import HeadedText
from rules.text.names import MAX_NAME, fold

_HEADINGS = {
    "skill": "skills",
    "talent": "talents",
    # A creature's traits are talents in the 2nd edition.
    "trait": "talents",
    "weapon": "weapons",
    "spell": "weapons",
    **dict.fromkeys(("equipment", "trapping", "ammunition", "container"), "trappings"),
}
_CAREER_LISTS = ("skills", "talents", "trappings", "entries", "exits")


def _system(document: Node) -> Node | None:
    """The object in which a document keeps its game system's data."""
    for word in ("system", "data"):
        node = document.get(word)
        if node and node.is_object:
            return node
    return None


def is_foundry(node: Node) -> bool:
    """Whether a node is a Foundry actor or career."""
    system = _system(node)
    return bool(system and system.get("characteristics", "careerws") and node.get("type", "items"))


def _use_template(actor: Node) -> None:
    """Mark as used the type and caption that the older system stores beside each value."""
    for node in actor.descendants():
        kind = node.get("type")
        if kind and kind.raw.lower() in ("string", "number", "boolean"):
            for child in node.children:
                if child.word in ("type", "label", "abrev"):
                    child.use()


def _equipped(document: Node) -> bool | None:
    """Whether an item is marked as equipped, or None if it has no mark."""
    flags = document.get("flags")
    if not flags:
        return None
    marks = [scope.use_flag("isequipped") for scope in flags.children]
    return next((mark for mark in marks if mark is not None), None)


def _marks_armour(documents: list[Node]) -> bool:
    """Whether any piece of armour is marked as equipped."""
    for document in documents:
        kind = document.get("type")
        if kind and kind.text == "armour" and _equipped(document):
            return True
    return False


def _may_be_untrained(details: Node) -> bool:
    """Whether this is a basic skill with no advance. The older system gives every actor those, taken or not."""
    kind = details.get("advanced")
    advances = details.get("advances")
    if advances and advances.integer:
        return False
    return kind is not None and kind.text == "bsc"


def _place_in_history(career: ListItem) -> int:
    entered = career.details.get("careerentered")
    if not entered or entered.integer is None:
        return 0
    entered.use()
    return entered.integer


def _pass_over_scheme(character: FoundCharacter, career: ListItem) -> None:
    """Name as one unread key the dozen that say what a career offers."""
    scheme = [
        node for node in career.details.children if node.word.startswith("career") and node.word != "careerentered"
    ]
    for node in scheme:
        node.use_all()
    if scheme:
        character.headed_texts.append(HeadedText("other", f"items[{career.name[:MAX_NAME]}].career*", ""))


def _read_items(character: FoundCharacter, documents: list[Node]) -> None:
    careers = []
    marks_armour = _marks_armour(documents)
    for document in documents:
        name = document.filled("name")
        kind = document.filled("type")
        if not name or not kind:
            continue
        item = ListItem(name, _system(document) or Node({}))
        word = fold(kind.text)
        if word == "career":
            careers.append(item)
            _pass_over_scheme(character, item)
        elif word in ("armour", "armor"):
            worn = _equipped(document)
            # The mark is missing until it is first set, so its absence tells only where another piece has it.
            if worn is None and marks_armour:
                worn = False
            character.wardrobe.add_piece(item, worn=worn)
        elif word == "money":
            character.add("money", name.text, money_entry(item))
        elif word in _HEADINGS and not _may_be_untrained(item.details):
            character.add_item(_HEADINGS[word], item)
        if name.used or word == "career":
            kind.use()
        else:
            document.forget_use()
    character.add_careers(sorted(careers, key=_place_in_history))


def _read_career_lists(character: FoundCharacter, system: Node) -> None:
    for heading in _CAREER_LISTS:
        text = system.filled(f"career{heading}")
        if text and not text.used:
            character.add(heading, text.key, text.use_lines())


def read_foundry(document: Node) -> Block:
    """The block of an actor, or of a career that was exported by itself."""
    _use_template(document)
    character = FoundCharacter(document, summed=True)
    if name := document.filled("name"):
        character.names.append((9, name))
    kind = document.filled("type")
    if kind and kind.text in ("character", "npc", "creature", "career"):
        kind.use()
    if system := _system(document):
        character.walk(system)
        if system.get("careerws"):
            _read_career_lists(character, system)
    if items := document.get("items"):
        _read_items(character, items.children)
    return character.block()
