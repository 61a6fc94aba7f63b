"""Working the page as a person does, and reading the numbers off it.

Nothing here waits for a set time. It waits for a state, however long a busy machine takes.
"""

import re
import time
from fractions import Fraction

PATIENCE = 120  # seconds
KEYS = {  # WebDriver's codes
    "Enter": "\ue007",
    "Shift": "\ue008",
    "Space": " ",
    "End": "\ue010",
    "Up": "\ue013",
    "Right": "\ue014",
    "Delete": "\ue017",
}
DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}


def until(condition):
    """What the condition returns, once that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.03)
    return found


def plain(text):
    return " ".join(text.replace("−", "-").split())


def numbers_in(text):
    return [float(n) for n in re.findall(r"-?\d[\d.]*(?:e-?\d+)?", text.replace("- ", "-"))]


class Page:
    """The browser's one tab."""

    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def resize(self, size):
        viewport = dict(zip(("width", "height"), size))
        tab = self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(context=tab, viewport=viewport)

    def all(self, selector, expression="it"):
        """A JavaScript expression's value for each element `it` that matches."""
        script = f"return [...document.querySelectorAll(arguments[0])].map(it => {expression})"
        return self.run(script, selector)

    def one(self, selector, expression="it"):
        return until(lambda: self.all(selector, expression))[0]

    def text(self, selector):
        return plain(self.one(selector, "it.textContent"))

    def box(self, selector):
        return self.one(selector, "it.getBoundingClientRect().toJSON()")

    def painted(self):
        """Wait until whatever follows a change of size has been drawn."""
        self.driver.execute_async_script(
            "const next = requestAnimationFrame; next(() => next(() => next(arguments[0])))"
        )

    def drag(self, first, *rest, by="mouse", times=1):
        """Press at one pixel, move through any others, and let go."""
        to = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (first, *rest)]
        actions = [to[0], *[DOWN, *to[1:], UP] * times]
        hand = {"type": "pointer", "id": by, "parameters": {"pointerType": by}, "actions": actions}
        self.driver.execute("actions", {"actions": [hand]})

    click = drag

    def open(self, name):
        """Go to a view by its tab, and do not wait for its answer."""
        self.one("section[aria-busy]")
        self.one(f"nav a[href='#{name}']").click()
        self.one(f"[data-view={name}]:not([hidden])")
        return View(self, name)


class View:
    """One view. Whatever reads from it first waits for the latest answer."""

    def __init__(self, page, name):
        self.page, self.selector = page, f"[data-view={name}]"

    def settle(self):
        markup = self.page.one(f"{self.selector}[aria-busy=false]", "it.innerHTML")
        assert not re.search("NaN|undefined|Infinity|null", markup)

    def part(self, *names):
        return " ".join([self.selector, *(f"[data-part={name}]" for name in names)])

    def press(self, name, times=1):
        for _ in range(times):
            self.button(name).click()
        self.settle()

    def button(self, name):
        return dict(self.page.all(f"{self.selector} button", "[it.textContent, it]"))[name]

    def type(self, part, *keys):
        """Give a part the focus, and press keys such as "Shift+Up"."""
        self.page.one(self.part(part), "it.focus() ?? true")
        for chord in keys:
            codes = [KEYS[name] for name in chord.split("+")]
            actions = [{"type": "keyDown", "value": code} for code in codes]
            actions += [{"type": "keyUp", "value": code} for code in reversed(codes)]
            keyboard = {"type": "key", "id": "keys", "actions": actions}
            self.page.driver.execute("actions", {"actions": [keyboard]})

    def fill(self, part, value):
        script = """const [element, value] = arguments;
            element.value = value;
            for (const type of ["input", "change"]) element.dispatchEvent(new Event(type));"""
        self.page.run(script, self.page.one(self.part(part)), value)

    def text(self, *parts):
        """The text of a part, or of a part within a part."""
        self.settle()
        return self.page.text(self.part(*parts))

    def wait_for(self, part, words):
        until(lambda: words in self.page.text(self.part(part)))

    def cells(self, part):
        """The entries of a matrix, row after row."""
        self.settle()
        return list(map(plain, self.page.all(f"{self.part(part)} td", "it.textContent")))

    def numbers(self, part):
        return list(map(Fraction, self.cells(part)))

    def count(self, selector):
        self.settle()
        return len(self.page.all(f"{self.selector} {selector}", "0"))

    def selected(self):
        """The coordinates that are written by the chosen point."""
        self.settle()
        return numbers_in(self.page.text(f"{self.selector} .coordinates"))

    def pixel(self, axes, point, chart="chart"):
        """Where on the screen a chart puts a point."""
        self.settle()
        self.page.painted()
        box = self.page.box(f"{self.part(chart)} .frame")
        across, up = ((v - a["low"]) / (a["high"] - a["low"]) for v, a in zip(point, axes))
        return box["left"] + across * box["width"], box["bottom"] - up * box["height"]
