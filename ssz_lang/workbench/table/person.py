"""The player who sits at the page. It plays every seat, by the page's answers or by a bot's."""

from __future__ import annotations

from collections import deque
from functools import cache
from math import dist
from typing import Any, NamedTuple

from ssz_lang.bots.rules_in_play import RulesInPlay
from ssz_lang.core import decisions, movement, orders, placing
from ssz_lang.core.decisions import Decision, Player
from ssz_lang.core.entities import Marker, Model, Side, Thing
from ssz_lang.core.game import Game
from ssz_lang.core.snapshot import Snapshot
from ssz_lang.hand_play.asking import Asking
from ssz_lang.hand_play.rulebook import Rulebook
from ssz_lang.hand_play.stakes import Stakes
from ssz_lang.play.labels import Labels
from ssz_lang.play.log import ids
from ssz_lang.play.log import orders as logged_orders
from ssz_lang.play.log.recording_player import Unfinished
from ssz_lang.play.log.rewinding import RewindingPlayer
from ssz_lang.play.order_menu import CANNOT_GET_NEARER, Menu, Offer
from ssz_lang.workbench.table.moves import route_for

Answer = dict[str, Any]
SAME_PLACE = 0.05  # Inches.


class Titles(Labels):
    """On the page a model needs no letter."""

    def short(self, thing: Thing) -> str:
        return thing.title


class Question(NamedTuple):
    """With a `zone`, a point of it will do as well as an option."""

    side: Side
    stakes: Stakes
    zone: Marker | None


class Orders(NamedTuple):
    side: Side
    who: Model
    offers: list[Offer]


class Person(Player):
    """With no answer in hand it notes what is `wanted`, and stops the game.

    An answer has one of these keys: `option`, `spot`, `offer`, `move`, `order`, `end` or `bot`.
    """

    chooses = True

    def __init__(self, recorder: RewindingPlayer, people: list[int]) -> None:
        self.recorder, self.people = recorder, people
        self.book, self.rules = Rulebook(recorder.match), RulesInPlay(recorder.match.setting)
        self.asking = Asking(offers_dice=True)
        self.answers: deque[Answer] = deque()
        self.wanted: Question | Orders | None = None
        self.as_asked: Snapshot | None = None
        self.refusal = ""
        self.must_ask = False  # After an undo, the question must come again even after `always`.
        self.auto_until: dict[Side, float] = {}  # The last turn that the bot plays.
        self.delegated: Side | None = None  # The bot is finishing its Activation.
        self.bots: dict[int, tuple[Player, int]] = {}  # By team, with the last stage that each has seen.

    def replays(self) -> bool:
        return self.rules.has_choices

    def new_bot(self, side: Side) -> Player:
        return self.recorder.match.bots(self.recorder.seed)[self.recorder.game.crews.index(side)]

    def _bot(self, side: Side) -> Player:
        bot = self.bots[side.team][0] if side.team in self.bots else self.new_bot(side)
        self.bots[side.team] = bot, len(self.recorder.checkpoints)
        return bot

    def rewound(self) -> None:
        """A replayed stage makes its things anew, so a bot that saw it holds the wrong ones."""
        stages = len(self.recorder.checkpoints)
        self.bots = {team: kept for team, kept in self.bots.items() if kept[1] <= stages}

    def _is_bots(self, g: Game, side: Side) -> bool:
        if g.crews.index(side) + 1 not in self.people or side is self.delegated:
            return True
        until = self.auto_until.get(side, -1)
        return g.turn <= until and (g.outcome == "undecided" or until > g.turn)

    def _waiting(self, g: Game, wanted: Question | Orders) -> Unfinished:
        self.wanted, self.as_asked, self.must_ask = wanted, Snapshot(g), False
        self.answers.clear()
        return Unfinished()

    def _next(self, g: Game, side: Side, *keys: str) -> Answer | None:
        if not (self.answers and self.answers[0].keys() & {*keys, "bot"}):
            return None
        answer = self.answers.popleft()
        self.recorder.asked = "ends_at" not in answer  # One undo takes back an Activation and its first move.
        if answer.get("bot") == "turn":
            self.auto_until[side] = g.turn
        elif answer.get("bot") == "game":
            self.auto_until[side] = float("inf")
        return answer

    def decide(self, g: Game, decision: Decision) -> int:
        index = self._choose(g, decision, None)
        assert isinstance(index, int)
        return index

    def set_up(self, g: Game, decision: Decision, zone: Marker) -> int | Thing:
        return self._choose(g, decision, zone)

    def _choose(self, g: Game, decision: Decision, zone: Marker | None) -> int | Thing:
        side = decision.side

        @cache
        def default() -> int:
            return advice(self._bot(side), g, decision, zone)

        if self._is_bots(g, side):
            return default()
        stakes = Stakes(g, decision, self.book)
        answer = self._next(g, side, "option", "spot") or {}
        if "bot" in answer:
            return default()
        if zone and "spot" in answer:
            spot = placing.point(*answer["spot"])
            if not (reason := placing.set_up_refusal(g, decision.about, zone, spot)):
                return spot
            self.refusal = reason
        elif (index := answer.get("option", -1)) in range(len(decision.options)):
            if answer.get("always"):
                self.asking.always(stakes, index)
            return int(index)
        elif not self.must_ask and (settled := self.asking.answer(stakes, default)) is not None:
            return settled
        raise self._waiting(g, Question(side, stakes, zone))

    def command(self, g: Game, who: Model) -> None:
        side = who.side
        while who.in_play and not self._is_bots(g, side):
            answer = self._next(g, side, "offer", "move", "order", "end")
            if answer is None:
                offers = self._offers(g, who)
                if not (offers or movement.stride(g, who) or self.must_ask):
                    return
                raise self._waiting(g, Orders(side, who, offers))
            if "end" in answer:
                return
            if "bot" in answer:
                self.delegated = side
            else:
                self.refusal = self._order(g, who, answer) or ""
        if who.in_play:
            self.recorder.hand_over(who, self._bot(side))
        self.delegated = None

    def _offers(self, g: Game, who: Model) -> list[Offer]:
        return Menu(g, who, Titles(), self.rules).offers(0)

    def _order(self, g: Game, who: Model, answer: Answer) -> str | None:
        """Gives the reason if it is refused."""
        if "offer" in answer:
            return self._offers(g, who)[answer["offer"]].take()
        if "move" in answer:
            route = route_for(g, who, placing.point(*answer["move"]))
            if "ends_at" in answer and dist(answer["ends_at"], (route.x, route.y)) > SAME_PLACE:
                return "something happened as it Activated, so choose its move again"
            return movement.take(g, who, route) if route.cost else CANNOT_GET_NEARER
        action = ids.actions_of(g, who)[answer["order"]]
        try:
            values = logged_orders.read(self.recorder.match.program, g, who, action, answer["with"])
        except logged_orders.IllegalOrder as refusal:
            return str(refusal)
        return orders.order(g, who, action, values)


def advice(bot: Player, g: Game, decision: Decision, zone: Marker | None) -> int:
    choice = (bot.set_up(g, decision, zone) if zone else bot.decide(g, decision)) if bot.chooses else 0
    assert isinstance(choice, int), "no bot names a point"
    return choice


def is_activation(wanted: Question | Orders | None) -> bool:
    """Whether the question is who goes next."""
    return isinstance(wanted, Question) and wanted.stakes.decision.topic == decisions.ACTIVATE
