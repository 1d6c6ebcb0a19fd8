"""The palette that all drawings share."""

from PIL import ImageColor

INK = "#33303f"
WHITE = "#fffdf8"
CREAM = "#fbefd9"
PINK = "#f4a3a0"
RED = "#e2574c"
ORANGE = "#f29a4a"
YELLOW = "#f9cd5c"
GREEN = "#4c9f70"
TEAL = "#36a39c"
BLUE = "#4f86c6"
NAVY = "#364a72"
PLUM = "#9068a8"
BARK = "#8a5c43"

BRIGHTS = (RED, TEAL, BLUE, PLUM, "#e47898")
WOODS = ("#b9794d", "#a56a48", "#c98f5a")


def mix(colour: str, other: str, share: float) -> str:
    channels = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(own + (to - own) * share):02x}" for own, to in channels)


def dark(colour: str, share: float = 0.18) -> str:
    return mix(colour, "#3a2540", share)


def light(colour: str, share: float = 0.25) -> str:
    return mix(colour, WHITE, share)
