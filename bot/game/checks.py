"""/check and /oppose: alone or as a party, in the open or in secret, and again with Fortune."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.game import people
from bot.game.fight import Fight
from bot.game.records import Check, CheckRecord, Secret
from bot.game.scene import Call, Scene
from bot.game.secrets import require_keeper, require_reader
from bot.storage import characters
from bot.storage.actions import Action
from bot.storage.database import Unavailable
from rules import checks
from rules.combat.fighter import Fighter, Side
from rules.dice import Dice, Rating, Rng, Test, table_dice
from rules.errors import Refusal, quote
from rules.names import tidy
from rules.settings import Settings
from rules.sheet import spend_fortune

MAX_REASON = 200


@dataclass(frozen=True, slots=True)
class Ask:
    """A check as it was typed."""

    what: str
    difficulty: str | None = None
    against: str | None = None
    their_skill: str | None = None
    modifier: int = 0
    character: str | None = None


def read_reason(reason: str | None) -> str:
    if len(reason := tidy(reason or "")) > MAX_REASON:
        raise Refusal(f"A reason can have {MAX_REASON} characters, and that has {len(reason)}.")
    return reason


@asynccontextmanager
async def anywhere(call: Call) -> AsyncIterator[Scene | None]:
    """A scene to read from; in a DM there is none."""
    if call.guild is None:
        yield None
    else:
        async with call.read() as scene:
            yield scene


async def parties(scene: Scene | None, ask: Ask, dice: Dice) -> tuple[Fighter | None, Fighter | None]:
    """Who rolls and who resists. Either is None where a number stands in."""
    against = ask.against if ask.against and not checks.read_number(ask.against, dice) else None
    if scene is None:
        if name := ask.character or against:
            raise Refusal(
                f"{quote(name)} is no number, and a DM has no characters or foes. Give a number, such as 35%."
            )
        return None, None
    cast = await people.Cast.load(scene, (await Fight.load(scene)).encounter) if ask.character or against else None
    opponent = await cast.find(against) if cast and against else None
    if cast and ask.character:
        return None if people.means_party(ask.character) else await cast.actor(ask.character), opponent
    mine = await people.active(scene)
    return people.as_fighter(mine, Side.PARTY) if mine else None, opponent


def build_test(ask: Ask, roller: Fighter | None, opponent: Fighter | None, settings: Settings) -> Test:
    dice, tested = table_dice(settings), None
    if rating := checks.read_number(ask.what, dice):
        if not rating.percent:
            raise Refusal("A characteristic of 0 cannot start a test.")
    else:
        tested = checks.find_testable(ask.what, roller.sheet if roller else None)
        if roller is None:
            raise Refusal(
                f"{quote(ask.what)} needs a sheet, and you have no active character here. "
                "Give a number such as 35%, name a character, or make one with /character create."
            )
        rating = checks.rate_to_start(roller.sheet, tested)
    rating = rating.plus("modifier", checks.read_modifier(ask.modifier))
    if ask.against is None:
        return Test(rating, checks.read_difficulty(ask.difficulty, settings.standard))

    theirs: Rating | None = checks.read_number(ask.their_skill, dice) if ask.their_skill else None
    if opponent is None:
        if theirs:
            raise Refusal("against and their_skill are both numbers. Give only the one that resists.")
        return Test(rating, against=checks.read_number(ask.against, dice))
    if ask.their_skill:
        return Test(
            rating, against=theirs or checks.rate(opponent.sheet, checks.find_testable(ask.their_skill, opponent.sheet))
        )
    if tested is None:
        raise Refusal(f"{quote(ask.what)} is only a number, so say what {opponent.name} resists with in their_skill.")
    return Test(rating, against=checks.rate(opponent.sheet, checks.opposed_by(tested)))


def _entry(roller: Fighter | None, test: Test | None, unable: str = "") -> Check:
    if roller is None:
        return Check(test=test)
    if not roller.is_character:
        return Check(roller.name, is_foe=True, test=test)
    return Check(roller.name, roller.id, roller.owner, False, test, unable, has_fortune=roller.sheet.fortune > 0)


def _rolled(check: Check, settings: Settings, rng: Rng) -> Check:
    return replace(check, roll=table_dice(settings).roll(check.test, rng)) if check.waiting and check.test else check


def _record(
    call: Call, settings: Settings, entries: list[Check], opponent: Fighter | None, reason: str, secret: Secret | None
) -> CheckRecord:
    if secret == "blind":
        entries = [replace(check, has_fortune=False) for check in entries]
    record = CheckRecord(settings, tuple(entries), call.caller.name, reason, secret)
    if opponent is None:
        return record
    return replace(
        record, opponent=opponent.name, opponent_is_foe=not opponent.is_character, opponent_owner=opponent.owner
    )


async def check(call: Call, ask: Ask, reason: str | None, secret: Secret | None) -> Action[CheckRecord]:
    """Most checks are not stored, and come back with id 0."""
    reason = read_reason(reason)
    if people.means_party(ask.character):
        return await _group_check(call, ask, reason, secret)
    async with anywhere(call) as scene:
        require_keeper(scene, secret)
        settings = scene.settings if scene else Settings()
        roller, opponent = await parties(scene, ask, table_dice(settings))
    if roller and roller.is_character and roller.sheet.dead:
        if not checks.read_number(ask.what, table_dice(settings)):
            raise Refusal(f"{roller.name} is dead. /character show offers Fate, if any is left.")
        roller = None
    entry = _rolled(_entry(roller, build_test(ask, roller, opponent, settings)), settings, call.rng)
    if secret and entry.owner != call.user:
        # Its owner cannot open what the GM rolled in secret, so must not learn of a failure through Fortune.
        entry = replace(entry, has_fortune=False)
    record = _record(call, settings, [entry], opponent, reason, secret)
    if not (secret or entry.may_reroll):
        return Action(0, call.user, record)
    try:
        async with call.write() as scene:
            return await scene.begin(record)
    except Unavailable:
        if secret:
            raise
        # Refusing only the failures would hand out free rerolls.
        call.notes.append("The database could not keep this roll, so it has no Fortune button. The roll stands.")
        return Action(0, call.user, replace(record, checks=(replace(entry, has_fortune=False),)))


async def _group_check(call: Call, ask: Ask, reason: str, secret: Secret | None) -> Action[CheckRecord]:
    async with call.write() as scene:
        await scene.act_as_gm("call a check for the party")
        _, opponent = await parties(scene, ask, table_dice(scene.settings))
        entries = []
        for member in await people.living_party(scene):
            roller = people.as_fighter(member, Side.PARTY)
            try:
                entries.append(_entry(roller, build_test(ask, roller, opponent, scene.settings)))
            except Refusal as unable:
                entries.append(_entry(roller, None, str(unable)))
        if not any(entry.test for entry in entries):
            raise Refusal(" ".join(dict.fromkeys(entry.unable for entry in entries)))
        if secret == "blind":
            entries = [_rolled(entry, scene.settings, scene.rng) for entry in entries]
        return await scene.begin(replace(_record(call, scene.settings, entries, opponent, reason, secret), group=True))


async def roll_in_group(call: Call, id: int, *, for_the_rest: bool) -> Action[CheckRecord]:
    async with call.write() as scene:
        if for_the_rest:
            scene.require_gm("roll for others")
        action = await scene.action(id, CheckRecord)
        record = action.record
        mine = [check for check in record.checks if for_the_rest or check.owner == scene.user]
        if not mine:
            raise Refusal("You have no character in this check.")
        if not any(check.waiting for check in mine):
            raise Refusal("Everyone has rolled." if for_the_rest else mine[0].unable or "You have rolled already.")
        rolled = tuple(_rolled(c, record.settings, scene.rng) if c in mine else c for c in record.checks)
        return await scene.amend(action, replace(record, checks=rolled))


async def fortune(call: Call, id: int) -> Action[CheckRecord]:
    async with call.write() as scene:
        action = await scene.action(id, CheckRecord)
        record = action.record
        failed = next((check for check in record.checks if check.owner == scene.user), None)
        if failed is None or failed.character is None:
            raise Refusal("Only the owner of the character who rolled can spend their Fortune.")
        if failed.test is None or not failed.may_reroll:
            raise Refusal("Fortune rerolls a failed roll, once, for a character who had a point to spend.")
        character = await people.by_id(scene, failed.character)
        await characters.save_sheets(scene.db, {character.id: spend_fortune(character.sheet)})
        roll = table_dice(record.settings).roll(failed.test, scene.rng, failed.roll)
        again = replace(failed, roll=roll, before_fortune=failed.roll)
        return await scene.amend(
            action, replace(record, checks=tuple(again if c is failed else c for c in record.checks))
        )


async def open_secret(call: Call, id: int) -> tuple[Action[CheckRecord], bool]:
    """What the caller may see of a secret check, which in a group is their own roll, and whether they are the GM."""
    async with call.read() as scene:
        action = await scene.action(id, CheckRecord)
        record = action.record
        mine = tuple(c for c in record.checks if (c.owner if record.group else action.user) == scene.user)
        require_reader(scene, record.secret, rolled=bool(mine))
        return action if scene.is_gm else replace(action, record=replace(record, checks=mine)), scene.is_gm
