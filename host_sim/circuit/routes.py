"""Works out the path of each wire in the build guide.

A wire that stays on one side runs in a lane, which is a line outside the breadboard's edge.
"""

from host_sim.circuit.layout import ROWS, Hole, Wire
from host_sim.circuit.svg import Point

_TOP_LANE, _BOTTOM_LANE = -1.8, 18.8  # the nearest on each side
_LANE = 0.45  # between one and the next
_CORNER = 0.5
_STUB = 0.9  # a wire leaves its hole straight for this long, to clear its neighbours
_LEFT = -1.6  # where leads from the top come down, past the Pico's end


def point_of(hole: Hole) -> Point:
    return hole.column, ROWS[hole.row]


class Routes:
    """Gives each wire that needs one a lane: a horizontal track that it follows in the guide."""

    def __init__(self, wires: list[Wire]) -> None:
        self._lanes: dict[Wire, float] = {}
        # The shortest take the nearest lanes, so that the longer ones go round them.
        for wire in sorted(
            filter(_needs_a_lane, wires), key=lambda one: len(_spanned_columns(one))
        ):
            self._lanes[wire] = self._free_lane(wire)
        self.top = min([_TOP_LANE, *self._lanes.values()])
        self.bottom = max([_BOTTOM_LANE, *self._lanes.values()])

    def _free_lane(self, wire: Wire) -> float:
        """Return the y of the nearest lane on a wire's side that is free along all its length."""
        y, outward = (_TOP_LANE, -_LANE) if wire.start.top else (_BOTTOM_LANE, _LANE)
        taken = [
            lane
            for other, lane in self._lanes.items()
            if _spanned_columns(other) & _spanned_columns(wire)
        ]
        while y in taken:
            y += outward
        return y

    def of(self, wire: Wire) -> list[Point]:
        """Return the points of the path of a wire between two holes."""
        assert isinstance(wire.end, Hole)
        start, end = point_of(wire.start), point_of(wire.end)
        if wire in self._lanes:
            return _path_along_lane(start, self._lanes[wire], end)
        if wire.start.top == wire.end.top:  # to a rail
            return [start, end]
        inward = _STUB if wire.start.top else -_STUB
        return [start, (start[0], start[1] + inward), (end[0], end[1] - inward), end]

    def of_lead(self, wire: Wire, pad: Point, number: int) -> list[Point]:
        """Return the points of the path of a lead to a pad below the lanes. `number` keeps leads
        apart."""
        start = point_of(wire.start)
        left = _LEFT - _LANE * number
        if wire.start.top:
            down = _path_along_lane(start, self._lanes[wire], (left, pad[1]))
        else:  # along the foot of the lanes, where no other wire is
            y = self.bottom + _LANE * (1 + number)
            down = [start, (start[0], y), (left, y), (left, pad[1])]
        return [*down, pad]


def _needs_a_lane(wire: Wire) -> bool:
    """Return whether a wire runs round the breadboard's edge, and not straight to its other end."""
    if not isinstance(wire.end, Hole):
        return wire.start.top
    to_a_rail = len(wire.start.row) > 1 or len(wire.end.row) > 1
    return wire.start.top == wire.end.top and not to_a_rail


def _spanned_columns(wire: Wire) -> set[int]:
    """Return the breadboard columns that a wire spans."""
    other = wire.end.column if isinstance(wire.end, Hole) else 0
    left, right = sorted((wire.start.column, other))
    return set(range(left, right + 1))


def _path_along_lane(start: Point, lane: float, end: Point) -> list[Point]:
    """Return the points of a path out to a lane, along it and back in, with its two corners cut."""
    (start_x, start_y), (end_x, _) = start, end
    onward = _CORNER if end_x > start_x else -_CORNER
    short_of_it = lane + _CORNER if start_y > lane else lane - _CORNER
    return [
        start,
        (start_x, short_of_it),
        (start_x + onward, lane),
        (end_x - onward, lane),
        (end_x, short_of_it),
        end,
    ]
