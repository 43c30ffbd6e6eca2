"""Check, test and play Space Station Zero scenarios written as scripts.

The names below are the whole public API. Every module inside the package is private.
"""

from ssz_lang.api import check, new_crew, run, run_tests, scenarios, shipped_crews, show, show_crew, simulate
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
    "new_crew",
    "run",
    "run_tests",
    "scenarios",
    "shipped_crews",
    "show",
    "show_crew",
    "simulate",
]
