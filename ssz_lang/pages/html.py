"""Fills the templates, in which authors' text stays text, and saves the result."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ssz_lang.diagnostics import UsageError, counted, listing, printable

KEPT_SUFFIXES = (".ssz", ".yaml", ".yml")


def figure(value: float) -> str:
    """`7` or `1.25`: never `7.0`, an exponent or a tail of rounding errors."""
    return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")


def _tidied(value: object) -> object:
    """XML forbids control characters even when they are escaped. `Markup` has been through here already."""
    if type(value) is str:
        return "\n".join(map(printable, value.split("\n")))
    return value


@cache
def environment() -> Environment:
    made = Environment(
        loader=PackageLoader("ssz_lang.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_tidied,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    made.filters.update(figure=figure, counted=counted, listing=listing)
    return made


def render(template: str, **values: object) -> str:
    """A page extends `base.html`, which wants a `title` and has the blocks `style`, `body` and `script`."""
    return environment().get_template(template).render(values)


def write(path: Path, page: str) -> None:
    if path.suffix.lower() in KEPT_SUFFIXES:
        raise UsageError(f"{path} is the name of a script or a crew, so no page is written there")
    try:
        if path.is_dir():
            raise UsageError(f"{path} is a folder; name a file to write")
        path.write_text(page, "utf-8")
    except FileNotFoundError:
        raise UsageError(f"there is no folder called {path.parent}") from None
    except OSError as problem:
        raise UsageError(f"{path} cannot be written: {problem.strerror}") from None
