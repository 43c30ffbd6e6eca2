"""A pool of worker processes, none of which outlives the process that started it."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from threading import Thread

MOST_ON_WINDOWS = 61  # It can wait on no more at once.


class ProcessPool(ProcessPoolExecutor):
    """Each worker calls `prepare` first. Closing drops the work that has not begun."""

    def __init__(self, jobs: int, prepare: Callable[[], object] | None = None) -> None:
        self.jobs = min(jobs, MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        super().__init__(self.jobs, initializer=_begin, initargs=(prepare,))

    def close(self) -> None:
        self.shutdown(cancel_futures=True)

    def kill(self) -> None:
        """Drops the work that has begun too."""
        for process in list((self._processes or {}).values()):  # Python 3.14 is the first to offer this.
            process.kill()
        self.close()


def _begin(prepare: Callable[[], object] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent deals with Ctrl-C.
    Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    """A parent that is killed cannot tell its workers, so each watches for itself."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
