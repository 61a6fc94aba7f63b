"""Working JupyterLite as a student does, with clicks and keys. Every wait is for a state."""

from zipfile import is_zipfile

from tests.playground.browser.driving import Page, until

CONTROL, ENTER = "\ue009", "\ue007"  # WebDriver's codes
FRONT = ".jp-MainAreaWidget:not(.lm-mod-hidden)"
CELLS = f"{FRONT} .jp-CodeCell"
TAB = ".lm-DockPanel-tabBar .lm-TabBar-tab"
HAS_RUN = "/[0-9]/.test(it.querySelector('.jp-InputPrompt')?.textContent)"
PRINTED = "[...it.querySelectorAll('.jp-OutputArea-output pre')].map(o => o.textContent).join('')"
FIND = """return [...document.querySelectorAll(arguments[0])]
    .find((it) => it.checkVisibility() && it.textContent.includes(arguments[1]))"""
# WebDriver cannot drag from the desktop, so this sends the event that such a drag ends with.
DROP = """const [target, name, bytes] = arguments, file = new File([new Uint8Array(bytes)], name);
    const entry = { isFile: true, name, file: (use) => use(file) };
    const dataTransfer = { files: [file], items: [{ webkitGetAsEntry: () => entry }] };
    target.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));"""


class Student(Page):
    def follow(self, address, link):
        """Go to the start page, and click one of its links."""
        self.resize((1366, 768))
        self.driver.get(address)
        self.find("a", link).click()

    def begin(self, address, link):
        """Follow a link to a notebook."""
        self.follow(address, link)
        self.wait_for_python()

    def wait_for_python(self):
        self.find("#jp-main-statusbar", "Python (Pyodide) | Idle")

    def find(self, selector, words=""):
        """The first visible element that holds the words."""
        return until(lambda: self.run(FIND, selector, words))

    def click_on(self, selector, words="", times=1):
        until(lambda: not self.all("#jupyterlab-splash"))
        self.click_element(self.find(selector, words), times)

    def click_element(self, element, times=1):
        self.run("arguments[0].scrollIntoView({block: 'nearest'})", element)
        self.painted()
        box = self.run("return arguments[0].getClientRects()[0].toJSON()", element)
        self.click((box["left"] + 8, box["top"] + 8), times=times)

    def choose(self, menu, item):
        self.click_on(".lm-MenuBar-itemLabel", menu)
        self.click_on(".lm-Menu-itemLabel", item)

    def open_file(self, name):
        """Open one of the files in the list on the left."""
        self.click_on(".jp-DirListing-itemText", name, times=2)
        self.find(f"{TAB}.jp-mod-current", name)

    def enter_folder(self, name):
        self.click_on(".jp-DirListing-itemText", name, times=2)
        self.find(".jp-BreadCrumbs", name)

    def download(self, name, folder):
        """Click a cell's link to a file."""
        self.driver.browser.set_download_behavior(allowed=True, destination_folder=folder)
        self.click_on(f"{CELLS} a", name)
        until(lambda: is_zipfile(folder / name))
        return folder / name

    def reload(self):
        until(lambda: not self.all(f"{TAB}.jp-mod-dirty"))  # the site saves by itself
        self.driver.refresh()
        self.wait_for_python()

    def turn_to(self, name):
        self.click_on(f"{TAB} .lm-TabBar-tabLabel", name)
        self.find(f"{TAB}.jp-mod-current", name)

    def drop(self, name, content):
        self.run(DROP, self.find(".jp-DirListing-content"), name, list(content))
        self.find(".jp-DirListing-itemText", name)

    def press(self, key):
        """Press a key with Ctrl."""
        down = [{"type": "keyDown", "value": code} for code in (CONTROL, key)]
        up = [{"type": "keyUp", "value": code} for code in (key, CONTROL)]
        self.driver.execute(
            "actions", {"actions": [{"type": "key", "id": "k", "actions": down + up}]}
        )

    def paste(self, editor, text):
        """Replace all that is in an editor. Typed keys would be indented and bracketed for us."""
        self.click_element(self.run("return arguments[0].querySelector('.cm-line')", editor))
        self.press("a")
        self.run("document.execCommand('insertText', false, arguments[0])", text)

    def rewrite(self, name, text):
        """Replace the text of a file that is open, and save it."""
        self.turn_to(name)
        self.paste(self.find(".jp-FileEditor"), text)
        self.press("s")
        self.find(f"{TAB}.jp-mod-current:not(.jp-mod-dirty)", name)

    def cell(self, index):
        """The code in one of the notebook's code cells."""
        lines = "[...it.querySelectorAll('.cm-line')].map((line) => line.textContent)"
        return "\n".join(self.all(CELLS, lines)[index])

    def write_cell(self, code, index=0):
        """Put code in one of the notebook's code cells."""
        self.paste(self.all(CELLS)[index], code)

    def start_cell(self, code):
        """Put code in the notebook's first cell, and start it."""
        self.clear()
        self.write_cell(code)
        self.press(ENTER)

    def run_cell(self, code):
        """What the code prints."""
        self.start_cell(code)
        return self.result()

    def result(self):
        """What the first cell has printed, once it ends."""
        until(lambda: self.one(CELLS, HAS_RUN))
        return self.one(CELLS, PRINTED)

    def run_all(self):
        """What the notebook's cells print."""
        self.clear()
        self.choose("Run", "Run All Cells")
        until(lambda: all(self.all(CELLS, HAS_RUN)))
        return "".join(self.all(CELLS, PRINTED))

    def clear(self):
        self.choose("Edit", "Clear Outputs of All Cells")
        until(lambda: not any(self.all(CELLS, HAS_RUN)))

    def plots(self):
        return self.all(f"{CELLS} .jp-RenderedSVG img", "it.complete && it.naturalWidth > 0")
