"""What `ssz lsp` gives an editor. A place is a line from 1, and an offset in it as JavaScript counts."""

from __future__ import annotations

from pathlib import Path

from ssz_lang.analysis.inputs import scenarios_in
from ssz_lang.checks.report import report
from ssz_lang.content import manifest
from ssz_lang.content.crews import finding
from ssz_lang.content.fence import MANIFESTS
from ssz_lang.diagnostics import ContentError, Diagnostic, Span
from ssz_lang.editor import navigation, param_edits, positions
from ssz_lang.editor.completion import completions
from ssz_lang.editor.drafts import Draft
from ssz_lang.editor.hover import help_text
from ssz_lang.workbench import drafts, folder
from ssz_lang.workbench.methods import drawing
from ssz_lang.workbench.service import Json, fault, method


def _range(draft: Draft, span: Span) -> Json:
    start, stop = positions.ends(draft, span)
    return {"line": span.line, "start": start, "stop": stop}


def _yaml_faults(path: Path) -> list[Diagnostic]:
    """As the file was last saved."""
    try:
        if path.name in MANIFESTS:
            manifest.read(path.parent)
        elif finding.looks_like_a_crew(path):
            return report([path]).diagnostics
    except ContentError as problem:
        return list(problem.diagnostics)
    return []


@method
def check(path: str, text: str, room: str | None) -> Json:
    """The faults, and the rooms. `map` and `params` are those of the room named, or else of the first."""
    draft = drafts.draft(path, text)
    is_script = draft.path.suffix.lower() == ".ssz"
    found = draft.check() if is_script else _yaml_faults(folder.existing(path))
    answer: Json = {"rooms": [], "room": None, "map": None, "params": []}
    answer["faults"] = [
        fault(one) | {"at": _range(draft, span), "shown": message}
        for one in found
        for span, message in [draft.placed(one)]
    ]
    if is_script and (chosen := drafts.room_in(script := drafts.script_of(draft), room)) and chosen.name:
        rooms = [one for one in scenarios_in(script) if one.name]
        answer["rooms"] = [
            {"name": one.name.key, "title": one.title or one.name.text} for one in rooms if one.name
        ]
        answer["room"], answer["map"] = chosen.name.key, drawing.view(chosen)
        answer["params"] = [one._asdict() for one in param_edits.controls(script, chosen)]
    return answer


@method
def complete(path: str, text: str, line: int, offset: int) -> list[Json]:
    draft = drafts.draft(path, text)
    return [one._asdict() for one in completions(draft, line, positions.column(draft, line, offset))]


@method
def hover(path: str, text: str, line: int, offset: int) -> Json | None:
    draft = drafts.draft(path, text)
    word = draft.word_at(line, positions.column(draft, line, offset))
    words = word and help_text(draft, word)
    return {"text": words, "at": _range(draft, word)} if word and words else None


@method
def definition(path: str, text: str, line: int, offset: int) -> Json | None:
    """`file` is None for a word of the language, or of a shipped script."""
    draft = drafts.draft(path, text)
    if not (word := draft.word_at(line, positions.column(draft, line, offset))):
        return None
    span = navigation.definition(draft, word)
    file = Path(span.source.name) if span else None
    is_own = file is not None and not file.is_absolute()
    return {
        "word": word.text,
        "file": file.as_posix() if file and is_own else None,
        "line": span and span.line,
    }


@method
def formatted(path: str, text: str) -> Json:
    return {"text": drafts.draft(path, text).formatted()}


@method
def set_param(path: str, text: str, room: str, line: int, value: param_edits.Value) -> Json:
    draft = drafts.draft(path, text)
    return {"text": draft.as_typed(param_edits.with_value(*drafts.require_room(draft, room), line, value))}


@method
def apply_edit(path: str, text: str, edit: Json) -> Json:
    """One that a rating has suggested."""
    from ssz_lang.rating import applying

    draft = drafts.draft(path, text)
    return {"text": draft.as_typed(applying.edited(draft.source.text, edit))}
