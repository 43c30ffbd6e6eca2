"""Where dice come from, pools of them, and how a ruleset's reading turns a pool into a verdict."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from ssz_lang.core import limits
from ssz_lang.core.errors import RuleError

TALLY_BITS = 8  # Wide enough to count limits.DICE dice.
HANDFUL_OUTCOMES = 25_000


class Verdict(NamedTuple):
    passed: bool
    successes: int
    shortfall: int
    critical: bool
    fumble: bool


@cache
def _handfuls(sides: int) -> list[list[tuple[int, ...]]]:
    """Every way that 0, 1, 2... dice can fall, so that one random number rolls several dice."""
    sizes = [size for size in range(5) if size < 2 or sides**size <= HANDFUL_OUTCOMES]
    return [list(product(range(1, sides + 1), repeat=size)) for size in sizes]


class Dice:
    """Fair dice. They use only `Random.random`, the one stream that Python keeps stable."""

    __slots__ = ("random",)

    def __init__(self, random: Callable[[], float]) -> None:
        self.random = random

    def one(self, sides: int) -> int:
        return int(self.random() * sides) + 1

    def many(self, count: int, sides: int) -> tuple[int, ...]:
        handfuls = _handfuls(sides)
        most = len(handfuls) - 1
        faces: tuple[int, ...] = ()
        while count > most:
            ways = handfuls[most]
            faces += ways[int(self.random() * len(ways))]
            count -= most
        ways = handfuls[count]
        return faces + ways[int(self.random() * len(ways))]


class QueuedDice(Dice):
    """A test's dice: every face comes from its `dice` lines, each queued with the line that gave it."""

    __slots__ = ("queue",)

    def __init__(self) -> None:
        self.queue: deque[tuple[int, object]] = deque()

    def add(self, faces: Iterable[int], origin: object) -> None:
        self.queue.extend((face, origin) for face in faces)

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


class Scale:
    """A reading with its values filled in. It is pure, so each sum of tallies is judged only once."""

    __slots__ = ("judge", "sides", "tallies", "tally", "verdicts", "weight")

    def __init__(
        self, sides: int, tally: Callable[[int, int], list[bool]], judge: Callable[..., Verdict]
    ) -> None:
        self.sides = sides
        self.tally = tally
        self.judge = judge
        self.tallies = len(tally(1, 1))
        self.weight = [0, *(self.weigh(face, face) for face in range(1, sides + 1))].__getitem__
        self.verdicts: dict[int, Verdict] = {}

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
        verdict = self.verdict(2 * self.weight(face))
        return verdict.successes, verdict.critical, not verdict.fumble


class Die:
    """One die of a pool that rules have handled. `natural` is its face before any shift."""

    __slots__ = ("face", "first", "natural", "rerolled")

    def __init__(self, face: int) -> None:
        self.face = self.natural = self.first = face
        self.rerolled = False


class Pool:
    """Dice on the table. Most pools are read as they fell, so single dice are made only on request."""

    __slots__ = ("faces", "handled", "scale")

    def __init__(self, dice: Dice, scale: Scale, count: int) -> None:
        if count > limits.DICE:
            raise RuleError(f"a roll of {count:,} dice is over the limit of {limits.DICE}", code="limit")
        self.scale = scale
        self.faces = dice.many(count, scale.sides) if count > 0 else ()
        self.handled: list[Die] | None = None

    def dice(self) -> list[Die]:
        if self.handled is None:
            self.handled = [Die(face) for face in self.faces]
        return self.handled

    def verdict(self) -> Verdict:
        scale = self.scale
        if self.handled is None:
            weight = sum(map(scale.weight, self.faces))
        else:
            weight = sum(
                scale.weight(die.face) if die.face == die.natural else scale.weigh(die.face, die.natural)
                for die in self.handled
            )
        return scale.verdicts.get(weight) or scale.verdict(weight)

    def misses(self) -> int:
        return sum(not die.rerolled and not self.scale.worth(die.face)[0] for die in self.dice())
