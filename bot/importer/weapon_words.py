"""A weapon's damage and qualities as Polish and French sheets write them."""

import re

from rules.book.weapons import Quality
from rules.text.amounts import plain_signs
from rules.text.names import fold, split_brackets

# Folded, with an ending for each gender.
_WORDS = {
    Quality.ARMOUR_PIERCING: "przebijajac[yae]zbroje|perforante?",
    Quality.DEFENSIVE: "parujac[yae]|defensif",
    Quality.FAST: "szybk(?:a|ie?)|rapide",
    Quality.IMPACT: "druzgo(?:cz|c)ac[yae]|percutante?",
    Quality.MAGICAL: "magiczn[yae]|magique",
    Quality.PRECISE: "precyzyjn[yae]",
    Quality.SLOW: "powoln[yae]|lente?",
    Quality.SNARE: "unieruchamiajac[yae]|immobilisante?",
    Quality.TIRING: "ciezk(?:a|ie?)|epuisante?",
    Quality.UNRELIABLE: "zawodn[yae]|peufiable",
}
_QUALITY = re.compile("|".join(f"(?P<{quality.name}>{words})" for quality, words in _WORDS.items()))
# `S` is the Polish sheet's Strength Bonus, and `BF` the French one's.
_DAMAGE = re.compile(
    r"(?i)(?P<word>(?:siła(?: broni)?|obrażenia|dégâts):? ?)?(?:(?:S|BF)(?P<plus> ?[-+] ?\d)?|(?P<flat>\d\d?))"
)


def detail_in_english(detail: str) -> str:
    """A weapon's detail in English: `S+1` is `SB+1`, and `szybki` is `Fast`. Others stay as they are."""
    if damage := _DAMAGE.fullmatch(plain_signs(detail)):
        if not damage["flat"]:
            return f"SB{damage['plus'] or ''}"
        if damage["word"]:
            return f"damage {damage['flat']}"
        return detail
    quality = _QUALITY.fullmatch(fold(detail[:40]))
    if quality and quality.lastgroup:
        return Quality[quality.lastgroup]
    return detail


def weapon_in_english(entry: str) -> tuple[str, list[str]]:
    """The entry with its bracketed details in English, and the details that had to be translated."""
    name, bracketed = split_brackets(entry)
    details = [detail.strip() for detail in re.split("[,;]", bracketed)]
    foreign = [detail for detail in details if detail_in_english(detail) != detail]
    if not foreign:
        return entry, []
    english = ", ".join(map(detail_in_english, details))
    return f"{name} ({english})", foreign
