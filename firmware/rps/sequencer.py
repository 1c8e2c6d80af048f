"""The table of moves, and the cursor that goes round it."""

# Read as a ring, this holds each move 81 times, each pair of neighbours 27 times and each
# triple 9 times, and no move more than four times running.
TABLE = (
    b"SRSPPSPSPSSRPPSSPSRPRSRRPSSSRRSPSPRSSSSRSSSSRPSPRSPRPRPPRPSRPSPPSSSPPPSRRRRSPRPPS"
    b"PPRRPSRPPSRSRSRSSPSSSPPRRRSRPRPSRSSRPSPPPRRSPPPPSRRPRRRRSRSPRRPPRSPSRSPSSPSRRPSSR"
    b"RSSRSRPRPRSRRSSPPRSRPPRPPPSSPRRPRSSPRSPPSPSPRPRRSSRRRPRRRRPPPPRSSSSPRRSRRRPPPPRPS"
)
_LETTERS = tuple(b"RPS")  # as codes, since chr() is slow on the Pico and a frame may be due


def _read(index: int) -> int:
    return _LETTERS.index(TABLE[index % len(TABLE)])


class Sequencer:
    """The `table` opponent."""

    def __init__(self, seed: int) -> None:
        self._cursor = seed % len(TABLE)

    def hop(self, places: int) -> None:
        self._cursor = (self._cursor + places) % len(TABLE)

    def choose(self) -> int:
        self.hop(1)
        return _read(self._cursor)

    def observe(self, mine: int, theirs: int) -> None:
        """The table learns nothing."""

    # Kept only for programs written against an earlier release. The game uses none of it.
    def effect(self) -> int:
        """0, 1 or 2, for `frames.effect`. Read at twice the cursor, it is no clue to the move."""
        return _read(2 * self._cursor)
