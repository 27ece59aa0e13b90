"""Sound Figma inputs for the fuzzer to damage."""

import math

from tests.drawing.canvas import picture
from tests.figma import fig_file as f
from tests.figma.responses import fill, response, rest_node


def fig_content():
    shadow = {"type": "DROP_SHADOW", "color": f.colour("000000"), "offset": f.xy(1, 2), "radius": 3.0, "spread": 1.0}
    stops = [{"position": 0.0, "color": f.colour("ff0000")}, {"position": 1.0, "color": f.colour("0000ff")}]
    gradient = {"type": "GRADIENT_ANGULAR", "stops": stops, "transform": f.matrix(), "blendMode": "MULTIPLY"}
    image = {
        "type": "IMAGE",
        "image": {"dataBlob": picture(["#ff0000", "#0000ff"], side=4)},
        "imageScaleMode": "STRETCH",
        "transform": f.matrix(),
    }
    stroke = {"strokePaints": f.solid("00ff00"), "strokeAlign": "INSIDE", "strokeGeometry": [f.square(0, 0, 9, 1)]}
    bound = f.solid("ff0000", colorVar={"value": {"alias": {"guid": "7:1"}}})
    values = {"entries": [{"modeID": "8:0", "variableData": {"value": {"colorValue": f.colour("00ff00")}}}]}
    label = f.text(
        "ab", (30, 0, 20, 10), guid="5:1", componentPropRefs=[{"defID": "9:1", "componentPropNodeField": "TEXT_DATA"}]
    )
    stored = [
        f.node("VARIABLE_SET", "Theme", guid="7:0", variableSetModes=[{"id": "8:0"}]),
        f.node("VARIABLE", "Ink", guid="7:1", variableSetID={"guid": "7:0"}, variableDataValues=values),
        f.node(
            "SYMBOL",
            "Button",
            (0, 0, 60, 24),
            children=[f.instance("Icon", (0, 0, 24, 24), "3:0", guid="5:2"), label],
            guid="5:0",
        ),
    ]
    button = f.instance(
        "Button", (60, 60, 80, 24), "5:0", [f.at("5:2", "3:1", fillPaints=bound)], [f.at("5:1", size=f.xy(30, 10))]
    )
    button["componentPropAssignments"] = [{"defID": "9:1", "value": {"textValue": {"characters": "Go"}}}]
    screen = f.screen(
        *f.face(),
        f.vector("Peak", (60, 20, 9, 9), "ff0000", [(0, 0), (9, 0), (4, 9)], effects=[shadow], **stroke),
        f.vector("Tick", (60, 32, 9, 9), None, [(0, 0), (9, 0), (4, 9)], strokePaints=[gradient], dashPattern=[2.0]),
        f.group(
            "Photo",
            (90, 9, 30, 30),
            [
                f.box("Mask", (0, 0, 30, 30), mask=True, cornerRadius=4.0),
                f.box("Image", (0, 0, 40, 40), fillPaints=[image]),
            ],
        ),
        f.frame(
            "Row",
            (130, 9, 60, 30),
            [f.text("Hi", (0, 0, 20, 10))],
            stackMode="HORIZONTAL",
            stackSpacing=4.0,
            styleIdForFill={"guid": "2:1"},
        ),
        button,
    )
    return f.content_of(
        [screen, f.node("SYMBOL", "Face", (0, 0, 24, 24), children=f.face(0, 0, 3), guid="3:0")], stored
    )


def encodable(value):
    """Return the nearest value that Kiwi can hold."""
    if isinstance(value, dict):
        return {key: encodable(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        items = [encodable(item) for item in value if not isinstance(item, list | bytes | None)]
        return [item for item in items if type(item) is type(items[0])]
    if isinstance(value, str | bytes | bool) or (isinstance(value, int) and 0 <= value < 2**56):
        return value
    return math.inf if abs(value) > 1e38 else float(value)


def rest_content(geometry):
    handles = [f.xy(0, 0), f.xy(1, 0), f.xy(0, 1)]
    stops = [{"position": 0, "color": f.colour("ff0000")}, {"position": 1, "color": f.colour("0000ff")}]
    paints = [{"type": "GRADIENT_RADIAL", "gradientHandlePositions": handles, "gradientStops": stops}]
    paints.append({"type": "IMAGE", "scaleMode": "STRETCH", "imageTransform": [[1, 0, 0], [0, 1, 0]]})
    card = {"fills": paints, "strokes": fill("000000"), "rectangleCornerRadii": [1, 2, 3, 4], "rotation": 0.2}
    card |= {"individualStrokeWeights": {"top": 1, "left": 2}, "effects": [{"type": "LAYER_BLUR", "radius": 2}]}
    dot = rest_node("I4:1;5:1", "ELLIPSE", (0, 0, 9, 9), "ff0000", geometry=geometry)
    words = {"characters": "ab", "characterStyleOverrides": [0, 1], "styleOverrideTable": {"1": {"fontWeight": 700}}}
    words |= {"style": {"fontFamily": "Inter"}, "absoluteRenderBounds": {"x": 501, "y": 361, "width": 12, "height": 8}}
    return response(
        rest_node("3:1", "RECTANGLE", (60, 50, 40, 30), geometry=geometry, **card),
        rest_node("4:1", "INSTANCE", (120, 50, 9, 9), geometry=geometry, componentId="5:0", children=[dot]),
        rest_node("6:1", "TEXT", (0, 60, 30, 12), "000000", geometry=geometry, **words),
        geometry=geometry,
    )
