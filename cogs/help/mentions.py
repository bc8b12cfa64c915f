"""Commands in a text, as mentions that Discord makes tappable."""

import re
from collections.abc import Mapping

_COMMAND = re.compile(r"`/([^`]+)`")


def with_mentions(text: str, ids: Mapping[str, int]) -> str:
    """A mention cannot hold options, so they follow it as code. A command without a known id stays as it is."""

    def mention(match: re.Match[str]) -> str:
        words = match[1].split()
        for length in (2, 1):
            name, options = " ".join(words[:length]), " ".join(words[length:])
            if name in ids and options:
                return f"</{name}:{ids[name]}> `{options}`"
            if name in ids:
                return f"</{name}:{ids[name]}>"
        return match[0]

    return _COMMAND.sub(mention, text)
