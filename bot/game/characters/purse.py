"""/purse: money and gear, bought, found, spent and handed over."""

import re

from bot.game import access, asides, directory
from bot.game.call import Call, Scene
from bot.game.characters.edits import apply
from bot.game.combat.effects import character_now
from bot.game.combat.fight import Fight
from bot.game.records import EditRecord
from bot.storage.actions import Action
from bot.storage.characters import Character, Listing
from rules.book.craftsmanship import COMMON, craftsmanship_of
from rules.character import editing_lists, gear
from rules.character.dealings import with_dealings_noted
from rules.character.gear import WARES, read_count
from rules.character.sheet import Sheet
from rules.checks.qualifiers import looks_like_dice
from rules.combat.ability import require_within_reach
from rules.errors import Refusal, quote
from rules.text.money import money_in, read_money, split_price, without_reason
from rules.text.names import Index, tidy

_LETTER = re.compile(r"[^\W\d_]")


async def look(call: Call, name: str | None) -> Sheet:
    async with call.read() as scene:
        return (await directory.character(scene, name)).sheet


async def trade(
    call: Call, change: str | None, buy: str | None, give: str | None, name: str | None
) -> Action[EditRecord]:
    """Change a purse, buy something or give it away.

    Beside `buy`, a `change` is its price; beside a `give` that only names someone, it is the gift.
    """
    if buy and give:
        raise Refusal("Give buy or give, not both: buy it first.")
    async with call.write() as scene:
        character = await directory.character(scene, name)
        if give:
            return await _give(scene, character, give, change)
        if buy:
            return await deal(scene, (character, _bought(call, character.sheet, buy, change)))
        asides.reasons_for_money(call, change or "")
        return await deal(scene, (character, _changed(character.sheet, change or "")))


async def deal(scene: Scene, *changes: tuple[Character, Sheet]) -> Action[EditRecord]:
    """Store the new sheets, each with a note of what it has gained and lost."""
    return await apply(scene, *((character, with_dealings_noted(character.sheet, new)) for character, new in changes))


def _changed(sheet: Sheet, change: str) -> Sheet:
    """The sheet after a typed change: money, or with a sign each, things found or used up (`+rope, -2 torches`)."""
    if not re.search(r"[,;]", change):
        change = without_reason(change)
    is_one_sum = money_in(change) is not None or not _LETTER.search(change)
    if is_one_sum or not editing_lists.is_amendment(change):
        return gear.with_money(sheet, read_money(change))
    for lost, entry in editing_lists.entries(change):
        pennies = money_in(without_reason(entry))
        if pennies is not None:
            sheet = gear.with_money(sheet, -pennies if lost else pennies)
            continue
        if looks_like_dice(entry):
            raise Refusal(f"{quote(entry)} has dice in it. /roll them, and give the number.")
        thing, count = read_count(entry)
        if lost:
            sheet, _ = gear.part_with(sheet, thing, count or 1)
        else:
            ware = WARES.exact(thing)
            if ware:
                thing = ware.name
            sheet = gear.acquire(sheet, thing, count or 1)
    return sheet


def _bought(call: Call, sheet: Sheet, text: str, change: str | None) -> Sheet:
    """The sheet after a purchase, at the price that was typed or else at the listed one."""
    wanted, price = split_price(text)
    if change and price is not None:
        raise Refusal("That gives two prices, one in buy and one in change. Leave change out.")
    if change:
        price = abs(read_money(change))
    name, count = read_count(wanted)
    ware = gear.ware_named(name)
    if price is None:
        ware = ware or WARES.find(name, "For anything else give its price, as in: bone dice for 3 s.")
        price = ware.price_of(count or ware.bundle)
    sheet = gear.with_money(sheet, -price)
    if ware is None:
        return gear.wield(gear.acquire(sheet, name, count or 1), name)
    if gear.as_piece(ware.name) and craftsmanship_of(ware.name) is not COMMON:
        call.note("Craftsmanship changes only an armour's weight, so the sheet lists the plain piece.")
    if ware.is_service:
        return sheet
    return gear.wield(gear.acquire(sheet, ware.name, count or ware.bundle), ware.name)


async def _give(scene: Scene, giver: Character, text: str, change: str | None) -> Action[EditRecord]:
    """Move money or a possession from one character's sheet to another's."""
    here = [listing for listing in await directory.listings(scene) if listing.table == scene.table.id]
    names = Index("character", [(other.name, other) for other in here])
    listing, gift = _gift(names, tidy(text), change)
    if listing.id == giver.id:
        raise Refusal(f"{giver.name} cannot give to themself. character says who gives, and give who gets.")
    receiver = await directory.at_this_table(scene, listing.id)
    if not access.overrules(scene):
        await _require_can_give(scene, giver, receiver)
    pennies = money_in(gift)
    if pennies is not None:
        poorer = gear.with_money(giver.sheet, -abs(pennies))
        richer = gear.with_money(receiver.sheet, abs(pennies))
        return await deal(scene, (giver, poorer), (receiver, richer))
    if not _LETTER.search(gift):
        # It names no thing, so let `read_money` say why it is no sum either.
        read_money(gift)
    name, count = read_count(gift)
    poorer, thing = gear.part_with(giver.sheet, name, count or 1)
    richer = gear.acquire(receiver.sheet, thing, count or 1)
    return await deal(scene, (giver, poorer), (receiver, richer))


async def _require_can_give(scene: Scene, giver: Character, receiver: Character) -> None:
    """Refuse a gift between two who are apart. What the fallen and the dead carry can be taken from them."""
    fight = await Fight.load(scene)
    both = [await character_now(fight, character.id) for character in (giver, receiver)]
    require_within_reach(both[0], both[1], fight.encounter)


def _gift(names: Index[Listing], text: str, change: str | None) -> tuple[Listing, str]:
    """Who gets what: `5 gc to Pip`, `Pip: rope`, `Pip 5 gc` or `rope Pip`."""
    if change:
        receiver = names.find(text.removeprefix("to "), "With change, give names only who gets it.")
        return receiver, change.lstrip("+-−")
    if said := re.fullmatch(r"(?i)(.+) (?:to|for) (.+)", text):
        return names.find(said[2]), said[1]
    words = re.split(r"[:,]? ", text[:200])
    # The longest name first, as Old Hans may sit beside Hans.
    for length in range(len(words) - 1, 0, -1):
        if listing := names.exact(" ".join(words[:length])):
            return listing, " ".join(words[length:])
        if listing := names.exact(" ".join(words[-length:])):
            return listing, " ".join(words[:-length])
    raise Refusal(f"{quote(text)} must say what and to whom, as in 5 gc to Pip, or rope to Pip.")
