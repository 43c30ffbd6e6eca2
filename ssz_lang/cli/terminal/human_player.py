"""The player who asks a person. A bot advises: its choice is always the default."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import hypot, inf

from ssz_lang.bots.rules_in_play import RulesInPlay
from ssz_lang.cli.terminal.console import Terminal
from ssz_lang.cli.terminal.dialogue import Dialogue
from ssz_lang.core import decisions, movement, placing
from ssz_lang.core.decisions import Decision, Player
from ssz_lang.core.describe import describe, position
from ssz_lang.core.entities import Marker, Model, Side, Thing
from ssz_lang.core.game import Game
from ssz_lang.hand_play.asking import Asking
from ssz_lang.hand_play.questions import are_points, option_words, question_words, worth_listing
from ssz_lang.hand_play.rulebook import Rulebook
from ssz_lang.hand_play.stakes import Stakes
from ssz_lang.hand_play.standing import extent, health
from ssz_lang.play import order_parser
from ssz_lang.play.log.recording_player import RecordingPlayer
from ssz_lang.play.order_menu import Menu, prohibitions, refusals

FEW_POINTS = 3
SHORT_RULE = 400  # Letters. A longer rule is told with its first question only.
TIRED = (
    "From now on this is asked only when the bot would say yes. "
    "`back` returns to a chance that you missed, and `ask all` brings them all."
)


class Undo(Exception):
    """Abandons the game in progress, to have it played again up to a step of its log."""

    def __init__(self, step: int) -> None:
        self.step = step


class HumanPlayer(Player):
    """One serves every seat that people hold."""

    chooses = True

    def __init__(self, terminal: Terminal, book: Rulebook) -> None:
        self.terminal = terminal
        self.dialogue = Dialogue(terminal, book)
        self.recorder: RecordingPlayer | None = None
        self.advisers: dict[Side, Player] = {}
        self.save: Callable[[], None] = lambda: None
        self.asking = Asking()
        self.unasked: list[int] = []  # The steps of the log at which a question was answered for the person.
        self.told: set[str] = set()  # The long rules.
        self.auto_until: dict[str, float] = {}  # The last turn that the bot plays, by side.
        self.delegated: Side | None = None
        self.must_ask = False  # After an undo, the question must come again even after `always`.

    def decide(self, g: Game, decision: Decision) -> int:
        index = self._choose(g, decision, None)
        assert isinstance(index, int)
        return index

    def set_up(self, g: Game, decision: Decision, zone: Marker) -> int | Thing:
        return self._choose(g, decision, zone)

    def _choose(self, g: Game, decision: Decision, zone: Marker | None) -> int | Thing:
        """With a zone, a point of it will do as well as an option."""
        adviser = self.advisers.get(decision.side)
        default = adviser.decide(g, decision) if adviser and adviser.chooses else 0
        if self._bot_is_playing(g, decision.side) and not self.must_ask:
            return default
        stakes = Stakes(g, decision, self.dialogue.book)
        if not self.must_ask and (answer := self.asking.answer(stakes, lambda: default)) is not None:
            if self.recorder and stakes.moot_answer is None:
                self.unasked.append(len(self.recorder.steps))
            return answer
        shown = worth_listing(g, decision, default)
        self._put(stakes, shown, zone)
        choice = self._answer(stakes, shown, default, zone)
        if decision.topic == decisions.SECRET:
            self.terminal.hide_answer()
        if isinstance(choice, int) and self.asking.tires(stakes, choice, default):
            self.terminal.say(TIRED)
        return choice

    def _put(self, stakes: Stakes, shown: list[int], zone: Marker | None) -> None:
        g, decision, dialogue = stakes.g, stakes.decision, self.dialogue
        side, question = decision.side, question_words(decision)
        if decision.topic == decisions.SECRET:
            self.terminal.say(f"This choice is secret: all but {side.title} should look away.", bold=True)
        if zone:
            question += f" Or type X Y, in {extent(zone)}."
        elif are_points(decision):
            question += " Type X Y for the nearest spot that is allowed."
        question = self._heading(g, side) + question
        texts = [partial(option_words, stakes, dialogue.letters, decision.options[index]) for index in shown]
        dialogue.why = lambda: [text for rule in stakes.rules() for text in rule] + stakes.dice()
        if not stakes.interrupts:
            dialogue.show(g, side, question, texts, FEW_POINTS if are_points(decision) else len(texts))
            return
        facts = []
        for rule in stakes.rules():
            if (text := "\n".join(rule)) not in self.told:
                facts.append(text)
                self.told |= {text} if len(text) > SHORT_RULE else set()
        dialogue.interject(g, side, facts + stakes.dice(), question, texts)

    def _answer(self, stakes: Stakes, shown: list[int], default: int, zone: Marker | None) -> int | Thing:
        g, decision = stakes.g, stakes.decision
        hints = [f"Enter: {shown.index(default) + 1}", "always", *["never"] * stakes.is_yes_or_no]
        while True:
            words = self._ask(g, decision.side, hints)
            spot = order_parser.point_of([word for word in words if word not in order_parser.FILLERS])
            if spot and not zone and are_points(decision):
                gaps = [hypot(one.x - spot.x, one.y - spot.y) for one in decision.options]
                return gaps.index(min(gaps))
            if spot and zone:
                if (reason := placing.set_up_refusal(g, decision.about, zone, spot)) is None:
                    return spot
                self.terminal.say(f"{reason}.")
                continue
            words = ["always", "no"] if words == ["never"] else words
            is_always = words[:1] == ["always"]
            if not (wanted := words[is_always:]):
                index: int | None = default
            elif (number := _numbered(wanted, len(shown))) is None:
                index = self._by_name(wanted, decision)
            else:
                index = shown[number]
            if index is not None:
                if is_always:
                    self.asking.always(stakes, index if wanted else None)
                return index
            self.dialogue.reject(words)

    def _by_name(self, words: list[str], decision: Decision) -> int | None:
        options = list(decision.options)
        if words[0].isdecimal():
            return None
        answer = {"y": True, "yes": True, "n": False, "no": False}.get(" ".join(words))
        found = [one for one in options if one is answer is not None]
        found = found or self.dialogue.letters.find(" ".join(words), options)
        return options.index(found[0]) if len(found) == 1 else None

    def _bot_is_playing(self, g: Game, side: Side) -> bool:
        until = self.auto_until.get(side.title, -1)
        return side is self.delegated or until == inf or (g.turn <= until and g.outcome == "undecided")

    def _heading(self, g: Game, side: Side) -> str:
        when = "" if g.outcome != "undecided" else f"Turn {g.turn}. " if g.turn else "Set-up. "
        return when + (f"{side.title}: " if len(g.crews) > 1 else "")

    def command(self, g: Game, who: Model) -> None:
        assert self.recorder
        rules = RulesInPlay(g.setting)
        while who.in_play:
            if self._bot_is_playing(g, who.side) or not self._one_order(g, who, rules):
                break
        if who.in_play and self._bot_is_playing(g, who.side):
            try:
                self.recorder.hand_over(who, self.advisers[who.side])
            finally:
                self.delegated = None

    def _one_order(self, g: Game, who: Model, rules: RulesInPlay) -> bool:
        """Whether there may be more. With nothing left to do, the Activation ends unasked."""
        assert self.recorder
        dialogue, side = self.dialogue, who.side
        dialogue.letters.update(g, side)
        offers, stride = (
            Menu(g, who, dialogue.letters, rules).offers(dialogue.most_choices),
            movement.stride(g, who),
        )
        if not (offers or stride or self.must_ask):
            return False
        stat = g.ruleset.stats[g.ruleset.health].title
        question = f"{dialogue.letters.named(who)}, {stat} {health(g, who)}"
        if who.placed:
            question += f", at {position(who)}"
        if who.cargo:
            question += f", carrying {describe(who.cargo)}"
        if stride:
            question += f', can move {stride:g}"'
        texts = [offer.text for offer in offers]
        dialogue.why = partial(refusals, g, who, dialogue.letters)
        question += "".join(f". {why[:-1]}" for why in prohibitions(g, who, dialogue.letters))
        dialogue.show(g, side, f"{self._heading(g, side)}{question}.", texts, dialogue.most_choices)
        reader = order_parser.OrderParser(self.recorder.match.program, g, who, dialogue.letters)
        while True:
            words = self._ask(g, side, ["Enter: bot plays on", *["move X Y"] * bool(stride), "end"])
            if words in (["end"], ["e"], ["done"], ["pass"]):
                return False
            if not words:
                self.delegated = side
                return False
            if words == ["always"] and "always" not in reader.actions:
                self.terminal.say("To have the bot give the orders, type `auto turn` or `auto game`.")
                continue
            index = _numbered(words, len(offers))
            try:
                reason = reader.order(words) if index is None else offers[index].take()
            except order_parser.Unclear as problem:
                if not str(problem):
                    dialogue.reject(words, ["move", "end", *reader.actions])
                    continue
                reason = str(problem)
            if reason is None:
                return True
            self.terminal.say(f"Not done: {reason}.")

    def _ask(self, g: Game, side: Side, hints: list[str]) -> list[str]:
        """The words that answer the question, which are none for the default."""
        self.must_ask = False
        self.save()
        steps = self.recorder.steps if self.recorder else []
        asked = [index for index, step in enumerate(steps) if step.get("asked")]
        has_missed = bool(self.unasked) and self.unasked[-1] > max(asked, default=-1)
        prompt = f"[{', '.join([*hints, *['back'] * has_missed, 'help'])}] > "
        while True:
            line = self.terminal.ask(prompt)
            words = order_parser.words_of(line) or line.split()
            match words:
                case ["undo"] if asked:
                    raise Undo(asked[-1])
                case ["undo"]:
                    self.terminal.say("There is nothing to undo.")
                case ["back"] if self.unasked:
                    raise Undo(self.unasked[-1])
                case ["back"]:
                    self.terminal.say("No question has been answered for you. `undo` takes back your own.")
                case ["ask", "all" | "some" | "few" as asking]:
                    self.asking.set_level(asking)
                    self.terminal.say(f"From now on, {asking} questions are put to you.")
                case ["ask", *_]:
                    self.terminal.say("Write `ask all`, `ask some` or `ask few`.")
                case ["auto", "turn" | "game" as span]:
                    self.auto_until[side.title] = g.turn if span == "turn" else inf
                    words = []
                    break
                case ["auto", *_]:
                    self.terminal.say("Write `auto turn` or `auto game`.")
                case _ if not self.dialogue.handle_command(g, side, words):
                    break
        if self.recorder:
            self.recorder.asked = True
        return words


def _numbered(words: list[str], count: int) -> int | None:
    number = words[0].rstrip(".")
    return int(number) - 1 if len(words) == 1 and number.isdecimal() and 1 <= int(number) <= count else None
