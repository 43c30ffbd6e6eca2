"""The patterns of `colouring`, as JavaScript reads them with its flags `i` and `u`."""

from __future__ import annotations

import re
from itertools import count

from ssz_lang.editor.colouring import COLOURS, LONG_TEXT

_LETTER = r"[\p{L}\p{N}_]"
_SPELT = {
    "(?i:": "(?:",
    r"[^\W\d]": r"[\p{L}_]",
    r"\w": _LETTER,
    r"\b": f"(?:(?<={_LETTER})(?!{_LETTER})|(?<!{_LETTER})(?={_LETTER}))",
}
_PART = re.compile(r"\(\?i:|\[(?:\\.|[^\]])+\]|\\.|\*\+|.", re.DOTALL)


def _translated(pattern: str) -> str:
    """JavaScript has no `*+`, without which a line of backslashes would hang it. A lookahead does as well."""
    parts: list[str] = []
    opened: list[int] = []
    latest, names = 0, (f"run{number}" for number in count())  # Where the last thing that can repeat begins.
    for part in _PART.findall(pattern):
        if part == "*+":
            name = next(names)
            parts[latest:] = [f"(?=(?<{name}>{''.join(parts[latest:])}*))\\k<{name}>"]
            continue
        if part.startswith("("):
            opened.append(len(parts))
        latest = opened.pop() if part == ")" else len(parts)
        parts.append(_SPELT.get(part, part))
    return "".join(parts)


def colours() -> dict[str, object]:
    """Each token is named as Pygments names it."""
    patterns = [*((one.pattern, one.token) for one in COLOURS), (r"\w+", "Name")]
    return {
        "long_text": LONG_TEXT,
        "patterns": [(_translated(pattern), token) for pattern, token in patterns],
    }
