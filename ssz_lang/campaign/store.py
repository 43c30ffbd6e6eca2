"""Saves a file so that a kill, a full disk or a second process leaves the old state or the new."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ssz_lang import loading
from ssz_lang.diagnostics import UsageError

PATIENCE = 10.0  # Seconds to wait for another process.


def _beside(path: Path, suffix: str) -> Path:
    real = path.resolve()  # So that a link and its target share one lock, and the link stays a link.
    return real.with_name(f".{real.name}.{suffix}")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Held from reading to saving. Readers need none, since the file is only ever replaced whole."""
    if not loading.exists(path.parent):
        raise UsageError(f"there is no folder called {path.parent}")
    try:
        held = FileLock(_beside(path, "lock"), timeout=PATIENCE).acquire()
    except Timeout:
        raise UsageError(f"another `ssz campaign` is using {path}; finish that one first") from None
    except OSError as problem:
        raise UsageError(f"{path} cannot be written: {problem.strerror}") from None
    with held:
        yield


def replace(path: Path, text: str) -> None:
    """Call it under the lock, which is what makes one name enough for the draft."""
    draft = _beside(path, "new")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("x", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # The file may be new, or on a disk with no permissions.
            shutil.copymode(path, draft)
        draft.replace(path.resolve())
    except OSError as problem:
        raise UsageError(f"{path} cannot be written: {problem.strerror}; nothing was changed") from None
    finally:
        with suppress(OSError):
            draft.unlink()
