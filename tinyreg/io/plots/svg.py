"""A plot as SVG text: one pair of axes, with dots and lines on it.

>>> axis = Axis(0, 1, ticks=[(0, "0"), (1, "1")])
>>> Axes(axis, axis).line([0, 1], [0, 1])
'<path d="M0.0,320.0 560.0,0.0h0" stroke="#d55e00" stroke-width="2"/>'
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ...errors import printable
from ...textbook.vectors import Vector
from ..files import FilePath, write_atomically
from .ticks import Axis

WIDTH, HEIGHT, TOP, BOTTOM = 640, 420, 44, 56
DIGIT_WIDTH = 7.5
LEGEND_LETTERS = 30
# Okabe and Ito's colours, which the colour-blind can tell apart.
COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"
BLUE, RED, GREY = COLOURS[0], COLOURS[1], "#999"


class Plot(str):
    """The text of an SVG image. A notebook shows it as the picture."""

    def save(self, path: FilePath) -> None:
        """Write it to a file."""
        write_atomically(path, self)

    def _repr_svg_(self) -> str:
        return str(self)


class Axes:
    """A rectangle of the picture, and the values that its edges stand for."""

    def __init__(self, x: Axis, y: Axis) -> None:
        self.x, self.y = x, y
        self.left = round(max(44 + _widest(y), _widest(x) / 2))
        self.width = WIDTH - self.left - round(max(28, _widest(x) / 2 + 4))
        self.height = HEIGHT - TOP - BOTTOM

    def pixels(self, xs: Vector, ys: Vector) -> Iterator[tuple[float, float]]:
        """Where points fall, from the rectangle's top left corner."""
        for x, y in zip(xs, ys):
            yield self.width * self.x.share(x), self.height * (1 - self.y.share(y))

    def dots(self, xs: Vector, ys: Vector, colour: str = BLUE) -> str:
        """A dot for each point. If several dots would hide each other, only one is drawn."""
        apart = 1 if len(xs) < 5000 else 4
        spots = {(x // apart, y // apart): (x, y) for x, y in self.pixels(xs, ys)}
        path = "".join(f"M{x:.0f} {y:.0f}h0" for x, y in spots.values())
        return f'<path d="{path}" stroke="{colour}" stroke-width="6" stroke-opacity=".7"/>'

    def line(self, xs: Vector, ys: Vector, colour: str = RED, width: float = 2) -> str:
        """A line through the points. Within a pixel's width, only its ends and extremes show."""
        kept: list[tuple[float, float]] = []
        for _, group in groupby(self.pixels(xs, ys), key=lambda point: point[0] // 1):
            points = list(group)
            extremes = sorted(points, key=lambda point: point[1])
            kept += dict.fromkeys([points[0], extremes[0], extremes[-1], points[-1]])
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in kept)
        return f'<path d="M{path}h0" stroke="{colour}" stroke-width="{width}"/>'

    def legend(self, labels: Iterable[object]) -> str:
        """The name of each colour, in the top right corner."""
        names = list(map(printable, labels))
        if not any(names):
            return ""
        width = round(16 + 1.1 * DIGIT_WIDTH * min(LEGEND_LETTERS, max(map(len, names))))
        place = f'x="{self.width - width - 4}" y="4" width="{width}" height="{8 + 18 * len(names)}"'
        parts = [f'<rect {place} fill="#fff" fill-opacity=".85"/>']
        for i, (name, colour) in enumerate(zip(names, COLOURS)):
            style = f'text-anchor="end" fill="{colour}" font-weight="bold"'
            parts.append(_text(self.width - 12, 21 + 18 * i, name, style, LEGEND_LETTERS))
        return "".join(parts)

    def box(self, xs: Vector, ys: Vector, colour: str, opacity: float) -> str:
        """A filled rectangle, between two values of x and two of y."""
        (left, bottom), (right, top) = self.pixels(xs, ys)
        path = f"M{left:.1f} {top:.1f}H{right:.1f}V{bottom:.1f}H{left:.1f}z"
        style = f'fill="{colour}" fill-opacity="{opacity:.2f}" shape-rendering="crispEdges"'
        return f'<path d="{path}" {style}/>'

    def label(self, x: float, y: float, words: str) -> str:
        """Words, centred on a point."""
        ((across, down),) = self.pixels([x], [y])
        return _text(across, down + 4, words, 'fill="#222"')

    def plot(
        self, title: str, x_name: str, y_name: str, marks: Sequence[str], grid: bool = True
    ) -> Plot:
        """The picture. It has a white background, so that it can be read on a dark page too."""
        area = f'width="{self.width}" height="{self.height}"'
        upright = 'transform="rotate(-90)"'
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
            f'viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="sans-serif" font-size="13">',
            f"<title>{_escaped(title)}</title>",
            f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#fff"/>',
            f'<g transform="translate({self.left} {TOP})" fill="#222" text-anchor="middle">',
            *self._grid("#e5e5e5" if grid else "none"),
            f'<rect {area} fill="none" stroke="{GREY}"/>',
            _text(WIDTH / 2 - self.left, -16, title, 'font-size="15"'),
            _text(self.width / 2, self.height + 42, x_name),
            _text(-self.height / 2, 22 - self.left, y_name, upright, longest=45),
            f'<svg {area} fill="none" stroke-linecap="round" stroke-linejoin="round">',
            *marks,
            "</svg></g></svg>\n",
        ]
        return Plot("\n".join(parts))

    def _grid(self, colour: str) -> Iterator[str]:
        every = 1 + int((_widest(self.x) + 16) * (len(self.x.ticks) + 1) / self.width)
        for value, label in self.x.ticks[::every]:
            x = self.width * self.x.share(value)
            yield f'<path d="M{x:.1f} 0v{self.height}" stroke="{colour}"/>'
            yield _text(x, self.height + 19, label)
        for value, label in self.y.ticks:
            y = self.height * (1 - self.y.share(value))
            yield f'<path d="M0 {y:.1f}h{self.width}" stroke="{colour}"/>'
            yield _text(-8, y + 4, label, 'text-anchor="end"')


def _widest(axis: Axis) -> float:
    return DIGIT_WIDTH * max(len(label) for _, label in axis.ticks)


def _text(x: float, y: float, words: str, style: str = "", longest: int = 70) -> str:
    words = words if len(words) <= longest else words[: longest - 1] + "…"
    return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{_escaped(words)}</text>'


def _escaped(words: str) -> str:
    """The text with XML's special characters escaped. XML cannot hold control characters at all."""
    letters = (letter if letter.isprintable() else " " for letter in printable(words))
    return "".join(c if c.isascii() and c not in "<>&" else f"&#{ord(c)};" for c in letters)
