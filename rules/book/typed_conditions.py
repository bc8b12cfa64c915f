"""Reading a condition as it is typed: its name, its modifiers, what it costs and how long it lasts."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.book.conditions import BOOK, MAX_DURATION, MAX_WOUNDS_LOST, Condition
from rules.book.diseases import DISEASES
from rules.book.profile import STATS, Stat
from rules.book.skills import SKILLS, skill_named
from rules.dice import Rng
from rules.dice.notation import roll_total
from rules.errors import Refusal, quote
from rules.text.amounts import MINUS
from rules.text.names import Index, fold, tidy, valid_name

ModifierReader = Callable[[int], int]

_NAMES = Index("condition", [(name, row.name) for row in BOOK.values() for name in (row.name, *row.also_called)])
_SHORT_NAMES = {"flux": "Bloody Flux", "trots": "Galloping Trots", "pox": "Green Pox"}
_SPAN = r"(\d*[dk]\d+(?:\s?\+\s?\d+)?|\d+|an?|one)\s*(round|turn|day|week)s?\b"
_DURATION = re.compile(rf"(?i)(?:\bfor\s+)?\b{_SPAN}")
_INCUBATION = re.compile(rf"(?i)\b(?:after|in)\s+{_SPAN}")
_ENDLESS = re.compile(r"(?i)\buntil removed\b")
_TOMORROW = re.compile(r"(?i)\buntil (?:tomorrow|morning)\b")
_OTHER_UNIT = re.compile(r"(?i)\d\s*(second|minute|hour|month|year)s?\b")
_MODIFIER = re.compile(rf"(?<!\w)(\+|{MINUS})\s?(\d{{1,3}})\b\s?%?")
_COST = re.compile(
    rf"(?i)(?:\b(?:loses?|losing|costs?)\s+)?{MINUS}?\s?\b"
    r"(\d*[dk]\d+|\d{1,9}|(?:an?|one)(?= wound ?(?:/|an? |per |each |every )))"
    r"\s*(?:wounds?|w)\b"
    r"(?:\s*(?:/|an?\b|per\b|each\b|every\b)\s*(round|turn|day)\b)?"
)
_SEPARATOR = re.compile(r"(?i)[,;&/:]|\band\b")
_PREPOSITION = re.compile(r"(?i)^(?:to|on)\s+")
_FILLER = re.compile(r"(?i)^(?:(?:to|on|for)\s+)?(?:all\s+)?|\s*\b(?:tests?|checks?|rolls?)\.?$")
_EVERYTHING = re.compile(r"(?i)(?:to|on)\s+(?:all|any|every|everything)(?:\s+(?:tests?|checks?|rolls?))?\.?")


def book_name(typed: str) -> str | None:
    """The book's condition that four or more typed letters stand for, if there is one."""
    if len(fold(typed)) <= 3:
        return None
    return _NAMES.get(typed)


def read_condition(text: str, lasts: str | None, rng: Rng, read_modifier: ModifierReader) -> Condition:
    """Read `stunned for 1d10 rounds`, `Soaked, -10 to BS and Perception, 2 days` or `Bleeding, 1 Wound a round`."""
    rest = _ENDLESS.sub("", tidy(f"{text}, {lasts or ''}"))
    rest = _TOMORROW.sub(", 1 day", rest)
    if unit := _OTHER_UNIT.search(rest):
        raise Refusal(f"A condition lasts rounds, days or weeks, not {unit[1].lower()}s. Without any, until removed.")
    if lasts and _DURATION.sub("", _ENDLESS.sub("", _TOMORROW.sub("", lasts))).strip(" ."):
        raise Refusal(f"{quote(lasts)} is no duration. Write 3 rounds, 1d10 rounds or 5 days.")

    costs = _COST.findall(rest)
    rest = _COST.sub("", rest)
    durations = _DURATION.findall(rest)
    rest = _DURATION.sub("", rest)
    if len(durations) > 1 or len(costs) > 1:
        raise Refusal(f"{quote(text)} gives more than one duration or loss of Wounds. Put on one condition at a time.")

    condition = _with_modifiers(rest, read_modifier)
    for amount, unit_name in costs:
        condition = _costing(condition, amount, unit_name.lower())
    if condition == Condition(condition.name):
        condition = _by_the_book(condition.name)
    _require_no_slip(condition)
    for amount, unit_name in durations:
        condition = _lasting(condition, amount, unit_name.lower(), rng)
    if not durations and condition.name in BOOK:
        condition = replace(condition, rounds=BOOK[condition.name].rounds)
    return condition


def read_hidden_condition(
    text: str, lasts: str | None, rng: Rng, read_modifier: ModifierReader
) -> tuple[Condition, int | None]:
    """Read a condition that lies hidden, and the days after which it shows itself, if any were given.

    Those are the days that follow “after”, or else those in `lasts`, or else the only days that there are.
    """
    parts = {"lasts": lasts or "", "text": text}
    for pattern in (_INCUBATION, _DURATION):
        for part, words in parts.items():
            # The day of “1 Wound a day” is none that must pass.
            masked = _COST.sub(lambda cost: " " * len(cost[0]), words)
            if span := next((each for each in pattern.finditer(masked) if each[2].lower() in ("day", "week")), None):
                parts[part] = words[: span.start()] + words[span.end() :]
                days = _number_of(span[1], span[2].lower(), rng)
                return read_condition(parts["text"], parts["lasts"].strip(" ,;"), rng, read_modifier), days
    return read_condition(text, lasts, rng, read_modifier), None


def _test_named(words: str) -> str | None:
    """The characteristic or the skill that some words name, as in `to BS tests`."""
    name = _FILLER.sub("", words.strip(" ()") if words.count("(") != words.count(")") else words.strip())
    stat = STATS.exact(name)
    if stat and stat not in (Stat.A, Stat.W):
        return stat.value
    if skill := skill_named(name, abbreviated=len(name) > 4):
        return skill.name
    return None


def _take_tests(words: str, *, from_the_end: bool) -> tuple[list[str], str]:
    """Take the tests that are listed at one end of some words. Returns them with the other words."""
    parts = [part.strip() for part in _SEPARATOR.split(words) if part.strip(" ()")]
    at = -1 if from_the_end else 0
    tests: list[str] = []
    while parts and (test := _test_named(parts[at])):
        tests.append(test)
        del parts[at]
    if from_the_end:
        tests.reverse()
    elif parts and _EVERYTHING.fullmatch(parts[0].strip(" ()")):
        return [], ", ".join(parts[1:])
    elif parts and (tests or _PREPOSITION.match(parts[0])):
        tests_by_name = Index("skill or characteristic", [*STATS, *SKILLS])
        unknown = _FILLER.sub("", parts[0])
        guess = "".join(f" Did you mean {name}?" for name in tests_by_name.nearest(unknown, 1))
        raise Refusal(f"{quote(unknown)} is no skill or characteristic.{guess} Write it as: Soaked, -10 to BS and Ag.")
    return tests, ", ".join(parts) if tests else words


def _with_modifiers(text: str, read_modifier: ModifierReader) -> Condition:
    """Read a name with its modifiers. Each is for the tests that follow it, or that stand before it, or for all."""
    name, *pieces = _MODIFIER.split(re.sub(r"(?i)(?<=[\d%]) (?:to hit|(?:to|on) attacks)\b", " to WS and BS", text))
    signs, numbers, between = pieces[0::3], pieces[1::3], pieces[2::3]
    named_before, bare_name = _take_tests(name, from_the_end=True) if signs else ([], name)
    if named_before and bare_name:
        taken = [_take_tests(words, from_the_end=True) for words in between[:-1]]
        lists = [named_before, *(tests for tests, _ in taken)]
        words = [bare_name, *(rest for _, rest in taken), between[-1]]
    else:
        taken = [_take_tests(words, from_the_end=False) for words in between]
        lists = [tests for tests, _ in taken]
        words = [name, *(rest for _, rest in taken)]
    if sum(not tests for tests in lists) > 1:
        raise Refusal(f"{quote(text.strip(' ,'))} gives more than one modifier. Put on one condition at a time.")

    condition = Condition(_name_from(words))
    for sign, number, tests in zip(signs, numbers, lists, strict=True):
        steps = read_modifier(int(number) if sign == "+" else -int(number))
        if not tests:
            condition = replace(condition, modifier=steps)
        elif steps:
            condition = replace(condition, on={**condition.on, **dict.fromkeys(tests, steps)})
    return condition


def _name_from(words: list[str]) -> str:
    name = tidy(re.sub(r"\([\s,;]*\)", "", "".join(words))).strip(" ,;:(")
    return book_name(name) or valid_name(name, "condition's name")


def _by_the_book(name: str) -> Condition:
    """The condition that a bare name means, which for a disease of the book is that disease."""
    name = re.sub(r"(?i)^the ", "", name)
    if disease := DISEASES.exact(_SHORT_NAMES.get(fold(name), name)):
        return Condition(disease.name, days=disease.days, is_disease=True)
    return Condition(name)


def _costing(condition: Condition, amount: str, unit: str) -> Condition:
    """The condition with the Wounds that it costs."""
    if not unit:
        raise Refusal("Say how often it costs Wounds: 1 Wound a round, or 1 Wound a day.")
    wounds = 1 if amount.isalpha() else int(amount) if amount.isdigit() else 0
    if not 1 <= wounds <= MAX_WOUNDS_LOST:
        raise Refusal(f"A condition costs 1 to {MAX_WOUNDS_LOST} Wounds at a time, as a plain number.")
    if unit == "day":
        return replace(condition, wounds_a_day=wounds)
    return replace(condition, wounds_a_round=wounds)


def _require_no_slip(condition: Condition) -> None:
    """Refuse a book condition or disease that is misspelt or has something stuck to it.

    It would be taken as the GM's own, and do nothing.
    """
    name = condition.name
    if name in BOOK or condition.is_disease:
        return
    first, *others = (part.strip() for part in re.split(r"[,;&]| and ", name))
    if others and any(book_name(part) or DISEASES.exact(part) for part in (first, *others)):
        raise Refusal(f"{quote(name)} is a list. Put on one condition at a time.")
    if name[-1].isdigit() and book_name(name.rstrip("0123456789 ")):
        raise Refusal(f"In {quote(name)}, say whether the number is rounds or days.")
    if condition == Condition(name):
        near = [_NAMES[each] for each in _NAMES.nearest(name, limit=1, cutoff=85)]
        if near := near or DISEASES.nearest(name, limit=1, cutoff=85):
            raise Refusal(f"Did you mean {near[0]}? A condition of your own needs a name less like it.")


def _number_of(amount: str, unit: str, rng: Rng) -> int:
    """The rounds or the days of a duration, rolled if it is in dice."""
    if amount.isalpha():
        number = 1
    elif amount.isdigit():
        number = int(amount[:9])
    else:
        number = roll_total(amount, rng)
    if unit == "week":
        number *= 7
    if not 1 <= number <= MAX_DURATION:
        raise Refusal(f"A condition lasts 1 to {MAX_DURATION:,} rounds or days.")
    return number


def _lasting(condition: Condition, amount: str, unit: str, rng: Rng) -> Condition:
    """The condition with the duration that was typed."""
    number = _number_of(amount, unit, rng)
    if unit in ("round", "turn"):
        return replace(condition, rounds=number, days=None)
    return replace(condition, days=number)
