"""Draw examples/shop.sketch: a shop's home screen, with every icon left in pieces as a hurried designer would."""

from pathlib import Path

from uilm.drafts.sketch import build as b
from uilm.drafts.sketch.records import Record

INK, MUTED, ACCENT, WHITE = "#22303a", "#7d8a93", "#1f7a5c", "#ffffff"
REGULAR, BOLD = "Roboto-Regular", "Roboto-Bold"
Point = tuple[float, float]


def pen(colour: str, thickness: float = 1.8) -> Record:
    return b.style(borders=[b.border(colour, thickness)], cap=1)


def box(frame: tuple[float, float, float, float], colour: str | Record, radius: float = 0) -> Record:
    return b.rectangle("Rectangle", frame, b.style(colour), radius)


def disc(x: float, y: float, radius: float, style: Record) -> Record:
    return b.oval("Oval", (x - radius, y - radius, 2 * radius, 2 * radius), style)


def stroke(points: list[Point], colour: str, thickness: float = 1.8, closed: bool = False) -> Record:
    return b.path("Path", points, pen(colour, thickness), closed=closed)


def shape(points: list[b.Node], colour: str) -> Record:
    return b.path("Shape", points, b.style(colour))


def leaf(root: Point, tip: Point, colour: str) -> Record:
    (x0, y0), (x1, y1) = root, tip
    left, right = (((x0 + x1) / 2 + side * (y1 - y0), (y0 + y1) / 2 - side * (x1 - x0)) for side in (0.3, -0.3))
    return shape([(right, root, left), (left, tip, right)], colour)


def at(x: float, y: float, layers: list[Record]) -> list[Record]:
    for layer in layers:
        layer["frame"]["x"] += x
        layer["frame"]["y"] += y
    return layers


def status_bar() -> list[Record]:
    signal = [box((300 + 4.5 * step, 24 - 2.4 * step, 3, 4 + 2.4 * step), INK, 1) for step in range(4)]
    shell = b.rectangle("Rectangle", (332, 17, 22, 11), pen(INK, 1), 3)
    battery = [shell, box((334, 19, 15, 7), INK, 1.5), box((355.5, 20.5, 1.5, 4), INK, 1)]
    return [b.text("9:41", (24, 13, 60, 18), 15, INK, BOLD), *signal, *battery]


def header() -> list[Record]:
    menu = [box((20, 60 + 6 * row, width, 2), INK, 1) for row, width in enumerate((20, 14, 20))]
    basket = stroke([(0, 1), (3, 1), (6, 14), (18, 14), (21, 5), (4, 5)], INK)
    cart = at(333, 57, [basket, disc(8, 18.5, 1.8, b.style(INK)), disc(17, 18.5, 1.8, b.style(INK))])
    lens = [disc(43, 116, 6.5, pen(MUTED)), stroke([(48, 121), (53, 126)], MUTED)]
    return [
        *menu,
        b.text("Fern & Field", (100, 55, 175, 24), 20, INK, BOLD, align=2),
        *cart,
        box((20, 96, 335, 44), WHITE, 22),
        *lens,
        b.text("Search plants, pots and lamps", (64, 109, 260, 18), 14, MUTED, REGULAR),
    ]


def banner() -> list[Record]:
    plate = b.rectangle("Mask", (0, 0, 335, 140), b.style(b.gradient(["#2a9470", "#17604a"])), 18, hasClippingMask=True)
    hills = [
        shape([((0, 95), (0, 95), (110, 50)), ((220, 150), (335, 70), (335, 70)), (335, 140), (0, 140)], "#ffffff14"),
        shape([((0, 60), (0, 60), (120, 150)), ((230, 90), (335, 110), (335, 110)), (335, 140), (0, 140)], "#ffffff1c"),
    ]
    words = [
        b.text("Spring sale", (40, 178, 180, 32), 26, WHITE, BOLD),
        b.text("Up to 30% off indoor plants", (40, 213, 200, 18), 14, "#d7efe5", REGULAR),
        box((40, 246, 100, 32), "#ffd166", 16),
        b.text("Shop now", (40, 254, 100, 16), 13, INK, BOLD, align=2),
    ]
    return [b.group("Banner", at(20, 156, [plate, *hills])), *words, *at(240, 170, plant("#9be0b6", "#d3f5df"))]


def plant(dark: str = "#2f8f63", light: str = "#5cb887") -> list[Record]:
    tips = [(8, 30), (92, 28), (24, 6), (76, 4), (50, -2)]
    leaves = [leaf((50, 68), tip, (dark, dark, light, light, dark)[index]) for index, tip in enumerate(tips)]
    pot = shape([(29, 72), (71, 72), (65, 108), (35, 108)], "#e08a5b")
    return [*leaves, pot, box((25, 64, 50, 11), "#c9703f", 3), stroke([(39, 90), (50, 96), (61, 90)], "#ffe3cf", 2)]


def lamp() -> list[Record]:
    return [
        shape([(28, 44), (72, 44), (90, 92), (10, 92)], "#ffd16655"),
        box((48, 42, 4, 60), "#5b4636"),
        disc(50, 46, 8, b.style("#fff3c4")),
        shape([(36, 4), (64, 4), (80, 44), (20, 44)], "#f2a93b"),
        stroke([(42, 12), (34, 36)], "#ffd98f", 3),
        box((30, 101, 40, 7), "#5b4636", 3.5),
    ]


def product(x: float, name: str, price: str, tint: str, art: list[Record]) -> list[Record]:
    card = b.rectangle("Card", (x, 356, 160, 226), b.style(WHITE, shadows=[b.shadow("#22303a18", 0, 4, 14)]), 16)
    plus = [disc(0, 0, 14, b.style(ACCENT)), box((-6, -1, 12, 2), WHITE, 1), box((-1, -6, 2, 12), WHITE, 1)]
    return [
        card,
        box((x + 8, 364, 144, 140), tint, 12),
        b.text(name, (x + 14, 515, 132, 18), 15, INK, BOLD),
        *at(x + 30, 380, art),
        b.text(price, (x + 14, 546, 80, 20), 17, ACCENT, BOLD),
        *at(x + 132, 556, plus),
    ]


def delivery() -> list[Record]:
    cab = stroke([(20, 6), (27, 6), (32, 12), (32, 18), (20, 18)], ACCENT, closed=True)
    wheels = [disc(x, 20, 3.2, b.style(WHITE, borders=[b.border(ACCENT, 1.8)])) for x in (7, 25)]
    truck = at(38, 623, [b.rectangle("Rectangle", (0, 1, 20, 17), pen(ACCENT), 2), cab, *wheels])
    return [
        box((20, 602, 335, 66), WHITE, 16),
        *truck,
        b.text("Free delivery over $50", (86, 617, 240, 18), 15, INK, BOLD),
        b.text("Packed by hand, at your door in two days", (86, 638, 260, 16), 12, MUTED, REGULAR),
    ]


def tab_bar() -> list[Record]:
    walls = stroke([(3, 8), (3, 21), (19, 21), (19, 8)], ACCENT)
    shoulders = b.path("Path", [((2, 21), (2, 21), (2, 11)), ((20, 11), (20, 21), (20, 21))], pen(MUTED), closed=False)
    handle = b.path("Path", [((7, 9), (7, 9), (7, -2)), ((15, -2), (15, 9), (15, 9))], pen(MUTED), closed=False)
    tabs = {
        "Home": [stroke([(0, 10), (11, 1), (22, 10)], ACCENT), walls, box((9, 14, 4, 7), ACCENT)],
        "Browse": [b.rectangle("Rectangle", (x, y, 7, 7), pen(MUTED), 2) for y in (2, 13) for x in (2, 13)],
        "Orders": [stroke([(3, 6), (19, 6), (20, 21), (2, 21)], MUTED, closed=True), handle],
        "Account": [disc(11, 6, 4.5, pen(MUTED)), shoulders],
    }
    layers = [box((0, 688, 375, 72), WHITE)]
    for index, (label, icon) in enumerate(tabs.items()):
        x, colour = 47 + 94 * index, ACCENT if index == 0 else MUTED
        layers += [*at(x - 11, 700, icon), b.text(label, (x - 40, 728, 80, 14), 11, colour, REGULAR, align=2)]
    return layers


def shop() -> bytes:
    layers = [
        b.group("Status bar", status_bar()),
        b.group("Header", header()),
        *banner(),
        b.text("Popular this week", (20, 318, 220, 22), 18, INK, BOLD),
        b.group("Product", product(20, "Snake plant", "$24.00", "#e4f3ea", plant())),
        b.group("Product", product(195, "Amber lamp", "$59.00", "#fdf0da", lamp())),
        b.group("Delivery", delivery()),
        b.group("Tab bar", tab_bar()),
    ]
    return b.sketch_file([b.artboard("Home", (0, 0, 375, 760), layers, "#f3f5f2")])


if __name__ == "__main__":
    Path(__file__).with_name("shop.sketch").write_bytes(shop())
