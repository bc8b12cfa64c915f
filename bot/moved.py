"""Released names that have moved, and the import hook that keeps them working at their old paths.

Nothing else in the project uses an old path. tests/bot/test_moved.py holds every released name to its signature.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# By old module: each new module, and the names that went there. `old=new` is a name that changed too.
MOVED: Mapping[str, Mapping[str, str]] = {
    "bot.game.advancement": {
        "bot.game.characters.advancement": "Progress progress progress_by_id advance advance_from_menu award refund"
    },
    "bot.game.brawls": {
        "bot.game.combat.brawl.calling": "Board Stale open_muster=load_muster settings_of line_up call_brawl "
        "muster=call_muster apply_ending resolve cancel to_forecast"
    },
    "bot.game.careers": {
        "bot.game.characters.careers": "MAX_CAREERS known_careers Described show Ways ways_to unknown_links keep"
    },
    "bot.game.characters": {
        "bot.game.characters.creation": "MAX_CHARACTERS owner_for require_free_name seat_new=add_character create",
        "bot.game.characters.edits": "edit",
        "bot.game.characters.party": "use leave roster delete",
        "bot.game.characters.sheets": "Shown shown show wounds export",
    },
    "bot.game.checks": {
        "bot.game.reasons": "MAX_REASON read_reason",
        "bot.game.rolling.asking": "Ask parties=roller_and_opponent build_test",
        "bot.game.rolling.checks": "check roll_in_group fortune open_secret",
        "bot.game.scene": "anywhere=read_unless_dm",
    },
    "bot.game.encounters": {
        "bot.game.combat.setup": "add show remove end Edit edit",
        "bot.game.combat.turns": "roll_initiative next_turn",
        "bot.game.table.channels": "forget",
    },
    "bot.game.erasure": {
        "bot.game.access": "require_admin",
        "bot.game.table.erasure": "erase_user erase_server prune prune_daily",
    },
    "bot.game.exports": {"bot.game.characters.exports": "FORMAT VERSION export read_characters"},
    "bot.game.fate": {"bot.game.combat.fate": "spend"},
    "bot.game.fight": {"bot.game.combat.fight": "Elsewhere Fight"},
    "bot.game.foes": {"bot.game.characters.foes": "MAX_FOES keep save show names delete"},
    "bot.game.imports": {
        "bot.game.characters.imports": "MAX_UPLOAD Preview decode read start draft offer to_fill fill discard save"
    },
    "bot.game.muster": {"bot.game.combat.brawl.players": "Panel join sit_out roll panels choose aim fortune"},
    "bot.game.odds": {"bot.game.rolling.odds": "Asked ask"},
    "bot.game.people": {
        "bot.game.lookup": "PARTY NO_CHARACTER SavedFoe Someone means_party seats=listings party living_party active "
        "by_id character as_fighter Cast=Directory saved_foe"
    },
    "bot.game.rolls": {"bot.game.rolling.plain": "roll open_secret"},
    "bot.game.rulings": {
        "bot.game.combat.brawl.ending": "MAX_WORDS Decision report hold hold_with_fortune name_winner break_off "
        "bar_flight take_precautions fight_on another_round rule_fate deal_with require_runner say_where"
    },
    "bot.game.secrets": {"bot.game.access": "require_keeper require_reader"},
    "bot.game.strikes": {
        "bot.game.combat.blows": "attack cast details",
        "bot.game.combat.second_chances": "recast strike_again",
    },
    "bot.game.combat.blows": {"bot.game.combat.second_chances": "recast strike_again"},
    "bot.game.tables": {
        "bot.game.table.channels": "new link",
        "bot.game.table.rest": "rest",
        "bot.game.table.settings": "MAX_GMS Overview show set_rules stop_warning seat_gm",
    },
    "bot.game.undo": {"bot.game.combat.undo": "require_latest take_back undo", "bot.game.records": "Combat COMBAT"},
    "bot.storage.characters": {"bot.storage.characters": "Seat=Listing seats=listings"},
    "bot.storage.documents": {"bot.storage.ids": "DAY stamp new_id"},
    "bot.worker": {"bot.worker_queue": "MAX_WAITING"},
}


def _now_a_function(path: str) -> Callable[..., Any]:
    return lambda *arguments, **named: resolve_name(path)(*arguments, **named)


# By module and class: the attributes that the class has lost, and what stands in for each.
LOST_ATTRIBUTES: Mapping[str, Mapping[str, Mapping[str, object]]] = {
    "bot.game.lookup": {"Directory": {"seats": property(attrgetter("characters"))}},
    "bot.game.scene": {
        "Scene": {
            "require_gm": _now_a_function("bot.game.access:require_gm"),
            "act_as_gm": _now_a_function("bot.game.access:act_as_gm"),
        }
    },
}


def _add_old_names(module: ModuleType) -> None:
    """Each is looked up when it is first used: importing them all at once would run in circles."""
    targets = {}
    for new_module, names in MOVED[module.__name__].items():
        for entry in names.split():
            old, _, new = entry.partition("=")
            targets[old] = f"{new_module}:{new or old}"

    def find(name: str) -> Any:
        if name not in targets:
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        return resolve_name(targets[name])

    vars(module)["__getattr__"] = find
    if module.__spec__ and module.__spec__.origin is None:
        vars(module)["__all__"] = list(targets)


def _add_old_attributes(module: ModuleType) -> None:
    for class_name, attributes in LOST_ATTRIBUTES[module.__name__].items():
        for name, stand_in in attributes.items():
            setattr(getattr(module, class_name), name, stand_in)


class _WithOldNames(Loader):
    """Loads a module as usual, or as an empty one if its file is gone, and then adds the names that left it."""

    def __init__(self, usual: Loader | None) -> None:
        self._usual = usual

    def exec_module(self, module: ModuleType) -> None:
        if self._usual:
            self._usual.exec_module(module)
        if module.__name__ in MOVED:
            _add_old_names(module)
        if module.__name__ in LOST_ATTRIBUTES:
            _add_old_attributes(module)


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in MOVED and name not in LOST_ATTRIBUTES:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None)
        spec.loader = _WithOldNames(spec.loader)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
