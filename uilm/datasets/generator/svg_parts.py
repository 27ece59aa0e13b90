"""An icon's SVG, split into the layers that a designer would have drawn."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.etree import ElementTree

import cv2
import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from PIL import ImageColor

from .drawing import INK, Contour, Part, Point, disc, slab


class ContourPen(BasePen):
    def __init__(self, glyphs: Any = None) -> None:
        super().__init__(glyphs)
        self.contours: list[Contour] = []
        self._nodes: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self._nodes = [[point] * 3]

    def _lineTo(self, point: Point) -> None:
        self._nodes.append([point] * 3)

    def _curveToOne(self, first: Point, second: Point, point: Point) -> None:
        self._nodes[-1][2] = first
        self._nodes.append([second, point, point])

    def _closePath(self) -> None:
        if len(self._nodes) > 2 and np.allclose(self._nodes[0][1], self._nodes[-1][1], atol=1e-3):
            self._nodes[0][0] = self._nodes.pop()[0]
        self._endPath(closed=True)

    def _endPath(self, closed: bool = False) -> None:
        if len(self._nodes) > 1:
            self.contours.append(Contour(np.array(self._nodes, dtype=np.float64), closed))
        self._nodes = []


def svg_parts(body: str) -> list[Part]:
    """Split the inside of an `<svg>`. Raises `ValueError` for more than plainly painted shapes."""
    try:
        return list(_parts(ElementTree.fromstring(f"<g>{body}</g>"), {"fill": INK, "stroke": "none"}))
    except (ElementTree.ParseError, LookupError) as error:
        raise ValueError(f"unreadable SVG ({error})") from error


def _parts(element: ElementTree.Element, inherited: dict[str, str]) -> Iterator[Part]:
    values = inherited | element.attrib
    if element.tag not in ("g", "path", "circle", "ellipse", "rect") or "transform" in values:
        raise ValueError(f"<{element.tag}> is not a plain shape")
    if element.tag == "g":
        for child in element:
            yield from _parts(child, values)
        return

    def number(key: str, default: float = 0) -> float:
        return float(values.get(key, default))

    paint: dict[str, Any] = {"fill": _colour(values["fill"]), "stroke": _colour(values["stroke"])}
    paint |= {"width": number("stroke-width", 1), "opacity": number("opacity", 1) * number("fill-opacity", 1)}
    if not (paint["fill"] or paint["stroke"]):
        return
    if element.tag == "rect":
        yield replace(slab(number("x"), number("y"), number("width"), number("height"), radius=number("rx")), **paint)
    elif element.tag != "path":
        across, down = number("rx", number("r")), number("ry", number("r"))
        if across:
            yield replace(disc(number("cx"), number("cy"), across, squash=down / across), **paint)
    else:
        pen = ContourPen()
        parse_path(values["d"], pen)
        for contours in split_islands(pen.contours) if paint["fill"] else [(one,) for one in pen.contours]:
            part = Part(contours, **paint)
            is_dot = part.stroke and np.ptp(contours[0].polygon, axis=0).max() < part.width / 10
            yield disc(*part.frame[:2], part.width / 2, part.stroke) if is_dot else part


def _colour(value: str) -> str | None:
    if value in ("none", INK, "currentColor"):
        return None if value == "none" else INK
    return "#" + bytes(ImageColor.getrgb(value)[:3]).hex()


def split_islands(contours: list[Contour]) -> list[tuple[Contour, ...]]:
    """Give each hole to the outline around it."""
    contours = [Contour(one.nodes) for one in contours]
    polygons = [one.polygon.astype(np.float32) for one in contours]
    sizes = [cv2.contourArea(polygon) for polygon in polygons]
    islands: dict[int, list[Contour]] = {}
    order = sorted(range(len(contours)), key=lambda index: -sizes[index])
    for rank, index in enumerate(order):
        probes = polygons[index][:: max(len(polygons[index]) // 3, 1)].tolist()
        around = (
            at for at in order[:rank][::-1] if all(cv2.pointPolygonTest(polygons[at], p, False) >= 0 for p in probes)
        )
        parent = next(around, -1)
        islands.setdefault(parent if parent in islands else index, []).append(contours[index])
    return [tuple(islands[index]) for index in sorted(islands)]
