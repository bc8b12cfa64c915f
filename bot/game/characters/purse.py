"""/purse: money and gear, bought, found, spent and handed over."""

import re

from bot.game import access, asides, directory
from bot.game.call import Call, Scene
from bot.game.characters.edits import apply
from bot.game.combat.effects import character_now
from bot.game.combat.fight import Fight
from bot.game.records import EditRecord
from bot.storage.actions import Action
from bot.storage.characters import Character
from rules.book.craftsmanship import COMMON, craftsmanship_of
from rules.book.typed_armour import piece_named
from rules.character import gear
from rules.character.dealings import with_dealings_noted
from rules.character.purse_lists import Order, read_orders, read_sums_and_things
from rules.character.sheet import Sheet
from rules.character.wares import WARES, Ware, read_count, ware_named
from rules.combat.ability import require_within_reach
from rules.dice.notation import roll_total
from rules.errors import Refusal, listed, quote
from rules.text.amounts import MINUS, Change, is_amendment, split_sign
from rules.text.money import describe_money, read_money
from rules.text.names import Index, tidy

# An amount stands before what it counts. Dice in brackets are a weapon's damage, and the D4 of a cell is its name.
_DICE = re.compile(
    rf"(?i)(?P<before>(?:^|[,;:]|\b(?:for|at|and|gc|s)\b)(?:{MINUS}|[+\s])*)"
    r"(?P<dice>\d*[dk]\d+(?:[-+]\d+)?)(?![^()]*\))\s*"
)


async def look(call: Call, who: str | None) -> list[Sheet]:
    async with call.read() as scene:
        return [character.sheet for character in await directory.handled(scene, who)]


async def trade(
    call: Call, change: str | None, buy: str | None, give: str | None, who: str | None
) -> Action[EditRecord]:
    """Change a purse, buy something or give it away, for one character or for each of several.

    Beside `buy`, a `change` is its price; beside a `give` that only names someone, it is the gift.
    """
    if buy and give:
        raise Refusal("Give buy or give, not both: buy it first.")
    async with call.write() as scene:
        everyone = await directory.handled(scene, who)
        if give:
            return await _give(
                scene, everyone, with_dice_rolled(scene, give), change and with_dice_rolled(scene, change)
            )
        changes = []
        for character in everyone:
            whose = character.name if len(everyone) > 1 else ""
            own_change = with_dice_rolled(scene, change or "", whose)
            if buy:
                sheet = _bought(call, character.sheet, with_dice_rolled(scene, buy, whose), own_change)
            else:
                asides.reasons_for_money(call, own_change)
                sheet = _changed(character.sheet, own_change)
            changes.append((character, sheet))
        return await deal(scene, *changes)


def with_dice_rolled(scene: Scene, text: str, whose: str = "") -> str:
    """Put a number in the place of each amount in dice, as in `+2d10 s`, and say what was rolled."""

    def rolled(amount: re.Match[str]) -> str:
        total = max(0, roll_total(amount["dice"], scene.rng))
        scene.call.note(f"{amount['dice']} rolled {total}{whose and f' for {whose}'}.")
        return f"{amount['before']}{total} "

    return _DICE.sub(rolled, text)


async def deal(scene: Scene, *changes: tuple[Character, Sheet], loot_of: int = 0) -> Action[EditRecord]:
    """Store the new sheets, each with a note of what it has gained and lost."""
    noted = ((character, with_dealings_noted(character.sheet, new)) for character, new in changes)
    return await apply(scene, *noted, loot_of=loot_of)


def _changed(sheet: Sheet, text: str) -> Sheet:
    """The sheet after a typed change: money, or with a sign each, things found or used up (`+rope, -2 torches`)."""
    changes = read_sums_and_things(text)
    names_things = any(isinstance(change, Change) for change in changes)
    if not changes or (names_things and not is_amendment(text)):
        return gear.with_money(sheet, read_money(text))
    # Together, so that `-3 s, +1 gc` does not need the shillings first.
    sheet = gear.with_money(sheet, sum(change for change in changes if isinstance(change, int)))
    for change in changes:
        if isinstance(change, int):
            continue
        thing, count = gear.read_count_for(sheet, change.text)
        if change.removes:
            sheet, _ = gear.part_with(sheet, thing, count)
        else:
            ware = WARES.exact(thing)
            sheet = gear.acquire(sheet, ware.name if ware else thing, count)
    return sheet


def _bought(call: Call, sheet: Sheet, text: str, change: str | None) -> Sheet:
    """The sheet after some purchases, at the prices that were typed or else at the listed ones."""
    orders = read_orders(text)
    if change and any(order.price is not None for order in orders):
        raise Refusal("That gives two prices, one in buy and one in change. Leave change out.")
    if change:
        orders = [Order([thing for order in orders for thing in order.things], abs(read_money(change)))]
    bill = 0
    for things, price in orders:
        if price is not None and len(things) > 1:
            call.note(f"{describe_money(price)} is the price of {listed(map(quote, things))} together.")
        bill += price or 0
        for thing in things:
            name, count = read_count(thing)
            ware = ware_named(name)
            if price is None:
                ware = ware or WARES.find(name, "For anything else give its price, as in: bone dice for 3 s.")
                bill += ware.price_of(count or ware.bundle)
            sheet = _with_purchase(call, sheet, ware or Ware(name, 0), count)
    return gear.with_money(sheet, -bill)


def _with_purchase(call: Call, sheet: Sheet, ware: Ware, count: int | None) -> Sheet:
    if piece_named(ware.name) and craftsmanship_of(ware.name) is not COMMON:
        call.note("Craftsmanship changes only an armour's weight, so the sheet lists the plain piece.")
    if ware.is_service:
        return sheet
    return gear.wield(gear.acquire(sheet, ware.name, count or ware.bundle), ware.name)


async def _give(scene: Scene, givers: list[Character], text: str, change: str | None) -> Action[EditRecord]:
    """Move money or a possession from each giver to each receiver."""
    here = [listing.name for listing in await directory.listings(scene) if listing.table == scene.table.id]
    to, gift = _gift(Index("character", [(name, name) for name in (*here, directory.PARTY)]), tidy(text), change)
    receivers = await directory.seated(scene, to, "For anyone else, take it off with change, as in -2 s.")
    pairs = [(giver, receiver) for giver in givers for receiver in receivers if giver.id != receiver.id]
    if not pairs:
        raise Refusal(f"{givers[0].name} cannot give to themself. character says who gives, and give who gets.")
    everyone = {one.id: one for pair in pairs for one in pair}
    sheets = {id: one.sheet for id, one in everyone.items()}
    for giver, receiver in pairs:
        await require_can_give(scene, giver, receiver)
        sheets[giver.id], sheets[receiver.id] = _handed_over(gift, sheets[giver.id], sheets[receiver.id])
    if len(pairs) > 1:
        scene.call.note(f"That is {gift} to each, from each. split shares one sum out.")
    return await deal(scene, *((everyone[id], sheet) for id, sheet in sheets.items()))


def _handed_over(gift: str, giver: Sheet, receiver: Sheet) -> tuple[Sheet, Sheet]:
    """Both sheets after a gift."""
    for change in read_sums_and_things(gift) or [read_money(gift)]:
        if isinstance(change, int):
            giver = gear.with_money(giver, -abs(change))
            receiver = gear.with_money(receiver, abs(change))
        else:
            name, count = gear.read_count_for(giver, change.text)
            giver, thing = gear.part_with(giver, name, count)
            receiver = gear.acquire(receiver, thing, count)
    return giver, receiver


async def require_can_give(scene: Scene, giver: Character, *receivers: Character) -> None:
    """Refuse a player's gift between two who are apart. What the fallen and the dead carry can be taken from them."""
    if access.overrules(scene):
        return
    fight = await Fight.load(scene)
    for receiver in receivers:
        require_within_reach(
            await character_now(fight, giver.id), await character_now(fight, receiver.id), fight.encounter
        )


def _gift(names: Index[str], text: str, change: str | None) -> tuple[str, str]:
    """Who gets what: `5 gc to Pip`, `Pip: rope`, `Pip 5 gc` or `rope Pip`."""
    if change:
        return text.removeprefix("to "), split_sign(change)[1]
    if said := re.fullmatch(r"(?i)(.+) (?:to|for) (.+)", text):
        if not names.get(said[2]) and (reasoned := re.fullmatch(r"(?i)(.+) to (.+)", said[1])):
            raise Refusal(f"A gift keeps no reason. Write only {quote(f'{reasoned[1]} to {reasoned[2]}')}.")
        return said[2], said[1]
    words = re.split(r"[:,]? ", text[:200])
    # The longest name first, as Old Hans may sit beside Hans.
    for length in range(len(words) - 1, 0, -1):
        if name := names.exact(" ".join(words[:length])):
            return name, " ".join(words[length:])
        if name := names.exact(" ".join(words[-length:])):
            return name, " ".join(words[:-length])
    raise Refusal(f"{quote(text)} must say what and to whom, as in 5 gc to Pip, or rope to Pip.")
