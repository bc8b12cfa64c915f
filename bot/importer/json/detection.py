"""Telling JSON from other text, as a file has it or as someone posts it in a message."""

import json
import re

from rules.errors import Refusal

# A few words may come first, on lines of their own or before a code fence.
_START = re.compile(
    r'\s*+(?:(?P<before>[^{\[`]{0,120}?)(?:\n|```\w{0,9}|`)\s*+)??(?=(?:\[\s*+)?\{\s*+["}])',
)
_NEXT = re.compile(r"\S")


def is_json(text: str) -> bool:
    """Whether a text is meant as JSON, be it valid or not."""
    return bool(_START.match(text))


def parsed_and_words(text: str) -> tuple[object | None, list[str]]:
    """The parsed JSON, and the lines around it. Several objects in a row are a list.

    The JSON is None for text that is not meant as JSON.
    """
    start = _START.match(text)
    if start is None:
        return None, []
    documents: list[object] = []
    at = start.end()
    decoder = json.JSONDecoder()
    try:
        while at < len(text) and text[at] != "`":
            document, end = decoder.raw_decode(text, at)
            documents.append(document)
            more = _NEXT.search(text, end)
            at = more.start() if more else len(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That looks like JSON, but cannot be read: {str(error)[:120]}.") from None
    around = f"{start['before'] or ''}\n{text[at:]}".replace("`", "").splitlines()
    lines = [line.strip() for line in around if line.strip()]
    if len(documents) == 1:
        return documents[0], lines
    return documents, lines
