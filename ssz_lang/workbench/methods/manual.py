"""What `ssz help` finds, as HTML. A link to another part of the manual is `#help:QUERY`."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from markdown_it import MarkdownIt

from ssz_lang.diagnostics import explanations
from ssz_lang.render.manual import lookup, pages, words
from ssz_lang.render.manual.pages import Section
from ssz_lang.workbench.service import method

_MARKDOWN = MarkdownIt("js-default").disable("image")  # This preset passes no HTML through.


def _link(text: str, query: str) -> str:
    return f"[{text}](#help:{quote(query, safe='')})"


def _linked(markdown: str, page: str) -> str:
    """The manual's own links, and the text alone of any other."""

    def followed(found: re.Match[str]) -> str:
        file, mark, anchor = found[3].partition("#")
        if found[1] or ":" in file or not (file.endswith(".md") or not file):
            return "" if found[1] else found[2]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), file)) if file else f"{page}.md"
        return _link(found[2], target + mark + anchor)

    return re.sub(r"(!?)\[([^\[\]]+)\]\(([^ )]+)\)", followed, markdown)


def _topics(sections: Iterable[Section]) -> Iterator[str]:
    return (
        f"- {_link(one.title, one.address if '#' in one.address else f'{one.page}.md')}" for one in sections
    )


def _word(word: words.Word, *, is_link: bool) -> str:
    form = f"`` {word.form} ``"
    details = "".join(f" {column.capitalize()} {text}." for column, text in word.details.items())
    about = _linked(word.meaning + ("" if is_link else details), "reference")
    return f"- {_link(form, word.name) if is_link else form}  \n  {about}"


def _overview() -> Iterator[str]:
    for title, listed in words.everyday().items():
        yield f"### {title}"
        yield from (_word(word, is_link=True) for word in listed)
    yield "### The manual"
    yield from _topics(one for one in pages.sections() if one.level == 1)


def _found(query: str) -> Iterator[str]:
    answer, explanation = lookup.look_up(query), explanations.named(query)
    if explanation and not answer.words:
        yield f"## {explanation.code}\n\n*{explanation.summary}.*"
        yield _linked(explanation.markdown("### {}"), "diagnostics")
        return
    yield from (_word(word, is_link=False) for word in answer.words)
    yield from (f"### Example\n\n~~~~ssz\n{example.text}\n~~~~" for example in answer.examples)
    if section := answer.section:
        yield f"## {section.title}\n\n{_linked(section.text, section.page)}"
    if answer.related:
        yield "### Related words"
        yield from (_word(word, is_link=True) for word in answer.related)
    if answer.topics:
        yield "### Read more"
        yield from _topics(answer.topics)


@method
def look_up(query: str) -> str:
    asked = lookup.tidied(query)
    parts = list(_found(asked) if asked else _overview())
    if not parts and (meant := lookup.respelt(asked, explanations.codes())):
        parts = [f"*The manual has nothing on that. This is* `{meant}`.", *_found(meant)]
    return str(_MARKDOWN.render("\n\n".join(parts) or "The manual has nothing on that. Try another word."))
