"""Reading a typed list of those who are to join a fight."""

from dataclasses import dataclass, field, replace

from bot.game import asides
from bot.game.call import Scene
from bot.game.directory import Directory, SavedFoe, as_fighter, held_prisoners, living_party, means_party, saved_foe
from rules.campaign.bands import as_they_are_now
from rules.campaign.people import known_as
from rules.campaign.survivors import Survivor, still_of_note, unnumbered
from rules.combat.encounter import require_room
from rules.combat.fighter import Fighter, Side
from rules.combat.foes import Foe, Mention, read_guise, read_mentions, tweaked
from rules.errors import Refusal, listed
from rules.text.names import fold

CAPTORS = "captors"


@dataclass(frozen=True, slots=True)
class Recruits:
    """Everyone in a typed list, looked up but not yet in any encounter."""

    characters: list[Fighter]
    # Each foe, and how many copies of it.
    foes: list[tuple[Fighter, int]]
    unseen: list[tuple[Fighter, int]] = field(default_factory=list)
    # The characters whom some of those foes hold.
    prisoners: list[Fighter] = field(default_factory=list)


def means_captors(name: str) -> bool:
    return fold(name) in (CAPTORS, f"the{CAPTORS}")


async def recruit(
    directory: Directory, text: str, side: Side, hidden: bool = False, *, at_once: bool = False
) -> Recruits:
    """Read a list such as `party, 3 goblins, orc (W 14)`.

    If they are to fight `at_once`, a saved encounter whose foes are all hidden springs its ambush.
    """
    scene = directory.scene
    found = Recruits([], [])
    mentions = read_mentions(text, lambda name: directory.names.exact(name) is not None)
    require_room(sum(mention.copies for mention in mentions))
    for mention in mentions:
        if means_party(mention.name) and not hidden:
            free = (member for member in await living_party(scene) if not member.sheet.prisoner)
            found.characters.extend(as_fighter(member, side) for member in free)
        elif means_captors(mention.name):
            found.foes.extend((captor.as_last_seen, 1) for captor in await _captors(directory))
        elif band := await _band_named(directory, mention.name):
            await _recruit_band(directory, found, band, mention, side, hidden, at_once)
        else:
            await _recruit_named(directory, found, mention, side, hidden)
    await _recruit_prisoners(directory, found, side.other)
    return found


async def _band_named(directory: Directory, name: str) -> Foe | None:
    """The saved encounter that a name means, if it means one."""
    found = directory.names.get(name)
    if not isinstance(found, SavedFoe):
        return None
    foe = await saved_foe(directory.scene, found.name)
    return foe if foe.band else None


async def _recruit_band(
    directory: Directory, found: Recruits, band: Foe, mention: Mention, side: Side, hidden: bool, at_once: bool
) -> None:
    """Add a saved encounter's foes to `found`. Its entry's count and tweaks go for each of them."""
    call = directory.scene.call
    require_room(len(band.band) * mention.copies)
    guise, tweaks = read_guise(mention.tweaks)
    springs = at_once and all(member.hidden for member in band.band)
    call.aside(f"Only you see that these are from {band.sheet.name}.")
    unseen = []
    for member in band.band:
        name = member.fighter.real_name
        is_saved = member.fighter.person and name in directory.saved_foes
        foe = as_they_are_now(
            member.fighter, directory.survivors, await saved_foe(directory.scene, name) if is_saved else None
        )
        is_held = foe.past is not None and foe.past.status == "captured"
        was_held = member.fighter.past is not None and member.fighter.past.status == "captured"
        if foe.sheet.dead or (is_held and not was_held):
            call.aside(f"{foe.real_name} is {'a prisoner' if is_held else 'dead'}, and so is not among them.")
            continue
        foe, notes = tweaked(replace(foe, side=side, person=foe.person and mention.copies == 1), tweaks, guise.alias)
        call.outbox.asides += notes
        copies = 1 if foe.past else mention.copies
        if hidden or guise.hidden or (member.hidden and not springs):
            found.unseen.append((foe, copies))
            unseen.append(foe.real_name)
        else:
            found.foes.append((foe, copies))
    if unseen:
        call.aside(f"Unseen until /encounter reveal: {listed(dict.fromkeys(unseen))}.")


async def _recruit_named(directory: Directory, found: Recruits, mention: Mention, side: Side, hidden: bool) -> None:
    """Add the character or foe that one entry names to `found`."""
    notes: list[str] = []
    fighter = await _named(directory, mention, side, hidden, notes)
    if not fighter.is_character:
        _recruit_foe(directory.scene, found, fighter, mention, hidden, notes)
    elif mention.copies > 1 or mention.tweaks or hidden:
        raise Refusal(f"{fighter.name} is a player's character, and cannot be copied, tweaked or hidden.")
    else:
        found.characters.append(fighter)


async def _recruit_prisoners(directory: Directory, found: Recruits, side: Side) -> None:
    """Add to `found` the characters whom its foes hold, and say that this is a rescue."""
    scene = directory.scene
    pasts = [foe.past for foe, _ in found.foes if foe.past]
    holds = {id for past in pasts for id in past.holds}
    if not holds:
        return
    held = [member for member in await held_prisoners(scene) if member.id in holds]
    if not held:
        return
    found.prisoners.extend(as_fighter(member, side) for member in held)
    scene.call.note(f"A rescue: a win frees {listed(member.name for member in held)}.")
    here = {past.id for past in pasts}
    their_captors = [one for one in await captors_in(directory) if holds & set(one.holds)]
    if away := [one.as_last_seen.name for one in their_captors if one.id not in here]:
        scene.call.note(f"Captors who are not named here: {listed(away)}. “captors” names them all.")


async def captors_in(directory: Directory) -> list[Survivor]:
    """Those who still hold a character."""
    captors = [one for one in directory.survivors if one.status == "captor"]
    if not captors:
        return []
    held = [member.id for member in await held_prisoners(directory.scene)]
    return [one for one in still_of_note(captors, held) if one.status == "captor"]


async def _captors(directory: Directory) -> list[Survivor]:
    if captors := await captors_in(directory):
        return captors
    raise Refusal("Nobody is known to hold a character. /prisoners says who is held.")


async def _named(directory: Directory, mention: Mention, side: Side, hidden: bool, notes: list[str]) -> Fighter:
    """The fighter that an entry means. Where that could surprise, a line is added to `notes`."""
    if side is Side.FOES and (namesake := directory.namesakes.exact(mention.name)):
        fighter = await directory.as_fighter(namesake, side)
        notes.append(f"This is the foe called {fighter.name}, not the character.")
        return fighter
    if mention.counted and isinstance(directory.names.get(mention.name), Survivor):
        # With a number, these are more of that kind.
        return await Directory(directory.scene, None, [], directory.saved_foes).find(mention.name, side)
    fighter = await directory.find(mention.name, side, another=mention.counted or hidden or bool(mention.tweaks))
    # The players may have met a person under another name.
    is_a_person = fighter.person and not (fighter.past or mention.counted)
    if is_a_person and (one := known_as(directory.survivors, fighter.name)):
        fighter = await directory.as_fighter(one, side)
    if fighter.past and fighter.past.status != "met":
        notes.append(f"{fighter.name} is back, {fighter.health}. With a number before it, the name is a fresh foe.")
    elif not (mention.counted or fighter.past):
        alike = (one for one in directory.survivors if one.name == fighter.name)
        notes += [f"This is a new {one.name}. The earlier one is “{one.name} ({one.status})”." for one in alike]
        if any(one.status == "captor" and unnumbered(one.name) == fighter.name for one in directory.survivors):
            notes.append("For those who hold a character, write “captors”.")
    return fighter


def _recruit_foe(
    scene: Scene, found: Recruits, kind: Fighter, mention: Mention, hidden: bool, notes: list[str]
) -> None:
    """Add a foe to `found`, tweaked, disguised or hidden as its entry says."""
    guise, tweaks = read_guise(mention.tweaks)
    fighter, said = tweaked(kind, tweaks, guise.alias)
    if mention.counted or mention.copies > 1:
        fighter = replace(fighter, person=False)
    hidden = hidden or guise.hidden
    if fighter.true_name and fighter.name != kind.name:
        scene.call.aside(f"The players will know {fighter.true_name} as {fighter.name}, until /encounter reveal.")
    if hidden:
        scene.call.aside(f"Unseen until /encounter reveal: {fighter.name} ×{mention.copies}.")
        found.unseen.append((fighter, mention.copies))
    else:
        found.foes.append((fighter, mention.copies))
    asides.foes_tweaks(scene.call, kind.name, tweaks)
    if kind.past and replace(fighter.sheet, name=kind.name) != kind.sheet:
        scene.call.aside(f"Once this fight begins, {kind.name} keeps that for good. /foe save changes it back.")
    # A note of who this is would give away a foe who goes by another name.
    renamed = fighter.name != kind.name
    if hidden or guise.alias or renamed:
        scene.call.outbox.asides += notes
    else:
        scene.call.outbox.notes += notes
    scene.call.outbox.asides += said
