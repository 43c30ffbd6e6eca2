"""Rolling in a game: plain dice, tables, tests, and what rules may do to a pool."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Final

from ssz_lang.core import decisions, limits
from ssz_lang.core.definitions import EXTENDED, SAVE, Definition, Stat
from ssz_lang.core.describe import passed_or_failed
from ssz_lang.core.dice import Die, Pool
from ssz_lang.core.entities import Model
from ssz_lang.core.errors import RuleError, Unchecked
from ssz_lang.core.readings import Verdict

if TYPE_CHECKING:
    from ssz_lang.core.game import Game

TABLE_TRIES: Final = 500


def total(g: Game, count: int, sides: int, source: Definition | None) -> int:
    """Plain dice. The ruleset passes no source, because it tells its own rolls."""
    faces = g.dice.many(count, sides)
    if source and g.log is not None:
        shown = " + ".join(map(str, faces))
        g.note(f"{source.title}: the {count if count > 1 else ''}d{sides} shows {shown}.")
    return sum(faces)


def row_of(rows: Sequence[tuple[float, float]], value: int) -> int:
    return next((index for index, (low, high) in enumerate(rows) if low <= value <= high), -1)


def table(
    g: Game,
    die: tuple[int, int],
    rows: Sequence[tuple[float, float]],
    times: int,
    different: bool,
    source: Definition | None,
) -> list[int]:
    """The rows that several rolls on one table come up with."""
    chosen: list[int] = []
    for _ in range(TABLE_TRIES):
        if len(chosen) >= times:
            return chosen
        row = row_of(rows, total(g, *die, source))
        if not (different and row in chosen):
            chosen.append(row)
    raise RuleError(f"this table cannot give {times:,} results in {TABLE_TRIES} rolls")


def test(g: Game, who: Model, source: Definition, stat: Stat, need: int, target: int, tags: int) -> Verdict:
    hook: Callable[..., Verdict] = g.hooks["test"].run
    if g.log is None:
        return hook(g, who, source, who, stat, need, target, tags | source.tags)
    name = "Save" if tags & SAVE else "Extended Test" if tags & EXTENDED else "Test"
    line = g.note(
        f"{source.title}: {who.title} makes {stat.title} {name} {need}{f' ({target}+)' if target else ''}"
    )
    if g.observer is not None:
        g.observer.tests(g, line.text)
    g.indent += 1
    verdict = hook(g, who, source, who, stat, need, target, tags | source.tags)
    g.indent -= 1
    if tags & EXTENDED and not verdict.passed and verdict.margin is None:
        line.text += f": {verdict.shortfall} to go."
    else:
        line.text += f": {passed_or_failed(verdict)}."
    return verdict


def missed_by(verdict: Verdict, margin: int | Unchecked) -> Verdict:
    return Verdict(
        verdict.passed, verdict.successes, verdict.shortfall, verdict.critical, verdict.fumble, margin
    )


def passes(
    g: Game, group: Sequence[Model], source: Definition, stat: Stat, need: int, target: int, tags: int
) -> bool:
    """A Single Roll by one of a group, whom the players choose. With nobody to roll, it fails."""
    able = sorted(
        (who for who in group if who is not None and who.in_play), key=lambda who: -who.stats[stat.index]
    )
    who = decisions.pick(g, able[0].side, able, f"Who tests {stat.title}?") if able else None
    return who is not None and test(g, who, source, stat, need, target, tags).passed


def reroll(
    g: Game, who: Model | Unchecked, pool: Pool, most: int | Unchecked, showing: int | Unchecked = 0
) -> None:
    """The player picks up dice, then rolls them together. No die is ever rolled a third time."""
    worth = pool.scale.worth
    loose = [die for die in pool.dice() if not die.rerolled and showing in (0, die.face)]
    loose.sort(key=lambda die: worth(die.face))
    picked: list[Die] = []
    while loose and len(picked) < most:
        misses = sum(not worth(die.face)[0] for die in loose)
        die = decisions.pick(g, who.side, [*loose[:misses], None, *loose[misses:]], "Reroll which die?")
        if die is None:
            break
        loose.remove(die)
        picked.append(die)
    _roll_again(g, pool, picked)


def reroll_all(g: Game, pool: Pool) -> None:
    _roll_again(g, pool, [die for die in pool.dice() if not die.rerolled])


def _roll_again(g: Game, pool: Pool, dice: list[Die]) -> None:
    for die in dice:
        die.face = die.natural = g.dice.one(pool.scale.sides)
        die.rerolled = True
    pool.read()


def discard(g: Game, who: Model | Unchecked, pool: Pool, count: int) -> None:
    dice = pool.dice()
    for _ in range(min(count, len(dice), limits.DICE)):
        worst_first = sorted(dice, key=lambda die: pool.scale.worth(die.face))
        die = decisions.pick(g, who.side, worst_first, "Discard which die?")
        assert die is not None
        dice.remove(die)
        pool.read()
        if g.log is not None:
            g.note(f"{who.title} discards a {die.face}.")


def shift(pool: Pool, old: int | None, new: int | Unchecked, natural: bool) -> None:
    """Turns one die that shows `old`. Only a natural change counts toward criticals."""
    for die in pool.dice():
        if die.face == old and 1 <= new <= pool.scale.sides:
            die.face = new
            if natural:
                die.natural = new
            pool.read()
            return
