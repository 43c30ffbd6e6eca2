"""Where dice come from, pools of them, and how a ruleset's reading turns a pool into a verdict."""

from __future__ import annotations

from bisect import bisect
from collections import Counter, deque
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate
from math import floor

from attrs import frozen

from ssz_lang.core import limits
from ssz_lang.core.errors import RuleError

TALLY_BITS = 8  # Wide enough to count limits.DICE dice.
MOST_SCALES = 1_000
MOST_TOTALS = 500
MOST_WAYS = 2**33  # Far enough below the 53 bits of a random number for every way to be equally likely.


@frozen
class Verdict:
    passed: bool
    successes: int
    shortfall: int
    critical: bool
    fumble: bool


class Dice:
    """Fair dice. They use only `Random.random`, the one stream that Python keeps stable."""

    __slots__ = ("random",)

    def __init__(self, random: Callable[[], float]) -> None:
        self.random = random

    def one(self, sides: int) -> int:
        return floor(self.random() * sides) + 1

    def many(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self.one(sides) for _ in range(count))

    def read(self, scale: Scale, count: int) -> Verdict:
        """Throws dice that no rule will touch. One random number picks one of all the ways they can fall."""
        odds = scale.odds.get(count) or scale.work_out(count)
        if odds is None:
            return self.throw_singly(scale, count).verdict
        random = self.random
        return odds.verdicts[bisect(odds.limits, random() * odds.ways)]

    def throw(self, scale: Scale, count: int) -> Pool:
        """The same throw from the same random number, with the faces to be had on request."""
        odds = scale.odds.get(count) or scale.work_out(count)
        if odds is None:
            return self.throw_singly(scale, count)
        pool = Pool()
        pool.scale, pool.count, pool.handled = scale, count, None
        pool.way = way = self.random() * odds.ways
        pool.verdict = odds.verdicts[bisect(odds.limits, way)]
        return pool

    def throw_singly(self, scale: Scale, count: int) -> Pool:
        if count > limits.DICE:
            raise RuleError(f"a roll of {count:,} dice is over the limit of {limits.DICE}", code="limit")
        pool = Pool()
        pool.scale, pool.handled = scale, [Die(face) for face in self.many(max(0, count), scale.sides)]
        pool.read()
        return pool


class QueuedDice(Dice):
    """A test's dice: every face comes from its `dice` lines, each queued with the line that gave it."""

    __slots__ = ("queue",)

    def __init__(self) -> None:
        self.queue: deque[tuple[int, object]] = deque()

    def add(self, faces: Iterable[int], origin: object) -> None:
        self.queue.extend((face, origin) for face in faces)

    def read(self, scale: Scale, count: int) -> Verdict:
        return self.throw_singly(scale, count).verdict

    def throw(self, scale: Scale, count: int) -> Pool:
        return self.throw_singly(scale, count)

    def one(self, sides: int) -> int:
        return self.many(1, sides)[0]

    def many(self, count: int, sides: int) -> tuple[int, ...]:
        if count > len(self.queue):
            message = f"the dice ran out: a roll of {count}d{sides} found {len(self.queue)} queued"
            raise RuleError(message, "queue more faces with `dice` before this line", "test")
        faces = tuple(self.queue.popleft()[0] for _ in range(count))
        for face in faces:
            if not 1 <= face <= sides:
                raise RuleError(f"a d{sides} cannot show {face}", code="test")
        return faces


@lru_cache(maxsize=1024)
def _ways(weights: tuple[int, ...], count: int) -> dict[int, int] | None:
    """In how many ways some dice can come to each total weight, or None if there are too many totals."""
    fewer = _ways(weights, count - 1) if count else None
    if fewer is None:
        return None if count else {0: 1}
    ways: Counter[int] = Counter()
    for weight, faces in Counter(weights).items():
        for total, number in fewer.items():
            ways[total + weight] += number * faces
    return dict(ways) if len(ways) <= MOST_TOTALS else None


@frozen
class Odds:
    """All the ways that a pool can fall, numbered by total weight. Each total's run ends at its limit."""

    ways: float
    limits: list[float]
    totals: list[int]
    verdicts: list[Verdict]


class Scale:
    """A reading with its values filled in. A face's weight packs its tallies into one number.

    The reading is pure, so each sum of weights is judged only once.
    """

    __slots__ = ("judge", "odds", "sides", "tallies", "tally", "verdicts", "weights", "worths")

    def __init__(
        self, sides: int, tally: Callable[[int, int], list[bool]], judge: Callable[..., Verdict]
    ) -> None:
        self.sides = sides
        self.tally = tally
        self.judge = judge
        self.tallies = len(tally(1, 1))
        self.weights = tuple(self.weigh(face, face) for face in range(1, sides + 1))
        self.verdicts: dict[int, Verdict] = {}
        self.worths: dict[int, tuple[int, bool, bool]] = {}
        self.odds: dict[int, Odds] = {}

    def work_out(self, count: int) -> Odds | None:
        """None for a pool so large that it must be thrown a die at a time."""
        ways = _ways(self.weights, count) if 0 <= count < 40 and self.sides**count <= MOST_WAYS else None
        if ways is None:
            return None
        limits = list(map(float, accumulate(ways.values())))
        self.odds[count] = Odds(limits[-1], limits, list(ways), [self.verdict(total) for total in ways])
        return self.odds[count]

    def faces(self, count: int, way: float) -> list[int]:
        """The faces of one numbered way."""
        odds = self.odds[count]
        index = bisect(odds.limits, way)
        total, rest = odds.totals[index], int(way - odds.limits[index - 1] if index else way)
        faces = []
        for others in reversed(range(count)):
            ways = _ways(self.weights, others) or {}
            for face, weight in enumerate(self.weights, 1):
                number = ways.get(total - weight, 0)
                if rest < number:
                    faces.append(face)
                    total -= weight
                    break
                rest -= number
        return faces

    def weigh(self, face: int, natural: int) -> int:
        return sum(counts << index * TALLY_BITS for index, counts in enumerate(self.tally(face, natural)))

    def verdict(self, weight: int) -> Verdict:
        verdict = self.verdicts.get(weight)
        if verdict is None:
            counts = (weight >> index * TALLY_BITS & (1 << TALLY_BITS) - 1 for index in range(self.tallies))
            verdict = self.verdicts[weight] = self.judge(*counts)
        return verdict

    def worth(self, face: int) -> tuple[int, bool, bool]:
        """Ranks a face by what a pair of them would do, since criticals may take two."""
        if face not in self.worths:
            verdict = self.verdict(2 * self.weights[face - 1])
            self.worths[face] = verdict.successes, verdict.critical, not verdict.fumble
        return self.worths[face]


class Readings(dict[tuple[object, ...], Scale]):
    """A reading's scales by the values filled in, each made when it is first asked for."""

    def __init__(self, make: Callable[..., Scale]) -> None:
        self.make = make

    def __missing__(self, values: tuple[object, ...]) -> Scale:
        if len(self) >= MOST_SCALES:
            self.clear()
        scale = self[values] = self.make(*values)
        return scale


class Die:
    """One die of a pool that rules have handled. `natural` is its face before any shift."""

    __slots__ = ("face", "first", "natural", "rerolled")

    def __init__(self, face: int) -> None:
        self.face = self.natural = self.first = face
        self.rerolled = False


class Pool:
    """Dice on the table, made by `Dice.throw`. Whoever changes one of its `dice` must `read` it again."""

    __slots__ = ("count", "handled", "scale", "verdict", "way")
    count: int
    handled: list[Die] | None
    scale: Scale
    verdict: Verdict
    way: float

    def dice(self) -> list[Die]:
        if self.handled is None:
            self.handled = [Die(face) for face in self.scale.faces(self.count, self.way)]
        return self.handled

    def read(self) -> None:
        scale, weight = self.scale, 0
        for die in self.dice():
            weight += (
                scale.weights[die.face - 1] if die.face == die.natural else scale.weigh(die.face, die.natural)
            )
        self.verdict = scale.verdict(weight)

    def misses(self) -> int:
        return sum(not die.rerolled and not self.scale.worth(die.face)[0] for die in self.dice())
