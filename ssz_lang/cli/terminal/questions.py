"""Questions at the terminal about a game that was played on a table. A wrong answer is asked for again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from ssz_lang.campaign.rosters import position
from ssz_lang.campaign.tabletop.answers import faces_of
from ssz_lang.campaign.tabletop.facts import parsed
from ssz_lang.cli.printing.output import say
from ssz_lang.content.strict_yaml import Plain
from ssz_lang.core.game import AccountEntry
from ssz_lang.diagnostics import UsageError, inert

T = TypeVar("T")


def _option(text: str, options: Sequence[str]) -> int:
    if text in map(str, range(1, len(options) + 1)):
        return int(text) - 1
    try:
        return position("" if text.isdigit() else text, options, "choice")
    except UsageError:
        raise UsageError(f"type a number from 1 to {len(options)}") from None


class Questions:
    """With `err`, the talk goes to standard error and leaves standard output to the JSON."""

    def __init__(self, err: bool) -> None:
        self.err = err
        self.told = 0

    def tell(self, account: Sequence[AccountEntry]) -> None:
        for entry in account[self.told :]:
            if entry.kind == "heading":
                say(err=self.err)
            say(entry.text, entry.kind, min(entry.indent, 1), self.err)
        self.told = len(account)

    def _ask(self, prompt: str, read: Callable[[str], T]) -> T:
        while True:
            try:
                text = click.prompt(
                    inert(prompt), default="", show_default=False, prompt_suffix=" ", err=self.err
                )
                return read(text.strip())
            except UsageError as problem:
                say(f"Try again: {problem}.", "warning", err=self.err)
            except (click.Abort, UnicodeDecodeError):
                say("\nStopped. The campaign is as it was.", err=True)
                raise click.Abort from None

    def _menu(self, question: str, options: Sequence[str]) -> None:
        say(f"\n{question}", "heading", err=self.err)
        for number, option in enumerate(options, 1):
            say(f"{number:>2}. {option}", indent=1, err=self.err)

    def one(self, question: str, options: Sequence[str], default: int | None = 0) -> int:
        self._menu(question, options)
        if default is None:
            return self._ask("Number:", lambda text: _option(text, options))
        first = str(default + 1)
        return self._ask(f"Number (Enter for {first}):", lambda text: _option(text or first, options))

    def several(self, question: str, options: Sequence[str]) -> list[int]:
        def read(text: str) -> list[int]:
            if text.casefold() in ("all", "none", "nobody"):
                return list(range(len(options))) if text.casefold() == "all" else []
            parts = [part.strip() for part in text.split(",")]
            words = [word for part in parts for word in ([part] if part in options else part.split())]
            return sorted({_option(word, options) for word in words})

        self._menu(question, options)
        return self._ask("Numbers, or all (Enter for nobody):", read)

    def value(self, question: str, default: Plain) -> Plain:
        hint = (
            f"yes or no; Enter for {'yes' if default else 'no'}"
            if isinstance(default, bool)
            else f"Enter for {default}"
        )
        return self._ask(
            f"{question} ({hint})", lambda text: parsed("this", text, default) if text else default
        )

    def faces(self, count: int, sides: int) -> Sequence[int]:
        dice = f"{count}d{sides} and type each die" if count > 1 else f"a d{sides} and type it"
        return (
            self._ask(f"  Roll {dice} (Enter rolls for you):", lambda text: faces_of(text, count, sides))
            if count
            else ()
        )
