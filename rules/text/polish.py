"""The Polish edition's names. They are understood wherever a name is read, and a sheet keeps the English one."""

from rules import data
from rules.text.names import OtherNames, fold, split_brackets

# `polish_everyday` has words that players use beside the book's names, such as “miecz”.
_ROWS = [
    (row["kind"], row["polish"], row["english"]) for table in ("polish", "polish_everyday") for row in data.rows(table)
]

# Each Polish name, with its English one.
NAMES = [(polish, english) for _, polish, english in _ROWS]
POLISH = OtherNames(NAMES)

# By the English skill or talent, and the Polish speciality folded.
_SPECIALITIES = {
    (split_brackets(english)[0], fold(split_brackets(polish)[1])): split_brackets(english)[1]
    for kind, polish, english in _ROWS
    if kind == "speciality"
}


def english_speciality(listed_name: str, speciality: str) -> str:
    """A skill's or talent's speciality in English. Any but a listed Polish one stays as it was written."""
    return _SPECIALITIES.get((listed_name, fold(speciality)), speciality)
