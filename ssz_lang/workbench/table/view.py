"""A game as the page shows it, with no more than the side that is being asked may know."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial

from ssz_lang.core import decisions, movement, tasks
from ssz_lang.core.describe import describe
from ssz_lang.core.dice import Die
from ssz_lang.core.entities import Job, Model, Side, Thing
from ssz_lang.core.facts import Activity
from ssz_lang.core.game import ACTIVE, AccountEntry
from ssz_lang.hand_play import questions
from ssz_lang.hand_play.look import Look
from ssz_lang.hand_play.standing import counters, has_board, in_sight, stance
from ssz_lang.play import order_menu
from ssz_lang.play.log import file, ids
from ssz_lang.play.result import BY_HAND, result_of, verdict
from ssz_lang.render import maps, moments, plain_sheet
from ssz_lang.render.profiles import DORMANT
from ssz_lang.workbench.service import Json, failure, sentence
from ssz_lang.workbench.table.person import Orders, Question, Titles, is_activation
from ssz_lang.workbench.table.session import Session

MOST_LINES = 150  # Of the account, and of the events to animate, so that a late answer costs no more.


class View:
    """It keeps the rules that it has put into words, which do not change during a game."""

    def __init__(self, session: Session) -> None:
        self.session, self.g, book = session, session.game, session.person.book
        self.goals = book.goals()[1:]
        self.about = cache(
            lambda active: [line for line in book.about([active])[1:] if DORMANT not in line.lower()]
        )
        self.rule = cache(partial(book.rule, self.g))
        self.viewer = self.g.crews[session.person.people[0] - 1]

    def look(self) -> Look:
        return Look(self.g, self.viewer, Titles(), self.session.person.book)

    def whole(self) -> Json:
        g, session, person = self.g, self.session, self.session.person
        self.viewer = person.wanted.side if person.wanted else self.viewer
        self.names, look = ids.everyone(g), self.look()
        is_over = file.is_over(session.recorder.steps)
        return {
            "path": session.path.as_posix(),
            "script": session.match.recipe.path.as_posix(),
            "step": len(session.recorder.steps),
            "title": g.scenario.title,
            "turn": g.turn,
            "intro": plain_sheet.paragraphs(g.scenario.intro),
            "board": self._board(),
            "sides": [self._side(side) for side in g.sides if side.arrived],
            "models": list(self._models()),
            "sheets": [] if has_board(g) else [profile(look, who) for who in self.viewer.models],
            "events": self._events(),
            "account": [_line(entry) for entry in (g.log or [])[-MOST_LINES:]],
            "told": len(g.log or ()),
            "prompt": self._prompt(),
            "goals": self.goals,
            "timers": list(self._timers()),
            "tasks": [self._task(look, job) for job in order_menu.unfinished(g)],
            "hazards": [
                {"title": one.title, "rules": self.about(one)}
                for one in g.scenario.rules.obstacles
                if g.states[one.index] == ACTIVE
            ],
            "tallies": look.tallies(),
            "asking": person.asking.level,
            "can_undo": bool(session.own_steps),
            "notice": sentence(f"Not done: {person.refusal}") if person.refusal else session.notice,
            "problem": session.problem and failure(session.problem),
            "verdict": verdict(result_of(g, session.recorder.seed, BY_HAND)) if is_over else None,
        }

    def _board(self) -> Json | None:
        g, watcher = self.g, self.session.watcher
        size = {"width": g.board.width, "height": g.board.height}
        return size | {"svg": watcher.maps[watcher.map_of(g)]} if has_board(g) else None

    def _side(self, side: Side) -> Json:
        g = self.g
        seat = g.crews.index(side) + 1 if side in g.crews else None
        is_scored = side.score or (seat and g.scenario.kind == "skirmish")
        return {
            "index": g.sides.index(side),
            "title": side.title + stance(g, side, self.viewer),
            "colour": maps.side_colour(g, side),
            "score": side.score if is_scored else None,
            "hidden": len(side.models) - len(in_sight(side.models, self.viewer)),
            "seat": seat,
            "is_bots": seat not in self.session.person.people,
        }

    def _models(self) -> Iterator[Json]:
        g, everyone = self.g, list(self.names)
        known = set(in_sight(everyone, self.viewer))
        for who, badge in zip(everyone, moments.badges(everyone), strict=True):
            if who in known:
                facts = {"id": self.names[who], "title": who.title, "badge": badge}
                yield (
                    moments.standing(g, who)
                    | facts
                    | {"ready": who in who.side.ready, "active": who is g.active}
                )

    def _events(self) -> list[Json]:
        watcher = self.session.watcher
        cast = [self.names[who] for who in watcher.cast]
        return [
            _line(one.entry)
            | {"dice": one.dice, "active": None if one.active is None else cast[one.active]}
            | {"changes": {cast[number]: now for number, now in one.changes.items()}}
            for one in watcher.moments[-MOST_LINES:]
        ]

    def _timers(self) -> Iterator[Json]:
        g, hidden = self.g, self.session.person.rules.face_down
        for timer in g.scenario.rules.timers:
            if tasks.is_in_force(g, timer.obstacle) and (words := self.rule(timer.body)):
                if set(hidden).intersection(timer.turn.things(Activity.MENTIONS)):
                    yield {"when": "Some turn", "rules": words}
                elif (turn := timer.turn.run(g, None, None) + g.timer_delay) >= g.turn + timer.at_start:
                    left = "This turn" if turn == g.turn else f"Turn {turn}"
                    yield {"when": left, "rules": words}

    def _task(self, look: Look, job: Job) -> Json:
        progress = tasks.progress_of(self.g, job, self.viewer)
        return {"words": look.job(job), "progress": progress, "at": _spot(job.place)}

    def _prompt(self) -> Json | None:
        person = self.session.person
        if (wanted := person.wanted) is None:
            return None
        teams = {self.g.crews[seat - 1].team for seat in person.people}
        is_secret = isinstance(wanted, Question) and wanted.stakes.decision.topic == decisions.SECRET
        has_secrets = is_secret or any(who.hidden for who in wanted.side.friends)
        common = {"side": wanted.side.title, "is_private": has_secrets and len(teams) > 1}
        return common | (self._question(wanted) if isinstance(wanted, Question) else self._orders(wanted))

    def _question(self, wanted: Question) -> Json:
        stakes, zone, decision = wanted.stakes, wanted.zone, wanted.stakes.decision
        options, pool = list(decision.options), stakes.pool
        listed = questions.worth_listing(self.g, decision, 0)
        return {
            "sort": "activate" if is_activation(wanted) else "deploy" if zone else "question",
            "words": questions.question_words(decision),
            "zone": zone and [zone.x, zone.y, zone.half_w + zone.radius, zone.half_h + zone.radius],
            "facts": stakes.dice(),
            "rules": [text for rule in stakes.rules() for text in rule] if stakes.interrupts else [],
            "dice": [
                moments.shown(pool, die) | {"option": options.index(die) if die in options else None}
                for die in (pool.dice() if pool else ())
                if pool
            ],
            "options": [
                {"option": index, "words": questions.option_words(stakes, Titles(), options[index])}
                | self._pointed_at(options[index])
                for index in listed
                if not (pool and isinstance(options[index], Die))
            ],
            "model": self.names.get(decision.about) if isinstance(decision.about, Model) else None,
        }

    def _pointed_at(self, value: object) -> Json:
        thing = value.place if isinstance(value, Job) else value
        return {"model": self.names.get(thing) if isinstance(thing, Model) else None, "at": _spot(thing)}

    def _orders(self, wanted: Orders) -> Json:
        g, who = self.g, wanted.who
        actions = {action: name for name, action in ids.actions_of(g, who).items()}
        stride = movement.stride(g, who)
        return {
            "sort": "orders",
            "model": self.names[who],
            "words": who.title + (f" can move {describe(stride)}\N{DOUBLE PRIME}" if stride else ""),
            "can_move": bool(stride),
            "facts": order_menu.prohibitions(g, who, Titles()),
            "offers": [
                {"offer": index, "words": one.words, "is_move": one.goal is not None}
                | {"order": actions[one.action] if one.action and one.values is None else None}
                | self._pointed_at(one.goal or next(iter(one.values or ()), None))
                for index, one in enumerate(wanted.offers)
            ],
        }


def _line(entry: AccountEntry) -> Json:
    return {"kind": entry.kind, "indent": entry.indent, "text": entry.text}


def _spot(thing: object) -> list[float] | None:
    return ids.spot(thing) if isinstance(thing, Thing) and thing.placed else None


def profile(look: Look, who: Model) -> Json:
    kept = counters(look.g, "model", who)
    return {"title": who.title, "figures": look.figures(who), "counters": kept, "rules": look.rules_of(who)}
