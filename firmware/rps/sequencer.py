"""The table of moves, and the cursor that goes round it.

The cursor steps one place for each move. In a match it also hops, by an amount that comes from the
times of the player's presses. Without that, anyone who had read the table could find their place in
it after a few rounds, and then win every one.
"""

# Read as a ring, this holds each move 81 times, each pair of neighbours 27 times and each
# triple 9 times, and no move more than four times running.
TABLE = (
    b"SRSPPSPSPSSRPPSSPSRPRSRRPSSSRRSPSPRSSSSRSSSSRPSPRSPRPRPPRPSRPSPPSSSPPPSRRRRSPRPPS"
    b"PPRRPSRPPSRSRSRSSPSSSPPRRRSRPRPSRSSRPSPPPRRSPPPPSRRPRRRRSRSPRRPPRSPSRSPSSPSRRPSSR"
    b"RSSRSRPRPRSRRSSPPRSRPPRPPPSSPRRPRSSPRSPPSPSPRPRRSSRRRPRRRRPPPPRSSSSPRRSRRRPPPPRPS"
)
# As codes, since chr() is slow on the Pico and a frame may be due. The table may be plain text.
_LETTERS = tuple(b"RPS")
CODES = (TABLE.encode() if isinstance(TABLE, str) else bytes(TABLE)).upper()


class Sequencer:
    """The `table` opponent."""

    def __init__(self, seed: int) -> None:
        self._cursor = seed % len(CODES)

    def hop(self, places: int) -> None:
        self._cursor = (self._cursor + places) % len(CODES)

    def choose(self) -> int:
        self.hop(1)
        return _LETTERS.index(CODES[self._cursor])

    def observe(self, mine: int, theirs: int) -> None:
        """Do nothing, since the table learns nothing."""
