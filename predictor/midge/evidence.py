"""Step 1: what is known of an image. Detection files, boxes and studies all come to this shape."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from predictor.scene import Box, Pair, Scene


@dataclass(frozen=True, slots=True, eq=False)
class Detection:
    id: str
    label: str
    box: Box | None = None
    confidence: float | None = None  # from 0 to 1; None where a person drew the box
    attributes: Mapping[str, float] = field(default_factory=dict)
    actions: Mapping[str, float] = field(default_factory=dict)
    colours: Mapping[str, float] = field(default_factory=dict)  # shares of its pixels

    @property
    def area(self) -> float:
        return self.box.area if self.box else 0.0

    @property
    def sureness(self) -> float:
        return 1.0 if self.confidence is None else self.confidence


@dataclass(frozen=True, slots=True)
class Picture:
    """Both mappings go by the ids of a subject and an object."""

    image: str
    width: float
    height: float
    detections: tuple[Detection, ...]
    relations: Mapping[tuple[str, str], str] = field(default_factory=dict)  # from an input file
    crowd: Mapping[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)  # best first
    background: Mapping[str, float] = field(default_factory=dict)  # colours around and below
    monochrome: bool = False
    size_known: bool = True  # a detection file gives only the extent of its boxes

    @classmethod
    def from_scene(cls, scene: Scene, pairs: Iterable[Pair] = ()) -> "Picture":
        """An image's boxes, with the consensus of those of its pairs that have one."""
        detections = tuple(
            Detection(str(region.number or place), region.label, region.box, region.score)
            for place, region in enumerate(scene.regions, 1)
        )
        ids = {(found.label, found.box): found.id for found in detections}
        crowd = {}
        for pair in pairs:
            first, second = (ids.get((r.label, r.box)) for r in (pair.subject, pair.object))
            if first and second and pair.prepositions:
                crowd[first, second] = pair.prepositions
        return cls(scene.image, scene.width, scene.height, detections, crowd=crowd)
