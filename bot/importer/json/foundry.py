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
    return next((node for word in ("system", "data") if (node := document.get(word)) and node.is_object), None)


def is_foundry(node: Node) -> bool:
    system = _system(node)
    return bool(system and system.get("characteristics", "careerws") and node.get("type", "items"))


def _use_template(actor: Node) -> None:
    """The older system stores each field's type and caption beside its value. They say nothing of the character."""
    for node in actor.descendants():
        kind = node.get("type")
        if kind and kind.raw.lower() in ("string", "number", "boolean"):
            for child in node.children:
                if child.word in ("type", "label", "abrev"):
                    child.use()


def _equipped(item: Node) -> bool | None:
    flags = item.get("flags")
    marks = [scope.use_flag("isequipped") for scope in flags.children] if flags else []
    return next((mark for mark in marks if mark is not None), None)


def _may_be_untrained(details: Node) -> bool:
    """The older system gives every actor every basic skill, and has no mark for one that was taken."""
    kind, advances = details.get("advanced"), details.get("advances")
    return bool(kind and kind.text == "bsc" and not (advances and advances.integer))


def _place_in_history(career: ListItem) -> int:
    entered = career.details.get("careerentered")
    if not entered or entered.integer is None:
        return 0
    entered.use()
    return entered.integer


def _pass_over_scheme(character: FoundCharacter, career: ListItem) -> None:
    """What a career offers takes a dozen keys, which are named as one."""
    scheme = [
        node for node in career.details.children if node.word.startswith("career") and node.word != "careerentered"
    ]
    for node in scheme:
        node.use_all()
    if scheme:
        character.fields.append(HeadedText("other", f"items[{career.name[:MAX_NAME]}].career*", ""))


def _read_items(character: FoundCharacter, items: list[Node]) -> None:
    careers = []
    # The mark is missing until it is first set, so its absence tells only where another piece has it.
    marks_armour = any(_equipped(item) for item in items if (kind := item.get("type")) and kind.text == "armour")
    for item in items:
        name, kind = item.filled("name"), item.filled("type")
        if not name or not kind:
            continue
        entry, word = ListItem(name, _system(item) or Node({})), fold(kind.text)
        if word == "career":
            careers.append(entry)
            _pass_over_scheme(character, entry)
        elif word in ("armour", "armor"):
            character.wardrobe.add_piece(entry, worn=bool(_equipped(item)) if marks_armour else _equipped(item))
        elif word == "money":
            character.add("money", name.text, money_entry(entry))
        elif word in _HEADINGS and not _may_be_untrained(entry.details):
            character.add_entry(_HEADINGS[word], entry)
        if name.used or word == "career":
            kind.use()
        else:
            item.forget_use()
    character.add_careers(sorted(careers, key=_place_in_history))


def read_foundry(document: Node) -> Block:
    """An actor, or a career that was exported by itself."""
    _use_template(document)
    character = FoundCharacter(document, summed=True)
    if name := document.filled("name"):
        character.names.append((9, name))
    kind = document.filled("type")
    if kind and kind.text in ("character", "npc", "creature", "career"):
        kind.use()
    if system := _system(document):
        character.walk(system)
        for heading in _CAREER_LISTS if system.get("careerws") else ():
            if (text := system.filled(f"career{heading}")) and not text.used:
                character.add(heading, text.key, text.use_lines())
    if items := document.get("items"):
        _read_items(character, items.children)
    return character.block()
