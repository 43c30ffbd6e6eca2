"""Static checks beyond names and types: what is wrong with a script that reads correctly."""

from __future__ import annotations

from ssz_lang.analysis.checker import Program
from ssz_lang.diagnostics import Diagnostic


def findings(program: Program) -> list[Diagnostic]:
    """The faults and doubts in a file that has passed the checker, in the order of its lines."""
    return []
