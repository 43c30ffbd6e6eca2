"""The players' dice and choices after a tabletop game: given as options, asked for, or rolled."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Sequence
from typing import Protocol

from ssz_lang.campaign.rosters import position
from ssz_lang.content.strict_yaml import TRUTHS, Plain
from ssz_lang.core.decisions import Decision, Player
from ssz_lang.core.describe import describe
from ssz_lang.core.dice import QueuedDice
from ssz_lang.core.game import AccountEntry, Game
from ssz_lang.diagnostics import UsageError, counted


class Asker(Protocol):
    def tell(self, account: Sequence[AccountEntry]) -> None:
        """Shows what has not been shown yet."""

    def one(self, question: str, options: Sequence[str], default: int | None = 0) -> int: ...

    def several(self, question: str, options: Sequence[str]) -> list[int]: ...

    def value(self, question: str, default: Plain) -> Plain: ...

    def faces(self, count: int, sides: int) -> Sequence[int]:
        """None at all means: roll them for me."""


def faces_in(text: str) -> list[int]:
    words = re.findall(r"[^\s,;+]+", text)
    if not all(re.fullmatch("[0-9]{1,6}", word) for word in words):
        raise UsageError(f"dice are numbers with spaces between, such as 3 11, and not {text}")
    return [int(word) for word in words]


def faces_of(text: str, count: int, sides: int) -> list[int]:
    """Those of one roll, or none if nothing is typed."""
    faces = faces_in(text)
    if faces and (len(faces) != count or not all(1 <= face <= sides for face in faces)):
        raise UsageError(f"give {counted(count, 'number')} from 1 to {sides}, one for each die")
    return faces


def _just_after(g: Game) -> str:
    return f'after "{g.log[-1].text.splitlines()[0]}"' if g.log else "at the start"


class TableDice(QueuedDice):
    """The players' dice. Once any are given, each must be given or asked for, and none is rolled."""

    __slots__ = ("asker", "g", "strict")

    def __init__(self, g: Game, faces: Sequence[int], asker: Asker | None) -> None:
        super().__init__()
        self.add(faces, None)
        self.g, self.random, self.asker, self.strict = g, g.random, asker, bool(faces)

    def many(self, count: int, sides: int) -> tuple[int, ...]:
        if count <= len(self.queue):
            faces = tuple(self.queue.popleft()[0] for _ in range(count))
            for face in faces:
                if not 1 <= face <= sides:
                    raise UsageError(f"--dice gives {face} for a d{sides}, {_just_after(self.g)}")
            return faces
        if self.asker:
            self.asker.tell(self.g.log or ())
            if given := self.asker.faces(count, sides):
                return tuple(given)
        elif self.strict:
            raise UsageError(f"--dice ran out: {count}d{sides} must be rolled {_just_after(self.g)}")
        return tuple(int(self.random() * sides) + 1 for _ in range(count))

    def require_spent(self) -> None:
        if self.queue:
            spare = " ".join(str(face) for face, _ in self.queue)
            raise UsageError(f"--dice has {counted(len(self.queue), 'face')} too many: {spare}")


class Chooser(Player):
    """Takes the answers in order, then asks. With nobody to ask it takes the first option, and says so."""

    def __init__(self, answers: Sequence[str], asker: Asker | None) -> None:
        self.answers, self.asker = deque(answers), asker

    def decide(self, g: Game, decision: Decision) -> int:
        labels = [_label(option) for option in decision.options]
        prompt = decision.prompt if decision.prompt.endswith(("?", ".")) else f"Use {decision.prompt}?"
        if self.answers:
            answer = self.answers.popleft()
            if isinstance(decision.options[0], bool) and answer.casefold() in TRUTHS:
                answer = _label(TRUTHS[answer.casefold()])
            index = (
                labels.index(answer)
                if answer in labels
                else position(answer, labels, f'answer to "{prompt}"')
            )
        elif self.asker:
            self.asker.tell(g.log or ())
            return self.asker.one(prompt, labels)
        else:
            index = 0
        g.note(f"{prompt} {labels[index]}.")
        return index

    def require_spent(self) -> None:
        if self.answers:
            raise UsageError(f"no question was left for --answer {self.answers[0]}")


def _label(option: object) -> str:
    return ("Yes" if option else "No") if isinstance(option, bool) else describe(option)
