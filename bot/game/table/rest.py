"""/table rest: days pass for everyone at the table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.game import access, directory
from bot.game.call import Call, Scene
from bot.game.records import TableRecord
from bot.game.table import changes, secrets
from bot.storage import characters, journal, survivors
from bot.storage.characters import Character
from bot.storage.encounters import Stored
from rules.campaign.days import Days, Onset, Stay
from rules.campaign.journal import Line
from rules.campaign.survivors import Survivor, id_at_the_table, still_of_note
from rules.character.sheet import Sheet
from rules.combat.encounter import Encounter
from rules.combat.fighter import Fighter, State
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class Rested:
    """What a rest has done, to each character by id and to the foes whom it has healed."""

    days: int
    travelling: bool
    # The table's day after it.
    day: int
    party: dict[int, Stay]
    # Those who sit at the table and are not being played.
    others: dict[int, Stay]
    foes: list[Survivor]
    # The id for Undo.
    undo: int


async def rest(call: Call, days: int, travelling: bool = False) -> Rested:
    """Let days pass: for the party, for the table's other characters, and for the people whom it keeps."""
    if travelling and not days:
        raise Refusal("A journey takes a day at least.")
    async with call.write() as scene:
        await access.act_as_gm(scene, "call a rest")
        party = await directory.living_party(scene)
        others = await _not_being_played(scene)
        today = scene.table.day
        hidden = await secrets.due_by(scene, today + days) if days else {}
        onsets = {id: _onset(line, today) for id, line in hidden.items()}
        stays = _stays(Days(days, scene.settings, scene.rng, travelling=travelling), party, others, [*onsets.values()])

        record = TableRecord("journey" if travelling else "rest", (today, today + days))
        healed: list[Survivor] = []
        if days:
            await scene.save_table(replace(scene.table, day=today + days))
            record, healed = await _rest_foes(scene, record, [id for id, stay in stays.items() if stay.after.prisoner])
            shown = {id: hidden[id] for id, onset in onsets.items() if _has_shown(onset, stays)}
            record = await _tell(scene, record, [*party, *others], stays, shown)
        record = await changes.change_sheets(scene, record, ((one, stays[one.id].after) for one in (*party, *others)))
        changed = {other.id: stays[other.id] for other in others if other.sheet != stays[other.id].after}
        undo = (await scene.begin(record)).id
        return Rested(days, travelling, today + days, {one.id: stays[one.id] for one in party}, changed, healed, undo)


async def _not_being_played(scene: Scene) -> list[Character]:
    listings = await directory.listings(scene)
    ids = [listing.id for listing in listings if listing.table == scene.table.id and not listing.active]
    return await characters.by_ids(scene.db, scene.guild, ids, scene.call.note_damage)


def _onset(line: Line, today: int) -> Onset:
    assert line.condition
    # One that is overdue, as its bearer was away, shows after the first day.
    return Onset(max(1, (line.day or 0) - today), line.character or 0, line.condition)


def _has_shown(onset: Onset, stays: Mapping[int, Stay]) -> bool:
    return onset.bearer in stays and onset in stays[onset.bearer].onsets


def _stays(days: Days, party: list[Character], others: list[Character], onsets: list[Onset]) -> dict[int, Stay]:
    """Pass the days. The free tend the free and prisoners the prisoners; those who are not played have no nurse."""
    free = {one.id: one.sheet for one in party if not one.sheet.prisoner}
    held = {one.id: one.sheet for one in party if one.sheet.prisoner}
    stays = days.pass_for(free, onsets, nursed=True) | days.pass_for(held, onsets, nursed=True)
    for other in others:
        stays |= days.pass_for({other.id: other.sheet}, onsets, nursed=False)
    return stays


async def _tell(
    scene: Scene, record: TableRecord, everyone: list[Character], stays: Mapping[int, Stay], shown: dict[int, Line]
) -> TableRecord:
    """Write the stay in the journal, with each condition that has shown itself and each death."""
    before, after = record.days
    lines = [Line("travel" if record.deed == "journey" else "rest", number=after - before, day=after)]
    for id, line in shown.items():
        await journal.strike_out(scene.db, scene.guild, scene.table.id, id)
        lines.append(secrets.as_told(line, stays[line.character or 0].after.name))
    lines += [Line("death", (one.name,), owner=one.owner) for one in everyone if stays[one.id].died_of]
    return replace(record, told=await scene.tell(*lines), revealed=shown)


async def _rest_foes(scene: Scene, record: TableRecord, prisoners: list[int]) -> tuple[TableRecord, list[Survivor]]:
    """Pass the days for the people whom the table keeps, and return those whose Wounds or life that has changed."""
    kept = await survivors.load(scene.db, scene.guild, scene.table.id)
    rested = [_rested(scene, record, one) for one in kept]
    sheets = {one.id: one.sheet for one in rested}
    record = await changes.change_fights(scene, record, lambda stored: _after_a_rest(scene, stored, sheets))
    record = await changes.change_people(scene, record, kept, rested)
    pairs = zip(kept, rested, strict=True)
    # The face that was seen last is the one that the players know to be hurt.
    faces = ((old.faces[-1], new.faces[-1]) for old, new in pairs)
    changed = [new for old, new in faces if (new.sheet.wounds, new.status) != (old.sheet.wounds, old.status)]
    return record, still_of_note(changed, prisoners)


def _rested(scene: Scene, record: TableRecord, one: Survivor) -> Survivor:
    """Someone after the days. Only its prisoners share the party's journey."""
    before, after = record.days
    on_the_road = record.deed == "journey" and one.status == "captured"
    days = Days(after - before, scene.settings, scene.rng, travelling=on_the_road)
    stay = days.pass_for({one.id: one.sheet}, nursed=False)[one.id]
    return replace(one, sheet=stay.after, status="dead" if stay.died_of else one.status)


def _after_a_rest(scene: Scene, stored: Stored, sheets: Mapping[int, Sheet]) -> Encounter:
    """Mark a fight as rested, so that foes who come next are likely a new one. Kept people have rested there too."""
    encounter = stored.encounter
    if encounter.is_empty:
        return encounter
    if stored.channel == scene.call.channel and encounter.still_open:
        scene.call.note("A fight is still open in this channel. /encounter end closes it.")

    def rested(foe: Fighter) -> Fighter:
        sheet = sheets.get(id_at_the_table(encounter, foe))
        if foe.is_character or sheet is None or foe.state is State.DEAD:
            return foe
        foe = replace(foe, sheet=replace(foe.sheet.with_harm_of(sheet), fortune=sheet.fortune))
        return foe.in_state(State.DEAD) if sheet.dead else foe

    fighters = tuple(map(rested, encounter.fighters))
    return replace(encounter, fighters=fighters, unseen=tuple(map(rested, encounter.unseen)), rested=True, lifted={})
