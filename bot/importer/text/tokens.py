"""One line of running text as labels, values and other words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.importer.words import number
from rules.book.profile import MAIN
from rules.text.names import fold

_BRACKETS = re.compile(r"\(([^()]*)\)")
_CHUNK = re.compile(r"[^\s,;|:=()\[\]•·\"]+|[:=]")
_GLUED = re.compile(r"([^\W\d_]+)[-.]?(\+?\d.*)")
_UNREADABLE = re.compile(r"(?i)[-+]?[\d?].*|.\d.?|n/a|x{1,2}%?")
_BULLET = re.compile(r"^[-•·–▪●] (?=[^\W\d])")


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    start: int
    label: str = ""
    colon: bool = False

    @property
    def is_value(self) -> bool:
        """A number, or something unreadable that stands in a number's place, such as 4O or ?."""
        return not self.label and (number(self.text) is not None or bool(_UNREADABLE.fullmatch(self.text)))


def tokens_of(line: str, labels: Mapping[str, str]) -> list[Token]:
    def aside(match: re.Match[str]) -> str:
        # Brackets hold remarks, as in `9 (got a 5)`, unless they hold a label or a whole profile.
        keep = fold(match[1][:40]) in labels or len(re.findall(r"[^\W\d]\W{0,2}\d", match[1])) > 5
        return match[0] if keep else " " * len(match[0])

    def slashes(word: re.Match[str]) -> str:
        # `41/30/35` is a row, but `7/9` is one value that cannot be read.
        if word[0].count("/") > 1 or word[0] == "/":
            return word[0].replace("/", " ")
        return word[0]

    # Each replacement keeps the line's length, so that a token's start holds for the line as it was.
    line = re.sub(r"\S+", slashes, _BRACKETS.sub(aside, _BULLET.sub("  ", line)))
    chunks = list(_CHUNK.finditer(line))
    tokens: list[Token] = []
    at = 0
    while at < len(chunks):
        text, start = chunks[at][0].rstrip(".") or ".", chunks[at].start()
        at += 1
        label = ""
        if text.isalpha():
            label = labels.get(fold(text), "")
            # A label may be two or three words, such as Weapon Skill.
            words = [chunk[0] for chunk in chunks[at : at + 2]] if len(text) > 2 else []
            for more in range(len(words), 0, -1):
                longer = " ".join([text, *words[:more]])
                if longer[-1].isalpha() and fold(longer) in labels:
                    label = labels[fold(longer)]
                    at += more
                    break
        if text in ":=":
            if tokens and tokens[-1].label:
                tokens[-1] = replace(tokens[-1], colon=True)
        elif (glued := _GLUED.fullmatch(text)) and fold(glued[1]) in labels:
            tokens += [Token(glued[1], start, labels[fold(glued[1])]), Token(glued[2], start)]
        elif not (label and tokens and tokens[-1].label == label):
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
    """Where a line's labels begin. Prose has “a 5” too, so one label among words does not count."""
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
            return [token for n, token in enumerate(tokens) if n not in remarks], line[tokens[start].start :]
    return [token for n, token in enumerate(tokens) if n not in remarks], ""
