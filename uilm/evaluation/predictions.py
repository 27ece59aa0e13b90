"""Another detector's answers, from COCO results or from the JSON lines that `uilm detect --json` prints."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import takewhile
from operator import eq
from pathlib import Path, PureWindowsPath
from typing import Any

from ..detections import CARD, GRAPHIC, Detection, Detections
from ..errors import InputError
from ..files import read_input

CATEGORIES = {"card": CARD, "graphic": GRAPHIC, "icon": GRAPHIC}
_FORMS = "Pass COCO results, or JSON lines as `uilm detect --json` prints them"


class Predictions:
    """The boxes of one file. `categories` maps lower-case category names to `card` or `graphic`."""

    def __init__(self, path: Path, categories: Mapping[str, str] = CATEGORIES) -> None:
        self.path, self._categories = path, categories
        self._by_id: dict[str, list[Detection]] = defaultdict(list)  # their labels are category ids
        self._by_file: dict[str, dict[tuple[str, ...], list[Detection]]] = defaultdict(dict)
        self.used = False
        try:
            for value in _json_values(read_input(path)):
                self._add(value)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError("these are not predictions", _FORMS, path) from error

    def on_screenshot(self, path: Path, name: str, image_id: object, category_names: Mapping[str, str]) -> Detections:
        """Return the boxes on the image at `path`, which its labels call `name`. `category_names` go by id."""
        if self._by_file:
            return self._detections(self._of_file(name, str(path.absolute())))
        return self._detections(self._by_id.get(str(image_id)), lambda number: category_names.get(number, ""))

    def on_board(self, draft_name: str, board_id: str) -> Detections:
        """Return the boxes on a board's picture from `uilm render`. COCO results use its id, and are all graphics."""
        if self._by_file:
            return self._detections(self._of_file(f"{board_id}.png", f"{draft_name}/{board_id}.png"))
        return self._detections(self._by_id.get(board_id), lambda _: GRAPHIC)

    def _detections(self, rows: list[Detection] | None, name_of: Callable[[str], str] = str) -> Detections:
        self.used |= rows is not None or not (self._by_file or self._by_id)
        labels = [self._categories.get(name_of(row.label).lower(), "") for row in rows or ()]
        return Detections([row.box for row in rows or ()], labels, [row.score for row in rows or ()])

    def _of_file(self, name: str, place: str) -> list[Detection] | None:
        """Of the entries whose paths end as `name` does, take the one whose folders agree furthest with `place`."""
        ending, folders = _backwards(name), _backwards(place)
        entries = self._by_file.get(ending[0], {})
        fitting = [parts for parts in entries if all(map(eq, parts, ending))]
        return (
            entries[max(fitting, key=lambda parts: sum(takewhile(bool, map(eq, parts, folders))))] if fitting else None
        )

    def _add(self, value: Any) -> None:
        if isinstance(value, list):
            for item in value:
                self._add(item)
        elif "annotations" in value:
            names = {category["id"]: category["name"] for category in value["categories"]}
            rows = {image["id"]: self._rows_of(image["file_name"]) for image in value["images"]}
            for item in value["annotations"]:
                if not item.get("iscrowd"):
                    rows[item["image_id"]].append(_from_coco(item, names[item["category_id"]]))
        elif "image_id" in value:
            self._by_id[str(value["image_id"])].append(_from_coco(value, value["category_id"]))
        else:
            self._rows_of(value["file"]).extend(
                _row(one["label"], one["box"], one) for one in value.get("detections", ())
            )

    def _rows_of(self, file: str) -> list[Detection]:
        parts = _backwards(file)
        return self._by_file[parts[0]].setdefault(parts, [])


def _json_values(data: bytes) -> Iterator[Any]:
    text, decoder, at = data.decode(json.detect_encoding(data)).strip(), json.JSONDecoder(), 0
    while at < len(text):
        value, at = decoder.raw_decode(text, at)
        yield value
        while text[at : at + 1].isspace():
            at += 1


def _backwards(file: str) -> tuple[str, ...]:
    return PureWindowsPath(file).parts[::-1]  # which takes either slash


def _from_coco(item: Any, label: object) -> Detection:
    x, y, width, height = map(float, item["bbox"])
    return _row(label, (x, y, x + width, y + height), item)


def _row(label: object, box: Any, item: Any) -> Detection:
    x0, y0, x1, y1 = map(float, box)
    score = float(item.get("score", 1))
    if not math.isfinite(x0 + y0 + x1 + y1 + score):
        raise ValueError("a number is not finite")
    return Detection(str(label), (x0, y0, x1, y1), score)
