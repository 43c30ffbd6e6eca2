"""How play is interrupted."""

from __future__ import annotations


class GameOver(Exception):
    """Unwinds whatever was running when the game ended."""


class RuleError(Exception):
    """A script asked for something impossible. The interpreter adds the place from the traceback."""

    def __init__(self, message: str, hint: str = "", code: str = "run-time") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.code = code
