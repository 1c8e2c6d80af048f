"""Names for what the board is doing. Scenes set them, and only the simulator reads them."""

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
SCORE_AGAIN = "score again"

SHAKE = "shake"
THROW = "throw"
NO_REPLAY = "no replay"

ADDON = "add-on"
FAILED = "failed"
