"""Using the review page as a person does."""

import base64
import gzip
import importlib
import json
import os
import re
import shlex
import shutil
from contextlib import chdir

import pytest

from tests.review.drafts import groups_of, run


def _missing(reason):
    (pytest.fail if os.environ.get("UILM_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or _missing(f"no {names[0]} on PATH")


def library(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        _missing(f"{name} is not installed")


def page_blocks(path):
    """Return a page's data and its pictures."""
    blocks = dict(re.findall(r'<script id="(\w+)"[^>]*>([^<]*)', path.read_text("utf-8")))
    return json.loads(gzip.decompress(base64.b64decode(blocks["data"]))), json.loads(blocks["pictures"])


class Page:
    def __init__(self, tab, path):
        self.tab, self.path = tab, path
        tab.set_default_timeout(30_000)
        tab.goto(path.as_uri())
        tab.wait_for_selector("header")

    def __getattr__(self, name):
        return getattr(self.tab, name)

    def reload(self):
        self.tab.reload()
        self.tab.wait_for_selector("header")

    def press(self, keys):
        for key in keys.split():
            self.keyboard.press(key)

    def rows(self):
        return self.locator("#list .name").all_text_contents()

    def chosen(self):
        return self.input_value("#name"), self.text_content("#screen-name")

    def layer_row(self, name):
        """Return a layer's row in the tree, scrolled into sight."""
        row = self.get_by_role("treeitem").filter(has=self.get_by_text(name, exact=True))
        if not row.count():
            self.locator("#tree").evaluate("tree => { tree.scrollTop = tree.scrollTop ? 0 : 1e6; }")
        return row

    def place(self, x, y):
        """Return where a point of the board is in the window."""
        screen = self.locator("#screen").bounding_box()
        scale = screen["width"] / float(self.text_content("#screen-facts").split(" × ")[0].split()[-1])
        return screen["x"] + x * scale, screen["y"] + y * scale

    def click_at(self, x, y, key=None):
        if key:
            self.keyboard.down(key)
        self.mouse.click(*self.place(x, y))
        if key:
            self.keyboard.up(key)

    def drag(self, x0, y0, x1, y1):
        self.mouse.move(*self.place(x0, y0))
        self.mouse.down()
        self.mouse.move(*self.place(x1, y1), steps=2)
        self.mouse.up()

    def download(self, button):
        with self.expect_download() as download:
            self.get_by_role("button", name=button).click()
        path = self.path.with_name(download.value.suggested_filename)
        download.value.save_as(path)
        return path

    def save(self):
        """Save the result into the output folder, and return its path."""
        path = self.download("Save result")
        self.press("Escape")
        return path

    def run_command(self):
        """Save, and run the dialog's command in the output folder."""
        self.save()
        with chdir(self.path.parent):
            return run(*shlex.split(self.text_content("#command"))[1:])

    def applied_groups(self):
        done = self.run_command()
        assert done.exit_code == 0, done.output
        return groups_of(self.path.with_suffix(".sketch"))
