"""An opponent: it holds a grudge against the last move that beat it."""

import random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Entry

BEATS = {"rock": "paper", "paper": "scissors", "scissors": "rock"}


def play(history: "list[Entry]", me: str) -> str:
    you = "Player1" if me == "Player2" else "Player2"
    for entry in reversed(history):
        if entry["Winner"] == you:
            return BEATS[entry["Inputs"][you]]
    return random.choice(["rock", "paper", "scissors"])
