"""Reading a typed list of those who are to join a fight."""

from dataclasses import dataclass, field, replace

from bot.game import asides
from bot.game.call import Scene
from bot.game.directory import Directory, as_fighter, held_prisoners, living_party, means_party, saved_foe_names
from rules.campaign.survivors import Survivor, still_of_note, unnumbered
from rules.combat.encounter import require_room
from rules.combat.fighter import Fighter, Side
from rules.combat.foes import Foe, Mention, read_guise, read_mentions, tweak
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


async def recruit(directory: Directory, text: str, side: Side, hidden: bool = False) -> Recruits:
    """Read a list such as `party, 3 goblins, orc (W 14)`."""
    scene = directory.scene
    found = Recruits([], [])
    mentions = read_mentions(text, lambda name: directory.names.exact(name) is not None)
    require_room(sum(mention.copies for mention in mentions))
    for mention in mentions:
        if means_party(mention.name) and not hidden:
            free = (member for member in await living_party(scene) if not member.sheet.prisoner)
            found.characters.extend(as_fighter(member, side) for member in free)
        elif fold(mention.name) in (CAPTORS, f"the{CAPTORS}"):
            found.foes.extend((captor.fighter, 1) for captor in await _captors(directory))
        else:
            await _recruit_named(directory, found, mention, side, hidden)
    await _recruit_prisoners(directory, found, side.other)
    return found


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
    if away := [one.name for one in their_captors if one.id not in here]:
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
    fighter = await directory.find(mention.name, side, another=mention.counted or hidden or bool(mention.tweaks))
    if fighter.past and mention.counted:
        # With a number, these are more of that kind.
        kinds = Directory(directory.scene, None, [], await saved_foe_names(directory.scene))
        return await kinds.find(mention.name, side)
    if fighter.past:
        notes.append(f"{fighter.name} is back, {fighter.health}. With a number before it, the name is a fresh foe.")
    elif not mention.counted:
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
    foe, said = tweak(Foe(kind.sheet, kind.traits), tweaks)
    fighter = replace(kind, sheet=foe.sheet, traits=foe.traits)
    hidden = hidden or guise.hidden
    if guise.alias:
        scene.call.aside(f"The players will know {fighter.name} as {guise.alias}, until /encounter reveal.")
        fighter = replace(fighter, sheet=replace(foe.sheet, name=guise.alias), true_name=fighter.name)
    if hidden:
        scene.call.aside(f"Unseen until /encounter reveal: {fighter.name} ×{mention.copies}.")
        found.unseen.append((fighter, mention.copies))
    else:
        found.foes.append((fighter, mention.copies))
    asides.foes_tweaks(scene.call, kind.name, tweaks)
    # A note of who this is would give away a foe who goes by another name.
    renamed = fighter.name != kind.name
    if hidden or guise.alias or renamed:
        scene.call.outbox.asides += notes
    else:
        scene.call.outbox.notes += notes
    scene.call.outbox.asides += said
