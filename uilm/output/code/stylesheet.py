"""Elements, and the classes that they share."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from .values import Declarations

_Rule = tuple[tuple[str, str], ...]


@dataclass(eq=False, slots=True)
class Element:
    tag: str
    name: str  # what its class would be called
    place: Declarations = field(default_factory=dict)
    look: Declarations = field(default_factory=dict)
    text_style: str = ""  # what its look is called, if that is a text's
    attributes: dict[str, str] = field(default_factory=dict)
    content: list["Element | str"] = field(default_factory=list)

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.content:
            if isinstance(child, Element):
                yield from child.walk()


class Stylesheet:
    """Equal declarations share a class. A look that is met in several places has a class apart from them."""

    def __init__(self, root: Element) -> None:
        self._names: dict[_Rule, str] = {}
        self._taken: set[str] = set()
        self._counts: dict[str, int] = defaultdict(int)
        places: dict[_Rule, set[_Rule]] = defaultdict(set)
        for element in root.walk():
            places[tuple(element.look.items())].add(tuple(element.place.items()))
        self.classes: dict[Element, list[str]] = {}
        for element in root.walk():
            look, place = tuple(element.look.items()), tuple(element.place.items())
            rules = [(element.name, place + look)]
            if element.text_style or (look and len(places[look]) > 1):
                rules = [(element.text_style or f"{element.name}-look", look), (element.name, place)]
            self.classes[element] = [self._class(name, rule) for name, rule in rules if rule]

    def rules(self) -> list[str]:
        return [
            ".{} {{\n{}}}".format(name, "".join(f"  {key}: {value};\n" for key, value in rule))
            for rule, name in self._names.items()
        ]

    def _class(self, wanted: str, rule: _Rule) -> str:
        if rule not in self._names:
            name = wanted
            while name in self._taken:
                self._counts[wanted] += 1
                name = f"{wanted}-{self._counts[wanted] + 1}"
            self._taken.add(name)
            self._names[rule] = name
        return self._names[rule]
