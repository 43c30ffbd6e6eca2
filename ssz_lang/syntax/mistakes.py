"""Puts a syntax error into an author's words. No message names one of the parser's tokens."""

from __future__ import annotations

import re
import unicodedata

from lark import Token

from ssz_lang.diagnostics import Diagnostic, Source, did_you_mean, error, listing
from ssz_lang.syntax.lines import Line, span_of

DESCRIPTIONS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "text in quotes",
    "DIE": "a die such as `d12`",
    "RANGE": "a range such as `1-3`",
    "TARGET_OPEN": "a Target Number such as `(6+)`",
    "NEWLINE": "the end of the line",
}
OPERATORS = {"+", "-", "*", "/", ".", "(", "within", "except", "where", "is", "has", "not", "and", "or", "in"}
LOOK_ALIKES = {"\u2013": "-", "\u2014": "-", "\u2212": "-", "\u2265": ">=", "\u2264": "<=", "\u2260": "!="}
LOOK_ALIKES |= {
    "\u2192": "->",
    "\uff1a": ":",
    "\uff0c": ",",
    "\uff08": "(",
    "\uff09": ")",
    "&": "and",
    "|": "or",
}
LOOK_ALIKES |= {"!": "not", "{": "[", "}": "]", "\u00f7": "/"}
QUOTES = "'`\u2018\u2019\u201e\u00ab\u00bb"

HOMES = {
    "inside a `map`": ("zone", "marker", "terrain", "wall", "pit", "random"),
    "inside a `task`": ("needs", "repeatable", "single"),
    "inside a `challenge` or a `skirmish`": ("intro", "map", "players", "setup", "rewards", "exits"),
    "inside a `challenge` or an `obstacle`": ("task", "timer"),
    "at the left margin": ("challenge", "skirmish", "sealed", "test", "language", "ruleset", "stat"),
    "in a block of statements, such as `setup:`": ("spawn", "save", "set", "let", "if", "for", "roll"),
    "inside a `test`": ("dice", "expect", "activate"),
    "directly after an `if` block, lined up with the `if`": ("else", "elif"),
}
# Habits from the book and from other languages: what the line says, and what to write.
HABITS = (
    (r"\bper\s+(crew|model)\b", 'write `per player`: the book\'s "per crew" counts players, not models'),
    (r"^\s*else\s+if\b", "write `elif`"),
    (
        r"^\s*(while|until)\b",
        "a script cannot loop freely; write `repeat 3 times:` or `for each x in group:`",
    ),
    (
        r"^\s*(?!let|set|param|counter)[\w.]+\s*=(?!=)",
        "write `set name = ...` to change it, `let name = ...` to name it",
    ),
    (r"[-+]=", "write `add 1 to name` or `subtract 1 from name`"),
    (r"\b(save|needs|passes)\b.*[^(\d]\d+\+", "put the Target Number in brackets: `save reaction 2 (6+)`"),
    (r"^\s*\w+\s+save\s+\d", "the stat comes second: `save life 2`"),
    (r"^\s*//", "a comment starts with `#`"),
)
FORMS = {
    "on": "on crew activates:",
    "timer": "timer at end of turn 4:",
    "task": 'task disarm "Disarm the bomb" at bomb:',
    "needs": "needs intelligence 5 (8+)",
    "save": "save reaction 2 (6+)",
    "spawn": "spawn 4 mutant per player in E1, E2",
    "map": "map 30 x 22:",
    "zone": "zone E1 at (23, 3) size 7 x 6",
    "marker": "marker core at (15, 11) radius 2",
    "terrain": 'terrain "Crates" at (12, 4) size 2 x 5 height 3',
    "param": "param pack_size = 4 in 2-8",
    "counter": "counter noise = 0",
    "weapon": 'weapon "Claws" [close] +1',
    "enemy": 'enemy mutant "Mutant" [xenobiology]:',
    "obstacle": 'obstacle fog "Coolant Fog" [chemical]:',
    "challenge": 'challenge coolant_deck "Coolant Deck":',
    "for": "for each member in crew:",
    "win": "win when no enemies",
    "test": 'test "the fog hurts" in coolant_deck:',
}


def belongs_to(line: Line, broken: Line) -> bool:
    """Whether a line would only repeat the fault of an earlier one."""
    if len(line.indent) > len(broken.indent):
        return True
    return line.indent == broken.indent and (
        line.tokens[0].type in ("ELSE", "ELIF") or line.indent != "" == broken.tokens[-1].value
    )


def mixed_indentation(source: Source, line: Line) -> Diagnostic:
    span = span_of(line.tokens[0], source)._replace(column=1, length=len(line.indent))
    return error(span, "indentation", "tabs and spaces are mixed here", "indent with one or the other")


def bad_indentation(source: Source, line: Line, indents: list[str]) -> Diagnostic:
    span = span_of(line.tokens[0], source)
    line.tokens[-1].value = ""  # Marks the lines at this same depth as part of the one fault.
    if line.indent.startswith(indents[-1]):
        hint = "line it up with the line above, or end that line with a colon"
        return error(span, "indentation", "this line is indented, but no block starts above it", hint)
    if not indents[-1].startswith(line.indent):
        return mixed_indentation(source, line)
    depths = listing((str(len(indent)) for indent in indents), "or")
    hint = f"it is indented by {len(line.indent)}, and the blocks here by {depths}"
    return error(span, "indentation", "this line does not line up with any block above it", hint)


def explain(
    source: Source, line: Line, index: int, expected: list[str], spellings: dict[str, str]
) -> Diagnostic:
    """The message for a line whose token at `index` is none of the `expected` terminals."""
    token = line.tokens[index]
    span = span_of(token, source)
    text = re.sub(r'"[^"]*"|#.*', "", source.lines[span.line - 1])
    habit = next((hint for pattern, hint in HABITS if re.search(pattern, text, re.IGNORECASE)), "")
    if token.type == "BROKEN":
        return error(span, "syntax", *_stray(token))
    if line.unclosed and token.type in ("NEWLINE", "COLON"):
        opener = line.unclosed[-1]
        hint = f"add the matching `{']' if opener == '[' else ')'}`"
        return error(span_of(opener, source), "syntax", f"this `{opener}` is never closed", hint)
    if token.type == "RANGE":
        return error(span, "syntax", f"`{token}` is a range, and a range cannot stand here", habit)
    if token == "=" and "COMPARE" in expected and not habit:
        return error(span, "syntax", "`=` cannot compare two values", "write `==`")
    words = sorted(spellings[name] for name in expected if name in spellings)
    if index == 0:
        return error(span, "syntax", *_bad_opening(token, words, habit))
    if "NAME" in expected and token.isalpha() and not any(name in expected for name in ("NUMBER", "NEWLINE")):
        return error(span, "syntax", f"`{token}` is a reserved word, so it cannot be a name", "pick another")
    if misspelt := _misspelt_keyword(line, index, words, spellings):
        culprit, hint = misspelt
        if not habit:
            return error(span_of(culprit, source), "syntax", f"`{culprit}` does not fit here", hint)
    form = FORMS.get(line.tokens[0].casefold())
    hint = habit or (f"for example: `{form}`" if form else "")
    if token.type == "NEWLINE" and ":" in words:
        after = span_of(line.tokens[index - 1], source)
        end = after._replace(column=after.column + after.length, length=1)
        return error(end, "syntax", "this line needs a colon at its end", hint)
    found = "the line ends" if token.type == "NEWLINE" else f"found `{span.text[:40]}`"
    return error(span, "syntax", f"expected {_wanted(expected, words)} here, but {found}", hint)


def _stray(token: Token) -> tuple[str, str]:
    if token == '"""':
        return "this long text is never closed", 'end it with `"""`'
    if token in '"\u201c\u201d':
        return "this text is never closed", 'end it with `"` on the same line; longer text goes between `"""`'
    name = unicodedata.name(token, "a control code").lower()
    message = f"`{token}` ({name}) has no meaning in a script"
    if token == "\0":
        return "this file is not UTF-8 text", "save it again, and choose UTF-8 as the encoding"
    if token in QUOTES:
        return message, 'text goes between double quotes: "like this"'
    if token in LOOK_ALIKES:
        return message, f"write `{LOOK_ALIKES[token]}`"
    return message, "delete it, or put it inside quotes or after a `#`"


def _bad_opening(token: Token, words: list[str], habit: str) -> tuple[str, str]:
    for home, residents in HOMES.items():
        if token.casefold() in residents:
            return f"`{token}` cannot stand here", f"it belongs {home}"
    openers = listing((f"`{word}`" for word in words if word.isalpha()), "or", 24)
    hint = habit or did_you_mean(token, words) or (f"a line here starts with {openers}" if openers else "")
    return f"a line here cannot start with `{token[:40]}`", hint


def _misspelt_keyword(
    line: Line, index: int, words: list[str], spellings: dict[str, str]
) -> tuple[Token, str] | None:
    """A misspelt keyword often passes for a name, and the line fails only further on."""
    token, first = line.tokens[index], line.tokens[0]
    if token.isalpha() and (hint := did_you_mean(token, words)):
        return token, hint
    if first.type == "NAME":
        if any(first.casefold() in residents for residents in HOMES.values()):
            return first, _bad_opening(first, [], "")[1]
        if first.casefold() in spellings.values():
            return (first, "check how far the line is indented") if line.opens_block else None
        if hint := did_you_mean(first, spellings.values()):
            return first, hint
    return None


def _wanted(expected: list[str], words: list[str]) -> str:
    if "NAME" in expected and "DIE" in expected:
        return "a value"
    if "STAR" in expected:
        words = [word for word in words if word not in OPERATORS]
    kinds = [description for name, description in DESCRIPTIONS.items() if name in expected]
    if "NAME" in expected and "NEWLINE" in expected and "TOWARD" in expected:
        return "a value or the end of the line"
    return listing([*(f"`{word}`" for word in words), *kinds], "or") or "something else"
