"""Answers the page's calls. Each process or Web Worker has one service, which takes a call at a time.

A call is `{"method": ..., "params": {...}}`. Its reply is `{"result": ...}` or `{"error": ...}`, and before
that may come any number of `{"progress": ...}`.
"""

from __future__ import annotations

import json
import os
import re
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

from ssz_lang.balance.garbage import seldom_collecting
from ssz_lang.content import archives, disk, library
from ssz_lang.diagnostics import ContentError, Diagnostic, UsageError

F = TypeVar("F", bound=Callable[..., Any])
Json = dict[str, Any]
OWN_FAULT = "This went wrong inside ssz-lang, and not in your script. Please report it."

_methods: dict[str, Callable[..., Any]] = {}


def method(function: F) -> F:
    _methods[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = function
    return function


class Service:
    """Serves the current folder. `jobs` is how many processes it may play games in."""

    current: Service

    def __init__(self, send: Callable[[str], object], jobs: int = 1) -> None:
        self._send, self.jobs = send, jobs
        Service.current = self

    @classmethod
    def confined(cls, root: Path, send: Callable[[str], object], jobs: int = 1) -> Service:
        os.chdir(root)
        shipped = (library.SHIPPED / name for name in ("rules", "challenges"))
        disk.confine(Path(), *shipped, archives.cache())
        return cls(send, jobs)

    def progress(self, **facts: object) -> None:
        self._reply(progress=facts)

    def answer(self, line: str) -> None:
        try:
            call = json.loads(line)
            with seldom_collecting():
                self._reply(result=_find(call["method"])(**call["params"]))
        except ContentError as problem:
            self._reply(error=failure(problem))
        except UsageError as problem:
            self._reply(error={"message": sentence(str(problem)), "faults": []})
        except OSError as problem:
            message = f"{problem.filename or 'A file'} cannot be used: {problem.strerror}."
            self._reply(error={"message": message, "faults": []})
        except Exception as problem:  # The page must hear of anything at all, or it would wait for ever.
            traceback.print_exc()
            self._reply(error={"message": f"{OWN_FAULT} ({problem!r:.200})", "faults": []})

    def _reply(self, **reply: object) -> None:
        self._send(archives.as_named(json.dumps(reply, allow_nan=False)))


def _find(name: str) -> Callable[..., Any]:
    """A module is imported when it is first wanted, so that a process pays only for its own work."""
    module = name.partition(".")[0]
    if name not in _methods and re.fullmatch("[a-z]+", module):
        import_module(f"{__package__}.methods.{module}")
    if name not in _methods:
        raise UsageError(f"there is no method called {name}")
    return _methods[name]


def sentence(message: str) -> str:
    """The first word may be a file's name, whose spelling matters."""
    opening = message[:1].upper() if re.match(r"[a-z]+[ ,]", message) else message[:1]
    return opening + message[1:] + ("" if message.endswith((".", "?")) else ".")


def fault(one: Diagnostic) -> Json:
    place = {"file": Path(one.file).as_posix(), "line": one.line}
    return place | {"severity": one.severity, "code": one.code, "message": one.message, "notes": one.notes}


def failure(problem: ContentError) -> Json:
    return {
        "message": sentence(problem.diagnostics[0].message),
        "faults": list(map(fault, problem.diagnostics)),
    }
