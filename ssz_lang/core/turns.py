"""The course of a game: set-up, turns of Activations, timers, and what follows the ending."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from ssz_lang.core import effects, events, limits, models, placing, recording, rolls, sides
from ssz_lang.core.definitions import ALLOWANCE
from ssz_lang.core.entities import Model
from ssz_lang.core.errors import GameOver, RuleError
from ssz_lang.core.game import ACTIVE, Game


def lay_out(g: Game) -> None:
    """The map, the counters and the crews, which are in play but not yet on the table."""
    placing.lay_map(g)
    sides.regroup(g)
    for third in g.ruleset.third_sides:
        if third.foes:
            sides.set_stance(g, (g.third_sides[third.index],), third.foes.run(g, None, None), True)
    for counter in g.scenario.rules.counters:
        if counter.initial:
            g.values[counter.slot] = counter.initial.run(g, None, None)
    if g.setting.history:
        for slot, value in g.setting.history.values.items():
            g.values[slot] = value
    for crew, side in zip(g.setting.crews, g.crews, strict=True):
        side.counts.update(crew.counts)
        side.stash += crew.stash
        for member in crew.members:
            models.enlist(g, member, side)
    for who in g.crew[:]:
        models.welcome(g, who)
    if g.setting.history:
        for_each_crew(g, "assemble")


def for_each_crew(g: Game, hook: str) -> None:
    for side in g.crews if hook in g.hooks else ():
        g.hooks[hook].run(g, None, g.scenario, side)


def begin(g: Game) -> None:
    recording.begin(g)
    if g.recording is not None:
        g.recording.restart(g, _set_up)
    _set_up(g)


def _set_up(g: Game) -> None:
    if g.log is not None:
        g.note("Set-up", "heading")
        g.indent = 1
    g.hooks["setup"].run(g, None, g.scenario)
    g.busy = 0
    events.settle(g)
    start_turn(g)


def run_setup(g: Game) -> None:
    if g.scenario.setup:
        g.scenario.setup.run(g, None, None)


def start_turn(g: Game) -> None:
    g.turn += 1
    events.renew_budget(g)
    if g.log is not None:
        g.indent = 0
        g.note(f"Turn {g.turn}", "heading")
        g.indent = 1
    for side in g.sides:
        side.ready.clear()
    for who in g.models:
        who.used = 0
        if who.stats[ALLOWANCE]:
            who.side.ready.append(who)
    events.fire(g, events.TURN_STARTS, None, [])
    _ring(g, at_start=True)


def _ring(g: Game, at_start: bool) -> None:
    for timer in g.scenario.rules.timers:
        set_now = timer.at_start is at_start and (
            timer.obstacle is None or g.states[timer.obstacle.index] == ACTIVE
        )
        if set_now and timer.turn.run(g, None, None) + g.timer_delay == g.turn:
            events.run_rule(g, timer.body, None, None)


def play_turn(g: Game) -> None:
    """Activations until the ruleset finds nobody to act."""
    next_up, scenario = g.hooks["next"].run, g.scenario
    for _ in range(limits.ACTIVATIONS_PER_TURN):
        if g.recording is not None:
            g.recording.restart(g, step)
        who = next_up(g, None, scenario)
        if who is None and (who := sides.next_bystander(g)) is None:
            return
        activate(g, who)
    raise endless_turn()


def endless_turn() -> RuleError:
    return RuleError(f"a turn may have at most {limits.ACTIVATIONS_PER_TURN:,} Activations", code="limit")


def step(g: Game) -> None:
    """The next Activation, or the end of the turn if nobody is left to act."""
    if g.recording is not None:
        g.recording.restart(g, step)
    who = g.hooks["next"].run(g, None, g.scenario) or sides.next_bystander(g)
    if who is None:
        end_turn(g)
    else:
        activate(g, who)


def activate(g: Game, who: Model, orders: Callable[[Model], None] | None = None) -> None:
    ready = who.side.ready
    place = 0
    while place < len(ready) and ready[place] is not who:  # `in` is far slower, as it asks each for equality.
        place += 1
    if place == len(ready):
        if not who.in_play:
            raise RuleError(f"{who.title} cannot Activate: it is out of play")
        raise RuleError(f"{who.title} has no Activation left this turn", "`end turn` starts the next")
    who.used += 1
    who.activated += 1
    g.activations += 1
    if who.used >= who.stats[ALLOWANCE]:
        ready.pop(place)
    g.active = who
    g.orders = orders
    if g.log is not None:
        health = g.ruleset.stats[g.ruleset.health]
        g.note(
            f"{who.title} Activates ({health.title} {who.health} of {who.stats[health.index]}).", "activation"
        )
        g.indent = 2
    activation = g.hooks["activation"].run
    activation(g, who, g.scenario, who)
    if g.log and g.log[-1].kind == "activation":
        g.note(f"{who.title} takes no action.")
    if g.expiring:
        effects.expire(g, who)
    g.active = g.orders = None
    g.indent = 1
    if not g.busy:
        events.settle(g)


def end_turn(g: Game) -> None:
    """Triggers, then timers, then the next turn."""
    if g.listeners[events.TURN_ENDS]:
        events.fire(g, events.TURN_ENDS, None, ())
    _ring(g, at_start=False)
    if g.expiring:
        effects.expire(g, None)
        events.settle(g)
    if g.turn >= min(g.setting.core["turn_limit"], limits.TURNS):
        events.end(g, "stalemate", f"Nobody has finished after {g.turn} turns.", 0)
    start_turn(g)


def conclude(g: Game) -> None:
    """Rewards after a win, the ruleset's aftermath, and the ways on."""
    scenario = g.scenario
    events.renew_budget(g)
    if g.outcome == "win" and scenario.rewards:
        if g.log is not None:
            g.note("Rewards", "heading")
            g.indent = 1
        scenario.rewards.run(g, None, None)
        g.indent = 0
    if "aftermath" in g.hooks:
        g.hooks["aftermath"].run(g, None, scenario)
    elif g.outcome == "win":
        open_exits(g)
    if g.setting.history:
        if g.log is not None:
            g.note("After the game", "heading")
        g.indent = 1
        for_each_crew(g, "post_game")
        g.indent = 0


def open_exits(g: Game) -> None:
    scenario = g.scenario
    g.exits = [way for way in scenario.exits if way.condition is None or way.condition.run(g, None, None)]
    if scenario.exit_die and g.exits:
        if g.log is not None:
            g.note("The way on is rolled for.")
        face = rolls.total(g, *scenario.exit_die, scenario)
        g.exits = [way for way in g.exits if way.rolls and way.rolls[0] <= face <= way.rolls[1]]


def play(g: Game) -> None:
    """A whole game, up to its ending."""
    with suppress(GameOver):
        lay_out(g)
        begin(g)
        while True:
            play_turn(g)
            end_turn(g)
