"""Names for what the board is doing. Scenes set them, for onlookers such as the simulator."""

SELF_TEST = "self-test"
ATTRACT = "attract"
START = "start"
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
