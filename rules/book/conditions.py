"""Conditions: the book's, and the GM's own. They are on the sheet, so they count wherever it does."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules import data
from rules.book.diseases import DISEASES, WORSE_BY
from rules.book.profile import Stat
from rules.dice import Term
from rules.errors import Refusal, counted, listed, quote
from rules.text.names import fold, split_brackets, valid_name

# Those that have a rule of their own, beyond their row.
STUNNED = "Stunned"
PRONE = "Prone"
HELPLESS = "Helpless"
UNAWARE = "Unaware"
SURPRISED = "Surprised"
AFRAID = "Afraid"
GRAPPLED = "Grappled"
GRAPPLING = "Grappling"
FRENZIED = "Frenzied"

MAX_CONDITIONS = 12
MAX_DURATION = 3650
MAX_WOUNDS_LOST = 20
_MOST_TESTS = 60


@dataclass(frozen=True, slots=True)
class BookCondition:
    """A row of conditions.csv: what one of the book's conditions does. Its modifiers are in steps."""

    name: str
    also_called: tuple[str, ...]
    cannot_act: bool
    # Whether they can neither parry nor dodge.
    cannot_defend: bool
    # One who can neither act nor flee cannot pursue either.
    cannot_flee: bool
    hit_without_a_test: bool
    melee_against: int
    missiles_against: int
    own_attacks: int
    dodges: int
    # By characteristic, what it adds to each test of that. Strength's is added to SB too.
    profile: Mapping[Stat, int]
    ends_with_the_fight: bool
    # How long it lasts when it is put on with no duration.
    rounds: int | None


def _from_row(row: dict[str, str]) -> BookCondition:
    def steps(column: str) -> int:
        return int(row[column] or 0) // 10

    return BookCondition(
        name=row["name"],
        also_called=tuple(data.items(row["also_called"])),
        cannot_act=bool(row["cannot_act"]),
        cannot_defend=bool(row["cannot_defend"]),
        cannot_flee=bool(row["cannot_flee"]),
        hit_without_a_test=bool(row["hit_without_a_test"]),
        melee_against=steps("melee_against"),
        missiles_against=steps("missiles_against"),
        own_attacks=steps("own_attacks"),
        dodges=steps("dodges"),
        profile={Stat(stat): int(percent) // 10 for stat, percent in map(str.split, data.items(row["profile"]))},
        ends_with_the_fight=bool(row["ends_with_the_fight"]),
        rounds=int(row["rounds"]) if row["rounds"] else None,
    )


BOOK = {row["name"]: _from_row(row) for row in data.rows("conditions")}


@dataclass(frozen=True, slots=True)
class Condition:
    """Something that ails or helps someone, for so many rounds or days, or with neither until it is removed."""

    name: str
    # Steps on every test.
    modifier: int = 0
    rounds: int | None = None
    days: int | None = None
    # The fighter in whose turn it began. Its rounds count down there, so that each is a whole one.
    turn: int | None = None
    # The encounter that was over when it began. It is meant for the fight after that one.
    after: int | None = None
    # For one who is Grappled, the fighter who holds them.
    by: int | None = None
    # For the two in a grapple, the encounter that it is in.
    within: int | None = None
    # Steps on some tests only: by characteristic, which counts for its skills too, or by skill. M's are points.
    on: Mapping[str, int] = field(default_factory=dict, hash=False)
    wounds_a_round: int = 0
    wounds_a_day: int = 0
    # Whether it is the book's disease of its name, and how many of that one's daily tests have failed.
    is_disease: bool = False
    failed_tests: int = 0

    @property
    def counts_rounds(self) -> bool:
        """Whether a round does anything to it, or through it."""
        return self.rounds is not None or self.wounds_a_round > 0

    def steps_on(self, stat: Stat, skill: str) -> int:
        """What it adds to one test. Where it names both the skill and its characteristic, the skill counts."""
        if not self.on:
            return self.modifier
        names = (skill, split_brackets(skill)[0], stat.value)
        return self.modifier + next((self.on[name] for name in names if name in self.on), 0)

    @property
    def ends_with_the_fight(self) -> bool:
        """Whether it goes by rounds, or has no duration and the book ends it with the fight."""
        if self.rounds is not None or (self.wounds_a_round and self.days is None):
            return True
        return self.days is None and self.name in BOOK and BOOK[self.name].ends_with_the_fight

    def __str__(self) -> str:
        facts = []
        if self.modifier:
            facts.append(_percent(self.modifier))
        for steps in dict.fromkeys(self.on.values()):
            if tests := [test for test in self.on if self.on[test] == steps and test != Stat.M]:
                facts.append(f"{_percent(steps)} to {listed(tests)}")
        if Stat.M in self.on:
            facts.append(f"{self.on[Stat.M]:+} to M".replace("-", "−"))
        if self.failed_tests:
            facts.append(f"−{WORSE_BY * self.failed_tests} so far")
        for wounds, unit in ((self.wounds_a_round, "round"), (self.wounds_a_day, "day")):
            if wounds:
                facts.append(f"{counted(wounds, 'Wound')} a {unit}")
        if self.rounds is not None:
            facts.append(counted(self.rounds, "round"))
        if self.days is not None:
            facts.append(counted(self.days, "day"))
        if not facts:
            return self.name
        return f"{self.name} ({', '.join(facts)})"


def _percent(steps: int) -> str:
    return f"{10 * steps:+}".replace("-", "−")


Conditions = tuple[Condition, ...]


def has(conditions: Conditions, name: str) -> bool:
    """Whether one of the conditions has this very name."""
    return bool(conditions) and any(condition.name == name for condition in conditions)


def by_the_book(conditions: Conditions) -> list[BookCondition]:
    """The book's row for each of these conditions that has one."""
    return [BOOK[condition.name] for condition in conditions if condition.name in BOOK]


def disabling(conditions: Conditions) -> str:
    """The condition that keeps someone from acting. Empty if there is none."""
    for condition in conditions:
        if condition.name in BOOK and BOOK[condition.name].cannot_act:
            return condition.name
    return ""


def defenceless(conditions: Conditions) -> str:
    """The condition that keeps someone from parrying and dodging. Empty if there is none."""
    return next((row.name for row in by_the_book(conditions) if row.cannot_defend), "")


def on_profile(conditions: Conditions, stat: Stat) -> list[Term]:
    """What the book's conditions add to the tests of one characteristic, in steps."""
    return [Term(row.name, row.profile[stat]) for row in by_the_book(conditions) if stat in row.profile]


def hit_without_a_test(conditions: Conditions) -> bool:
    """Whether every weapon hits someone with these conditions, for an extra d10."""
    return any(row.hit_without_a_test for row in by_the_book(conditions))


def terms(conditions: Conditions, stat: Stat, skill: str = "") -> tuple[Term, ...]:
    """What conditions' own modifiers add to a test of a characteristic, or of one of its skills, in steps."""
    return tuple(Term(each.name, steps) for each in conditions if (steps := each.steps_on(stat, skill)))


def without(conditions: Conditions, name: str) -> Conditions:
    """The conditions less the one of this name, whatever its case."""
    return tuple(condition for condition in conditions if fold(condition.name) != fold(name))


def plus(conditions: Conditions, new: Condition) -> Conditions:
    """The conditions with one more, which takes the place of any with its name."""
    return (*without(conditions, new.name), new)


def plus_if_longer(conditions: Conditions, new: Condition) -> Conditions:
    """The conditions with one more, unless they hold one of its name that will outlast it."""
    old = named(conditions, new.name)
    if old and new.rounds and (old.rounds is None or old.rounds > new.rounds):
        return conditions
    return plus(conditions, new)


def past_the_fight(conditions: Conditions, encounter: int) -> Conditions:
    """The conditions that outlast a fight: those that do not end with one, and those put on once it was over."""
    return tuple(each for each in conditions if not each.ends_with_the_fight or each.after == encounter)


def after_a_round(conditions: Conditions, is_due: Callable[[Condition], bool] = lambda _: True) -> Conditions:
    """Count a round off each condition that is due, and drop those that run out."""
    left = []
    for condition in conditions:
        if condition.rounds is None or not is_due(condition):
            left.append(condition)
        elif condition.rounds > 1:
            left.append(replace(condition, rounds=condition.rounds - 1))
    return tuple(left)


def after_days(conditions: Conditions, days: int) -> Conditions:
    """Count days off the conditions, and drop those that run out or end with a fight."""
    if not days:
        return conditions
    left = []
    for condition in conditions:
        if condition.days is None and not condition.ends_with_the_fight:
            left.append(condition)
        elif condition.days is not None and condition.days > days:
            left.append(replace(condition, days=condition.days - days))
    return tuple(left)


def ended(before: Conditions, after: Conditions) -> list[str]:
    """The names of the conditions that were there before and are gone after."""
    return [condition.name for condition in before if not has(after, condition.name)]


def put_back(now: Conditions, before: Conditions, after: Conditions) -> Conditions:
    """Undo on `now` the change from `before` to `after`.

    What the change gave goes however far it has run down, and what has been set anew since stays.
    """
    for name in ended(after, before):
        now = without(now, name)
    for old in before:
        changed_to = named(after, old.name)
        current = named(now, old.name)
        was_changed = changed_to != old
        still_removed = changed_to is None and current is None
        still_present = changed_to is not None and current is not None
        if was_changed and (still_removed or still_present):
            now = plus(now, old)
    places = [condition.name for condition in (*before, *now)]
    return tuple(sorted(now, key=lambda condition: places.index(condition.name)))


def named(conditions: Iterable[Condition], name: str) -> Condition | None:
    """The one of the conditions that has this very name."""
    return next((condition for condition in conditions if condition.name == name), None)


def checked_condition(condition: Condition) -> Condition:
    """A condition from a file, tied to no fight here, or a refusal if its numbers are impossible."""
    durations = [number for number in (condition.rounds, condition.days) if number is not None]
    legal_duration = len(durations) <= 1 and all(1 <= number <= MAX_DURATION for number in durations)
    legal_steps = all(abs(steps) <= 10 for steps in (condition.modifier, *condition.on.values()))
    legal_tests = len(condition.on) <= _MOST_TESTS and all(valid_name(test) == test for test in condition.on)
    legal_cost = all(0 <= wounds <= MAX_WOUNDS_LOST for wounds in (condition.wounds_a_round, condition.wounds_a_day))
    is_listed = condition.name in (name for name, _ in DISEASES)
    legal_disease = 0 <= condition.failed_tests <= MAX_DURATION and (is_listed or not condition.is_disease)
    if not (legal_duration and legal_steps and legal_tests and legal_cost and legal_disease):
        raise Refusal(f"The condition {quote(condition.name)} has an impossible modifier or duration.")
    return replace(
        condition, name=valid_name(condition.name, "condition's name"), turn=None, after=None, by=None, within=None
    )
