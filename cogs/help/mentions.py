"""Commands in a text, as mentions that Discord makes tappable."""

import re
from collections.abc import Mapping

_COMMAND = re.compile(r"`/([^`]+)`")


def with_mentions(text: str, ids: Mapping[str, int]) -> str:
    """Turn each command in a text into a mention, if its id is known. Its options follow the mention as code."""

    def mention(match: re.Match[str]) -> str:
        words = match[1].split()
        for length in (2, 1):
            name = " ".join(words[:length])
            options = " ".join(words[length:])
            if name in ids and options:
                return f"</{name}:{ids[name]}> `{options}`"
            if name in ids:
                return f"</{name}:{ids[name]}>"
        return match[0]

    return _COMMAND.sub(mention, text)
