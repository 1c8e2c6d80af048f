"""Makes the few SVG shapes that the build guide needs. Lengths are in holes of a breadboard."""

from collections.abc import Iterable
from html import escape

Point = tuple[float, float]

_PX = 22  # pixels from one hole to the next


def page(corner: Point, width: float, height: float, shapes: Iterable[str]) -> bytes:
    """Return a whole SVG file with those shapes, on white."""
    left, top = corner
    paper = box(corner, (left + width, top + height), "white")
    size = f'width="{width * _PX:g}" height="{height * _PX:g}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="{left:g} {top:g} {width:g} {height:g}" font-family="sans-serif" '
        'stroke-linecap="round" stroke-linejoin="round">\n'
        + "\n".join([paper, *shapes])
        + "\n</svg>\n"
    ).encode()


def path(outline: str, colour: str, width: float, more: str = "") -> str:
    return f'<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{width:g}" {more}/>'


def line(points: Iterable[Point], colour: str, width: float, more: str = "") -> str:
    return path("M" + "L".join(f"{x:g} {y:g}" for x, y in points), colour, width, more)


def dots(points: Iterable[Point], colour: str, width: float, more: str = "") -> str:
    """Return a shape with a round dot at each point. Each dot is a very short line with round
    ends."""
    return path("".join(f"M{x:g} {y:g}h.01" for x, y in points), colour, width, more)


def box(one: Point, other: Point, fill: str, more: str = "") -> str:
    corners = f"M{one[0]:g} {one[1]:g}H{other[0]:g}V{other[1]:g}H{one[0]:g}z"
    return f'<path d="{corners}" fill="{fill}" {more}/>'


def text(
    at: Point, words: str, size: float, colour: str = "black", side: str = "middle", more: str = ""
) -> str:
    # Drawn large and scaled down, since browsers won't set very small type.
    place = f'transform="translate({at[0]:g} {at[1] + 0.35 * size:g}) scale({size / 20:g})"'
    style = f'font-size="20" fill="{colour}" text-anchor="{side}"'
    return f"<g {more}><text {place} {style}>{escape(words, quote=False)}</text></g>"
