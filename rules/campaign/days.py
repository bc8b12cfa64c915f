"""Days passing for some who are together: the daily Heal, diseases, and Wounds that mend or are lost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.book import conditions
from rules.book.conditions import Condition
from rules.book.diseases import DISEASES
from rules.book.profile import Stat
from rules.character.sheet import Sheet, rest
from rules.checks import healing
from rules.checks.rating import conditional, rate, with_bonuses
from rules.dice import Rng, Test, table_dice
from rules.settings import Settings


@dataclass(frozen=True, slots=True)
class Onset:
    """A hidden condition that shows itself after so many of the days."""

    after: int
    bearer: int
    condition: Condition


@dataclass(slots=True)
class Stay:
    """What the days have done to one sheet."""

    before: Sheet
    after: Sheet
    # For each Heal test on them, whether it succeeded; and who rolled those.
    heals: list[bool] = field(default_factory=list)
    healers: list[str] = field(default_factory=list)
    # Whether the first day's Heal had been tried on them before the rest.
    was_tended: bool = False
    # By disease, whether each of its daily tests succeeded.
    tests: dict[str, list[bool]] = field(default_factory=dict)
    # The Wounds that conditions have cost them.
    wounds_lost: int = 0
    onsets: list[Onset] = field(default_factory=list)
    died_of: str = ""


class Days:
    """A stretch of days at one table. With `travelling`, nobody heals."""

    def __init__(self, count: int, settings: Settings, rng: Rng, *, travelling: bool) -> None:
        self._count = count
        self._settings = settings
        self._rng = rng
        self._travelling = travelling

    def pass_for(self, sheets: Mapping[int, Sheet], onsets: Sequence[Onset] = (), *, nursed: bool) -> dict[int, Stay]:
        """Let the days pass for those who are together. If they are `nursed`, their best healer tends them daily."""
        stays = {id: Stay(sheet, rest(sheet, 0)) for id, sheet in sheets.items()}
        onsets = [onset for onset in onsets if onset.bearer in stays]
        day = 0
        while day < self._count:
            living = [stay for stay in stays.values() if not stay.after.dead]
            has_tended = nursed and not self._travelling and self._nurse(living)
            # Days on which nothing is rolled or lost pass together.
            next_event = min([self._count, *(onset.after for onset in onsets if onset.after > day)])
            step = 1 if has_tended or any(map(_needs_each_day, living)) else next_event - day
            for stay in living:
                self._suffer(stay)
                stay.after = rest(stay.after, step, heals=not (self._travelling or _loses_wounds(stay.after)))
            day += step
            for onset in onsets:
                if onset.after == day:
                    _break_out(stays[onset.bearer], onset)
        return stays

    def _passes(self, test: Test) -> bool:
        return table_dice(self._settings).roll(test, self._rng).success

    def _nurse(self, living: Sequence[Stay]) -> bool:
        """Roll the day's Heal on each who is hurt. Returns whether there was anyone to tend, and anyone to do it."""
        patients = [stay for stay in living if stay.after.wounds < stay.after.profile[Stat.W]]
        healer = best_healer([stay.after for stay in living], self._settings) if patients else None
        if healer is None:
            return False
        test = Test(rate(healer, healing.HEAL), self._settings.standard)
        for patient in patients:
            if patient.after.tended:
                patient.was_tended = True
                continue
            success = self._passes(test)
            patient.after, _ = healing.tend(healer, patient.after, success, self._rng)
            patient.heals.append(success)
            if healer.name not in patient.healers:
                patient.healers.append(healer.name)
        return True

    def _suffer(self, stay: Stay) -> None:
        """Take one day's toll of each condition that has one."""
        for condition in stay.after.conditions:
            if condition.wounds_a_day:
                stay.wounds_lost += min(stay.after.wounds, condition.wounds_a_day)
                stay.after = stay.after.wounded(condition.wounds_a_day)
            if _worsens(condition) and not stay.after.dead:
                self._fight_off(stay, condition)

    def _fight_off(self, stay: Stay, disease: Condition) -> None:
        sheet = stay.after
        test = Test(rate(sheet, Stat.T), self._settings.standard)
        resistance = [bonus for bonus in conditional(sheet.talents, test) if "disease" in bonus.when]
        success = self._passes(replace(test, rating=with_bonuses(test.rating, resistance)))
        stay.tests.setdefault(disease.name, []).append(success)
        if success:
            return
        worse = replace(disease, failed_tests=disease.failed_tests + 1)
        stay.after = replace(sheet, conditions=tuple(worse if each == disease else each for each in sheet.conditions))
        if sheet.profile[Stat.T] + sum(stay.after.sickness(Stat.T).values()) <= 0:
            stay.after = replace(stay.after, dead=True, conditions=conditions.without(sheet.conditions, disease.name))
            stay.died_of = disease.name


def best_healer(sheets: Sequence[Sheet], settings: Settings) -> Sheet | None:
    """Of those who know Heal and can act, the one who is likeliest to pass it."""
    able = [sheet for sheet in sheets if sheet.knows(healing.HEAL.name) and not _is_laid_low(sheet)]
    dice = table_dice(settings)
    return max(able, key=lambda sheet: dice.chance(Test(rate(sheet, healing.HEAL), settings.standard)), default=None)


def _is_laid_low(sheet: Sheet) -> bool:
    return bool(conditions.disabling(tuple(each for each in sheet.conditions if not each.ends_with_the_fight)))


def _worsens(condition: Condition) -> bool:
    return condition.is_disease and DISEASES[condition.name].worsens


def _loses_wounds(sheet: Sheet) -> bool:
    return any(condition.wounds_a_day for condition in sheet.conditions)


def _needs_each_day(stay: Stay) -> bool:
    return _loses_wounds(stay.after) or any(map(_worsens, stay.after.conditions))


def _break_out(stay: Stay, onset: Onset) -> None:
    has_room = len(stay.after.conditions) < conditions.MAX_CONDITIONS
    if has_room and not stay.after.dead:
        stay.after = replace(stay.after, conditions=conditions.plus(stay.after.conditions, onset.condition))
        stay.onsets.append(onset)
