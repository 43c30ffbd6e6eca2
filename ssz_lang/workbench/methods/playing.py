"""A game that is played by pointing. Each call names its log, so a new Python can take the game up."""

from __future__ import annotations

import time
from pathlib import Path

from ssz_lang import api
from ssz_lang.core import groups, movement, placing
from ssz_lang.core.entities import Model, Thing
from ssz_lang.diagnostics import ContentError, UsageError
from ssz_lang.editor.map_edits import Point
from ssz_lang.hand_play.standing import in_sight
from ssz_lang.interpreter import linking
from ssz_lang.play import order_menu, order_odds
from ssz_lang.play.log import file, ids, orders, recording
from ssz_lang.play.match import Match
from ssz_lang.workbench import folder, rooms
from ssz_lang.workbench.service import Json, method
from ssz_lang.workbench.table import hints, moves
from ssz_lang.workbench.table.person import Answer, Orders, Question, Titles
from ssz_lang.workbench.table.session import Session
from ssz_lang.workbench.table.view import View, profile

SLICE = 0.03  # Seconds of work on the odds, after which a click gets its turn.
FEWEST_TRIALS = 40  # Before a figure is shown at all.
MOVED_ON = "The game was played on somewhere else, and this is how it stands now."


class Table:
    current: Table | None = None

    def __init__(self, session: Session) -> None:
        self.session, self.view = session, View(session)
        self.odds: dict[int, order_odds.Estimate] | None = None
        Table.current = self

    def shown(self) -> Json:
        self.odds = None
        match = self.session.match
        with linking.located(match.program, match.scenario.origin):
            return self.view.whole()

    def model(self, name: str) -> Model:
        everyone = ids.everyone(self.session.game)
        for who in in_sight(self.session.game.models, self.view.viewer):
            if everyone[who] == name:
                return who
        raise UsageError("that model is no longer in play")


def _table(path: str) -> Table:
    table, log = Table.current, folder.existing(path)
    return (
        table if table and table.session.path == log and not table.session.is_stale else Table(Session(log))
    )


def begin(match: Match, seed: int, path: Path, bot_seats: list[int]) -> Json:
    people = [seat for seat in range(1, len(match.setting.crews) + 1) if seat not in bot_seats]
    if not people:
        raise UsageError("the bot has every seat; Playtest shows such games")
    file.save(path, recording.header(match, seed, path, people), [])
    table = Table(Session(path, match))
    table.session.save()
    return table.shown()


@method
def start(path: str, room: str, crews: list[str], bot_seats: list[int], seed: int | None) -> Json:
    """The log goes beside the room's script, as `ssz play` would put it if it were run there."""
    match = rooms.match_of(path, room, crews)
    log = folder.unused(folder.beside(path), folder.stem_for(room), folder.LOG)
    return begin(match, api.chosen_seed(seed), log, bot_seats)


@method
def resume(path: str, script: str | None) -> Json:
    """It reads the scripts afresh. `script` is tried if the log's own is not where it says."""
    log = folder.existing(path)
    try:
        return Table(Session(log)).shown()
    except ContentError as problem:
        if not (script and problem.diagnostics[0].code in ("missing", "outside")):
            raise
        return Table(Session(log, script=folder.existing(script))).shown()


def _at_step(path: str, step: int) -> Table | None:
    """None if the page was looking at the game as it no longer stands."""
    table = _table(path)
    if len(table.session.recorder.steps) == step:
        return table
    table.session.notice = MOVED_ON
    table.session.watcher.start(0)
    return None


@method
def answer(path: str, step: int, answers: list[Answer]) -> Json:
    if (table := _at_step(path, step)) and table.session.person.wanted:
        table.session.go_on(answers)
    return _table(path).shown()


@method
def undo(path: str, step: int) -> Json:
    if table := _at_step(path, step):
        table.session.undo()
    return _table(path).shown()


@method
def arrange(path: str, bot_seats: list[int], asking: str) -> Json:
    """Says which seats the bot has, and which questions are put to people."""
    table = _table(path)
    person, seats = table.session.person, range(1, len(table.session.game.crews) + 1)
    if not (people := [seat for seat in seats if seat not in bot_seats]):
        raise UsageError("keep one seat, or have the bot play the rest of the game")
    person.people[:] = people
    if asking != person.asking.level:
        person.asking.set_level(asking)
    if person.wanted:
        table.session.go_on()
    return table.shown()


@method
def inspect(path: str, model: str) -> Json:
    """A model's profile, where it could go, and whom it sees."""
    table = _table(path)
    g, who = table.session.game, table.model(model)
    names, others = ids.everyone(g), [one for one in g.models if one.placed and who.placed and one is not who]
    seen = [one for one in others if groups.sees(g, who, one)]
    can_move = who.placed and g.turn and g.outcome == "undecided"
    return profile(table.view.look(), who) | {
        "range": moves.as_if_active(g, who, lambda: moves.range_of(g, who)) if can_move else None,
        "sight": {
            names[one]: "hidden" if one not in seen else "cover" if groups.covered(g, who, one) else "clear"
            for one in others
        },
    }


@method
def preview(path: str, model: str, to: Point) -> Json | None:
    """The move that `{"move": to}` would make."""
    table = _table(path)
    g, who, spot = table.session.game, table.model(model), placing.point(*to)
    return moves.as_if_active(g, who, lambda: moves.preview(g, who, moves.route_for(g, who, spot)))


def _orders(table: Table) -> Orders:
    if not isinstance(wanted := table.session.person.wanted, Orders):
        raise UsageError("no model is waiting for orders")
    return wanted


@method
def preview_offer(path: str, offer: int) -> Json | None:
    table = _table(path)
    g, (_, who, offers) = table.session.game, _orders(table)
    if (goal := offers[offer].goal) is None:
        return None
    return moves.preview(g, who, movement.route_toward(g, who, goal, order_menu.reach_of(g, who, goal)))


@method
def odds(path: str) -> Json:
    """Works a little more on the odds of each offer. They end as the terminal's."""
    table = _table(path)
    g, (side, who, offers), stop = table.session.game, _orders(table), time.monotonic() + SLICE
    if table.odds is None:
        whole = ((index, one.action, one.values) for index, one in enumerate(offers))
        table.odds = {
            index: order_odds.Estimate(g, who, action, values)
            for index, action, values in whole
            if action and values is not None
        }
    trial = order_odds.unseen_trial(g, side)
    while (left := [one for one in table.odds.values() if not one.is_done]) and time.monotonic() < stop:
        min(left, key=lambda one: one.trials // FEWEST_TRIALS).advance(trial)
    shown = {index: one for index, one in table.odds.items() if one.trials >= FEWEST_TRIALS}
    return {
        "done": not left,
        "odds": {index: order_odds.in_words(one.chances()) for index, one in shown.items()},
    }


@method
def next_value(path: str, order: str, given: list[object]) -> Json | None:
    """For an action that takes a point or a number: what its next value may be, or None if it has all."""
    table = _table(path)
    g, who, program = table.session.game, _orders(table).who, table.session.match.program
    action = ids.actions_of(g, who)[order]
    if len(given) == len(action.candidates):
        return None
    earlier = orders.read_some(program, g, who, action, given)
    named = orders.choices(program, g, who, action, earlier)
    options = [
        {"value": name, "words": Titles().named(one)}
        for name, one in zip(ids.ids_of(named), named, strict=True)
        if not isinstance(one, Thing) or one.placed
    ]
    is_free = action.candidates[len(given)] is None
    return {"type": orders.type_of(program, action, len(given)) if is_free else "", "options": options}


@method
def hint(path: str) -> Json | None:
    session = _table(path).session
    wanted: Question | Orders | None = session.person.wanted
    return wanted and hints.hint(session.game, session.person, wanted)


@method
def why_not(path: str) -> list[str]:
    """Why each action that the active model has is not on offer."""
    table = _table(path)
    return order_menu.refusals(table.session.game, _orders(table).who, Titles())


@method
def rules(path: str) -> list[str]:
    session = _table(path).session
    return session.person.book.whole(session.game)
