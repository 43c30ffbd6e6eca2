"""Shows a question under the board, and handles the commands that work at every prompt."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from ssz_lang.cli.terminal import ascii_board, screen
from ssz_lang.cli.terminal.console import Quit, Terminal
from ssz_lang.cli.terminal.look import TerminalLook
from ssz_lang.core.entities import Model, Side
from ssz_lang.core.game import AccountEntry, Game
from ssz_lang.diagnostics import did_you_mean
from ssz_lang.hand_play.rulebook import Rulebook
from ssz_lang.hand_play.standing import has_board
from ssz_lang.play import order_odds
from ssz_lang.play.labels import Labels

BELOW_BOARD = 12  # Rows for the key, the news, the question, its choices and the prompt.
RECAP = 8
HELP = f"""\
At any prompt:
  NUMBER           take that choice; `more` lists them all
  Enter            take the default: the bot's choice, or the bot plays on
  always [CHOICE]  that choice, or the bot's, whenever this is asked; or `never`
  back             put the last question that was answered for you
  ask all|some|few which questions to put; `some` skips dice and stats to test
  auto turn|game   the bot plays for you until then
  look [NAME]      the goal, tasks and places; or a model, hazard, task or action
  rules            all that the scenario's sheet says
  why              the rule behind this question, or why an action is not listed
  board            the board at full size; `again` redraws this screen
  log [LINES]      the account so far
  undo             take back your last choice; the same dice will come again
  quit             leave; the game is saved before every prompt
In an Activation:
  move X Y         to that point: inches across, then down
  move toward Z    Z is a model's letter, a place's name or sign, or X Y
  move against Z   on into base contact; `move away Z` goes the other way
  ACTION [TARGET]  an action by name; if it is illegal, you are told why
  end              end the Activation
Capitals are your side, and [X] is the active model. ! marks a condition or load.
A die shown as 3>8 was rerolled or changed.
{order_odds.NOTE}"""
WORDS = ("always", "never", "back", "ask", "auto", "undo", "quit")
SHOWING = ("look", "rules", "why", "board", "again", "log", "more", "help")


class Dialogue:
    def __init__(self, terminal: Terminal, book: Rulebook) -> None:
        self.terminal, self.book = terminal, book
        self.letters = Labels()
        self.game: Game | None = None
        self.resumed = False
        self.told: list[str] = []
        self.healths: dict[Model, int] = {}
        self.redraw: Callable[[], None] = lambda: None
        self.choices: Sequence[Callable[[], str]] = ()
        self.why: Callable[[], list[str]] = list

    @property
    def most_choices(self) -> int:
        """How many choices, of a line each, fit on the screen."""
        return max(5, min(12, self.terminal.height // 2 - 7))

    def catch_up(self, g: Game) -> list[AccountEntry]:
        """Prints what is new in the account. A test's line comes again once it has its result."""
        log = g.log or []
        if g is not self.game:
            self.game, self.healths = g, {}
            self.told = [entry.text for entry in log[:-RECAP]] if self.resumed else []
        known = len(self.told)
        fresh = [entry for entry, text in zip(log, self.told, strict=False) if entry.text != text] + log[
            known:
        ]
        self._tell(fresh)
        self.told = [entry.text for entry in log]
        return fresh

    def _tell(self, entries: Sequence[AccountEntry]) -> None:
        for entry in entries:
            self.terminal.say(entry.text, entry.indent, bold=entry.kind in ("heading", "ending"))

    def interject(
        self, g: Game, viewer: Side, facts: list[str], question: str, choices: Sequence[Callable[[], str]]
    ) -> None:
        """Asks straight after the account, with no board between."""
        terminal = self.terminal
        terminal.line()
        self.catch_up(g)
        self.letters.update(g, viewer)
        self.choices = choices

        def redraw() -> None:
            for text in facts:
                terminal.say(text)
            terminal.say(question, bold=True)
            for line in self._listed(len(choices)):
                terminal.line(line)

        self.redraw = redraw
        redraw()

    def show(
        self, g: Game, viewer: Side, question: str, choices: Sequence[Callable[[], str]], most: int
    ) -> None:
        terminal = self.terminal
        terminal.line()
        fresh = self.catch_up(g)
        news = screen.news(g, self.healths)
        self.healths = {who: who.health for who in g.models if not who.hidden}
        self.letters.update(g, viewer)
        self.choices = choices
        below = [*terminal.wrapped(question), *self._listed(most)]
        above: list[str] = []
        if g.outcome == "undecided":
            drawn, key = screen.table(
                g, self.letters, viewer, terminal.width, max(12, terminal.height - BELOW_BOARD)
            )
            above = [*drawn, *(row for line in key for row in terminal.wrapped(line))]
        spare = terminal.height - len(above) - len(below) - 1
        if above and len(fresh) > spare:  # The account has scrolled off, so its gist comes again.
            gist = [entry.text for entry in fresh if entry.kind == "say"][-1:]
            stories = (
                ["There is a passage to read above."] if any(entry.kind == "story" for entry in fresh) else []
            )
            lines = terminal.wrapped(" ".join(filter(None, [*stories, news, *gist])))
            above += list(filter(None, lines))[: max(1, spare)]

        def redraw() -> None:
            for row, line in enumerate(above + below):
                terminal.line(line, bold=row == len(above))

        self.redraw = redraw
        redraw()

    def _listed(self, most: int) -> list[str]:
        terminal = self.terminal
        lines = [f"{number:>2} {text()}" for number, text in enumerate(self.choices[:most], 1)]
        if len(self.choices) > most:
            return [
                *(row for line in lines for row in terminal.wrapped(line)),
                f"   `more` lists all {len(self.choices)}",
            ]
        each = max(map(cell_len, lines), default=0) + 2
        if len(lines) > 1 and 2 * each <= terminal.width:
            return screen.in_columns(lines, terminal.width // each, each)
        return [row for line in lines for row in terminal.wrapped(line)]

    def handle_command(self, g: Game, viewer: Side, words: list[str]) -> bool:
        """Carries out a command that changes nothing in the game. False if the words are not one."""
        terminal = self.terminal
        match words:
            case ["quit" | "q" | "exit" | "save"]:
                raise Quit
            case ["help" | "?", *_]:
                for line in HELP.split("\n"):
                    terminal.line(line)
            case ["more"]:
                terminal.say("\n".join(self._listed(len(self.choices))))
            case ["again"]:
                self.redraw()
            case ["board" | "map"] if has_board(g):
                for line in ascii_board.Picture(g, self.letters, terminal.width, terminal.height - 1).lines():
                    terminal.line(line)
            case ["board" | "map"]:
                terminal.say("Nothing is on a board.")
            case ["log"]:
                self._tell((g.log or [])[2 - terminal.height :])
            case ["log", count] if count.isdecimal():
                self._tell((g.log or [])[-int(count) :])
            case ["look"]:
                terminal.say("\n".join(TerminalLook(g, viewer, self.letters, self.book).overview()))
            case ["rules"] | ["look", "rules"]:
                terminal.say("\n".join(self.book.whole(g)))
            case ["look", "at", first, *rest] | ["look", first, *rest]:
                terminal.say(
                    "\n".join(TerminalLook(g, viewer, self.letters, self.book).at(" ".join([first, *rest])))
                )
            case ["why"]:
                terminal.say("\n".join(self.why()) or "There is no more to tell; try `look` or `rules`.")
            case _:
                return False
        return True

    def reject(self, words: list[str], also: Sequence[str] = ()) -> None:
        count = len(self.choices)
        numbers = f"Type a number from 1 to {count}" if count > 1 else "Type 1" if count else "Type an order"
        hint = (
            "" if words[0] in (*WORDS, *SHOWING, *also) else did_you_mean(words[0], [*WORDS, *SHOWING, *also])
        )
        self.terminal.say(f"That is not a choice{'; ' + hint if hint else '.'} {numbers}, or `help`.")
