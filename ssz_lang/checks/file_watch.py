"""Waits for scripts and crews to be saved."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import watchfiles

from ssz_lang.content import disk, locating
from ssz_lang.content.crews import finding
from ssz_lang.content.fence import pack_root


def saves(paths: Sequence[str]) -> Iterator[None]:
    """Yields as soon as the watch has begun, so that no save is missed, and then after each change."""
    wanted = [finding.resolve(path) for path in paths]
    places = [path if disk.exists(path) else locating.locate(path)[0] for path in wanted]
    trees = [root for path in places if (root := pack_root(path) or (path.is_dir() and path))]
    changes = watchfiles.watch(
        # Folders, since many editors save by putting a new file in the old one's place.
        *{*trees, *(path.parent for path in places if not path.is_dir())},
        watch_filter=lambda _, path: (
            Path(path).suffix.lower() in disk.CONTENT_SUFFIXES and Path(path).name[0] != "."
        ),
        recursive=bool(trees),  # A lone script may lie in a home folder, which is too large to watch whole.
        ignore_permission_denied=True,
        rust_timeout=100,
        yield_on_timeout=True,
    )
    yield from (None for count, changed in enumerate(changes) if changed or not count)
