"""Small responses of Figma's REST API. Their frame lies at (500, 300) on the canvas."""

from tests.figma.fig_file import colour, xy


def fill(code):
    return [{"type": "SOLID", "color": colour(code)}]


def rest_node(node_id, kind, place, paint=None, path=None, *, geometry=True, origin=(500, 300), **fields):
    x, y, width, height = place
    node = {"id": node_id, "name": kind.title(), "type": kind, "fills": fill(paint) if paint else []}
    node["absoluteBoundingBox"] = {"x": origin[0] + x, "y": origin[1] + y, "width": width, "height": height}
    if geometry:
        paths = [{"path": path, "windingRule": "NONZERO"}] if path else []
        node |= {"size": xy(width, height), "relativeTransform": [[1, 0, x], [0, 1, y]], "fillGeometry": paths}
    return node | fields


def rest_frame(*further, geometry=True, **fields):
    style = {"fontFamily": "Roboto", "fontWeight": 700, "fontSize": 16, "lineHeightPx": 20}
    children = [
        rest_node("2:1", "ELLIPSE", (20, 20, 24, 24), "ffcc00", geometry=geometry),
        rest_node("2:2", "ELLIPSE", (25, 27, 5, 5), "000000", geometry=geometry),
        rest_node("2:3", "VECTOR", (26, 35, 12, 6), "ff0000", "M0 0L12 0L6 6e0L0 0Z", geometry=geometry),
        rest_node("2:4", "TEXT", (80, 20, 90, 20), "000000", geometry=geometry, characters="Hello", style=style),
        *further,
    ]
    place = {"geometry": geometry, "origin": (0, 0), "clipsContent": True, "children": children}
    return rest_node("1:1", "FRAME", (500, 300, 200, 100), "ffffff", **place | fields)


def response(*further, geometry=True):
    page = {"id": "0:1", "name": "Shop", "type": "CANVAS", "children": [rest_frame(*further, geometry=geometry)]}
    return {"name": "Shop", "document": {"id": "0:0", "type": "DOCUMENT", "children": [page]}}
