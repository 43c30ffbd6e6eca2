"""One of a local page's Python processes. Calls come in and replies go out as lines of JSON.

Its arguments are the folder, and `background` if its work should give way to the editor's.
"""

from __future__ import annotations

import os
import signal
import sys
from pathlib import Path

from ssz_lang.api import MOST_JOBS
from ssz_lang.workbench.service import Service

NICENESS = 10


def main(root: str, priority: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server deals with Ctrl-C.
    if priority == "background" and sys.platform != "win32":
        os.nice(NICENESS)
    replies, sys.stdout = sys.stdout, sys.stderr
    jobs = min(os.cpu_count() or 1, MOST_JOBS)
    service = Service.confined(Path(root), lambda reply: print(reply, file=replies, flush=True), jobs)
    for line in sys.stdin.buffer:
        service.answer(line.decode())


if __name__ == "__main__":
    main(*sys.argv[1:])
