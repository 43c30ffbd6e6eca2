"""The language server: handles LSP requests, and converts between LSP positions and spans."""

from __future__ import annotations

import asyncio
import re
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path
from pygls.workspace import TextDocument

from ssz_lang.diagnostics import ContentError, Diagnostic, Span
from ssz_lang.editor import navigation, positions
from ssz_lang.editor.completion import completions
from ssz_lang.editor.drafts import Draft
from ssz_lang.editor.hover import help_text

PAUSE = 0.25  # Seconds without a key, before a script is checked.
KINDS = {
    "keyword": lsp.CompletionItemKind.Keyword,
    "statement": lsp.CompletionItemKind.Keyword,
    "function": lsp.CompletionItemKind.Function,
    "to": lsp.CompletionItemKind.Function,
    "property": lsp.CompletionItemKind.Property,
    "event": lsp.CompletionItemKind.Event,
}


class OpenDocument(TextDocument):
    @property
    def lines(self) -> list[str]:
        """pygls also ends a line at U+2028, a form feed and the like. The protocol does not."""
        return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", self.source)


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("ssz-lang", version("ssz-lang"))
        self.drafts: dict[str, Draft] = {}

    def draft(self, uri: str) -> Draft:
        if uri not in self.drafts:
            self.drafts[uri] = Draft(Path(to_fs_path(uri) or "untitled.ssz"))
        self.drafts[uri].read(self.workspace.get_text_document(uri).source)
        return self.drafts[uri]

    def place(self, params: lsp.TextDocumentPositionParams) -> tuple[Draft, int, int]:
        draft, at = self.draft(params.text_document.uri), params.position
        units = self.workspace.position_codec.client_num_units
        return draft, at.line + 1, positions.column(draft, at.line + 1, at.character, units)

    def range(self, draft: Draft, span: Span) -> lsp.Range:
        ends = positions.ends(draft, span, self.workspace.position_codec.client_num_units)
        return lsp.Range(*(lsp.Position(span.line - 1, end) for end in ends))

    def publish(self, uri: str) -> None:
        draft = self.draft(uri)
        found = [self._diagnostic(draft, one) for one in draft.check()]
        number = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, found, number))

    def _diagnostic(self, draft: Draft, one: Diagnostic) -> lsp.Diagnostic:
        span, message = draft.placed(one)
        severity = lsp.DiagnosticSeverity.Error if one.severity == "error" else lsp.DiagnosticSeverity.Warning
        return lsp.Diagnostic(
            self.range(draft, span), "\n".join([message, *one.notes]), severity, one.code, source="ssz"
        )


server = Server()


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def opened(ls: Server, params: lsp.DidOpenTextDocumentParams) -> None:
    # pygls makes the document, and offers no way to choose its class.
    ls.workspace.get_text_document(params.text_document.uri).__class__ = OpenDocument
    ls.publish(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
async def changed(ls: Server, params: lsp.DidChangeTextDocumentParams) -> None:
    await asyncio.sleep(PAUSE)
    uri = params.text_document.uri
    if uri in ls.drafts and ls.workspace.get_text_document(uri).version == params.text_document.version:
        ls.publish(uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def saved(ls: Server, params: lsp.DidSaveTextDocumentParams) -> None:
    """Any open script may use the one that was saved."""
    for uri in ls.drafts:
        ls.publish(uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(ls: Server, params: lsp.DidCloseTextDocumentParams) -> None:
    ls.drafts.pop(params.text_document.uri, None)
    ls.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(params.text_document.uri, []))


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
def complete(ls: Server, params: lsp.TextDocumentPositionParams) -> list[lsp.CompletionItem]:
    return [
        lsp.CompletionItem(
            one.word,
            kind=KINDS.get(one.sort, lsp.CompletionItemKind.Variable),
            detail=one.sort,
            documentation=one.help,
        )
        for one in completions(*ls.place(params))
    ]


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def hover(ls: Server, params: lsp.TextDocumentPositionParams) -> lsp.Hover | None:
    draft, line, column = ls.place(params)
    word = draft.word_at(line, column)
    if not (word and (text := help_text(draft, word))):
        return None
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text), ls.range(draft, word))


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(ls: Server, params: lsp.TextDocumentPositionParams) -> lsp.Location | None:
    draft, line, column = ls.place(params)
    word = draft.word_at(line, column)
    if not (word and (span := navigation.definition(draft, word))):
        return None
    is_own = span.source is draft.source
    uri = params.text_document.uri if is_own else Path(span.source.name).absolute().as_uri()
    return lsp.Location(uri, ls.range(draft, span))


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def lay_out(ls: Server, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    draft = ls.draft(params.text_document.uri)
    source = draft.source
    try:
        text = draft.formatted()
    except ContentError:
        return []
    whole = lsp.Range(lsp.Position(0, 0), lsp.Position(len(source.lines), 0))
    return [lsp.TextEdit(whole, text)] if text != source.text else []
