"""A page for each diagnostic code: what it means, a faulty example and the mended one."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from attrs import frozen

from ssz_lang.diagnostics import UsageError, did_you_mean

FOLDER = Path(__file__).parent
_PAGE = re.compile(r"# (error|warning): ([^\n]+)\n(.+?)\n## Faulty\n(.+?)\n## Mended\n(.+)", re.DOTALL)


@frozen
class Explanation:
    """`meaning`, `faulty` and `mended` are Markdown."""

    code: str
    severity: str
    summary: str
    meaning: str
    faulty: str
    mended: str

    def markdown(self, heading: str = "## {}") -> str:
        """All but the summary. `heading` is the form of the two examples' headings."""
        faulty, mended = heading.format("Faulty"), heading.format("Mended")
        return "\n\n".join([self.meaning, faulty, self.faulty, mended, self.mended])


@cache
def codes() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.md")))


def _code_in(typed: str) -> str:
    """People paste the whole of `error[unknown-name]:`."""
    return re.sub(r"^\w*\[|\]:?$", "", typed.strip()).casefold()


def named(typed: str) -> Explanation | None:
    return explain(typed) if _code_in(typed) in codes() else None


def explain(code: str) -> Explanation:
    """What a diagnostic's code means, with a faulty example and the mended one."""
    name = _code_in(code)
    if name not in codes():
        hint = did_you_mean(name, codes()) or "`ssz explain` lists them all"
        raise UsageError(f"there is no code called {code}; {hint}")
    page = _PAGE.fullmatch((FOLDER / f"{name}.md").read_text("utf-8"))
    assert page, f"{name}.md lacks its first line, `## Faulty` or `## Mended`"
    return Explanation(name, *(part.strip() for part in page.groups()))


def manual() -> str:
    """The generated part of the manual's page on diagnostics."""
    pages = [explain(code) for code in codes()]
    lines = []
    for severity in ("error", "warning"):
        lines += [f"## {severity.title()}s", "", "| Code | Means |", "|---|---|"]
        chosen = [page for page in pages if page.severity == severity]
        lines += [f"| [`{page.code}`](#{page.code}) | {page.summary} |" for page in chosen]
        for page in chosen:
            lines += ["", f"### {page.code}", "", f"*{page.summary}.*", "", page.markdown("**{}**")]
        lines.append("")
    # An example's encoding is for its test, and the site's code fences refuse it.
    return re.sub(r'(?m)^(```.*) encoding="[^"]*"', r"\1", "\n".join(lines))
