"""A check that is called for several characters, each of whom then rolls their own part."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game import access, asides
from bot.game.call import Scene
from bot.game.combat.fight import Fight
from bot.game.directory import PARTY, Directory, means_party
from bot.game.records import Check, CheckRecord, Secret
from bot.game.rolling import trials
from bot.game.rolling.asking import Ask, build_test, note_readings, roller_and_opponent, spelled_out
from bot.game.rolling.entries import entry_for, new_record, with_roll
from bot.game.table import people
from bot.storage import characters
from bot.storage.actions import Action
from rules.campaign.moments import Moment
from rules.character.sheet import require_alive
from rules.checks.fear import Trial, trial_named
from rules.checks.rating import CannotTry
from rules.checks.typed_tests import WhichSpeciality
from rules.combat.fighter import Fighter
from rules.dice import table_dice
from rules.errors import Refusal
from rules.settings import Settings


async def named_in(scene: Scene, text: str) -> list[Fighter]:
    """The characters of a list such as `Borri, Gerda`, each once."""
    directory = await Directory.load(scene, (await Fight.load(scene)).encounter)
    members = await directory.several(text)
    for member in members:
        access.require_actor(scene, member)
        if not member.is_character:
            raise Refusal(f"A group check is for characters. Roll for {member.name} with a check of their own.")
        require_alive(member.sheet)
    return list({member.id: member for member in members}.values())


async def call_for(
    scene: Scene, members: Sequence[Fighter], ask: Ask, reason: str, secret: Secret | None
) -> Action[CheckRecord]:
    """Store a check with a part for each member to roll. A blind one is rolled at once."""
    call = scene.call
    named = not means_party(ask.character)
    _, opponent = await roller_and_opponent(scene, replace(ask, character=PARTY), table_dice(scene.settings))
    note_readings(call, ask, None, opponent, secret)
    if secret == "gm" and ask.against:
        resisting = opponent.name if opponent else ask.against
        asides.sealed_opponent(call, resisting)
    if secret == "gm" and reason:
        asides.sealed_reason(call, reason)
    ask = spelled_out(ask, None, scene.settings)
    trial = trial_named(ask.what)
    if trial is Trial.DISORDER:
        raise Refusal("A disorder test is for one character, when it is due. Name them.")
    if opponent and opponent.is_character:
        members = [member for member in members if member.id != opponent.id]
        if not members:
            raise Refusal(f"That leaves nobody to roll against {opponent.name}.")

    if not secret:
        await people.meet(scene, opponent)
    entries = _parts(members, ask, opponent, scene.settings, secret)
    entries = [replace(entry, moment=Moment(scene.table.day)) for entry in entries]
    record = new_record(call, scene.settings, entries, opponent, reason, secret)
    record = replace(record, group=True, stakes=trial, named=named)
    if trial:
        here = (await Fight.load(scene)).encounter
        if here.fighters and not here.decided:
            record = replace(record, encounter=here.id)
    if secret == "blind":
        record = await roll_parts(scene, record, record.checks)
    return await scene.begin(record)


def _parts(
    members: Sequence[Fighter], ask: Ask, opponent: Fighter | None, settings: Settings, secret: Secret | None
) -> list[Check]:
    """Each member's part of the check, not yet rolled. It refuses if none of them can roll."""
    entries = []
    refusals = []
    for roller in members:
        try:
            entries.append(entry_for(roller, build_test(ask, roller, opponent, settings)))
        except WhichSpeciality as which:
            if secret == "blind":
                raise Refusal(f"{which} A blind check is rolled at once, so name the speciality.") from None
            entries.append(_undecided(roller, which.choices, ask, opponent, settings))
        except Refusal as refusal:
            entries.append(_unable(entry_for(roller, None), refusal, ask))
            refusals.append(str(refusal))
    if len(refusals) == len(entries):
        raise Refusal(" ".join(dict.fromkeys(refusals)) or "Nobody of the party is standing here.")
    return entries


def _undecided(roller: Fighter, names: list[str], ask: Ask, opponent: Fighter | None, settings: Settings) -> Check:
    """The part of one who has yet to say which speciality they roll."""
    try:
        choices = tuple(build_test(replace(ask, what=name), roller, opponent, settings) for name in names)
    except CannotTry as refusal:
        return _unable(entry_for(roller, None), refusal, ask)
    return replace(entry_for(roller, choices[0]), choices=choices)


def _unable(check: Check, refusal: Refusal, ask: Ask) -> Check:
    if isinstance(refusal, CannotTry):
        return replace(check, unable=refusal.why, lacks=refusal.lacks)
    return replace(check, unable="unclear", lacks=ask.what)


async def roll_parts(scene: Scene, record: CheckRecord, parts: Sequence[Check]) -> CheckRecord:
    """Roll these parts of a check, and apply what comes of each if it has stakes."""
    fight = await Fight.load(scene)
    parts = [replace(check, moment=fight.moment) for check in parts]
    rolled = {check.character: with_roll(check, record.settings, scene.rng) for check in parts}
    if record.stakes:
        rolled = {id: await trials.settled(fight, record, check) for id, check in rolled.items()}
    return replace(record, checks=tuple(rolled.get(check.character, check) for check in record.checks))


async def as_they_are_now(scene: Scene, checks: list[Check]) -> list[Check]:
    """Bring parts up to date with their characters.

    Whoever has died, or left the table, since the check was called cannot roll it, and Fortune may have changed.
    """
    found = await characters.by_ids(scene.db, scene.guild, [check.character or 0 for check in checks])
    sheets = {character.id: character.sheet for character in found if character.table == scene.table.id}
    current = []
    for check in checks:
        sheet = sheets.get(check.character or 0)
        if sheet is None:
            current.append(replace(check, unable="gone"))
        elif sheet.dead:
            current.append(replace(check, unable="dead"))
        else:
            current.append(replace(check, has_fortune=sheet.fortune > 0, fortune=sheet.fortune))
    return current
