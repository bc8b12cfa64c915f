"""One line of running text as labels, values and other words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.importer.words import number
from rules.book.profile import MAIN
from rules.text.amounts import DASHES, MINUS
from rules.text.names import fold

_BRACKETS = re.compile(r"\(([^()]*)\)")
_CHUNK = re.compile(r"[^\s,;|:=()\[\]•·\"]+|[:=]")
# As in `WS41`, `CC+10%` and `CT--`.
_GLUED = re.compile(rf"([^\W\d_]+)(?:[-.]?(?=\+?\d))?(\+?\d.*|{MINUS}{{1,3}}%?)")
_UNREADABLE = re.compile(r"(?i)[-+]?[\d?].*|.\d.?|n/a|x{1,2}%?")
_BULLET = re.compile(r"^[-•·–▪●] (?=[^\W\d])")


@dataclass(frozen=True, slots=True)
class Token:
    """One word of a line: a label, a value or neither."""

    text: str
    start: int
    label: str = ""
    colon: bool = False

    @property
    def is_value(self) -> bool:
        """Whether it is a number, or something unreadable in a number's place, such as 4O or ?."""
        return not self.label and (number(self.text) is not None or bool(_UNREADABLE.fullmatch(self.text)))


def _blank_remark(brackets: re.Match[str], labels: Mapping[str, str]) -> str:
    """Spaces for a remark in brackets, as in `9 (got a 5)`. Brackets around a label or a whole profile stay."""
    inside = brackets[1]
    if fold(inside[:40]) in labels or len(re.findall(r"[^\W\d]\W{0,2}\d", inside)) > 5:
        return brackets[0]
    return " " * len(brackets[0])


def _blank_slashes(word: re.Match[str]) -> str:
    """Spaces for the slashes of a row such as `41/30/35`. `7/9` stays, as one value that cannot be read."""
    if word[0].count("/") > 1 or word[0] == "/":
        return word[0].replace("/", " ")
    return word[0]


def _label_at(word: str, following: list[re.Match[str]], labels: Mapping[str, str]) -> tuple[str, int]:
    """The label that starts with a word, if any, and how many more words it takes, as Weapon Skill takes one."""
    if len(word) > 2:
        words = [chunk[0] for chunk in following]
        for more in range(len(words), 0, -1):
            longer = " ".join([word, *words[:more]])
            if longer[-1].isalpha() and fold(longer) in labels:
                return labels[fold(longer)], more
    return labels.get(fold(word), ""), 0


def tokens_of(line: str, labels: Mapping[str, str]) -> list[Token]:
    """Split a line into tokens, with each label before its value."""
    # Each replacement keeps the line's length, so that a token's start holds for the line as it was.
    line = _BULLET.sub("  ", line)
    line = _BRACKETS.sub(lambda brackets: _blank_remark(brackets, labels), line)
    line = re.sub(r"\S+", _blank_slashes, line)
    chunks = list(_CHUNK.finditer(line))
    tokens: list[Token] = []
    at = 0
    while at < len(chunks):
        text = chunks[at][0].rstrip(".") or "."
        start = chunks[at].start()
        at += 1
        label = ""
        if text.isalpha():
            label, more = _label_at(text, chunks[at : at + 2], labels)
            at += more
        repeats_label = label and tokens and tokens[-1].label == label
        if text in ":=":
            if tokens and tokens[-1].label:
                tokens[-1] = replace(tokens[-1], colon=True)
        elif (glued := _GLUED.fullmatch(text)) and fold(glued[1]) in labels:
            tokens.append(Token(glued[1], start, labels[fold(glued[1])]))
            # In `WS- 41` the dash only leads to the value.
            if glued[2][-1] not in DASHES or at == len(chunks) or not chunks[at][0][0].isdigit():
                tokens.append(Token(glued[2], start))
        elif not repeats_label:
            tokens.append(Token(text, start, label))
    return _labels_first(tokens, line)


def _letter(token: Token) -> str:
    if token.colon:
        return ":"
    if token.label:
        return "L"
    if token.is_value:
        return "v"
    return "w"


def _shape(tokens: list[Token]) -> str:
    """A letter for each token, for patterns to match: L a label, : one with a colon, v a value, w any other word."""
    return "".join(map(_letter, tokens))


def _labels_first(tokens: list[Token], line: str) -> list[Token]:
    """Turn `41 WS, 32 BS` round. A short run with no commas is more likely `WS 41 BS 32`, broken over lines."""
    shape = _shape(tokens)
    first = len(shape) - len(shape.lstrip("w"))
    pairs = list(zip(tokens[first::2], tokens[first + 1 :: 2], strict=False))
    if len(pairs) < 2 or shape[first:] != "vL" * len(pairs):
        return tokens
    if len(pairs) < len(MAIN) and not re.search(r"[,;|]", line[pairs[0][1].start : pairs[1][0].start]):
        return tokens
    turned = tokens[:first]
    for value, label in pairs:
        turned += [replace(label, start=value.start), value]
    return turned


def profile_start(tokens: list[Token]) -> int | None:
    """The token at which a line's labels begin, if any. One label among words, as in “a 5”, is prose."""
    match = re.search(r"L{3}|[L:]v{1,2}[L:]|^:(?!w{2})|^L+v*$|(?<=w):v$", _shape(tokens))
    if match:
        return match.start()
    # It does count at the start of a line, with a percentile: `Strength - 33% +3 to damage`.
    opening = [token for token in tokens[:3] if token.text.strip("-–—")]
    if len(opening) > 1 and opening[0].label in MAIN and re.fullmatch(r"\d\d%?", opening[1].text):
        return 0
    return None


def without_remarks(tokens: list[Token], line: str) -> tuple[list[Token], str]:
    """Drop what follows a label's value, as in `S 33% +3 to damage`. Also returns the remark that ends the line."""
    remarks: set[int] = set()
    last_remark = ""
    shape = "".join("-" if token.text in ("-", "–", "—") else _letter(token) for token in tokens)
    # A label with no value after it is a word, as in “a dagger”.
    shape = re.sub(r"(?<=[vw])L(?=w)", "w", shape)
    for pair in re.finditer(r"(?<![L:])[L:](?:-?v|-)(v?w[-vw]*)", shape):
        start, end = pair.span(1)
        between = line[tokens[start - 1].start : tokens[start].start]
        if shape[start] == "v" and not (tokens[start].text.startswith("+") or re.search("[,;]", between)):
            # With no sign or comma before it, a second number may be the value.
            continue
        remarks.update(range(start, end))
        if end == len(tokens):
            last_remark = line[tokens[start].start :]
    return [token for at, token in enumerate(tokens) if at not in remarks], last_remark
