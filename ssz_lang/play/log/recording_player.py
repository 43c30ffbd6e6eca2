"""Wraps the players of a logged game: replays the log's steps, then records their new ones."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NoReturn

from ssz_lang.bots.simple import ScriptedBot
from ssz_lang.core import orders as core_orders
from ssz_lang.core import placing, turns
from ssz_lang.core.decisions import Decision, Player
from ssz_lang.core.definitions import Action
from ssz_lang.core.entities import Marker, Model, Thing
from ssz_lang.core.game import Game
from ssz_lang.core.observer import Observer
from ssz_lang.diagnostics import fault, listing
from ssz_lang.interpreter import linking
from ssz_lang.play.log import ids, orders
from ssz_lang.play.log.file import Log, Step
from ssz_lang.play.match import Match

ROUNDING = 0.011  # Positions are logged to a hundredth of an inch.


class Unfinished(Exception):
    """The log has run out, and there is nobody to play on."""


class RecordingPlayer(Player):
    """`players` take over, seat by seat, where `log` stops. `advice` goes with any divergence from it."""

    chooses = True

    def __init__(
        self,
        match: Match,
        seed: int,
        log: Log | None = None,
        advice: str = "",
        observer: Observer | None = None,
    ) -> None:
        self.match, self.seed, self.log, self.advice = match, seed, log, advice
        self.players: Sequence[Player] = ()
        self.ahead = deque(pair for pair in (log.steps if log else ()) if pair[1]["step"] != "pause")
        self.steps: list[Step] = []
        self.line = 1
        self.state: ids.State = {}
        self.asked = False  # Whether the next step comes of something that a person typed.
        self.listening: tuple[Model, int] | None = None
        match.link(narrate=True, traced=observer is not None)
        self.game = match.game(seed, narrate=True, players=[self] * len(match.setting.crews))
        self.game.observer = observer

    def play(self) -> None:
        g, match = self.game, self.match
        advice = f"this happened in the game with `--seed {self.seed}`"
        with suppress(Unfinished), linking.located(match.program, match.scenario.origin, advice):
            self._play_to_the_end()
            end = {"outcome": g.outcome, "exits": [way.to for way in g.exits]}
            if not self.ahead:
                self._write("end", end)
                return
            step = self._follow("ends", "end")
            for key, value in end.items():
                self._expect(f"the {key}", step[key], value)

    def _play_to_the_end(self) -> None:
        turns.play(self.game)
        turns.conclude(self.game)

    def replays(self) -> bool:
        return any(player.replays() for player in self.players)

    def decide(self, g: Game, decision: Decision) -> int:
        index = self._choose(g, decision, None)
        assert isinstance(index, int)
        return index

    def set_up(self, g: Game, decision: Decision, zone: Marker) -> int | Thing:
        return self._choose(g, decision, zone)

    def _choose(self, g: Game, decision: Decision, zone: Marker | None) -> int | Thing:
        """With a zone, a point of it will do as well as an option."""
        if decision.side not in g.crews:
            return 0
        seat, names = g.crews.index(decision.side) + 1, ids.ids_of(decision.options)
        if self.ahead:
            step = self._follow(f'asks "{decision.prompt}"', "choice")
            self._expect("the seat that chooses", step["seat"], seat)
            self._expect("the topic of the choice", step["topic"], decision.topic)
            if zone and step["choice"] not in names and (spot := ids.point_of(step["choice"])):
                if reason := placing.set_up_refusal(g, decision.about, zone, spot):
                    self._diverge(reason)
                return spot
            if step["choice"] not in names:
                self._diverge(
                    f'{step["choice"]} is no answer to "{decision.prompt}"; there is {listing(names)}'
                )
            return names.index(step["choice"])
        player = self._player(seat - 1)
        choice: int | Thing = 0
        if player.chooses:
            choice = player.set_up(g, decision, zone) if zone else player.decide(g, decision)
        name = names[choice] if isinstance(choice, int) else ids.id_of_point(choice)
        asked = {"seat": seat, "topic": decision.topic, "prompt": decision.prompt}
        self._write("choice", asked | {"choice": name})
        return choice

    def command(self, g: Game, who: Model) -> None:
        name = ids.everyone(g)[who]
        while self.ahead:
            step = self._follow(f"wants orders for {who.title}", "order", "tactics", "done")
            self._expect("the active model", step["model"], name)
            if step["step"] == "done":
                return
            self._obey(g, who, step)
        self.hand_over(who, self._player(g.crews.index(who.side)))
        self._write("done", {"model": name})

    def hand_over(self, who: Model, player: Player) -> None:
        """A script's tactics may roll dice and set counters, so they are logged by name and run again."""
        g, before = self.game, self.listening
        try:
            if isinstance(player, ScriptedBot):
                name = next(name for name, code in g.scenario.rules.tactics.items() if code is player.tactics)
                self._write("tactics", {"model": ids.everyone(g)[who], "name": name})
                self.listening = None
                if player.follow(g, who):
                    self.listening = who, g.busy
                    player.improvise(g, who)
            else:
                self.listening = who, g.busy
                player.command(g, who)
        finally:
            self.listening = before

    def ordered(self, g: Game, who: Model, action: Action, values: tuple[Any, ...]) -> None:
        # An order that a rule gives in the course of another is the rule's doing, and will be given again.
        if g is self.game and self.listening == (who, g.busy):
            name = next(name for name, one in ids.actions_of(g, who).items() if one is action)
            given = orders.written(self.match.program, g, who, action, values)
            self._write("order", {"model": ids.everyone(g)[who], "action": name, "with": given})

    def _player(self, index: int) -> Player:
        if not self.players:
            raise Unfinished
        return self.players[index]

    def _write(self, kind: str, fields: dict[str, Any]) -> None:
        before, self.state = self.state, ids.state(self.game)
        now = self.state
        changes = {name: now.get(name) for name in before | now if before.get(name) != now.get(name)}
        extras = {"asked": self.asked, "changes": changes}
        self.steps.append(
            {"step": kind, "turn": self.game.turn} | fields | {key: one for key, one in extras.items() if one}
        )
        self.asked = False

    def _follow(self, happening: str, *kinds: str) -> Step:
        """The next step, if the game stands as it stood when that step was written."""
        self.line, step = self.ahead.popleft()
        self.state = {name: facts for name, facts in (self.state | step.get("changes", {})).items() if facts}
        now = ids.state(self.game)
        for name in self.state | now:
            if name not in now or name not in self.state:
                self._expect(name, self.state.get(name, "absent"), now.get(name, "absent"))
            for key, value in now[name].items():
                logged = self.state[name].get(key)
                if not (key == "at" and _is_near(logged, value)):
                    self._expect(f"`{key}` of {name}", logged, value)
        if step["step"] not in kinds:
            self._diverge(f"the game now {happening}, where the log has the step `{step['step']}`")
        self._expect("the turn", step["turn"], self.game.turn)
        self.steps.append(step)
        return step

    def _obey(self, g: Game, who: Model, step: Step) -> None:
        if step["step"] == "tactics":
            if step["name"] not in g.scenario.rules.tactics:
                self._diverge(f"there are no tactics called {step['name']}")
            ScriptedBot(g.scenario.rules.tactics[step["name"]]).follow(g, who)
            return
        action = ids.actions_of(g, who).get(step["action"])
        reason: str | None = "it has no such action"
        if action:
            try:
                values = orders.read(self.match.program, g, who, action, step["with"])
                reason = core_orders.order(g, who, action, values)
            except orders.IllegalOrder as refusal:
                reason = str(refusal)
        if reason:
            self._diverge(f"the order `{step['action']}` to {who.title} is refused: {reason}")

    def _expect(self, what: str, logged: object, now: object) -> None:
        if logged != now:
            was, found = (one if isinstance(one, str) else json.dumps(one) for one in (logged, now))
            self._diverge(f"{what} is {was[:200]} in the log, and {found} now")

    def _diverge(self, how: str) -> NoReturn:
        assert self.log
        when = f"in turn {self.game.turn}" if self.game.turn else "during set-up"
        lately = [
            f"just before: {entry.text}" for entry in (self.game.log or [])[-3:] if entry.kind != "story"
        ]
        message = f"the game parts from its log {when}: {how}"
        raise fault(self.log.span(self.line), "diverged", message, "\n".join([*lately, self.advice]))


def _is_near(logged: object, now: list[float] | None) -> bool:
    match logged, now:
        case [int() | float() as x, int() | float() as y], [now_x, now_y]:
            return now_x - ROUNDING <= x <= now_x + ROUNDING and now_y - ROUNDING <= y <= now_y + ROUNDING
    return False
