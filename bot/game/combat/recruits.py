"""Reading a typed list of those who are to join a fight."""

from dataclasses import dataclass, field, replace

from bot.game import lookup
from bot.game.lookup import Directory
from bot.game.scene import Scene
from rules.combat.encounter import require_room
from rules.combat.fighter import Fighter, Side
from rules.errors import Refusal
from rules.foes import Foe, Mention, read_guise, read_mentions, tweak


@dataclass(frozen=True, slots=True)
class Recruits:
    """Everyone in a typed list, looked up but not yet in any encounter."""

    characters: list[Fighter]
    # Each foe, and how many copies of it.
    foes: list[tuple[Fighter, int]]
    unseen: list[tuple[Fighter, int]] = field(default_factory=list)


async def recruit(directory: Directory, text: str, side: Side, hidden: bool = False) -> Recruits:
    """Read a list such as `party, 3 goblins, orc (W 14)`."""
    scene, found = directory.scene, Recruits([], [])
    mentions = read_mentions(text, lambda name: directory.names.exact(name) is not None)
    require_room(sum(mention.copies for mention in mentions))
    for mention in mentions:
        if lookup.means_party(mention.name) and not hidden:
            found.characters.extend(lookup.as_fighter(member, side) for member in await lookup.living_party(scene))
            continue
        fighter = await directory.find(mention.name, side)
        if not fighter.is_character:
            _recruit_foe(scene, found, fighter, mention, hidden)
        elif mention.copies > 1 or mention.tweaks or hidden:
            raise Refusal(f"{fighter.name} is a player's character, and cannot be copied, tweaked or hidden.")
        else:
            found.characters.append(fighter)
    return found


def _recruit_foe(scene: Scene, found: Recruits, kind: Fighter, mention: Mention, hidden: bool) -> None:
    guise, tweaks = read_guise(mention.tweaks)
    foe, notes = tweak(Foe(kind.sheet, kind.traits), tweaks)
    fighter, hidden = lookup.as_fighter(foe, kind.side), hidden or guise.hidden
    if guise.alias:
        scene.call.asides.append(f"The players will know {fighter.name} as {guise.alias}, until /encounter reveal.")
        fighter = replace(fighter, sheet=replace(foe.sheet, name=guise.alias), true_name=fighter.name)
    if hidden:
        scene.call.asides.append(f"Unseen until /encounter reveal: {fighter.name} ×{mention.copies}.")
    (found.unseen if hidden else found.foes).append((fighter, mention.copies))
    (scene.call.asides if hidden or guise.alias else scene.call.notes).extend(notes)
