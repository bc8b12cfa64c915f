"""Who may do what. No other module asks whether someone is the GM, an owner or a manager.

tests/cogs/test_access.py tries every command and control as each kind of user.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.game.call import Call, Person, Scene
from bot.game.gm_secrets import holds_secrets
from bot.game.records import Check, ConditionRecord, Secret
from bot.storage.actions import Action, Record
from bot.storage.characters import Character, Listing
from rules.book.conditions import PRONE
from rules.brawl.ending import Ending
from rules.combat.fighter import Fighter
from rules.errors import Refusal, listed

# The GM's seat


def require_gm(scene: Scene, doing: str = "do that") -> None:
    """Refuse unless the caller is a GM here. `doing` completes “Only the GM can …”."""
    if scene.is_gm:
        return
    if scene.table.gms:
        raise Refusal(f"Only the GM can {doing}. Here that is {listed(scene.table.gm_names)}.")
    raise Refusal(f"Only the GM can {doing}. /table gm names one.")


async def act_as_gm(scene: Scene, doing: str) -> None:
    """Require the GM for a command that changes something. At a table without one, its caller takes the seat."""
    if not scene.table.gms:
        await _require_may_fill_the_seat(scene)
        await scene.save_table(replace(scene.table, gms={scene.user: scene.call.caller.name}))
        scene.took_seat = True
        scene.call.note("This table had no GM, so you now have the GM's seat.")
    require_gm(scene, doing)


async def seat_is_locked(scene: Scene) -> bool:
    """Whether the seat is empty, and only someone with Manage Server may fill it."""
    return not scene.table.gms and await holds_secrets(scene)


async def _require_may_fill_the_seat(scene: Scene) -> None:
    if not scene.call.manages_server and await seat_is_locked(scene):
        raise Refusal(
            "This table has no GM, and holds things that only a GM may see. "
            "Someone with Manage Server must name the next one, with /table gm."
        )


def has_gm(scene: Scene) -> bool:
    return bool(scene.table.gms)


def require_gm_if_any(scene: Scene, doing: str) -> None:
    """Require the GM, if the table has one. It is for a command that only looks, and so takes no seat."""
    if scene.table.gms:
        require_gm(scene, doing)


async def require_seat_giver(scene: Scene) -> None:
    """Refuse unless the caller may hand the GM's seat on. Anyone may fill an empty one that guards no secret."""
    await _require_may_fill_the_seat(scene)
    if scene.table.gms and not (scene.is_gm or scene.call.manages_server):
        raise Refusal("Only the GM, or someone with Manage Server, can hand the GM's seat on.")


def require_seat_returner(scene: Scene, holder: int) -> None:
    """Refuse unless the caller holds this seat, or manages the server."""
    if scene.user != holder and not scene.call.manages_server:
        raise Refusal("Only whoever took the seat, or someone with Manage Server, can give it back.")


def sees_foes(scene: Scene | None) -> bool:
    """Whether the caller may know the saved foes, and any foe's numbers."""
    return scene is not None and scene.is_gm


def overrules(scene: Scene) -> bool:
    """Whether the caller may do what the rules bar to a player, such as leave a career early or raise the dead."""
    return scene.is_gm


# Characters and fighters


def owns(scene: Scene, someone: Character | Listing | Fighter | Check) -> bool:
    """Whether a character, a fighter or a part of a check is the caller's."""
    return someone.owner == scene.user


def is_own(call: Call, someone: Character | Check) -> bool:
    """Whether a character, or a check, is the caller's. Unlike `owns`, it can be asked outside a transaction."""
    return someone.owner == call.user


async def require_may_enter_for(scene: Scene, player: Person) -> None:
    """Refuse unless the caller may make a character for this player. Only the GM does so for others."""
    if player.id != scene.user:
        await act_as_gm(scene, "enter a character for another player")


def handles(scene: Scene, character: Character | Listing) -> bool:
    """Whether the caller may read and change a character: their own, or as the GM any at this table."""
    return owns(scene, character) or (scene.is_gm and character.table == scene.table.id)


def require_handler(scene: Scene, character: Character | Listing) -> None:
    """Refuse unless the caller `handles` the character."""
    if not handles(scene, character):
        raise Refusal("That is another player's character: only its owner and its GM can do that.")


def require_giver(scene: Scene, character: Character) -> None:
    """Refuse unless the caller may hand the character to another player, which only its owner may."""
    if not owns(scene, character):
        raise Refusal(f"{character.name} belongs to {character.player}. A GM can hand on only their own characters.")


def acts_for_anyone(scene: Scene) -> bool:
    """Whether the caller may act for foes, and for other players' characters."""
    return scene.is_gm


def require_actor(scene: Scene, fighter: Fighter) -> None:
    """Refuse unless the caller may act for this fighter."""
    if not (owns(scene, fighter) or acts_for_anyone(scene)):
        raise Refusal(f"{fighter.name} is not your character. Only the GM acts for foes and for other players.")


def require_curer(scene: Scene, condition: str) -> None:
    """Refuse unless the caller may take this condition off.

    A player can get up, but not talk their way out of being Stunned or Afraid.
    """
    if condition != PRONE:
        require_gm_if_any(scene, "take that condition off")


def require_fortune_owner(scene: Scene, owner: int | None, whose: str = "owner of the character who rolled") -> None:
    """Refuse unless the caller is `owner`. Fortune is a player's own: not even the GM spends it."""
    if owner != scene.user:
        raise Refusal(f"Only the {whose} can spend their Fortune.")


def require_roller(scene: Scene, check: Check) -> None:
    """Refuse unless this part of a check is the caller's."""
    if not owns(scene, check):
        raise Refusal("Only the owner of the character who rolled can count their talent.")


def require_roller_or_gm(scene: Scene, check: Check) -> None:
    """Refuse unless this part of a party check is the caller's, or the caller is the GM."""
    if not owns(scene, check):
        require_gm(scene, "roll for others")


def own_fighters(scene: Scene, fighters: Iterable[Fighter]) -> list[Fighter]:
    """The caller's own among these fighters. In a brawl, the GM has Resolve for everyone else."""
    return [fighter for fighter in fighters if owns(scene, fighter)]


def require_captor(scene: Scene, ending: Ending) -> None:
    """Refuse unless the caller is the GM, or has a character among the winners who still stands."""
    if not (scene.is_gm or own_fighters(scene, ending.winners)):
        raise Refusal("Only the winners who still stand, and the GM, decide what becomes of the losers.")


def may_have_killed(scene: Scene, loser: Fighter) -> bool:
    """Whether the caller may have this loser killed. Only the GM may, if it is a player's character."""
    return scene.is_gm or not loser.is_character


# Secrets, drafts and questions


def require_keeper(scene: Scene | None, secret: Secret | None) -> None:
    """Refuse a secret roll where nobody could open it."""
    if secret and scene is None:
        raise Refusal("A DM has no GM to keep a secret for. Leave secret out: only you can see this anyway.")
    if secret == "blind" and scene and not scene.table.gms:
        raise Refusal("A blind roll is for the GM alone, and this table has none. /table gm names one.")


def require_reader(scene: Scene, secret: Secret | None, *, rolled: bool) -> None:
    """Refuse unless the caller may open a secret roll. `rolled` says whether it is their own."""
    if scene.is_gm:
        return
    if secret == "blind":
        raise Refusal("Only the GM can open this.")
    if not rolled:
        raise Refusal("Only its roller and the GM can open this.")


def began(scene: Scene, action: Action[Record]) -> bool:
    """Whether the caller is the one who began a stored action."""
    return action.user == scene.user


def require_editor(scene: Scene, action: Action[Record]) -> None:
    """Refuse unless the caller made this change, or is the GM."""
    if not (began(scene, action) or scene.is_gm):
        raise Refusal("Only whoever made this change, and the GM, can undo it.")


def require_effect_undoer(scene: Scene, action: Action[Record]) -> None:
    """Refuse unless the caller may undo a condition, or what came of a check or a critical."""
    if isinstance(action.record, ConditionRecord):
        require_editor(scene, action)
    else:
        # For anyone else it would be a free reroll.
        require_gm(scene, "undo")


def require_author(scene: Scene, action: Action[Record]) -> None:
    """Refuse unless the caller began this action. An unsaved import or an open question is private to them."""
    if not began(scene, action):
        raise Refusal("That is someone else's. Run the command yourself.")


# Discord's own permissions


def may_move_channels(call: Call) -> bool:
    return call.manages_channels


def require_channel_manager(call: Call) -> None:
    if not may_move_channels(call):
        raise Refusal("Only someone with Manage Channels can move a channel to another table.")


def require_linker(call: Call, manages_the_other: bool) -> None:
    """Refuse unless the caller manages both this channel and the one to be linked."""
    if not (call.manages_channels and manages_the_other):
        raise Refusal("Only someone with Manage Channels, here and in that channel, can link it to this table.")


def require_admin(call: Call) -> None:
    """Refuse unless the caller has Manage Server."""
    if not call.manages_server:
        raise Refusal("Only someone with Manage Server can erase this server's games. /erase me erases your own data.")


def require_same_user(call: Call, asked: int) -> None:
    """Refuse unless the caller is the user who was asked to confirm."""
    if call.user != asked:
        raise Refusal("That is someone else's question. /erase me asks your own.")


def require_same_server(call: Call, asked_in: int) -> None:
    """Refuse unless this is the server in which the question was asked."""
    if call.guild != asked_in:
        raise Refusal("That was asked in another server.")
