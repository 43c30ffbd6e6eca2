"""Comments that allow a warning where it stands: `# allow: CODE` and `# allow in file: CODE`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ssz_lang.checks.playtest import records
from ssz_lang.content import disk
from ssz_lang.content.fence import read_inside
from ssz_lang.diagnostics import ContentError, Diagnostic, Source, Span, did_you_mean, explanations, warning

# Text and inch marks are matched too, so that a `#` inside quotes starts no comment.
_SCRIPT = re.compile(r'(?:"""|[“”]{3})[\s\S]*?(?:"""|[“”]{3})|[0-9]"|"(?:[^"\\\n]|\\.)*"|“[^“”"\n]*[”"]|#.*')
_YAML = re.compile(r"""(?<![^\s\[{,])(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*)""")
# Without its colon, `allow` is prose unless a code with a dash in it follows.
_ALLOW = re.compile(r"#\s*allow( in file)?(?:\s*:|(?=\s+\w+-[\w-]+\s*(?:$|[,(])))([^(#]*)", re.IGNORECASE)


class Suppression(NamedTuple):
    """One code, and the lines on which it is allowed."""

    span: Span
    name: str
    lines: range


def _depth(line: str) -> int | None:
    text = line.lstrip()
    return len(line) - len(text) if text and not text.startswith("#") else None


def _block_below(lines: Sequence[str], number: int) -> range:
    """The next line that is neither blank nor a comment, and all that is indented under it."""
    depths = ((at + 1, depth) for at in range(number, len(lines)) if (depth := _depth(lines[at])) is not None)
    first, margin = next(depths, (len(lines) + 1, 0))
    return range(first, next((at for at, depth in depths if depth <= margin), len(lines) + 1))


def _pattern_for(source: Source) -> re.Pattern[str]:
    return _YAML if source.name.lower().endswith(disk.YAML_SUFFIXES) else _SCRIPT


def comments_in(source: Source) -> list[str]:
    return [found[0] for found in _pattern_for(source).finditer(source.text) if found[0].startswith("#")]


def written_in(source: Source) -> Iterator[Suppression]:
    text, pattern = source.text, _pattern_for(source)
    # Long text is blanked, since its lines need not keep to the indentation.
    lines = pattern.sub(lambda found: found[0].split("\n")[0] + "\n" * found[0].count("\n"), text).split("\n")
    number, counted_to = 1, 0
    for comment in pattern.finditer(text):
        if not (comment[0].startswith("#") and (allow := _ALLOW.search(comment[0]))):
            continue
        number, counted_to = number + text.count("\n", counted_to, comment.start()), comment.start()
        column = comment.start() - text.rfind("\n", 0, comment.start())
        if allow[1]:
            covered = range(len(lines) + 1)
        elif source.lines[number - 1][: column - 1].strip():
            covered = range(number, number + 1)
        else:
            covered = _block_below(lines, number)
        words = list(re.finditer(r"[^\s,.]+", allow[2]))
        for word in words:
            span = Span(source, number, column + allow.start(2) + word.start(), len(word[0]))
            yield Suppression(span, word[0].casefold(), covered)
            if span.text.casefold() not in explanations.codes():
                break  # The rest may be prose.
        if not words:
            yield Suppression(
                Span(source, number, column + allow.start(), len(allow[0].rstrip())), "", covered
            )


def _invalid(suppression: Suppression) -> Diagnostic | None:
    span, name = suppression.span, suppression.name
    if name not in explanations.codes():
        hint = did_you_mean(name, explanations.codes()) or "write `# allow: CODE, CODE (your reason)`"
        message = f"there is no code called {span.text}" if name else "this does not say what to allow"
        return warning(span, "bad-allowance", message, f"{hint}\n`ssz explain` lists the codes")
    if explanations.explain(name).severity == "error":
        return warning(span, "bad-allowance", f"{name} is an error, and only warnings can be allowed")
    if name.endswith("-allowance"):
        return warning(span, "bad-allowance", f"{name} cannot be allowed", "mend or delete the other comment")
    return None


def apply(
    found: Sequence[Diagnostic],
    files: Sequence[Path],
    fully_checked: Collection[Path],
    near_misses: Mapping[Path, Collection[tuple[int, str]]],
    unsaved: Source | None = None,
) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """The diagnostics to report, including any about the comments themselves, and those that are allowed.

    Only in the `fully_checked` files has every check been made, so that a comment can be called unused.
    `near_misses` has, for each file that was played enough, what another seed might have reported.
    `unsaved` is an editor's text of one of the files.
    """
    by_file: dict[Path, list[Diagnostic]] = {path.resolve(): [] for path in files}
    names = {path.resolve(): path for path in files}
    for one in found:
        by_file.setdefault(Path(one.file).resolve(), []).append(one)
        names.setdefault(Path(one.file).resolve(), Path(one.file))
    checked = {path.resolve() for path in files}
    allowed: set[Diagnostic] = set()
    problems = []
    for path, own in by_file.items():
        if path not in checked and all(one.severity == "error" for one in own):
            continue  # There is nothing to allow, and it may be a link that must not be followed.
        written: list[Suppression] = []
        with suppress(ContentError):  # It is reported already.
            is_open = unsaved and unsaved.name == str(names[path])
            source = unsaved if unsaved and is_open else read_inside(names[path])
            written = list(written_in(source)) if "allow" in source.text.casefold() else []
        for suppression in written:
            if problem := _invalid(suppression):
                if path in checked:
                    problems.append(problem)
                continue
            name, lines = suppression.name, suppression.lines
            covered = [
                one for one in own if (one.severity, one.code) == ("warning", name) and one.line in lines
            ]
            allowed.update(covered)
            may_be_needed = name in records.CODES and (
                path not in near_misses or any(code == name and at in lines for at, code in near_misses[path])
            )
            if path in fully_checked and not covered and not may_be_needed:
                message = f"there is no {name} warning here to allow"
                hint = "delete it, or move it to the line that the warning marks"
                problems.append(warning(suppression.span, "unused-allowance", message, hint))
    return [one for one in found if one not in allowed] + problems, [one for one in found if one in allowed]
