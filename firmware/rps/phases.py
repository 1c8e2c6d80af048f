"""Names for what the board is doing. Scenes set them, and only the simulator reads them."""

from rps import attract

SELF_TEST = "self-test"
ATTRACT, START = attract.ATTRACT, attract.START
MENU = "menu"

PROMPT = "prompt"
COUNT = "count"
EFFECT = "effect"
REVEAL = "reveal"
UNSAVED = "unsaved"
SCORE = "score"

SHAKE = "shake"
THROW = "throw"
NO_REPLAY = "no replay"
RUNG = "rung"
CLIMBED = "climbed"

ADDON = "add-on"
FAILED = "failed"
