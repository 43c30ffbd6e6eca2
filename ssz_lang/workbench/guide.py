"""The guided first room: its script, and the steps that the page shows beside it."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

SCRIPT = Path(__file__).with_name("first_room.ssz")


class Step(NamedTuple):
    """`tab` is shown with it. If the author asks, the text `old` is replaced by `new`."""

    title: str
    text: str
    tab: str
    old: str = ""
    new: str = ""


STEPS = [
    Step(
        "A room that plays itself",
        "The script is a whole room: a map, an enemy, a task and a time limit. A bot is playing it now,"
        " and its win rate is at the top. It plays again after every change.",
        "map",
    ),
    Step(
        "Move the breach",
        "Drag the yellow marker nearer to the green start zone. Its line in the script follows, and the"
        " win rate rises. Undo takes a drag back.",
        "map",
        "marker breach at (21, 11)",
        "marker breach at (12, 11)",
    ),
    Step(
        "Turn a dial",
        "Each param is a slider. The room is too easy now, so take away a turn of air.",
        "map",
        "param air = 4",
        "param air = 3",
    ),
    Step(
        "Add a hazard",
        "Type a rule under the task: `on crew activates:`, and on the next line, further in, `save life 5`."
        " Rest the pointer on the 5 to see the odds. A mistake is underlined, with its cure.",
        "map",
        "    win ",
        "    on crew activates:\n        save life 5\n\n    win ",
    ),
    Step(
        "See how games are lost",
        "Each way that a game ended is listed here. Watch one, and the line of the script behind each event"
        " lights up.",
        "playtest",
    ),
    Step(
        "Print it and share it",
        "This is the page for your players, in English. Print it, or press Share for a link that holds the"
        " whole room. To try the room yourself, open Play.",
        "sheet",
    ),
]
