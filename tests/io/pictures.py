"""A plot, read back from its SVG as a person reads it: by its frame, its ticks and its marks."""

import re
from typing import NamedTuple
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
NUMBER = r"-?\d+(?:\.\d+)?"
LETTER_WIDTH, LETTER_HEIGHT = 7, 10  # about those of a digit, in a font of 13 pixels


class Rectangle(NamedTuple):
    """In pixels, from the top left corner of the frame."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self):
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, other):
        across = self.left <= other.left <= other.right <= self.right
        return across and self.top <= other.top <= other.bottom <= self.bottom

    def overlaps(self, other):
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Text(NamedTuple):
    words: str
    place: Rectangle
    colour: str


class Tick(NamedTuple):
    pixel: float
    label: Text


class Mark(NamedTuple):
    """Dots or a line."""

    pixels: list
    colour: str


class Box(NamedTuple):
    place: Rectangle
    colour: str
    opacity: float


def numbers(text):
    return list(map(float, re.findall(NUMBER, text)))


def rectangle(element):
    left, top, width, height = (float(element.get(key, 0)) for key in ("x", "y", "width", "height"))
    return Rectangle(left, top, left + width, top + height)


def text(element):
    x, y, width = float(element.get("x")), float(element.get("y")), LETTER_WIDTH * len(element.text)
    left = x - (width if element.get("text-anchor") == "end" else width / 2)
    place = Rectangle(left, y - LETTER_HEIGHT, left + width, y)
    if element.get("transform") == "rotate(-90)":
        place = Rectangle(place.top, -place.right, place.bottom, -place.left)
    return Text(element.text, place, element.get("fill"))


class Picture:
    def __init__(self, plot):
        root = ElementTree.fromstring(plot)
        group = root.find(SVG + "g")
        left, top = numbers(group.get("transform"))
        _, _, width, height = rectangle(root)
        self.whole = Rectangle(-left, -top, width - left, height - top)
        self.frame = rectangle(group.find(SVG + "rect"))
        self.outside = [text(element) for element in group.findall(SVG + "text")]
        *labels, self.title, self.x_name, self.y_name = self.outside
        self._read_grid(group.findall(SVG + "path"), labels)
        self._read_marks(group.find(SVG + "svg"))

    def _read_grid(self, lines, labels):
        self.x_ticks, self.y_ticks = [], []
        self.has_grid = lines[0].get("stroke") != "none"
        for line, label in zip(lines, labels):
            x, y, _ = numbers(line.get("d"))
            if "v" in line.get("d"):
                self.x_ticks.append(Tick(x, label))
            else:
                self.y_ticks.append(Tick(y, label))

    def _read_marks(self, area):
        self.inside = [text(element) for element in area.findall(SVG + "text")]
        self.legends = [rectangle(element) for element in area.findall(SVG + "rect")]
        self.dots, self.lines, self.boxes = [], [], []
        for path in area.findall(SVG + "path"):
            values = numbers(path.get("d").replace("h0", ""))
            if path.get("fill"):
                place = Rectangle(*values[:4])
                self.boxes.append(Box(place, path.get("fill"), float(path.get("fill-opacity"))))
            else:
                marks = self.lines if "," in path.get("d") else self.dots
                marks.append(Mark(list(zip(values[::2], values[1::2])), path.get("stroke")))

    def x(self, pixel):
        return _value(self.x_ticks, pixel)

    def y(self, pixel):
        return _value(self.y_ticks, pixel)

    def points(self, mark):
        """A mark's points, in the units of the data."""
        return [(self.x(across), self.y(down)) for across, down in mark.pixels]

    def shows(self, mark, points):
        """True if the mark has these points, each to within a pixel."""
        x_pixel, y_pixel = abs(self.x(1) - self.x(0)), abs(self.y(1) - self.y(0))
        pairs = zip(self.points(mark), points)
        are_near = (abs(a - x) <= x_pixel and abs(b - y) <= y_pixel for (a, b), (x, y) in pairs)
        return len(mark.pixels) == len(points) and all(are_near)


def _value(ticks, pixel):
    first, last = ticks[0], ticks[-1]
    low, high = float(first.label.words), float(last.label.words)
    return low + (high - low) * (pixel - first.pixel) / (last.pixel - first.pixel)


def labels(ticks):
    return [tick.label.words for tick in ticks]
