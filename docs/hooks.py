"""Build hooks for mkdocs: fills in the reference, and keeps the examples' hidden tests out of the site."""

import re

from ssz_lang.render.reference import reference

MARK = "<!-- generated -->"


def on_page_markdown(markdown: str, **_: object) -> str:
    if MARK in markdown:
        markdown = markdown.replace(MARK, reference())
    return re.sub(r"^<!-- test:.*?-->\n", "", markdown, flags=re.DOTALL | re.MULTILINE)
