"""Reading other tools' JSON as a tree of nodes, and naming the keys that no reader uses."""

from bot.importer.block import Block
from bot.importer.json.foundry import is_foundry, read_foundry
from bot.importer.json.general import FoundCharacter
from bot.importer.json.nodes import Node
from bot.importer.json.records import find_records
from bot.importer.json.roll20 import is_roll20, read_roll20
from bot.importer.json.unread import unread_keys

__all__ = ["read_trees"]


def _read(record: Node) -> Block:
    if is_roll20(record):
        return read_roll20(record)
    if is_foundry(record):
        return read_foundry(record)
    character = FoundCharacter(record)
    character.walk(record)
    return character.block()


def read_trees(parsed: object) -> list[Block]:
    """A block for each character or career in parsed JSON."""
    root = Node(parsed)
    blocks = []
    for record in find_records(root):
        block = _read(record)
        if block.cells:
            block.headed_texts += unread_keys(record)
            record.use_all()
            blocks.append(block)
        else:
            record.forget_use()
    if blocks:
        # What lies around the characters is said once.
        blocks[0].headed_texts += unread_keys(root)
    return blocks
