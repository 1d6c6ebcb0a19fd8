"""An image on its way into a study, with the pairs that it should have there."""

from dataclasses import dataclass

from predictor.formats.dataset import Ready
from predictor.formats.drafts import Record
from predictor.pairing import PairRules, pairable, select_pairs
from predictor.photos import Photo
from predictor.scene import Scene

Order = tuple[int, int]  # the numbers of the subject and the object


@dataclass(slots=True)
class Arrival:
    scene: Scene
    photo: Photo | None
    couples: list[list[Order]]  # each holds one or both orders of two objects
    records: dict[Order, Record]  # where it comes from an export

    @property
    def rows(self) -> int:
        """About how many rows storing it will write."""
        answers = sum(len(record.pair.answers) for record in self.records.values())
        return 1 + len(self.scene.regions) + 2 * len(self.couples) + answers


def arrival_of(ready: Ready, rules: PairRules) -> Arrival:
    """An export gives exactly the pairs it lists, less those filtered out; the rest are paired."""
    item, photo = ready
    if not item.records:
        chosen = [(a.number, b.number) for a, b in select_pairs(item.scene.regions, rules)]
        return Arrival(item.scene, photo, [[(a, b), (b, a)] for a, b in chosen], {})
    allowed = {region.number for region in pairable(item.scene.regions, rules)}
    records: dict[Order, Record] = {}
    couples: dict[frozenset[int], list[Order]] = {}
    for record in item.records:
        order = record.pair.subject.number, record.pair.object.number
        if allowed.issuperset(order):
            records[order] = record
            couples.setdefault(frozenset(order), []).append(order)
    return Arrival(item.scene, photo, list(couples.values()), records)
