"""What two boxes show: Midge's four relations, and the prepositions that each allows."""

from predictor.scene import Box

# Words in one tuple mean the same, and share their votes from the corpus.
ON, IN, AT = ("on", "on top of", "atop"), ("in", "inside"), ("at",)
OVER, UNDER = ("above", "over"), ("under", "below", "underneath", "beneath")
BESIDE, NEAR = ("next to", "beside", "by"), ("near", "close to")
BEFORE, BEHIND = ("in front of",), ("behind",)
Meaning = tuple[str, ...]

RELATIONS: dict[str, tuple[Meaning, ...]] = {
    "against": (ON, IN, AT, UNDER, BESIDE, NEAR, BEFORE, BEHIND),
    "above": (ON, OVER, AT, NEAR, BEHIND),
    "below": (UNDER, NEAR, BEFORE),
    "by": (BESIDE, NEAR, AT, BEFORE, BEHIND),
}
# What a relation means when an input file states it and the boxes say no more.
PLAIN = {"against": BESIDE, "above": OVER, "below": UNDER, "by": BESIDE}


def relation(first: Box, second: Box) -> str:
    x, y = first.centre
    if second.left <= x <= second.right and second.top <= y <= second.bottom:
        return "against"
    if first.intersection(second).width > 0:
        if y < second.top:
            return "above"
        if y > second.bottom:
            return "below"
    return "by"


def gap(first: Box, second: Box) -> float:
    """The space between two boxes, over the side of the larger; 0 where they meet."""
    shared = first.intersection(second)
    side: float = max(first.area, second.area, 1e-9) ** 0.5
    return max(-shared.width, -shared.height, 0) / side


def layout(first: Box, second: Box) -> str:
    """A finer name than the relation's, by which captions with boxes are counted."""
    shared = first.intersection(second).area
    if not shared:
        contact = "apart"
    elif shared > 0.8 * min(first.area, second.area):
        contact = "within" if first.area < second.area else "around"
    else:
        contact = "across" if shared > 0.3 * min(first.area, second.area) else "touching"
    drop = (first.bottom - second.bottom) / max(first.height, second.height, 1e-9)
    return f"{contact} {'higher' if drop < -0.12 else 'lower' if drop > 0.12 else 'level'}"


def shape(box: Box) -> str:
    if box.height > 1.6 * box.width:
        return "tall"
    return "wide" if box.width > 1.2 * box.height else "square"


def allowed(first: Box, second: Box) -> list[Meaning]:
    """The meanings of the boxes' relation that their sizes and distance do not rule out."""
    if not (first.area and second.area):
        return []
    shared = first.intersection(second)
    inside = shared.area / first.area
    distance = gap(first, second)
    (x, y), (_, middle) = first.centre, second.centre
    centred = second.left <= x <= second.right
    drop = (first.bottom - second.bottom) / second.height  # lower in the picture is nearer
    abreast = shared.height > 0.4 * min(first.height, second.height)
    covering = shared.width > 0.4 * min(first.width, second.width) and shared.area > 0
    resting = y < middle + 0.1 * second.height and drop < 0.4 and first.area < 4 * second.area
    holds = {
        ON: centred and distance < 0.03 and (inside > 0.75 or resting),
        IN: inside > 0.75,
        AT: distance < 0.1,
        OVER: inside < 0.3,
        UNDER: centred and y > middle and first.top > second.top + 0.25 * second.height,
        BESIDE: abreast and distance < 0.5 and (inside < 0.75 or drop > -0.12),
        NEAR: distance < 1,
        BEFORE: covering and drop > -0.03,
        BEHIND: covering and drop < -0.1 and inside < 0.75,
    }
    return [meaning for meaning in RELATIONS[relation(first, second)] if holds[meaning]]


def stands_at_the_end(first: Box, second: Box) -> bool:
    """As tall as the other, on the same ground and away from its middle: not its rider."""
    aside = abs(first.centre[0] - second.centre[0]) > 0.2 * second.width
    grounded = first.bottom > second.bottom - 0.08 * second.height
    return aside and grounded and first.height > 0.8 * second.height


def lies_at_the_foot(first: Box, second: Box) -> bool:
    """In the other's lower half and on the same ground: under a table, not on it."""
    grounded = first.bottom > second.bottom - 0.12 * second.height
    return grounded and first.top > second.top + 0.45 * second.height


def nearest(box: Box, others: list[Box]) -> int:
    """The place in ``others`` of the box that this one most belongs with."""
    return max(
        range(len(others)),
        key=lambda place: (box.intersection(others[place]).area, -gap(box, others[place])),
    )
