"""A declared campaign and its rooms, each checked once and only when it is needed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from ssz_lang.analysis.program import Program
from ssz_lang.content import archives, disk, guests, library, loading, locating, programs
from ssz_lang.content.fence import pack_root, read_inside
from ssz_lang.content.guests import Guest
from ssz_lang.core.definitions import Scenario
from ssz_lang.diagnostics import ContentError, UsageError, did_you_mean, fault, listing
from ssz_lang.play.match import Match, Past, Recipe, prizes


def shipped_campaigns() -> dict[str, Path]:
    """The default ruleset's first campaign comes first."""
    rulesets = sorted(library.rulesets(), key=lambda name: name != library.DEFAULT_RULESET)
    headings = (heading for ruleset in rulesets for heading in library.headings(ruleset))
    return {name: path for word, name, _, path in headings if word == "campaign"}


class Rooms:
    """A campaign's declaration, with a program, a scenario and a match for each of its rooms."""

    def __init__(self, path: Path, name: str = "") -> None:
        if pack := locating.pack_at(path):
            path = locating.campaign_in(pack, name)
        self.path, self.home = path, loading.check_script(path)
        own = [one for one in self.home.campaigns if one.origin.source is self.home.source]
        known = [one.name for one in own or self.home.campaigns]
        found = [one for one in self.home.campaigns if one.name in ([name.casefold()] if name else known)]
        if len(found) != 1:
            if name or not known:
                hint = did_you_mean(name, known) or f"it has {listing(known) or 'none'}"
                raise UsageError(f"{path} has no campaign{f' called {name}' if name else ''}; {hint}")
            raise UsageError(f"say which campaign: {listing((f'{path}#{one}' for one in known), 'or')}")
        self.campaign = found[0]
        self.packs: list[Path] = []  # Those of the crews, if they take anything from one.
        self._files = locating.rooms_from(path, self.home.ruleset.name)
        self._programs: dict[tuple[str, frozenset[str]], Program] = {}
        self._guests = cache(self._guests_of)
        self._scenarios: dict[str, Scenario] = {}
        self._matches: dict[tuple[str, frozenset[str]], Match] = {}

    @classmethod
    def named(cls, wanted: str | None) -> Rooms:
        """By a shipped campaign's id, a file, a pack, or either with `#ID`."""
        shipped = shipped_campaigns()
        wanted = wanted or next(iter(shipped))
        for path, name in ((wanted, ""), wanted.rpartition("#")[::2]):
            if path and disk.exists(found := archives.opened(Path(path))):
                return cls(found, name)
        key = wanted.casefold().replace(" ", "_")
        if key not in shipped:
            hint = did_you_mean(wanted, shipped) or f"give {listing(['a script', *shipped], 'or')}"
            raise UsageError(f"there is no campaign called {wanted}; {hint}")
        return cls(shipped[key], key)

    def _extra_names(self, carried: Iterable[str]) -> frozenset[str]:
        """What a crew has from the book that no room gives as a reward, and so is not read for every room."""
        return frozenset(library.lenders(self.home.ruleset.name).keys() & carried) - prizes()

    def file(self, room: str) -> Path:
        return self._files[room]

    def program(self, room: str, carried: Iterable[str] = ()) -> Program:
        key = room, self._extra_names(carried)
        if key not in self._programs:
            self._programs[key] = self._checked(*key)
        return self._programs[key]

    def _checked(self, room: str, extra_names: frozenset[str] = frozenset()) -> Program:
        path = self._files[room]
        return programs.check(read_inside(path), path, prizes() | extra_names, guests=self._guests(room))

    def _guests_of(self, room: str) -> tuple[Guest, ...]:
        return guests.for_room(self._files[room], filter(None, [pack_root(self.path), *self.packs]))

    def welcome(self, packs: Iterable[Path]) -> None:
        """What these packs have for crews works in every room from now on."""
        own = pack_root(self.path)
        if fresh := [one for one in packs if one not in self.packs and not (own and own.samefile(one))]:
            self.packs += fresh
            self._guests.cache_clear()
            self._programs, self._scenarios, self._matches = {}, {}, {}

    def programs(self, likeliest: Iterable[str]) -> Iterator[Program]:
        """Every room's, for a search that stops at the first to know a name."""
        return (self.program(room) for room in dict.fromkeys((*likeliest, *self.campaign.rooms)))

    def scenario(self, room: str) -> Scenario:
        """To read, not to play. A file beside the campaign's is a room by its name, whatever it holds."""
        if room not in self._scenarios:
            self._scenarios[room] = self._find(room, self.program)
        return self._scenarios[room]

    def scenarios(self, whole: Program | None = None) -> Iterator[tuple[str, Scenario]]:
        """Each room's, to read once: no program is kept. `whole` is the whole pack's, if that is at hand.

        One check of the pack serves for all its rooms. If it fails, only a room's own faults are raised.
        """
        if whole is None and (root := pack_root(self.path)):
            with suppress(ContentError):
                whole = loading.check_script(root)
        known = {one.name: one for one in whole.scenarios} if whole else {}
        for room in self.campaign.rooms:
            one = known.get(room)
            if one is None or Path(one.origin.source.name) != self._files[room]:
                one = self._find(room, self._checked)
            yield room, one

    def _find(self, room: str, program_of: Callable[[str], Program]) -> Scenario:
        program = self.home if self._files[room] == self.path else program_of(room)
        found = [one for one in program.scenarios if one.name == room]
        if not found and program is not self.home:
            found = [one for one in program.scenarios if one.origin.source is program.source]
        if len(found) != 1:
            message = f"{program.source.name} has no challenge or skirmish called {room}"
            raise fault(self.campaign.origin, "unknown-name", message)
        return found[0]

    def recipe(self, room: str, params: Mapping[str, Any], bot: str) -> Recipe:
        """A room's recipe with no crews, and only those of the params that the room has."""
        scenario, source = self.scenario(room), self.program(room).source
        wanted = self.campaign.params | {name.casefold(): value for name, value in params.items()}
        known = tuple((name, value) for name, value in wanted.items() if name in scenario.rules.params)
        return Recipe(
            Path(source.name), source.text, scenario.name, (), known, bot, Past(), guests=self._guests(room)
        )

    def match(self, room: str, params: Mapping[str, Any], bot: str, carried: Iterable[str]) -> Match:
        recipe, extra_names = self.recipe(room, params, bot), self._extra_names(carried)
        # A program is linked for one match at a time, so only the latest is kept.
        match = self._matches.get((room, extra_names))
        if match is None or match.recipe != recipe:
            match = self._matches[room, extra_names] = Match(self.program(room, extra_names), recipe)
        return match

    def check_exits(self) -> None:
        """Raises ContentError for an exit that leaves the campaign, before any game is played."""
        campaign = self.campaign
        for room in () if library.is_shipped(self.path) else campaign.rooms:
            for way in self.scenario(room).exits:
                if campaign.entry and way.to not in campaign.rooms:
                    message = f"{room} has an exit to {way.to}, which is not one of this campaign's rooms"
                    raise fault(campaign.origin, "missing", message, f"add the line `rooms {way.to}`")
