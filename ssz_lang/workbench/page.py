"""The workbench's page, with what it must know before any Python has started."""

from __future__ import annotations

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from ssz_lang.content import locating
from ssz_lang.core import limits
from ssz_lang.diagnostics import UsageError
from ssz_lang.editor.javascript_colours import colours
from ssz_lang.render import html
from ssz_lang.workbench import guide

BUILT = Path(__file__).with_name("built")  # Made from `web/` as the package is installed.
FRAMED_SCRIPTS = ("sheet.js", "replay_script.js")
NOT_BUILT = (
    "the workbench's page was not built, because Node.js was missing or failed when ssz-lang was installed;"
    " install Node.js 20 or later, and then install ssz-lang again"
)


def require_built() -> None:
    if not (BUILT / "main.js").is_file():
        raise UsageError(NOT_BUILT)


def _policy() -> str:
    """Only our own scripts run, in the page and in the sheets and replays that it frames."""
    digests = (b64encode(sha256(html.render(name).encode()).digest()).decode() for name in FRAMED_SCRIPTS)
    scripts = " ".join(f"'sha256-{digest}'" for digest in digests)
    return (
        f"default-src 'self'; script-src 'self' 'wasm-unsafe-eval' {scripts};"
        " style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
        " object-src 'none'; base-uri 'none'; form-action 'none'"
    )


def text(folder: str | None) -> str:
    """`folder` tells one local workbench from another, and is None for the static site."""
    settings = {
        "folder": folder,
        "colours": colours(),
        "book": [
            {"name": name, "title": title, "ruleset": ruleset}
            for name, title, kind, ruleset, _ in locating.shipped_scenarios()
            if kind != "sealed"
        ],
        "guide": {
            "file": guide.SCRIPT.name,
            "script": guide.SCRIPT.read_text("utf-8"),
            "steps": [step._asdict() for step in guide.STEPS],
        },
        "file_bytes": limits.FILE_BYTES,
        "archive_bytes": limits.ARCHIVE_BYTES,
    }
    return html.render("workbench.html", policy=_policy(), settings=settings)
