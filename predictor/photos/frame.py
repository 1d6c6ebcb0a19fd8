"""A photo's size and EXIF orientation."""

from typing import NamedTuple

from predictor.scene import Box


class Frame(NamedTuple):
    """``width`` and ``height`` are those of the upright photo."""

    width: int
    height: int
    orientation: int = 1  # EXIF's 1 to 8; from 5 up, the stored pixels lie on their side

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def stored_size(self) -> tuple[int, int]:
        return (self.height, self.width) if self.orientation > 4 else self.size

    def turned(self, box: Box) -> Box:
        """Where a box drawn on the stored pixels lies in the upright photo."""
        left, top, right, bottom = box
        if self.orientation > 4:
            left, top, right, bottom = top, left, bottom, right
        if self.orientation in (2, 3, 6, 7):
            left, right = self.width - right, self.width - left
        if self.orientation in (3, 4, 7, 8):
            top, bottom = self.height - bottom, self.height - top
        return Box(left, top, right, bottom)
