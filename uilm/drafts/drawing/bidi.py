"""The order of text that runs both ways: Unicode's bidirectional algorithm, less explicit embeddings and brackets."""

import itertools
import re
import unicodedata
from collections.abc import Sequence

# One letter for each class, so that the rules can be regular expressions. "n" is any neutral.
_LETTERS = {"L": "L", "R": "R", "AL": "A", "EN": "1", "AN": "a", "ES": "+", "ET": "$", "CS": ",", "NSM": "m", "BN": "m"}


def runs_leftwards(paragraph: str) -> bool:
    """Tell by the first letter. Digits and punctuation have no direction of their own."""
    classes = () if paragraph.isascii() else map(unicodedata.bidirectional, paragraph)
    return next((kind for kind in classes if kind in ("L", "R", "AL")), "L") != "L"


def levels_of(paragraph: str) -> list[int]:
    """Return each character's level. Those with an odd one run leftwards."""
    if paragraph.isascii():
        return [0] * len(paragraph)
    base = "R" if runs_leftwards(paragraph) else "L"
    kinds = base + "".join(_LETTERS.get(unicodedata.bidirectional(character), "n") for character in paragraph)
    kinds = re.sub("([^m])m+", lambda match: match[1] * len(match[0]), kinds)
    kinds = re.sub("A[^LR]*", lambda match: match[0].replace("1", "a").replace("A", "R"), kinds)
    kinds = re.sub("(?<=a),(?=a)", "a", re.sub("(?<=1)[+,](?=1)", "1", kinds))
    kinds = re.sub(r"(?<!\$)\$*1[1$]*", lambda match: "1" * len(match[0]), kinds)
    kinds = re.sub("L[^R]*", lambda match: match[0].replace("1", "L"), re.sub("[+$,]", "n", kinds)) + base

    def between(neutrals: re.Match[str]) -> str:
        sides = {"L" if kinds[at] == "L" else "R" for at in (neutrals.start() - 1, neutrals.end())}
        return (sides.pop() if len(sides) == 1 else base) * len(neutrals[0])

    levels = {"L": 0 if base == "L" else 2, "R": 1}
    return [levels.get(kind, 2) for kind in re.sub("n+", between, kinds)[1:-1]]


def visual_order(levels: Sequence[int]) -> list[int]:
    """Return the indices of a line's characters from left to right."""
    order = list(range(len(levels)))
    for least in range(max(levels, default=0), 0, -1):
        spans = itertools.groupby(order, lambda at: levels[at] >= least)  # noqa: B023 (used up in this turn)
        order = [at for is_deep, span in spans for at in (list(span)[::-1] if is_deep else span)]
    return order
