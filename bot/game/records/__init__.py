"""What the `actions` table holds. Each record is a stored format: see `bot.storage.formats` before changing one."""

from bot.game.records.combat import (
    BLOWS,
    COMBAT,
    Blows,
    BrawlRecord,
    Combat,
    Options,
    QuestionRecord,
    RosterRecord,
    StrikeRecord,
    Trail,
    TurnRecord,
)
from bot.game.records.effects import ConditionRecord, CriticalRecord, Effect
from bot.game.records.library import LibraryRecord, Shelf
from bot.game.records.rolls import Check, CheckRecord, RollRecord, Secret, SpellRecord, Stakes
from bot.game.records.sheets import Edited, Editing, EditRecord, ImportRecord, NewcomerRecord, PasteRecord, Purpose
from bot.game.records.table import AwardRecord, FightChange, SecretRecord, TableRecord
from bot.storage.actions import Record

__all__ = [
    "BLOWS",
    "COMBAT",
    "KINDS",
    "AwardRecord",
    "Blows",
    "BrawlRecord",
    "Check",
    "CheckRecord",
    "Combat",
    "ConditionRecord",
    "CriticalRecord",
    "EditRecord",
    "Edited",
    "Editing",
    "Effect",
    "FightChange",
    "ImportRecord",
    "LibraryRecord",
    "NewcomerRecord",
    "Options",
    "PasteRecord",
    "Purpose",
    "QuestionRecord",
    "RollRecord",
    "RosterRecord",
    "Secret",
    "SecretRecord",
    "Shelf",
    "SpellRecord",
    "Stakes",
    "StrikeRecord",
    "TableRecord",
    "Trail",
    "TurnRecord",
]

KINDS: tuple[type[Record], ...] = (
    CheckRecord,
    RollRecord,
    SpellRecord,
    *COMBAT,
    QuestionRecord,
    EditRecord,
    NewcomerRecord,
    ImportRecord,
    ConditionRecord,
    CriticalRecord,
    PasteRecord,
    RosterRecord,
    LibraryRecord,
    TableRecord,
    AwardRecord,
    SecretRecord,
)
