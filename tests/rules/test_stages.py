import re
from dataclasses import replace
from pathlib import Path

import pytest

from rules.combat import stages
from rules.combat.encounter import Encounter
from rules.combat.fighter import Guard, Reach, State
from rules.combat.stages import TRANSITIONS, Event, fight_for
from rules.errors import Refusal
from rules.undo.revisions import revision, rewind
from tests.dice import hero, stock

ROOT = Path(__file__).parents[2]
HANS, ORC = hero(), stock("Orc")


def fight(stage, orc=State.STANDING, **more):
    return Encounter(1, (HANS, ORC.in_state(orc)), stage, **more)


def test_the_manual_draws_every_transition():
    drawn = re.findall(r"(\w+) --> (\w+): (.+)", (ROOT / "docs/development/stages.md").read_text(encoding="utf-8"))
    arrows = {(before, after) for before, after, _ in drawn}
    rulings_on_a_fight = {(before, after) for before in ("fighting", "lull") for after in ("ending", "settled")}
    moves = {(before, after) for before, events in TRANSITIONS.items() for after in events.values() if after != before}
    assert moves - rulings_on_a_fight == arrows - {("fighting", "lull")}


def test_a_muster_takes_no_blow_and_no_second_call():
    for event in (Event.BLOW, Event.CALL):
        with pytest.raises(Refusal, match="Resolve or Cancel"):
            stages.after(fight("muster"), event)


def test_the_last_foe_to_fall_brings_a_lull_and_one_who_gets_up_ends_it():
    lull = stages.after(fight("open", State.DEAD), Event.BLOW)
    assert (lull.stage, stages.reviewed(lull.with_fighters([ORC])).stage) == ("lull", "fighting")


@pytest.mark.parametrize(
    ("encounter", "brawl", "add", "blow"),
    [
        (fight("open"), "same", "same", "same"),
        (fight("open", rested=True), "same", "same", "same"),
        (fight("fighting"), None, "same", "same"),
        (fight("ending", reinforcements=(ORC.id,)), None, "same", "same"),
        (fight("fighting", rested=True), None, None, None),
        (fight("lull", State.DEAD), "new", None, "new"),
        (fight("ending"), "new", "same", "same"),
        (fight("settled", State.FLED), "new", "new", "new"),
        (fight("lull", State.DEAD, rested=True), "new", "new", "new"),
        (fight("ending", rested=True), "new", "new", "new"),
    ],
)
def test_whether_newcomers_begin_a_new_fight(encounter, brawl, add, blow):
    assert [fight_for(encounter, arrival) for arrival in ("brawl", "add", "blow")] == [brawl, add, blow]


def test_rewinding_takes_back_fields_that_it_has_never_been_told_of():
    before = fight("fighting", initiative={HANS.id: 3})
    hurt = replace(HANS, reach=Reach.NONE, sheet=replace(HANS.sheet, pennies=2, talents=("Frenzy",)))
    after = replace(before.with_fighters([hurt]).without([ORC.id]), initiative={HANS.id: 9}, rested=True)
    assert rewind(after, revision(before, after)) == before


def test_rewinding_leaves_what_has_changed_since():
    before = fight("fighting")
    after = before.with_fighters([replace(ORC, modifier=1, spent=(Guard.PARRY,))])
    now = after.with_fighters([replace(ORC, modifier=2, leader=True, spent=(Guard.PARRY, Guard.DODGE))])
    assert rewind(now, revision(before, after)).by_id[ORC.id] == replace(
        ORC, modifier=2, leader=True, spent=(Guard.DODGE,)
    )
