"""/condition: putting a condition on fighters, and taking it off."""

from dataclasses import replace

from bot.game import access
from bot.game.call import Call, Scene
from bot.game.combat import effects
from bot.game.combat.fight import Fight
from bot.game.directory import Directory
from bot.game.records import ConditionRecord, SecretRecord
from bot.game.table import secrets
from bot.storage.actions import Action
from rules.book import conditions
from rules.book.conditions import Conditions
from rules.book.typed_conditions import book_name, read_condition, read_hidden_condition
from rules.campaign.journal import Line
from rules.character.sheet import require_alive
from rules.checks.typed_tests import read_modifier
from rules.combat.fighter import Fighter
from rules.errors import Refusal, listed
from rules.text.names import Index, fold


async def _bearers(fight: Fight, who: str | None) -> list[Fighter]:
    """Those named in `who`, each once, or else the caller's character. The caller must act for them all."""
    directory = await Directory.load(fight.scene, fight.encounter)
    if who:
        named = await directory.several(who)
    else:
        named = [await directory.actor(None)]
    for fighter in named:
        access.require_actor(fight.scene, fighter)
        if not (fighter.is_character or fighter.id in directory.fighters):
            raise Refusal(f"{fighter.name} is not in this fight, or is unseen. /encounter add or reveal brings one in.")
    return list({fighter.id: fighter for fighter in named}.values())


async def _store(fight: Fight, changed: list[tuple[Fighter, Conditions]]) -> Action[ConditionRecord]:
    done = [await effects.apply(fight, fighter, fighter.with_conditions(new)) for fighter, new in changed]
    return await fight.scene.begin(ConditionRecord(fight.scene.call.caller.name, tuple(done)))


async def put_on(call: Call, text: str, who: str | None, lasts: str | None = None) -> Action[ConditionRecord]:
    """Put a typed condition on those named, or on the caller's character."""
    async with call.write() as scene:
        fight = await Fight.load(scene)
        bearers = await _bearers(fight, who)
        for bearer in bearers:
            require_alive(bearer.sheet)
        condition = effects.timed(fight, read_condition(text, lasts, scene.rng, read_modifier), bearers)
        return await _store(fight, [(f, conditions.plus(f.sheet.conditions, condition)) for f in bearers])


async def take_off(call: Call, name: str, who: str | None) -> Action[ConditionRecord]:
    """Take a condition off those named, or off the caller's character. `all` takes off every one."""
    async with call.write() as scene:
        fight = await Fight.load(scene)
        bearers = await _bearers(fight, who)
        borne = [condition.name for bearer in bearers for condition in bearer.sheet.conditions]
        theirs = Index("condition of theirs", [(each, each) for each in borne])
        if not (known := [name for name, _ in theirs]):
            advice = " For a hidden one, add private." if access.sees_foes(scene) else ""
            raise Refusal(f"There is no condition on {listed((bearer.name for bearer in bearers), 'or')}.{advice}")
        if fold(name) in ("all", "none"):
            access.require_curer(scene, name)
            return await _store(fight, [(f, ()) for f in bearers if f.sheet.conditions])
        found = theirs.find(book_name(name) or name, f"They have {listed(known)}.")
        access.require_curer(scene, found)
        changed = [(f, conditions.without(f.sheet.conditions, found)) for f in bearers]
        return await _store(fight, [(f, left) for f, left in changed if left != f.sheet.conditions])


async def _to_keep_a_secret_from(scene: Scene, who: str | None) -> list[Fighter]:
    await access.act_as_gm(scene, "hide a condition")
    bearers = await _bearers(await Fight.load(scene), who)
    if foes := [bearer.name for bearer in bearers if not bearer.is_character]:
        raise Refusal(f"Only a character's condition lies hidden. For {listed(foes)}, write a private note.")
    return bearers


async def put_on_in_secret(call: Call, text: str, who: str | None, lasts: str | None) -> Action[SecretRecord]:
    """Give characters a condition that does nothing until it is revealed, or until the days given have passed."""
    async with call.write() as scene:
        lines = []
        for bearer in await _to_keep_a_secret_from(scene, who):
            require_alive(bearer.sheet)
            condition, days = read_hidden_condition(text, lasts, scene.rng, read_modifier)
            line = Line("condition", (bearer.name,), owner=bearer.owner, condition=condition, character=bearer.id)
            lines.append(replace(line, day=days and scene.table.day + days))
        call.aside(f"Today is day {scene.table.day + 1}.")
        return await secrets.keep(scene, lines)


async def take_off_in_secret(call: Call, name: str, who: str | None) -> Action[SecretRecord]:
    """Strike out a condition that has not shown itself yet. `all` strikes out every one."""
    async with call.write() as scene:
        bearers = {bearer.id for bearer in await _to_keep_a_secret_from(scene, who)}
        hidden = {id: line for id, line in (await secrets.all_of(scene)).items() if line.character in bearers}
        names = {id: line.condition.name for id, line in hidden.items() if line.condition}
        if not names:
            raise Refusal("They have no hidden condition.")
        if fold(name) not in ("all", "none"):
            theirs = Index("hidden condition of theirs", [(each, each) for each in names.values()])
            found = theirs.find(name, f"They have {listed(dict.fromkeys(names.values()))}.")
            hidden = {id: line for id, line in hidden.items() if fold(names[id]) == fold(found)}
        return await secrets.strike(scene, hidden)
