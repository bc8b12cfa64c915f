from dataclasses import replace

import pytest

from bot.game.importing.fill_in import fill_in
from bot.importer.doubts import Doubt, DoubtKind, word_doubt, word_doubts
from bot.importer.sheet.overlay import over
from bot.importer.sheet.reading import Reading
from bot.importer.sheet.sheets import read_sheets
from bot.storage import documents
from tests.dice import sheet

HANS = "Name: Hans\nWS 41 BS 30 S 35 T 40 Ag 32 Int 28 WP 30 Fel 25 W 12"


def stored(text):
    """A reading as a draft holds it: without its sentences."""
    (reading,) = read_sheets(text)
    return documents.dump(replace(reading, notes=()))


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (f"{HANS}\nSkills: Swim or Row", "Where the text offers a choice with “or”, both are taken."),
        (HANS.replace("WS 41", "WS 410"), "WS cannot be “410”."),
        (HANS.replace("Hans", "H" * 61), f"A name can have 60 characters, so it cannot be “{'H' * 61}”."),
        (f"{HANS}\nSkills: Swim (S) +15", "Left out: In “Swim +15”, skill mastery can be +10 or +20."),
        (f"{HANS}\nTalents: {'x' * 61}", f"Left out: A talent's name can have 60 characters; “{'x' * 61}” has 61."),
        (f"{HANS}\nWeapons: 2 x Axe (SB+40)", "Left out: “Axe” can have a damage of 30 at most."),
        (
            f"{HANS}\nTraits: zzz",
            "Left out: There is no trait called “zzz”. "
            "The traits are major, steadfast, cannot_flee, immune_to_capture and capture_kills.",
        ),
        (f"{HANS}\nArmour Points: Head 9", "Not understood as armour points: “Head 9”."),
        (f"{HANS}\nArmour: Barrel, Pot", "Not understood as armour, so it gives no points: “Barrel” and “Pot”."),
        (
            f"{HANS}\nAdvances: WS 50",
            "Advances left out: Advances are part of the profile, so WS's run from 0 to 41.",
        ),
        (f"{HANS} TB 5", "TB is given as 5, but T 40 makes it 4."),
        (
            f"{HANS}\nSkills: Gosssip\nWeapons: Bolo Rake",
            "Not understood, so it is kept but changes no number: “Gosssip” (did you mean Gossip?) and “Bolo Rake”.",
        ),
        (f"{HANS}\nTrappings: Rope\n112", "Not read: “112”."),
    ],
)
def test_a_doubt_is_stored_without_its_sentence_and_reads_the_same_afterwards(text, sentence):
    assert read_sheets(text)[0].notes == (sentence,)
    assert sentence not in stored(text)
    assert word_doubts(documents.load(Reading, stored(text)).doubts) == (sentence,)


def test_filling_in_a_stored_draft_settles_only_the_value_that_was_given():
    draft = documents.load(Reading, stored(HANS.replace("WS 41 BS 30", "WS 410 BS 300")))
    filled = fill_in(draft, "WS 41")
    assert word_doubts(filled.doubts) == word_doubts(over(filled, sheet()).doubts) == ("BS cannot be “300”.",)
    assert fill_in(filled, "BS 30").doubts == ()


def test_a_draft_from_an_older_release_keeps_its_notes_when_filled_in():
    assert fill_in(Reading(sheet(), notes=("Not read: Gold.",)), "W 9").notes == ("Not read: Gold.",)


def test_an_entry_that_only_an_older_release_could_not_read_is_still_named():
    assert word_doubt(Doubt.about(DoubtKind.BAD_ENTRY, "Swim", "skills")) == "Left out: “Swim”."
