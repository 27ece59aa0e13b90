"""Seeded damage to bytes and to trees of lists and dictionaries."""

import copy
import math

NUMBERS = [0, -1, 1, 2, 3, 4, 5, 0.5, -0.5, 1e-9, 1e-300, 255, 360, 5000, 99_999, 1e6, -1e6, 1e9, 1e18, 1e308, -1e308]
NUMBERS += [2**31, 2**63, 10**400, math.inf, -math.inf, math.nan]
STRINGS = ["", " ", "0", "\0", "\ud83d", "😀\n\t\u202e", "../../x", "/x", "<a>&'\"", "#merge#", "#nomerge#", "x" * 3000]
STRINGS += ["{0, 0}", "{nan, 1}", "{inf, 0}", "{1e30, -1e30}", "{{0, 0}, {0, 0}}", "{{1, 1}, {-1, 1e9}}", "{", "a/b_c"]
STRINGS += ["group", "shapeGroup", "text", "bitmap", "symbolInstance", "symbolMaster", "artboard", "oval", "slice"]
OTHERS = [None, True, False, [], {}, [None], [[]], [{}], {"": {}}, [1, 2], ["a"]]


def damaged_bytes(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        # Zip archives and property lists keep their tables at the end.
        at = rng.randrange(max(len(data) - rng.choice([len(data), 400, 40]), 0), len(data) + 1)
        length = rng.choice([1, 1, 1, 2, 4, 50])
        filler = rng.choice([rng.randbytes(length), bytes(length), b"\xff" * length])
        data[at : at + rng.choice([length] * 8 + [0, len(data)])] = filler
    return bytes(data)


def places_in(tree):
    """Return each container below `tree` with one of its keys or indices."""
    places, pending = [], [tree]
    while pending:
        holder = pending.pop()
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            if isinstance(holder[key], dict | list):
                pending.append(holder[key])
    return places


def damage_tree(rng, tree, others=OTHERS):
    """Change a few values in place. Every name of a field is as likely, however often it occurs."""
    by_name = {}
    for holder, key in places_in(tree):
        by_name.setdefault(key if isinstance(key, str) else "", []).append((holder, key))
    names = list(by_name)
    for _ in range(rng.choice([1, 2, 4, 10])):
        namesakes = by_name[rng.choice(names)]
        value = _replacement(rng, namesakes, others)
        copies = rng.choice([1, 1, 3, 40]) if len(places_in([value])) < 500 else 1  # or the tree would explode
        for holder, key in rng.sample(namesakes, min(copies, len(namesakes))):
            if isinstance(holder, dict) and rng.random() < 0.12:
                holder.pop(key, None)
            elif isinstance(holder, dict) or key < len(holder):
                holder[key] = copy.deepcopy(value)


def _replacement(rng, namesakes, others):
    holder, key = rng.choice(namesakes)
    like = holder.get(key) if isinstance(holder, dict) else holder[key]
    draw = rng.random()
    if draw < 0.15:
        return copy.deepcopy(like)
    if draw < 0.4:
        return rng.choice(rng.choice([NUMBERS, STRINGS, others, others]))
    if isinstance(like, bool):
        return not like
    if isinstance(like, list):
        return rng.choice([like[::-1], like[:1], like[1:], like * 2])
    return rng.choice(NUMBERS if isinstance(like, int | float) else STRINGS if isinstance(like, str) else others)
