"""A weapon's damage and qualities as Polish and French sheets write them."""

import re

from rules.book.weapons import Quality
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
    r"(?i)(?P<word>(?:siła(?: broni)?|obrażenia|dégâts):? ?)?(?:(?:S|BF)(?P<plus> ?[-+–−] ?\d)?|(?P<flat>\d\d?))"
)


def detail_in_english(detail: str) -> str:
    """`S+1` is `SB+1`, `siła 3` is `damage 3`, and `szybki` is `Fast`. Anything else comes back as it is."""
    if damage := _DAMAGE.fullmatch(detail):
        if not damage["flat"]:
            return f"SB{damage['plus'] or ''}"
        return f"damage {damage['flat']}" if damage["word"] else detail
    quality = _QUALITY.fullmatch(fold(detail[:40]))
    return Quality[quality.lastgroup] if quality and quality.lastgroup else detail


def weapon_in_english(entry: str) -> tuple[str, list[str]]:
    """The entry with its bracketed details in English, and those that were not."""
    name, bracketed = split_brackets(entry)
    details = [detail.strip() for detail in re.split("[,;]", bracketed)]
    foreign = [detail for detail in details if detail_in_english(detail) != detail]
    return (f"{name} ({', '.join(map(detail_in_english, details))})" if foreign else entry), foreign
