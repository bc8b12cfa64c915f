"""A brawl that waits for its rolls: loading it, lining it up, and what its message is drawn from."""

from dataclasses import dataclass, replace

from bot.game.call import Scene
from bot.game.combat.fight import Fight
from bot.game.records import BrawlRecord
from bot.storage.actions import Action
from bot.storage.documents import Damaged
from rules.brawl import lineup as lineups
from rules.brawl.fists import disarmed
from rules.brawl.head_start import HeadStart, head_start
from rules.brawl.lineup import Battlefield, Lineup
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter
from rules.combat.stages import Event
from rules.errors import Refusal
from rules.settings import Settings


@dataclass(frozen=True, slots=True)
class Board:
    """What a brawl's public message is drawn from. All but the action matters only while it musters."""

    action: Action[BrawlRecord]
    encounter: Encounter
    # As it would be if the brawl were resolved now.
    head_start: HeadStart | None = None
    # Whether its GM is to be told that the table's scoring has been moved from `net`.
    moved_from_net: bool = False

    @property
    def battlefield(self) -> Battlefield:
        record = self.action.record
        return battlefield_of(self.encounter, record, record.settings)

    @property
    def awaited(self) -> list[Fighter]:
        """The characters who can roll, and have not yet."""
        battlefield = self.battlefield
        characters = (fighter for fighter in battlefield.fighters.values() if fighter.is_character)
        return [f for f in characters if f.id not in self.action.record.rolls and battlefield.weapon_of(f)]


async def load_muster(scene: Scene, id: int) -> tuple[Fight, Action[BrawlRecord]]:
    """Load a brawl that is still waiting for its rolls, and its fight."""
    action = await scene.action(id, BrawlRecord)
    fight = await Fight.load(scene)
    if action.record.cancelled:
        raise Refusal("This brawl has been cancelled already.")
    if action.record.brawl:
        raise Refusal("This brawl has been resolved already.")
    if fight.action != id or fight.encounter.stage != "muster":
        raise Refusal("This brawl's encounter is over. The GM calls a new one with /brawl.")
    return fight, action


async def waiting_in(fight: Fight) -> Action[BrawlRecord] | None:
    """The brawl that the fight is waiting on. One that is damaged is given up, so that it locks nothing."""
    if fight.encounter.stage != "muster" or fight.action is None:
        return None
    try:
        return await fight.scene.action(fight.action, BrawlRecord)
    except Damaged:
        fight.happen(Event.MUSTER_LOST)
        fight.note("The stored brawl that was waiting here is damaged, so its rolls are lost.")
        return None


def settings_of(scene: Scene, record: BrawlRecord) -> Settings:
    """The settings that a muster goes by.

    The first roll fixes the dice for everyone; how they are scored can change until Resolve.
    """
    settings = scene.settings
    if record.rolls:
        settings = record.settings
    scoring = scene.settings.scoring
    if record.called_on_net and scoring == "head_start":
        scoring = "net"
    return replace(settings, scoring=scoring)


def brawlers(encounter: Encounter, record: BrawlRecord) -> list[Fighter]:
    """Those who are in a brawl, as they fight it."""
    if record.fists:
        return [disarmed(fighter) for fighter in encounter.brawlers]
    return encounter.brawlers


def battlefield_of(encounter: Encounter, record: BrawlRecord, settings: Settings) -> Battlefield:
    """The two sides, with the choices and the rolls that have been made so far."""
    intents = (attack.intent for attack in record.rolls.values())
    return Battlefield(brawlers(encounter, record), settings, intents, record.wanted, record.fear_tests)


def line_up(fight: Fight, record: BrawlRecord) -> Lineup:
    """The brawl with every missing choice filled in. It refuses if there is no fight to be had."""
    fighters = brawlers(fight.encounter, record)
    settings = settings_of(fight.scene, record)
    first_round = record.round == 1
    return lineups.line_up(fighters, settings, first_round, record.rolls.values(), record.wanted, record.fear_tests)


def head_start_of(lineup: Lineup, record: BrawlRecord) -> HeadStart | None:
    """The head start of those who fight now. None under another scoring."""
    if lineup.settings.scoring != "head_start":
        return None
    return record.head_start or head_start(lineup)


def board_of(fight: Fight, action: Action[BrawlRecord]) -> Board:
    """The board of a brawl as it stands, with its head start while it musters."""
    record = action.record
    if record.brawl or record.cancelled:
        return Board(action, fight.encounter)
    try:
        lineup = line_up(fight, record)
    except Refusal:
        # A side has nobody left in the muster, which is still drawn.
        return Board(action, fight.encounter)
    return Board(action, fight.encounter, head_start_of(lineup, record))
