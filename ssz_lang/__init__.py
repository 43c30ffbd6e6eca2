"""Check, test and play Space Station Zero scenarios written as scripts.

The names below are the whole public API. Every module inside the package is private.
"""

from ssz_lang.api import check, run, run_tests, scenarios, show, simulate
from ssz_lang.diagnostics import ContentError, Diagnostic, UsageError
from ssz_lang.results import GameResult, Simulation, TestReport

__all__ = [
    "ContentError",
    "Diagnostic",
    "GameResult",
    "Simulation",
    "TestReport",
    "UsageError",
    "check",
    "run",
    "run_tests",
    "scenarios",
    "show",
    "simulate",
]
